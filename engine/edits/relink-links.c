/* After a change of the hierarchy: gets each link back on its instance.
 *
 * A *source* is a link's text in one template or override, and its *takers* are the instances that
 * get it from there. For each source, a few candidate paths are spelled from the takers that it no
 * longer serves, and are resolved from all of them. The path that serves most is written, and the
 * takers that are left get overrides. What is made at run time has no scene entry to hold one, so
 * it is served first. */
#include "document/batch-private.h"
#include "document/borrowed-internal.h"
#include "edits/keepers-private.h"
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
  gboolean may_fail; /* Its target is gone, but others need the text: it need not be marked. */
} Taker;

typedef struct {
  DioObject *object; /* Referenced. */
  char *path;        /* In `object`. */
  char *property;    /* Of the component. */
  char *text, *new_text;
  const DioObject *holder; /* Of the override, or else of the component. */
  guint height; /* How many levels above the component its holder is; 0 for the template. */
  GArray *takers;
  gboolean is_guess, has_hosted;
} Source;

static gboolean is_hosted (const Taker *taker) {
  return taker->place->host != NULL && taker->effective;
}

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

static const DioExpectation *find_expectation (const DioLinkOwner *owner,
                                               const DioPlacedReference *placed) {
  DIO_ARRAY_FOREACH (const DioExpectation, expectation, owner->expectations) {
    /* An inferred link may look like text just now, because its target is gone. */
    const gboolean may_be = placed->kind.kind == expectation->kind ||
                            (placed->kind.inferred && !dio_property_is_text (placed->path));
    if (expectation->outcome == DIO_OUTCOME_READS &&
        !g_str_equal (expectation->property, placed->path))
      continue;
    if (may_be && g_str_equal (expectation->text, placed->reference->text))
      return expectation;
  }
  return NULL;
}

static void add_takers (const DioRelink *relink, const DioLinkOwner *owner, DioObject *component,
                        GPtrArray *sources, GHashTable *by_reference) {
  g_autoptr (GArray) references = dio_place_list_links (owner->address.place, component);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
    const Taker taker = { owner->address.place, component, find_expectation (owner, placed),
                          placed->effective };
    if (taker.expectation == NULL)
      continue;
    Source *source = g_hash_table_lookup (by_reference, placed->reference);
    if (source == NULL) {
      source = g_new (Source, 1);
      *source = (Source){ dio_object_ref (placed->object), g_strdup (placed->reference->path),
                          g_strdup (placed->path), g_strdup (placed->reference->text),
                          .takers = g_array_new (FALSE, FALSE, sizeof (Taker)) };
      source->holder = placed->holder != NULL ? placed->holder : component->holder;
      source->height = placed->holder == NULL ? 0 : owner->address.place->depth - placed->level;
      source->is_guess = dio_object_reference_is_guess (placed->object, placed->reference);
      g_ptr_array_add (sources, source);
      g_hash_table_insert (by_reference, (gpointer) placed->reference, source);
    }
    source->has_hosted |= is_hosted (&taker);
    g_array_append_val (source->takers, taker);
  }
}

/* Whether anything still makes it in that scene. The links that say where may be yet to repair. */
static gboolean is_still_made (const DioPlace *place, GHashTable *scenes) {
  if (place->host == NULL)
    return dio_place_get_object (place) != NULL;
  GHashTable *own = g_hash_table_lookup (scenes, place->root);
  if (own == NULL) {
    g_hash_table_insert (scenes, place->root, own = g_hash_table_new (NULL, NULL));
    g_autoptr (GPtrArray) starts = dio_object_is_alive (place->root)
                                       ? dio_template_list_hosts (place->root)
                                       : dio_places_new ();
    for (guint i = 0; i < starts->len; i++)
      g_hash_table_add (own, dio_place_get_top (starts->pdata[i])->root);
  }
  return g_hash_table_contains (own, dio_place_get_top (place)->root) &&
         dio_place_get_object (place) != NULL && is_still_made (place->host, scenes);
}

