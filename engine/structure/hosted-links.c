/* The links of instances that do not exist yet: which will fail, and which will reach a child. */
#include "structure/references-private.h"

#include <glib/gi18n-lib.h>

typedef void (*Visit) (DioObject *component, const DioPlace *place,
                       const DioPlacedReference *placed, gpointer user_data);

static void visit_links (DioObject *component, const DioPlace *place, Visit visit,
                         gpointer user_data) {
  g_autoptr (GArray) references = dio_place_list_links (place, component);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references)
    if (placed->effective && dio_links_to_instance (placed))
      visit (component, place, placed, user_data);
}

/* Those that may depend on where their template is made. */
static void foreach_hosted_link (DioDocument *document, Visit visit, gpointer user_data) {
  g_autoptr (GPtrArray) made = dio_document_list_made (document, NULL, DIO_PROPERTY_MAKES);
  for (guint i = 0; i < made->len; i++) {
    g_autoptr (GPtrArray) linking = dio_template_list_linking (made->pdata[i]);
    g_autoptr (GPtrArray) starts =
        linking->len > 0 ? dio_template_list_hosts (made->pdata[i]) : NULL;
    for (guint j = 0; starts != NULL && j < starts->len; j++) {
      DIO_POINTER_FOREACH (const DioTarget, inner, linking) {
        g_autoptr (DioPlace) place = dio_place_join (starts->pdata[j], inner->place, 0);
        visit_links (inner->object, place, visit, user_data);
      }
    }
  }
}

static char *name_link (const DioObject *object, const char *property) {
  return g_strdup_printf ("%u/%s", object->index, property);
}

typedef struct {
  const DioObject *scene;
  GPtrArray *problems;
  GHashTable *reported;
} Checker;

static void check_link (DioObject *component, const DioPlace *place,
                        const DioPlacedReference *placed, gpointer data) {
  const Checker *self = data;
  const DioReferenceKind *kind = &placed->kind;
  const char *text = placed->reference->text;
  if (dio_place_get_top (place)->root != self->scene)
    return;
  g_autoptr (GError) error = NULL;
  dio_link_resolve_fitting (component->document, NULL, kind->kind, kind->target_type, text, NULL,
                            &error);
  /* What fails whatever the instance is the document's problem. */
  if (error != NULL ||
      dio_link_resolve (component->document, place, kind->kind, text, NULL, &error) != NULL ||
      !g_hash_table_add (self->reported, name_link (component, placed->path)))
    return;
  g_autofree char *host = dio_place_to_string (place->host);
  dio_problems_add (self->problems, dio_reference_get_severity (kind, text),
                    DIO_PROBLEM_BROKEN_LINK, component, placed->path,
                    _ ("the link “%s” will not resolve once “%s” is spawned in %s: %s"), text,
                    place->root->data->id, host, error->message);
}

void dio_scene_object_check_hosted (DioObject *scene, GPtrArray *problems) {
  if (dio_document_get_referrers (scene->document, DIO_ANY_TEMPLATE, DIO_REFERRER_LINK) == NULL)
    return;
  g_autoptr (GHashTable) reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    if (problem->kind == DIO_PROBLEM_BROKEN_LINK && problem->object != NULL)
      g_hash_table_add (reported, name_link (problem->object, problem->property));
  foreach_hosted_link (scene->document, check_link, &(Checker){ scene, problems, reported });
}

typedef struct {
  GHashTable *children; /* As name_child () names them. */
  GHashTable *found;
  GPtrArray *uses;
} Search;

static char *name_child (const DioObject *parent, guint position) {
  return g_strdup_printf ("%u/%u", parent->index, position);
}

static gboolean lies_in_children (const Search *self, const DioPlace *place) {
  const DioObject *parent = place->root;
  for (guint i = 0; i < place->depth; i++) {
    g_autofree char *name = name_child (parent, place->positions[i]);
    if (g_hash_table_contains (self->children, name))
      return TRUE;
    parent = dio_template_get_child (parent, place->positions[i]);
  }
  return place->host != NULL && lies_in_children (self, place->host);
}

static void match_link (DioObject *component, const DioPlace *place,
                        const DioPlacedReference *placed, gpointer data) {
  const Search *self = data;
  g_autoptr (DioPlace) reached = NULL;
  dio_placed_resolve (placed, place, &reached);
  if (reached != NULL && lies_in_children (self, reached) && !lies_in_children (self, place) &&
      g_hash_table_add (self->found, name_link (component, placed->path)))
    dio_uses_add (self->uses, DIO_USE_LINK, component, g_strdup (placed->path), NULL,
                  placed->kind.inferred);
}

GPtrArray *dio_places_list_future_uses (const GPtrArray *places) {
  g_autoptr (GHashTable) children = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search self = { children, found, dio_uses_new () };
  DioDocument *document = NULL;
  DIO_POINTER_FOREACH (const DioPlace, place, places) {
    const DioObject *parent =
        place->depth > 0 ? dio_place_get_object_at (place, place->depth - 1) : NULL;
    if (parent == NULL)
      continue;
    document = parent->document;
    g_hash_table_add (children, name_child (parent, dio_place_get_position (place)));
  }
  if (document != NULL)
    foreach_hosted_link (document, match_link, &self);
  return self.uses;
}
