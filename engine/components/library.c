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

typedef struct {
  const char *replaces, *material;
} OwnMaterial;

typedef struct {
  Library library;
  DioArray materials;
} ImportedModel;

static const DioProperty own_material_members[] = {
  { .name = "Replaces",
    .label = N_ ("Replaces"),
    .blurb = N_ ("The name of the model’s material, with “Material” at its end"),
    .kind = DIO_KIND_STRING,
    .offset = offsetof (OwnMaterial, replaces) },
  { .name = "Material",
    .label = N_ ("Material"),
    .blurb = N_ ("What is shown in its place"),
    .kind = DIO_KIND_RESOURCE,
    .target = DIO_MATERIAL_TYPE_NAME,
    .offset = offsetof (OwnMaterial, material) },
  { 0 },
};

static const DioProperty model_properties[] = {
  { .name = "Path",
    .label = N_ ("File"),
    .blurb = N_ ("The model file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = dio_model_patterns,
    .offset = offsetof (Library, path) },
  { .name = DIO_OWN_MATERIALS_MEMBER,
    .label = N_ ("Own Materials"),
    .blurb = N_ ("Materials of this file that all instances show in place of the model’s"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_SPARSE,
    .members = own_material_members,
    .size = sizeof (OwnMaterial),
    .offset = offsetof (ImportedModel, materials) },
  { 0 },
};

const DioType dio_imported_model_type = {
  .name = DIO_IMPORTED_MODEL_TYPE,
  .label = N_ ("Imported Model"),
  .blurb = N_ ("A model whose nodes and materials are used here, and follow each export"),
  .category = N_ ("Scene"),
  .icon = "dio-model-symbolic",
  .properties = model_properties,
  .properties_size = sizeof (ImportedModel),
};
