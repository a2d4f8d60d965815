/* A type is described once, as data. Reading, validation, the inspector, overrides and the schema
 * all come from that description. In every descriptor, zero is the usual case. */
#pragma once

#include "../types/value.h"

DIO_BEGIN_PUBLIC

/* Each kind, with the C type that holds it in a type's property struct. */
typedef enum {
  DIO_KIND_ANY,       /* const DioValue *: any JSON. */
  DIO_KIND_BOOL,      /* gboolean */
  DIO_KIND_INT,       /* gint32, or gint64 with 64 `bits`. */
  DIO_KIND_FLOAT,     /* float, or double with 64 `bits`. */
  DIO_KIND_STRING,    /* const char *, never NULL */
  DIO_KIND_FILE,      /* const char *: as written; see dio_instance_find_file (). */
  DIO_KIND_ENUM,      /* gint32: an index in `choices`. */
  DIO_KIND_VECTOR,    /* float[length] */
  DIO_KIND_IVECTOR,   /* gint32[length] */
  DIO_KIND_COLOR,     /* float[length], 0 to 1 whatever the file's scale. */
  DIO_KIND_STRUCT,    /* The struct that `members` describes, in place. */
  DIO_KIND_EMBEDDED,  /* const DioData *, or NULL */
  DIO_KIND_RESOURCE,  /* const char *: an ID or ""; see dio_instance_follow (). */
  DIO_KIND_COMPONENT, /* const char *: a path or ""; see dio_instance_follow (). */
  DIO_KIND_ENTITY,    /* const char *: a path or ""; see dio_instance_follow_entity (). */
  /* float[length * length], column by column. Once registered it is a struct of vectors, from
   * “Column0” on, that keeps its `length`. Its default is the identity. */
  DIO_KIND_MATRIX,
} DioKind;

#define DIO_KIND_IS_LINK(kind) ((kind) >= DIO_KIND_RESOURCE && (kind) <= DIO_KIND_ENTITY)

typedef enum {
  DIO_PROPERTY_ARRAY = 1 << 0,         /* A DioArray of the kind. */
  DIO_PROPERTY_REQUIRED = 1 << 1,      /* Must be in the file; a link must not be empty. */
  DIO_PROPERTY_RANGED = 1 << 2,        /* A number outside `minimum` to `maximum` is an error. */
  DIO_PROPERTY_UNSIGNED = 1 << 3,      /* NAP declares this integer unsigned. */
  DIO_PROPERTY_BYTES = 1 << 4,         /* A color that the file holds as 0 to 255. */
  DIO_PROPERTY_NOT_NAP = 1 << 5,       /* Diorama's addition to one of NAP's types. */
  DIO_PROPERTY_SPARSE = 1 << 6,        /* Left out of a new object until it is set. */
  DIO_PROPERTY_HIDDEN = 1 << 7,        /* Has an editor of its own, and no inspector row. */
  DIO_PROPERTY_ADVANCED = 1 << 8,      /* Seldom needed: the inspector may fold it away. */
  DIO_PROPERTY_AS_COLOR = 1 << 9,      /* A vector that holds a color. */
  DIO_PROPERTY_NAP_REQUIRED = 1 << 10, /* A link that may be empty here, but not in NAP. */
  DIO_PROPERTY_LIVE = 1 << 11, /* Read anew whenever it is used: setting it in play is enough. */
  DIO_PROPERTY_WEAK = 1 << 12, /* A link that `init` does not use, and so does not depend on. */
  /* Set by the engine on what a definition describes. It has no place in the property struct, and a
   * value that does not fit it is kept with a warning. */
  DIO_PROPERTY_DESCRIBED = 1 << 13,
  /* These declare what a string or a link to a template means, so that edits keep it right. */
  DIO_PROPERTY_ID = 1 << 16,        /* A string that is an ID, but need not name anything. */
  DIO_PROPERTY_PATH = 1 << 17,      /* A string that is a property path in the target of `links`. */
  DIO_PROPERTY_INSTANCES = 1 << 18, /* An array of templates that stands for their instances. */
  DIO_PROPERTY_SPAWNS = 1 << 19,    /* Spawned in the target of `links`, or else in the scene. */
  DIO_PROPERTY_AGENTS = 1 << 20,    /* Spawned in the component's own entity. */
} DioPropertyFlags;

typedef struct {
  guint length;
  const void *items;
} DioArray;

