/* Materials for NAP's built-in shaders. A uniform without a value is zero there, alpha too, so each
 * that the shader reads is written. */
#include "document/document-internal.h"
#include "edits/nap-private.h"

#define LIGHTS_MODULE "naprenderadvanced"
/* The share of its color that a lit material shows where no light reaches it. */
#define AMBIENT_SHARE 0.25F

gboolean dio_mesh_object_has_normals (const DioObject *mesh) {
  if (mesh == NULL)
    return FALSE;
  for (const char *const *name =
           DIO_NAMES ("nap::BoxMesh", "nap::SphereMesh", "nap::PlaneMesh", "nap::TorusMesh");
       *name != NULL; name++)
    if (dio_object_is_a (mesh, *name))
      return TRUE;
  g_autoptr (DioValue) value = dio_object_read (mesh);
  return dio_object_is_a (mesh, "nap::GeometryFromFile") &&
         dio_value_get_bool (dio_value_get_member (value, "GenerateNormals"));
}

DioShaderChoice dio_document_choose_shaders (DioDocument *document) {
  const DioProject *project = dio_document_get_project (document);
  return (DioShaderChoice){ project != NULL && dio_project_uses_module (project, LIGHTS_MODULE) ==
                                                   DIO_MODULE_REQUIRED };
}

static DioObject *share_shader (DioDocument *document, const char *type_name, GError **error) {
  g_autoptr (GPtrArray) resources = dio_document_list_resources (document);
  DIO_POINTER_FOREACH (DioObject, resource, resources)
    if (g_str_equal (resource->data->type_name, type_name) && *resource->data->id != '\0')
      return resource;
  return dio_edit_create (document, type_name, NULL, NULL, error);
}

DioValue *dio_document_new_shader_input (DioDocument *document, const char *type_name,
                                         const char *owner, const char *name) {
  g_autofree char *id = dio_document_generate_id (document, name, owner);
  DioValue *input = dio_document_new_value (document, type_name, id, NULL);
  dio_value_set_text (input, "Name", name);
  return input;
}

typedef struct {
  DioDocument *document;
  const char *id;
  DioValue *uniforms;
} Block;

/* Takes `value`. */
static void add (const Block *block, const char *type_name, const char *name, DioValue *value) {
  DioValue *uniform = dio_document_new_shader_input (block->document, type_name, block->id, name);
  dio_value_set_member (uniform, "Value", value);
  dio_value_append (block->uniforms, uniform);
}

static void add_color (const Block *block, const char *name, const float color[3], float share,
                       gboolean as_vec4) {
  const float scaled[4] = { color[0] * share, color[1] * share, color[2] * share, 1 };
  add (block, as_vec4 ? "nap::UniformVec4" : "nap::UniformVec3", name,
       dio_value_new_vector (scaled, as_vec4 ? 4 : 3));
}

static void add_number (const Block *block, const char *name, float number) {
  add (block, "nap::UniformFloat", name, dio_value_new_float (number));
}

/* Older releases of NAP declare it so, and refuse another type. The shader's other materials tell.
 */
static gboolean has_vec4_ambient (const DioObject *shader) {
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  DIO_REFERRER_FOREACH (referrer, shader->document, shader->data->id) {
    g_ptr_array_set_size (parts, 0);
    dio_object_collect (referrer->object, parts);
    for (guint i = 0; i < parts->len; i++) {
      g_autoptr (DioValue) value = dio_object_read_own (parts->pdata[i]);
      if (g_str_equal (dio_value_get_text (value, "Name"), "ambient"))
        return dio_object_is_a (parts->pdata[i], "nap::UniformVec4");
    }
  }
  return FALSE;
}

static DioValue *new_block (const DioObject *shader, const char *id, const DioNapLook *look,
                            gboolean lit) {
  DioDocument *document = shader->document;
  const Block block = { document, id, dio_value_new_array () };
  add_color (&block, lit ? "diffuse" : "color", look->color, 1, FALSE);
  add_number (&block, "alpha", look->opacity);
  if (lit) {
    add_color (&block, "ambient", look->color, AMBIENT_SHARE, has_vec4_ambient (shader));
    add_color (&block, "specular", (const float[]){ 1, 1, 1 }, 0.2F, FALSE);
    add_number (&block, "shininess", 32);
    /* None, but with a power of zero the shader would compute 0⁰. */
    add (&block, "nap::UniformVec2", "fresnel", dio_value_new_vector ((float[]){ 0, 1 }, 2));
  }
  DioValue *value =
      dio_document_new_shader_input (document, "nap::UniformStruct", id, DIO_UNIFORM_BLOCK);
  dio_value_set_member (value, "Uniforms", block.uniforms);
  return value;
}

static DioValue *new_sampler (DioDocument *document, const char *id, const DioNapLook *look) {
  DioValue *sampler =
      dio_document_new_shader_input (document, "nap::Sampler2D", id, "colorTexture");
  dio_value_set_text (sampler, "Texture", look->texture->data->id);
  if (look->nearest)
    dio_value_set_text (sampler, "MaxFilter", "Nearest");
  if (look->repeats) {
    dio_value_set_text (sampler, "AddressModeVertical", "Repeat");
    dio_value_set_text (sampler, "AddressModeHorizontal", "Repeat");
  }
  return sampler;
}

