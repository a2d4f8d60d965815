/* A path means an instance only together with the instance that it starts from. If one side
 * moves the start and the other the end, neither side's text will do. So the links of each
 * instance are compared by the numbers of the instances that they reach. There are three passes
 * over the merged file: the first finds the components with a link that reaches the wrong
 * instance, the second spells their links anew as an edit would, and the third records what is
 * still wrong. */
#include "merge/audit-private.h"

/* One link of one instance. */
typedef struct {
  guint64 property;                /* The original component and the path, without indices. */
  const DioMatchedObject *owner;   /* That component; may be NULL. */
  guint number;                    /* Of the instance reached; DIO_END if it is broken. */
  const DioMatchedObject *reached; /* The original of the component reached. */
  DioObject *component, *target;
  DioPlace *end;                /* Of the instance reached, or NULL. */
  DioMergeReference *reference; /* NULL in the merged file. */
  DioKind kind;
  const char *text;
  char *path;
  guint64 source; /* Of `property` and the object that holds the text. */
  gboolean effective;
  gboolean is_retargeted; /* In a side: it reaches another instance than in the base. */
  guint height; /* How far above the instance its override lies; 0 for the template's own. */
} Link;

struct DioLinkLists {
  DioInstances *instances;
  GHashTable *linking[DIO_MERGED + 1]; /* The components that have a path in any layer. */
  GHashTable *lists[DIO_N_SIDES];      /* Of GArray of Link, by the instance's number. */
  /* For each side, a set of hashes: each source that it has pointed elsewhere, and the same
   * together with the new target. */
  GHashTable *retargeted[DIO_N_SIDES];
};

static void clear_link (gpointer link) {
  g_free (((Link *) link)->path);
  dio_place_free (((Link *) link)->end);
}

static Link read_link (const DioLinkLists *self, DioSide side, const DioPlace *place,
                       DioObject *component, const DioPlacedReference *placed) {
  const DioInstances *instances = self->instances;
  g_autofree char *general = dio_property_path_generalise (placed->path);
  g_autoptr (DioPlace) reached = NULL;
  const DioMatchedObject *original = dio_instances_get_original (instances, side, component);
  Link link = {
    .property = dio_hash_text (general, dio_hash_pointer (original, 1)),
    .owner = original,
    .component = component,
    .target = dio_link_resolve (component->document, place, placed->kind.kind,
                                placed->reference->text, &reached, NULL),
    .kind = placed->kind.kind,
    .text = placed->reference->text,
    .path = g_strdup (placed->path),
    .effective = placed->effective,
    .height = placed->holder != NULL ? place->depth - placed->level + 1 : 0,
  };
  const DioMatchedObject *holder = dio_instances_get_matched (instances, side, placed->object);
  link.source = holder != NULL ? dio_hash_pointer (holder, link.property)
                               : dio_hash_text (placed->object->data->id, link.property);
  link.end = g_steal_pointer (&reached);
  link.number = link.end != NULL ? dio_instances_get_number (instances, side, link.end) : DIO_END;
  if (link.number != DIO_END && link.kind == DIO_KIND_COMPONENT)
    link.reached = dio_instances_get_original (self->instances, side, link.target);
  DioPart *owner = side != DIO_MERGED
                       ? instances->comparison->versions[side].parts[placed->object->index]
                       : NULL;
  const DioPart *part = owner != NULL ? dio_part_lookup (owner, placed->reference->path) : NULL;
  link.reference = dio_part_is (part, DIO_PART_REFERENCE) ? part->reference : NULL;
  return link;
}

/* Those of one property stand together, first the ones that are in effect. */
static int compare_links (gconstpointer first, gconstpointer second) {
  const Link *a = first, *b = second;
  if (a->property != b->property)
    return a->property < b->property ? -1 : 1;
  if (a->effective != b->effective)
    return b->effective - a->effective;
  return strverscmp (a->path, b->path);
}

