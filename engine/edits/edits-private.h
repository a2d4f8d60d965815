#pragma once

#include "document/text-private.h"
#include "edits/edits.h"
#include "edits/files-internal.h"
#include "structure/references-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

/* step.c: one undo step, which is taken back if it breaks what every document must keep. */
typedef struct {
  DioDocument *document;
  guint n_twins, n_loops, n_scenes_over_limit;
} DioEdit;

DioEdit dio_edit_begin (DioDocument *document, const char *label_format, ...) G_GNUC_PRINTF (2, 3);
/* Whether the edit has so far made no duplicate ID, no loop, and no scene past the limits. */
gboolean dio_edit_is_sound (const DioEdit *edit, GError **error);
gboolean dio_edit_end (const DioEdit *edit, gboolean succeeded, GError **error);
/* Sets a DIO_ERROR_REFUSED, and returns FALSE; the second gives NULL. */
gboolean dio_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
#define dio_refuse_null(error, ...) (dio_refuse (error, __VA_ARGS__), NULL)
gboolean dio_require_alive (const DioObject *object, GError **error);
/* The place must be current, and with `below_root` have at least one level. */
gboolean dio_require_place (const DioPlace *place, gboolean below_root, GError **error);
#define dio_note(document, ...)                                                                    \
  dio_problems_add ((document)->notes, DIO_SEVERITY_WARNING, __VA_ARGS__)

/* ids.c */
/* The ID as given, or else one from `stem`. NULL if it cannot be used. The caller frees it. */
char *dio_document_settle_id (DioDocument *document, const char *id, const char *stem, DioRole role,
                              GError **error);
/* Old IDs to new ones; it owns both. */
GHashTable *dio_id_map_new (void);
/* As Napkin spells IDs that no one reads: `stem`, an underscore and eight hex digits, from the
 * document's tag and from `origin`, which says what the ID is for. The caller frees it. */
char *dio_document_generate_id (DioDocument *document, const char *stem, const char *origin);
/* An embedded object may have no ID, but a path to it needs one. */
void dio_object_ensure_id (DioObject *object);
/* "nap::TransformComponent" gives "Transform". The caller frees it. */
char *dio_type_name_get_stem (const char *type_name);
/* Gives each object in `value` a free ID, and adds the changes to `map`. The outermost gets `id`
 * if that is given. An ID is kept if it is free, or held by something inside `replaced`. */
void dio_value_refresh_ids (DioValue *value, DioDocument *document, const char *id,
                            const DioObject *replaced, GHashTable *map);
typedef enum {
  DIO_REWRITE_RESOURCE_LINKS = 1 << 0, /* And the targets of overrides and variants. */
  DIO_REWRITE_INSTANCE_LINKS = 1 << 1,
  DIO_REWRITE_NO_GUESSES = 1 << 2,
} DioRewrite;

/* The text of a link with the IDs in `map` changed, or NULL if it has none. The caller frees it. */
char *dio_link_rename (DioKind kind, const char *text, GHashTable *map);
/* Changes the IDs in `map` wherever the objects refer to them. */
void dio_objects_rewrite_ids (const GPtrArray *objects, GHashTable *map, DioRewrite what);

/* override-store.c */
/* One component of one instance, in the overrides of one holder. */
typedef struct {
  DioObject *holder;
  guint level; /* The depth of the holder's entity in `place`. */
  const DioPlace *place;
  DioObject *component;
} DioSlot;

/* In the instance's own holder: its scene entry, or the template that the place starts at. */
DioSlot dio_slot_of (const DioPlace *place, DioObject *component);
/* In NAP's spelling wherever it has one. `value` is valid there. */
void dio_slot_put (const DioSlot *slot, const char *path, const DioValue *value);
/* Drops what lies at or inside `path`, splitting a vector if need be. */
void dio_slot_drop (const DioSlot *slot, const char *path);
/* Adds attributes as another holder had them. Where both override a property, `yielding` keeps the
 * slot's own. */
