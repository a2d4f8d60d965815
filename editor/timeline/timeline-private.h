/* What the files of the Timeline panel share. Positions are in the pixels of its canvas. */
#pragma once

#include "session/playhead.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define NAMES_WIDTH 172
#define RULER_HEIGHT 22
#define HEAD_HEIGHT 40 /* The ruler, and the markers below it. */
#define ROW_HEIGHT 22
#define WAVE_HEIGHT 36
#define MARGIN 14 /* Before the first time in view. */
#define PEAKS_A_SECOND 200

#define DIO_TYPE_TIMELINE_PANEL (dio_timeline_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioTimelinePanel, dio_timeline_panel, DIO, TIMELINE_PANEL, GtkBox)

typedef enum {
  DIO_GRIP_NONE,
  DIO_GRIP_PLAYHEAD,
  DIO_GRIP_LOOP_START,
  DIO_GRIP_LOOP_END,
  DIO_GRIP_KEYS,
  DIO_GRIP_IN,
  DIO_GRIP_OUT,
  DIO_GRIP_BOX,
  DIO_GRIP_VIEW,
} DioGrip;

/* A key, in a way that outlasts a score. */
typedef struct {
  const char *lane; /* Its ID. */
  DioKey key;
} DioKeyPick;

typedef struct {
  DioGrip grip;
  double x, y, dx, dy; /* Where it began, and how far it has come. */
  double view_start, scroll;
  DioKeyPick pick;     /* What was taken hold of. */
  GArray *picks;       /* The selection at its beginning. */
  gboolean is_editing; /* It has begun a gesture of the session. */
} DioDrag;

struct _DioTimelinePanel {
  GtkBox parent_instance;
  DioSession *session;
  const DioPlayhead *head;
  GtkWidget *canvas, *scrollbar, *placeholder, *chooser_label, *play_button, *time_entry;
  GtkToggleButton *record_button, *loop_button, *snap_button, *curves_button;
  GtkMenuButton *chooser;
  GMenuModel *menu;
  GtkAdjustment *scroll;

  DioScore *score;         /* NULL without a source, and while the panel is hidden. */
  GPtrArray *sources;      /* What the chooser offers; referenced. */
  GArray *picks;           /* Of DioKeyPick: the selection, which the score's keys mirror. */
  const char *lane;        /* The ID of the lane that has the cursor, or NULL. */
  const DioLane *chosen;   /* That lane, as of the last refresh. */
  const DioObject *fitted; /* The source that the view was last fitted to. Only compared. */
  double view_start, zoom; /* In seconds, and in pixels a second. */
  double low, high;        /* The values at the edges of the curve view. */
  DioDrag drag;
  double pointer_x;

  guint tick;     /* Not 0 while it plays or follows Play. */
  double running; /* The time since 0, through all rounds of a loop. */
  gint64 last_frame;
  double live_time;

  char *sound_path;
  GArray *peaks; /* Of float, or NULL. */
  GCancellable *reading;
};

static inline gboolean dio_timeline_shows_curves (const DioTimelinePanel *self) {
  return gtk_toggle_button_get_active (self->curves_button);
}

static inline gboolean dio_timeline_is_live (const DioTimelinePanel *self) {
  return dio_session_get_live (self->session) != NULL;
}

static inline double dio_timeline_get_time (const DioTimelinePanel *self) {
  return dio_timeline_is_live (self) ? self->live_time : self->head->time;
}

static inline double dio_timeline_to_x (const DioTimelinePanel *self, double time) {
  return NAMES_WIDTH + MARGIN + (time - self->view_start) * self->zoom;
}

static inline double dio_timeline_to_time (const DioTimelinePanel *self, double x) {
  return self->view_start + (x - NAMES_WIDTH - MARGIN) / self->zoom;
}

/* Where the rows or the curves end. */
static inline double dio_timeline_get_bottom (const DioTimelinePanel *self) {
  return gtk_widget_get_height (self->canvas) - (self->peaks != NULL ? WAVE_HEIGHT : 0);
}