/* NULL if it has none. */
static GArray *list_links (const DioLinkLists *self, DioSide side, guint number) {
  const DioObject *template = dio_instances_find_template (self->instances, side, number);
  g_autoptr (DioPlace) place = NULL;
  GArray *links = NULL;
  for (guint i = 0; i < dio_template_get_n_components (template); i++) {
    DioObject *component = dio_template_get_component (template, i);
    if (!g_hash_table_contains (self->linking[side], component))
      continue;
    if (links == NULL) {
      place = dio_instances_find_place (self->instances, side, number);
      links = g_array_new (FALSE, FALSE, sizeof (Link));
      g_array_set_clear_func (links, clear_link);
    }
    g_autoptr (GArray) placed_references = dio_place_list_links (place, component);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, placed_references) {
      if (!dio_links_to_instance (placed))
        continue;
      const Link link = read_link (self, side, place, component, placed);
      g_array_append_val (links, link);
    }
  }
  if (links != NULL)
    g_array_sort (links, compare_links);
  return links;
}

/* The same for a version, which is listed only once. */
static const GArray *get_links (const DioLinkLists *self, DioSide side, guint number) {
  GArray *links = g_hash_table_lookup (self->lists[side], GUINT_TO_POINTER (number));
  if (links == NULL && (links = list_links (self, side, number)) != NULL)
    g_hash_table_insert (self->lists[side], GUINT_TO_POINTER (number), links);
  return links;
}

/* The links of one property: one, or the items of an array, and those that overrides hide. */
typedef struct {
  Link *items;
  guint n_effective, length;
} Links;

static Links find_links (const GArray *all, guint64 property) {
  guint first = 0;
  for (guint end = all != NULL ? all->len : 0; first < end;) {
    const guint middle = (first + end) / 2;
    if (g_array_index (all, Link, middle).property < property)
      first = middle + 1;
    else
      end = middle;
  }
  Links links = { all != NULL && first < all->len ? &g_array_index (all, Link, first) : NULL };
  for (; links.items != NULL && first + links.length < all->len &&
         links.items[links.length].property == property;
       links.length++)
    links.n_effective += links.items[links.length].effective;
  return links;
}

static gboolean reach_same (const Link *a, const Link *b) {
  return a->number == b->number && a->reached == b->reached;
}

/* Whether any of the first `length` reaches the same. Most are where they were. */
static gboolean contains (Links links, guint length, const Link *link, guint near) {
  for (guint i = 0; i < length; i++)
    if (reach_same (&links.items[(near + i) % length], link))
      return TRUE;
  return FALSE;
}

static gboolean have_same_effect (Links a, Links b) {
  for (guint i = 0; i < MIN (a.n_effective, b.n_effective); i++)
    if (!reach_same (&a.items[i], &b.items[i]))
      return FALSE;
  return a.n_effective == b.n_effective;
}

static void classify_links (Links old, Links new) {
  for (guint i = 0; i < new.length; i++) {
    Link *link = &new.items[i];
    const gboolean is_same =
        link->effective && old.n_effective == new.n_effective
            ? reach_same (link, &old.items[i])
            : contains (old, link->effective ? old.n_effective : old.length, link, i);
    link->is_retargeted = !is_same;
    if (link->reference != NULL && !is_same)
      link->reference->retargeted = TRUE;
    else if (link->reference != NULL && link->number != DIO_END)
      link->reference->has_followed = TRUE;
  }
}

DioLinkLists *dio_link_lists_new (DioInstances *instances) {
  DioLinkLists *self = g_new (DioLinkLists, 1);
  *self = (DioLinkLists){ instances };
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    self->linking[side] =
        dio_document_list_linking (instances->comparison->versions[side].document);
    self->lists[side] = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
    self->retargeted[side] = dio_hash_table_new (NULL);
    dio_instances_add_hosted (instances, side, NULL);
  }
  for (guint number = 0; number < instances->n_numbers; number++) {
    if (dio_instances_find_template (instances, DIO_BASE, number) == NULL)
      continue;
    const GArray *old = get_links (self, DIO_BASE, number);
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      const GArray *new = get_links (self, side, number);
      for (guint i = 0; new != NULL &&i < new->len;) {
        const Links links = find_links (new, g_array_index (new, Link, i).property);
        classify_links (find_links (old, links.items->property), links);
        i += links.length;
      }
    }
  }
  return self;
}