void dio_slot_adopt (const DioSlot *slot, const DioValue *attributes, gboolean yielding);
/* The caller owns it. */
DioValue *dio_holder_read_set (const DioObject *holder, gboolean orphaned, guint set);
/* These also remove what they leave empty. */
void dio_holder_erase_set (DioObject *holder, gboolean orphaned, guint set);
void dio_patch_erase (const DioPatch *patch);
void dio_holder_add_orphan (DioObject *holder, const DioValue *set);
void dio_patch_orphan (const DioPatch *patch);

/* older-spellings.c */
/* Where `value` goes if the object has the property under an older name, or in an older wrapper.
 * The caller frees it. */
char *dio_object_respell_path (const DioObject *object, const char *path, const DioValue *value);
/* Puts a property that was just written into a wrapper, if the object's others are in one. */
void dio_object_wrap_like_others (DioObject *object, const char *path);

/* property.c */
/* Whether `value` may stand at `path` of an object, whose value with defaults is `complete`. It is
 * respelled to fit. A component that was added in Play is in no `document` of its own. */
gboolean dio_object_check_value (DioDocument *document, const DioObject *object,
                                 const DioValue *complete, const char *path, DioValue *value,
                                 GError **error);
/* Writes into the object's own text, with whatever defaults have to be spelled out for that. */
gboolean dio_object_store (DioObject *object, const char *path, const DioValue *value);
/* The subject that an edit really applies to: the component around an embedded object, or the
 * member of a group that the path leads into. `path` gets the property there; the caller frees it.
 */
DioSubject dio_subject_normalise (const DioSubject *subject, const char *property, char **path);

/* For a normalized subject. A variant changes a component that it inherits by an override of its
 * own: if that is what the edit is, this gives the subject the variant for a place, which the
 * caller frees afterwards. Otherwise it returns NULL. */
DioPlace *dio_subject_redirect (DioSubject *subject, const char *path);

/* resources.c */
/* A new object's value, with `id`. NULL if the type cannot be made. */
DioValue *dio_document_new_value (DioDocument *document, const char *type_name, const char *id,
                                  GError **error);
/* Into a group or the top level, in Napkin's order if the file is in it. One of `value` and `text`
 * is given. Returns the object. */
DioObject *dio_document_add_object (DioDocument *document, DioObject *group, const DioValue *value,
                                    const char *text);
gboolean dio_entity_add_requirements (DioObject *entity, const DioType *type, GError **error);

/* follow-items.c */
/* One item goes from `from` to `to`; DIO_END stands for outside the array. */
typedef struct {
  guint from, to;
} DioShuffle;

/* Call after shuffling an array in the object's own text, or with `place` as an override there. */
gboolean dio_object_follow_items (const DioEdit *edit, DioObject *object, const DioPlace *place,
                                  const char *array, DioShuffle shuffle, GError **error);

/* Keeps overrides and property paths on their items while whole arrays are replaced. A watch that
 * is made while another exists does nothing, since the outer edit sees to all that it changes. */
typedef struct DioItemWatch DioItemWatch;
DioItemWatch *dio_item_watch_new (DioDocument *document);
void dio_item_watch_free (DioItemWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioItemWatch, dio_item_watch_free)
/* Call before `value` comes to `path`, or leaves it, in the object's text or in any override. */
void dio_item_watch_add (DioItemWatch *watch, DioObject *object, const char *path,
                         const DioValue *value);
gboolean dio_item_watch_finish (DioItemWatch *watch, const DioEdit *edit, GError **error);

/* template-lists.c */
/* Adds a template to each list that stands for the instances of the template `id`. */
void dio_document_extend_lists (DioDocument *document, const char *id, const char *added);
/* For a map from templates to their copies: a list that has either gets the other. */
void dio_document_enlist_copies (DioDocument *document, GHashTable *map);

