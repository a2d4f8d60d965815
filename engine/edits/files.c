/* Finds the files that a document names. */
#include "document/file-names.h"
#include "document/moves-private.h"
#include "document/resolve-private.h"
#include "edits/edits-private.h"
#include "types/type-private.h"

#define LONGEST_GUESS 1024

typedef struct {
  const char *folder; /* What paths start from. */
  DioFileCertainty least;
  GArray *references;
  GHashTable *types;  /* For each type, whether it may name a file, plus one. */
  GHashTable *values; /* Of the objects that have been read, with their defaults. */
  DioObject *object, *reader;
} Finder;

static void clear_reference (gpointer data) {
  DioFileReference *reference = data;
  g_free (reference->property);
  g_free (reference->written);
  g_free (reference->path);
}

static void add (Finder *self, const char *property, const char *written,
                 DioFileCertainty certainty) {
  if (certainty > self->least || !dio_path_is_local (written))
    return;
  const DioFileReference reference = { self->object,
                                       self->reader,
                                       g_strdup (property),
                                       g_strdup (written),
                                       dio_path_resolve (written, self->folder, NULL),
                                       certainty };
  g_array_append_val (self->references, reference);
}

static gboolean has_extension (const char *text) {
  const char *dot = strrchr (text, '.');
  if (dot == NULL || dot[1] == '\0' || dot[1 + strspn (dot + 1, G_CSET_DIGITS)] == '\0')
    return FALSE;
  return dot[1 + strspn (dot + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)] == '\0';
}

/* `member` is the property that the text is for. */
static void guess (Finder *self, const char *property, const char *member, const char *text) {
  g_autofree char *general = dio_property_path_generalise (member);
  const gboolean is_announced = dio_property_is_named (
      general, DIO_NAMES ("Path", "File", "FileName", "Filename", "Directory", "Directorie", "Dir",
                          "Folder", "Shader"));
  if ((!is_announced && dio_property_is_text (general)) || strlen (text) > LONGEST_GUESS ||
      !dio_path_is_local (text) || dio_document_find (self->object->document, text) != NULL)
    return;
  const gboolean is_named = has_extension (text), is_absolute = g_path_is_absolute (text);
  const gboolean is_likely = is_announced || is_named || strpbrk (text, "/\\") != NULL;
  /* Looking for a name in another case reads the whole folder. */
  g_autofree char *path = is_announced || is_named ? dio_path_resolve (text, self->folder, NULL)
                                                   : g_canonicalize_filename (text, self->folder);
  /* "/home" may be an address of OSC, and ".." a link. */
  const gboolean may_be_folder =
      is_announced || (!is_absolute && text[strspn (text, "./\\")] != '\0');
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      (may_be_folder && g_file_test (path, G_FILE_TEST_IS_DIR)))
    add (self, property, text, is_likely ? DIO_FILE_LIKELY : DIO_FILE_POSSIBLE);
  else if (is_named && !is_absolute &&
           (is_announced || dio_path_is_model (text) || dio_path_is_image (text)))
    add (self, property, text, DIO_FILE_LIKELY);
}

/* C++ keeps many a path in a plain string, without saying so. */
static gboolean is_worth_a_guess (const Finder *self, const DioProperty *property) {
  return self->least != DIO_FILE_DECLARED && property->kind == DIO_KIND_STRING &&
         (property->flags & DIO_PROPERTY_DESCRIBED) != 0;
}

static gboolean may_be_file (const Finder *self, const DioProperty *property) {
  for (const DioProperty *member = property->members; member != NULL && member->name != NULL;
       member++)
    if (may_be_file (self, member))
      return TRUE;
  return property->kind == DIO_KIND_FILE || is_worth_a_guess (self, property);
}

static gboolean may_name_file (Finder *self, const DioType *type) {
  gpointer known = g_hash_table_lookup (self->types, type);
  if (known != NULL || type == NULL)
    return GPOINTER_TO_INT (known) > 1;
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  gboolean found = FALSE;
  for (guint i = 0; i < length && !found; i++)
    found = may_be_file (self, properties[i]);
  g_hash_table_insert (self->types, (gpointer) type, GINT_TO_POINTER (found + 1));
  return found;
}