void dio_link_lists_free (DioLinkLists *self) {
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    g_hash_table_unref (self->linking[side]);
    g_hash_table_unref (self->lists[side]);
    g_hash_table_unref (self->retargeted[side]);
  }
  g_free (self);
}

static guint64 hash_target (const Link *link) {
  return dio_hash_pointer (link->reached, dio_hash_number (link->number, link->source));
}

/* The merged tree has made one number of two where both sides have added the same instance. */
static void renumber (const DioLinkLists *self, DioSide side) {
  dio_instances_add_hosted (self->instances, side, NULL);
  DIO_TABLE_FOREACH (key, links, self->lists[side]) {
    for (guint i = 0; i < ((GArray *) links)->len; i++) {
      Link *link = &g_array_index ((GArray *) links, Link, i);
      if (link->end != NULL)
        link->number = dio_instances_get_number (self->instances, side, link->end);
      /* Where an override hides it, a link that has only been spelled anew may reach anything. */
      if (link->reference != NULL && link->is_retargeted &&
          (link->effective || !link->reference->has_followed)) {
        dio_hash_table_put (self->retargeted[side], link->source, link);
        dio_hash_table_put (self->retargeted[side], hash_target (link), link);
      }
    }
  }
}

typedef struct {
  DioAudit *audit;
  DioLinkLists *lists;
  GHashTable *misled; /* The merged components with a link that has missed its instance. */
  DioRelink *relink;  /* In the second pass. */
  gboolean is_last_pass;
} Checker;

static gboolean is_quoted (const Link *link) {
  return link->reference != NULL && dio_part_is_quoted (link->reference->part);
}

static void record (Checker *self, guint number, const Link *link) {
  g_autoptr (DioPlace) place =
      dio_instances_find_place (self->audit->instances, DIO_MERGED, number);
  g_autofree char *path = dio_place_describe (place);
  dio_audit_add (self->audit, link->component,
                 dio_instance_record_new (DIO_INSTANCE_LINK, link->path, path));
}

/* What a side's link reaches, in the merged file; NULL if that is gone. */
static DioObject *find_target (const Checker *self, const Link *link) {
  DioObject *template =
      dio_instances_find_template (self->audit->instances, DIO_MERGED, link->number);
  if (link->kind != DIO_KIND_COMPONENT)
    return template;
  for (guint i = 0; i < dio_template_get_n_components (template); i++)
    if (dio_instances_get_original (self->audit->instances, DIO_MERGED,
                                    dio_template_get_component (template, i)) == link->reached)
      return dio_template_get_component (template, i);
  return NULL;
}

static gboolean is_instance_disputed (const Checker *self, guint number) {
  const DioInstanceNode *instance = dio_instances_find (self->audit->instances, DIO_MERGED, number);
  return instance != NULL && dio_audit_is_disputed (self->audit, instance);
}

static gboolean is_disputed (const Checker *self, const Link *link) {
  return is_instance_disputed (self, link->number) ||
         (link->reached != NULL && link->reached->outcome.rescued);
}

/* Whether it is a guess where a side has taken the instance, or one around it. */
static gboolean is_guess (const Checker *self, guint number) {
  const DioInstances *instances = self->audit->instances;
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++) {
    for (const DioInstanceNode *at = dio_instances_find (instances, side, number); at != NULL;
         at = dio_instances_get (instances, side, at->parent)) {
      const DioInstanceNode *old = dio_instances_find (instances, DIO_BASE, at->number);
      if (old != NULL && (old->doubted[DIO_OURS] || old->doubted[DIO_THEIRS]))
        return TRUE;
    }
  }
  return FALSE;
}

