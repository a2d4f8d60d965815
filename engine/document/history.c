/* The primitive changes of the text, and undo. Each record is its own inverse.
 *
 * A record fits only the very text that it left. So when Save As rewrites file paths, that change
 * lies on top of the history: it is lifted for an undo or a redo and then worked out anew, until
 * the next step takes it in. Above that lies, in the same way, what follows a changed library. */
#include "document/borrowed-private.h"
#include "document/companion-private.h"
#include "document/history-internal.h"
#include "document/moves-private.h"
#include "document/resolve-private.h"
#include "document/shifts-private.h"

#include <glib/gi18n-lib.h>

#define NEVER G_MAXUINT

typedef struct {
  DioNode *node;
  /* A splice: `text` is to take the place of `length` bytes. */
  char *text;
  gsize offset, length;
  gboolean is_quiet;
  /* Otherwise the node is to leave its list, or to return to it. */
  guint position;
  gboolean detached; /* The record then owns the node. */
  /* Or nothing changes, and trails hear of this. */
  DioShift *shift;
  gboolean shifted;
  /* Or the companion is to take this state. */
  DioValue *state;
  DioCompanionKind companion;
} Record;

typedef struct {
  GArray *moves; /* Of files; NULL for none. */
  guint home;    /* The index of the folder that the paths start from after it. */
  char *label;
  GArray *records;
  char *remark;
  guint n_remarked;  /* How many records it had when it got the remark. */
  gboolean is_aside; /* It changes only the companion. */
} Step;

typedef struct {
  guint n_records, n_notes, n_moves;
} Mark;

struct DioHistory {
  GArray *steps;
  guint position, saved_position;
  Step open;     /* Being recorded. */
  GArray *marks; /* One for each begin that has not ended. */
  gboolean in_gesture;
  GArray *unsaved_moves;

  GPtrArray *former_homes; /* The folders that the document has left; NULL stands for none. */
  DioRebaseFunc rebase;
  GArray *rebasing, *following; /* The records on top. */
  guint rebased_at;             /* Where they come among those of the open step. */
  DioMoment *moment;
  DioCompanion *companions[DIO_N_COMPANIONS];
};

static void clear_record (gpointer data) {
  Record *record = data;
  g_free (record->text);
  g_clear_pointer (&record->shift, dio_shift_unref);
  dio_value_free (record->state);
  if (record->detached)
    dio_node_free (record->node);
}

static GArray *new_records (void) {
  return dio_array_new_full (sizeof (Record), clear_record);
}

static void clear_step (gpointer data) {
  Step *step = data;
  g_clear_pointer (&step->moves, g_array_unref);
  g_free (step->label);
  g_free (step->remark);
  g_array_unref (step->records);
}

DioHistory *dio_history_new (void) {
  DioHistory *history = g_new0 (DioHistory, 1);
  history->steps = dio_array_new_full (sizeof (Step), clear_step);
  history->moment = dio_moment_new ();
  history->open.records = new_records ();
  history->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  history->unsaved_moves = dio_file_moves_new ();
  history->former_homes = g_ptr_array_new_with_free_func (g_free);
  history->rebasing = new_records ();
  history->following = new_records ();
  return history;
}

void dio_history_free (DioHistory *history) {
  for (guint i = 0; i < DIO_N_COMPANIONS; i++)
    if (history->companions[i] != NULL)
      history->companions[i]->free (history->companions[i]);
  dio_moment_unref (history->moment);
  g_array_unref (history->steps);
  clear_step (&history->open);
  g_array_unref (history->marks);
  g_array_unref (history->unsaved_moves);
  g_ptr_array_unref (history->former_homes);
  g_array_unref (history->rebasing);
  g_array_unref (history->following);
  g_free (history);
}