static GPtrArray *find_sources (const DioRelink *relink) {
  GPtrArray *sources = g_ptr_array_new_with_free_func (free_source);
  g_autoptr (GHashTable) by_reference = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) scenes =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  DIO_POINTER_FOREACH (const DioLinkOwner, owner, relink->owners) {
    const DioObject *entity = dio_place_get_object (owner->address.place);
    const char *id = owner->address.component;
    const DioObject *first = dio_template_find_component_by_id (entity, id);
    if (first == NULL ||
        (owner->address.place->host != NULL && !is_still_made (owner->address.place, scenes)))
      continue;
    /* Several components may have no ID or the same, and so one address. */
    const gboolean is_alone = *id != '\0' && dio_document_get_twins (relink->document, id) == NULL;
    const guint start = dio_template_index_component (entity, first);
    for (guint j = start; j < (is_alone ? start + 1 : dio_template_get_n_components (entity)); j++)
      if (g_str_equal (dio_template_get_component (entity, j)->data->id, id))
        add_takers (relink, owner, dio_template_get_component (entity, j), sources, by_reference);
  }
  return sources;
}

static gboolean serves (const DioRelink *relink, const Taker *taker, const char *text) {
  const DioExpectation *expectation = taker->expectation;
  if (expectation->outcome == DIO_OUTCOME_READS)
    return g_str_equal (text, expectation->wanted);
  /* Marking a link as removed is an error, which one that is hidden is not worth. */
  if (!taker->effective && expectation->outcome != DIO_OUTCOME_REACHES &&
      (expectation->outcome == DIO_OUTCOME_BROKEN || relink->change.moved != NULL))
    return TRUE;
  if (expectation->outcome == DIO_OUTCOME_GONE && !taker->may_fail && !relink->change.drops)
    return g_str_has_prefix (text, DIO_REMOVED_PREFIX);
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *object =
      dio_link_resolve (relink->document, taker->place, expectation->kind, text, &reached, NULL);
  if (expectation->outcome == DIO_OUTCOME_GONE)
    return object == NULL;
  if (expectation->outcome == DIO_OUTCOME_BROKEN)
    return object == NULL || dio_relink_is_new (relink, reached);
  return object != NULL && dio_place_equal (reached, expectation->target.place) &&
         (expectation->kind == DIO_KIND_ENTITY ||
          g_str_equal (object->data->id, expectation->target.component));
}

static char *spell (const Taker *taker, gboolean by_dots) {
  const DioExpectation *expectation = taker->expectation;
  const DioAddress *target = &expectation->target;
  if (expectation->outcome == DIO_OUTCOME_READS)
    return g_strdup (expectation->wanted);
  if (expectation->outcome != DIO_OUTCOME_REACHES)
    return g_strconcat (DIO_REMOVED_PREFIX, expectation->text, NULL);
  return dio_link_spell (taker->place, target->place,
                         target->component != NULL ? dio_address_get_component (target) : NULL,
                         by_dots);
}

static char *spell_absolute (const DioExpectation *expectation) {
  const DioPlace *place = expectation->target.place;
  GString *path = g_string_new (NULL);
  /* Without a slash or an index it would read as a bare ID. */
  if (expectation->target.component == NULL && place->depth == 1 && place->host == NULL)
    dio_place_write_steps (place, 0, TRUE, path);
  else
    dio_place_write_way (place, dio_place_get_top (place), 0, path);
  if (expectation->target.component != NULL)
    g_string_append (g_string_append_c (path, '/'), expectation->target.component);
  return g_string_free (g_string_erase (path, 0, MIN (path->len, 1)), FALSE);
}

static char *spell_bare (const DioExpectation *expectation) {
  const DioAddress *target = &expectation->target;
  const DioObject *entity = dio_template_get_named (dio_place_get_object (target->place));
  return g_strdup (target->component != NULL ? target->component
                   : entity != NULL          ? entity->data->id
                                             : "");
}

/* Takers in which an override hides it count too, so that reverting an override shows a link that
 * still works, but one that is in effect outweighs them all, and a hosted one all of those. Marks
 * whom the text serves. */
static double score (const DioRelink *relink, const Source *source, const char *text) {
  const double length = source->takers->len;
  double total = 0;
  DIO_ARRAY_FOREACH (Taker, taker, source->takers) {
    taker->served = serves (relink, taker, text);
    total += !taker->served      ? 0
             : is_hosted (taker) ? length * length
             : taker->effective  ? length
                                 : 1;
  }
  return total;
}

/* Takes `text`. */
static void add_candidate (GPtrArray *candidates, char *text) {
  if (g_ptr_array_find_with_equal_func (candidates, text, g_str_equal, NULL))
    g_free (text);
  else
    g_ptr_array_add (candidates, text);
}

