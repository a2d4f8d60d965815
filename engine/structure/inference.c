/* Decides which undescribed strings are links. All values that one member of one type has in the
 * file vote, so that one that happens to equal an ID stays text, and one that names nothing is a
 * broken link. */
#include "structure/structure-private.h"

typedef struct {
  char *type_name, *path;
  GHashTable *objects; /* Those that have a value there, and the index of their first. */
  DioKind kind;        /* DIO_KIND_ANY until it is first decided. */
} Member;

struct DioInference {
  GHashTable *members;
  GHashTable *doubted;
};

static guint hash_member (gconstpointer data) {
  const Member *member = data;
  return g_str_hash (member->type_name) * 31 + g_str_hash (member->path);
}

static gboolean members_equal (gconstpointer a, gconstpointer b) {
  const Member *first = a, *second = b;
  return g_str_equal (first->path, second->path) &&
         g_str_equal (first->type_name, second->type_name);
}

static void free_member (gpointer data) {
  Member *member = data;
  g_free (member->type_name);
  g_free (member->path);
  g_hash_table_unref (member->objects);
  g_free (member);
}

DioInference *dio_inference_new (void) {
  const DioInference inference = { g_hash_table_new_full (hash_member, members_equal, free_member,
                                                          NULL),
                                   g_hash_table_new (NULL, NULL) };
  return g_memdup2 (&inference, sizeof inference);
}

void dio_inference_free (DioInference *inference) {
  g_hash_table_unref (inference->doubted);
  g_hash_table_unref (inference->members);
  g_free (inference);
}

char *dio_property_path_generalise (const char *path) {
  char *general = g_malloc (strlen (path) + 1), *out = general;
  for (const char *at = path; *at != '\0';) {
    const gsize n_digits = at > path && at[-1] == '/' ? strspn (at, "0123456789") : 0;
    const gboolean is_index = n_digits > 0 && (at[n_digits] == '/' || at[n_digits] == '\0');
    *out++ = is_index ? '*' : *at;
    at += is_index ? n_digits : 1;
  }
  *out = '\0';
  return general;
}

static Member *find_member (DioInference *inference, const char *type_name, const char *path,
                            gboolean create) {
  g_autofree char *general = dio_property_path_generalise (path);
  Member *member =
      g_hash_table_lookup (inference->members, &(Member){ (char *) type_name, general });
  if (member == NULL && create) {
    member = g_new (Member, 1);
    *member =
        (Member){ g_strdup (type_name), g_steal_pointer (&general), g_hash_table_new (NULL, NULL) };
    g_hash_table_add (inference->members, member);
  }
  return member;
}

static void enrol (DioInference *inference, DioObject *object, const DioData *data, gboolean add) {
  for (guint i = data != NULL ? data->n_references : 0; i-- > 0;) {
    if (data->references[i].property != NULL)
      continue;
    Member *member = find_member (inference, data->type_name, data->references[i].path, TRUE);
    if (add)
      g_hash_table_insert (member->objects, object, GUINT_TO_POINTER (i));
    else
      g_hash_table_remove (member->objects, object);
    g_hash_table_add (inference->doubted, member);
  }
}

void dio_inference_update (DioInference *inference, DioObject *object, const DioData *old,
                           const DioData *data) {
  if (object->role == DIO_ROLE_VALUE ||
      (old != NULL && data != NULL && g_str_equal (old->id, data->id) &&
       dio_data_references_equal (old, data)))
    return;
  enrol (inference, object, old, FALSE);
  enrol (inference, object, data, TRUE);
}

void dio_inference_doubt_all (DioInference *inference) {
  DIO_KEY_FOREACH (member, inference->members)
    g_hash_table_add (inference->doubted, member);
}

/* Whether the member's name, or its plural, ends in one of the words. */
gboolean dio_property_is_named (const char *path, const char *const *words) {
  gsize length = strlen (path);
  while (length >= 2 && path[length - 1] == '*' && path[length - 2] == '/')
    length -= 2;
  length -= length > 0 && path[length - 1] == 's';
  for (; *words != NULL; words++) {
    const gsize size = strlen (*words);
    if (size > length)
      continue;
    /* "Context" does not end in the word "Text". */
    const char *end = path + length - size;
    if (strncmp (end, *words, size) == 0 || ((end == path || !g_ascii_isalpha (end[-1])) &&
                                             g_ascii_strncasecmp (end, *words, size) == 0))
      return TRUE;
  }
  return FALSE;
}

gboolean dio_property_is_text (const char *path) {
  return dio_property_is_named (path, DIO_NAMES ("Name", "Label", "Title", "Text", "Description",
                                                 "Caption", "Comment", "AttributeID"));
}

static DioKind vote_for_path (DioDocument *document, const char *path, const char *text) {
  g_autoptr (DioInstancePath) way = dio_instance_path_parse (text, FALSE);
  const gboolean is_relative =
      way->form == DIO_PATH_RELATIVE || g_str_has_prefix (text, DIO_REMOVED_PREFIX);
  const DioObject *start = dio_document_find (document, way->steps[0].id);
  if (!is_relative && (start == NULL || start->role != DIO_ROLE_ENTITY))
    return DIO_KIND_STRING;
  const char *name = dio_instance_path_get_last (way)->id;
  const DioObject *named = dio_document_find (document, name);
  if (named != NULL && (named->role == DIO_ROLE_ENTITY || named->role == DIO_ROLE_COMPONENT))
    return named->role == DIO_ROLE_ENTITY ? DIO_KIND_ENTITY : DIO_KIND_COMPONENT;
  const gboolean is_file =
      strchr (name, '.') != NULL || *name == '\0' ||
      dio_property_is_named (path, DIO_NAMES ("Path", "Dir", "Directory", "Folder", "File"));
  return is_relative && (!is_file || *text != '.') ? DIO_KIND_COMPONENT : DIO_KIND_STRING;
}

