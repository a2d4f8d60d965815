#include "thumbnails/pictures.h"

#include "import/declared-internal.h"
#include "render/passes-internal.h"
#include "session/shaders.h"

/* Past this many pictured objects, all are forgotten, and those in view are made again. */
#define MAX_OBJECTS 1000
/* A template that has more below it than this counts as changed by every edit. */
#define MAX_TEMPLATES_ASKED 500

typedef struct {
  guint size;
  guint64 time;        /* When it was made. */
  GdkTexture *texture; /* NULL where there was nothing to show. */
} Picture;

/* Times count the changes of the document and the assets that have arrived. */
struct _DioPictures {
  GObject parent_instance;
  DioSession *session;       /* Owns this. */
  GHashTable *pictures;      /* A GArray of Picture for each object. */
  GHashTable *template_time; /* When each edited template last changed. */
  guint64 time, resource_time;
  guint64 content_serial; /* The scene's, when `time` last grew. */
};

G_DEFINE_FINAL_TYPE (DioPictures, dio_pictures, G_TYPE_OBJECT)
#define PICTURES_KEY "dio-pictures"

/* Making a GL context is slow, so all windows share one for life. NULL without GL. */
static DioOffscreen *get_offscreen (void) {
  static DioOffscreen *offscreen;
  static gboolean tried;
  if (!tried)
    offscreen = dio_offscreen_new (DIO_GL_ANY, NULL);
  tried = TRUE;
  return offscreen;
}

static Picture *find_picture (DioPictures *self, DioObject *object, guint size) {
  GArray *sizes = g_hash_table_lookup (self->pictures, object);
  for (guint i = 0; sizes != NULL && i < sizes->len; i++)
    if (g_array_index (sizes, Picture, i).size == size)
      return &g_array_index (sizes, Picture, i);
  return NULL;
}

GdkTexture *dio_pictures_peek (DioPictures *self, DioObject *object, guint size) {
  const Picture *picture = find_picture (self, object, size);
  return picture != NULL ? picture->texture : NULL;
}

static gboolean changed_since (DioPictures *self, DioObject *template, guint64 time,
                               guint *budget) {
  if (*budget == 0 || GPOINTER_TO_SIZE (g_hash_table_lookup (self->template_time, template)) > time)
    return TRUE;
  --*budget;
  for (guint i = 0, n = dio_template_get_n_children (template); i < n; i++) {
    DioObject *child = dio_template_get_child (template, i);
    if (child != NULL && changed_since (self, child, time, budget))
      return TRUE;
  }
  DioObject *base = dio_template_get_base (template);
  return base != NULL && changed_since (self, base, time, budget);
}

gboolean dio_pictures_is_current (DioPictures *self, DioObject *object, guint size) {
  Picture *picture = find_picture (self, object, size);
  guint budget = MAX_TEMPLATES_ASKED;
  if (picture == NULL || picture->time < self->resource_time)
    return FALSE;
  if (picture->time < self->time && dio_object_get_role (object) == DIO_ROLE_ENTITY &&
      changed_since (self, object, picture->time, &budget))
    return FALSE;
  picture->time = self->time;
  return TRUE;
}

GdkTexture *dio_image_to_texture (const DioImage *image) {
  gsize stride = (gsize) image->width * 4;
  g_autoptr (GBytes) pixels = g_bytes_new (image->pixels, stride * image->height);
  return gdk_memory_texture_new ((int) image->width, (int) image->height, GDK_MEMORY_R8G8B8A8,
                                 pixels, stride);
}

GdkTexture *dio_picture_render_plain (DioScene *scene, DioObject *object, guint size) {
  g_autoptr (DioImage) image =
      dio_thumbnail_render_shaders_off (get_offscreen (), scene, object, size);
  return image != NULL ? dio_image_to_texture (image) : NULL;
}

