/* The registry of types. */
#include "types/builtin-private.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct Registered Registered;
struct Registered {
  DioType type; /* With what it inherits filled in. */
  const Registered *base;
  guint index, rank;
  GByteArray *required; /* By the index of each other type: whether it is one of `requires`. */
  GPtrArray *properties;
  GPtrArray *requires, *after;
};

static GHashTable *by_name;
static GPtrArray *by_index;
static GPtrArray *by_dependency; /* NULL until it is asked for. */

static void ensure_registry (void) {
  if (by_name != NULL)
    return;
  by_name = g_hash_table_new (g_str_hash, g_str_equal);
  by_index = g_ptr_array_new ();
  dio_register_builtin_types ();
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
  self->index = by_index->len;
  self->properties =
      base != NULL ? g_ptr_array_copy (self->base->properties, NULL, NULL) : g_ptr_array_new ();
  for (const DioProperty *it = type.properties; it != NULL && it->name != NULL; it++)
    g_ptr_array_add (self->properties, (gpointer) it);
  self->requires = join_names (base != NULL ? base->requires : NULL, type.requires);
  self->after = join_names (base != NULL ? base->after : NULL, type.after);
  self->type.requires = (const char *const *) self->requires->pdata;
  self->type.after = (const char *const *) self->after->pdata;
  g_hash_table_insert (by_name, (gpointer) type.name, self);
  g_ptr_array_add (by_index, self);
  g_clear_pointer (&by_dependency, g_ptr_array_unref);
  return &self->type;
}

const DioType *dio_type_find (const char *name) {
  ensure_registry ();
  return g_hash_table_lookup (by_name, name);
}

const DioType *dio_type_find_concrete (const char *name) {
  const DioType *type = dio_type_find (name);
  return type != NULL && (type->flags & DIO_TYPE_ABSTRACT) == 0 ? type : NULL;
}

const DioType *dio_type_find_ignoring_case (const char *name) {
  ensure_registry ();
  for (guint i = 0; i < by_index->len; i++) {
    const DioType *type = by_index->pdata[i];
    if (g_ascii_strcasecmp (type->name, name) == 0 && (type->flags & DIO_TYPE_ABSTRACT) == 0)
      return type;
  }
  return NULL;
}

guint dio_type_get_index (const DioType *type) {
  return ((const Registered *) type)->index;
}

const DioType *const *dio_types_list_by_index (guint *length) {
  ensure_registry ();
  *length = by_index->len;
  return (const DioType *const *) by_index->pdata;
}

void dio_types_truncate (guint length) {
  while (by_index->len > length) {
    g_autofree Registered *last = g_ptr_array_steal_index (by_index, by_index->len - 1);
    g_hash_table_remove (by_name, last->type.name);
    g_ptr_array_unref (last->properties);
    g_ptr_array_unref (last->requires);
    g_ptr_array_unref (last->after);
  }
  g_clear_pointer (&by_dependency, g_ptr_array_unref);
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

static void list_after_dependencies (guint index, gboolean *seen) {
  if (seen[index])
    return;
  seen[index] = TRUE;
  const DioType *type = by_index->pdata[index];
  for (guint i = 0; i < by_index->len; i++)
    if (dio_type_is_any_of (by_index->pdata[i], type->requires) ||
        dio_type_is_any_of (by_index->pdata[i], type->after))
      list_after_dependencies (i, seen);
  Registered *self = by_index->pdata[index];
  self->rank = by_dependency->len;
  g_ptr_array_add (by_dependency, (gpointer) type);
  self->required = g_byte_array_set_size (
      self->required != NULL ? self->required : g_byte_array_new (), by_index->len);
  for (guint i = 0; i < by_index->len; i++)
    self->required->data[i] = dio_type_is_any_of (by_index->pdata[i], type->requires);
}

const DioType *const *dio_types_list (guint *length) {
  ensure_registry ();
  if (by_dependency == NULL) {
    by_dependency = g_ptr_array_new ();
    g_autofree gboolean *seen = g_new0 (gboolean, by_index->len);
    for (guint i = 0; i < by_index->len; i++)
      list_after_dependencies (i, seen);
  }
  *length = by_dependency->len;
  return (const DioType *const *) by_dependency->pdata;
}

static const Registered *get_ordered (const DioType *type) {
  guint length = 0;
  if (G_UNLIKELY (by_dependency == NULL))
    dio_types_list (&length);
  return (const Registered *) type;
}

guint dio_type_get_rank (const DioType *type) {
  return get_ordered (type)->rank;
}

gboolean dio_type_requires (const DioType *type, const DioType *other) {
  return type != NULL && other != NULL &&
         get_ordered (type)->required->data[dio_type_get_index (other)];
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

const char *dio_type_get_label (const DioType *type) {
  return type->label != NULL ? _ (type->label) : type->name;
}

const char *dio_type_get_blurb (const DioType *type) {
  return type->blurb != NULL ? _ (type->blurb) : "";
}

const char *dio_type_get_category (const DioType *type) {
  return type->category != NULL ? _ (type->category) : _ ("Other");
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
