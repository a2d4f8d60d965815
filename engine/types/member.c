/* From a member of a definition to a property. What makes no sense there is taken as any JSON. */
#include "types/builtin-private.h"
#include "types/layer-private.h"
#include "types/record-private.h"
#include "types/value-private.h"

typedef struct {
  const char *name;
  DioKind kind;
  guint length;
  guint bits;
  DioPropertyFlags flags;
} Kind;

static const Kind kinds[] = {
  { "any", DIO_KIND_ANY },
  { "bool", DIO_KIND_BOOL },
  { "integer", DIO_KIND_INT },
  { "int8", DIO_KIND_INT, .bits = 8 },
  { "int16", DIO_KIND_INT, .bits = 16 },
  { "int64", DIO_KIND_INT, .bits = 64 },
  { "uint8", DIO_KIND_INT, 0, 8, DIO_PROPERTY_UNSIGNED },
  { "uint16", DIO_KIND_INT, 0, 16, DIO_PROPERTY_UNSIGNED },
  { "uint32", DIO_KIND_INT, 0, 0, DIO_PROPERTY_UNSIGNED },
  { "uint64", DIO_KIND_INT, 0, 64, DIO_PROPERTY_UNSIGNED },
  { "float", DIO_KIND_FLOAT },
  { "double", DIO_KIND_FLOAT, .bits = 64 },
  { "char", DIO_KIND_STRING, .bits = 8 },
  { "text", DIO_KIND_STRING },
  { "file", DIO_KIND_FILE },
  { "enum", DIO_KIND_ENUM },
  { "vec2", DIO_KIND_VECTOR, 2 },
  { "vec3", DIO_KIND_VECTOR, 3 },
  { "vec4", DIO_KIND_VECTOR, 4 },
  { "quat", DIO_KIND_VECTOR, 4 },
  { "ivec2", DIO_KIND_IVECTOR, 2 },
  { "ivec3", DIO_KIND_IVECTOR, 3 },
  { "ivec4", DIO_KIND_IVECTOR, 4 },
  { "uvec4", DIO_KIND_IVECTOR, 4, 0, DIO_PROPERTY_UNSIGNED },
  { "mat2", DIO_KIND_MATRIX, 2 },
  { "mat3", DIO_KIND_MATRIX, 3 },
  { "mat4", DIO_KIND_MATRIX, 4 },
  { "rgb", DIO_KIND_COLOR, 3 },
  { "rgba", DIO_KIND_COLOR, 4 },
  { "rgb8", DIO_KIND_COLOR, 3, 0, DIO_PROPERTY_BYTES },
  { "rgba8", DIO_KIND_COLOR, 4, 0, DIO_PROPERTY_BYTES },
  { "rgb16", DIO_KIND_COLOR, 3, 16 },
  { "rgba16", DIO_KIND_COLOR, 4, 16 },
  { "struct", DIO_KIND_STRUCT },
  { "embedded", DIO_KIND_EMBEDDED },
  { "resource", DIO_KIND_RESOURCE },
  { "component", DIO_KIND_COMPONENT },
  { "entity", DIO_KIND_ENTITY },
};

static const Kind *find_kind (const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].name, name))
      return &kinds[i];
  return NULL;
}