/* Pixels for a value of 1. */
static inline double dio_timeline_get_rise (const DioTimelinePanel *self) {
  return MAX (dio_timeline_get_bottom (self) - HEAD_HEIGHT, 1) / (self->high - self->low);
}

static inline double dio_timeline_to_y (const DioTimelinePanel *self, double value) {
  return HEAD_HEIGHT + (self->high - value) * dio_timeline_get_rise (self);
}

/* timeline-panel.c */
/* The score as the document is now, with the selection; or NULL. The caller owns it. */
DioScore *dio_timeline_read (DioTimelinePanel *self, GError **error);
/* After a change of the selection, the cursor or the view. */
void dio_timeline_refresh (DioTimelinePanel *self);
void dio_timeline_seek (DioTimelinePanel *self, double seconds);
void dio_timeline_toggle_play (DioTimelinePanel *self);
void dio_timeline_fit (DioTimelinePanel *self);
/* The time at `x` stays there. */
void dio_timeline_zoom (DioTimelinePanel *self, double factor, double x);
/* NULL if there is none. */
DioLane *dio_timeline_get_lane (const DioTimelinePanel *self);

/* paint.c */
void dio_timeline_paint (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self);
/* The time between two small ticks of the ruler. */
double dio_timeline_get_step (const DioTimelinePanel *self);
/* The top of the row of the lane at that position in the score. */
double dio_timeline_get_row_top (const DioTimelinePanel *self, guint index);
/* Whether the curve view shows it. */
gboolean dio_timeline_has_curve (const DioTimelinePanel *self, const DioLane *lane);
/* FALSE if it does not show. `grip` is that of the key or of one of its handles. */
gboolean dio_timeline_locate (const DioTimelinePanel *self, guint index, const DioKey *key,
                              DioGrip grip, double point[2]);

/* editing.c */
/* Makes the keys of the score that are selected the selection. */
void dio_timeline_take_selection (DioTimelinePanel *self, const DioScore *score);
void dio_timeline_select_all (DioTimelinePanel *self, gboolean selected);
/* Lets `func` change a fresh score, and writes that as one step. */
typedef gboolean (*DioScoreFunc) (DioScore *score, gconstpointer data, GError **error);
gboolean dio_timeline_edit (DioTimelinePanel *self, const char *label, DioScoreFunc func,
                            gconstpointer data);
/* The same for each selected key. */
typedef void (*DioKeyFunc) (DioLane *lane, DioKey *key, gconstpointer data);
gboolean dio_timeline_edit_keys (DioTimelinePanel *self, const char *label, DioKeyFunc func,
                                 gconstpointer data);
/* No key goes before 0. */
void dio_timeline_move_keys (DioTimelinePanel *self, double seconds, double amount);
/* To an offset in time and value. The other handle stays in line, unless the key is broken. */
void dio_key_move_handle (DioKey *key, DioGrip grip, double time, double value);
void dio_timeline_insert_key (DioTimelinePanel *self, const DioLane *lane, double time);
/* Sets one end of the loop, and switches that on. */
void dio_timeline_set_loop (DioTimelinePanel *self, DioGrip end, double time);
gboolean dio_timeline_set (DioTimelinePanel *self, const char *property, DioValue *value);

/* actions.c */
void dio_timeline_install_actions (GtkWidgetClass *widget_class);
void dio_timeline_add_shortcuts (DioTimelinePanel *self);
void dio_timeline_enable_actions (DioTimelinePanel *self);

/* pointer.c */
void dio_timeline_add_pointer (DioTimelinePanel *self);
/* FALSE if there is none. */
gboolean dio_timeline_cancel_drag (DioTimelinePanel *self);
/* Points a popover at the first selected key, or else at the playhead, and shows it. */
void dio_timeline_show_popover (DioTimelinePanel *self, GtkWidget *popover);
void dio_timeline_show_menu (DioTimelinePanel *self);

/* details.c: the popover with the numbers of the selected keys. */
void dio_timeline_show_details (DioTimelinePanel *self);

/* waveform.c */
void dio_timeline_follow_sound (DioTimelinePanel *self);