static gboolean is_in_component (const DioObject *object) {
  while (object != NULL && object->role != DIO_ROLE_COMPONENT && object->role != DIO_ROLE_VALUE)
    object = object->holder;
  return object != NULL;
}

/* `path` is general. `owner` is NULL for a value that only an override gives. */
static DioKind vote (DioDocument *document, const DioObject *owner, const char *path,
                     const char *text) {
  if (dio_property_is_text (path))
    return DIO_KIND_STRING;
  /* Only components have links to instances. */
  const gboolean has_place = owner == NULL || is_in_component (owner);
  const DioObject *named = dio_document_find (document, text);
  if (named == NULL)
    return has_place && strchr (text, '/') != NULL ? vote_for_path (document, path, text)
                                                   : DIO_KIND_STRING;
  /* "Mode": "Line" is an enum even beside a mesh called Line, but a parameter may drive a mode. */
  const gboolean is_choice = dio_property_is_named (
      path, DIO_NAMES ("Mode", "Type", "Usage", "Format", "Sample", "Quality", "Method", "Style",
                       "Orientation", "Backend", "BorderColor", "MinFilter", "MaxFilter"));
  if (named == owner || (is_choice && strstr (named->data->type_name, "Parameter") == NULL))
    return DIO_KIND_STRING;
  if (has_place && named->role == DIO_ROLE_COMPONENT)
    return DIO_KIND_COMPONENT;
  if (has_place && named->role == DIO_ROLE_ENTITY &&
      !dio_property_is_named (
          path, DIO_NAMES ("Template", "Prefab", "Prototype", "Spawn", "SpawnEntity")))
    return DIO_KIND_ENTITY;
  return DIO_KIND_RESOURCE;
}

static DioKind get_correction (DioDocument *document, const char *type_name, const char *path) {
  const DioKind kind = dio_document_get_correction (document, type_name, path);
  return kind == DIO_KIND_STRING || DIO_KIND_IS_LINK (kind) ? kind : DIO_KIND_ANY;
}

static DioKind count_votes (DioDocument *document, const Member *member) {
  guint votes[DIO_KIND_ENTITY + 1] = { 0 };
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, member->objects);
  /* An object's values stand together, inside the outermost array on the member's path. */
  const gsize shared = strcspn (member->path, "*");
  const gsize compared = shared + (member->path[shared] == '\0');
  for (gpointer key, first; g_hash_table_iter_next (&iter, &key, &first);) {
    const DioObject *object = key;
    for (guint i = GPOINTER_TO_UINT (first); i < object->data->n_references; i++) {
      const DioReference *reference = &object->data->references[i];
      if (strncmp (reference->path, member->path, compared) != 0)
        break;
      if (reference->property != NULL)
        continue;
      g_autofree char *general = dio_property_path_generalise (reference->path);
      if (g_str_equal (general, member->path))
        votes[vote (document, object, member->path, reference->text)]++;
    }
  }
  DioKind best = DIO_KIND_RESOURCE;
  for (DioKind kind = DIO_KIND_COMPONENT; kind <= DIO_KIND_ENTITY; kind++)
    if (votes[kind] > votes[best])
      best = kind;
  return votes[best] >= votes[DIO_KIND_STRING] ? best : DIO_KIND_STRING;
}

/* Touching reaches up, because a link counts for the component or resource around it too. */
static void touch_objects (DioDocument *document, const Member *member) {
  DIO_KEY_FOREACH (key, member->objects)
    for (DioObject *object = key; object != NULL; object = object->holder)
      dio_document_touch (document, object);
}

void dio_inference_decide (DioInference *inference, DioDocument *document) {
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, inference->doubted);
  for (gpointer key; g_hash_table_iter_next (&iter, &key, NULL);) {
    Member *member = key;
    g_hash_table_iter_remove (&iter);
    if (g_hash_table_size (member->objects) == 0) {
      g_hash_table_remove (inference->members, member);
      continue;
    }
    DioKind kind = get_correction (document, member->type_name, member->path);
    if (kind == DIO_KIND_ANY)
      kind = count_votes (document, member);
    if (member->kind != DIO_KIND_ANY && member->kind != kind)
      touch_objects (document, member);
    member->kind = kind;
  }
}

DioKind dio_inference_judge (DioDocument *document, const char *type_name, const char *path,
                             const char *text) {
  DioInference *inference = dio_document_get_structure (document)->inference;
  const Member *member = find_member (inference, type_name, path, FALSE);
  if (member != NULL)
    return member->kind;
  g_autofree char *general = dio_property_path_generalise (path);
  const DioKind corrected = get_correction (document, type_name, general);
  return corrected != DIO_KIND_ANY ? corrected : vote (document, NULL, general, text);
}
