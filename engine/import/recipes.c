#include "import/recipes-internal.h"

#include "diorama.h"
#include "edits/nap-private.h"
#include "libraries/models-internal.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* As for a sprite. */
#define PIXELS_PER_UNIT 100.0F

static const DioRecipe recipes[] = {
  { "box", N_ ("Box"), .mesh = "nap::BoxMesh" },
  { "sphere", N_ ("Sphere"), .mesh = "nap::SphereMesh", .setting = { "Radius", "0.5" } },
  /* Gray, so that the white shapes stand out on it. */
  { "plane", N_ ("Plane"), .mesh = "nap::PlaneMesh",
    .setting = { "Size", "{\"x\": 2.0, \"y\": 2.0}" }, .shade = 0.4F, .turn = DIO_TURN_LIE },
  { "torus", N_ ("Torus"), .mesh = "nap::TorusMesh", .turn = DIO_TURN_LIE },
  { "point-light", N_ ("PointLight"), .component = "nap::PointLightComponent", .lift = 1.2f },
  { "spot-light", N_ ("SpotLight"), .component = "nap::SpotLightComponent",
    .setting = { "CastShadows", "true" }, .turn = DIO_TURN_DOWN, .lift = 2 },
  { "directional-light", N_ ("Sun"), .component = "nap::DirectionalLightComponent",
    .setting = { "CastShadows", "true" }, .turn = DIO_TURN_SUN, .lift = 2 },
  { "camera", N_ ("Camera"), .component = "nap::PerspCameraComponent",
    .setting = { "Properties/NearClippingPlane", "0.1" }, .turn = DIO_TURN_AHEAD, .lift = 5 },
  { "sprite", N_ ("Sprite"), .component = "dio::SpriteComponent", .turn = DIO_TURN_FACE },
  { "text", N_ ("Text"), .component = "dio::TextComponent", .turn = DIO_TURN_FACE },
  { "trigger", N_ ("Trigger"), .component = DIO_TRIGGER_TYPE_NAME },
  { "spawner", N_ ("Spawner"), .component = DIO_SPAWNER_TYPE_NAME, .setting = { "Rate", "1.0" } },
  { "empty", N_ ("Entity") },
};

const DioRecipe *dio_recipe_find (const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS (recipes); i++)
    if (g_str_equal (recipes[i].name, name))
      return &recipes[i];
  return NULL;
}

char *dio_recipes_list_names (void) {
  GString *names = g_string_new (recipes[0].name);
  for (guint i = 1; i < G_N_ELEMENTS (recipes); i++)
    g_string_append (g_string_append (names, ", "), recipes[i].name);
  return g_string_free (names, FALSE);
}

gboolean dio_recipe_is_in_nap (const DioRecipe *recipe) {
  return recipe->component == NULL || g_str_has_prefix (recipe->component, "nap::");
}

static gboolean is_for_nap (DioDocument *document) {
  return dio_document_get_audience (document) == DIO_AUDIENCE_NAP;
}

static char *suggest_id (DioDocument *document, const char *stem, const char *suffix) {
  g_autofree char *joined = g_strconcat (stem, suffix, NULL);
  /* The stem may be a file's name, and these two would break a path. */
  return dio_document_suggest_id (document, g_strdelimit (joined, "/:", '_'));
}

static DioObject *create (DioDocument *document, const char *type_name, const char *stem,
                          const char *suffix, GError **error) {
  g_autofree char *id = suggest_id (document, stem, suffix);
  return dio_edit_create (document, type_name, id, NULL, error);
}

static DioObject *add_component (DioDocument *document, DioObject *entity, const char *type_name,
                                 const char *suffix, GError **error) {
  g_autofree char *id = suggest_id (document, dio_object_get_id (entity), suffix);
  return dio_edit_add_component (entity, type_name, id, error);
}

/* `entity` may be NULL, and is returned unless this fails. */
static DioObject *add_transform (DioObject *entity, GError **error) {
  return entity != NULL &&
                 add_component (entity->document, entity, DIO_TRANSFORM_TYPE, "Transform", error)
             ? entity
             : NULL;
}

static DioObject *create_entity (DioDocument *document, const char *stem, GError **error) {
  return add_transform (create (document, DIO_ENTITY_TYPE, stem, "", error), error);
}

static gboolean set_link (DioObject *object, const char *property, DioObject *target,
                          GError **error) {
  return object != NULL && target != NULL &&
         dio_edit_link (&(DioSubject){ object }, property, target, NULL, error);
}

/* Without `json` it does nothing. */
static gboolean set_json (DioObject *object, const char *property, const char *json,
                          GError **error) {
  if (json == NULL)
    return TRUE;
  g_autoptr (DioValue) value = dio_value_parse (json, error);
  return value != NULL && dio_edit_set (&(DioSubject){ object }, property, value, error);
}

