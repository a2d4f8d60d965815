#include "import/import.h"

#include "diorama.h"
#include "import/recipes-internal.h"
#include "scene/transform-internal.h"
#include "structure/audience-internal.h"
#include "types/idioms-internal.h"
#include "types/numbers-internal.h"

#include <glib/gi18n-lib.h>

#define IMAGE_TYPE_NAME "nap::ImageFromFile"
#define MAX_NAME_CHARACTERS 80

/* After the first failure, every step does nothing. */
typedef struct {
  DioDocument *document;
  const DioModel *model;
  const char *name; /* Of the root. */
  DioObject *group, *file;
  DioObject **images, **materials, **meshes, **entities; /* In the model's order. */
  GError *error;
} Import;

/* A free ID, without the characters that mean something in a path. */
static char *make_id (DioDocument *document, const char *name, const char *suffix) {
  g_autofree char *stem =
      g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_NAME_CHARACTERS));
  for (char *at = g_strstrip (stem); *at != '\0'; at++)
    if (*at == '/' || *at == ':' || g_ascii_iscntrl (*at) || (*at == '.' && at == stem))
      *at = '_';
  g_autofree char *whole = g_strconcat (stem, g_str_has_suffix (stem, suffix) ? "" : suffix, NULL);
  return dio_document_suggest_id (document, whole[0] != '\0' ? whole : "Node");
}

/* Where the file gives no name but a number, the model's goes before it. */
static DioObject *create (Import *import, const char *type_name, const char *name,
                          const char *suffix) {
  if (import->error != NULL)
    return NULL;
  const gboolean unnamed = name[strspn (name, "0123456789 ")] == '\0' || strchr (name, '[') != NULL;
  g_autofree char *id = make_id (import->document, unnamed ? import->name : name, suffix);
  return dio_edit_create (import->document, type_name, id, import->group, &import->error);
}

/* Takes `value`. */
static void set (Import *import, DioObject *object, const char *property, DioValue *value) {
  if (import->error == NULL)
    dio_edit_set (&(DioSubject){ object }, property, value, &import->error);
  dio_value_free (value);
}

static void link_to (Import *import, DioObject *object, const char *property,
                     const DioObject *target) {
  if (target != NULL)
    set (import, object, property, dio_value_new_string (dio_object_get_id (target)));
}

static void set_path (Import *import, DioObject *object, const char *property, const char *path) {
  g_autofree char *written = dio_path_to_written (import->document, path);
  if (import->error == NULL && !g_utf8_validate (written, -1, NULL)) {
    g_autofree char *name = g_filename_display_name (path);
    g_set_error (&import->error, DIO_ERROR, DIO_ERROR_INVALID,
                 _ ("A scene cannot name “%s”, because its path is not valid UTF-8."), name);
    return;
  }
  set (import, object, property, dio_value_new_string (written));
}

static DioObject *find_image (const DioDocument *document, const char *path) {
  g_autofree char *wanted = g_canonicalize_filename (path, NULL);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    if (!g_str_equal (dio_object_get_type_name (objects->pdata[i]), IMAGE_TYPE_NAME))
      continue;
    g_autoptr (DioValue) value = dio_object_read (objects->pdata[i]);
    const char *written = dio_value_find_text (value, "ImagePath");
    g_autofree char *found = written != NULL ? dio_document_resolve_file (document, written) : NULL;
    if (g_strcmp0 (found, wanted) == 0)
      return objects->pdata[i];
  }
  return NULL;
}

static DioObject *add_image_file (Import *import, const char *name, const char *path) {
  DioObject *image = find_image (import->document, path);
  if (image == NULL) {
    image = create (import, IMAGE_TYPE_NAME, name, "Image");
    set_path (import, image, "ImagePath", path);
  }
  return image;
}

static DioObject *add_image (Import *import, const DioModelTexture *texture) {
  if (texture->path != NULL)
    return add_image_file (import, texture->name, texture->path);
  DioObject *image = create (import, "dio::ModelImage", texture->name, "Image");
  link_to (import, image, "Model", import->file);
  set (import, image, "Texture", dio_value_new_string (texture->name));
  return image;
}

/* Rounds off what converting between units, angles and colour spaces has left over. */
static float tidy (float number) {
  return dio_float_tidy (number, 0, 5e-5);
}

static DioValue *new_color (const float color[3]) {
  return dio_value_new_color ((float[]){ tidy (color[0]), tidy (color[1]), tidy (color[2]) }, 3);
}

static DioObject *add_material (Import *import, const DioModelMaterial *from) {
  static const char *const maps[DIO_MODEL_N_MAPS] = { "BaseColorTexture", "NormalTexture",
                                                      "MetallicRoughnessTexture",
                                                      "EmissionTexture" };
  static const char *const blends[] = { "Auto", "Opaque", "Cutout" };
  const DioModelSurface *surface = &from->surface;
  DioObject *material = create (import, "dio::Material", from->name, "Material");
  set (import, material, "BaseColor", new_color (surface->color));
  set (import, material, "Emission", new_color (surface->emission));
  set (import, material, "Metallic", dio_value_new_float (tidy (surface->metallic)));
  set (import, material, "Roughness", dio_value_new_float (tidy (surface->roughness)));
  set (import, material, "Opacity", dio_value_new_float (tidy (surface->opacity)));
  set (import, material, "Unlit", dio_value_new_bool (surface->unlit));
  set (import, material, "TwoSided", dio_value_new_bool (surface->two_sided));
  /* Without a texture, "Auto" draws the same and lets the opacity be changed later. */
  if (surface->maps[DIO_MODEL_MAP_COLOR] != DIO_MODEL_NONE) {
    set (import, material, "Blend", dio_value_new_string (blends[surface->alpha]));
    set (import, material, "Filter",
         dio_value_new_string (surface->nearest ? "Nearest" : "Linear"));
  }
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++)
    if (surface->maps[map] != DIO_MODEL_NONE)
      link_to (import, material, maps[map], import->images[surface->maps[map]]);
  return material;
}

