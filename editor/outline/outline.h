/* A panel that shows a tree of things: its header and search, its rows, the keyboard, renaming in
 * place, drag and drop, the eyedropper and the shared selection. A subclass says what the tree is.
 */
#pragma once

#include "commands/destination.h"
#include "commands/search.h"
#include "outline/model.h"

/* How a row looks. In every member, zero is the usual case. */
typedef struct {
  char *text;         /* Owned, as are the next two. */
  char *detail;       /* Dimmed, after the text. */
  char *problem;      /* What is broken about it, as a sentence. */
  const char *icon;   /* NULL: that of its object. */
  gboolean thumbnail; /* A picture instead of the icon, where its object has one. */
  gboolean overridden;
  gboolean inherits; /* Overrides, from a template that it shares with other instances. */
  gboolean varies;   /* From its template or its base, in what it is made of. */
  gboolean inactive; /* Disabled in Play, or below something that is. */
} DioRowLook;

void dio_row_look_set_missing (DioRowLook *look, const DioRowKey *key);
void dio_row_look_mark_stand_in (DioRowLook *look, const DioObject *object);

typedef enum {
  DIO_DROP_BEFORE,
  DIO_DROP_INTO,
  DIO_DROP_AFTER,
} DioDropZone;

#define DIO_TYPE_OUTLINE (dio_outline_get_type ())
G_DECLARE_DERIVABLE_TYPE (DioOutline, dio_outline, DIO, OUTLINE, GtkBox)

struct _DioOutlineClass {
  GtkBoxClass parent_class;
  DioTreeFuncs tree; /* Their data is the outline. */
  void (*describe) (DioOutline *self, const DioRowKey *key, DioRowLook *look);
  /* Where a drop on that part of a row leads. Below the last row, the key is the root. */
  DioDestination (*find_destination) (DioOutline *self, const DioRowKey *key, DioDropZone zone);
  /* A double click or Enter. Where this is NULL or returns FALSE, the row is renamed. */
  gboolean (*activate) (DioOutline *self, const DioRowKey *key);
  /* Before the tree is listed for another search. May be NULL. */
  void (*search_changed) (DioOutline *self);
};

/* Texts are translated. */
typedef struct {
  const char *title;
  const char *search_label;
  const char *empty_text;
  gboolean has_marks; /* Its rows have the toggles for hiding and locking. */
} DioOutlineSetup;

/* Fills the list, so the subclass must be ready to answer. */
void dio_outline_setup (DioOutline *self, DioSession *session, const DioOutlineSetup *setup);
void dio_outline_set_title (DioOutline *self, const char *title);
/* Adds a flat button of this type to the header, and returns it. */
GtkWidget *dio_outline_add_button (DioOutline *self, GType type, const char *icon,
                                   const char *label);

DioSession *dio_outline_get_session (DioOutline *self);
/* NULL unless there is one. */
const DioSearch *dio_outline_get_search (DioOutline *self);
/* Whether the search finds an object, by its ID or its type. */
gboolean dio_outline_finds (DioOutline *self, const DioObject *object);

/* As those of the model, but the keyboard focus stays in the list. */
void dio_outline_refresh (DioOutline *self, const DioRowKey *keys, guint n_keys);
void dio_outline_refresh_all (DioOutline *self);
void dio_outline_refresh_part (DioOutline *self, const DioRowKey *key, DioSameEnds same,
                               const GArray *between);
void dio_outline_reset (DioOutline *self);
