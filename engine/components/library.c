/* dio::Library and dio::ImportedModel: each names a file whose objects this one uses.
 * engine/libraries does the reading. */
#include "components/stock-private.h"

#include "document/borrowed-internal.h"
#include "document/file-names.h"

typedef struct {
  const char *path;
} Library;

static const DioProperty properties[] = {
  { .name = "Path",
    .label = N_ ("File"),
    .blurb = N_ ("The library’s file, relative to this one"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = DIO_NAMES ("*.json"),
    .offset = offsetof (Library, path) },
  { 0 },
};

const DioType dio_library_type = {
  .name = DIO_LIBRARY_TYPE,
  .label = N_ ("Library"),
  .blurb = N_ ("Another file, whose templates and resources are used here and changed there"),
  .category = N_ ("Scene"),
  .icon = "dio-library-symbolic",
  .properties = properties,
  .properties_size = sizeof (Library),
};

static const DioProperty model_properties[] = {
  { .name = "Path",
    .label = N_ ("File"),
    .blurb = N_ ("The model file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = dio_model_patterns,
    .offset = offsetof (Library, path) },
  { 0 },
};

const DioType dio_imported_model_type = {
  .name = DIO_IMPORTED_MODEL_TYPE,
  .label = N_ ("Imported Model"),
  .blurb = N_ ("A model whose nodes and materials are used here, and follow each export"),
  .category = N_ ("Scene"),
  .icon = "dio-model-symbolic",
  .properties = model_properties,
  .properties_size = sizeof (Library),
};
