#pragma once

#include "viewport/compass.h"
#include "viewport/curve-tool.h"
#include "viewport/handle-drag.h"
#include "viewport/manipulation.h"
#include "viewport/markers.h"
#include "viewport/stroke.h"
#include "viewport/viewport.h"

/* What the pressed button does. */
typedef enum {
  DIO_DRAG_NONE,
  DIO_DRAG_SELECT,
  DIO_DRAG_HANDLE,
  DIO_DRAG_GIZMO,
  DIO_DRAG_CURVE,
  DIO_DRAG_BRUSH,
  DIO_DRAG_EYEDROPPER,
  DIO_DRAG_ORBIT,
  DIO_DRAG_PAN,
  DIO_DRAG_DOLLY,
  DIO_DRAG_LOOK,
} DioDragKind;

typedef struct {
  DioDragKind kind;
  gboolean moved; /* Far enough that it is no click. */
  vec2s start, position;
  GdkModifierType modifiers;
  DioManipulation *manipulation;
  DioHandleDrag *handle_drag;
  DioStroke *stroke;
  gboolean inside;
  DioShownHandle handle; /* Under the pointer, or being dragged. */
  DioGrip grip;          /* Under the pointer. */
  DioEntity hovered;     /* The eyedropper's candidate. */
  gboolean on_vertex;    /* Of the selection, by which a move would take it. */
  vec3s vertex;
  vec2s last_click;
  guint32 press_time;
  gboolean is_double;
} DioMouse;

typedef struct {
  guint keys; /* A bit for each of navigation.c's keys that is held. */
  guint tick;
  gint64 last_time;
  float speed;
  double pinch;
} DioFlight;

/* The time that shaders get while editing. */
typedef struct {
  double seconds;
  gint64 last_time; /* 0 while it stands still. */
  guint source;
} DioAnimation;

typedef struct DioBrush DioBrush;
typedef struct DioCopiesCard DioCopiesCard;

struct _DioViewport {
  GtkWidget parent_instance;
  DioSession *session;
  DioStage stage;
  DioMarkers *markers;
  DioObject *shown_scene; /* Referenced, or NULL. */
  GSimpleActionGroup *actions;
  DioMouse pointer;
  DioFlight flight;
  DioAnimation animation;
  char *picture_names; /* What the bar of pictures was made for. */
  DioCurveTool curves;
  DioBrush *brush;
  DioCopiesCard *copies;
  GArray *openings;  /* One for each open template. */
  char *crumb_names; /* What the breadcrumb was made for. */
  GArray *outlined;  /* Of DioEntity. */
  guint refresh_source, stats_source;
  GtkAdjustment *steps[DIO_TOOL_SCALE + 1]; /* For snapping, by tool. Their entries own them. */
  gboolean adds_for_nap;                    /* What the Add menu was made for. */

  GtkWidget *frame, *overlay, *playing_badge, *input_switch, *tools_end, *card_slot, *picture_slot;
  GtkWidget *breadcrumb, *crumbs, *scenery_button;
  DioSceneArea *area;
  DioCompass *compass;
  GtkLabel *view_label, *stats_label, *readout;
  GtkBox *imports;
  GtkMenuButton *add_button, *view_button;
  GtkButton *axes_button;
  GMenu *camera_menu;
  GtkGrid *step_grid;
  AdwStatusPage *failure_page;
};

/* viewport.c */
/* The scene or the view has changed. */
void dio_viewport_redraw (DioViewport *self);
/* Switches a playing scene to Edit, or back to Interact. */
void dio_viewport_edit_in_play (DioViewport *self, gboolean edits);
/* Puts a tool's card over the picture, or takes it away. The caller keeps a reference. */
void dio_viewport_show_card (DioViewport *self, GtkWidget *card, gboolean shown);
/* NULL while icons are off. */
DioMarkers *dio_viewport_get_markers (DioViewport *self);
gboolean dio_viewport_get_gizmo (DioViewport *self, DioGizmo *gizmo);
/* Whether the selection's guides show their handles. */
gboolean dio_viewport_has_handles (DioViewport *self);

/* actions.c */
void dio_viewport_add_actions (DioViewport *self);
/* Brings their states into line with the stage and the selection. */
void dio_viewport_update_actions (DioViewport *self);
/* Sets a state without acting on it. Takes a floating `state`. */
void dio_viewport_show_state (DioViewport *self, const char *action, GVariant *state);
gboolean dio_viewport_is_on (DioViewport *self, const char *toggle);
void dio_viewport_switch (DioViewport *self, const char *toggle, gboolean on);
DioTool dio_viewport_get_tool (DioViewport *self);
/* For the drag that is going on, whose Ctrl inverts the switch; and for a drop, which has none. */
DioSnap dio_viewport_get_snap (DioViewport *self, DioTool tool);
DioSnap dio_viewport_get_drop_snap (DioViewport *self);

/* brush.c */
DioBrush *dio_brush_new (DioViewport *self);
void dio_brush_free (DioBrush *brush);
/* Takes the selected templates, and brings the card up to date. */
void dio_brush_update (DioViewport *self);
/* Whether it is the tool, and has something to paint. */
gboolean dio_brush_is_ready (DioViewport *self);
/* Where the button was pressed. The caller ends it. */
DioStroke *dio_brush_begin_stroke (DioViewport *self);
gboolean dio_brush_take_key (DioViewport *self, guint keyval, GdkModifierType modifiers);
void dio_paint_brush (DioViewport *self, DioPen *pen);
/* Translated, or NULL. */
const char *dio_brush_get_hint (DioViewport *self);

/* copies-card.c */
DioCopiesCard *dio_copies_card_new (DioViewport *self);
void dio_copies_card_free (DioCopiesCard *card);
void dio_copies_card_close (DioCopiesCard *card);

/* breadcrumb.c */
void dio_breadcrumb_init (DioViewport *self);
/* Call it when the stage has a new list. */
void dio_breadcrumb_follow_reset (DioViewport *self);
void dio_breadcrumb_update (DioViewport *self);

/* pictures.c */
void dio_viewport_add_pictures (DioViewport *self);
void dio_viewport_update_pictures (DioViewport *self);
/* For a frame that has its list, and is about to be drawn. */
void dio_viewport_choose_picture (DioViewport *self, DioFrame *frame);
/* The caller frees it. NULL while the world is shown. */
char *dio_viewport_describe_picture (DioViewport *self);

/* toolbar.c */
void dio_viewport_fill_toolbar (DioViewport *self);
void dio_viewport_arrange_add_menu (DioViewport *self);

/* keys.c */
void dio_viewport_add_keys (DioViewport *self);

/* last-eye.c */
void dio_viewport_remember_eye (DioViewport *self);
void dio_viewport_recall_eye (DioViewport *self);

/* pointer.c */
void dio_viewport_add_pointer (DioViewport *self);
void dio_viewport_cancel_drag (DioViewport *self);
void dio_viewport_update_cursor (DioViewport *self);

/* navigation.c */
void dio_viewport_add_navigation (DioViewport *self);
/* FALSE while a playing scene's own camera has the input. */
gboolean dio_viewport_can_navigate (DioViewport *self);
/* For the last four kinds of drag. */
void dio_viewport_navigate (DioViewport *self, DioDragKind kind, vec2s pixels);
void dio_viewport_stop_flight (DioViewport *self);

/* drops.c */
void dio_viewport_add_drop_target (DioViewport *self);
void dio_viewport_choose_import (DioViewport *self);