/* Makes the best of them the new text, if it beats `best`, which is that of the new text so far. */
static double try_candidates (const DioRelink *relink, Source *source, const GPtrArray *candidates,
                              double best) {
  for (guint i = 0; i < candidates->len; i++) {
    const double total = score (relink, source, candidates->pdata[i]);
    if (total <= best)
      continue;
    best = total;
    g_free (source->new_text);
    source->new_text = g_strdup (candidates->pdata[i]);
  }
  if (candidates->len > 0)
    score (relink, source, source->new_text);
  return best;
}

/* What serves instances at any depth. NAP does not resolve an absolute path, so that is used only
 * where the link was one already, for what is made at run time, or to spare very many overrides. */
static void add_wide_candidates (const DioRelink *relink, const Source *source,
                                 GPtrArray *candidates) {
  const Taker *unserved = NULL;
  guint n_unserved = 0;
  DIO_ARRAY_FOREACH (const Taker, taker, source->takers) {
    if (taker->served || !taker->effective || taker->expectation->outcome != DIO_OUTCOME_REACHES)
      continue;
    n_unserved++;
    unserved = unserved != NULL && is_hosted (unserved) ? unserved : taker;
  }
  if (unserved == NULL)
    return;
  const DioExpectation *expectation = unserved->expectation;
  /* In NAP, a component's ID alone does not find an overridden instance. */
  if (source->has_hosted || (relink->prefers_ids && expectation->kind == DIO_KIND_ENTITY))
    add_candidate (candidates, spell_bare (expectation));
  g_autoptr (DioInstancePath) path =
      dio_instance_path_parse (source->text, expectation->kind == DIO_KIND_COMPONENT);
  if (source->has_hosted || n_unserved > FEW_OVERRIDES ||
      (path->form == DIO_PATH_ABSOLUTE && path->length > 1))
    add_candidate (candidates, spell_absolute (expectation));
}

static void let_hosted_fail (Source *source) {
  gboolean is_needed = FALSE;
  DIO_ARRAY_FOREACH (const Taker, taker, source->takers)
    is_needed |= is_hosted (taker) && taker->expectation->outcome == DIO_OUTCOME_REACHES;
  DIO_ARRAY_FOREACH (Taker, taker, source->takers)
    taker->may_fail = is_needed && is_hosted (taker);
}

static guint count_layers (const DioPlace *place) {
  DioLayers layers;
  return place->root->role == DIO_ROLE_SCENE ? DIO_END
                                             : dio_template_list_layers (place->root, layers);
}

/* An override that serves an earlier one may reach a later one, but never the other way round. */
static int compare_takers (gconstpointer a, gconstpointer b) {
  return is_hosted (a) != is_hosted (b) ? is_hosted (b) - is_hosted (a)
                                        : DIO_COMPARE (count_layers (((const Taker *) a)->place),
                                                       count_layers (((const Taker *) b)->place));
}

static void choose_text (const DioRelink *relink, Source *source) {
  if (source->has_hosted || relink->document->n_variants > 0)
    g_array_sort (source->takers, compare_takers);
  if (source->has_hosted)
    let_hosted_fail (source);
  source->new_text = g_strdup (source->text);
  double best = score (relink, source, source->text);
  /* A library's text stays, so overrides make up all the difference. */
  if (dio_object_is_borrowed (source->object))
    return;
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < source->takers->len * 2 && candidates->len < MOST_CANDIDATES; i++) {
    const Taker *taker = &g_array_index (source->takers, Taker, i / 2);
    if (!taker->served)
      add_candidate (candidates, spell (taker, i % 2 == 1));
  }
  best = try_candidates (relink, source, candidates, best);
  g_ptr_array_set_size (candidates, 0);
  add_wide_candidates (relink, source, candidates);
  try_candidates (relink, source, candidates, best);
}

/* Whether an override in that slot reaches another place too. */
static gboolean shares_slot (const DioSlot *slot, const DioPlace *other) {
  const guint length = slot->place->depth - slot->level;
  return other->depth >= length &&
         (length == 0 ||
          memcmp (slot->place->positions + slot->level, other->positions + other->depth - length,
                  length * sizeof (guint)) == 0) &&
         dio_place_follows (other, other->depth - length, slot->holder);
}

