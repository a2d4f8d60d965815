/* One property: its label, its editor, notes below them, and the rows inside it. A row lasts as
 * long as its field keeps its shape, so that focus and drags survive every change. */
#pragma once

#include "edits/levels-internal.h"
#include "inspector/controls.h"
#include "inspector/sheet.h"

#define DIO_TYPE_ROW (dio_row_get_type ())
G_DECLARE_FINAL_TYPE (DioRow, dio_row, DIO, ROW, GtkBox)

typedef enum {
  DIO_ROW_LEAF,
  DIO_ROW_FOLDING,
  DIO_ROW_BARE, /* Only the rows inside it. */
} DioRowForm;

/* What differs between the rows of numbers, links, arrays and so on. Hooks may be NULL. */
typedef struct {
  DioRowForm form;
  gboolean is_shelf; /* Holds some members of the row around it, whose fields it shares. */
  gsize state_size;
  void (*build) (DioRow *row, gpointer state); /* Fills `editor`. */
  void (*update) (DioRow *row, gpointer state);
  void (*clear) (DioRow *row, gpointer state);
} DioRowKind;

extern const DioRowKind dio_number_row, dio_vector_row, dio_matrix_row, dio_color_row,
    dio_switch_row, dio_enum_row, dio_text_row, dio_file_row, dio_raw_row, dio_link_row,
    dio_struct_row, dio_array_row, dio_embedded_row, dio_bare_row, dio_named_row, dio_advanced_row,
    dio_not_nap_row, dio_rest_row, dio_declared_row;

struct _DioRow {
  GtkBox parent;
  DioSheet *sheet; /* Referenced. */
  const DioRowKind *kind;
  gpointer state;
  char *path;
  char *name;        /* For accessible names and undo steps: "Position", "Lines 2". */
  char *shape;       /* Another shape takes another row. */
  GPtrArray *fields; /* One for each subject; borrowed from the sheet. */
  DioRow *outer;
  guint depth;
  gboolean is_item; /* Of an array, at `position`. */
  guint position;
  gboolean stands_in; /* For `outer`, a named item whose main member it shows. */
  gboolean unfolded;
  guint page;
  DioKind answer;      /* What was last asked for in an array that nothing tells the kind of. */
  int word_width;      /* Of the label's longest word; zero until it is measured. */
  gboolean is_crowded; /* The editor needs all the room that the title can spare. */
  char *error;         /* What the row itself finds wrong, or NULL. */
  char *notes_key;     /* What `notes` shows. */

  GtkWidget *line, *title, *label, *arrow, *editor, *notes, *inner, *pager;
  GtkWidget *key; /* NULL until it is first shown. */
};

/* The rows of a whole sheet. Update them after each refresh of it. */
GtkWidget *dio_row_new_root (DioSheet *sheet);
void dio_row_update_root (DioRow *root);
/* Unfolds and turns pages down to a property, and returns its row or the nearest one around it. */
DioRow *dio_row_uncover (DioRow *row, const char *path);
/* Focuses the editor, and within a vector the axis that `path` names. */
void dio_row_focus (DioRow *row, const char *path);
void dio_row_unfold (DioRow *row, gboolean unfolded);

/* For the kinds. */

const DioField *dio_row_get_field (const DioRow *row, guint subject);
/* The primary subject's, or "" if its value is no text. */
const char *dio_row_get_text (const DioRow *row);
/* The row directly inside that shows `path`, or NULL. */
DioRow *dio_row_find_inner (const DioRow *row, const char *path);
/* Of the subjects' fields at `path`: the row's own, or an axis of it. */
gboolean dio_row_is_mixed (const DioRow *row, const char *path);
const DioField *dio_row_find_overridden (const DioRow *row, const char *path, guint *subject);
/* Of the embedded object that the row shows. NULL if it is unknown, or there is none. */
const DioType *dio_row_get_embedded_type (const DioRow *row);
/* Whether it is a struct that goes by the row of its first member. */
gboolean dio_row_is_untitled (const DioRow *row);
/* Whether its session has DIO_CAN_AUTHOR. */
gboolean dio_row_can_author (const DioRow *row);
/* Takes `value`. */
void dio_row_set (DioRow *row, DioValue *value);
/* Both make a step called "Change" and the row's name. */
gboolean dio_row_apply (DioRow *row, const DioOperation *operation);
gboolean dio_row_edit (DioRow *row, DioSheetFunc func, gconstpointer data);

/* row-kinds.c */
const DioRowKind *dio_row_choose_kind (const DioField *field, const DioField *outer);
/* A struct of as many vectors as each has axes, all of them numbers. */
gboolean dio_field_is_matrix (const DioField *field);
/* The caller owns it. NULL where nothing describes the field. */
DioValue *dio_field_new_default (const DioField *field);

/* row-inner.c: brings the rows inside in line with the fields. */
void dio_row_update_inner (DioRow *row);
DioRow *dio_row_new (DioRow *outer, const DioRowKind *kind, GPtrArray *fields, guint position);
void dio_row_update (DioRow *row);
/* For a row whose name comes from a value. */
void dio_row_rename (DioRow *row);