/* Through what a description covers, but not into other objects. */
static void walk (Finder *self, const DioShape *shape, GString *path) {
  const char *text = dio_value_get_string (shape->value);
  if (text != NULL && shape->kind == DIO_KIND_FILE)
    add (self, path->str, text, DIO_FILE_DECLARED);
  else if (text != NULL && is_worth_a_guess (self, shape->property))
    guess (self, path->str, shape->property->name, text);
  const gsize length = path->len;
  guint index = 0;
  DIO_VALUE_FOREACH (child, shape->value) {
    char number[16];
    g_snprintf (number, sizeof number, "%u", index++);
    const char *key = cJSON_IsArray (shape->value) ? number : child->string;
    const DioShape inner = dio_shape_enter (shape, key, child);
    if (inner.property == NULL || inner.kind == DIO_KIND_EMBEDDED ||
        !may_be_file (self, inner.property))
      continue;
    dio_property_path_push (path, key);
    walk (self, &inner, path);
    g_string_truncate (path, length);
  }
}

static DioShape read_shape (Finder *self, DioObject *object) {
  DioValue *value = g_hash_table_lookup (self->values, object);
  if (value == NULL) {
    value = dio_object_read_complete (object);
    g_hash_table_insert (self->values, object, value);
  }
  return dio_shape_of_object (value, object->data);
}

/* An object's member Value, as a value for a property of another. */
typedef struct {
  DioObject *target; /* NULL if there is none. */
  const char *property;
} Setting;

/* Of a type such as dio::SetAction: the property that says what its Value is for. */
static const DioProperty *find_destination (const DioType *type) {
  const DioProperty *value = type != NULL ? dio_type_find_property (type, "Value") : NULL;
  guint length = 0;
  const DioProperty *const *properties =
      value != NULL && value->kind == DIO_KIND_ANY ? dio_type_get_properties (type, &length) : NULL;
  for (guint i = 0; i < length; i++)
    if ((properties[i]->flags & DIO_PROPERTY_PATH) != 0 && properties[i]->links != NULL)
      return properties[i];
  return NULL;
}

static Setting read_action (DioDocument *document, const DioShape *action) {
  const DioProperty *destination = find_destination (action->type);
  Setting setting = { NULL, dio_value_get_text (action->value, destination->name) };
  for (const char *const *name = destination->links; *name != NULL && setting.target == NULL;
       name++) {
    const char *link = dio_value_get_text (action->value, *name);
    g_autofree char *id =
        *link != '\0' ? dio_link_get_name (dio_shape_enter (action, *name, NULL).kind, link) : NULL;
    setting.target = id != NULL ? dio_document_find (document, id) : NULL;
  }
  return setting;
}

static gboolean holds_text (const DioValue *value) {
  DIO_VALUE_FOREACH (inner, value)
    if (holds_text (inner))
      return TRUE;
  return dio_value_is (value, cJSON_String);
}

/* `value` gets what it sets, or stays NULL if the object sets nothing that could be a path. */
static Setting find_setting (Finder *self, DioObject *object, const DioValue **value) {
  DioDocument *document = object->document;
  if (object->data->n_references > 0 && object->role != DIO_ROLE_VALUE &&
      find_destination (object->data->type) != NULL) {
    const DioShape action = read_shape (self, object);
    *value = dio_value_get_member (action.value, "Value");
    return read_action (document, &action);
  }
  DioPatch patch;
  const DioValueProperties *own = object->role == DIO_ROLE_VALUE ? object->data->properties : NULL;
  if (own == NULL || !holds_text (own->value) || !dio_value_object_get_patch (object, &patch))
    return (Setting){ 0 };
  *value = patch.value;
  /* By its ID, so that an orphan has a target too. */
  g_autofree char *id = dio_link_get_name (DIO_KIND_COMPONENT, patch.target);
  DioObject *component = dio_document_find (document, id);
  if (component != NULL && g_str_has_suffix (patch.path, "/Value")) {
    g_autofree char *outer = g_strndup (patch.path, strlen (patch.path) - strlen ("/Value"));
    const DioShape whole = read_shape (self, component), action = dio_shape_walk (&whole, outer);
    if (find_destination (action.type) != NULL)
      return read_action (document, &action);
  }
  return (Setting){ component, patch.path };
}

