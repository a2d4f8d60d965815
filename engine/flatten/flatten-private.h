/* Flattening lists every instance of the source, gives those that NAP can make from one template
 * the same *form*, and writes each form as an entity and the rest as overrides on scene entries.
 * The source is only read. */
#pragma once

#include "structure/references-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

#define DIO_LINK_VALUE_TYPE "nap::ComponentPtrInstancePropertyValue"

typedef struct DioFlatEntity DioFlatEntity;
typedef struct DioFlatComponent DioFlatComponent;
typedef struct DioForm DioForm;

/* A value that one instance has in place of its named template's. It borrows all. */
typedef struct {
  const char *path;
  const DioValue *value;
  const char *type_name; /* NAP's kind of override for it, or NULL if it has none. */
  guint attribute;       /* In the scene entry's set, or DIO_END if it comes from elsewhere. */
} DioFlatPatch;

/* A link to an instance. */
typedef struct {
  const char *path;
  const char *text;   /* In the source. */
  const char *answer; /* In the result. */
  DioFlatEntity *entity;
  DioFlatComponent *component; /* NULL for a link to the entity. */
  gboolean needs_override;     /* None has it yet, and its form's text leads elsewhere. */
} DioFlatLink;

struct DioFlatComponent {
  DioFlatEntity *entity;
  DioObject *object; /* NULL for the transform that an agent lacks. */
  /* These are NULL while they are empty. */
  GArray *baked;     /* The DioFlatPatches that go into its form, in their order. */
  GArray *overrides; /* Those that go to the scene entry, and apply after them. */
  GArray *links;
  guint set;                 /* The entry's set for it, or DIO_END. */
  guint8 has_link_override;  /* In any round so far. */
  guint8 is_named_by_its_id; /* A link has been left as its ID alone. */
};

/* One instance. A *root* stands for a scene, or for the parent of a template that is in none. */
struct DioFlatEntity {
  DioObject *object; /* Its template; for a root, the scene or NULL. */
  DioFlatEntity *parent, *root;
  DioFlatEntity **children;
  DioFlatComponent *components;
  guint n_children, n_components, position;
  guint n_agents; /* Among its children. */
  guint tag;      /* Instances with different tags share no form. */
  gboolean is_singled_out;
  DioForm *form;
};

/* One component of a form. */
typedef struct {
  const char *id;
  gboolean is_original; /* It has the ID that it has in the source. */
  /* For the path of a link, the text that the form holds; and one that an override has. */
  GHashTable *texts, *spare_texts;
} DioFormComponent;

/* One nap::Entity of the result. */
struct DioForm {
  DioObject *named; /* The template that its instances count as; NULL for a root. */
  const DioFlatEntity *first;
  const char *id;
  const char *name; /* The one that all of its instances have been given, or NULL. */
  DioFormComponent *components;
  GHashTable *positions; /* For each ID among its children, a GArray of guint. Made on demand. */
  guint *ordinals;       /* Of each child among those with its ID. Likewise. */
  guint number;
  guint64 distance; /* How much it differs from the text of its template. */
  guint count;      /* Its instances below the root whose links are being spelled. */
};

typedef struct {
  DioDocument *source;
  GStringChunk *strings;
  GPtrArray *values; /* Owns those that no document does. */
  GPtrArray *problems;
  GHashTable *said;

  GHashTable *left_out;     /* The set of objects that NAP cannot hold. */
  GHashTable *baked_groups; /* Those of them that are agent groups in a scene. */
  GPtrArray *entities;      /* Owns them. Each root is followed by all below it. */
  GHashTable *roots;        /* Of each scene. */
  GHashTable *whole_values; /* Of components, with their defaults. */
  GHashTable *value_types;  /* What dio_flat_choose_value_type () has answered. */
  GHashTable *tags;

  GPtrArray *forms;       /* Owns them. */
  GHashTable *families;   /* For each named template its forms, of which the first has its ID. */
  GHashTable *ids;        /* For each ID that has been given out, the source's object or NULL. */
  GHashTable *overridden; /* The set of components that have an override on some entry. */
  guint n_value_ids;

  GHashTable *converted; /* The value that each mesh or image of a model becomes. */
  GHashTable *files;     /* As in a DioFlattened. */
} DioFlattener;

