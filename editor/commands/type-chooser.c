#include "commands/type-chooser.h"

#include "commands/chooser.h"
#include "commands/selection.h"
#include "document/document-internal.h"
#include "structure/audience-internal.h"
#include "widgets/icons.h"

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
  if (query->known_only)
    return role == query->role;
  if (query->embedded)
    return query->base != NULL || role == DIO_ROLE_RESOURCE;
  return query->role == DIO_ROLE_RESOURCE ? role != DIO_ROLE_COMPONENT : role == query->role;
}

/* NAP keeps each of these families in files of its own. */
static const char *const families[][5] = {
  { "nap::ServiceConfiguration" },
  { "nap::Sequence", "nap::SequenceTrack", "nap::SequenceTrackSegment", "nap::SequenceMarker" },
};

/* One bit for each family. */
static guint get_family (const DioType *type) {
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    for (const char *const *name = families[i]; *name != NULL; name++)
      if (dio_type_is_a (type, *name))
        return 1U << i;
  return 0;
}

/* Those that the file holds or that are asked for by name; all, for an empty file. */
static guint find_wanted_families (const DioDocument *document, const DioTypeQuery *query) {
  const guint n_objects = dio_document_get_n_objects (document);
  guint wanted =
      query->base != NULL ? get_family (dio_document_find_type (document, query->base)) : 0;
  const DioType *previous = NULL;
  for (guint i = 0; i < n_objects; i++) {
    const DioType *type = dio_object_get_type (dio_document_get_object (document, i));
    wanted |= type != previous ? get_family (type) : 0;
    previous = type;
  }
  return n_objects > 0 && !query->known_only ? wanted : G_MAXUINT;
}

static gboolean type_fits (const DioTypeQuery *query, const DioType *type) {
  if (!role_fits (query, type->role) || (query->base != NULL && !dio_type_is_a (type, query->base)))
    return FALSE;
  /* A type may well derive from a bare base, such as a mesh or a shader. */
  if (query->known_only)
    return dio_type_get_treatment (type) == NULL;
  return !(type->flags & DIO_TYPE_ABSTRACT) &&
         (query->embedded || !(type->flags & DIO_TYPE_EMBEDDED));
}

/* The parts of the list, in their order. */
typedef enum {
  PART_OWN_MODULE,
  PART_ADD_ONS,
  PART_PROJECT, /* From diorama-types.json. */
  PART_CATEGORIES,
  PART_OTHER,
  PART_UNKNOWN,
  PART_NOT_NAP,
  N_PARTS,
} Part;

/* An add-on lies beside the project or further off, and its own module inside it. */
static gboolean is_own_module (const DioProject *project, const char *module) {
  const char *folder = project != NULL ? dio_project_get_module_folder (project, module) : NULL;
  if (folder == NULL)
    return FALSE;
  g_autofree char *home = g_path_get_dirname (dio_project_get_path (project));
  return g_str_has_prefix (folder, home) && folder[strlen (home)] == G_DIR_SEPARATOR;
}

static Part find_part (DioDocument *document, const DioType *type, const char **section) {
  const char *module = dio_type_get_module (type);
  if (dio_type_get_definition (type) == NULL &&
      dio_document_get_audience (document) == DIO_AUDIENCE_NAP) {
    *section = _ ("Only in Diorama");
    return PART_NOT_NAP;
  }
  if (dio_type_get_source (type) != NULL && module != NULL) {
    *section = module;
    return is_own_module (dio_document_get_project (document), module) ? PART_OWN_MODULE
                                                                       : PART_ADD_ONS;
  }
  if (dio_type_find (type->name) == NULL) {
    *section = module != NULL ? module : _ ("This Project");
    return PART_PROJECT;
  }
  *section = dio_type_get_category (type);
  return type->category != NULL ? PART_CATEGORIES : PART_OTHER;
}

static DioChoice *add_type (GPtrArray *part, const char *icon, const char *label, const char *name,
                            const char *section) {
  DioChoice *choice = dio_choices_add (part, icon, label);
  choice->aside = g_strdup (name);
  choice->section = g_strdup (section);
  choice->text = g_strdup (name);
  return choice;
}

static void add_known (GPtrArray *const *parts, DioDocument *document, const DioTypeQuery *query) {
  const guint wanted = find_wanted_families (document, query);
  guint n_types;
  const DioType *const *types = dio_document_list_types (document, &n_types);
  for (guint i = 0; i < n_types; i++) {
    const DioType *type = types[i];
    if (!type_fits (query, type) || (get_family (type) & ~wanted) != 0)
      continue;
    const char *section = NULL;
    const Part part = find_part (document, type, &section);
    DioChoice *choice = add_type (parts[part], dio_icon_for_type (type), dio_type_get_label (type),
                                  type->name, section);
    choice->subtitle = g_strdup (dio_type_get_blurb (type));
    choice->warning = part == PART_NOT_NAP ? g_strdup (_ ("Not in NAP")) : NULL;
  }
}

static void add_unknown (GPtrArray *part, const DioDocument *document, const DioTypeQuery *query) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioObject, object, objects) {
    const char *name = dio_object_get_type_name (object);
    DioRole role = dio_object_get_role (object);
    gboolean embedded = role != DIO_ROLE_COMPONENT && dio_object_get_owner (object) != NULL &&
                        dio_object_get_group (object) == NULL;
    if (dio_object_get_type (object) != NULL || *name == '\0' || embedded != query->embedded ||
        !role_fits (query, role) || !g_hash_table_add (listed, (gpointer) name))
      continue;
    g_autofree char *label = dio_label_from_name (name);
    add_type (part, dio_icon_for_object (object), label, name, _ ("Unknown Types in This File"));
  }
}

static int compare_choices (gconstpointer a, gconstpointer b) {
  const DioChoice *one = *(DioChoice *const *) a, *other = *(DioChoice *const *) b;
  int order = g_utf8_collate (one->section, other->section);
  return order != 0 ? order : g_utf8_collate (one->title, other->title);
}

GPtrArray *dio_list_type_choices (DioDocument *document, const DioTypeQuery *query) {
  GPtrArray *choices = dio_choices_new (), *parts[N_PARTS];
  for (Part i = 0; i < N_PARTS; i++)
    parts[i] = dio_choices_new ();
  add_known (parts, document, query);
  if (!query->known_only)
    add_unknown (parts[PART_UNKNOWN], document, query);
  for (Part i = 0; i < N_PARTS; i++) {
    g_ptr_array_sort (parts[i], compare_choices);
    g_ptr_array_extend_and_steal (choices, parts[i]);
  }
  return choices;
}

static void chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                       gpointer user_data) {
  const Caller *caller = user_data;
  caller->func (choice->text, caller->user_data);
}

void dio_type_chooser_present (DioSession *session, GtkWidget *anchor, const DioTypeQuery *query,
                               DioTypeChosenFunc func, gpointer user_data, GDestroyNotify destroy) {
  g_autoptr (GPtrArray) choices = dio_list_type_choices (dio_session_get_document (session), query);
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
