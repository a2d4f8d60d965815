#include "files/module-consent.h"

#include "setup/setup.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

#define KEY "trusted-modules"
#define MAX_LISTED 8

typedef struct {
  DioSession *session;
  GtkWidget *window;
  GHashTable *seen; /* Paths that were loaded or asked about. */
  guint check_source;
} Watch;

/* One open question. */
typedef struct {
  GtkWidget *window;
  GPtrArray *paths, *digests;
} Question;

static GList *watches;
static gboolean any_loaded;

/* NULL if it cannot be read. */
static char *compute_digest (const char *path) {
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GBytes) bytes = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  return bytes != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : NULL;
}

static gboolean is_trusted (const char *path, const char *digest) {
  g_autoptr (GVariantIter) trusted = NULL;
  g_settings_get (dio_get_settings (), KEY, "a(ays)", &trusted);
  for (const char *one, *its_digest; g_variant_iter_next (trusted, "(^&ay&s)", &one, &its_digest);)
    if (g_str_equal (one, path) && g_str_equal (its_digest, digest))
      return TRUE;
  return FALSE;
}

/* A NULL digest withdraws the trust. */
static void set_trust (const char *path, const char *digest) {
  g_autoptr (GVariantIter) trusted = NULL;
  g_settings_get (dio_get_settings (), KEY, "a(ays)", &trusted);
  GVariantBuilder kept = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ays)"));
  for (const char *one, *its_digest; g_variant_iter_next (trusted, "(^&ay&s)", &one, &its_digest);)
    if (!g_str_equal (one, path))
      g_variant_builder_add (&kept, "(^ays)", one, its_digest);
  if (digest != NULL)
    g_variant_builder_add (&kept, "(^ays)", path, digest);
  g_settings_set_value (dio_get_settings (), KEY, g_variant_builder_end (&kept));
}

GStrv dio_module_consent_list (void) {
  g_autoptr (GVariantIter) trusted = NULL;
  g_settings_get (dio_get_settings (), KEY, "a(ays)", &trusted);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (const char *one; g_variant_iter_next (trusted, "(^&ay&s)", &one, NULL);)
    g_strv_builder_add (paths, one);
  return g_strv_builder_end (paths);
}

void dio_module_consent_forget (const char *path) {
  set_trust (path, NULL);
}

static void explain_failure (GtkWidget *window, const char *path, const char *cause) {
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Load “%s”"), name);
  dio_ask (window, &(DioQuestion){ heading, cause }, NULL, NULL);
}

static gboolean load (GtkWidget *window, const char *path) {
  g_autoptr (GError) error = NULL;
  if (!dio_module_load (path, &error)) {
    explain_failure (window, path, error->message);
    return FALSE;
  }
  any_loaded = TRUE;
  /* Types belong to the process, so the other windows get them too. */
  for (const GList *at = watches; at != NULL; at = at->next)
    dio_document_update_types (dio_session_get_document (((Watch *) at->data)->session));
  return TRUE;
}

static void on_answer (const char *response, gpointer user_data) {
  g_autofree Question *question = user_data;
  g_autoptr (GPtrArray) paths = question->paths;
  g_autoptr (GPtrArray) digests = question->digests;
  for (guint i = 0; g_str_equal (response, "load") && i < paths->len; i++) {
    g_autofree char *digest = compute_digest (paths->pdata[i]);
    if (g_strcmp0 (digest, digests->pdata[i]) != 0)
      explain_failure (question->window, paths->pdata[i], _ ("The file has changed meanwhile."));
    else if (load (question->window, paths->pdata[i]))
      set_trust (paths->pdata[i], digest);
  }
}

static GtkWidget *new_path_list (const GPtrArray *paths) {
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *name = g_filename_display_name (paths->pdata[i]);
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", g_strdelimit (name, "\r\n", '?'));
  }
  return g_object_new (GTK_TYPE_LABEL, "label", text->str, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, "css-classes",
                       DIO_NAMES ("monospace"), NULL);
}

static void ask (GtkWidget *window, GPtrArray *paths, GPtrArray *digests) {
  const DioResponse responses[] = {
    { "decline", _ ("_Don’t Load") },
    { "load", _ ("_Trust and Load"), ADW_RESPONSE_DESTRUCTIVE },
    { 0 },
  };
  Question *question = g_new (Question, 1);
  *question = (Question){ window, g_ptr_array_ref (paths), g_ptr_array_ref (digests) };
  dio_ask (window,
           &(DioQuestion){ _ ("Load This Scene’s Modules?"),
                           _ ("A module is a program, and can do anything that you can do on this "
                              "computer. Load it only if you trust where it came from. Without it, "
                              "its components are kept but do nothing."),
                           new_path_list (paths), responses },
           on_answer, question);
}

static gboolean check (gpointer user_data) {
  Watch *self = user_data;
  self->check_source = 0;
  g_autoptr (GPtrArray) wanted =
      dio_scene_list_wanted_modules (dio_session_get_scene (self->session));
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) digests = g_ptr_array_new_with_free_func (g_free);
  /* Nobody agrees to more than the dialog shows; the rest wait for the next check. */
  for (guint i = 0; i < wanted->len && paths->len < MAX_LISTED; i++) {
    const char *path = wanted->pdata[i];
    g_autofree char *digest =
        g_hash_table_add (self->seen, g_strdup (path)) ? compute_digest (path) : NULL;
    if (digest != NULL && is_trusted (path, digest)) {
      load (self->window, path);
    } else if (digest != NULL) {
      g_ptr_array_add (paths, g_strdup (path));
      g_ptr_array_add (digests, g_steal_pointer (&digest));
    }
  }
  if (paths->len > 0)
    ask (self->window, paths, digests);
  return G_SOURCE_REMOVE;
}

/* Not from within the session's signal, whose other handlers read what loading changes. */
static void queue_check (Watch *self) {
  if (self->check_source == 0)
    self->check_source = g_idle_add_full (G_PRIORITY_DEFAULT, check, self, NULL);
}

static void end_watch (Watch *self) {
  g_signal_handlers_disconnect_by_data (self->session, self);
  watches = g_list_remove (watches, self);
  g_clear_handle_id (&self->check_source, g_source_remove);
  g_hash_table_unref (self->seen);
  g_free (self);
}

void dio_module_consent_watch (DioSession *session, GtkWidget *window) {
  Watch *self = g_new (Watch, 1);
  *self = (Watch){ session, window, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  watches = g_list_prepend (watches, self);
  g_object_set_data (G_OBJECT (session), KEY, self);
  g_signal_connect_swapped (session, "closed", G_CALLBACK (end_watch), self);
  g_signal_connect_swapped (session, "problems-changed", G_CALLBACK (queue_check), self);
  /* Another window may have loaded a module while this document was being read. */
  if (any_loaded)
    dio_document_update_types (dio_session_get_document (session));
  queue_check (self);
}

void dio_module_consent_ask (DioSession *session) {
  Watch *self = g_object_get_data (G_OBJECT (session), KEY);
  g_autoptr (GPtrArray) wanted = dio_scene_list_wanted_modules (dio_session_get_scene (session));
  if (wanted->len == 0)
    dio_session_say (session, _ ("No module is waiting. To name one, create a Module resource."));
  g_hash_table_remove_all (self->seen);
  queue_check (self);
}