/* Takes `item`. */
static void set_only_item (DioValue *value, const char *key, DioValue *item) {
  DioValue *array = dio_value_new_array ();
  dio_value_append (array, item);
  dio_value_set_member (value, key, array);
}

/* It may add the shader to the document. The caller owns the value. */
static DioValue *new_material (DioDocument *document, const char *id, const DioNapLook *look,
                               DioShaderChoice *shaders, GError **error) {
  static const char *const names[2][2] = {
    { "nap::ConstantShader", "nap::TextureShader" },
    { "nap::BlinnPhongColorShader", "nap::BlinnPhongTextureShader" },
  };
  const gboolean lit = !look->unlit && shaders->has_lights, is_textured = look->texture != NULL;
  if (shaders->found[lit][is_textured] == NULL)
    shaders->found[lit][is_textured] = share_shader (document, names[lit][is_textured], error);
  const DioObject *shader = shaders->found[lit][is_textured];
  DioValue *material =
      shader != NULL ? dio_document_new_value (document, "nap::Material", id, error) : NULL;
  if (material == NULL)
    return NULL;
  dio_value_set_text (material, "Shader", shader->data->id);
  set_only_item (material, "Uniforms", new_block (shader, id, look, lit));
  if (look->texture != NULL)
    set_only_item (material, "Samplers", new_sampler (document, id, look));
  if (look->additive || look->see_through || look->opacity < 1)
    dio_value_set_text (material, "BlendMode", look->additive ? "Additive" : "AlphaBlend");
  return material;
}

DioObject *dio_edit_create_nap_material (DioDocument *document, const char *id,
                                         const DioNapLook *look, GError **error) {
  if (!dio_document_check_id (document, id, DIO_ROLE_RESOURCE, error))
    return NULL;
  const DioEdit edit = dio_edit_begin (document, _ ("Create %s"), id);
  DioShaderChoice shaders = dio_document_choose_shaders (document);
  g_autoptr (DioValue) value = new_material (document, id, look, &shaders, error);
  DioObject *material =
      value != NULL ? dio_document_add_object (document, NULL, value, NULL) : NULL;
  return dio_edit_end (&edit, material != NULL, error) ? material : NULL;
}

/* An override that names the material may be for any mesh, which is not looked into. */
static gboolean is_only_on_normals (const DioObject *material) {
  DIO_REFERRER_FOREACH (referrer, material->document, material->data->id) {
    g_autoptr (DioValue) referring = dio_object_read_own (referrer->object);
    if (!dio_mesh_object_has_normals (
            dio_document_find (material->document, dio_value_get_text (referring, "Mesh"))))
      return FALSE;
  }
  return TRUE;
}

static DioNapLook read_look (const DioObject *material, const DioValue *value) {
  const char *blend = dio_value_get_text (value, "Blend");
  const char *texture = dio_value_get_text (value, "BaseColorTexture");
  const gboolean is_opaque = g_str_equal (blend, "Opaque");
  DioNapLook look = {
    .opacity =
        is_opaque ? 1 : (float) dio_value_get_number (dio_value_get_member (value, "Opacity")),
    .unlit = dio_value_get_bool (dio_value_get_member (value, "Unlit")) ||
             !is_only_on_normals (material),
    .additive = g_str_equal (blend, "Additive"),
    .texture = *texture != '\0' ? dio_document_find (material->document, texture) : NULL,
    .see_through = *texture != '\0' && !is_opaque,
    .nearest = g_str_equal (dio_value_get_text (value, "Filter"), "Nearest"),
    .repeats = TRUE,
  };
  const DioValue *channel = dio_value_get_first (dio_value_lookup (value, "BaseColor/Values"));
  for (guint i = 0; i < 3 && channel != NULL; i++, channel = channel->next)
    look.color[i] = (float) dio_value_get_number (channel);
  return look;
}

/* The labels of the properties that are set and that read_look () passes over. */
static char *list_losses (const DioObject *material, const DioValue *value) {
  const char *const *kept =
      DIO_NAMES ("BaseColor", "BaseColorTexture", "Opacity", "Unlit", "Blend", "Filter");
  GString *lost = g_string_new (NULL);
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (material->data->type, &length);
  for (guint i = 0; i < length; i++) {
    g_autoptr (DioValue) initial = dio_property_new_value (properties[i]);
    if (!g_strv_contains (kept, properties[i]->name) &&
        !dio_value_equal (initial, dio_value_get_member (value, properties[i]->name)))
      g_string_append_printf (lost, "%s%s", lost->len > 0 ? ", " : "",
                              dio_property_get_label (properties[i]));
  }
  return g_string_free (lost, FALSE);
}

gboolean dio_material_convert (DioObject *material, DioShaderChoice *shaders, GError **error) {
  DioDocument *document = material->document;
  g_autoptr (DioValue) old = dio_object_read_effective (material, NULL);
  g_autofree char *id = g_strdup (material->data->id);
  g_autofree char *lost = list_losses (material, old);
  const DioNapLook look = read_look (material, old);
  g_autoptr (DioValue) value = new_material (document, id, &look, shaders, error);
  if (value == NULL)
    return FALSE;
  dio_object_write (material, "", value);
  if (*lost != '\0')
    dio_note (document, DIO_PROBLEM_OTHER, dio_document_find (document, id), "",
              _ ("NAP’s shaders have no place for: %s"), lost);
  return TRUE;
}
