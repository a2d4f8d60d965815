/* The registry of types. */
#include "types/builtin-private.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct Registered Registered;
struct Registered {
  DioType type; /* With what it inherits filled in. */
  const Registered *base;
  guint index;
  GPtrArray *properties;
  GPtrArray *requires, *after;
};

/* What follows from all types together. Both tables go by the types' indices. */
typedef struct {
  GPtrArray *types; /* Each after those that it must follow. */
  guint *ranks;
  guint8 *required; /* A row for each type: which types are siblings that it requires. */
} Order;

static void free_order (Order *order) {
  g_ptr_array_unref (order->types);
  g_free (order->ranks);
  g_free (order->required);
  g_free (order);
}

typedef struct Registry Registry;
struct Registry {
  GHashTable *by_name;
  GPtrArray *by_index;
  Order *order;                 /* NULL until it is asked for. */
  GHashTable *property_domains; /* Only of the types that have a domain of their own. */
  Registry *earlier;            /* Kept, because other threads may still be reading it. */
};

/* A module registers into a copy, which only its thread sees until all has gone well. */
static Registry *published;
static _Thread_local Registry *draft;

static Registry *new_registry (Registry *earlier) {
  Registry *registry = g_new (Registry, 1);
  *registry = (Registry){ g_hash_table_new (g_str_hash, g_str_equal), g_ptr_array_new (), NULL,
                          g_hash_table_new (NULL, NULL), earlier };
  return registry;
}

static Registry *get_registry (void) {
  if (draft != NULL)
    return draft;
  if (g_atomic_pointer_get (&published) == NULL) {
    g_atomic_pointer_set (&published, new_registry (NULL));
    dio_register_builtin_types ();
  }
  return g_atomic_pointer_get (&published);
}

static void copy_entry (gpointer key, gpointer value, gpointer table) {
  g_hash_table_insert (table, key, value);
}

void dio_types_begin_draft (void) {
  draft = new_registry (get_registry ());
  g_hash_table_foreach (draft->earlier->by_name, copy_entry, draft->by_name);
  g_hash_table_foreach (draft->earlier->property_domains, copy_entry, draft->property_domains);
  g_ptr_array_extend (draft->by_index, draft->earlier->by_index, NULL, NULL);
}

void dio_types_end_draft (gboolean keep) {
  Registry *ended = g_steal_pointer (&draft);
  if (keep) {
    g_atomic_pointer_set (&published, ended);
    return;
  }
  for (guint i = ended->earlier->by_index->len; i < ended->by_index->len; i++) {
    g_autofree Registered *type = ended->by_index->pdata[i];
    g_ptr_array_unref (type->properties);
    g_ptr_array_unref (type->requires);
    g_ptr_array_unref (type->after);
  }
  g_hash_table_unref (ended->by_name);
  g_hash_table_unref (ended->property_domains);
  g_ptr_array_unref (ended->by_index);
  g_clear_pointer (&ended->order, free_order);
  g_free (ended);
}

static GPtrArray *join_names (const char *const *inherited, const char *const *own) {
  GPtrArray *names = g_ptr_array_new ();
  for (; inherited != NULL && *inherited != NULL; inherited++)
    g_ptr_array_add (names, (gpointer) *inherited);
  for (; own != NULL && *own != NULL; own++)
    g_ptr_array_add (names, (gpointer) *own);
  g_ptr_array_add (names, NULL);
  return names;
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
#undef INHERIT
  type->role = base->role;
  type->properties_size = MAX (type->properties_size, base->properties_size);
  type->state_size = MAX (type->state_size, base->state_size);
}

