#include "modules/consent.h"

#include "building/building-internal.h"
#include "setup/setup.h"

#define FOLDERS_KEY "trusted-module-folders"
#define FILES_KEY "trusted-modules"

GStrv dio_consent_list (DioTrust trust) {
  GStrv folders = NULL;
  if (trust == DIO_TRUST_FOLDER) {
    g_settings_get (dio_get_settings (), FOLDERS_KEY, "^aay", &folders);
    return folders;
  }
  g_autoptr (GVariantIter) files = NULL;
  g_settings_get (dio_get_settings (), FILES_KEY, "a(ays)", &files);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (const char *path; g_variant_iter_next (files, "(^&ay&s)", &path, NULL);)
    g_strv_builder_add (paths, path);
  return g_strv_builder_end (paths);
}

gboolean dio_consent_has (DioTrust trust, const char *path) {
  g_auto (GStrv) paths = dio_consent_list (trust);
  return g_strv_contains ((const char *const *) paths, path);
}

gboolean dio_consent_covers_file (const char *library, GBytes *contents) {
  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  g_autoptr (GVariantIter) files = NULL;
  g_settings_get (dio_get_settings (), FILES_KEY, "a(ays)", &files);
  for (const char *path, *its_digest; g_variant_iter_next (files, "(^&ay&s)", &path, &its_digest);)
    if (g_str_equal (path, library) && g_str_equal (its_digest, digest))
      return TRUE;
  return FALSE;
}

static void set_folder (const char *folder, gboolean trusted) {
  g_auto (GStrv) before = dio_consent_list (DIO_TRUST_FOLDER);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (char **other = before; *other != NULL; other++)
    if (!g_str_equal (*other, folder))
      g_strv_builder_add (builder, *other);
  if (trusted)
    g_strv_builder_add (builder, folder);
  g_auto (GStrv) folders = g_strv_builder_end (builder);
  g_settings_set (dio_get_settings (), FOLDERS_KEY, "^aay", folders);
}

static void forget_files (const char *file_or_folder) {
  g_autoptr (GVariantIter) files = NULL;
  g_settings_get (dio_get_settings (), FILES_KEY, "a(ays)", &files);
  GVariantBuilder kept = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ays)"));
  for (const char *path, *digest; g_variant_iter_next (files, "(^&ay&s)", &path, &digest);) {
    g_autofree char *folder = dio_module_get_folder (path);
    if (!g_str_equal (path, file_or_folder) && !g_str_equal (folder, file_or_folder))
      g_variant_builder_add (&kept, "(^ays)", path, digest);
  }
  g_settings_set_value (dio_get_settings (), FILES_KEY, g_variant_builder_end (&kept));
}

void dio_consent_give (const char *folder) {
  set_folder (folder, TRUE);
  forget_files (folder);
}

void dio_consent_withdraw (const char *path) {
  forget_files (path);
  set_folder (path, FALSE);
}

void dio_consent_watch (void (*func) (void)) {
  g_signal_connect (dio_get_settings (), "changed::" FOLDERS_KEY, func, NULL);
  g_signal_connect (dio_get_settings (), "changed::" FILES_KEY, func, NULL);
}