DioPropertyFlags dio_member_get_meaning (const DioValue *member) {
  static const struct {
    const char *word, *kind;
    DioPropertyFlags flag;
  } meanings[] = {
    { "id", "text", DIO_PROPERTY_ID },
    { "property", "text", DIO_PROPERTY_PATH },
    { "instances", "resource", DIO_PROPERTY_INSTANCES },
    { "spawned", "resource", DIO_PROPERTY_SPAWNS },
    { "agents", "resource", DIO_PROPERTY_AGENTS },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    if (g_str_equal (meanings[i].word, dio_value_get_text (member, "Means")) &&
        g_str_equal (meanings[i].kind, dio_value_get_text (member, "Kind")))
      return meanings[i].flag;
  return 0;
}

gboolean dio_member_kind_exists (const char *name) {
  return find_kind (name) != NULL;
}

static const struct {
  const char *name, *patterns[10];
} file_types[] = {
  { "Image",
    { "*.png", "*.jpg", "*.jpeg", "*.tga", "*.tif", "*.tiff", "*.bmp", "*.exr", "*.hdr" } },
  { "FragShader", { "*.frag" } },
  { "VertShader", { "*.vert" } },
  { "ComputeShader", { "*.comp" } },
  { "Python", { "*.py" } },
  { "Mesh", { "*.mesh" } },
  { "Video", { "*.mp4", "*.mov", "*.mkv", "*.avi", "*.webm", "*.mpg" } },
  { "Audio", { "*.wav", "*.aiff", "*.aif", "*.flac", "*.ogg", "*.mp3" } },
  { "Font", { "*.ttf", "*.otf" } },
};

static const char *const *find_patterns (const char *file_type) {
  for (gsize i = 0; i < G_N_ELEMENTS (file_types); i++)
    if (g_strcmp0 (file_types[i].name, file_type) == 0)
      return file_types[i].patterns;
  return NULL;
}

const char *dio_file_type_guess (const char *path) {
  g_autofree char *small = g_ascii_strdown (path, -1);
  for (gsize i = 0; i < G_N_ELEMENTS (file_types); i++)
    for (const char *const *pattern = file_types[i].patterns; *pattern != NULL; pattern++)
      if (g_pattern_match_simple (*pattern, small))
        return file_types[i].name;
  return NULL;
}

/* An array's strings or a struct's keys; NULL if there are none. */
static const char *const *list_names (const DioValue *value) {
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  DIO_VALUE_FOREACH (item, value)
    if (item->string != NULL || cJSON_IsString (item))
      g_ptr_array_add (names, item->string != NULL ? item->string : item->valuestring);
  if (names->len == 0)
    return NULL;
  g_ptr_array_add (names, NULL);
  return dio_types_keep (g_ptr_array_free (g_steal_pointer (&names), FALSE));
}

static void take_number (double *initial, const DioValue *value, double scale) {
  if (cJSON_IsNumber (value) && isfinite (value->valuedouble))
    *initial = value->valuedouble / scale;
}

static void keep_as_json (DioProperty *property, const DioValue *initial) {
  property->initial_text = dio_types_keep (dio_value_to_json (initial));
}

static void set_channels (DioProperty *property, const DioValue *initial) {
  const DioValue *channel = dio_value_get_first (dio_value_find_member (initial, "Values"));
  for (guint i = 0; i < property->length; i++, channel = dio_value_get_next (channel))
    take_number (&property->initial[i], channel,
                 (property->flags & DIO_PROPERTY_BYTES) != 0 ? 255 : 1);
}

/* Over the defaults that it has already. Its members are its own to change. */
static void set_default (DioProperty *property, const DioValue *initial) {
  if (initial == NULL)
    return;
  if ((property->flags & DIO_PROPERTY_ARRAY) != 0) {
    if (cJSON_IsArray (initial))
      keep_as_json (property, initial);
    return;
  }
  switch (property->kind) {
  case DIO_KIND_ANY:
    keep_as_json (property, initial);
    break;
  case DIO_KIND_BOOL:
    property->initial[0] = dio_value_get_bool (initial);
    break;
  case DIO_KIND_INT:
  case DIO_KIND_FLOAT:
    take_number (property->initial, initial, 1);
    if (property->kind == DIO_KIND_INT && dio_value_is_integer (initial))
      keep_as_json (property, initial);
    break;
  case DIO_KIND_STRING:
  case DIO_KIND_FILE:
    property->initial_text = dio_value_get_string (initial);
    break;
  case DIO_KIND_ENUM:
    for (guint i = 0; property->choices[i] != NULL; i++)
      if (g_strcmp0 (property->choices[i], dio_value_get_string (initial)) == 0)
        property->initial[0] = i;
    break;
  case DIO_KIND_VECTOR:
  case DIO_KIND_IVECTOR:
    for (guint i = 0; i < property->length; i++)
      take_number (&property->initial[i],
                   dio_value_find_member (initial, (const char[]){ "xyzw"[i], '\0' }), 1);
    break;
  case DIO_KIND_COLOR:
    set_channels (property, initial);
    break;
  case DIO_KIND_STRUCT:
    for (const DioProperty *it = property->members; it->name != NULL; it++)
      set_default ((DioProperty *) it, dio_value_find_member (initial, it->name));
    break;
  default:
    break;
  }
}

/* No color chooser has 16 bits, so such a color is its list of channels. */
static void expand_deep_color (DioProperty *property) {
  DioProperty *members = dio_types_keep (g_new0 (DioProperty, 2));
  members[0] = (DioProperty){
    .name = "Values",
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_DESCRIBED | DIO_PROPERTY_ARRAY | DIO_PROPERTY_UNSIGNED,
    .bits = 16,
    .initial_text = property->length == 3 ? "[0, 0, 0]" : "[0, 0, 0, 0]",
  };
  property->kind = DIO_KIND_STRUCT;
  property->members = members;
  property->length = property->bits = 0;
}

static const DioProperty *describe_members (const DioValue *members) {
  GPtrArray *properties = g_ptr_array_new ();
  DIO_VALUE_FOREACH (member, members)
    g_ptr_array_add (properties, dio_property_describe (member));
  return dio_properties_pack (properties);
}

static void describe_kind (DioProperty *property, const DioValue *member) {
  const char *of = dio_value_find_text (member, "Of");
  const DioValue *members = dio_value_find_member (member, "Members");
  if (property->kind == DIO_KIND_ENUM)
    property->choices = list_names (dio_value_find_member (member, "Choices"));
  else if (property->kind == DIO_KIND_FILE)
    property->choices = find_patterns (of);
  else if (property->kind == DIO_KIND_STRUCT && members != NULL)
    property->members = describe_members (members);
  else if (property->kind == DIO_KIND_MATRIX)
    dio_property_expand_matrix (property);
  else if (property->kind == DIO_KIND_COLOR && property->bits == 16)
    expand_deep_color (property);
  else if (property->kind >= DIO_KIND_EMBEDDED && property->kind <= DIO_KIND_COMPONENT)
    property->target = dio_type_name_is_root (of) ? NULL : of;
  if ((property->kind == DIO_KIND_ENUM && property->choices == NULL) ||
      (property->kind == DIO_KIND_STRUCT && property->members == NULL))
    property->kind = DIO_KIND_ANY;
}

DioProperty *dio_property_describe (const DioValue *member) {
  const Kind *found = find_kind (dio_value_get_text (member, "Kind"));
  const Kind *kind = found != NULL ? found : &kinds[0];
  const gboolean is_optional = dio_value_says (member, "Optional");
  DioProperty *property = dio_types_keep (g_new (DioProperty, 1));
  *property = (DioProperty){
    .name = member->string,
    .label = dio_value_find_text (member, "Label"),
    .blurb = dio_value_find_text (member, "Description"),
    .kind = kind->kind,
    .flags = DIO_PROPERTY_DESCRIBED | kind->flags | dio_member_get_meaning (member) |
             (dio_value_says (member, "Array") ? DIO_PROPERTY_ARRAY : 0) |
             (dio_value_says (member, "Required") && !is_optional ? DIO_PROPERTY_REQUIRED : 0) |
             (dio_value_says (member, "Advanced") ? DIO_PROPERTY_ADVANCED : 0) |
             (is_optional ? DIO_PROPERTY_SPARSE : 0),
    .initial = { [3] = g_str_equal (kind->name, "quat") },
    .length = kind->length,
    .bits = kind->bits,
    .older_names = list_names (dio_value_find_member (member, "OlderNames")),
    .links = list_names (dio_value_find_member (member, "Links")),
    .older_wrapper = dio_value_find_text (member, "OlderWrapper"),
  };
  take_number (&property->minimum, dio_value_find_member (member, "Minimum"), 1);
  take_number (&property->maximum, dio_value_find_member (member, "Maximum"), 1);
  describe_kind (property, member);
  set_default (property, dio_value_find_member (member, "Default"));
  /* Nothing says what a new object should hold there, and NAP has a default of its own. */
  if (property->kind == DIO_KIND_ANY && property->initial_text == NULL &&
      (property->flags & (DIO_PROPERTY_ARRAY | DIO_PROPERTY_REQUIRED)) == 0)
    property->flags |= DIO_PROPERTY_SPARSE;
  return property;
}
