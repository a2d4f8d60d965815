#include "viewport/recipes.h"

#include "viewport/manipulation.h"

#include <glib/gi18n.h>

static const DioRecipe recipes[] = {
  { "box", N_ ("Box"), .mesh = "nap::BoxMesh" },
  { "sphere", N_ ("Sphere"), .mesh = "nap::SphereMesh", .setting = { "Radius", "0.5" } },
  /* Gray, so that the white shapes stand out on it. */
  { "plane", N_ ("Plane"), .mesh = "nap::PlaneMesh",
    .setting = { "Size", "{\"x\": 2.0, \"y\": 2.0}" }, .color = "{\"Values\": [0.6, 0.6, 0.6]}",
    .turn = DIO_TURN_LIE },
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

static DioObject *create_entity (DioDocument *document, const char *stem, GError **error) {
  DioObject *entity = create (document, "nap::Entity", stem, "", error);
  if (entity == NULL ||
      !add_component (document, entity, DIO_TRANSFORM_TYPE_NAME, "Transform", error))
    return NULL;
  return entity;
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

static gboolean show_mesh (DioDocument *document, DioObject *entity, DioObject *mesh,
                           const char *color, GError **error) {
  DioObject *renderable =
      add_component (document, entity, DIO_RENDERABLE_TYPE_NAME, "Renderer", error);
  if (!set_link (renderable, "Mesh", mesh, error))
    return FALSE;
  DioObject *material =
      create (document, "dio::Material", dio_object_get_id (entity), "Material", error);
  return set_link (renderable, "MaterialInstance/Material", material, error) &&
         set_json (material, "BaseColor", color, error);
}

DioObject *dio_recipe_make (const DioRecipe *recipe, DioDocument *document, GError **error) {
  DioObject *entity = create_entity (document, _ (recipe->id), error);
  if (entity == NULL || (recipe->mesh == NULL && recipe->component == NULL))
    return entity;
  DioObject *part = recipe->mesh != NULL
                        ? create (document, recipe->mesh, dio_object_get_id (entity), "Mesh", error)
                        : add_component (document, entity, recipe->component, "Component", error);
  if (part == NULL ||
      (recipe->mesh != NULL && !show_mesh (document, entity, part, recipe->color, error)))
    return NULL;
  return set_json (part, recipe->setting.property, recipe->setting.json, error) ? entity : NULL;
}

DioObject *dio_make_mesh_entity (DioDocument *document, const char *stem, DioObject *mesh,
                                 GError **error) {
  DioObject *entity = create_entity (document, stem, error);
  return entity != NULL && show_mesh (document, entity, mesh, NULL, error) ? entity : NULL;
}

DioObject *dio_make_sprite_entity (DioDocument *document, const char *stem, DioObject *image,
                                   GError **error) {
  DioObject *entity = create_entity (document, stem, error);
  if (entity == NULL ||
      !set_link (add_component (document, entity, "dio::SpriteComponent", "Sprite", error), "Image",
                 image, error))
    return NULL;
  return entity;
}

DioObject *dio_make_geometry_entity (DioDocument *document, const char *path, GError **error) {
  g_autofree char *stem = dio_path_get_stem (path);
  g_autofree char *written = dio_path_to_written (document, path);
  g_autoptr (DioValue) value = dio_value_new_string (written);
  DioObject *mesh = create (document, "nap::GeometryFromFile", stem, "Mesh", error);
  if (mesh == NULL || !dio_edit_set (&(DioSubject){ mesh }, "Path", value, error))
    return NULL;
  return dio_make_mesh_entity (document, stem, mesh, error);
}
