/* After a change of the hierarchy: gets each link back on its instance. A link's text is shared by
 * all instances that take it from one template or override. It becomes the path that serves most of
 * them, and the rest get overrides. */
#include "document/batch-private.h"
#include "edits/relink-private.h"

/* More overrides than this would bury the file, so the edit is refused instead. */
#define MOST_OVERRIDES 1000
#define FEW_OVERRIDES 20
/* How many different paths are tried for one link. */
#define MOST_CANDIDATES 8

/* One instance that takes its link from a source. */
typedef struct {
  const DioPlace *place;
  DioObject *component;
  const DioExpectation *expectation;
  gboolean effective, served;
} Taker;

typedef struct {
  DioObject *object; /* Referenced. */
  char *path;        /* In `object`. */
  char *property;    /* Of the component. */
  char *text, *new_text;
  guint height; /* How many levels above the component its holder is; 0 for the template. */
  GArray *takers;
} Source;

static void free_source (gpointer data) {
  Source *source = data;
  dio_object_unref (source->object);
  g_free (source->path);
  g_free (source->property);
  g_free (source->text);
  g_free (source->new_text);
  g_array_unref (source->takers);
  g_free (source);
}

static const DioExpectation *find_expectation (const DioLinkOwner *owner, const DioLinkUse *use) {
  for (guint i = 0; i < owner->expectations->len; i++) {
    const DioExpectation *expectation = &g_array_index (owner->expectations, DioExpectation, i);
    /* An inferred link may look like text just now, because its target is gone. */
    const gboolean may_be = use->kind.kind == expectation->kind ||
                            (use->kind.inferred && !dio_property_is_text (use->path));
    if (may_be && g_str_equal (expectation->text, use->ref->text))
      return expectation;
  }
  return NULL;
}

static void add_takers (const DioRelink *relink, const DioLinkOwner *owner, DioObject *component,
                        GPtrArray *sources, GHashTable *by_ref) {
  g_autoptr (GArray) uses =
      dio_place_list_link_uses (owner->address.place, component, relink->kinds);
  for (guint j = 0; j < uses->len; j++) {
    const DioLinkUse *use = &g_array_index (uses, DioLinkUse, j);
    const Taker taker = { owner->address.place, component, find_expectation (owner, use),
                          use->effective };
    if (taker.expectation == NULL)
      continue;
    Source *source = g_hash_table_lookup (by_ref, use->ref);
    if (source == NULL) {
      source = g_new (Source, 1);
      *source = (Source){ dio_object_ref (use->object), g_strdup (use->ref->path),
                          g_strdup (use->path), g_strdup (use->ref->text),
                          .takers = g_array_new (FALSE, FALSE, sizeof (Taker)) };
      source->height = use->holder == NULL ? 0 : owner->address.place->depth - use->level;
      g_ptr_array_add (sources, source);
      g_hash_table_insert (by_ref, (gpointer) use->ref, source);
    }
    g_array_append_val (source->takers, taker);
  }
}

static GPtrArray *find_sources (const DioRelink *relink) {
  GPtrArray *sources = g_ptr_array_new_with_free_func (free_source);
  g_autoptr (GHashTable) by_ref = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < relink->owners->len; i++) {
    const DioLinkOwner *owner = relink->owners->pdata[i];
    const DioObject *entity = dio_place_get_object (owner->address.place);
    const char *id = owner->address.component;
    const DioObject *first = dio_template_find_component_by_id (entity, id);
    if (first == NULL)
      continue;
    /* Several components may have no ID or the same, and so one address. */
    const gboolean is_alone = *id != '\0' && dio_document_get_twins (relink->document, id) == NULL;
    const guint end = is_alone ? first->position + 1 : dio_template_get_n_components (entity);
    for (guint j = first->position; j < end; j++)
      if (g_str_equal (entity->embedded[j]->data->id, id))
        add_takers (relink, owner, entity->embedded[j], sources, by_ref);
  }
  return sources;
}

