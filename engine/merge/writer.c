#include "merge/merger-private.h"

#define BLANKS " \t"

typedef struct {
  const char *start;
  gsize length;
  const DioPart *list; /* The one that it stands in. */
} Gap;

/* The last character of a version's line breaks. */
static char get_line_end (const DioWriter *self, DioSide side) {
  const char *newline = self->comparison->versions[side].document->newline;
  return newline[strlen (newline) - 1];
}

static gboolean has_line_break (const char *text, gsize length) {
  return memchr (text, '\n', length) != NULL || memchr (text, '\r', length) != NULL;
}

DioWriter dio_writer_new (const DioComparison *comparison) {
  const DioPart *root = comparison->versions[DIO_OURS].root;
  return (DioWriter){ comparison, g_string_new (NULL), 0,
                      !has_line_break (root->start, root->length) };
}

static void append (DioWriter *self, const char *text, gsize length) {
  const char *line_break = memrchr (text, get_line_end (self, DIO_OURS), length);
  if (line_break != NULL)
    self->line = self->out->len + (line_break + 1 - text);
  g_string_append_len (self->out, text, (gssize) length);
}

static const char *find_line (const DioWriter *self, const DioPart *part) {
  const char *text = self->comparison->versions[part->side].text->str;
  const char *line_break = memrchr (text, get_line_end (self, part->side), part->start - text);
  return line_break != NULL ? line_break + 1 : text;
}

/* Without line breaks, but for those that end a comment. */
static void append_joined (DioWriter *self, const char *text, gsize length) {
  const DioDocument *ours = self->comparison->versions[DIO_OURS].document;
  for (const char *end = text + length, *next; text < end; text = next) {
    const gboolean takes_line = text[0] == '/' && text[1] == '/';
    if (*text == '"')
      next = dio_scan_skip_value (text);
    else if (takes_line)
      next = text + strcspn (text, "\r\n");
    else if (*text == '/')
      next = strstr (text + 2, "*/") + 2;
    else
      next = text + MAX (strspn (text, BLANKS "\r\n"), 1);
    next = MIN (next, end);
    const gboolean is_space = g_ascii_isspace (*text);
    if (!is_space || (!ours->tight && !has_line_break (text, next - text)))
      append (self, text, next - text);
    else if (!ours->tight && self->out->str[self->out->len - 1] == ',')
      append (self, " ", 1);
    if (takes_line)
      append (self, ours->newline, strlen (ours->newline));
  }
}

/* Lines that were indented like the one at `from` are indented like ours at `to`. */
static void append_shifted (DioWriter *self, DioSide side, const char *text, gsize length,
                            const char *from, gsize to) {
  const DioDocument *source = self->comparison->versions[side].document,
                    *ours = self->comparison->versions[DIO_OURS].document;
  g_autofree char *margin = g_strndup (self->out->str + to, strspn (self->out->str + to, BLANKS));
  const gsize from_length = strspn (from, BLANKS), unit = strlen (source->indent);
  const gboolean fits = g_str_equal (source->newline, ours->newline) &&
                        g_str_equal (source->indent, ours->indent) &&
                        from_length == strlen (margin) && strncmp (from, margin, from_length) == 0;
  const char *end = text + length;
  const char line_end = get_line_end (self, side);
  for (const char *next; !fits && (next = memchr (text, line_end, end - text)) != NULL;) {
    append (self, text, next - text - (next > text && next[-1] == '\r'));
    append (self, ours->newline, strlen (ours->newline));
    text = next + 1;
    if (text < end && (*text == '\r' || *text == '\n'))
      continue;
    g_string_append (self->out, margin);
    for (gsize i = 0; i < from_length && text < end && *text == from[i]; i++)
      text++;
    for (; unit <= (gsize) (end - text) && memcmp (text, source->indent, unit) == 0; text += unit)
      g_string_append (self->out, ours->indent);
  }
  append (self, text, end - text);
}