typedef struct DioProperty DioProperty;
struct DioProperty {
  const char *name;  /* As in the file. NULL ends a list. */
  const char *label; /* Mark with N_(). NULL: made from the name. */
  const char *blurb; /* Mark with N_(). */
  DioKind kind;
  DioPropertyFlags flags;
  gsize offset;
  double initial[4];              /* The default of a boolean, number, enum, vector or color. */
  const char *initial_text;       /* The default of a string. Of a float: what new objects get. */
  guint length;                   /* Axes or channels. */
  double minimum, maximum;        /* Without DIO_PROPERTY_RANGED they only bound dragging. */
  double step;                    /* Change for one pixel of dragging. */
  const char *unit;               /* Shown after the number, such as "°". */
  const char *const *choices;     /* An enum's names, or a file's glob patterns; NULL ends them. */
  const char *target;             /* The type that a link or embedded object must be. NULL: any. */
  const DioProperty *members;     /* Of a struct. */
  gsize size;                     /* Of a struct. */
  const char *const *older_names; /* Also read, and kept as they are spelled; NULL ends them. */
  /* Older files hold an object here, whose member of this name counts. For a link, "" says that
   * they hold a number, which arrives as the link's text. */
  const char *older_wrapper;
  /* For a string: what the inspector offers when it is asked to, as a struct whose keys are the
   * texts and whose members are their labels. The caller owns it. `self` may be { 0 }. */
  DioValue *(*suggest) (DioScene *scene, DioInstance self);
  gsize bits; /* Of an integer: 8, 16 or 64. Of a float: 64. Zero is 32. */
  /* For DIO_PROPERTY_PATH and DIO_PROPERTY_SPAWNS: the names of links beside it; NULL ends them. */
  const char *const *links;
  gpointer reserved[1];
};

typedef enum {
  DIO_ROLE_RESOURCE,
  DIO_ROLE_COMPONENT,
  DIO_ROLE_ENTITY,
  DIO_ROLE_SCENE,
  DIO_ROLE_GROUP,
  DIO_ROLE_ENTRY, /* One item of a scene's Entities. It has no ID. */
  DIO_ROLE_VALUE, /* The value of an override. */
} DioRole;

typedef enum {
  DIO_TYPE_ABSTRACT = 1 << 0, /* Only a base and a link target. */
  DIO_TYPE_EMBEDDED = 1 << 1, /* Only makes sense inside another object, as a uniform does. */
  /* Its `update` may run on several threads, each with a part of the span. It may then touch only
   * its own states and its own entities' local poses, and call what runtime.h offers. Inherited
   * along with `update`. */
  DIO_TYPE_PARALLEL = 1 << 2,
  /* Its `guide` runs for all its instances, up to 500. Inherited along with `guide`. */
  DIO_TYPE_ALWAYS_GUIDES = 1 << 8,
} DioTypeFlags;

/* What the stock types have as their `marker`. */
enum {
  DIO_MARKER_TRIGGER = 10,
  DIO_MARKER_SOUND = 20,
  DIO_MARKER_LIGHT = 30,
  DIO_MARKER_CAMERA = 40,
};

typedef struct DioType DioType;
typedef struct DioGuide DioGuide;

/* The initialized, active instances of one type, as parallel arrays. Rows move whenever the scene
 * changes: keep handles, never pointers into a span. */
typedef struct {
  guint length;
  void *states; /* `length` times the type's `state_size`. */
  const void *const *properties;
  const DioEntity *entities;
  const DioInstance *instances;
  const DioType *type; /* Theirs, which may derive from the one that has the hook. */
  gpointer reserved[1];
} DioSpan;

/* A derived type's property struct and state begin with those of its base. It inherits the base's
 * properties, role, requirements, and whichever hooks, icon and category it leaves unset. */
struct DioType {
  const char *name;                     /* As in the file. */
  const char *base;                     /* Registered before this one. */
  const char *label, *blurb, *category; /* Mark with N_(). */
  const char *icon;                     /* An icon name. */
  DioRole role;
  DioTypeFlags flags;
  const DioProperty *properties;
  gsize properties_size;
  gsize state_size;            /* Zeroed before `init`. */
  const char *const *requires; /* Sibling types, which initialize and update first. */
  const char *const *after;    /* Types all of whose instances initialize and update first. */