static gboolean serves (const DioRelink *relink, const Taker *taker, const char *text) {
  const DioExpectation *expectation = taker->expectation;
  if (expectation->outcome == DIO_OUTCOME_GONE)
    return g_str_has_prefix (text, DIO_REMOVED_PREFIX);
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *object =
      dio_link_resolve (relink->document, taker->place, expectation->kind, text, &reached, NULL);
  if (expectation->outcome == DIO_OUTCOME_BROKEN)
    return object == NULL || dio_relink_is_new (relink, reached);
  return object != NULL && dio_place_equal (reached, expectation->target.place) &&
         (expectation->kind == DIO_KIND_ENTITY ||
          g_str_equal (object->data->id, expectation->target.component));
}

static char *spell (const Taker *taker, gboolean by_dots) {
  const DioExpectation *expectation = taker->expectation;
  const DioAddress *target = &expectation->target;
  if (expectation->outcome != DIO_OUTCOME_REACHES)
    return g_strconcat (DIO_REMOVED_PREFIX, expectation->text, NULL);
  return dio_link_spell (taker->place, target->place,
                         target->component != NULL ? dio_address_get_component (target) : NULL,
                         by_dots);
}

static char *spell_absolute (const DioExpectation *expectation) {
  GString *path = g_string_new (NULL);
  /* Without a slash or an index it would read as a bare ID. */
  dio_place_write_steps (
      expectation->target.place, 0,
      expectation->target.component == NULL && expectation->target.place->depth == 1, path);
  if (expectation->target.component != NULL)
    g_string_append (g_string_append_c (path, '/'), expectation->target.component);
  return g_string_free (g_string_erase (path, 0, MIN (path->len, 1)), FALSE);
}

/* Hidden uses count too, so that reverting an override shows a link that still works, but one that
 * is in effect outweighs them all. Marks whom the text serves. */
static guint64 score (const DioRelink *relink, const Source *source, const char *text) {
  guint64 total = 0;
  for (guint i = 0; i < source->takers->len; i++) {
    Taker *taker = &g_array_index (source->takers, Taker, i);
    taker->served = serves (relink, taker, text);
    total += !taker->served ? 0 : taker->effective ? source->takers->len : 1;
  }
  return total;
}

static void choose_text (const DioRelink *relink, Source *source) {
  guint64 best = score (relink, source, source->text);
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < source->takers->len * 2 && candidates->len < MOST_CANDIDATES; i++) {
    const Taker *taker = &g_array_index (source->takers, Taker, i / 2);
    g_autofree char *text = taker->served ? NULL : spell (taker, i % 2 == 1);
    if (text != NULL && !g_ptr_array_find_with_equal_func (candidates, text, g_str_equal, NULL))
      g_ptr_array_add (candidates, g_steal_pointer (&text));
  }
  const char *chosen = source->text;
  for (guint i = 0; i < candidates->len; i++) {
    const guint64 total = score (relink, source, candidates->pdata[i]);
    if (total > best)
      best = total, chosen = candidates->pdata[i];
  }
  if (candidates->len > 0)
    score (relink, source, chosen);
  /* An absolute path serves instances at any depth. NAP does not resolve one, so it is used only
   * where the link was one already, or to spare very many overrides. */
  const Taker *unserved = NULL;
  guint n_unserved = 0;
  for (guint i = 0; i < source->takers->len; i++) {
    const Taker *taker = &g_array_index (source->takers, Taker, i);
    if (!taker->served && taker->effective && taker->expectation->outcome == DIO_OUTCOME_REACHES)
      unserved = taker, n_unserved++;
  }
  const gboolean was_absolute = *source->text != '.' && strchr (source->text, '/') != NULL;
  g_autofree char *absolute = n_unserved > (was_absolute ? 0 : FEW_OVERRIDES)
                                  ? spell_absolute (unserved->expectation)
                                  : NULL;
  if (absolute != NULL && score (relink, source, absolute) > best)
    chosen = absolute;
  else if (absolute != NULL)
    score (relink, source, chosen);
  source->new_text = g_strdup (chosen);
}

static gboolean has_same_tail (const DioPlace *a, const DioPlace *b, guint length) {
  return b->depth >= length &&
         memcmp (a->positions + a->depth - length, b->positions + b->depth - length,
                 length * sizeof (guint)) == 0 &&
         dio_place_get_object_at (a, a->depth - length) ==
             dio_place_get_object_at (b, b->depth - length);
}