/* `value` stands at `at` in the object. Returns whether a description covers what it sets. */
static gboolean visit_setting (Finder *self, const Setting *setting, const DioValue *value,
                               const char *at) {
  if (setting->target == NULL || value == NULL)
    return FALSE;
  self->reader = setting->target;
  const DioShape whole = read_shape (self, setting->target);
  DioShape shape = dio_shape_walk (&whole, setting->property);
  shape.value = value;
  g_autoptr (GString) path = g_string_new (at);
  if (shape.property != NULL && shape.kind != DIO_KIND_EMBEDDED)
    walk (self, &shape, path);
  return shape.kind != DIO_KIND_ANY;
}

/* What a merge has left to choose from may yet become the path. */
static void visit_conflicts (Finder *self, DioObject *object) {
  guint index = 0;
  DIO_VALUE_FOREACH (conflict,
                     dio_value_get_member (read_shape (self, object).value, DIO_CONFLICTS_MEMBER)) {
    const Setting setting = { object, dio_value_get_text (conflict, "Property") };
    for (const char *const *side = DIO_NAMES ("Base", "Ours", "Theirs"); *side != NULL; side++) {
      g_autofree char *at = g_strdup_printf (DIO_CONFLICTS_MEMBER "/%u/%s", index, *side);
      visit_setting (self, &setting, dio_value_get_member (conflict, *side), at);
    }
    index++;
  }
}

static void visit (Finder *self, DioObject *object) {
  self->object = self->reader = object;
  if (may_name_file (self, object->data->type)) {
    g_autoptr (DioValue) own = dio_object_read_complete (object);
    const DioShape shape = dio_shape_of_object (own, object->data);
    g_autoptr (GString) path = g_string_new (NULL);
    walk (self, &shape, path);
  }
  for (guint i = 0; i < object->data->n_faults; i++)
    if (object->data->faults[i].kind == DIO_FAULT_CONFLICTS)
      visit_conflicts (self, object);
  const DioValue *value = NULL;
  const Setting setting = find_setting (self, object, &value);
  if (visit_setting (self, &setting, value, "Value") || self->least == DIO_FILE_DECLARED)
    return;
  for (guint i = 0; i < object->data->n_references; i++) {
    const DioReference *reference = &object->data->references[i];
    const gboolean is_setting = setting.property != NULL && g_str_equal (reference->path, "Value");
    if (reference->property == NULL)
      guess (self, reference->path, is_setting ? setting.property : reference->path,
             reference->text);
  }
}

GArray *dio_objects_list_files (const GPtrArray *objects, const char *folder,
                                DioFileCertainty least) {
  g_autoptr (GHashTable) types = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) values =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_value_free);
  Finder self = { folder, least, dio_array_new_full (sizeof (DioFileReference), clear_reference),
                  types, values };
  for (guint i = 0; i < objects->len; i++)
    visit (&self, objects->pdata[i]);
  return self.references;
}

GArray *dio_document_list_files (DioDocument *document, DioFileCertainty least) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  g_autofree char *folder = dio_path_find_folder (document->path);
  return dio_objects_list_files (objects, folder, least);
}

GArray *dio_object_list_files (DioObject *object, DioFileCertainty least) {
  g_return_val_if_fail (dio_object_is_alive (object), NULL);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  dio_object_collect (object, objects);
  g_autofree char *folder = dio_path_find_folder (object->document->path);
  return dio_objects_list_files (objects, folder, least);
}

void dio_file_reference_write (const DioFileReference *reference, const char *text) {
  if (!g_utf8_validate (text, -1, NULL)) {
    dio_note (reference->object->document, DIO_PROBLEM_MISSING_ASSET, reference->object,
              reference->property,
              _ ("“%s” is left as it is, since its new path is not valid UTF-8"),
              reference->written);
    return;
  }
  dio_object_write_string (reference->object, reference->property, text);
  if (reference->certainty != DIO_FILE_DECLARED)
    dio_note (reference->object->document, DIO_PROBLEM_OTHER, reference->object,
              reference->property, _ ("“%s” was taken for a path, and is now “%s”"),
              reference->written, text);
}

void dio_document_put_files_back (DioDocument *document) {
  dio_file_moves_take_back (dio_history_get_unsaved_moves (document->history), 0, NULL);
}
