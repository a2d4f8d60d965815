/* The problems that only a variant can have. */
#include "structure/structure-private.h"

#include <glib/gi18n-lib.h>

static void check_base (const DioObject *variant, GPtrArray *problems) {
  g_autoptr (GString) chain = g_string_new (variant->data->id);
  const DioObject *layer = variant;
  for (guint depth = 0; layer != NULL && depth <= DIO_MAX_VARIANT_DEPTH; depth++) {
    layer = dio_document_find_base (variant->document, layer);
    g_string_append_printf (chain, " → %s", layer != NULL ? layer->data->id : "");
    if (layer == variant) {
      dio_problems_add (problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, variant, "Base",
                        _ ("the variant is its own base: %s"), chain->str);
      return;
    }
  }
  if (layer != NULL)
    dio_problems_add (problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, variant, "Base",
                      _ ("its bases go deeper than the limit of %d levels"), DIO_MAX_VARIANT_DEPTH);
}

static void check_components (const DioObject *variant, const char *member, const DioArray *ids,
                              GPtrArray *problems) {
  const DioObject *base = dio_template_get_base (variant);
  for (guint i = 0; i < ids->length; i++) {
    const char *id = ((const char *const *) ids->items)[i];
    const DioObject *component = dio_document_find (variant->document, id);
    g_autofree char *path = g_strdup_printf ("%s/%u", member, i);
    /* One that is no component at all is a broken link already. */
    if (component != NULL && component->role == DIO_ROLE_COMPONENT &&
        !dio_template_inherits (base, component->holder))
      dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, variant, path,
                        _ ("“%s” has no component “%s”"), dio_template_get_name (base), id);
  }
}

void dio_variant_check (const DioObject *variant, GPtrArray *problems) {
  const DioVariantProperties *properties = dio_object_as_variant (variant);
  const DioObject *base = dio_template_get_base (variant);
  if (base == NULL) {
    check_base (variant, problems);
    return;
  }
  check_components (variant, DIO_DROPPED_MEMBER, &properties->dropped, problems);
  check_components (variant, DIO_RESTORED_MEMBER, &properties->restored, problems);
  for (guint i = 0; i < properties->changes.length; i++) {
    if (dio_template_get_heritage (variant)->changed[i] != DIO_END)
      continue;
    g_autofree char *path = g_strdup_printf (DIO_CHANGES_MEMBER "/%u/Child", i);
    dio_problems_add (problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, variant, path,
                      _ ("“%s” must name one child of “%s”, which no earlier item changes"),
                      ((const DioChildChange *) properties->changes.items)[i].child,
                      dio_template_get_name (base));
  }
}
