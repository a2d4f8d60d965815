/* NAP's perspective and orthographic cameras. */
#include "components/stock-private.h"

#define HINT_PIXELS 46.0F /* Of the frustum that shows which way an icon faces. */

typedef struct {
  float field_of_view, near, far;
  gint32 grid_size[2], grid_cell[2];
} Perspective;

typedef struct {
  float min[2], max[2];
} Rectangle;

typedef struct {
  gint32 mode;
  float left, right, top, bottom, near, far;
  Rectangle clip;
} Orthographic;

#define NEAR_PLANE(Struct)                                                                         \
  {                                                                                                \
    .name = "NearClippingPlane", .label = N_ ("Near"),                                             \
    .blurb = N_ ("Nothing nearer than this is drawn"), .kind = DIO_KIND_FLOAT, .initial = { 1 },   \
    .step = 0.01, .offset = offsetof (Struct, near)                                                \
  }

#define FAR_PLANE(Struct)                                                                          \
  {                                                                                                \
    .name = "FarClippingPlane", .label = N_ ("Far"),                                               \
    .blurb = N_ ("Nothing farther than this is drawn"), .kind = DIO_KIND_FLOAT,                    \
    .initial = { 1000 }, .step = 1, .offset = offsetof (Struct, far)                               \
  }

static const DioProperty perspective_members[] = {
  { .name = "FieldOfView",
    .label = N_ ("Field of View"),
    .blurb = N_ ("The angle from the bottom of the picture to its top"),
    DIO_NUMBER (50, 0.25),
    .minimum = 1,
    .maximum = 179,
    .unit = "°",
    .offset = offsetof (Perspective, field_of_view) },
  NEAR_PLANE (Perspective),
  FAR_PLANE (Perspective),
  { .name = "GridDimensions",
    .label = N_ ("Grid Size"),
    .blurb = N_ ("Splits the picture into columns and rows, of which this camera shows one"),
    .kind = DIO_KIND_IVECTOR,
    .flags = DIO_PROPERTY_ADVANCED,
    .length = 2,
    .initial = { 1, 1 },
    .offset = offsetof (Perspective, grid_size) },
  { .name = "GridLocation",
    .label = N_ ("Grid Cell"),
    .blurb = N_ ("The column and the row that it shows, from the bottom left"),
    .kind = DIO_KIND_IVECTOR,
    .flags = DIO_PROPERTY_ADVANCED,
    .length = 2,
    .offset = offsetof (Perspective, grid_cell) },
  { 0 },
};

static const DioProperty rectangle_members[] = {
  { .name = "Min",
    .label = N_ ("Bottom Left"),
    .kind = DIO_KIND_VECTOR,
    .length = 2,
    .step = 0.005,
    .offset = offsetof (Rectangle, min) },
  { .name = "Max",
    .label = N_ ("Top Right"),
    .kind = DIO_KIND_VECTOR,
    .length = 2,
    .initial = { 1, 1 },
    .step = 0.005,
    .offset = offsetof (Rectangle, max) },
  { 0 },
};

#define PLANE(key, title, member, start)                                                           \
  {                                                                                                \
    .name = key, .label = title, .blurb = N_ ("Where this edge of the picture lies"),              \
    .kind = DIO_KIND_FLOAT, .initial = { start }, .step = 0.05,                                    \
    .offset = offsetof (Orthographic, member)                                                      \
  }

