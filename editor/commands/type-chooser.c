#include "commands/type-chooser.h"

#include "commands/chooser.h"
#include "commands/selection.h"
#include "icons.h"

#include <glib/gi18n.h>

typedef struct {
  DioTypeChosenFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
} Caller;

static void caller_free (gpointer data) {
  Caller *caller = data;
  if (caller->destroy != NULL)
    caller->destroy (caller->user_data);
  g_free (caller);
}

static gboolean role_fits (const DioTypeQuery *query, DioRole role) {
  if (role == DIO_ROLE_ENTRY || role == DIO_ROLE_VALUE)
    return FALSE;
  if (query->embedded)
    return query->base != NULL || role == DIO_ROLE_RESOURCE;
  return query->role == DIO_ROLE_RESOURCE ? role != DIO_ROLE_COMPONENT : role == query->role;
}

static gboolean type_fits (const DioTypeQuery *query, const DioType *type) {
  return !(type->flags & DIO_TYPE_ABSTRACT) &&
         (query->embedded || !(type->flags & DIO_TYPE_EMBEDDED)) && role_fits (query, type->role) &&
         (query->base == NULL || dio_type_is_a (type, query->base));
}

static int compare_choices (gconstpointer a, gconstpointer b) {
  const DioChoice *one = *(DioChoice *const *) a, *other = *(DioChoice *const *) b;
  int order = g_utf8_collate (one->section, other->section);
  return order != 0 ? order : g_utf8_collate (one->title, other->title);
}

static GPtrArray *list_described (const DioTypeQuery *query) {
  GPtrArray *choices = dio_choices_new ();
  guint n_types;
  const DioType *const *types = dio_types_list (&n_types);
  for (guint i = 0; i < n_types; i++) {
    const DioType *type = types[i];
    if (!type_fits (query, type))
      continue;
    const char *blurb = dio_type_get_blurb (type), *category = dio_type_get_category (type);
    DioChoice *choice =
        dio_choices_add (choices, dio_icon_for_type (type), dio_type_get_label (type));
    choice->subtitle = g_strdup (blurb);
    choice->aside = g_strdup (type->name);
    choice->section = g_strdup (category != NULL ? category : _ ("Other"));
    choice->text = g_strdup (type->name);
  }
  g_ptr_array_sort (choices, compare_choices);
  return choices;
}

static GPtrArray *list_unknown (const DioTypeQuery *query, const DioDocument *document) {
  GPtrArray *choices = dio_choices_new ();
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < objects->len; i++) {
    const DioObject *object = objects->pdata[i];
    const char *name = dio_object_get_type_name (object);
    DioRole role = dio_object_get_role (object);
    gboolean embedded = role != DIO_ROLE_COMPONENT && dio_object_get_owner (object) != NULL &&
                        dio_object_get_group (object) == NULL;
    if (dio_object_get_type (object) != NULL || *name == '\0' || embedded != query->embedded ||
        !role_fits (query, role) || !g_hash_table_add (listed, (gpointer) name))
      continue;
    g_autofree char *label = dio_label_from_name (name);
    DioChoice *choice = dio_choices_add (choices, dio_icon_for_object (object), label);
    choice->aside = g_strdup (name);
    choice->section = g_strdup (_ ("Unknown Types in This File"));
    choice->text = g_strdup (name);
  }
  g_ptr_array_sort (choices, compare_choices);
  return choices;
}

static void chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                       gpointer user_data) {
  const Caller *caller = user_data;
  caller->func (choice->text, caller->user_data);
}

void dio_type_chooser_present (DioSession *session, GtkWidget *anchor, const DioTypeQuery *query,
                               DioTypeChosenFunc func, gpointer user_data, GDestroyNotify destroy) {
  g_autoptr (GPtrArray) choices = list_described (query);
  g_ptr_array_extend_and_steal (choices, list_unknown (query, dio_session_get_document (session)));
  Caller *caller = g_new (Caller, 1);
  *caller = (Caller){ func, user_data, destroy };
  dio_chooser_present (session, anchor,
                       &(DioChooserRequest){ .title = query->title,
                                             .note = query->note,
                                             .placeholder = _ ("Search types"),
                                             .choices = choices,
                                             .func = chosen_cb,
                                             .user_data = caller,
                                             .destroy = caller_free });
}
