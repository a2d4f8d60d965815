#include "modules/questions.h"

#include "modules/consent.h"
#include "types/idioms-internal.h"
#include "widgets/compat.h"

#include <diorama.h>
#include <glib/gi18n.h>

static GtkWidget *new_path_list (const char *const *paths) {
  g_autoptr (GString) text = g_string_new (NULL);
  for (; *paths != NULL; paths++) {
    g_autofree char *name = g_filename_display_name (*paths);
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "",
                            g_strdelimit (name, "\r\n", '?'));
  }
  return g_object_new (GTK_TYPE_LABEL, "label", text->str, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, "css-classes",
                       DIO_NAMES ("monospace"), NULL);
}

static void on_trust_answered (const char *response, gpointer user_data) {
  g_auto (GStrv) folders = user_data;
  for (char **folder = folders; g_str_equal (response, "load") && *folder != NULL; folder++)
    dio_consent_give (*folder);
}

void dio_ask_to_trust (GtkWidget *window, const GPtrArray *folders) {
  const DioResponse responses[] = {
    { "decline", _ ("_Don’t Load") },
    { "load", _ ("_Trust and Load"), ADW_RESPONSE_DESTRUCTIVE },
    { 0 },
  };
  GStrv copy = g_new0 (char *, folders->len + 1);
  for (guint i = 0; i < folders->len; i++)
    copy[i] = g_strdup (folders->pdata[i]);
  dio_ask (window,
           &(DioQuestion){ _ ("Load This Scene’s Modules?"),
                           _ ("A module is a program, and can do anything that you can do on this "
                              "computer. Diorama would build and run what lies in these folders, "
                              "now and whenever it changes. Without that, its components are kept "
                              "but do nothing."),
                           new_path_list ((const char *const *) copy), responses },
           on_trust_answered, copy);
}

typedef struct {
  char *library;
  void (*answered) (void);
} Crash;

static void on_crash_answered (const char *response, gpointer user_data) {
  g_autofree Crash *crash = user_data;
  g_autofree char *library = crash->library;
  if (g_str_equal (response, "on"))
    dio_crashes_forgive (library);
  crash->answered ();
}

void dio_ask_about_crash (GtkWidget *window, const char *library, DioBlame blame,
                          void (*answered) (void)) {
  const DioResponse responses[] = {
    { "off", _ ("_Leave Off") },
    { "on", _ ("_Turn On") },
    { 0 },
  };
  g_autofree char *name = g_filename_display_basename (library);
  g_autofree char *heading =
      blame == DIO_BLAME_CERTAIN
          ? g_strdup_printf (_ ("The Module “%s” Crashed Diorama"), name)
          : g_strdup_printf (_ ("The Module “%s” May Have Crashed Diorama"), name);
  dio_ask (window,
           &(DioQuestion){ heading,
                           _ ("It is off, and its components are kept but do nothing. Once it is "
                              "mended, choose Load Modules in the main menu."),
                           new_path_list (DIO_NAMES (library)), responses },
           on_crash_answered, g_memdup2 (&(Crash){ g_strdup (library), answered }, sizeof (Crash)));
}