static DioObject *add_mesh (Import *import, const DioModelPart *part) {
  DioObject *mesh = create (import, "dio::ModelMesh", part->name, "Mesh");
  link_to (import, mesh, "Model", import->file);
  set (import, mesh, "Part", dio_value_new_string (part->name));
  return mesh;
}

static DioObject *add_component (Import *import, DioObject *entity, const char *type_name,
                                 const char *suffix) {
  if (import->error != NULL)
    return NULL;
  g_autofree char *stem = g_strconcat (dio_object_get_id (entity), suffix, NULL);
  g_autofree char *id = dio_document_suggest_id (import->document, stem);
  return dio_edit_add_component (entity, type_name, id, &import->error);
}

static void add_transform (Import *import, DioObject *entity, const DioPose *pose) {
  const DioTransformNumbers numbers = dio_transform_from_pose (pose, &DIO_TRANSFORM_IDENTITY, 0);
  DioObject *transform = add_component (import, entity, "nap::TransformComponent", "Transform");
  set (import, transform, "Properties/Translate", dio_value_new_vector (numbers.translate, 3));
  set (import, transform, "Properties/Rotate", dio_value_new_vector (numbers.rotate, 3));
  set (import, transform, "Properties/Scale", dio_value_new_vector (numbers.scale, 3));
}

static DioObject *add_entity (Import *import, const DioModelNode *node) {
  if (import->error != NULL)
    return NULL;
  const gboolean named = node->name[0] != '\0';
  g_autofree char *id =
      make_id (import->document, named ? node->name : import->name, named ? "" : "Node");
  DioObject *entity = dio_edit_create (import->document, "nap::Entity", id, NULL, &import->error);
  add_transform (import, entity, &node->pose);
  for (guint i = 0; i < node->n_parts; i++) {
    const guint32 material = import->model->parts[node->parts[i]].material;
    DioObject *shown = add_component (import, entity, "nap::RenderableMeshComponent", "Renderer");
    link_to (import, shown, "Mesh", import->meshes[node->parts[i]]);
    if (material != DIO_MODEL_NONE)
      link_to (import, shown, "MaterialInstance/Material", import->materials[material]);
  }
  return entity;
}

/* Each list at once: adding thousands of children one by one takes quadratic time. */
static void add_children (Import *import) {
  const DioModel *model = import->model;
  g_autofree DioValue **lists = g_new0 (DioValue *, model->n_nodes);
  for (guint i = 1; i < model->n_nodes && import->error == NULL; i++) {
    DioValue **list = &lists[model->nodes[i].parent];
    if (*list == NULL)
      *list = dio_value_new_array ();
    dio_value_append (*list, dio_value_new_string (dio_object_get_id (import->entities[i])));
  }
  for (guint i = 0; i < model->n_nodes; i++)
    if (lists[i] != NULL)
      set (import, import->entities[i], "Children", lists[i]);
}

static gboolean end (Import *import, GError **error) {
  const gboolean kept = dio_document_end (import->document, import->error == NULL);
  if (!kept)
    g_propagate_error (error, import->error);
  return kept;
}

static DioObject *import_as_one_mesh (DioDocument *document, const DioModel *model,
                                      GError **error) {
  dio_document_begin (document, _ ("Import Model"));
  DioObject *entity = dio_make_geometry_entity (document, model->path, model, error);
  return dio_document_end (document, entity != NULL) ? entity : NULL;
}

DioObject *dio_edit_import_model (DioDocument *document, const DioModel *model, GError **error) {
  if (dio_document_get_audience (document) == DIO_AUDIENCE_NAP)
    return import_as_one_mesh (document, model, error);
  const char *name = model->nodes[0].name;
  g_autofree DioObject **images = g_new0 (DioObject *, model->n_textures);
  g_autofree DioObject **materials = g_new0 (DioObject *, model->n_materials);
  g_autofree DioObject **meshes = g_new0 (DioObject *, model->n_parts);
  g_autofree DioObject **entities = g_new0 (DioObject *, model->n_nodes);
  Import import = { document, model, name, NULL, NULL, images, materials, meshes, entities };

  dio_document_begin (document, _ ("Import Model"));
  import.group = create (&import, "nap::ResourceGroup", name, "Assets");
  import.file = create (&import, "dio::Model", name, "Model");
  set_path (&import, import.file, "Path", model->path);
  for (guint i = 0; i < model->n_textures; i++)
    images[i] = add_image (&import, &model->textures[i]);
  for (guint i = 0; i < model->n_materials; i++)
    materials[i] = add_material (&import, &model->materials[i]);
  for (guint i = 0; i < model->n_parts; i++)
    meshes[i] = add_mesh (&import, &model->parts[i]);
  for (guint i = 0; i < model->n_nodes; i++)
    entities[i] = add_entity (&import, &model->nodes[i]);
  add_children (&import);
  return end (&import, error) ? entities[0] : NULL;
}

DioObject *dio_edit_import_image (DioDocument *document, const char *path, DioObject *group,
                                  GError **error) {
  g_autofree char *name = dio_path_get_stem (path);
  Import import = { .document = document, .name = name, .group = group };
  dio_document_begin (document, _ ("Import Image"));
  DioObject *image = add_image_file (&import, name, path);
  return end (&import, error) ? image : NULL;
}