static DioObject *create_material (DioDocument *document, const char *stem, const DioObject *mesh,
                                   DioNapLook look, GError **error) {
  g_autofree char *id = suggest_id (document, stem, "Material");
  look.unlit |= !dio_mesh_object_has_normals (mesh);
  if (is_for_nap (document))
    return dio_edit_create_nap_material (document, id, &look, error);
  DioObject *material = dio_edit_create (document, DIO_OWN_MATERIAL_TYPE, id, NULL, error);
  g_autoptr (DioValue) color = dio_value_new_color (look.color, 3);
  /* A texture is given only for a screen. */
  return material != NULL && dio_edit_set (&(DioSubject){ material }, "BaseColor", color, error) &&
                 (look.texture == NULL ||
                  (set_link (material, "BaseColorTexture", (DioObject *) look.texture, error) &&
                   set_json (material, "Unlit", "true", error)))
             ? material
             : NULL;
}

static gboolean show_mesh (DioDocument *document, DioObject *entity, DioObject *mesh,
                           DioNapLook look, GError **error) {
  DioObject *renderable =
      add_component (document, entity, DIO_MESH_RENDERER_TYPE_NAME, "Renderer", error);
  return set_link (renderable, "Mesh", mesh, error) &&
         set_link (renderable, "MaterialInstance/Material",
                   create_material (document, dio_object_get_id (entity), mesh, look, error),
                   error);
}

DioObject *dio_recipe_make (const DioRecipe *recipe, DioDocument *document, const char *id,
                            GError **error) {
  DioObject *entity =
      id != NULL
          ? add_transform (dio_edit_create (document, DIO_ENTITY_TYPE, id, NULL, error), error)
          : create_entity (document, _ (recipe->id), error);
  if (entity == NULL || (recipe->mesh == NULL && recipe->component == NULL))
    return entity;
  DioObject *part = recipe->mesh != NULL
                        ? create (document, recipe->mesh, dio_object_get_id (entity), "Mesh", error)
                        : add_component (document, entity, recipe->component, "Component", error);
  const float gray = 1 - recipe->shade;
  if (part == NULL ||
      (recipe->mesh != NULL &&
       !show_mesh (document, entity, part, (DioNapLook){ { gray, gray, gray }, 1 }, error)))
    return NULL;
  return set_json (part, recipe->setting.property, recipe->setting.json, error) ? entity : NULL;
}

static DioObject *make_mesh_entity (DioDocument *document, const char *stem, DioObject *mesh,
                                    DioNapLook look, GError **error) {
  DioObject *entity = create_entity (document, stem, error);
  return entity != NULL && show_mesh (document, entity, mesh, look, error) ? entity : NULL;
}

DioObject *dio_make_mesh_entity (DioDocument *document, const char *stem, DioObject *mesh,
                                 GError **error) {
  return make_mesh_entity (document, stem, mesh, DIO_NAP_LOOK_WHITE, error);
}

/* From the head of its file; a unit square if it has none. The caller owns it. */
static DioValue *measure_image (const DioObject *image) {
  g_autoptr (DioValue) value = dio_object_read (image);
  g_autofree char *path =
      dio_document_resolve_file (image->document, dio_value_get_text (value, "ImagePath"));
  int width = 0, height = 0;
  const gboolean known = g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
                         gdk_pixbuf_get_file_info (path, &width, &height) != NULL && width > 0 &&
                         height > 0;
  return dio_value_new_vector (
      known ? (float[]){ width / PIXELS_PER_UNIT, height / PIXELS_PER_UNIT } : (float[]){ 1, 1 },
      2);
}

static DioObject *make_picture (DioDocument *document, const char *stem, const DioObject *image,
                                GError **error) {
  const DioNapLook look = { { 1, 1, 1 }, 1, .unlit = TRUE, .texture = image, .see_through = TRUE };
  g_autoptr (DioValue) size = measure_image (image);
  DioObject *plane = create (document, "nap::PlaneMesh", stem, "Mesh", error);
  return plane != NULL && dio_edit_set (&(DioSubject){ plane }, "Size", size, error)
             ? make_mesh_entity (document, stem, plane, look, error)
             : NULL;
}

DioObject *dio_make_image_entity (DioDocument *document, const char *stem, DioObject *image,
                                  GError **error) {
  if (is_for_nap (document))
    return make_picture (document, stem, image, error);
  DioObject *entity = create_entity (document, stem, error);
  if (entity == NULL ||
      !set_link (add_component (document, entity, "dio::SpriteComponent", "Sprite", error), "Image",
                 image, error))
    return NULL;
  return entity;
}

DioObject *dio_make_sound_entity (DioDocument *document, const char *stem, DioObject *sound,
                                  GError **error) {
  DioObject *entity = !is_for_nap (document) ? create_entity (document, stem, error) : NULL;
  return entity != NULL && set_link (add_component (document, entity, "dio::SoundEmitterComponent",
                                                    "Emitter", error),
                                     "Buffer", sound, error)
             ? entity
             : NULL;
}

/* Takes `value`. */
static gboolean set_value (DioObject *object, const char *property, DioValue *value,
                           GError **error) {
  g_autoptr (DioValue) owned = value;
  return object != NULL && dio_edit_set (&(DioSubject){ object }, property, owned, error);
}

