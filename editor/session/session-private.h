/* The session's state, shared by the files that each do one of its jobs. */
#pragma once

#include "assets/asset-watch-internal.h"
#include "session/anchor.h"
#include "session/session.h"
#include "session/tweaks.h"

typedef struct {
  DioPickFunc func; /* NULL while the eyedropper is off. */
  gpointer user_data;
  DioKind kind;
  char *target_type;
} DioPick;

typedef struct DioLearning DioLearning;

/* What the panels of a live session have yet to hear of. */
typedef struct {
  GHashTable *parents; /* Each entity's generation, by slot. NULL once Play has stopped. */
  gboolean reset;
  guint source, milliseconds;
} DioNews;

struct _DioSession {
  GObject parent_instance;
  /* A weak pointer that all items share: GObject's own cost as much to drop as there are items. */
  DioSession **self_box;
  char *refused_library;
  DioDocument *document;
  DioScene *scene;
  DioObject *chosen_scene; /* Referenced. NULL: whichever is first. */
  GPtrArray *crumbs; /* One for each open template; `chosen_scene` is then the last of them. */
  guint lost_scene_source;
  gboolean awaits_gesture_end;
  guint n_holds;

  GPtrArray *selection;
  GHashTable *selected; /* The same items, by value. */
  gboolean selection_pruned;
  DioScope scope;

  GPtrArray *problems; /* NULL until first asked for. */
  guint recheck_source;

  DioAssetWatch *assets; /* NULL in a live session. */

  DioPick pick;
  DioLearning *learning;

  GHashTable *marks; /* By entity slot. */
  guint n_isolated;

  DioSession *live;  /* Referenced. NULL unless its scene plays. */
  DioTweaks *tweaks; /* Only in a live session, as is the next. */
  DioNews news;
};

/* Items compare by object and entity. */
struct _DioItem {
  GObject parent_instance;
  DioSession **session; /* The session's `self_box`. */
  DioObject *object;
  DioAnchor anchor;
};

guint dio_item_hash (gconstpointer item);
gboolean dio_item_equal (gconstpointer a, gconstpointer b);

/* Both drop what is gone and say whether anything was. `change` is NULL if the scene is as it was.
 */
gboolean dio_session_follow_selection (DioSession *self, const DioSceneChange *change);
gboolean dio_session_follow_marks (DioSession *self, const DioSceneChange *change);

/* `scene` is its own, or the one that plays. */
void dio_session_watch_assets (DioSession *self, DioScene *scene);

/* `chosen` is a scene, a template, or NULL for the first scene. */
void dio_session_replace_scene (DioSession *self, DioObject *chosen);
GPtrArray *dio_crumbs_new (void);

GHashTable *dio_mark_table_new (void);
/* For marks that were set in an earlier scene of the same object. */
void dio_session_restore_marks (DioSession *self);
void dio_session_clear_marks (DioSession *self);