  /* Runs in every mode, after what the instance links to. It moves nothing and opens nothing.
   * `properties` lasts until `finish`. After a failure, `finish` is not called. */
  gboolean (*init) (DioScene *scene, DioInstance self, const void *properties, void *state,
                    GError **error);
  /* Undoes `init`, before that of anything that the instance links to is undone. */
  void (*finish) (DioScene *scene, DioInstance self, void *state);
  /* The next seven run only in play, for resources as for components. `start` runs before frame 1,
   * or at the end of the frame in which the instance was added or first became active. */
  void (*start) (DioScene *scene, DioInstance self, const void *properties, void *state);
  /* At the start of a frame, before any `update`: for what arrives from outside. */
  void (*early_update) (DioScene *scene, const DioSpan *span, double seconds);
  void (*update) (DioScene *scene, const DioSpan *span, double seconds);
  void (*late_update) (DioScene *scene, const DioSpan *span, double seconds);
  /* Undoes `start`, before `finish`: at the end of the frame in which the instance was killed or
   * removed, while all that was killed with it is still there; or when the scene is freed. */
  void (*destroy) (DioScene *scene, DioInstance self, const void *properties, void *state);
  /* A started instance has stopped being active, or is so again. */
  void (*toggled) (DioScene *scene, DioInstance self, const void *properties, void *state,
                   gboolean active);
  /* After a property that is not DIO_PROPERTY_LIVE was driven or released. `properties` lasts until
   * the next change. Without this hook, or if it returns FALSE, the instance is destroyed,
   * finished, initialized and started again; so is what links to it, if it is a resource. */
  gboolean (*changed) (DioScene *scene, DioInstance self, const void *properties, void *state,
                       const char *property);
  /* Adds to a draw list, in every mode. The list keeps what it gets until the instance changes or
   * is touched, and shows it only when it is in view. */
  void (*draw) (DioScene *scene, const DioSpan *span, DioDrawList *list);
  /* How far from its entity's origin, in local units, the instance draws. With this hook `draw`
   * runs for each picture instead, and only for the instances that are in view. */
  float (*get_reach) (const void *properties, const void *state);
  /* The gettext domain of its labels and blurbs. NULL: Diorama's. */
  const char *domain;
  /* Yours. Hooks find it in a span's `type`, or through dio_instance_get_type (). Inherited. */
  gpointer user_data;
  /* Draws in the editor's viewport, and changes nothing: see render/guide.h. It runs for each
   * picture, for what is selected and for an instance whose marker shows. */
  void (*guide) (DioScene *scene, DioInstance self, const void *properties, void *state,
                 DioGuide *guide);
  /* Above 0, the viewport shows `icon` at the entity: that of the highest, if it has several. */
  gsize marker;
  /* Carries out an action, which has these properties and is embedded in the component `self`.
   * `other` is the entity that set it off. FALSE skips the rest of its list. */
  gboolean (*act) (DioScene *scene, DioInstance self, const void *properties, DioEntity other);
  gpointer reserved[4];
};

#define DIO_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Copies `description`; what it points to must last for ever. Register before opening documents.
 * Returns the registered type, which is the one that every other function takes. It is borrowed for
 * ever. It takes the place of NAP's type of the same name, and keeps that one's other members. */
const DioType *dio_type_register (const DioType *description, GError **error);
/* A registered type or one of NAP's own, borrowed for ever; NULL if none has that name. For those
 * of a project, see dio_document_find_type (). */
const DioType *dio_type_find (const char *name);
/* All of those, each after the types that it must follow. Borrowed. */
const DioType *const *dio_types_list (guint *length);
/* Whether it is that type or derives from it. FALSE for NULL. */
gboolean dio_type_is_a (const DioType *type, const char *name);
/* The base's first. Borrowed. */
const DioProperty *const *dio_type_get_properties (const DioType *type, guint *length);

/* A property's default, which the caller owns. The first is for one item, if the property is an
 * array. */
DioValue *dio_property_new_item (const DioProperty *property);
DioValue *dio_property_new_value (const DioProperty *property);

/* Translated. The label falls back on the name. All three are borrowed. */
const char *dio_type_get_label (const DioType *type);
const char *dio_type_get_blurb (const DioType *type);
const char *dio_type_get_category (const DioType *type);
/* Of a registered type's property or member: translated and borrowed, or NULL if it has none. */
const char *dio_property_get_label (const DioProperty *property);
const char *dio_property_get_blurb (const DioProperty *property);
/* "nap::RenderTarget" gives "Render Target". The caller frees it. */
char *dio_label_from_name (const char *name);

/* An object's decoded properties. Immutable, and shared by all instances that do not override. */
typedef struct DioData DioData;
/* NULL for an unknown type, as are its properties. All three are borrowed from the data. */
const DioType *dio_data_get_type (const DioData *data);
const char *dio_data_get_type_name (const DioData *data);
const void *dio_data_get_properties (const DioData *data);

DIO_END_PUBLIC