/* `link` is one of that merged instance, and is to reach what `wanted` does. */
static void expect (Checker *self, guint number, const Link *link, const Link *wanted) {
  const DioInstances *instances = self->audit->instances;
  if (is_disputed (self, link) || is_disputed (self, wanted) || is_quoted (wanted))
    wanted = link;
  const DioObject *target = reach_same (link, wanted) ? link->target : find_target (self, wanted);
  /* A broken link is an error, and so a conflict if no side has it. */
  const gboolean is_right = target != NULL ? reach_same (link, wanted) : link->target == NULL;
  if (!is_right && self->is_last_pass)
    record (self, number, link);
  else if (!is_right && !is_guess (self, number) && !is_guess (self, wanted->number))
    g_hash_table_add (self->misled, link->component);
  if (self->relink == NULL || !g_hash_table_contains (self->misled, link->component) ||
      (is_right && target == NULL))
    return;
  g_auto (DioAddress) owner = { dio_instances_find_place (instances, DIO_MERGED, number),
                                g_strdup (link->component->data->id) };
  g_auto (DioAddress) end = {
    is_right ? dio_place_copy (link->end)
             : dio_instances_find_place (instances, DIO_MERGED, wanted->number),
    target != NULL && wanted->kind == DIO_KIND_COMPONENT ? g_strdup (target->data->id) : NULL
  };
  dio_relink_expect (self->relink, &owner, link->kind, link->text, target != NULL ? &end : NULL);
}

/* Whether a side has written a link to that instance, though an override may hide it there. */
static gboolean is_new_target (const Links *in, DioSide side, const Link *link, guint near) {
  return contains (in[side], in[side].length, link, near) &&
         !contains (in[DIO_BASE], in[DIO_BASE].length, link, near);
}

/* Both sides have changed what the property reaches. An override hides a change further in, and a
 * list may have the items of both; but one text cannot reach two instances. */
static void check_both (Checker *self, guint number, const Links *in) {
  const Links ours = in[DIO_OURS], theirs = in[DIO_THEIRS], merged = in[DIO_MERGED];
  const gboolean is_single = ours.n_effective == 1 && theirs.n_effective == 1 &&
                             merged.n_effective == 1 &&
                             strpbrk (merged.items->path, "0123456789") == NULL;
  gboolean is_recorded = FALSE;
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    for (guint i = 0; i < in[side].length; i++)
      is_recorded |= is_quoted (&in[side].items[i]);
  for (guint i = 0; i < merged.n_effective; i++) {
    const Link *link = &merged.items[i];
    if (is_single && !is_recorded && ours.items->height != theirs.items->height) {
      expect (self, number, link,
              ours.items->height > theirs.items->height ? ours.items : theirs.items);
      continue;
    }
    expect (self, number, link, link);
    if (!is_recorded && !is_disputed (self, link) && self->is_last_pass &&
        (is_single ||
         (!contains (ours, ours.length, link, i) && !contains (theirs, theirs.length, link, i))))
      record (self, number, link);
  }
}

static gboolean is_retargeted (const Checker *self, DioSide side, guint64 key) {
  return dio_hash_table_get (self->lists->retargeted[side], key) != NULL;
}

/* One side has moved the component to this instance, and the other has pointed its link elsewhere
 * from where it was. That text will do only if it reaches the same from here. */
static gboolean check_moved (Checker *self, guint number, const Links *in) {
  const Links merged = in[DIO_MERGED];
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES && merged.items->owner != NULL; side++) {
    const DioSide other = DIO_OTHER_SIDE (side);
    if (!dio_matched_is_moved_component (merged.items->owner, side) || in[other].length > 0 ||
        !is_retargeted (self, other, merged.items->source))
      continue;
    for (guint i = 0; i < merged.n_effective; i++) {
      const Link *link = &merged.items[i];
      expect (self, number, link, link);
      if (self->is_last_pass && !is_retargeted (self, other, hash_target (link)))
        record (self, number, link);
    }
    return TRUE;
  }
  return FALSE;
}

