/* What the rows of one section show and edit: one object, or several together. */
#pragma once

#include "import/declared-internal.h"
#include "session/editable.h"
#include "widgets/arithmetic.h"

typedef struct {
  DioObject *object;   /* Referenced. */
  const DioType *type; /* As it was at first: the project may come to say otherwise. */
  DioEntity entity;    /* The instance of a component; else { 0 }. */
  DioObject
      *variant;     /* Where it has no instance: a variant that inherits it, or NULL. Referenced. */
  DioField *fields; /* As of the last refresh. */
  GPtrArray *overrides; /* Of DioOverride, likewise. NULL while the template is shown. */
} DioSheetSubject;

typedef struct {
  char *path, *message;
  DioSeverity severity;
  DioProblemKind kind;
} DioSheetProblem;

typedef struct {
  DioSession *session; /* Referenced. */
  GArray *subjects;    /* Of DioSheetSubject; the first is the primary one. */
  GArray *problems;    /* Of DioSheetProblem: those of the primary subject. */
  GArray *drivers;     /* Of DioDriver, likewise. */
  GHashTable *folds;   /* Referenced; outlasts the selection. */
  /* As of the last refresh: text that is committed by selecting something else still goes where
   * the inspector said it would. */
  DioScope scope;
  gboolean is_for_nap; /* Likewise. */
  gboolean frozen;     /* Rows are being rebuilt, so their signals are not a person's doing. */
  gboolean dragging;   /* The session's gesture is this sheet's. */
  char *reveal;        /* A row to show after the next refresh, or NULL. */
  /* Of a lone subject whose material has a shader, and otherwise NULL. See unset.h. */
  DioDeclarations *declarations;
  GHashTable *unset;
  DioSession *dragged_too; /* In Play, the edited session while a drag changes a preview value. */
} DioSheet;

DioSheet *dio_sheet_new (DioSession *session, GHashTable *folds);
DioSheet *dio_sheet_ref (DioSheet *sheet);
void dio_sheet_unref (DioSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioSheet, dio_sheet_unref)

/* `shown` is what was selected: the object itself, or the template that it is seen in. */
void dio_sheet_add (DioSheet *sheet, DioObject *object, DioObject *shown, DioEntity entity);
const DioSheetSubject *dio_sheet_get_subject (const DioSheet *sheet, guint index);
gboolean dio_sheet_has_same_subjects (const DioSheet *a, const DioSheet *b);
/* Where a subject is edited: its instance, a variant that inherits it, or NULL. The caller owns it.
 */
DioPlace *dio_sheet_find_place (const DioSheet *sheet, const DioSheetSubject *subject);
/* That of the primary subject. */
DioPlace *dio_sheet_get_place (const DioSheet *sheet);
/* Reads fields, overrides and problems again. All earlier fields are freed. */
void dio_sheet_refresh (DioSheet *sheet);

/* Where a property of `object` lies in the primary subject, which is that object or embeds it.
 * NULL if it does not. The caller frees the path. */
char *dio_sheet_locate (const DioSheet *sheet, const DioObject *object, const char *property);
/* Whether an override names exactly this property. */
gboolean dio_sheet_has_override_at (const DioSheet *sheet, const char *path);

void dio_sheet_request_reveal (DioSheet *sheet, const char *path);

/* Folds are remembered by type and path. */
gboolean dio_sheet_is_unfolded (const DioSheet *sheet, const char *path, gboolean usually);
void dio_sheet_set_unfolded (DioSheet *sheet, const char *path, gboolean unfolded);

/* Runs `func` for each subject, but once for a template that several share, as one undo step that
 * is called `label` unless a lone edit names it. Reports what went wrong. */
typedef gboolean (*DioSheetFunc) (const DioEditable *editable, const char *path, gconstpointer data,
                                  GError **error);
gboolean dio_sheet_edit (DioSheet *sheet, const char *label, const char *path, DioSheetFunc func,
                         gconstpointer data);
/* The same for an expression that gives each subject another value. They are ranked in the order of
 * the tree, or without instances in that of the selection. It is refused if some cannot differ. */
typedef gboolean (*DioRankedFunc) (const DioEditable *editable, const char *path,
                                   const DioRank *rank, gconstpointer data, GError **error);
gboolean dio_sheet_edit_ranked (DioSheet *sheet, const char *label, const char *path,
                                DioRankedFunc func, gconstpointer data);
/* Between these two, each edit replaces the one before. */
void dio_sheet_begin_drag (DioSheet *sheet);
void dio_sheet_end_drag (DioSheet *sheet, gboolean keep);

/* The primary subject's value as it is now. The caller owns it. NULL if there is none. */
DioValue *dio_sheet_read (const DioSheet *sheet, const char *path);

/* Of a template, or of the entity of a component; { 0 } if the scene has none. */
DioEntity dio_find_first_instance (const DioScene *scene, const DioObject *object);
/* A running instance of the primary subject, or { 0 }. A template's component goes by the agent
 * that is selected, by its first instance, or else by any that was generated. */
DioInstance dio_sheet_find_instance (const DioSheet *sheet);