/* row-named.c. The first two give NULL for an item without a name, or without a main member. */
const char *dio_field_get_item_name (const DioField *item);
const DioField *dio_field_find_main (const DioField *item);
gboolean dio_fields_share_name (const GPtrArray *items);
/* NULL unless `row` is a named item. */
DioRow *dio_row_get_stand_in (const DioRow *row);
/* The item of an array whose line this row shows, or NULL. */
DioRow *dio_row_get_item (DioRow *row);

/* row-shelves.c: the kind of the shelf in `row` on which a member lies, or NULL for none. */
const DioRowKind *dio_row_choose_shelf (const DioRow *row, const DioField *member);
/* Whether a child of the row's field lies inside the row, as it may not for a shelf. */
gboolean dio_row_holds (const DioRow *row, const DioField *member);
/* The caller frees it. */
char *dio_row_name_shelf (const DioRow *row);

/* row-declared.c */
/* Whether a member of the row's field is one of the lists that the shelf takes the place of. */
gboolean dio_row_is_declared_list (const DioRow *row, const DioField *member);
/* The field and the kind of a row on that shelf. NULL if it has none. */
const DioField *dio_row_find_declared_field (const DioRow *shelf, guint index,
                                             const DioRowKind **kind);
/* What such a row, or its stand-in, is for. NULL for any other row. */
const DioDeclared *dio_row_get_declared (const DioRow *row);
void dio_row_add_declared_button (DioRow *row);
/* What that button does: gives it a value, or removes the one that it has. */
void dio_row_give_or_remove (DioRow *row);
/* The text of the note or of the repair below it, or NULL. */
const char *dio_row_describe_declared (const DioRow *row);
void dio_row_add_declared_note (DioRow *row, const char *text);
/* These three are for a row whose path is unset. */
void dio_row_update_unset (DioRow *row);
gboolean dio_row_can_get_value (const DioRow *row);
void dio_row_learn_unset (DioRow *row, const DioSubject *subject, const char *path);

/* row-line.c */
void dio_row_build_line (DioRow *row);
void dio_row_update_title (DioRow *row);
/* Appends `button` to the editor, and returns it. */
GtkWidget *dio_row_add_button (DioRow *row, GtkWidget *button, void (*clicked) (DioRow *row));

/* row-notes.c: problems and overrides. */
void dio_row_update_notes (DioRow *row);

/* row-menu.c */
void dio_row_install_actions (GtkWidgetClass *widget_class);
void dio_row_show_menu (DioRow *row, GtkWidget *anchor);
/* Makes "choice.take" the action of a menu's radio items. Takes a floating `current`. */
void dio_row_add_choice_action (DioRow *row, GVariant *current, GCallback activated);
gboolean dio_row_is_correctable (const DioRow *row);

/* row-overrides.c */
/* The highest among the subjects, at the row's own path or one inside it. */
DioOrigin dio_row_find_origin (const DioRow *row, const char *path);
void dio_widget_show_origin (GtkWidget *widget, DioOrigin origin);
/* Where the value is inherited from, and what Revert would give; or NULL. The caller frees it. */
char *dio_row_describe_override (const DioRow *row);
void dio_row_revert (GtkWidget *row, const char *action, GVariant *path);
/* Takes a path, and an index into its dio_place_list_apply_targets (). */
void dio_row_apply_override (GtkWidget *row, const char *action, GVariant *parameter);
/* Adds reverting and applying, of the row or, for a root, of the whole component. */
void dio_row_add_override_items (DioRow *row, GMenu *menu);

/* row-texts.c */
void dio_row_add_file_items (DioRow *row, GMenu *menu);
void dio_row_move_file (GtkWidget *row, const char *action, GVariant *parameter);

/* row-devices.c */
void dio_row_add_suggestions (DioRow *row);
void dio_row_add_learn_items (DioRow *row, GMenu *menu);
void dio_row_learn (GtkWidget *row, const char *action, GVariant *path);

/* row-parameters.c. The action takes a parameter's ID, or "" for a new one. */
void dio_row_add_parameter_items (DioRow *row, GMenu *menu);
void dio_row_follow (GtkWidget *row, const char *action, GVariant *id);

/* row-keys.c. The action takes the path of an axis, or "" for the whole row. */
void dio_row_update_key (DioRow *row);
void dio_row_add_key_items (DioRow *row, GMenu *menu);
void dio_row_key (GtkWidget *row, const char *action, GVariant *path);

/* row-groups.c */
/* The field's kind, or where that is open, the row's `answer`. */
DioKind dio_row_get_kind (const DioRow *row);
void dio_row_take_answer (GtkWidget *row, const char *action, GVariant *kind);
/* The row's `answer` while its array is empty and nothing else tells its kind, or NULL. */
const DioKind *dio_row_get_answer (const DioRow *row);
void dio_row_move_item (DioRow *item, guint to);
void dio_row_remove_item (DioRow *item);
void dio_row_insert_item (DioRow *array, guint position);

/* row-link.c: what the primary subject's link reaches, as dio_link_resolve () gives it. An empty
 * link gives NULL and no error. */
DioObject *dio_row_resolve (const DioRow *row, DioPlace **place, GError **error);

/* row-targets.c: for a link, or for an array of links, which gets one more. */
const char *dio_row_get_target_type (const DioRow *row);
gboolean dio_row_link_to (DioRow *row, DioObject *object, const DioPlace *place);
void dio_row_choose_target (DioRow *row);
/* Adds the eyedropper to the editor, and has the row take drops. */
void dio_row_accept_targets (DioRow *row);