static DioObject *make_screen (DioDocument *document, const char *stem, DioObject *texture,
                               float aspect, GError **error) {
  DioObject *plane = create (document, "nap::PlaneMesh", stem, "Mesh", error);
  const DioNapLook look = { { 1, 1, 1 }, 1, .unlit = TRUE, .texture = texture };
  return set_value (plane, "Size", dio_value_new_vector ((float[]){ aspect, 1 }, 2), error)
             ? make_mesh_entity (document, stem, plane, look, error)
             : NULL;
}

static gboolean add_video_sound (DioObject *entity, DioObject *player, GError **error) {
  DioDocument *document = entity->document;
  DioObject *sound =
      add_component (document, entity, "nap::audio::VideoAudioComponent", "Sound", error);
  if (!set_link (sound, "VideoPlayer", player, error))
    return FALSE;
  DioObject *output =
      add_component (document, entity, "nap::audio::OutputComponent", "Output", error);
  return set_value (output, "Input", dio_value_new_string (dio_object_get_id (sound)), error);
}

DioObject *dio_make_video_entity (DioDocument *document, const char *stem, DioObject *player,
                                  const char *path, GError **error) {
  const DioVideoBackend *backend = dio_video_get_backend (NULL);
  DioVideoInfo info;
  /* The player has a warning for a file that cannot be read. */
  if (backend == NULL || !backend->probe (path, &info, NULL))
    info = (DioVideoInfo){ 1280, 720 };
  DioObject *texture = create (document, "nap::RenderTexture2D", stem, "Texture", error);
  if (!set_value (texture, "Width", dio_value_new_int (info.width), error) ||
      !set_value (texture, "Height", dio_value_new_int (info.height), error))
    return NULL;
  DioObject *entity =
      make_screen (document, stem, texture, (float) info.width / (float) info.height, error);
  DioObject *pass =
      entity != NULL ? add_component (document, entity, "nap::RenderVideoComponent", "Video", error)
                     : NULL;
  return set_link (pass, "OutputTexture", texture, error) &&
                 set_link (pass, "VideoPlayer", player, error) &&
                 (!info.has_sound || add_video_sound (entity, player, error))
             ? entity
             : NULL;
}

static gboolean has_texture_coordinates (const DioMesh *mesh) {
  for (guint i = 0; i < mesh->n_vertices; i++)
    if (mesh->vertices[i].uv[0] != 0 || mesh->vertices[i].uv[1] != 0)
      return TRUE;
  return FALSE;
}

/* One mesh has one material, so it gets that of the largest part. */
static gboolean take_look (DioDocument *document, const DioModel *model, DioNapLook *look,
                           GError **error) {
  const DioModelPart *largest = NULL;
  for (guint i = 0; i < model->n_parts; i++)
    if (largest == NULL || model->parts[i].mesh->n_indices > largest->mesh->n_indices)
      largest = &model->parts[i];
  if (largest == NULL || largest->material == DIO_MODEL_NONE)
    return TRUE;
  const DioModelSurface *surface = &model->materials[largest->material].surface;
  *look = (DioNapLook){ { surface->color[0], surface->color[1], surface->color[2] },
                        surface->opacity,
                        .unlit = surface->unlit,
                        .nearest = surface->nearest,
                        .repeats = TRUE };
  const guint32 map = surface->maps[DIO_MODEL_MAP_COLOR];
  if (map == DIO_MODEL_NONE || model->textures[map].path == NULL ||
      !has_texture_coordinates (largest->mesh))
    return TRUE;
  look->see_through = surface->alpha != DIO_MODEL_ALPHA_IGNORE;
  look->texture = dio_edit_import_image (document, model->textures[map].path, NULL, error);
  return look->texture != NULL;
}

DioObject *dio_make_geometry_entity (DioDocument *document, const char *path, const DioModel *model,
                                     GError **error) {
  g_autofree char *stem = dio_path_get_stem (path);
  g_autofree char *written = dio_path_to_written (document, path);
  g_autoptr (DioValue) value = dio_value_new_string (written);
  DioNapLook look = DIO_NAP_LOOK_WHITE;
  DioObject *mesh = create (document, "nap::GeometryFromFile", stem, "Mesh", error);
  if (mesh == NULL || !dio_edit_set (&(DioSubject){ mesh }, "Path", value, error) ||
      !set_json (mesh, "GenerateNormals", is_for_nap (document) ? "true" : NULL, error) ||
      (model != NULL && !take_look (document, model, &look, error)))
    return NULL;
  if (model != NULL && (model->n_parts > 1 || (model->n_textures > 0 && look.texture == NULL)))
    dio_note (document, DIO_PROBLEM_OTHER, mesh, "",
              _ ("NAP reads a model as one mesh, without its nodes, materials and embedded "
                 "textures"));
  return make_mesh_entity (document, stem, mesh, look, error);
}

DioObject *dio_make_model_entity (DioDocument *document, const char *path, GError **error) {
  if (!is_for_nap (document))
    return dio_edit_use_model (document, path, error);
  g_autoptr (DioModel) model = dio_model_load (path, NULL, NULL, NULL, NULL, error);
  return model != NULL ? dio_make_geometry_entity (document, model->path, model, error) : NULL;
}
