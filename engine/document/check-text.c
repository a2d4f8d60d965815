/* Finds the first comment and the first trailing comma. Each node remembers which it has, so that
 * an edit of a large file does not read it all again. */
#include "document/document-private.h"

#include <glib/gi18n-lib.h>

typedef enum {
  HAS_COMMENT = 1 << 0,
  HAS_TRAILING_COMMA = 1 << 1,
  IS_SURVEYED = 1 << 2,
} Oddity;

typedef struct {
  GPtrArray *problems;
  DioSeverity severity;
  guint sought; /* Of Oddity. */
  guint line, column;
} Seeker;

/* The next one from `*at` on, where it leaves that; or 0. No piece ends inside a token. */
static guint find_oddity (const char **at, const char *end) {
  for (; *at < end; *at = **at == '"' ? dio_scan_skip_value (*at) : *at + 1) {
    const char *next = **at == ',' ? dio_scan_skip_space (*at + 1) : end;
    if (**at == '/')
      return HAS_COMMENT;
    if (next < end && (*next == ']' || *next == '}'))
      return HAS_TRAILING_COMMA;
  }
  return 0;
}

static const char *skip_oddity (const char *at) {
  return *at == '/' ? dio_scan_skip_space (at) : at + 1;
}

static void survey (DioNode *node, const DioText *text) {
  const char *at = text->bytes, *end = at + text->length;
  for (guint oddity; (oddity = find_oddity (&at, end)) != 0; at = skip_oddity (at))
    node->oddities |= oddity;
}

static void report (Seeker *self, guint oddity) {
  DioProblem *problem = dio_problem_new (
      self->severity, DIO_PROBLEM_NAP, NULL, NULL,
      oddity == HAS_COMMENT ? _ ("comments are kept, but NAP refuses a file that has them")
                            : _ ("trailing commas are kept, but NAP refuses a file that has them"));
  problem->line = self->line;
  problem->column = self->column;
  g_ptr_array_add (self->problems, problem);
  self->sought &= ~oddity;
}

static void pass_piece (const char *bytes, gsize length, const DioNode *owner, gpointer data) {
  Seeker *self = data;
  const char *at = bytes, *end = bytes + length;
  for (guint oddity; (oddity = find_oddity (&at, end)) != 0; at = skip_oddity (at)) {
    if ((self->sought & oddity) == 0)
      continue;
    dio_scan_advance (bytes, at - bytes, &self->line, &self->column);
    bytes = at;
    report (self, oddity);
  }
  dio_scan_advance (bytes, end - bytes, &self->line, &self->column);
}

static gboolean pass_node (DioNode *node, gpointer data) {
  Seeker *self = data;
  if (self->sought == 0)
    return TRUE;
  if (node->n_lists > 0)
    return FALSE;
  if (node->oddities == 0) {
    node->oddities = IS_SURVEYED;
    survey (node, &node->lead);
    survey (node, &node->text);
  }
  if ((node->oddities & self->sought) != 0)
    return FALSE;
  dio_node_advance (node, &self->line, &self->column);
  return TRUE;
}

void dio_document_check_text (const DioDocument *document, DioSeverity severity,
                              GPtrArray *problems) {
  Seeker self = { problems, severity, HAS_COMMENT | HAS_TRAILING_COMMA, 1, 1 };
  if (document->irregular)
    dio_node_emit (document->root, pass_piece, pass_node, &self);
}
