/* dio::SpriteComponent: an image, or one cell of a sheet. */
#include "assets/canvas-internal.h"
#include "components/drawing.h"

#define MOST_CELLS 4096

typedef struct {
  DioFlat flat;
  const char *image;
  float size[2], pixels_per_unit, pivot[2];
  gint32 grid[2], cell;
  gboolean flip[2];
  gint32 filter;
} Sprite;

#define GRID(key, title, help, axis)                                                               \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_INT,                              \
    .flags = DIO_PROPERTY_RANGED, .initial = { 1 }, .minimum = 1, .maximum = MOST_CELLS,           \
    .step = 0.1, .offset = offsetof (Sprite, grid[axis])                                           \
  }

static const DioProperty properties[] = {
  { .name = "Image",
    .label = N_ ("Image"),
    .blurb = N_ ("The picture or the sheet. Without one it is a plain rectangle"),
    .kind = DIO_KIND_RESOURCE,
    .target = DIO_IMAGE_TYPE_NAME,
    .offset = offsetof (Sprite, image) },
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("Width and height. One that is 0 follows from the image"),
    DIO_VECTOR2 (0, 0),
    .offset = offsetof (Sprite, size) },
  { .name = "PixelsPerUnit",
    .label = N_ ("Pixels per Unit"),
    .blurb = N_ ("The scale of the image, where no size is given"),
    DIO_NUMBER (100, 0.5),
    .flags = DIO_PROPERTY_RANGED,
    .minimum = 0.001,
    .maximum = 1e6,
    .offset = offsetof (Sprite, pixels_per_unit) },
  { .name = "Pivot",
    .label = N_ ("Pivot"),
    .blurb = N_ ("The point that lies at the entity’s origin, from 0 at the bottom left to 1"),
    .kind = DIO_KIND_VECTOR,
    .length = 2,
    .initial = { 0.5, 0.5 },
    .step = 0.005,
    .offset = offsetof (Sprite, pivot) },
  GRID ("Columns", N_ ("Columns"), N_ ("Cells across the sheet"), 0),
  GRID ("Rows", N_ ("Rows"), N_ ("Cells down the sheet"), 1),
  { .name = "Cell",
    .label = N_ ("Cell"),
    .blurb = N_ ("Which cell is shown, counted from 0 at the top left, row by row"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_RANGED,
    .maximum = MOST_CELLS * MOST_CELLS,
    .step = 0.1,
    .offset = offsetof (Sprite, cell) },
  { .name = "FlipX",
    .label = N_ ("Flip Horizontally"),
    .blurb = N_ ("Swaps left and right, about the pivot"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Sprite, flip[0]) },
  { .name = "FlipY",
    .label = N_ ("Flip Vertically"),
    .blurb = N_ ("Swaps top and bottom, about the pivot"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Sprite, flip[1]) },
  DIO_FILTER_PROPERTY (Sprite),
  { 0 },
};

static void measure (const Sprite *sprite, const DioImage *image, float size[2]) {
  float natural[2] = { 1, 1 };
  if (image != NULL && image != dio_image_get_stand_in ()) {
    const DioCanvas form = dio_image_get_form (image);
    natural[0] = form.width / sprite->pixels_per_unit / sprite->grid[0];
    natural[1] = form.height / sprite->pixels_per_unit / sprite->grid[1];
  }
  for (guint axis = 0; axis < 2; axis++) {
    const float other = sprite->size[1 - axis];
    size[axis] = sprite->size[axis];
    if (size[axis] == 0)
      size[axis] = other == 0 ? natural[axis] : natural[axis] * ABS (other) / natural[1 - axis];
  }
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const Sprite *sprite = data;
  DioFlatState *state = memory;
  const gint32 n_cells = sprite->grid[0] * sprite->grid[1], cell = sprite->cell % n_cells;
  const gint32 from_bottom_left[2] = { cell % sprite->grid[0],
                                       sprite->grid[1] - 1 - cell / sprite->grid[0] };
  if (cell != sprite->cell)
    dio_instance_warn (scene, self, "Cell",
                       _ ("The last cell of the sheet is %d, so cell %d is shown"), n_cells - 1,
                       cell);
  state->image = dio_follow_color_map (scene, self, sprite->image, &state->flags);
  /* Smaller levels of a sheet would mix neighbouring cells. */
  if (n_cells > 1)
    state->flags |= DIO_SURFACE_NO_MIPMAPS;
  if (sprite->filter == DIO_FILTER_NEAREST)
    state->flags |= DIO_SURFACE_NEAREST;
  measure (sprite, state->image, state->size);
  for (guint axis = 0; axis < 2; axis++) {
    state->size[axis] *= sprite->flip[axis] ? -1 : 1;
    state->corner[axis] = -sprite->pivot[axis] * state->size[axis];
    state->block[axis] = state->corner[axis] + MIN (state->size[axis], 0);
    state->block[2 + axis] = fabsf (state->size[axis]);
    state->cell[2 + axis] = 1.0F / sprite->grid[axis];
    state->cell[axis] = from_bottom_left[axis] * state->cell[2 + axis];
  }
  return TRUE;
}

/* So that animating the cell costs little. A cell past the last needs the warning of `init`. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  const Sprite *sprite = data;
  if (dio_instance_get_type (scene, self)->init != init ||
      sprite->cell >= sprite->grid[0] * sprite->grid[1])
    return FALSE;
  *(DioFlatState *) state = (DioFlatState){ 0 };
  return init (scene, self, data, state, NULL);
}

gint32 dio_sprite_count_cells (const DioScene *scene, DioInstance instance) {
  const Sprite *sprite = dio_instance_get_properties (scene, instance);
  return sprite->grid[0] * sprite->grid[1];
}

const DioType dio_sprite_type = {
  .name = DIO_SPRITE_TYPE_NAME,
  .base = "dio::FlatComponent",
  .label = N_ ("Sprite"),
  .blurb = N_ ("Draws an image or one cell of a sheet"),
  .icon = "dio-sprite-symbolic",
  .properties = properties,
  .properties_size = sizeof (Sprite),
  .init = init,
  .changed = changed,
  .draw = dio_flat_draw,
};
