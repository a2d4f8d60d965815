/* One type: what it inherits, what it is, and what it is called. */
#include "types/builtin-private.h"
#include "types/record-private.h"
#include "types/type-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

GRecMutex dio_types_lock;
static GPtrArray *kept;
static GHashTable *domains; /* For each property of a type that has a domain of its own. */
static guint n_types;

gpointer dio_types_keep (gpointer memory) {
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (kept == NULL)
    kept = g_ptr_array_new ();
  g_ptr_array_add (kept, memory);
  return memory;
}

static const char *get_domain (const DioProperty *property) {
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  return domains != NULL ? g_hash_table_lookup (domains, property) : NULL;
}

static void set_domain (const DioProperty *property, const char *domain) {
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (domains == NULL)
    domains = g_hash_table_new (NULL, NULL);
  if (domain != NULL)
    g_hash_table_insert (domains, (gpointer) property, (gpointer) domain);
}

void dio_properties_set_domain (const DioProperty *properties, const char *domain) {
  for (const DioProperty *it = properties; it != NULL && it->name != NULL; it++) {
    set_domain (it, domain);
    dio_properties_set_domain (it->members, domain);
  }
}

DioProperty *dio_property_copy (const DioProperty *property) {
  DioProperty *copy = dio_types_keep (g_memdup2 (property, sizeof *property));
  set_domain (copy, get_domain (property));
  return copy;
}

const DioProperty *dio_properties_pack (GPtrArray *properties) {
  DioProperty *packed = dio_types_keep (g_new0 (DioProperty, properties->len + 1));
  for (guint i = 0; i < properties->len; i++) {
    packed[i] = *(const DioProperty *) properties->pdata[i];
    set_domain (&packed[i], get_domain (properties->pdata[i]));
  }
  g_ptr_array_unref (properties);
  return packed;
}

void dio_property_expand_matrix (DioProperty *property) {
  static const char *const names[] = { "Column0", "Column1", "Column2", "Column3" };
  const guint length = MIN (property->length, G_N_ELEMENTS (names));
  /* NAP has registered no members of its matrices, so it writes them as {} and reads nothing. */
  const DioPropertyFlags flags =
      (property->flags & DIO_PROPERTY_DESCRIBED) != 0
          ? DIO_PROPERTY_DESCRIBED | DIO_PROPERTY_SPARSE | DIO_PROPERTY_NOT_NAP
          : 0;
  DioProperty *columns = dio_types_keep (g_new0 (DioProperty, length + 1));
  for (guint i = 0; i < length; i++) {
    columns[i] = (DioProperty){ .name = names[i],
                                .kind = DIO_KIND_VECTOR,
                                .flags = flags,
                                .length = length,
                                .offset = flags == 0 ? sizeof (float) * length * i : 0 };
    columns[i].initial[i] = 1;
  }
  property->kind = DIO_KIND_STRUCT;
  property->members = columns;
  property->size = sizeof (float) * length * length;
}

static const char *const *join_names (const char *const *inherited, const char *const *own) {
  GPtrArray *names = g_ptr_array_new ();
  for (; inherited != NULL && *inherited != NULL; inherited++)
    g_ptr_array_add (names, (gpointer) *inherited);
  for (; own != NULL && *own != NULL; own++)
    g_ptr_array_add (names, (gpointer) *own);
  g_ptr_array_add (names, NULL);
  return dio_types_keep (g_ptr_array_free (names, FALSE));
}

static void inherit (DioType *type, const DioType *base) {
#define INHERIT(member) type->member = type->member != NULL ? type->member : base->member
  INHERIT (category);
  INHERIT (icon);
  INHERIT (init);
  INHERIT (finish);
  INHERIT (start);
  INHERIT (early_update);
  if (type->update == NULL)
    type->flags |= base->flags & DIO_TYPE_PARALLEL;
  INHERIT (update);
  INHERIT (late_update);
  INHERIT (destroy);
  INHERIT (toggled);
  INHERIT (changed);
  INHERIT (draw);
  INHERIT (get_reach);
  INHERIT (user_data);
  if (type->guide == NULL)
    type->flags |= base->flags & DIO_TYPE_ALWAYS_GUIDES;
  INHERIT (guide);
  INHERIT (act);
#undef INHERIT
  type->marker = type->marker > 0 ? type->marker : base->marker;
  type->role = base->role;
  type->properties_size = MAX (type->properties_size, base->properties_size);
  type->state_size = MAX (type->state_size, base->state_size);
}