/* Whether an override there would win over one that hides the source from some instance. That
 * happens where a variant has swapped a child for a variant with a link of its own. */
static gboolean hides_other_override (const Source *source, const DioSlot *slot) {
  const guint height = slot->place->depth - slot->level;
  DIO_ARRAY_FOREACH (const Taker, other, source->takers) {
    if (other->effective || !shares_slot (slot, other->place))
      continue;
    g_autoptr (GArray) references = dio_place_list_links (other->place, other->component);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references)
      if (placed->effective && g_str_equal (placed->path, source->property) &&
          other->place->depth - placed->level < height)
        return TRUE;
  }
  return FALSE;
}

static gboolean serves_sharers (const DioRelink *relink, const Source *source, const DioSlot *slot,
                                const char *text, gboolean only_hosted) {
  DIO_ARRAY_FOREACH (const Taker, other, source->takers)
    if (other->effective && (!only_hosted || is_hosted (other)) &&
        shares_slot (slot, other->place) && !serves (relink, other, text))
      return FALSE;
  return TRUE;
}

/* Whether an override there wins over the source. */
static gboolean lies_above (const Source *source, const DioSlot *slot) {
  const guint height = slot->place->depth - slot->level;
  return height > source->height || (height == source->height && slot->holder != source->holder &&
                                     dio_template_inherits (slot->holder, source->holder));
}

/* One override in the template around both ends does for all its instances, if they all want it. A
 * variant holds what its own differences need, however few instances it has. */
static gboolean find_shared_slot (const DioRelink *relink, const Source *source, const Taker *taker,
                                  const char *text, DioSlot *slot) {
  const DioPlace *place = taker->place;
  if (taker->expectation->outcome != DIO_OUTCOME_REACHES || source->height > place->depth)
    return FALSE;
  const guint shared = dio_place_count_shared_levels (place, taker->expectation->target.place);
  const guint deepest = MIN (shared, place->depth - source->height);
  for (guint level = deepest + 1;
       level-- > 0 && (level == deepest || level + source->height + 1 == place->depth);) {
    DioLayers layers;
    const guint n_layers =
        dio_template_list_layers (dio_place_get_object_at (place, level), layers);
    for (guint i = 0; i < n_layers && layers[i]->role == DIO_ROLE_ENTITY; i++) {
      *slot = (DioSlot){ layers[i], level, place, taker->component };
      if (!dio_object_is_borrowed (layers[i]) && lies_above (source, slot) &&
          (i > 0 || dio_template_count_places (layers[i], NULL) > 1) &&
          dio_holding_reaches (&(DioHolding){ layers[i], level }, place, taker->component) &&
          (i + 1 == n_layers || dio_holding_reaches (&(DioHolding){ layers[i], level },
                                                     taker->expectation->target.place, NULL)) &&
          serves_sharers (relink, source, slot, text, FALSE) &&
          !hides_other_override (source, slot))
        return TRUE;
    }
  }
  return FALSE;
}

/* A hosted instance can have an override only in the template that is made, which all that are made
 * of it share. Its listed instances, where that does not serve them, get their own in turn. NULL if
 * no text will do. */
static char *spell_for_hosted (const DioRelink *relink, const Source *source, const Taker *taker) {
  const DioSlot slot = dio_slot_of (taker->place, taker->component);
  if (!lies_above (source, &slot))
    return NULL;
  g_autofree char *text = spell (taker, FALSE);
  if (serves_sharers (relink, source, &slot, text, TRUE))
    return g_steal_pointer (&text);
  if (taker->expectation->outcome != DIO_OUTCOME_REACHES)
    return NULL;
  g_autofree char *absolute = spell_absolute (taker->expectation);
  return serves_sharers (relink, source, &slot, absolute, TRUE) ? g_steal_pointer (&absolute)
                                                                : NULL;
}