/* One override in the template around both ends does for all its instances, if they all want it. */
static gboolean find_shared_slot (const DioRelink *relink, const Source *source, const Taker *taker,
                                  const char *text, DioSlot *slot) {
  if (taker->expectation->outcome != DIO_OUTCOME_REACHES)
    return FALSE;
  if (source->height >= taker->place->depth)
    return FALSE;
  const guint level =
      MIN (dio_place_count_shared_levels (taker->place, taker->expectation->target.place),
           taker->place->depth - source->height - 1);
  DioObject *holder = dio_place_get_object_at (taker->place, level);
  if (holder->role != DIO_ROLE_ENTITY || dio_template_count_places (holder, NULL) < 2)
    return FALSE;
  for (guint marking = 0; marking < 2; marking++) {
    for (guint i = 0; i < source->takers->len; i++) {
      Taker *other = &g_array_index (source->takers, Taker, i);
      if (!other->effective ||
          !has_same_tail (taker->place, other->place, taker->place->depth - level))
        continue;
      if (marking)
        other->served = TRUE;
      else if (!serves (relink, other, text))
        return FALSE;
    }
  }
  *slot = (DioSlot){ holder, level, taker->place, taker->component };
  return TRUE;
}

static gboolean make_up_difference (const DioRelink *relink, const Source *source,
                                    guint *n_overrides, GError **error) {
  for (guint i = 0; i < source->takers->len; i++) {
    const Taker *taker = &g_array_index (source->takers, Taker, i);
    if (taker->served || !taker->effective)
      continue;
    g_autofree char *text = spell (taker, FALSE);
    const char *id = taker->component->data->id;
    if (!serves (relink, taker, text))
      return dio_refuse (error,
                         _ ("no path could keep the link “%s” of “%s”; an ID in “%s” breaks paths"),
                         source->property, id, text);
    if (++*n_overrides > MOST_OVERRIDES)
      return dio_refuse (error,
                         _ ("no one path could keep the link “%s” of “%s” for all its instances, "
                            "and more than %d of them would need an override"),
                         source->property, id, MOST_OVERRIDES);
    DioSlot slot;
    if (!find_shared_slot (relink, source, taker, text, &slot))
      slot = dio_slot_of (taker->place, taker->component);
    g_autoptr (DioValue) value = dio_value_new_string (text);
    dio_slot_put (&slot, source->property, value);
  }
  return TRUE;
}

static void note_if_broken (const DioRelink *relink, const Source *source) {
  for (guint i = 0; i < source->takers->len; i++) {
    const Taker *taker = &g_array_index (source->takers, Taker, i);
    if (taker->effective && taker->expectation->outcome == DIO_OUTCOME_GONE) {
      dio_note (relink->document, DIO_PROBLEM_BROKEN_LINK, taker->component, source->property,
                _ ("the link to “%s” is now broken"), source->text);
      return;
    }
    if (taker->effective && taker->expectation->outcome == DIO_OUTCOME_BROKEN &&
        g_str_has_prefix (source->new_text, DIO_REMOVED_PREFIX)) {
      dio_note (relink->document, DIO_PROBLEM_BROKEN_LINK, taker->component, source->property,
                _ ("the broken link “%s” is marked as removed, since it would now reach another "
                   "instance"),
                source->text);
      return;
    }
  }
}

gboolean dio_relink_repair_links (DioRelink *relink, GError **error) {
  g_autoptr (GPtrArray) sources = find_sources (relink);
  for (guint i = 0; i < sources->len; i++)
    choose_text (relink, sources->pdata[i]);
  g_autoptr (DioBatch) writes = dio_batch_new (NULL);
  for (guint i = 0; i < sources->len; i++) {
    const Source *source = sources->pdata[i];
    if (!g_str_equal (source->text, source->new_text))
      dio_batch_add (writes, source->object, source->path, source->new_text);
  }
  dio_batch_write_strings (writes, relink->document);
  guint n_overrides = 0;
  for (guint i = 0; i < sources->len; i++) {
    if (!make_up_difference (relink, sources->pdata[i], &n_overrides, error))
      return FALSE;
    note_if_broken (relink, sources->pdata[i]);
  }
  return TRUE;
}