static void check_property (Checker *self, guint number, const Links *in) {
  gboolean has[DIO_N_SIDES];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    has[side] = dio_instances_find_template (self->audit->instances, side, number) != NULL;
  const Links merged = in[DIO_MERGED];
  DioSide side = has[DIO_OURS] ? DIO_OURS : DIO_THEIRS;
  if (has[DIO_OURS] && has[DIO_THEIRS] && !have_same_effect (in[DIO_OURS], in[DIO_THEIRS])) {
    side = have_same_effect (in[DIO_OURS], in[DIO_BASE]) ? DIO_THEIRS : DIO_OURS;
    if (side == DIO_OURS && !have_same_effect (in[DIO_THEIRS], in[DIO_BASE])) {
      check_both (self, number, in);
      return;
    }
  }
  for (guint i = 0; i < merged.n_effective; i++) {
    const Link *link = &merged.items[i];
    const Link *wanted = in[side].n_effective == merged.n_effective ? &in[side].items[i] : link;
    /* A new instance takes what the other side has done to a link that it only inherits. */
    const gboolean is_inherited =
        wanted->height == 0 || (wanted->reference != NULL && wanted->reference->has_followed);
    const gboolean yields =
        has[DIO_BASE]
            ? is_new_target (in, DIO_OURS, link, i) || is_new_target (in, DIO_THEIRS, link, i)
            : is_inherited && is_retargeted (self, DIO_OTHER_SIDE (side), link->source);
    /* A link that was always broken may come to reach something new. */
    const gboolean was_broken =
        wanted->number == DIO_END && (wanted->reference == NULL || !wanted->reference->removed) &&
        (link->number >= self->audit->instances->trees[DIO_BASE]->len ||
         (link->reached != NULL && link->reached->in.parts[DIO_BASE] == NULL));
    expect (self, number, link,
            was_broken || (yields && (!has[DIO_BASE] || !is_new_target (in, side, wanted, i)))
                ? link
                : wanted);
  }
}

static void check_all (Checker *self) {
  DioLinkLists *lists = self->lists;
  dio_instances_add_hosted (lists->instances, DIO_MERGED, self->audit->merged);
  g_autoptr (GHashTable) linking = dio_document_list_linking (self->audit->merged);
  lists->linking[DIO_MERGED] = linking;
  for (guint number = 0; number < lists->instances->n_numbers; number++) {
    g_autoptr (GArray) merged = list_links (lists, DIO_MERGED, number);
    for (guint i = 0; merged != NULL && i < merged->len;) {
      Links in[DIO_MERGED + 1];
      in[DIO_MERGED] = find_links (merged, g_array_index (merged, Link, i).property);
      for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
        in[side] =
            is_instance_disputed (self, number)
                ? in[DIO_MERGED]
                : find_links (get_links (lists, side, number), in[DIO_MERGED].items->property);
      if (!check_moved (self, number, in))
        check_property (self, number, in);
      i += in[DIO_MERGED].length;
    }
  }
}

void dio_audit_check_links (DioAudit *audit, DioLinkLists *lists) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    renumber (lists, side);
  g_autoptr (GHashTable) misled = g_hash_table_new (NULL, NULL);
  Checker self = { audit, lists, misled };
  check_all (&self);
  if (g_hash_table_size (misled) > 0) {
    const DioEdit edit = dio_edit_begin (audit->merged, "%s", "");
    const guint n_notes = audit->merged->notes->len;
    g_autoptr (DioRelink) relink = dio_relink_new (audit->merged, &(DioRestructuring){ 0 });
    self.relink = relink;
    check_all (&self);
    self.relink = NULL;
    dio_edit_end (&edit, dio_relink_finish (relink, &edit, NULL), NULL);
    g_ptr_array_set_size (audit->merged->notes, (gint) n_notes);
  }
  self.is_last_pass = TRUE;
  check_all (&self);
}