static guint64 get_bit (const char *name) {
  return G_GUINT64_CONSTANT (1) << g_str_hash (name) % 64;
}

void dio_type_record_add_ancestor (DioTypeRecord *record, const char *name) {
  if (!g_ptr_array_find_with_equal_func (record->ancestors, name, g_str_equal, NULL))
    g_ptr_array_add (record->ancestors, (gpointer) name);
  record->ancestor_bits |= get_bit (name);
}

static GPtrArray *copy_or_new (GPtrArray *array) {
  return array != NULL ? g_ptr_array_copy (array, NULL, NULL) : g_ptr_array_new ();
}

DioTypeRecord *dio_type_record_new (const DioType *description, const DioTypeRecord *base) {
  static const DioTypeRecord none;
  const DioTypeRecord *from = base != NULL ? base : &none;
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  DioTypeRecord *self = dio_types_keep (g_new (DioTypeRecord, 1));
  *self = (DioTypeRecord){ .type = *description,
                           .index = n_types++,
                           .native = from->native,
                           .properties = copy_or_new (from->properties),
                           .shadowed = copy_or_new (from->shadowed),
                           .ancestors = g_ptr_array_new (),
                           .has_unknown_base = from->has_unknown_base,
                           .has_unknown_members = from->has_unknown_members };
  if (base != NULL)
    inherit (&self->type, &base->type);
  self->type.requires = join_names (from->type.requires, description->requires);
  self->type.after = join_names (from->type.after, description->after);
  for (const char *const *name = self->type.requires; *name != NULL; name++)
    self->required_bits |= get_bit (*name);
  dio_type_record_add_ancestor (self, description->name);
  for (guint i = 0; base != NULL && i < base->ancestors->len; i++)
    dio_type_record_add_ancestor (self, base->ancestors->pdata[i]);
  if (self->type.role == DIO_ROLE_COMPONENT)
    dio_type_record_add_ancestor (self, DIO_COMPONENT_TYPE);
  return self;
}

void dio_type_record_renew (DioTypeRecord *record, const DioType *description,
                            const DioTypeRecord *base) {
  DioType type = *description;
  if (base != NULL)
    inherit (&type, &base->type);
  type.requires = record->type.requires;
  type.after = record->type.after;
  record->type = type;
}

guint dio_type_get_index (const DioType *type) {
  return dio_type_get_record (type)->index;
}

gboolean dio_type_is_a (const DioType *type, const char *name) {
  if (type == NULL)
    return FALSE;
  const GPtrArray *ancestors = dio_type_get_record (type)->ancestors;
  /* The linker mostly gives equal literals one address. */
  for (guint i = 0; i < ancestors->len; i++)
    if (ancestors->pdata[i] == name)
      return TRUE;
  for (guint i = 0; i < ancestors->len; i++)
    if (g_str_equal (ancestors->pdata[i], name))
      return TRUE;
  return FALSE;
}

gboolean dio_type_may_be_a (const DioType *type, const char *name) {
  return type == NULL || name == NULL || dio_type_get_record (type)->has_unknown_base ||
         dio_type_is_a (type, name);
}

gboolean dio_type_is_any_of (const DioType *type, const char *const *names) {
  for (; *names != NULL; names++)
    if (dio_type_is_a (type, *names))
      return TRUE;
  return FALSE;
}

gboolean dio_type_requires (const DioType *type, const DioType *other) {
  return type != NULL && other != NULL &&
         (dio_type_get_record (type)->required_bits & dio_type_get_record (other)->ancestor_bits) !=
             0 &&
         dio_type_is_any_of (other, type->requires);
}