void dio_writer_copy (DioWriter *self, const DioPart *part) {
  if (part->side == DIO_N_SIDES || !has_line_break (part->start, part->length))
    append (self, part->start, part->length);
  else if (self->is_one_line)
    append_joined (self, part->start, part->length);
  else
    append_shifted (self, part->side, part->start, part->length, find_line (self, part),
                    self->line);
}

static gboolean has_comment (Gap gap) {
  return gap.start != NULL && memchr (gap.start, '/', gap.length) != NULL;
}

static gboolean have_same_comments (Gap a, Gap b) {
  for (gsize i = 0, j = 0;; i++, j++) {
    while (i < a.length && (g_ascii_isspace (a.start[i]) || a.start[i] == ','))
      i++;
    while (j < b.length && (g_ascii_isspace (b.start[j]) || b.start[j] == ','))
      j++;
    if (i == a.length || j == b.length)
      return i == a.length && j == b.length;
    if (a.start[i] != b.start[j])
      return FALSE;
  }
}

/* Spacing is ours, but their comments count. Where both have changed one, both stay. */
static void choose_gaps (const Gap gaps[DIO_N_SIDES], gboolean *ours, gboolean *theirs) {
  *theirs = gaps[DIO_THEIRS].start != NULL &&
            !have_same_comments (gaps[DIO_THEIRS], gaps[DIO_BASE]) &&
            !have_same_comments (gaps[DIO_THEIRS], gaps[DIO_OURS]);
  *ours = !*theirs ||
          (has_comment (gaps[DIO_OURS]) && !have_same_comments (gaps[DIO_OURS], gaps[DIO_BASE]));
  *theirs &= !*ours || has_comment (gaps[DIO_THEIRS]);
}

void dio_writer_copy_surroundings (DioWriter *self, gboolean after) {
  Gap gaps[DIO_N_SIDES];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    const DioVersion *version = &self->comparison->versions[side];
    const char *end = version->root->start + version->root->length;
    gaps[side] = after ? (Gap){ end, strlen (end) }
                       : (Gap){ version->text->str, version->root->lead_length };
  }
  gboolean ours = FALSE, theirs = FALSE;
  choose_gaps (gaps, &ours, &theirs);
  if (ours)
    append (self, gaps[DIO_OURS].start, gaps[DIO_OURS].length);
  const char *newline = self->comparison->versions[DIO_OURS].document->newline;
  /* The file may end in the middle of a comment's line. */
  if (ours && theirs && after)
    append (self, newline, strlen (newline));
  if (theirs)
    append_shifted (self, DIO_THEIRS, gaps[DIO_THEIRS].start, gaps[DIO_THEIRS].length, "",
                    self->out->len);
}

static void append_gap (DioListWriter *self, const char *text, gsize length, const DioPart *list) {
  if (list == NULL || !has_line_break (text, length)) {
    append (self->writer, text, length);
    return;
  }
  if (self->writer->is_one_line) {
    append_joined (self->writer, text, length);
    return;
  }
  if (self->indented[list->side] != list) {
    self->indented[list->side] = list;
    self->margins[list->side] = find_line (self->writer, list);
  }
  append_shifted (self->writer, list->side, text, length, self->margins[list->side], self->line);
}

typedef enum {
  COMMA_NONE,
  COMMA_AS_FOUND,
  COMMA_NEEDED,
} Comma;

static void write_gap (DioListWriter *self, Gap gap, Comma wanted) {
  const char *end = gap.start + gap.length, *comma = dio_scan_skip_space (gap.start);
  const gboolean has_comma = comma < end && *comma == ',';
  if (!has_comma && wanted == COMMA_NEEDED)
    append (self->writer, ",", 1);
  if (has_comma && wanted == COMMA_NONE) {
    append_gap (self, gap.start, comma - gap.start, gap.list);
    gap.start = comma + 1;
  }
  append_gap (self, gap.start, end - gap.start, gap.list);
}

static void write_gaps (DioListWriter *self, const Gap gaps[DIO_N_SIDES], Comma wanted) {
  gboolean ours = FALSE, theirs = FALSE;
  choose_gaps (gaps, &ours, &theirs);
  if (ours)
    write_gap (self, gaps[DIO_OURS], wanted);
  if (theirs)
    write_gap (self, gaps[DIO_THEIRS], ours ? COMMA_NONE : wanted);
}

