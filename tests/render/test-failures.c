/* Drawing goes on after GL has failed. libepoxy calls through pointers, which these tests bend. */
#include "stage.h"

#include <epoxy/gl.h>

static PFNGLCHECKFRAMEBUFFERSTATUSPROC check_truly;
static PFNGLGETSTRINGPROC get_true_string;
static guint n_contexts, n_lost;

/* Each new context is asked for its version. */
static const GLubyte *get_string (GLenum name) {
  n_contexts += name == GL_VERSION;
  return get_true_string (name);
}

static GLenum check (GLenum target) {
  return n_contexts < n_lost ? 0 : check_truly (target);
}

static void test_lost_context (Stage *stage) {
  stage_darken (stage, "0.5");
  stage_place (stage, "Floor", AT (0, 0, -1) SCALED (8, 8, 1), MESH ("Plane", ""));
  stage_place (stage, "Block", AT (0, 0, 0), MESH ("Box", ""));
  stage_render (stage);
  g_autoptr (DioImage) first = dio_image_ref (stage->picture);
  check_truly = epoxy_glCheckFramebufferStatus;
  get_true_string = epoxy_glGetString;
  epoxy_glCheckFramebufferStatus = check;
  epoxy_glGetString = get_string;

  n_lost = 1;
  stage_render (stage);
  g_assert_cmpuint (n_contexts, >, 0);
  g_assert_cmpmem (stage->picture->pixels, SIDE * SIDE * 4, first->pixels, SIDE * SIDE * 4);

  /* A failure that a new context does not cure is reported, and leaves nothing half made. */
  n_lost = G_MAXUINT;
  g_autoptr (GError) error = NULL;
  g_assert_null (
      dio_offscreen_render (stage_get_offscreen (), stage->list, &stage->view, NULL, NULL, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_LIMIT);
  n_lost = 0;
  stage_render (stage);
  g_assert_cmpmem (stage->picture->pixels, SIDE * SIDE * 4, first->pixels, SIDE * SIDE * 4);
  epoxy_glCheckFramebufferStatus = check_truly;
  epoxy_glGetString = get_true_string;
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/failures/lost-context", test_lost_context);
  return stage_run_tests ();
}
