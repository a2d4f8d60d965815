/* diorama-tool export: a folder with a scene and all of its files. */
#include "tool/tool.h"

#include <glib/gi18n.h>
#include <stdio.h>

int dio_command_export (int argc, char **argv) {
  g_autofree char *output = NULL;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("A folder that is new or empty"),
      N_ ("FOLDER") },
    { 0 },
  };
  const DioCommand command = { .parameters = _ ("FILE -o FOLDER"),
                               .summary = _ ("Copy a scene and its assets into a folder"),
                               .options = options,
                               .least = 1,
                               .most = 1 };
  const DioExit status = dio_tool_parse (&command, &argc, &argv);
  if (status != DIO_EXIT_SUCCESS)
    return status;
  if (output == NULL)
    return dio_tool_refuse_call (_ ("name the folder to write with -o"));
  g_autoptr (DioDocument) document = dio_tool_open (argv[1]);
  if (document == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GBytes) text = dio_document_to_bytes (document);
  g_autoptr (GError) error = NULL;
  g_autoptr (DioExport) export =
      dio_export (text, dio_document_get_path (document), output, &error);
  if (export == NULL) {
    fprintf (stderr, "%s:1:1: error: %s\n", output, error->message);
    return DIO_EXIT_BAD_INPUT;
  }
  for (guint i = 0; i < export->warnings->len; i++)
    fprintf (stderr, "%s:1:1: warning: %s\n", argv[1], (const char *) export->warnings->pdata[i]);
  puts (export->path);
  return DIO_EXIT_SUCCESS;
}