static void flip (DioDocument *document, Record *record) {
  DioCompanion *companion = document->history->companions[record->companion];
  if (record->state != NULL) {
    record->state = companion->swap (companion, record->state);
    return;
  }
  if (record->shift != NULL) {
    dio_moment_advance (&document->history->moment, record->shift, record->shifted);
    record->shifted = !record->shifted;
    return;
  }
  DioNode *node = record->node;
  if (record->text != NULL) {
    char *old = g_strndup (node->text.bytes + record->offset, record->length);
    dio_node_splice (node, record->offset, record->length, record->text);
    record->length = strlen (record->text);
    g_free (record->text);
    record->text = old;
    dio_node_refresh (document, node);
    /* The root has no object to tell of it, and says who the file is for. */
    document->everything_changed |= node == document->root && !record->is_quiet;
    return;
  }
  GPtrArray *nodes = node->parent->lists[node->list].nodes;
  if (record->detached) {
    g_ptr_array_insert (nodes, (gint) record->position, node);
    node->position = record->position;
    dio_node_decode (document, node);
  } else {
    dio_node_retire (document, node);
    g_ptr_array_remove_index (nodes, record->position);
  }
  record->detached = !record->detached;
  dio_document_touch (document, node->parent->object);
}

static void record (DioDocument *document, Record change) {
  g_assert (document->history->marks->len > 0);
  flip (document, &change);
  g_array_append_val (document->history->open.records, change);
}

void dio_document_splice (DioDocument *document, DioNode *node, const char *from, const char *to,
                          const char *replacement) {
  const gsize length = to - from;
  if (length != strlen (replacement) || memcmp (from, replacement, length) != 0)
    record (document, (Record){ node, g_strdup (replacement), from - node->text.bytes, length });
}

void dio_document_splice_quietly (DioDocument *document, const char *from, const char *to,
                                  const char *replacement) {
  DioNode *root = document->root;
  record (document,
          (Record){ root, g_strdup (replacement), from - root->text.bytes, to - from, TRUE });
}

void dio_document_attach (DioDocument *document, DioNode *parent, const DioNodeList *list,
                          guint position, DioNode *node) {
  node->parent = parent;
  node->list = (guint8) (list - parent->lists);
  record (document, (Record){ .node = node, .position = position, .detached = TRUE });
}

void dio_document_detach (DioDocument *document, DioNode *node) {
  record (document, (Record){ .node = node, .position = dio_node_get_position (node) });
}

void dio_document_shift (DioDocument *document, DioShift *shift) {
  if (document->borrowing->is_shifting) {
    dio_moment_advance (&document->history->moment, shift, FALSE);
    dio_shift_unref (shift);
    return;
  }
  record (document, (Record){ .node = document->root, .shift = shift });
}

DioCompanion *dio_document_get_companion (const DioDocument *document, DioCompanionKind kind) {
  return document->history->companions[kind];
}

void dio_document_set_companion (DioDocument *document, DioCompanionKind kind,
                                 DioCompanion *companion) {
  document->history->companions[kind] = companion;
}

void dio_document_change_companion (DioDocument *document, DioCompanionKind kind, DioValue *state) {
  record (document, (Record){ .node = document->root, .state = state, .companion = kind });
}

DioMoment *dio_document_get_moment (const DioDocument *document) {
  return document->history->moment;
}

/* Those from `floor` on. */
static void flip_all (DioDocument *document, GArray *records, guint floor, gboolean backwards) {
  dio_document_hold (document);
  for (guint i = floor; i < records->len; i++)
    flip (document, &g_array_index (records, Record, backwards ? records->len - 1 - i + floor : i));
  dio_document_release (document);
}

void dio_document_look_back (DioDocument *document, void (*func) (DioDocument *document)) {
  const DioHistory *history = document->history;
  const guint floor = g_array_index (history->marks, Mark, history->marks->len - 1).n_records;
  flip_all (document, history->open.records, floor, TRUE);
  func (document);
  flip_all (document, history->open.records, floor, FALSE);
}

const DioLoan *dio_document_find_written_loan (const DioDocument *document) {
  const DioHistory *history = document->history;
  const GArray *records = history->open.records;
  const DioLoan *loan = NULL;
  for (guint i = g_array_index (history->marks, Mark, history->marks->len - 1).n_records;
       loan == NULL && i < records->len && dio_document_get_n_borrowed (document) > 0; i++)
    loan = dio_document_find_loan (document, g_array_index (records, Record, i).node);
  return loan;
}

gboolean dio_document_move_files (DioDocument *document, const GArray *moves, GError **error) {
  DioHistory *history = document->history;
  g_return_val_if_fail (history->marks->len > 0 && !history->in_gesture, FALSE);
  if (!dio_file_moves_make (moves, FALSE, history->unsaved_moves, error))
    return FALSE;
  if (history->open.moves == NULL)
    history->open.moves = dio_file_moves_new ();
  DIO_ARRAY_FOREACH (const DioFileMove, move, moves)
    dio_file_moves_add (history->open.moves, move->from, move->to);
  return TRUE;
}

