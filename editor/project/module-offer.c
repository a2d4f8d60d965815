#include "project/module-offer.h"

#include "document/document-internal.h"
#include "edits/project-edits-internal.h"
#include "structure/audience-internal.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

typedef struct {
  DioSession *session; /* NULL once it is closed. */
  GtkWidget *window;
  GHashTable *offered; /* Names of modules, which last as long as their types. */
  GQueue waiting;      /* A type for each module that is still to be offered. */
  guint idle;
  gboolean is_asking;
} Offer;

static void clear_offer (gpointer data) {
  Offer *self = data;
  g_hash_table_unref (self->offered);
  g_queue_clear (&self->waiting);
}

static gboolean lacks_module (const Offer *self, const DioType *type) {
  const DioProject *project = dio_document_get_project (dio_session_get_document (self->session));
  return project != NULL && type != NULL &&
         dio_project_uses_module (project, dio_type_get_module (type)) != DIO_MODULE_REQUIRED;
}

static gboolean ask (gpointer data);

static void ask_soon (Offer *self) {
  if (self->idle == 0 && !self->is_asking && self->waiting.length > 0)
    self->idle = g_idle_add (ask, self);
}

static void add_module (const Offer *self, const DioType *type) {
  DioDocument *document = dio_session_get_document (self->session);
  g_autoptr (GError) error = NULL;
  g_autoptr (DioProjectStep) step =
      dio_project_edit (dio_document_get_project (document), DIO_PROJECT_ADD_MODULE,
                        dio_type_get_module (type), &error);
  if (step != NULL)
    dio_document_reload_project (document);
  else
    dio_session_report (self->session, error);
}

static void on_answer (const char *response, gpointer data) {
  Offer *self = data;
  const DioType *type = g_queue_pop_head (&self->waiting);
  self->is_asking = FALSE;
  if (self->session != NULL && g_str_equal (response, "add") && lacks_module (self, type))
    add_module (self, type);
  if (self->session != NULL)
    ask_soon (self);
  g_rc_box_release_full (self, clear_offer);
}

static gboolean ask (gpointer data) {
  Offer *self = data;
  DioDocument *document = dio_session_get_document (self->session);
  self->idle = 0;
  /* One module may bring another along. */
  while (self->waiting.length > 0 && !lacks_module (self, g_queue_peek_head (&self->waiting)))
    g_queue_pop_head (&self->waiting);
  if (self->waiting.length == 0 || dio_document_is_in_gesture (document))
    return G_SOURCE_REMOVE;
  const DioType *type = g_queue_peek_head (&self->waiting);
  g_autofree char *file =
      g_filename_display_basename (dio_project_get_path (dio_document_get_project (document)));
  g_autofree char *heading =
      g_strdup_printf (_ ("Add the Module “%s”?"), dio_type_get_module (type));
  /* Translators: a type, and a project file such as app.json. */
  g_autofree char *body = g_strdup_printf (
      _ ("NAP loads a “%s” only if the project requires its module. This adds it to “%s” now."),
      type->name, file);
  const DioResponse responses[] = { { "cancel", _ ("_Not Now") },
                                    { "add", _ ("_Add Module"), ADW_RESPONSE_SUGGESTED },
                                    { 0 } };
  self->is_asking = TRUE;
  dio_ask (self->window, &(DioQuestion){ heading, body, NULL, responses, "add" }, on_answer,
           g_rc_box_acquire (self));
  return G_SOURCE_REMOVE;
}

static void on_changed (DioSession *session, const DioChange *change, Offer *self) {
  DioDocument *document = dio_session_get_document (session);
  if (change->everything || dio_document_get_project (document) == NULL ||
      dio_document_get_audience (document) != DIO_AUDIENCE_NAP)
    return;
  for (guint i = 0; i < change->added->len; i++) {
    const DioType *type = dio_object_get_type (change->added->pdata[i]);
    if (lacks_module (self, type) &&
        g_hash_table_add (self->offered, (gpointer) dio_type_get_module (type)))
      g_queue_push_tail (&self->waiting, (gpointer) type);
  }
  ask_soon (self);
}

static void end_offer (Offer *self) {
  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->session), self);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_rc_box_release_full (self, clear_offer);
}

void dio_module_offer_watch (DioSession *session, GtkWidget *window) {
  Offer *self = g_rc_box_new0 (Offer);
  *self = (Offer){ session, window, g_hash_table_new (g_str_hash, g_str_equal) };
  g_signal_connect (session, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (session, "history-changed", G_CALLBACK (ask_soon), self);
  g_signal_connect_swapped (session, "closed", G_CALLBACK (end_offer), self);
}
