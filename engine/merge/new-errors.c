/* Finds what is wrong with a merged document and with neither side. It works over templates, since
 * a merge may run where the assets are not, and should run no component. */
#include "merge/merger-private.h"

static gboolean is_error (const DioProblem *problem) {
  const gboolean is_hidden_override = g_str_has_suffix (problem->property, "/TargetComponent");
  return problem->object != NULL &&
         (problem->severity == DIO_SEVERITY_ERROR || problem->kind == DIO_PROBLEM_BROKEN_LINK ||
          is_hidden_override);
}

typedef struct {
  GPtrArray *errors;
  GHashTable *reported; /* Of DioReference. */
} LinkChecker;

static void check_instance (const LinkChecker *self, const DioPlace *place, DioObject *component) {
  g_autoptr (GArray) placed_references = dio_place_list_links (place, component);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, placed_references) {
    g_autoptr (GError) error = NULL;
    if (placed->effective && dio_links_to_instance (placed) &&
        !g_hash_table_contains (self->reported, placed->reference) &&
        dio_link_resolve (component->document, place, placed->kind.kind, placed->reference->text,
                          NULL, &error) == NULL) {
      g_hash_table_add (self->reported, (gpointer) placed->reference);
      dio_problems_add (
          self->errors, dio_reference_get_severity (&placed->kind, placed->reference->text),
          DIO_PROBLEM_BROKEN_LINK, placed->object, placed->reference->path, "%s", error->message);
    }
  }
}

static gboolean has_paths (const DioObject *object) {
  for (guint i = 0; i < object->data->n_references; i++)
    if (dio_object_classify_reference (object, &object->data->references[i]).kind >
        DIO_KIND_RESOURCE)
      return TRUE;
  return FALSE;
}

GHashTable *dio_document_list_linking (DioDocument *document) {
  GHashTable *components = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    DioObject *component =
        has_paths (objects->pdata[i]) ? dio_object_find_link_owner (objects->pdata[i]) : NULL;
    if (component != NULL && dio_component_get_entity (component) != NULL)
      g_hash_table_add (components, component);
  }
  return components;
}

static void check_paths (DioDocument *document, GPtrArray *errors) {
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) linking = dio_document_list_linking (document);
  DIO_KEY_FOREACH (component, linking) {
    g_autoptr (GPtrArray) places = dio_template_list_places (component, NULL);
    for (guint j = 0; j < places->len; j++)
      if (dio_place_get_root (places->pdata[j])->role == DIO_ROLE_SCENE)
        check_instance (&(LinkChecker){ errors, reported }, places->pdata[j], component);
  }
}

/* Where it is, in words that hold for all versions. `version` is NULL for the merged one. */
static char *name_place (const DioProblem *problem, const DioVersion *version) {
  const DioObject *named = problem->object;
  while (dio_object_get_owner (named) != NULL &&
         (*named->data->id == '\0' || named->role == DIO_ROLE_VALUE))
    named = dio_object_get_owner (named);
  const DioPart *part = version != NULL ? version->parts[named->index] : NULL;
  g_autofree char *general = dio_property_path_generalise (problem->property);
  return g_strconcat (dio_part_is (part, DIO_PART_OBJECT) ? part->matched->id : named->data->id,
                      "\n", general, NULL);
}

/* For each place, the array of its errors, of which each property has at most one. */
static GHashTable *list_errors (DioDocument *document, const DioVersion *version) {
  GHashTable *places =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) problems = dio_document_gather_problems (document);
  check_paths (document, problems);
  for (guint i = 0; i < document->scenes->len; i++)
    dio_scene_object_check_hosted (document->scenes->pdata[i], problems);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems) {
    if (!is_error (problem) ||
        !g_hash_table_add (seen,
                           g_strdup_printf ("%u %s", problem->object->index, problem->property)))
      continue;
    g_autofree char *place = name_place (problem, version);
    GPtrArray *errors = g_hash_table_lookup (places, place);
    if (errors == NULL) {
      errors = dio_problems_new ();
      g_hash_table_insert (places, g_steal_pointer (&place), errors);
    }
    g_ptr_array_add (errors, dio_problem_copy (problem));
  }
  return places;
}

/* There are more than the sides explain. Those that read like one of theirs are not the new ones,
 * unless all do. */
static void add_new (const GPtrArray *errors, GPtrArray *const *known, GPtrArray *found) {
  guint counts[DIO_N_SIDES] = { 0 };
  g_autoptr (GHashTable) causes = g_hash_table_new (g_str_hash, g_str_equal);
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    for (; known[side] != NULL && counts[side] < known[side]->len; counts[side]++)
      if (side != DIO_BASE)
        g_hash_table_add (causes, ((DioProblem *) known[side]->pdata[counts[side]])->cause);
  const guint shared = MIN (counts[DIO_BASE], MIN (counts[DIO_OURS], counts[DIO_THEIRS]));
  if (errors->len <= counts[DIO_OURS] + counts[DIO_THEIRS] - shared)
    return;
  const guint before = found->len;
  for (guint i = 0; i < errors->len; i++)
    if (!g_hash_table_contains (causes, ((DioProblem *) errors->pdata[i])->cause) ||
        (i + 1 == errors->len && found->len == before))
      g_ptr_array_add (found, dio_problem_copy (errors->pdata[i]));
}

GPtrArray *dio_comparison_list_new_errors (const DioComparison *self, DioDocument *merged) {
  GPtrArray *found = dio_problems_new ();
  g_autoptr (GHashTable) places = list_errors (merged, NULL);
  if (g_hash_table_size (places) == 0)
    return found;
  GHashTable *sides[DIO_N_SIDES];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    sides[side] = list_errors (self->versions[side].document, &self->versions[side]);
  DIO_TABLE_FOREACH (place, errors, places) {
    GPtrArray *known[DIO_N_SIDES];
    for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
      known[side] = g_hash_table_lookup (sides[side], place);
    add_new (errors, known, found);
  }
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    g_hash_table_unref (sides[side]);
  dio_problems_locate (found, merged);
  return found;
}
