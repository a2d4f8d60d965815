/* dio::FlatComponent: a picture on a rectangle, which is what sprites and text both are. */
#include "components/drawing.h"
#include "render/effects-internal.h"

static const DioProperty properties[] = {
  { .name = "Color",
    .label = N_ ("Color"),
    .blurb = N_ ("Multiplies its color and its opacity"),
    .kind = DIO_KIND_COLOR,
    .flags = DIO_PROPERTY_LIVE,
    .length = 4,
    .initial = { 1, 1, 1, 1 },
    .offset = offsetof (DioFlat, color) },
  { .name = "Facing",
    .label = N_ ("Facing"),
    .blurb =
        N_ ("Flat in its entity’s XY plane, turned to the camera, or turned to it but upright"),
    DIO_LIVE_CHOICE ("Flat", "Camera", "Upright"),
    .offset = offsetof (DioFlat, facing) },
  { .name = "Order",
    .label = N_ ("Draw Order"),
    .blurb = N_ ("A higher order is drawn over a lower one, whatever their distance"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_LIVE,
    .step = 0.1,
    .offset = offsetof (DioFlat, order) },
  { .name = "Lit",
    .label = N_ ("Lit"),
    .blurb = N_ ("Whether lights fall on it and it casts a shadow"),
    DIO_LIVE_SWITCH (FALSE),
    .offset = offsetof (DioFlat, lit) },
  { .name = "Screen",
    .label = N_ ("On Screen"),
    .blurb = N_ ("Where on the screen it stays, over the scene. The shorter side is 10 units long"),
    DIO_CHOICE ("No", "TopLeft", "Top", "TopRight", "Left", "Center", "Right", "BottomLeft",
                "Bottom", "BottomRight"),
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioFlat, screen) },
  { .name = "ScreenMargin",
    .label = N_ ("Screen Margin"),
    .blurb = N_ ("On the screen, its distance from the edges"),
    DIO_NUMBER (0.3, 0.005),
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioFlat, margin) },
  { .name = "ScreenOffset",
    .label = N_ ("Screen Offset"),
    .blurb = N_ ("On the screen, how far it is moved to the right and up"),
    DIO_VECTOR2 (0, 0),
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioFlat, offset) },
  { 0 },
};

static void draw_on_screen (const DioFlat *flat, const DioFlatState *state, DioCaption *caption,
                            DioDrawList *list) {
  const gint32 halves[2] = { (flat->screen - 1) % 3, 2 - (flat->screen - 1) / 3 };
  for (guint axis = 0; axis < 2; axis++) {
    const float anchor = caption->anchor[axis] = (float) halves[axis] / 2;
    caption->location[axis] = flat->offset[axis] + flat->margin * (1 - 2 * anchor);
    caption->area[axis] =
        state->corner[axis] - state->block[axis] - anchor * state->block[2 + axis];
    caption->area[2 + axis] = state->size[axis];
  }
  memcpy (caption->cell, state->cell, sizeof caption->cell);
  dio_draw_list_add_caption (list, caption);
}

void dio_flat_draw_image (const DioSpan *span, guint row, const DioImage *image,
                          const float color[4], DioDrawList *list) {
  const DioFlat *flat = span->properties[row];
  const DioFlatState *state = dio_span_get_state (span, row);
  if (!flat->renderable.visible || state->size[0] == 0 || state->size[1] == 0)
    return;
  if (flat->screen != 0) {
    DioCaption caption = { .entity = span->entities[row],
                           .image = image,
                           .flags = state->flags,
                           .is_anchored = TRUE,
                           .order = flat->order };
    memcpy (caption.color, color, sizeof caption.color);
    draw_on_screen (flat, state, &caption, list);
    return;
  }
  const float local[16] = { [0] = state->size[0],    [5] = state->size[1],    [10] = 1,
                            [12] = state->corner[0], [13] = state->corner[1], [15] = 1 };
  DioSurface surface = DIO_SURFACE_DEFAULT;
  memcpy (surface.color, color, sizeof surface.color);
  surface.maps[DIO_MAP_COLOR] = image;
  surface.roughness = 1;
  surface.flags = state->flags | DIO_SURFACE_CLAMP |
                  (flat->lit ? 0 : DIO_SURFACE_UNLIT | DIO_SURFACE_NO_SHADOW);
  dio_draw_list_add (list, &(DioDrawable){ .instance = span->instances[row],
                                           .entity = span->entities[row],
                                           .surface = &surface,
                                           .local = local,
                                           .cell = state->cell,
                                           .facing = flat->facing,
                                           .layered = TRUE,
                                           .order = flat->order,
                                           .solid = state->solid });
}

void dio_flat_draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++)
    dio_flat_draw_image (span, i, ((const DioFlatState *) dio_span_get_state (span, i))->image,
                         ((const DioFlat *) span->properties[i])->color, list);
}

const DioType dio_flat_type = {
  .name = "dio::FlatComponent",
  .base = DIO_RENDERABLE_TYPE_NAME,
  .requires = DIO_NEEDS_TRANSFORM,
  .label = N_ ("Flat Picture"),
  .blurb = N_ ("A sprite or a text"),
  .flags = DIO_TYPE_ABSTRACT,
  .properties = properties,
  .properties_size = sizeof (DioFlat),
  .state_size = sizeof (DioFlatState),
};