/* The first property that cannot be decoded into a struct of `size` bytes, or NULL. */
static const DioProperty *find_misfit (const DioProperty *properties, gsize size) {
  for (const DioProperty *it = properties; it != NULL && it->name != NULL; it++) {
    const gboolean has_axes = it->kind >= DIO_KIND_VECTOR && it->kind <= DIO_KIND_COLOR;
    const gsize needed =
        (it->flags & DIO_PROPERTY_ARRAY) != 0 ? sizeof (DioArray) : dio_property_get_size (it);
    if (it->offset + needed > size || (has_axes && (it->length < 2 || it->length > 4)) ||
        (it->kind == DIO_KIND_ENUM && it->choices == NULL) ||
        (it->kind == DIO_KIND_STRUCT &&
         (it->members == NULL || find_misfit (it->members, it->size))))
      return it;
  }
  return NULL;
}

static void note_domain (const DioProperty *properties, const char *domain) {
  for (const DioProperty *it = properties; it != NULL && it->name != NULL; it++) {
    g_hash_table_insert (get_registry ()->property_domains, (gpointer) it, (gpointer) domain);
    note_domain (it->members, domain);
  }
}

const DioType *dio_type_register (const DioType *description, GError **error) {
  g_return_val_if_fail (description != NULL && description->name != NULL, NULL);
  if (dio_type_find (description->name) != NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("the type name “%s” is taken"),
                 description->name);
    return NULL;
  }
  const DioType *base = description->base != NULL ? dio_type_find (description->base) : NULL;
  if (description->base != NULL && base == NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("“%s” derives from “%s”, which is not registered"), description->name,
                 description->base);
    return NULL;
  }
  DioType type = *description;
  if (base != NULL)
    inherit (&type, base);
  const DioProperty *misfit = find_misfit (type.properties, type.properties_size);
  if (misfit != NULL) {
    g_set_error (
        error, DIO_ERROR, DIO_ERROR_INVALID,
        _ ("the property “%s” of “%s” is described incompletely, or lies outside its struct"),
        misfit->name, type.name);
    return NULL;
  }

  Registered *self = g_new0 (Registered, 1);
  self->type = type;
  self->base = (const Registered *) base;
  self->index = get_registry ()->by_index->len;
  self->properties =
      base != NULL ? g_ptr_array_copy (self->base->properties, NULL, NULL) : g_ptr_array_new ();
  for (const DioProperty *it = type.properties; it != NULL && it->name != NULL; it++)
    g_ptr_array_add (self->properties, (gpointer) it);
  self->requires = join_names (base != NULL ? base->requires : NULL, type.requires);
  self->after = join_names (base != NULL ? base->after : NULL, type.after);
  self->type.requires = (const char *const *) self->requires->pdata;
  self->type.after = (const char *const *) self->after->pdata;
  if (type.domain != NULL) {
    bind_textdomain_codeset (type.domain, "UTF-8");
    note_domain (type.properties, type.domain);
  }
  g_hash_table_insert (get_registry ()->by_name, (gpointer) type.name, self);
  g_ptr_array_add (get_registry ()->by_index, self);
  g_clear_pointer (&get_registry ()->order, free_order);
  return &self->type;
}

const DioType *dio_type_find (const char *name) {
  return g_hash_table_lookup (get_registry ()->by_name, name);
}

const DioType *dio_type_find_concrete (const char *name) {
  const DioType *type = dio_type_find (name);
  return type != NULL && (type->flags & DIO_TYPE_ABSTRACT) == 0 ? type : NULL;
}

const DioType *dio_type_find_ignoring_case (const char *name) {
  for (guint i = 0; i < get_registry ()->by_index->len; i++) {
    const DioType *type = get_registry ()->by_index->pdata[i];
    if (g_ascii_strcasecmp (type->name, name) == 0 && (type->flags & DIO_TYPE_ABSTRACT) == 0)
      return type;
  }
  return NULL;
}

guint dio_type_get_index (const DioType *type) {
  return ((const Registered *) type)->index;
}

const DioType *const *dio_types_list_by_index (guint *length) {
  *length = get_registry ()->by_index->len;
  return (const DioType *const *) get_registry ()->by_index->pdata;
}

