/* The catalog of NAP's types is sound, and the descriptions in C agree with it. */
#include "document/document-internal.h"
#include "support.h"

typedef void (*TypeFunc) (const DioTypeSet *nap, const DioType *type, const DioType *ours);

static void visit_types (gconstpointer func) {
  g_autoptr (DioDocument) document = dio_document_new ();
  const DioTypeSet *nap = dio_type_set_get_nap (dio_document_get_types (document));
  guint length = 0;
  const DioType *const *types = dio_type_set_list (nap, &length);
  g_assert_cmpuint (length, >, 400);
  for (guint i = 0; i < length; i++)
    (*(const TypeFunc *) func) (nap, types[i], dio_type_find (types[i]->name));
}

static void assert_resolved (const DioTypeSet *nap, const DioValue *definition) {
  DIO_VALUE_FOREACH (member, dio_value_get_member (definition, "Members")) {
    const char *kind = dio_value_get_string (dio_value_get_member (member, "Kind"));
    const char *of = dio_value_get_string (dio_value_get_member (member, "Of"));
    if (g_str_equal (kind, "enum"))
      g_assert_nonnull (dio_value_get_member (member, "Choices"));
    else if (g_str_equal (kind, "struct"))
      g_assert_nonnull (dio_value_get_member (member, "Members"));
    else if (of != NULL && !g_str_equal (kind, "file") && dio_type_set_find (nap, of) == NULL)
      g_test_fail_printf ("%s is not in the catalog", of);
    assert_resolved (nap, member);
  }
}

static void check_names (const DioTypeSet *nap, const DioType *type, const DioType *ours) {
  g_assert_true (type->base == NULL || dio_type_set_find (nap, type->base) != NULL);
  assert_resolved (nap, dio_type_get_definition (type));
  if ((ours->flags & DIO_TYPE_ABSTRACT) == 0 && dio_type_is_described (ours) &&
      dio_type_get_category (ours) == NULL)
    g_test_fail_printf ("%s has no category", type->name);
}

static void compare (const char *owner, const DioProperty *nap, const DioProperty *ours) {
  const DioPropertyFlags shape = DIO_PROPERTY_ARRAY | DIO_PROPERTY_UNSIGNED | DIO_PROPERTY_BYTES;
  if (!g_str_equal (nap->name, ours->name) || ours->kind == DIO_KIND_ANY)
    return;
  if (nap->kind != ours->kind || nap->bits != ours->bits || nap->length != ours->length ||
      (nap->flags & shape) != (ours->flags & shape)) {
    g_test_message ("%s, %s differs from NAP's", owner, nap->name);
    g_test_fail ();
  }
  for (guint i = 0; nap->kind == DIO_KIND_ENUM && ours->choices[i] != NULL; i++)
    if (!g_strv_contains (nap->choices, ours->choices[i]))
      g_test_fail_printf ("%s, %s has no choice %s in NAP", owner, nap->name, ours->choices[i]);
  for (const DioProperty *a = nap->members; a != NULL && a->name != NULL; a++)
    for (const DioProperty *b = ours->members; b != NULL && b->name != NULL; b++)
      compare (owner, a, b);
}

/* Otherwise an override would be written with a kind that NAP refuses. */
static void check_kinds (const DioTypeSet *nap, const DioType *type, const DioType *ours) {
  guint n_naps = 0, n_ours = 0;
  const DioProperty *const *naps = dio_type_get_properties (type, &n_naps);
  const DioProperty *const *own = dio_type_get_properties (ours, &n_ours);
  for (guint i = 0; ours->role <= DIO_ROLE_COMPONENT && i < n_naps; i++)
    for (guint j = 0; j < n_ours; j++)
      compare (type->name, naps[i], own[j]);
}

int main (int argc, char **argv) {
  static const TypeFunc names = check_names, kinds = check_kinds;
  test_init (&argc, &argv);
  g_test_add_data_func ("/catalog/names-resolve", &names, visit_types);
  g_test_add_data_func ("/catalog/kinds-agree", &kinds, visit_types);
  return g_test_run ();
}
