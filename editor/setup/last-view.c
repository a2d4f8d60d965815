#include "setup/last-view.h"

#include "setup/setup.h"

#define KEY "last-views"
#define MAX_FILES 32

/* The caller owns it. NULL if there is none. */
static GVariant *find_view (const char *path) {
  g_autoptr (GVariantIter) views = NULL;
  g_settings_get (dio_get_settings (), KEY, "a(aya{sv})", &views);
  const char *file;
  for (GVariant *view; g_variant_iter_next (views, "(^&ay@a{sv})", &file, &view);) {
    if (g_strcmp0 (file, path) == 0)
      return view;
    g_variant_unref (view);
  }
  return NULL;
}

void dio_last_view_set (const char *path, const char *key, GVariant *value) {
  g_autoptr (GVariant) taken = value != NULL ? g_variant_ref_sink (value) : NULL;
  if (path == NULL)
    return;
  g_autoptr (GVariant) before = find_view (path);
  g_auto (GVariantDict) view = G_VARIANT_DICT_INIT (before);
  if (taken != NULL)
    g_variant_dict_insert_value (&view, key, taken);
  else
    g_variant_dict_remove (&view, key);

  GVariantBuilder views = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(aya{sv})"));
  g_variant_builder_add (&views, "(^ay@a{sv})", path, g_variant_dict_end (&view));
  g_autoptr (GVariant) old = g_settings_get_value (dio_get_settings (), KEY);
  for (gsize i = 0, kept = 1; i < g_variant_n_children (old) && kept < MAX_FILES; i++) {
    g_autoptr (GVariant) entry = g_variant_get_child_value (old, i);
    g_autoptr (GVariant) file = g_variant_get_child_value (entry, 0);
    if (g_str_equal (g_variant_get_bytestring (file), path))
      continue;
    g_variant_builder_add_value (&views, entry);
    kept++;
  }
  g_settings_set_value (dio_get_settings (), KEY, g_variant_builder_end (&views));
}

gboolean dio_last_view_get (const char *path, const char *key, const char *format, ...) {
  g_autoptr (GVariant) view = find_view (path);
  g_autoptr (GVariant) value = view != NULL ? g_variant_lookup_value (view, key, NULL) : NULL;
  if (value == NULL || !g_variant_is_of_type (value, G_VARIANT_TYPE (format)))
    return FALSE;
  va_list targets;
  va_start (targets, format);
  g_variant_get_va (value, format, NULL, &targets);
  va_end (targets);
  return TRUE;
}