gboolean dio_type_is_a (const DioType *type, const char *name) {
  /* The linker mostly gives equal literals one address. */
  for (const Registered *it = (const Registered *) type; it != NULL; it = it->base)
    if (it->type.name == name)
      return TRUE;
  for (const Registered *it = (const Registered *) type; it != NULL; it = it->base)
    if (g_str_equal (it->type.name, name))
      return TRUE;
  return type != NULL && type->role == DIO_ROLE_COMPONENT && g_str_equal (name, DIO_COMPONENT_TYPE);
}

gboolean dio_type_is_any_of (const DioType *type, const char *const *names) {
  for (; *names != NULL; names++)
    if (dio_type_is_a (type, *names))
      return TRUE;
  return FALSE;
}

static void place_after_dependencies (const GPtrArray *types, guint index, gboolean *seen,
                                      Order *order) {
  if (seen[index])
    return;
  seen[index] = TRUE;
  const DioType *type = types->pdata[index];
  for (guint i = 0; i < types->len; i++) {
    const gboolean required = dio_type_is_any_of (types->pdata[i], type->requires);
    order->required[(gsize) index * types->len + i] = required;
    if (required || dio_type_is_any_of (types->pdata[i], type->after))
      place_after_dependencies (types, i, seen, order);
  }
  order->ranks[index] = order->types->len;
  g_ptr_array_add (order->types, (gpointer) type);
}

static const Order *get_order (void) {
  Registry *registry = get_registry ();
  const Order *known = g_atomic_pointer_get (&registry->order);
  if (G_LIKELY (known != NULL))
    return known;
  const guint length = registry->by_index->len;
  Order *order = g_new (Order, 1);
  *order = (Order){ g_ptr_array_new (), g_new (guint, length), g_malloc0_n (length, length) };
  g_autofree gboolean *seen = g_new0 (gboolean, length);
  for (guint i = 0; i < length; i++)
    place_after_dependencies (registry->by_index, i, seen, order);
  if (!g_atomic_pointer_compare_and_exchange (&registry->order, NULL, order))
    free_order (order);
  return g_atomic_pointer_get (&registry->order);
}

const DioType *const *dio_types_list (guint *length) {
  const GPtrArray *types = get_order ()->types;
  *length = types->len;
  return (const DioType *const *) types->pdata;
}

guint dio_type_get_rank (const DioType *type) {
  return get_order ()->ranks[dio_type_get_index (type)];
}

gboolean dio_type_requires (const DioType *type, const DioType *other) {
  if (type == NULL || other == NULL)
    return FALSE;
  const Order *order = get_order ();
  return order->required[(gsize) dio_type_get_index (type) * order->types->len +
                         dio_type_get_index (other)];
}

const DioProperty *const *dio_type_get_properties (const DioType *type, guint *length) {
  const GPtrArray *properties = ((const Registered *) type)->properties;
  *length = properties->len;
  return (const DioProperty *const *) properties->pdata;
}

const DioProperty *dio_type_find_property (const DioType *type, const char *name) {
  const GPtrArray *properties = ((const Registered *) type)->properties;
  for (guint i = 0; i < properties->len; i++)
    if (dio_property_has_name (properties->pdata[i], name))
      return properties->pdata[i];
  return NULL;
}

/* What a module does not translate, such as a stock category, Diorama may. */
static const char *translate (const char *domain, const char *text) {
  if (text == NULL || *text == '\0')
    return text;
  const char *own = domain != NULL ? dgettext (domain, text) : text;
  return own != text ? own : _ (text);
}

const char *dio_property_get_label (const DioProperty *property) {
  return translate (g_hash_table_lookup (get_registry ()->property_domains, property),
                    property->label);
}

const char *dio_property_get_blurb (const DioProperty *property) {
  return translate (g_hash_table_lookup (get_registry ()->property_domains, property),
                    property->blurb);
}

const char *dio_type_get_label (const DioType *type) {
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
    if (begins_word)
      g_string_append_c (label, ' ');
    g_string_append_c (label, *at);
  }
  return g_string_free (label, FALSE);
}