static GdkTexture *render (DioPictures *self, DioObject *object, guint size) {
  DioScene *scene = dio_session_get_scene (self->session);
  const gboolean is_off = dio_session_has_shaders_off (self->session);
  if (dio_scene_has_own_shaders (scene))
    dio_session_announce_shaders (self->session);
  g_autoptr (DioImage) image =
      is_off ? dio_thumbnail_render_shaders_off (get_offscreen (), scene, object, size)
             : dio_thumbnail_render (get_offscreen (), scene, object, size, 0, NULL);
  GdkTexture *texture = image != NULL ? dio_image_to_texture (image) : NULL;
  /* An image that nothing uses has only now been read, and may have turned out broken. */
  if (texture == NULL && dio_object_is_a (object, DIO_IMAGE_TYPE_NAME))
    dio_session_recheck (self->session);
  return texture;
}

static void picture_clear (gpointer picture) {
  g_clear_object (&((Picture *) picture)->texture);
}

void dio_pictures_make (DioPictures *self, DioObject *object, guint size) {
  if (!g_hash_table_contains (self->pictures, object)) {
    if (g_hash_table_size (self->pictures) >= MAX_OBJECTS)
      g_hash_table_remove_all (self->pictures);
    GArray *sizes = g_array_new (FALSE, FALSE, sizeof (Picture));
    g_array_set_clear_func (sizes, picture_clear);
    g_hash_table_insert (self->pictures, dio_object_ref (object), sizes);
  }
  if (find_picture (self, object, size) == NULL)
    g_array_append_vals (g_hash_table_lookup (self->pictures, object), &(Picture){ size }, 1);
  Picture *picture = find_picture (self, object, size);
  picture_clear (picture);
  picture->texture = render (self, object, size);
  picture->time = self->time;
}

static void note_objects (DioPictures *self, const GPtrArray *objects) {
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    DioRole role = dio_object_get_role (object);
    if (role == DIO_ROLE_ENTITY)
      g_hash_table_insert (self->template_time, dio_object_ref (object),
                           GSIZE_TO_POINTER (self->time));
    else if (role == DIO_ROLE_RESOURCE)
      self->resource_time = self->time;
  }
}

static guint64 get_content_serial (DioPictures *self) {
  return dio_scene_get_content_serial (dio_session_get_scene (self->session));
}

static void changed_cb (DioPictures *self, const DioChange *change) {
  self->time++;
  self->content_serial = get_content_serial (self);
  if (change->everything)
    self->resource_time = self->time;
  note_objects (self, change->added);
  note_objects (self, change->removed);
  note_objects (self, change->changed);
  g_signal_emit_by_name (self, "outdated");
}

static void outdate_all (DioPictures *self) {
  self->content_serial = get_content_serial (self);
  self->resource_time = ++self->time;
  g_signal_emit_by_name (self, "outdated");
}

/* Where the scene has changed although the document has not, an asset has arrived. */
static void look_for_assets (DioPictures *self) {
  if (self->content_serial != get_content_serial (self))
    outdate_all (self);
}

static void dio_pictures_finalize (GObject *object) {
  DioPictures *self = DIO_PICTURES (object);
  g_hash_table_unref (self->pictures);
  g_hash_table_unref (self->template_time);
  G_OBJECT_CLASS (dio_pictures_parent_class)->finalize (object);
}

static void dio_pictures_class_init (DioPicturesClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_pictures_finalize;
  g_signal_new ("outdated", DIO_TYPE_PICTURES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void dio_pictures_init (DioPictures *self) {
  GDestroyNotify unref = (GDestroyNotify) dio_object_unref;
  self->pictures = g_hash_table_new_full (NULL, NULL, unref, (GDestroyNotify) g_array_unref);
  self->template_time = g_hash_table_new_full (NULL, NULL, unref, NULL);
}

DioPictures *dio_pictures_get (DioSession *session) {
  DioPictures *self = g_object_get_data (G_OBJECT (session), PICTURES_KEY);
  if (self != NULL)
    return self;
  self = g_object_new (DIO_TYPE_PICTURES, NULL);
  self->session = session;
  self->content_serial = get_content_serial (self);
  g_object_set_data_full (G_OBJECT (session), PICTURES_KEY, self, g_object_unref);
  g_signal_connect_swapped (session, "changed", G_CALLBACK (changed_cb), self);
  g_signal_connect_swapped (session, "problems-changed", G_CALLBACK (look_for_assets), self);
  g_signal_connect_swapped (session, "shaders-changed", G_CALLBACK (outdate_all), self);
  return self;
}