gboolean dio_type_has_lists (const DioType *type) {
  return type != NULL && (type->role == DIO_ROLE_SCENE || type->role == DIO_ROLE_GROUP);
}

const DioProperty *const *dio_type_get_properties (const DioType *type, guint *length) {
  const GPtrArray *properties = dio_type_get_record (type)->properties;
  *length = properties->len;
  return (const DioProperty *const *) properties->pdata;
}

const DioProperty *dio_type_find_property (const DioType *type, const char *name) {
  const GPtrArray *properties = dio_type_get_record (type)->properties;
  for (guint i = 0; i < properties->len; i++)
    if (dio_property_has_name (properties->pdata[i], name))
      return properties->pdata[i];
  return NULL;
}

const DioValue *dio_type_get_definition (const DioType *type) {
  return dio_type_get_record (type)->definition;
}

const char *dio_type_get_module (const DioType *type) {
  return dio_value_find_text (dio_type_get_definition (type), "Module");
}

const char *dio_type_get_source (const DioType *type) {
  return dio_value_find_text (dio_type_get_definition (type), "Source");
}

gboolean dio_type_is_described (const DioType *type) {
  return dio_type_get_record (type)->native != dio_type_get_record (type);
}

gboolean dio_type_has_unknown_members (const DioType *type) {
  return type == NULL || dio_type_get_record (type)->has_unknown_members;
}

const DioType *dio_type_get_behavior (const DioType *type) {
  const DioTypeRecord *native = dio_type_get_record (type)->native;
  return native != NULL && dio_type_is_described (type) &&
                 (native->type.flags & DIO_TYPE_ABSTRACT) == 0
             ? &native->type
             : NULL;
}

/* What a module does not translate, such as a stock category, Diorama may. */
static const char *translate (const char *domain, const char *text) {
  if (text == NULL || *text == '\0')
    return text;
  const char *own = domain != NULL ? dgettext (domain, text) : text;
  return own != text ? own : _ (text);
}

const char *dio_property_get_label (const DioProperty *property) {
  return translate (get_domain (property), property->label);
}

const char *dio_property_get_blurb (const DioProperty *property) {
  return translate (get_domain (property), property->blurb);
}

const char *dio_type_get_label (const DioType *type) {
  /* Diorama may know its name as a word with another sense. */
  if (type->domain != NULL && type->label != NULL && *type->label != '\0')
    return dgettext (type->domain, type->label);
  return type->label != NULL ? translate (type->domain, type->label) : type->name;
}

const char *dio_type_get_blurb (const DioType *type) {
  return type->blurb != NULL ? translate (type->domain, type->blurb) : "";
}

const char *dio_type_get_category (const DioType *type) {
  return type->category != NULL ? translate (type->domain, type->category) : _ ("Other");
}

char *dio_label_from_name (const char *name) {
  const char *scope = g_strrstr (name, "::");
  const char *start = scope != NULL && scope[2] != '\0' ? scope + 2 : name;
  GString *label = g_string_new (NULL);
  for (const char *at = start; *at != '\0'; at++) {
    /* A word begins after a small letter, or at the last capital of "OSCInput". */
    const gboolean begins_word =
        at > start && (g_ascii_isupper (*at) || g_ascii_isdigit (*at)) &&
        (g_ascii_islower (at[-1])
             ? g_ascii_isupper (*at) || g_ascii_isupper (at[1])
             : g_ascii_isalnum (at[-1]) && g_ascii_isupper (*at) && g_ascii_islower (at[1]));
    const gboolean is_size = at - start >= 2 && at[-1] == 'x' && g_ascii_isdigit (at[-2]); /* 5x5 */
    if (begins_word && !(is_size && g_ascii_isdigit (*at)))
      g_string_append_c (label, ' ');
    g_string_append_c (label, *at);
  }
  return g_string_free (label, FALSE);
}