GArray *dio_history_get_unsaved_moves (DioHistory *history) {
  return history->unsaved_moves;
}

static void take_in (DioHistory *history, GArray *layer) {
  gsize length = 0;
  g_autofree Record *records = g_array_steal (layer, &length);
  g_array_insert_vals (history->open.records, history->rebased_at, records, (guint) length);
}

static void lift (DioDocument *document, GArray *layer) {
  flip_all (document, layer, 0, TRUE);
  g_array_set_size (layer, 0);
}

/* Between these, changes go into a layer on top, which is empty. */
static void open_layer (DioHistory *history) {
  g_array_append_vals (history->marks, &(Mark){ 0 }, 1);
}

static void close_layer (DioHistory *history, GArray **layer) {
  g_array_set_size (history->marks, 0);
  GArray *empty = *layer;
  *layer = history->open.records;
  history->open.records = empty;
}

static gboolean is_behind (DioDocument *document, const char *path) {
  const DioLibraryHooks *hooks = document->borrowing->hooks;
  return hooks != NULL && hooks->is_behind (document, path);
}

static void lay_following (DioDocument *document, const char *path) {
  DioHistory *history = document->history;
  if (!is_behind (document, path))
    return;
  lift (document, history->following);
  open_layer (history);
  document->borrowing->hooks->follow (document, path);
  close_layer (history, &history->following);
}

void dio_document_catch_up (DioDocument *document) {
  const DioHistory *history = document->history;
  if (!is_behind (document, document->path) || history->in_gesture)
    return;
  if (history->marks->len > 0) {
    document->borrowing->hooks->follow (document, document->path);
    return;
  }
  lay_following (document, document->path);
  dio_document_notify (document);
}

GString *dio_document_assemble_unfollowed (DioDocument *document) {
  GArray *layer = document->history->following;
  const gboolean can_lift = document->history->open.records->len == 0;
  dio_document_hold (document);
  flip_all (document, layer, can_lift ? 0 : layer->len, TRUE);
  GString *text = dio_node_assemble (document->root);
  flip_all (document, layer, can_lift ? 0 : layer->len, FALSE);
  dio_document_release (document);
  return text;
}

static void discard (DioDocument *document, Mark mark) {
  if (document->history->open.moves != NULL)
    dio_file_moves_take_back (document->history->open.moves, mark.n_moves,
                              document->history->unsaved_moves);
  GArray *records = document->history->open.records;
  flip_all (document, records, mark.n_records, TRUE);
  g_array_set_size (records, mark.n_records);
  if (mark.n_records < document->history->open.n_remarked)
    g_clear_pointer (&document->history->open.remark, g_free);
  g_ptr_array_set_size (document->notes, (gint) MIN (mark.n_notes, document->notes->len));
}

static gboolean are_aside (const GArray *records) {
  DIO_ARRAY_FOREACH (const Record, record, records)
    if (record->state == NULL || record->companion != DIO_COMPANION_PREVIEW)
      return FALSE;
  return TRUE;
}

/* Whether the text at the history's position is what was saved. */
static gboolean is_at_saved_text (const DioHistory *history) {
  const guint saved = history->saved_position;
  for (guint i = MIN (history->position, saved);
       saved != NEVER && i < MAX (history->position, saved); i++)
    if (!g_array_index (history->steps, Step, i).is_aside)
      return FALSE;
  return saved != NEVER;
}

static void close_step (DioDocument *document) {
  DioHistory *history = document->history;
  if (history->open.records->len == 0)
    return;
  dio_document_drop_redo (document);
  history->position++;
  history->open.is_aside = are_aside (history->open.records);
  take_in (history, history->following);
  take_in (history, history->rebasing);
  history->open.home = history->former_homes->len;
  g_array_append_val (history->steps, history->open);
  history->open = (Step){ .records = new_records () };
}

