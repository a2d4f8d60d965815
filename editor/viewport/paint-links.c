/* Links between entities, as arrows from the one that holds the link to the one that it reaches. */
#include "viewport/paint.h"

#define MAX_ARROWS 200
#define MAX_LABELS 12
#define CURVE_POINTS 25
#define GAP 15.0f /* Pixels kept clear around each end, for its icon. */

#define OUTGOING ((GdkRGBA){ 0.30f, 0.89f, 0.95f, 1 })
#define INCOMING ((GdkRGBA){ 0.93f, 0.55f, 0.98f, 1 })

typedef struct {
  DioEntity from, to;
  const DioObject *owner;
  const char *property;
  GdkRGBA color;
  vec2s middle;
  gboolean shown;
} Arrow;

static void add_arrows (GArray *arrows, const DioScene *scene, const GArray *links, GdkRGBA color) {
  for (guint i = 0; i < links->len && arrows->len < MAX_ARROWS; i++) {
    const DioLink *link = &g_array_index (links, DioLink, i);
    const Arrow arrow = { dio_instance_get_entity (scene, link->owner), link->entity,
                          dio_instance_get_object (scene, link->owner), link->property, color };
    gboolean wanted = DIO_HANDLE_IS_SET (arrow.from) && DIO_HANDLE_IS_SET (arrow.to) &&
                      !DIO_HANDLE_EQUAL (arrow.from, arrow.to);
    for (guint j = 0; wanted && j < arrows->len; j++) {
      const Arrow *other = &g_array_index (arrows, Arrow, j);
      wanted =
          !DIO_HANDLE_EQUAL (other->from, arrow.from) || !DIO_HANDLE_EQUAL (other->to, arrow.to);
    }
    if (wanted)
      g_array_append_val (arrows, arrow);
  }
}

/* Bent to its left, so that two entities that link to each other get two arrows. Between ends that
 * nearly coincide it becomes a loop. */
static void paint_arrow (DioPen *pen, Arrow *arrow, const vec2s ends[2]) {
  const vec2s chord = glms_vec2_sub (ends[1], ends[0]);
  const float length = glms_vec2_norm (chord);
  const vec2s along = length > 1 ? glms_vec2_divs (chord, length) : DIO_VEC2 (1, 0);
  const float closeness = MAX (0, 1 - length / 80);
  const vec2s lift =
      glms_vec2_scale (DIO_VEC2 (along.y, -along.x), MIN (length * 0.2f, 60) + 70 * closeness);
  const vec2s reach = glms_vec2_scale (along, length / 3 - 55 * closeness);
  const vec2s first = glms_vec2_add (glms_vec2_add (ends[0], lift), reach);
  const vec2s second = glms_vec2_sub (glms_vec2_add (ends[1], lift), reach);
  const vec2s start =
      glms_vec2_add (ends[0], glms_vec2_scale_as (glms_vec2_sub (first, ends[0]), GAP));
  const vec2s tip =
      glms_vec2_add (ends[1], glms_vec2_scale_as (glms_vec2_sub (second, ends[1]), GAP));

  vec2s points[CURVE_POINTS];
  for (guint i = 0; i < CURVE_POINTS; i++)
    for (guint axis = 0; axis < 2; axis++)
      points[i].raw[axis] = glm_bezier ((float) i / (CURVE_POINTS - 1), start.raw[axis],
                                        first.raw[axis], second.raw[axis], tip.raw[axis]);
  dio_pen_trace (pen, points, CURVE_POINTS);
  dio_pen_stroke (pen, arrow->color, 2);
  dio_pen_trace_arrowhead (pen, points[CURVE_POINTS - 2], tip, 13);
  dio_pen_fill (pen, arrow->color);
  arrow->middle = points[CURVE_POINTS / 2];
  arrow->shown = TRUE;
}

/* As the inspector names the link, or else the list that it is in: "On Death" for
 * "OnDeath/1/Component". The caller frees it. */
static char *label_arrow (const Arrow *arrow) {
  g_autofree char *path = g_strdup (arrow->property);
  for (char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    if (g_ascii_isdigit (slash[1]))
      *slash = '\0';
  return arrow->owner != NULL ? dio_object_label_property (arrow->owner, path)
                              : dio_label_from_name (path);
}

void dio_paint_links (DioPen *pen, const DioScene *scene, const GArray *selected) {
  g_autoptr (GArray) arrows = g_array_new (FALSE, FALSE, sizeof (Arrow));
  for (guint i = 0; i < selected->len; i++) {
    const DioEntity entity = g_array_index (selected, DioEntity, i);
    for (guint j = 0; j < dio_entity_get_n_components (scene, entity); j++) {
      g_autoptr (GArray) outgoing =
          dio_instance_list_links (scene, dio_entity_get_component (scene, entity, j));
      add_arrows (arrows, scene, outgoing, OUTGOING);
    }
    g_autoptr (GArray) incoming = dio_entity_list_incoming (scene, entity);
    add_arrows (arrows, scene, incoming, INCOMING);
  }

  DIO_ARRAY_FOREACH (Arrow, arrow, arrows) {
    vec2s ends[2];
    if (dio_screen_project_segment (pen->view, dio_locate_entity (scene, arrow->from),
                                    dio_locate_entity (scene, arrow->to), ends))
      paint_arrow (pen, arrow, ends);
  }
  for (guint i = 0; i < arrows->len && arrows->len <= MAX_LABELS; i++) {
    const Arrow *arrow = &g_array_index (arrows, Arrow, i);
    g_autofree char *label = arrow->shown ? label_arrow (arrow) : NULL;
    if (label != NULL)
      dio_pen_label (pen, arrow->middle, label, arrow->color);
  }
}