static const DioProperty orthographic_members[] = {
  { .name = "Mode",
    .label = N_ ("Mode"),
    .blurb = N_ (
        "One unit for each pixel, the edges fitted to the picture’s shape, or the edges as given"),
    DIO_CHOICE ("PixelSpace", "CorrectAspectRatio", "Custom"),
    .offset = offsetof (Orthographic, mode) },
  PLANE ("LeftPlane", N_ ("Left"), left, 0),
  PLANE ("RightPlane", N_ ("Right"), right, 100),
  PLANE ("TopPlane", N_ ("Top"), top, 100),
  PLANE ("BottomPlane", N_ ("Bottom"), bottom, 0),
  NEAR_PLANE (Orthographic),
  FAR_PLANE (Orthographic),
  { .name = "ClipRect",
    .label = N_ ("Crop"),
    .blurb = N_ ("The part of the picture that is shown, from 0 to 1"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ADVANCED,
    .members = rectangle_members,
    .size = sizeof (Rectangle),
    .offset = offsetof (Orthographic, clip) },
  { 0 },
};

static gboolean init_perspective (DioScene *scene, DioInstance self, const void *data, void *state,
                                  GError **error) {
  const Perspective *camera = data;
  DioLens *lens = state;
  *lens =
      (DioLens){ .field_of_view = camera->field_of_view, .near = camera->near, .far = camera->far };
  for (guint axis = 0; axis < 2; axis++) {
    const float cells = MAX (camera->grid_size[axis], 1);
    lens->crop[axis] = camera->grid_cell[axis] / cells;
    lens->crop[2 + axis] = lens->crop[axis] + 1 / cells;
  }
  return TRUE;
}

static gboolean init_orthographic (DioScene *scene, DioInstance self, const void *data, void *state,
                                   GError **error) {
  const Orthographic *camera = data;
  const Rectangle *clip = &camera->clip;
  DioLens *lens = state;
  *lens = (DioLens){ .kind = DIO_LENS_ORTHO_PIXELS + camera->mode,
                     .left = camera->left,
                     .right = camera->right,
                     .bottom = camera->bottom,
                     .top = camera->top,
                     .near = camera->near,
                     .far = camera->far,
                     .crop = { clip->min[0], clip->min[1], clip->max[0], clip->max[1] } };
  /* Some NAP files give equal planes, and rely on the crop to multiply them. */
  if (lens->left == lens->right && lens->bottom == lens->top)
    lens->left = lens->bottom = 0;
  return TRUE;
}

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++) {
    const DioLens *lens = dio_span_get_state (span, i);
    dio_draw_list_add_camera (list, &(DioCamera){ span->instances[i], span->entities[i], *lens });
  }
}

static void add_section (DioGuide *guide, const DioView *camera, float depth, float corners[4][3]) {
  dio_view_get_corners (camera, depth, corners);
  for (guint i = 0; i < 4; i++)
    dio_guide_add_line (guide, corners[i], corners[(i + 1) % 4]);
}

static void guide_camera (DioScene *scene, DioInstance self, const void *data, void *lens,
                          DioGuide *guide) {
  const DioView *view = dio_guide_get_view (guide);
  const DioView camera =
      dio_view_new (dio_entity_get_world (scene, dio_instance_get_entity (scene, self)), lens,
                    view->width, view->height);
  const float pixel = dio_guide_get_pixel_size (guide);
  float from = 0, to = camera.orthographic ? 0 : HINT_PIXELS * pixel;
  if (dio_guide_is_selected (guide)) {
    /* The far plane is usually too distant to show the frustum's shape. */
    float near, far;
    dio_view_get_depth_range (&camera, &near, &far);
    from = camera.orthographic ? near : 0;
    to = MIN (far, MAX (2 * near, pixel * (float) view->height / 3));
  }
  float front[4][3], back[4][3];
  dio_guide_set_space (guide, NULL);
  add_section (guide, &camera, from, front);
  add_section (guide, &camera, to, back);
  for (guint i = 0; i < 4; i++)
    dio_guide_add_line (guide, front[i], back[i]);
}

const DioType dio_camera_type = {
  .name = DIO_CAMERA_TYPE_NAME,
  .label = N_ ("Camera"),
  .blurb = N_ ("A point of view. It looks along its entity’s −Z"),
  .category = N_ ("Cameras"),
  .icon = "dio-camera-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_ABSTRACT,
  .state_size = sizeof (DioLens),
  .requires = DIO_NEEDS_TRANSFORM,
  .draw = draw,
  .guide = guide_camera,
  .marker = DIO_MARKER_CAMERA,
};

const DioType dio_perspective_camera_type = {
  .name = "nap::PerspCameraComponent",
  .base = DIO_CAMERA_TYPE_NAME,
  .label = N_ ("Perspective Camera"),
  .blurb = N_ ("Sees as an eye does: what is farther is smaller"),
  .properties = DIO_NESTED_PROPERTIES (perspective_members, Perspective),
  .properties_size = sizeof (Perspective),
  .init = init_perspective,
};

const DioType dio_orthographic_camera_type = {
  .name = "nap::OrthoCameraComponent",
  .base = DIO_CAMERA_TYPE_NAME,
  .label = N_ ("Orthographic Camera"),
  .blurb = N_ ("Sees without perspective, as for a 2D game or a plan"),
  .properties = DIO_NESTED_PROPERTIES (orthographic_members, Orthographic),
  .properties_size = sizeof (Orthographic),
  .init = init_orthographic,
};
