/* Takes values of the right kind from a glTF's JSON, or says where the file is wrong. */
#include "assets/importer/gltf.h"

static const cJSON *document;

static gboolean find_place (const cJSON *from, const cJSON *item, GString *place) {
  if (from == item)
    return TRUE;
  const gsize length = place->len;
  guint index = 0;
  for (const cJSON *child = from->child; child != NULL; child = child->next, index++) {
    if (cJSON_IsArray (from))
      g_string_append_printf (place, "/%u", index);
    else
      g_string_append_printf (place, "/%s", child->string);
    if (find_place (child, item, place))
      return TRUE;
    g_string_truncate (place, length);
  }
  return FALSE;
}

void dio_gltf_fail (const cJSON *item, const char *name, const char *reason) {
  GString *place = g_string_new (NULL);
  find_place (document, item, place);
  if (name != NULL)
    g_string_append_printf (place, "/%s", name);
  /* Translators: the first is a place in a file, such as /nodes/3/mesh, and the second a sentence.
   */
  dio_output_fail (g_strdup_printf (_ ("At %s: %s"), place->str, reason));
}

void dio_gltf_reject (const cJSON *item, const char *name) {
  dio_gltf_fail (item, name,
                 name != NULL && dio_gltf_get (item, name) == NULL
                     ? _ ("It is missing.")
                     : _ ("glTF does not allow this value."));
}

const cJSON *dio_gltf_get (const cJSON *object, const char *name) {
  const cJSON *member =
      cJSON_IsObject (object) ? cJSON_GetObjectItemCaseSensitive (object, name) : NULL;
  return cJSON_IsNull (member) ? NULL : member;
}

static const cJSON *get_of_kind (const cJSON *object, const char *name,
                                 cJSON_bool (*is_of_kind) (const cJSON *)) {
  const cJSON *member = dio_gltf_get (object, name);
  if (member != NULL && !is_of_kind (member))
    dio_gltf_reject (member, NULL);
  return member;
}

const cJSON *dio_gltf_get_object (const cJSON *object, const char *name) {
  return get_of_kind (object, name, cJSON_IsObject);
}

const cJSON *dio_gltf_get_array (const cJSON *object, const char *name) {
  return get_of_kind (object, name, cJSON_IsArray);
}

const cJSON *dio_gltf_get_extension (const cJSON *object, const char *name) {
  return dio_gltf_get_object (dio_gltf_get_object (object, "extensions"), name);
}

const char *dio_gltf_get_text (const cJSON *object, const char *name, const char *usual) {
  const cJSON *member = get_of_kind (object, name, cJSON_IsString);
  return member != NULL ? member->valuestring : usual;
}

gboolean dio_gltf_get_flag (const cJSON *object, const char *name) {
  return cJSON_IsTrue (get_of_kind (object, name, cJSON_IsBool));
}

static double to_number (const cJSON *item) {
  if (!cJSON_IsNumber (item) || !(fabs (item->valuedouble) <= G_MAXFLOAT))
    dio_gltf_reject (item, NULL);
  return item->valuedouble;
}

double dio_gltf_get_number (const cJSON *object, const char *name, double usual) {
  const cJSON *member = dio_gltf_get (object, name);
  return member != NULL ? to_number (member) : usual;
}

gboolean dio_gltf_get_doubles (const cJSON *object, const char *name, double *numbers,
                               guint length) {
  const cJSON *array = dio_gltf_get_array (object, name);
  if (array == NULL)
    return FALSE;
  if ((guint) cJSON_GetArraySize (array) != length)
    dio_gltf_reject (array, NULL);
  const cJSON *item = array->child;
  for (guint i = 0; i < length; i++, item = item->next)
    numbers[i] = to_number (item);
  return TRUE;
}

gboolean dio_gltf_get_floats (const cJSON *object, const char *name, float *numbers, guint length) {
  g_autofree double *doubles = g_new (double, length);
  if (!dio_gltf_get_doubles (object, name, doubles, length))
    return FALSE;
  for (guint i = 0; i < length; i++)
    numbers[i] = (float) doubles[i];
  return TRUE;
}

