/* How resources get their files: at once in a tool or a player, and in the background in an
 * editor. */
#pragma once

#include "../assets/model.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_REQUEST_READY,
  DIO_REQUEST_PENDING, /* The instance is initialized again when the file has been read. */
  DIO_REQUEST_FAILED,  /* The instance has a warning that says why. */
} DioRequestStatus;

/* For `init`. `written` is the value of the file property `property`. The result is a reference
 * where the file is ready, and otherwise NULL. `options` may be NULL. */
DioRequestStatus dio_instance_request_model (DioScene *scene, DioInstance self,
                                             const char *property, const char *written,
                                             const DioModelOptions *options, DioModel **model);
DioRequestStatus dio_instance_request_image (DioScene *scene, DioInstance self,
                                             const char *property, const char *written,
                                             DioImage **image);
/* For the `finish` of whatever made a request. That of meshes and images calls it. */
void dio_instance_drop_requests (DioScene *scene, DioInstance self);

/* The other files that reading a model lately tried, such as its materials and textures. The caller
 * frees them. */
char **dio_assets_list_sources (const char *path);

/* From now on, scenes on the calling thread, which must run the default main context, do not wait
 * for models and large images. Scenes on other threads still do. The rest of this header is for
 * that thread alone. */
void dio_assets_load_in_background (gboolean enabled);

/* Only the engine makes these, so members may be added at the end. */
typedef struct {
  guint n_files;    /* Being read or waiting for their turn. 0: all is done. */
  const char *name; /* Of the first of them, for display; it lasts for the call. */
  double fraction;  /* Of all files since it was last done. */
} DioAssetProgress;

/* Called from the main loop, about ten times a second while files are read, and once after. */
typedef void (*DioAssetProgressFunc) (const DioAssetProgress *progress, gpointer user_data);
void dio_assets_add_listener (DioAssetProgressFunc func, gpointer user_data);
void dio_assets_remove_listener (DioAssetProgressFunc func, gpointer user_data);
/* Whether any file is being read, or waits for its turn. */
gboolean dio_assets_are_loading (void);
/* What is still pending keeps its stand-in and gets a warning. */
void dio_assets_cancel (void);

DIO_END_PUBLIC