static gboolean is_real (const DioPart *part) {
  return part != NULL && part->side != DIO_N_SIDES;
}

static Gap get_lead (const DioPart *item) {
  return is_real (item) ? (Gap){ item->start - item->key_length - item->lead_length,
                                 item->lead_length, item->parent }
                        : (Gap){ 0 };
}

static Gap get_tail (DioPart *list) {
  if (!is_real (list))
    return (Gap){ 0 };
  const DioPart *last = dio_part_count (list) > 0 ? &list->children[list->n_children - 1] : NULL;
  const char *start = last != NULL ? last->start + last->length : list->start + 1;
  return (Gap){ start, list->start + list->length - 1 - start, list };
}

/* The spacing that the frame has before its first item, or before any other. */
static Gap get_usual_lead (const DioListWriter *self) {
  DioPart *frame = self->frame;
  if (!is_real (frame) || dio_part_count (frame) == 0)
    return (Gap){ " ", self->n_items > 0 };
  Gap gap = get_lead (&frame->children[self->n_items > 0 && frame->n_children > 1]);
  g_assert (gap.start != NULL);
  const char *end = gap.start + gap.length,
             *line_break =
                 memrchr (gap.start, get_line_end (self->writer, frame->side), gap.length);
  if (line_break != NULL) {
    const char *start =
        line_break - (*line_break == '\n' && line_break > gap.start && line_break[-1] == '\r');
    return (Gap){ start, line_break + 1 + strspn (line_break + 1, BLANKS) - start, frame };
  }
  const gboolean is_spaced = self->n_items > 0 && frame->n_children == 1
                                 ? !self->writer->comparison->versions[frame->side].document->tight
                                 : gap.length > 0 && end[-1] == ' ';
  return (Gap){ " ", is_spaced };
}

DioListWriter dio_list_writer_open (DioWriter *writer, const DioTriple *lists) {
  DioPart *ours = lists->parts[DIO_OURS], *theirs = lists->parts[DIO_THEIRS];
  const gboolean by_theirs =
      theirs != NULL && (!is_real (ours) || (dio_part_count (ours) == 0 && is_real (theirs) &&
                                             dio_part_count (theirs) > 0));
  const DioListWriter self = { writer, *lists, by_theirs ? theirs : ours, writer->line };
  append (writer, self.frame->start, 1);
  return self;
}

void dio_list_writer_begin_item (DioListWriter *self, const DioTriple *item) {
  const DioPart *own = dio_triple_get_any (item);
  const gboolean is_first = self->n_items == 0;
  Gap gaps[DIO_N_SIDES] = { get_lead (item->parts[DIO_BASE]), get_lead (own),
                            get_lead (item->parts[DIO_THEIRS]) };
  if (!has_comment (gaps[DIO_OURS]) &&
      (own->parent != self->frame || !is_real (own) || is_first != (dio_part_get_index (own) == 0)))
    gaps[DIO_OURS] = get_usual_lead (self);
  write_gaps (self, gaps, is_first ? COMMA_NONE : COMMA_NEEDED);
  append (self->writer, own->start - own->key_length, own->key_length);
  self->n_items++;
}

void dio_list_writer_close (DioListWriter *self) {
  Gap gaps[DIO_N_SIDES] = { get_tail (self->lists.parts[DIO_BASE]), get_tail (self->frame),
                            get_tail (self->lists.parts[DIO_THEIRS]) };
  if (gaps[DIO_OURS].start == NULL ||
      (self->n_items == 0 && self->frame->n_children > 0 && !has_comment (gaps[DIO_OURS])))
    gaps[DIO_OURS] = (Gap){ "" };
  write_gaps (self, gaps, self->n_items > 0 ? COMMA_AS_FOUND : COMMA_NONE);
  append (self->writer, self->frame->start + self->frame->length - 1, 1);
}
