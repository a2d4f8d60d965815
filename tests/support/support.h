/* Types and functions that the engine's tests share. */
#pragma once

#include "corpus.h"
#include "tag.h"

#include <diorama.h>
#include <string.h>

/* test::Probe, a component with one property of every kind; test::Follower, which requires a probe;
 * test::Late, which comes after all followers; and the resource test::Thing. */
void test_init (int *argc, char ***argv);

/* From DIORAMA_SEEDS=FIRST:COUNT, if that is set. Otherwise a sanitizer lowers the count. */
void test_read_seeds (guint *first, guint *count);

/* "+ID" for each init and "-ID" for each finish since the last call, joined by spaces. */
char *test_take_log (void);
/* How many instances of the test types are initialised. */
int test_count_initialised (void);

/* From the items of Objects, written with ' for ". */
DioDocument *test_read (const char *objects);
DioDocument *test_read_text (const char *text);
DioValue *test_parse (const char *json);
char *test_get_text (const DioDocument *document);
DioObject *test_find (const DioDocument *document, const char *id);
DioPlace *test_place (DioDocument *document, const char *path);
/* From paths joined by spaces. */
GPtrArray *test_places (DioDocument *document, const char *paths);

/* The JSON at a property of an object, or with "/…/ID" of a component instance; ' for ". */
char *test_get (DioDocument *document, const char *subject, const char *property);
/* The paths that a link reaches in a fresh scene, joined by spaces; "?" for a broken one. */
char *test_follow (DioDocument *document, const char *component, const char *property);
/* Each problem as a report, one to a line. */
char *test_format_problems (const GPtrArray *problems, const DioDocument *document);
char *test_list_problems (DioDocument *document);
/* All that can be seen of a scene: paths, matrices, values, links, states and problems. */
char *test_describe_scene (DioScene *scene);
/* An empty folder, which is removed when the running test ends. */
const char *test_get_folder (void);
/* The corpus's files, or NULL after marking the test as skipped. */
GPtrArray *test_list_corpus (void);

/* As the runtime loads it, so without any error. */
void assert_loads (DioDocument *document);
void assert_near (const float *actual, const float *expected, guint length);

#define assert_text(expression, expected)                                                          \
  G_STMT_START {                                                                                   \
    g_autofree char *actual_text = (expression);                                                   \
    g_assert_cmpstr (actual_text, ==, (expected));                                                 \
  }                                                                                                \
  G_STMT_END

#define assert_contains(expression, part)                                                          \
  G_STMT_START {                                                                                   \
    g_autofree char *actual_text = (expression);                                                   \
    if (strstr (actual_text, (part)) == NULL)                                                      \
      g_assert_cmpstr (actual_text, ==, (part));                                                   \
  }                                                                                                \
  G_STMT_END