/* model-files.c */
void dio_flat_convert_models (DioFlattener *self);

/* flatten.c */
/* Once for each place and cause. */
void dio_flat_warn (DioFlattener *self, const DioObject *object, const char *property,
                    const char *format, ...) G_GNUC_PRINTF (4, 5);
/* Lasts as long as the flattener. */
static inline const char *dio_flat_keep (DioFlattener *self, const char *text) {
  return g_string_chunk_insert_const (self->strings, text);
}

/* left-out.c */
void dio_flat_find_left_out (DioFlattener *self);
void dio_flat_name_left_out (DioFlattener *self);
gboolean dio_flat_is_left_out (const DioFlattener *self, const char *id);
/* Takes what is left out, and the links to it, from the value that `data` was decoded from. */
void dio_flat_clean (const DioFlattener *self, DioValue *value, const DioData *data);

/* instances.c */
/* Those of a running scene. */
void dio_flat_add_scene (DioFlattener *self, const DioScene *scene);
/* Those of the templates that are in no scene, or that a link names. FALSE past the limits. */
gboolean dio_flat_add_unused (DioFlattener *self);
void dio_flat_entity_free (DioFlatEntity *entity);
/* NAP's type for an override of that property, borrowed; NULL if it cannot override it. `given` is
 * the one that it has now. */
const char *dio_flat_choose_value_type (DioFlattener *self, const DioObject *component,
                                        const char *path, const char *given);
/* Whether the patch is of a property that NAP's type has. It warns if not. */
gboolean dio_flat_admits_patch (DioFlattener *self, const DioObject *component,
                                const DioPatch *patch);

/* forms.c */
/* Gives every instance its form anew, and every form its IDs. */
void dio_flat_find_forms (DioFlattener *self);
/* Keeps it from sharing a form with instances that have not been given the same reason. */
void dio_flat_set_apart (DioFlattener *self, DioFlatEntity *entity, const char *reason);
/* `stem`, or the next free ID after it. */
const char *dio_flat_claim_id (DioFlattener *self, const char *stem, const DioObject *origin);
/* Its ID in the result, which one that has none gets now. */
const char *dio_flat_require_id (DioFlattener *self, const DioFlatComponent *component);
void dio_flat_name_lost_names (DioFlattener *self);

static inline DioFormComponent *dio_flat_component_get_form (const DioFlatComponent *component) {
  return &component->entity->form->components[component - component->entity->components];
}

/* links.c */
/* Finds forms for which every link can be spelled, and spells them. */
void dio_flat_settle (DioFlattener *self);
/* The component that the target of an override reaches in the result, or NULL. */
DioFlatComponent *dio_flat_follow_target (DioFlatEntity *entry, const char *text);
/* The caller frees it. */
char *dio_flat_spell_target (DioFlattener *self, const DioFlatComponent *component);
/* What a form holds for a link that reads `text` in the source. Borrowed. */
const char *dio_flat_choose_text (DioFlattener *self, const DioFormComponent *component,
                                  const char *path, DioKind kind, const char *text);

/* entries.c */
/* Changes the value of the scene entry of an instance. */
void dio_flat_write_entry (DioFlattener *self, DioFlatEntity *entity, DioValue *value);

/* write.c */
/* The whole file. The caller owns it. */
GBytes *dio_flat_write (DioFlattener *self);

/* reprint.c */
/* Validated text without its comments and trailing commas. The caller frees it. */
GString *dio_text_make_strict (const char *text);
/* Prints a value that was read from strict text and changed, with that text wherever it still
 * serves. The caller frees it. */
GString *dio_value_reprint (const DioValue *value, const char *text, const DioTextStyle *style);