/* relink.c: keeps links and overrides on their instances through a change of the hierarchy.
 *
 * Before the change, it notes what each link and override that may be affected reaches, and where
 * that will be afterwards. After it, it rewrites those that no longer get there. */

/* An instance of an entity, or with `component`, an ID, one of its components. It owns both. */
typedef struct {
  DioPlace *place;
  char *component;
} DioAddress;

void dio_address_clear (DioAddress *address);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioAddress, dio_address_clear)

/* The callbacks see the hierarchy as it is before the change. All may be NULL. */
typedef struct {
  /* Changes the address to what it will be, or returns FALSE if it will be gone. */
  gboolean (*map) (DioAddress *address, gconstpointer data);
  /* If the address lies in a part that is being copied, changes it to the copy's and returns one
   * more than the depth at which that part starts; otherwise 0. */
  guint (*copy) (DioAddress *address, gconstpointer data);
  gconstpointer data;
  /* Broken links and overrides may come to reach this new child, or anything below it. */
  const DioObject *new_parent;
  guint new_position;
  const DioTarget *replacement; /* For links whose target will be gone. */
  /* The ID of what is moved. A move is refused if a link or an override would lose its target. */
  const char *moved;
  /* If set, the overrides of no other holder can reach what changes. */
  const DioObject *only_holder;
  /* What goes is only dropped, and keeps its position and its ID. So a link to it cannot come to
   * reach something else, and stays as it is for the day that it is restored. */
  gboolean drops;
  gboolean
      deletes; /* A variant that has the deleted entity in place of a child drops that child. */
  gboolean restores; /* Broken links and overrides may come to reach anything. */
} DioRestructuring;

typedef struct DioRelink DioRelink;
DioRelink *dio_relink_new (DioDocument *document, const DioRestructuring *change);
void dio_relink_free (DioRelink *relink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioRelink, dio_relink_free)

/* What may be affected. Call these before the change. */
/* Links and overrides whose paths name this ID. */
void dio_relink_watch_id (DioRelink *relink, const char *id);
/* For a child that comes or goes: those that name it, and links by a bare ID into it. */
void dio_relink_watch_child (DioRelink *relink, DioObject *entity);
/* For one that moves or is copied, also the links that lead out of it. */
void dio_relink_watch_leaving (DioRelink *relink, DioObject *entity);
/* The links that lead out of what is made at run time in instances of these templates. */
void dio_relink_watch_hosted (DioRelink *relink, const GPtrArray *templates);
/* Notes the links that fail in what the components at or below `entity` make. */
void dio_relink_watch_made (DioRelink *relink, DioObject *entity);
/* All links of a component, below `root` or with NULL wherever it is. */
void dio_relink_watch_component (DioRelink *relink, DioObject *component, const DioObject *root);
void dio_relink_watch_holder (DioRelink *relink, DioObject *holder);
/* For a variant that has put `entity` or an heir in place of a child, which is about to be dropped.
 */
void dio_relink_watch_changes (DioRelink *relink, DioObject *variant, const DioObject *entity);
/* For an instance that only `parent`, a variant, and its heirs will move, copy or replace: the
 * overrides that it has from their bases, which stay there and are copied. Call it last. */
void dio_relink_watch_inherited (DioRelink *relink, const DioPlace *place, const DioObject *parent);
/* Changes each DioPlace in the array to what it will be, or to NULL. */
void dio_relink_track (DioRelink *relink, GPtrArray *places);
/* The same for the place of a target, which loses its object if that instance will be gone. */
void dio_relink_track_target (DioRelink *relink, DioTarget *target);
/* States outright what a link is to reach afterwards; with NULL, that its target is gone. */
void dio_relink_expect (DioRelink *relink, const DioAddress *owner, DioKind kind, const char *text,
                        const DioAddress *target);
/* States what the string at a property is to read afterwards. */
void dio_relink_expect_text (DioRelink *relink, const DioAddress *owner, const char *property,
                             const char *text, const char *wanted);
/* Call after the change. */
gboolean dio_relink_finish (DioRelink *relink, const DioEdit *edit, GError **error);