void dio_document_begin (DioDocument *document, const char *label) {
  DioHistory *history = document->history;
  if (history->marks->len == 0 && history->open.records->len == 0) {
    g_free (history->open.label);
    history->open.label = g_strdup (label != NULL ? label : "");
  }
  if (history->marks->len == 0 && document->borrowing->hooks != NULL)
    document->borrowing->hooks->begin_step (document);
  if (history->marks->len == 0)
    history->rebased_at = history->in_gesture ? 0 : history->open.records->len;
  const Mark mark = { history->open.records->len, document->notes->len,
                      history->open.moves != NULL ? history->open.moves->len : 0 };
  g_array_append_val (history->marks, mark);
}

/* Edits have refused by now to change a borrowed object. This is for what is no such edit. */
static void finish_outermost (DioDocument *document) {
  const DioHistory *history = document->history;
  const DioLoan *loan = dio_document_find_written_loan (document);
  const Mark mark = g_array_index (history->marks, Mark, 0);
  if (loan != NULL) {
    g_autofree char *cause = dio_document_refuse_loan (document, loan);
    discard (document, mark);
    dio_problems_add (document->notes, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, NULL, "", "%s",
                      cause);
    return;
  }
  g_autoptr (GPtrArray) shifts = g_ptr_array_new ();
  for (guint i = mark.n_records; i < history->open.records->len; i++)
    if (g_array_index (history->open.records, Record, i).shift != NULL)
      g_ptr_array_add (shifts, g_array_index (history->open.records, Record, i).shift);
  if (document->borrowing->hooks != NULL && !document->borrowing->is_copied &&
      history->open.records->len > mark.n_records)
    document->borrowing->hooks->end_step (document, shifts);
}

gboolean dio_document_end (DioDocument *document, gboolean keep) {
  DioHistory *history = document->history;
  g_return_val_if_fail (history->marks->len > 0, FALSE);
  if (!keep)
    discard (document, g_array_index (history->marks, Mark, history->marks->len - 1));
  else if (history->marks->len == 1)
    finish_outermost (document);
  g_array_set_size (history->marks, history->marks->len - 1);
  if (history->marks->len == 0) {
    document->borrowing->is_copied = FALSE;
    if (!history->in_gesture) {
      close_step (document);
      lay_following (document, document->path);
    }
    dio_document_notify (document);
  }
  return keep;
}

void dio_document_remark (DioDocument *document, const char *text) {
  Step *open = &document->history->open;
  if (open->remark != NULL || open->records->len == 0)
    return;
  open->remark = g_strdup (text);
  open->n_remarked = open->records->len;
}

char *dio_document_take_remark (DioDocument *document) {
  const DioHistory *history = document->history;
  Step *last =
      history->position > 0 ? &g_array_index (history->steps, Step, history->position - 1) : NULL;
  return last != NULL ? g_steal_pointer (&last->remark) : NULL;
}

void dio_document_drop_redo (DioDocument *document) {
  DioHistory *history = document->history;
  if (history->saved_position > history->position)
    history->saved_position = is_at_saved_text (history) ? history->position : NEVER;
  g_array_set_size (history->steps, history->position);
}

void dio_document_continue_step (DioDocument *document) {
  DioHistory *history = document->history;
  if (history->position > 0 && history->marks->len == 0 && !history->in_gesture) {
    if (history->saved_position >= history->position)
      history->saved_position = NEVER;
    Step *last = &g_array_index (history->steps, Step, --history->position);
    const Step empty = history->open;
    history->open = *last;
    *last = empty;
    dio_document_drop_redo (document);
  }
  dio_document_begin (document, NULL);
}

void dio_document_begin_gesture (DioDocument *document) {
  g_return_if_fail (document->history->marks->len == 0);
  document->history->in_gesture = TRUE;
}

void dio_document_rewind_gesture (DioDocument *document) {
  g_return_if_fail (document->history->in_gesture && document->history->marks->len == 0);
  discard (document, (Mark){ 0 });
}

void dio_document_end_gesture (DioDocument *document, gboolean keep) {
  g_return_if_fail (document->history->in_gesture && document->history->marks->len == 0);
  if (!keep)
    discard (document, (Mark){ 0 });
  document->history->in_gesture = FALSE;
  /* Listeners that show the history need to hear of the new step. */
  const GArray *records = document->history->open.records;
  DIO_ARRAY_FOREACH (const Record, record, records) {
    dio_document_touch (document, record->node->object);
    if (record->state != NULL)
      document->history->companions[record->companion]->has_news = TRUE;
  }
  close_step (document);
  lay_following (document, document->path);
  dio_document_notify (document);
}