static guint32 to_count (const cJSON *item) {
  const double number = to_number (item);
  if (number < 0 || number > G_MAXUINT32 || number != floor (number))
    dio_gltf_reject (item, NULL);
  return (guint32) number;
}

guint32 dio_gltf_get_count (const cJSON *object, const char *name, gint64 usual) {
  const cJSON *member = dio_gltf_get (object, name);
  if (member == NULL && usual == DIO_GLTF_REQUIRED)
    dio_gltf_reject (object, name);
  return member != NULL ? to_count (member) : (guint32) usual;
}

guint dio_gltf_get_choice (const cJSON *object, const char *name, const char *const *choices,
                           gint64 usual) {
  const char *text = dio_gltf_get_text (object, name, NULL);
  if (text == NULL && usual != DIO_GLTF_REQUIRED)
    return usual;
  for (guint i = 0; choices[i] != NULL; i++)
    if (g_strcmp0 (choices[i], text) == 0)
      return i;
  dio_gltf_reject (object, name);
}

GPtrArray *dio_gltf_list (const cJSON *object, const char *name) {
  const cJSON *array = dio_gltf_get_array (object, name), *item;
  GPtrArray *list = g_ptr_array_new ();
  cJSON_ArrayForEach (item, array) {
    if (!cJSON_IsObject (item))
      dio_gltf_reject (item, NULL);
    g_ptr_array_add (list, (gpointer) item);
  }
  return list;
}

const cJSON *dio_gltf_pick (const GPtrArray *list, const cJSON *index) {
  if (index == NULL)
    return NULL;
  if (to_count (index) >= list->len)
    dio_gltf_fail (index, NULL, _ ("It names an item that the file does not have."));
  return list->pdata[to_count (index)];
}

const cJSON *dio_gltf_follow (const DioGltf *gltf, const cJSON *object, const char *name,
                              DioGltfList list) {
  return dio_gltf_pick (gltf->lists[list], dio_gltf_get (object, name));
}

const cJSON *dio_gltf_require (const DioGltf *gltf, const cJSON *object, const char *name,
                               DioGltfList list) {
  const cJSON *item = dio_gltf_follow (gltf, object, name, list);
  if (item == NULL)
    dio_gltf_reject (object, name);
  return item;
}

/* cJSON would take a lack of memory for a mistake in the text. */
static void *allocate (size_t size) {
  return g_malloc (size);
}

gboolean dio_gltf_parse (DioGltf *gltf, const char *text, gsize length) {
  static const char *const names[DIO_GLTF_N_LISTS] = {
    "accessors", "buffers",  "bufferViews", "cameras", "images",   "materials", "meshes",
    "nodes",     "samplers", "scenes",      "skins",   "textures", "lights"
  };
  cJSON_InitHooks (&(cJSON_Hooks){ allocate, g_free });
  const char *end = text;
  gltf->root = document = cJSON_ParseWithLengthOpts (text, length, &end, FALSE);
  if (document == NULL && end > text) {
    guint line = 1;
    for (const char *at = text; at < end; at++)
      line += *at == '\n';
    dio_output_fail (g_strdup_printf (_ ("Its JSON is cut short or not valid, in line %u."), line));
  }
  if (dio_gltf_get (document, "asset") == NULL)
    dio_output_fail (_ ("Its contents are not in the format that its name says."));
  const cJSON *version = dio_gltf_get (dio_gltf_get (document, "asset"), "version");
  const char *least = dio_gltf_get_text (dio_gltf_get (document, "asset"), "minVersion", "2.0");
  const double number = cJSON_IsString (version) ? g_ascii_strtod (version->valuestring, NULL)
                                                 : cJSON_GetNumberValue (version);
  if (number >= 1 && number < 2)
    return FALSE;
  if (!(number >= 2 && number < 3) || g_ascii_strtod (least, NULL) > 2)
    dio_output_fail (_ ("It needs another version of glTF than 2.0."));
  for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++)
    gltf->lists[list] = dio_gltf_list (
        list == DIO_GLTF_LIGHTS ? dio_gltf_get_extension (document, "KHR_lights_punctual")
                                : document,
        names[list]);
  return TRUE;
}
