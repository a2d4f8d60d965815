/* Undo steps, and what is said about them. */
#include "commands/commands-private.h"

#include <glib/gi18n.h>

#define SAID_KEY "dio-said"

void dio_step_begin (DioSession *session, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *label = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dio_document_begin (dio_session_get_document (session), label);
}

/* A message takes the place of the one before, so each about a step repeats the earlier ones. */
static void remember_said (DioSession *session, const char *text) {
  g_object_set_data_full (G_OBJECT (session), SAID_KEY, g_strdup (text), g_free);
}

gboolean dio_step_end (DioSession *session, const GError *error) {
  dio_document_end (dio_session_get_document (session), error == NULL);
  remember_said (session, NULL);
  gulong handler = g_signal_connect (session, "message", G_CALLBACK (remember_said), NULL);
  dio_session_report (session, error);
  g_signal_handler_disconnect (session, handler);
  return error == NULL;
}

static char *name_things (guint count, const DioObject *first) {
  if (count == 1)
    return g_strdup_printf (_ ("“%s”"), dio_template_get_name (first));
  /* Translators: as in “Move 3 Items”. */
  return g_strdup_printf (ngettext ("%u Item", "%u Items", count), count);
}

char *dio_name_objects (const GPtrArray *objects) {
  return name_things (objects->len, objects->len > 0 ? objects->pdata[0] : NULL);
}

char *dio_name_places (const GPtrArray *places) {
  return name_things (places->len,
                      places->len > 0 ? dio_place_get_object (places->pdata[0]) : NULL);
}

char *dio_describe_reach (const DioObject *entity) {
  entity = dio_template_get_named (entity);
  if (!dio_object_is_alive (entity) || dio_object_get_role (entity) != DIO_ROLE_ENTITY)
    return NULL;
  guint count = MIN (dio_template_count_instances (entity), G_MAXUINT);
  if (count < 2)
    return NULL;
  return g_strdup_printf (ngettext ("This changes the template “%s” and its %u instance.",
                                    "This changes the template “%s” and its %u instances.", count),
                          dio_object_get_id (entity), count);
}

void dio_say_reach (DioSession *session, const DioObject *entity) {
  g_autofree char *reach = dio_describe_reach (entity);
  if (reach == NULL)
    return;
  g_autofree char *text =
      g_strjoin ("\n", reach, g_object_get_data (G_OBJECT (session), SAID_KEY), NULL);
  remember_said (session, text);
  dio_session_say (session, text);
}
