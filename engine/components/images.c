/* nap::Texture and nap::Texture2D, the bases of every image and render texture, and
 * nap::ImageFromFile. */
#include "assets/canvas-internal.h"
#include "assets/orientation-internal.h"
#include "components/mesh-types.h"
#include "shaders/shading-internal.h"

static guint get_side (const DioValue *value, const char *key) {
  return (guint) CLAMP (dio_value_get_number (dio_value_get_member (value, key)), 0, G_MAXUINT);
}

static gboolean is_depth (const DioType *type) {
  return dio_type_is_a (type, "nap::DepthRenderTexture2D") ||
         dio_type_is_a (type, "nap::DepthRenderTextureCube");
}

static DioCanvas read_canvas (const DioType *type, const DioValue *value) {
  const char *const *formats = DIO_NAMES ("RGBA8", "BGRA8", "R8", "RGBA16", "R16", "RGBA32", "R32");
  DioCanvas canvas = { get_side (value, "Width"), get_side (value, "Height"),
                       dio_value_find_choice (value, "Format", formats, DIO_CANVAS_RGBA8),
                       .srgb = g_strcmp0 (dio_value_find_text (value, "ColorSpace"), "sRGB") == 0,
                       .cube = dio_type_is_a (type, "nap::TextureCube") };
  double clear[16] = { 0 };
  if (is_depth (type))
    canvas.format = DIO_CANVAS_DEPTH;
  dio_value_get_numbers (dio_value_get_member (value, "ClearColor"), clear);
  dio_value_get_numbers (dio_value_get_member (value, "ClearValue"), clear);
  for (guint i = 0; i < 4; i++)
    canvas.clear[i] = (float) clear[i];
  if (canvas.cube)
    canvas.height = canvas.width;
  return canvas;
}

/* For NAP's render textures and cube maps, which only a definition describes. */
static gboolean init_canvas (DioScene *scene, DioInstance self, const void *data, void *memory,
                             GError **unused) {
  const DioType *type = dio_instance_get_type (scene, self);
  if (!is_depth (type) && !dio_type_is_a (type, "nap::RenderTexture2D") &&
      !dio_type_is_a (type, "nap::RenderTextureCube"))
    return TRUE;
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  DioCanvas canvas = read_canvas (type, value);
  const char *path = canvas.cube ? dio_value_find_text (value, "ImagePath") : NULL;
  g_autoptr (DioImage) panorama = NULL;
  g_autoptr (GError) error = NULL;
  if (path != NULL && dio_instance_put_off (scene, self, "ImagePath", path))
    return TRUE;
  if (path != NULL)
    dio_instance_request_image (scene, self, "ImagePath", path, &panorama);
  canvas.panorama = panorama;
  *(DioImageState *) memory =
      (DioImageState){ dio_image_new_canvas (&canvas, &error),
                       panorama != NULL &&
                           dio_value_get_bool (dio_value_get_member (value, "GenerateLODs")) };
  if (error != NULL)
    dio_instance_warn (scene, self,
                       canvas.width == 0 || (canvas.height > 0 && canvas.width >= canvas.height)
                           ? "Width"
                           : "Height",
                       "%s", error->message);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
  dio_image_unref (((DioImageState *) state)->image);
}

const DioType dio_texture_type = {
  .name = "nap::Texture",
  .label = N_ ("Texture"),
  .blurb = N_ ("Pixels that a material can show"),
  .category = N_ ("Images"),
  .icon = "dio-image-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .state_size = sizeof (DioImageState),
  .init = init_canvas,
  .finish = finish,
};

const DioType dio_texture_2d_type = {
  .name = DIO_IMAGE_TYPE_NAME,
  .base = "nap::Texture",
  .label = N_ ("Image"),
  .blurb = N_ ("A flat picture that a material or a sprite can show"),
  .flags = DIO_TYPE_ABSTRACT,
};

typedef struct {
  gint32 usage;
  const char *path;
  gboolean generate_lods;
} ImageFromFile;

static const DioProperty properties[] = {
  DIO_USAGE_PROPERTY (ImageFromFile, usage),
  { .name = "ImagePath",
    .label = N_ ("File"),
    .blurb = N_ ("The image file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = dio_image_patterns,
    .offset = offsetof (ImageFromFile, path) },
  { .name = "GenerateLods",
    .label = N_ ("Mipmaps"),
    .blurb = N_ ("Makes smaller copies, so that it does not shimmer in the distance"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (ImageFromFile, generate_lods) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const ImageFromFile *file = data;
  if (dio_instance_put_off (scene, self, "ImagePath", file->path))
    return TRUE;
  DioImage *image;
  dio_instance_request_image (scene, self, "ImagePath", file->path, &image);
  dio_instance_orient_image (scene, self, file->path, &image);
  *(DioImageState *) state = (DioImageState){ image, file->generate_lods };
  return TRUE;
}

const DioType dio_image_from_file_type = {
  .name = "nap::ImageFromFile",
  .base = DIO_IMAGE_TYPE_NAME,
  .label = N_ ("Image from File"),
  .blurb = N_ ("A picture from a PNG, JPEG or other image file"),
  .properties = properties,
  .properties_size = sizeof (ImageFromFile),
  .init = init,
};