/* For links at or inside `path` that were just written where other instances take them too. Those
 * that the path does not work for get what it reaches from `place`, which may be NULL. */
gboolean dio_component_spread_links (const DioEdit *edit, DioObject *component, const char *path,
                                     const DioPlace *place, GError **error);

/* relink-newcomers.c: gives the links of new instances a target, also of those that these will
 * make. With `before`, the finished relink of the same edit, one that can have none refuses the
 * edit, unless it had none before either. Without, such a link stays broken. */
gboolean dio_template_welcome_children (const DioEdit *edit, const DioRelink *before,
                                        DioObject *parent, const guint *positions, guint length,
                                        GError **error);
/* For a component that has come to its entity. */
gboolean dio_component_welcome (const DioEdit *edit, const DioRelink *before, DioObject *component,
                                GError **error);
/* For what was pasted: DioTargets that are components, or children of one parent. */
gboolean dio_targets_welcome (const DioEdit *edit, const GPtrArray *targets, GError **error);
/* For an object in which `set` was written, which may have it make something else, or elsewhere. */
void dio_component_welcome_made (const DioEdit *edit, DioObject *component, const DioValue *set);

/* hierarchy.c */
/* Lists an entity in a parent's text, and nothing else. */
void dio_template_write_child (DioObject *parent, const char *id, guint position);
void dio_template_erase_child (DioObject *parent, guint position);
/* The property path of a parent's list. */
const char *dio_template_get_list_name (const DioObject *parent);
/* Watches the paths through one position of a parent and its heirs; with `leaves`, all that a child
 * needs which moves or is copied. */
void dio_template_watch_position (const DioObject *parent, guint position, DioRelink *relink,
                                  gboolean leaves);
/* dio_template_find_lister () for an instance. */
DioObject *dio_place_find_lister (const DioPlace *place);
/* Changes the places, of which any may be NULL, to what they will be once `parent` has another
 * child. */
void dio_places_track_insertion (GPtrArray *places, DioObject *parent, guint position);
/* The nearest position at which a parent can take a child: its own come after those it inherits. */
guint dio_template_clamp_position (const DioObject *parent, guint position);
/* Takes the children that are `marked` from a parent, all its own or else all inherited, and keeps
 * `tracked` current. That and `replacement` may be NULL. */
gboolean dio_template_remove_children (const DioEdit *edit, DioObject *parent,
                                       const gboolean *marked, GPtrArray *tracked,
                                       DioTarget *replacement, GError **error);
/* The first level of `place` whose position lies in `parent` or an heir, or DIO_END. */
guint dio_place_find_level (const DioPlace *place, const DioObject *parent);
/* As dio_edit_add_child (), and keeps the places in `tracked`, which may be NULL, current. */
gboolean dio_template_insert_child (const DioEdit *edit, DioObject *parent, DioObject *entity,
                                    guint position, GPtrArray *tracked, GError **error);
/* Writes a whole list of children, or a part of one, as a property edit does. */
gboolean dio_template_set_children (const DioEdit *edit, DioObject *object, const char *path,
                                    const DioValue *value, GError **error);
/* Copies of those that lie below no other, in the order of the hierarchy; NULL if one is outdated.
 */
GPtrArray *dio_places_list_outermost (const GPtrArray *places, GError **error);
/* An ID, or how many there are, for a step's label. The caller frees it. */
char *dio_places_describe (const GPtrArray *places);
/* An entity or a scene whose list can take a child. */
gboolean dio_require_parent (const DioObject *parent, GError **error);

/* unnamed.c: the unnamed variants that hold the differences of instances. */
/* The caller owns it. */
DioValue *dio_variant_new_value (const DioObject *base, const char *id);
/* Adds one to the document, with a new ID and fresh ones for its parts, which `map` gets if given.
 */
DioObject *dio_document_add_unnamed (DioDocument *document, DioValue *value, const DioObject *named,
                                     GHashTable *map);
