#include "source/files-private.h"

DioValue *dio_source_learn (const DioSourceFiles *files, const DioValue *known,
                            GPtrArray *warnings) {
  for (guint i = 0; i < files->warnings->len; i++) {
    const DioSourceWarning *warning = files->warnings->pdata[i];
    dio_source_warn (warnings, warning->path, 0, "%s", warning->message);
  }
  return dio_value_new_struct ();
}
