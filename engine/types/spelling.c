#include "types/type-private.h"
#include "types/value-private.h"

/* Shorter names are one letter away from too many other words. */
#define SHORTEST_GUESS 5

gboolean dio_property_holds_older_wrapper (const DioProperty *property, const DioValue *value) {
  return property->older_wrapper != NULL && *property->older_wrapper != '\0' &&
         dio_value_is_object (value);
}

gboolean dio_property_holds_older_number (const DioProperty *property, const DioValue *value) {
  return property->older_wrapper != NULL && *property->older_wrapper == '\0' &&
         DIO_KIND_IS_LINK (property->kind) && (property->flags & DIO_PROPERTY_ARRAY) == 0 &&
         dio_value_is (value, cJSON_Number);
}

/* Letters in another case, one too many, too few or wrong, or two that changed places. */
static gboolean is_slip (const char *typed, const char *name) {
  if (g_ascii_strcasecmp (typed, name) == 0)
    return TRUE;
  if (strlen (name) < SHORTEST_GUESS)
    return FALSE;
  while (*typed == *name)
    typed++, name++;
  if (*typed == '\0' || *name == '\0')
    return strlen (typed) + strlen (name) == 1;
  return g_str_equal (typed + 1, name) || g_str_equal (typed, name + 1) ||
         g_str_equal (typed + 1, name + 1) ||
         (typed[0] == name[1] && typed[1] == name[0] && g_str_equal (typed + 2, name + 2));
}

char *dio_type_guess_property (const DioType *type, const DioValue *holder,
                               const DioValue *member) {
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  for (guint i = 0; i < length; i++) {
    const DioProperty *property = properties[i];
    if (is_slip (member->string, property->name) &&
        dio_property_find_value (property, holder) == NULL)
      return g_strdup (property->name);
    /* Such as a transform's Translate, written beside Properties instead of in it. */
    if (property->kind == DIO_KIND_STRUCT && (property->flags & DIO_PROPERTY_ARRAY) == 0 &&
        dio_property_find_member (property->members, member->string) != NULL &&
        dio_value_get_member (dio_property_find_value (property, holder), member->string) == NULL)
      return g_strconcat (property->name, "/", member->string, NULL);
  }
  return NULL;
}

static const DioType *find_ignoring_case (const DioTypeSet *set, const char *name) {
  guint length = 0;
  const DioType *const *types = dio_type_set_list (set, &length);
  for (guint i = 0; i < length; i++)
    if (g_ascii_strcasecmp (types[i]->name, name) == 0 &&
        (types[i]->flags & DIO_TYPE_ABSTRACT) == 0)
      return types[i];
  return NULL;
}

/* Applications put types of their own in nap::, so another one of those is no mistake. */
const DioType *dio_type_guess (const DioTypeSet *set, const char *name) {
  static const char *const prefixes[] = { "nap::", "dio::" };
  const char *bare = g_str_has_prefix (name, "dio::") ? name + strlen ("dio::") : name;
  const DioType *type = find_ignoring_case (set, name);
  for (gsize i = 0; type == NULL && i < G_N_ELEMENTS (prefixes); i++) {
    g_autofree char *whole = g_strconcat (prefixes[i], bare, NULL);
    type = find_ignoring_case (set, whole);
  }
  return type;
}