/* The path of one step, with its index. The caller frees it. */
char *dio_template_spell_child (const DioObject *parent, guint position);
/* Writes what a parent has at a position, and nothing else. NULL drops an inherited child. */
void dio_template_put_child (DioObject *parent, guint position, DioObject *entity);
/* The same for the parent of an instance, and so that trails follow. */
void dio_place_put (const DioPlace *place, DioObject *entity);
/* The template in which a change reaches that instance alone, as far as the one at `level` is
 * concerned: that itself, or an unnamed variant that is made where need be, with one for each level
 * between. Paths and positions stay the same. With `stacks`, none that exists is copied. */
DioObject *dio_place_ensure_own (const DioPlace *place, guint level, gboolean stacks,
                                 GError **error);
/* Takes out the unnamed variants at and above an instance that have nothing left to say. */
void dio_place_tidy (const DioPlace *place);
/* Deletes those that the edit has left without any use. */
void dio_document_sweep (DioDocument *document);
/* For one whose instance an edit takes away in passing: if it has parts of its own, the next sweep
 * makes it a named variant instead. */
void dio_variant_spare (const DioObject *variant);
/* For a component that goes: no variant drops or restores it any more. */
void dio_document_unmention (DioDocument *document, const char *id);
/* Adds a component's ID to one of a variant's lists, or takes it out. */
void dio_variant_mention (DioObject *variant, const char *member, const char *id,
                          gboolean mentions);

/* replace.c */
/* Gives an instance, whose parent's template is to take the change, another template, and keeps the
 * links and overrides that fit. `positions` has the new one of each child, or DIO_END; and `ids`
 * the new IDs of those components that were copied. */
gboolean dio_place_replace (const DioEdit *edit, const DioPlace *place, DioObject *entity,
                            const guint *positions, GHashTable *ids, GError **error);
/* As Make Unique does for a variant: a template that has all the same, and no base. */
gboolean dio_place_flatten (const DioEdit *edit, const DioPlace *place, const char *id,
                            GError **error);
/* Likewise, a template that has the instance's differences on top of `base`. */
gboolean dio_place_switch (const DioEdit *edit, const DioPlace *place, DioObject *base,
                           GError **error);

/* duplicate.c */
/* Points the resource links and the overrides in a copy at the copies in `map`. */
void dio_object_point_at_copies (DioObject *copy, GHashTable *map);

/* pose.c */
void dio_place_compute_world (const DioPlace *place, float world[16]);

/* make-template.c */
/* An override set that reaches into a part of the hierarchy from outside it. */
typedef struct {
  DioObject *holder;
  guint set;
  guint level;     /* The depth of the holder's entity. */
  DioPlace *place; /* From the part's own template. */
  DioObject *component;
  DioValue *attributes;
} DioOuterSet;

GArray *dio_outer_sets_new (void);
/* Adds those of one holder. `level` is the depth of its entity, or of an heir of that, in `part`.
 */
void dio_outer_sets_add (GArray *sets, DioObject *holder, const DioPlace *part, guint level);
/* From the holders above an instance, the innermost first; with `only_parent`, from its parent's
 * template or its own entry alone. The caller frees the array. */
GArray *dio_place_list_outer_sets (const DioPlace *place, gboolean only_parent);

/* unborrow.c */
/* Whether the document can do without what each dio::Library in `deleted` brings. */
gboolean dio_object_check_lends_nothing (const DioObject *deleted, GError **error);
/* What deleting a borrowed object comes to. */
gboolean dio_edit_unborrow (DioObject *borrowed, GError **error);

/* files.c */
/* As dio_document_list_files (), for these objects, and as if the document were in `folder`. */
GArray *dio_objects_list_files (const GPtrArray *objects, const char *folder,
                                DioFileCertainty least);
/* Gives it another path, with a note if it was only a guess. Needs an open step. */
void dio_file_reference_write (const DioFileReference *reference, const char *text);