gboolean dio_document_is_in_gesture (const DioDocument *document) {
  return document->history->in_gesture;
}

static gboolean is_idle (const DioHistory *history) {
  return history->marks->len == 0 && !history->in_gesture;
}

static void lift_layers (DioDocument *document) {
  lift (document, document->history->following);
  lift (document, document->history->rebasing);
}

/* Makes the paths of the present state start from the folder of `path`. */
static void lay_rebasing (DioDocument *document, const char *path, gboolean keep_notes) {
  DioHistory *history = document->history;
  const guint home =
      history->position > 0 ? g_array_index (history->steps, Step, history->position - 1).home : 0;
  if (home == history->former_homes->len)
    return;
  g_autofree char *folder = dio_path_find_folder (path);
  const guint n_notes = document->notes->len;
  open_layer (history);
  history->rebase (document, history->former_homes->pdata[home], folder);
  close_layer (history, &history->rebasing);
  if (!keep_notes)
    g_ptr_array_set_size (document->notes, (gint) n_notes);
}

static void lay_layers (DioDocument *document, const char *path, gboolean keep_notes) {
  lay_rebasing (document, path, keep_notes);
  lay_following (document, path);
}

gboolean dio_history_save_elsewhere (DioDocument *document, const char *path, DioRebaseFunc rebase,
                                     GError **error) {
  DioHistory *history = document->history;
  g_autofree char *old_folder = dio_path_find_folder (document->path);
  g_autofree char *folder = dio_path_find_folder (path);
  if (g_strcmp0 (old_folder, folder) == 0)
    return dio_document_save (document, path, error);
  if (!is_idle (history))
    return dio_fail (error, DIO_ERROR_REFUSED,
                     _ ("cannot save in another folder in the middle of an edit"));
  const guint n_notes = document->notes->len;
  history->rebase = rebase;
  lift_layers (document);
  g_ptr_array_add (history->former_homes, g_steal_pointer (&old_folder));
  lay_layers (document, path, TRUE);
  if (dio_document_save (document, path, error))
    return TRUE;
  g_ptr_array_set_size (document->notes, (gint) n_notes);
  lift_layers (document);
  g_ptr_array_remove_index (history->former_homes, history->former_homes->len - 1);
  lay_layers (document, document->path, FALSE);
  dio_document_notify (document);
  return FALSE;
}

static gboolean cross_step (DioDocument *document, gboolean backwards) {
  DioHistory *history = document->history;
  if (!is_idle (history) || history->position == (backwards ? 0 : history->steps->len))
    return FALSE;
  const Step *step = &g_array_index (history->steps, Step, history->position - backwards);
  g_autoptr (GError) error = NULL;
  if (step->moves != NULL &&
      !dio_file_moves_make (step->moves, backwards, history->unsaved_moves, &error)) {
    dio_problems_add (document->notes, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, NULL, "", "%s",
                      error->message);
    return FALSE;
  }
  lift_layers (document);
  history->position += backwards ? -1 : 1;
  flip_all (document, step->records, 0, backwards);
  lay_layers (document, document->path, FALSE);
  dio_document_notify (document);
  return TRUE;
}

gboolean dio_document_undo (DioDocument *document) {
  return cross_step (document, TRUE);
}

gboolean dio_document_redo (DioDocument *document) {
  return cross_step (document, FALSE);
}

guint dio_document_get_n_steps (const DioDocument *document) {
  return document->history->steps->len;
}

guint dio_document_get_history_position (const DioDocument *document) {
  return document->history->position;
}

const char *dio_document_get_step_label (const DioDocument *document, guint index) {
  g_return_val_if_fail (index < document->history->steps->len, NULL);
  return g_array_index (document->history->steps, Step, index).label;
}

void dio_history_mark_saved (DioHistory *history) {
  g_array_set_size (history->unsaved_moves, 0);
  history->saved_position = history->open.records->len == 0 ? history->position : NEVER;
}

void dio_history_mark_unsaved (DioHistory *history) {
  history->saved_position = NEVER;
}

gboolean dio_document_is_modified (const DioDocument *document) {
  const DioHistory *history = document->history;
  return !is_at_saved_text (history) || !are_aside (history->open.records);
}