static gboolean make_up_difference (const DioRelink *relink, const Source *source,
                                    guint *n_overrides, GError **error) {
  /* An override in a template further in would be hidden by one for hosted instances. */
  gboolean may_share = TRUE;
  DIO_ARRAY_FOREACH (const Taker, taker, source->takers) {
    if (taker->served || !taker->effective)
      continue;
    /* It was broken anyway, and others need the text. */
    if (is_hosted (taker) && taker->expectation->outcome == DIO_OUTCOME_BROKEN) {
      dio_note (relink->document, DIO_PROBLEM_BROKEN_LINK, taker->component, source->property,
                _ ("the broken link “%s” will now reach an instance once “%s” is spawned"),
                source->text, taker->place->root->data->id);
      continue;
    }
    g_autofree char *text =
        is_hosted (taker) ? spell_for_hosted (relink, source, taker) : spell (taker, FALSE);
    const char *id = taker->component->data->id;
    if (text == NULL)
      return dio_refuse (
          error,
          _ ("no one path could keep “%s” of “%s” for all that is spawned of “%s”, "
             "which cannot have overrides; spawn a copy of that template in one place"),
          source->property, id, taker->place->root->data->id);
    may_share &= !is_hosted (taker);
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
    if (!may_share || !find_shared_slot (relink, source, taker, text, &slot))
      slot = dio_slot_of (taker->place, taker->component);
    if (slot.holder->role == DIO_ROLE_ENTITY && hides_other_override (source, &slot))
      return dio_refuse (error,
                         _ ("keeping the link “%s” of “%s” would change it in a variant of “%s”"),
                         source->property, id, slot.holder->data->id);
    for (guint i = 0; slot.holder->role == DIO_ROLE_ENTITY && i < source->takers->len; i++) {
      Taker *other = &g_array_index (source->takers, Taker, i);
      if (other->effective && shares_slot (&slot, other->place)) {
        other->served = serves (relink, other, text);
        may_share &= other->served;
      }
    }
    g_autoptr (DioValue) value = dio_value_new_string (text);
    dio_slot_put (&slot, source->property, value);
  }
  return TRUE;
}

static void note_if_broken (const DioRelink *relink, const Source *source) {
  const gboolean is_marked = g_str_has_prefix (source->new_text, DIO_REMOVED_PREFIX);
  /* As a check names it: a link in an action belongs to that action. */
  const gboolean is_own = source->height == 0 && source->object->role != DIO_ROLE_VALUE;
  const char *property = is_own ? source->path : source->property;
  DIO_ARRAY_FOREACH (const Taker, taker, source->takers) {
    DioObject *object = is_own ? source->object : taker->component;
    if ((taker->effective || is_marked) && taker->expectation->outcome == DIO_OUTCOME_GONE) {
      dio_note (relink->document, DIO_PROBLEM_BROKEN_LINK, object, property,
                _ ("the link to “%s” is now broken"), source->text);
      return;
    }
    if (taker->effective && taker->expectation->outcome == DIO_OUTCOME_BROKEN && is_marked) {
      dio_note (relink->document, DIO_PROBLEM_BROKEN_LINK, object, property,
                _ ("the broken link “%s” is marked as removed, since it would now reach another "
                   "instance"),
                source->text);
      return;
    }
  }
}

static void note_if_guessed (const DioRelink *relink, const Source *source, gboolean overridden) {
  if (source->is_guess && (overridden || !g_str_equal (source->text, source->new_text)) &&
      !g_str_has_prefix (source->new_text, DIO_REMOVED_PREFIX))
    dio_note (relink->document, DIO_PROBLEM_OTHER,
              g_array_index (source->takers, Taker, 0).component, source->property,
              _ ("“%s” was taken for a link, and rewritten to keep its target"), source->text);
}

gboolean dio_relink_repair_links (DioRelink *relink, GError **error) {
  g_autoptr (GPtrArray) sources = find_sources (relink);
  for (guint i = 0; i < sources->len; i++)
    choose_text (relink, sources->pdata[i]);
  g_autoptr (DioBatch) writes = dio_batch_new (NULL);
  DIO_POINTER_FOREACH (const Source, source, sources)
    if (!g_str_equal (source->text, source->new_text))
      dio_batch_add (writes, source->object, source->path, source->new_text);
  dio_batch_write_strings (writes, relink->document);
  guint n_overrides = 0;
  for (guint i = 0; i < sources->len; i++) {
    const guint n_before = n_overrides;
    if (!make_up_difference (relink, sources->pdata[i], &n_overrides, error))
      return FALSE;
    note_if_broken (relink, sources->pdata[i]);
    note_if_guessed (relink, sources->pdata[i], n_overrides > n_before);
  }
  return TRUE;
}
