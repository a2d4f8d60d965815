/* Turns a value into the property struct that its type describes. */
#include "types/data-private.h"
#include "types/record-private.h"
#include "types/table-private.h"
#include "types/type-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

/* The way to a value, on the stack, so that text is made only where a path is kept. */
typedef struct Step Step;
struct Step {
  const Step *outer;
  const char *key; /* NULL for an array's item. */
  guint index;
};

/* An object of a type usually needs as much memory as the last one did. */
#define N_GUESSES 64
#define LARGEST_GUESS 512

/* Where an object's strings and arrays go. */
typedef struct {
  char *next;
  gsize left, used;
} Room;

#define ALIGNED(size) (((size) + 7) & ~(gsize) 7)
#define SMALLEST_BLOCK 64
#define LARGEST_BLOCK 65536

typedef struct DioDecoder {
  const DioTypeSet *types;
  DioArena *arena;
  gboolean lenient;                       /* Inside a described property of the innermost object. */
  DioData *data;                          /* The innermost object. */
  Room room;                              /* Its own. */
  GArray *references, *embedded, *faults; /* Stacks: each object takes its own off the top. */
  GString *path;
  DioValue *unspelled;        /* The whole value, until its numbers have their spellings. */
  const char *text;           /* What that was decoded from. */
  double scratch[4];          /* Where the items of described properties go. */
  guint16 guesses[N_GUESSES]; /* By the type's index. */
} Decoder;

static gboolean is_described (const DioProperty *property) {
  return (property->flags & DIO_PROPERTY_DESCRIBED) != 0;
}

/* Zeroed, and it lasts as long as the innermost object. */
static void *allocate (Decoder *self, gsize size) {
  Room *room = &self->room;
  size = ALIGNED (size);
  if (room->left < size) {
    room->left = MAX (size, CLAMP (room->used, SMALLEST_BLOCK, LARGEST_BLOCK));
    room->next = g_malloc0 (room->left);
    self->data->blocks = g_slist_prepend (self->data->blocks, room->next);
  }
  *room = (Room){ room->next + size, room->left - size, room->used + size };
  return room->next - size;
}

static const char *keep_text (Decoder *self, const char *text) {
  const gsize size = strlen (text) + 1;
  return memcpy (allocate (self, size), text, size);
}

static void write_path (GString *path, const Step *step) {
  if (step == NULL) {
    g_string_truncate (path, 0);
    return;
  }
  write_path (path, step->outer);
  char digits[12], *first = digits + sizeof digits;
  if (step->key == NULL) {
    *--first = '\0';
    guint rest = step->index;
    do
      *--first = (char) ('0' + rest % 10);
    while ((rest /= 10) > 0);
  }
  dio_property_path_push (path, step->key != NULL ? step->key : first);
}

static const char *keep_path (Decoder *self, const Step *step) {
  write_path (self->path, step);
  return keep_text (self, self->path->str);
}

G_GNUC_PRINTF (4, 5)
static void add_fault (Decoder *self, const Step *step, DioFaultKind kind, const char *format,
                       ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (self->lenient && kind == DIO_FAULT_WRONG)
    kind = DIO_FAULT_DOUBTFUL;
  else if (self->lenient && kind == DIO_FAULT_INCOMPLETE)
    kind = DIO_FAULT_ODD;
  const DioFault fault = { keep_path (self, step), keep_text (self, message), kind };
  g_array_append_val (self->faults, fault);
}

static const char *add_reference (Decoder *self, const Step *step, const DioProperty *property,
                                  const char *text) {
  if (*text == '\0')
    return "";
  const gboolean is_own_member = property != NULL && step->outer == NULL &&
                                 dio_key_equal (step->key, property->name) &&
                                 strpbrk (step->key, "/~") == NULL;
  const DioReference reference = { is_own_member ? property->name : keep_path (self, step),
                                   keep_text (self, text), property };
  g_array_append_val (self->references, reference);
  return reference.text;
}

static DioData *decode_object (Decoder *self, const DioValue *value, const DioType *type);

static const DioData *add_embedded (Decoder *self, const Step *step, const DioProperty *property,
                                    const DioValue *value) {
  DioData *data = decode_object (self, value, NULL);
  const DioEmbedding embedding = { keep_path (self, step), data, property };
  g_array_append_val (self->embedded, embedding);
  return data;
}

/* Few objects need the spellings: those that keep a value, or have a number that a double rounds.
 */
static void spell (Decoder *self) {
  if (self->unspelled != NULL)
    dio_value_spell (g_steal_pointer (&self->unspelled), self->text);
}

static double get_number (Decoder *self, const DioValue *value) {
  if (fabs (value->valuedouble) >= 0x1p53)
    spell (self);
  return value->valuedouble;
}

/* Decodes nothing, but finds the objects and the possible links in it. */
static void survey (Decoder *self, const Step *step, const DioValue *value);

typedef gboolean (*CoversFunc) (gconstpointer description, const char *key);

/* Surveys the members of a struct that `covers` does not claim. Returns whether it has more than
 * the `n_read` that the caller found. */
static gboolean survey_members (Decoder *self, const Step *step, const DioValue *value,
                                guint n_read, CoversFunc covers, gconstpointer description) {
  const DioValue *unread = value->child;
  for (; unread != NULL && n_read > 0; n_read--)
    unread = unread->next;
  if (unread == NULL)
    return FALSE;

  g_autoptr (GPtrArray) repeats = dio_value_list_repeats (value);
  guint n_repeats = 0;
  DIO_VALUE_FOREACH (member, value) {
    const Step inner = { step, member->string };
    if (repeats != NULL && n_repeats < repeats->len && repeats->pdata[n_repeats] == member) {
      n_repeats++;
      add_fault (self, &inner, DIO_FAULT_ODD, _ ("the key is written twice; the first one counts"));
    } else if (step == NULL && cJSON_IsArray (member) &&
               g_str_equal (member->string, DIO_CONFLICTS_MEMBER)) {
      add_fault (self, &inner, DIO_FAULT_CONFLICTS, "%s", member->string);
    } else if (step == NULL && g_str_equal (member->string, DIO_SEEN_MEMBER)) {
      continue;
    } else if (covers == NULL || !covers (description, member->string)) {
      survey (self, &inner, member);
    }
  }
  return TRUE;
}

static void survey (Decoder *self, const Step *step, const DioValue *value) {
  if (dio_value_is (value, cJSON_String)) {
    add_reference (self, step, NULL, value->valuestring);
  } else if (dio_value_is (value, cJSON_Number)) {
    if (isinf (get_number (self, value)))
      add_fault (self, step, DIO_FAULT_ODD, _ ("the number is too large to compute with"));
  } else if (dio_value_is_object (value)) {
    add_embedded (self, step, NULL, value);
  } else if (dio_value_is (value, cJSON_Object)) {
    survey_members (self, step, value, 0, NULL, NULL);
  } else {
    Step inner = { step };
    DIO_VALUE_FOREACH (item, value) {
      survey (self, &inner, item);
      inner.index++;
    }
  }
}

static const char *describe (const DioValue *value) {
  switch (dio_value_get_kind (value)) {
  case DIO_VALUE_BOOL:
    return _ ("true or false");
  case DIO_VALUE_NUMBER:
    return _ ("a number");
  case DIO_VALUE_STRING:
    return _ ("a string");
  case DIO_VALUE_ARRAY:
    return _ ("an array");
  case DIO_VALUE_STRUCT:
    return _ ("an object");
  default:
    return "null";
  }
}

static void reject (Decoder *self, const Step *step, const DioValue *value, const char *wanted) {
  /* Translators: both are kinds of JSON value, such as "a number" and "a string". */
  add_fault (self, step, DIO_FAULT_WRONG, _ ("expected %s, but found %s"), _ (wanted),
             describe (value));
  if (!dio_value_is (value, cJSON_String))
    survey (self, step, value);
}

/* FALSE for an absent value too, but without a fault. A macro, so that the static analyzer sees at
 * any depth that a value that passes is not NULL. */
#define EXPECT(self, step, value, cjson_types, wanted)                                             \
  ((value) != NULL &&                                                                              \
   (G_LIKELY (dio_value_is (value, cjson_types)) || (reject (self, step, value, wanted), FALSE)))

static double read_number (Decoder *self, const Step *step, const DioProperty *property,
                           const DioValue *value, gboolean whole, double initial) {
  if (!EXPECT (self, step, value, cJSON_Number, N_ ("a number")))
    return initial;
  const double number = get_number (self, value);
  double least, most;
  dio_property_get_range (property, whole, &least, &most);
  /* As floats, because a file holds the bound 0.1 as 0.10000000149011612. */
  if (whole || property->bits == 64
          ? number < least || number > most
          : (float) number < (float) least || (float) number > (float) most) {
    char texts[3][G_ASCII_DTOSTR_BUF_SIZE];
    add_fault (self, step, DIO_FAULT_WRONG, _ ("%s is outside the range from %s to %s"),
               g_ascii_formatd (texts[0], sizeof texts[0], "%.10g", number),
               g_ascii_formatd (texts[1], sizeof texts[1], "%.10g", least),
               g_ascii_formatd (texts[2], sizeof texts[2], "%.10g", most));
    return initial;
  }
  if (whole && number != trunc (number))
    add_fault (self, step, DIO_FAULT_DOUBTFUL, _ ("expected a whole number"));
  return number;
}

/* An unsigned one that a gint32 cannot hold stops at the largest that it can. */
static gint32 to_int32 (double number) {
  return (gint32) CLAMP (number, G_MININT32, G_MAXINT32);
}

/* From its digits, since a double has only 53 bits. An unsigned one is read as a guint64. */
static gint64 read_int64 (Decoder *self, const Step *step, const DioProperty *property,
                          const DioValue *value) {
  const guint n_faults = self->faults->len;
  const double number = read_number (self, step, property, value, TRUE, property->initial[0]);
  const gboolean is_unsigned = (property->flags & DIO_PROPERTY_UNSIGNED) != 0;
  if (self->faults->len > n_faults || !dio_value_is_integer (value) || fabs (number) < 0x1p53)
    return is_unsigned && number >= 0 && number < 0x1p64
               ? (gint64) (guint64) number
               : (gint64) CLAMP (number, -0x1p63, 0x1p63 - 0x1p10);
  const char *digits = dio_value_get_spelling (value);
  gint64 exact = 0;
  if (is_unsigned
          ? !g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT64, (guint64 *) &exact, NULL)
          : !g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, &exact, NULL))
    add_fault (self, step, DIO_FAULT_WRONG, _ ("%s does not fit in 64 bits"), digits);
  return exact;
}

static gint32 read_enum (Decoder *self, const Step *step, const DioProperty *property,
                         const DioValue *value) {
  const guint n_choices = g_strv_length ((GStrv) property->choices);
  if (dio_value_is (value, cJSON_Number)) {
    const double number = dio_value_get_number (value);
    if (number >= 0 && number < n_choices)
      return (gint32) number;
    add_fault (self, step, DIO_FAULT_DOUBTFUL,
               _ ("this number has no name, so the default is used"));
  } else if (EXPECT (self, step, value, cJSON_String, N_ ("a string"))) {
    for (guint i = 0; i < n_choices; i++)
      if (g_str_equal (property->choices[i], value->valuestring))
        return (gint32) i;
    g_autofree char *names = g_strjoinv (", ", (GStrv) property->choices);
    add_fault (self, step, DIO_FAULT_WRONG, _ ("“%s” is not one of: %s"), value->valuestring,
               names);
  }
  return (gint32) property->initial[0];
}

static gboolean is_axis (gconstpointer property, const char *key) {
  return key[0] != '\0' && key[1] == '\0' &&
         memchr ("xyzw", key[0], ((const DioProperty *) property)->length) != NULL;
}

static void add_misspelled (Decoder *self, const Step *step, const char *right) {
  add_fault (self, step, DIO_FAULT_DOUBTFUL, _ ("this member is ignored; did you mean “%s”?"),
             right);
}

static void add_wrong_axis (Decoder *self, const Step *step, const DioProperty *property) {
  g_autofree char *small = g_ascii_strdown (step->key, -1);
  if (is_axis (property, small))
    add_misspelled (self, step, small);
  else
    add_fault (self, step, DIO_FAULT_DOUBTFUL, _ ("the vector has no axis “%s”"), step->key);
}

static void read_vector (Decoder *self, const Step *step, const DioProperty *property,
                         const DioValue *value, void *out) {
  static const char *const axes[] = { "x", "y", "z", "w" };
  const gboolean whole = property->kind == DIO_KIND_IVECTOR;
  const gboolean is_struct =
      EXPECT (self, step, value, cJSON_Object, N_ ("a vector such as {\"x\": 0, \"y\": 0}"));
  guint n_read = 0;
  for (guint i = 0; i < MIN (property->length, 4); i++) {
    const DioValue *axis = dio_value_find_member (value, axes[i]);
    n_read += axis != NULL;
    const double number =
        read_number (self, &(Step){ step, axes[i] }, property, axis, whole, property->initial[i]);
    if (whole)
      ((gint32 *) out)[i] = to_int32 (number);
    else
      ((float *) out)[i] = (float) number;
  }
  if (!is_struct || !survey_members (self, step, value, n_read, is_axis, property))
    return;
  DIO_VALUE_FOREACH (member, value)
    if (!is_axis (property, member->string))
      add_wrong_axis (self, &(Step){ step, member->string }, property);
}

static void read_color (Decoder *self, const Step *step, const DioProperty *property,
                        const DioValue *value, float *out) {
  const gboolean bytes = (property->flags & DIO_PROPERTY_BYTES) != 0;
  const Step list = { step, "Values" };
  const DioValue *values = dio_value_find_member (value, list.key);
  if (EXPECT (self, step, value, cJSON_Object, N_ ("a color such as {\"Values\": [1, 0, 0]}")) &&
      values == NULL && value->child != NULL)
    add_fault (self, step, DIO_FAULT_DOUBTFUL, _ ("a color’s channels belong in “Values”"));
  const DioValue *channel =
      EXPECT (self, &list, values, cJSON_Array, N_ ("an array")) ? values->child : NULL;
  const double scale = bytes ? 255 : 1;
  for (guint i = 0; i < property->length; i++, channel = dio_value_get_next (channel))
    out[i] = (float) (read_number (self, &(Step){ &list, NULL, i }, property, channel, bytes,
                                   property->initial[i] * scale) /
                      scale);
}

static const DioData *read_embedded (Decoder *self, const Step *step, const DioProperty *property,
                                     const DioValue *value) {
  if (g_strcmp0 (dio_value_get_string (value), "") == 0 ||
      !EXPECT (self, step, value, cJSON_Object, N_ ("an embedded object")))
    return NULL;
  const DioData *data = add_embedded (self, step, property, value);
  if (dio_type_may_be_a (data->type, property->target))
    return data;
  add_fault (self, step, DIO_FAULT_WRONG, _ ("expected a %s, but found a %s"), property->target,
             data->type_name);
  return NULL;
}

static const DioValue *read_any (Decoder *self, const Step *step, const DioValue *value) {
  if (value == NULL)
    return NULL;
  spell (self);
  survey (self, step, value);
  self->data->values = g_slist_prepend (self->data->values, dio_value_copy (value));
  return self->data->values->data;
}

/* Returns whether the holder has it. */
static gboolean read_member (Decoder *self, const Step *step, const DioProperty *property,
                             const DioValue *holder, char *base);

static void add_unclaimed (Decoder *self, const Step *step) {
  /* Diorama's marks may stand in any object. */
  if (!g_str_has_prefix (step->key, "dio::"))
    add_fault (self, step, DIO_FAULT_ODD, _ ("the type has no such member, so it is ignored"));
}

/* A misspelling is among the last faults, since its struct has just been read. */
static gboolean was_reported (Decoder *self, const Step *step) {
  write_path (self->path, step);
  for (guint i = self->faults->len; i-- > 0 && self->faults->len - i <= 64;)
    if (g_str_equal (g_array_index (self->faults, DioFault, i).path, self->path->str))
      return TRUE;
  return FALSE;
}

static gboolean is_member (gconstpointer members, const char *key) {
  return dio_property_find_member (members, key) != NULL;
}

static void read_struct (Decoder *self, const Step *step, const DioProperty *property,
                         const DioValue *value, char *out) {
  if (!EXPECT (self, step, value, cJSON_Object, N_ ("an object")))
    value = NULL;
  guint n_read = 0;
  for (const DioProperty *member = property->members; member->name != NULL; member++)
    n_read += read_member (self, step, member, value, out);
  if (value == NULL || !survey_members (self, step, value, n_read, is_member, property->members) ||
      dio_type_has_unknown_members (self->data->type))
    return;
  DIO_VALUE_FOREACH (member, value)
    if (!is_member (property->members, member->string) &&
        !was_reported (self, &(Step){ step, member->string }))
      add_unclaimed (self, &(Step){ step, member->string });
}

static const char *read_text (Decoder *self, const Step *step, const DioProperty *property,
                              const DioValue *value) {
  if (!EXPECT (self, step, value, cJSON_String, N_ ("a string")))
    return property->initial_text != NULL ? property->initial_text : "";
  const gboolean refers = DIO_KIND_IS_LINK (property->kind) ||
                          (property->flags & (DIO_PROPERTY_ID | DIO_PROPERTY_PATH)) != 0;
  return refers ? add_reference (self, step, property, value->valuestring)
                : keep_text (self, value->valuestring);
}

/* An absent `value` gives the default. */
static void read_item (Decoder *self, const Step *step, const DioProperty *property,
                       const DioValue *value, void *out) {
  const double initial = property->initial[0];
  switch (property->kind) {
  case DIO_KIND_ANY:
    *(const DioValue **) out = read_any (self, step, value);
    break;
  case DIO_KIND_BOOL:
    *(gboolean *) out = EXPECT (self, step, value, cJSON_True | cJSON_False, N_ ("true or false"))
                            ? dio_value_is (value, cJSON_True)
                            : initial != 0;
    break;
  case DIO_KIND_INT:
    if (property->bits == 64)
      *(gint64 *) out = read_int64 (self, step, property, value);
    else
      *(gint32 *) out = to_int32 (read_number (self, step, property, value, TRUE, initial));
    break;
  case DIO_KIND_FLOAT:
    if (property->bits == 64)
      *(double *) out = read_number (self, step, property, value, FALSE, initial);
    else
      *(float *) out = (float) read_number (self, step, property, value, FALSE, initial);
    break;
  case DIO_KIND_ENUM:
    *(gint32 *) out = read_enum (self, step, property, value);
    break;
  case DIO_KIND_VECTOR:
  case DIO_KIND_IVECTOR:
    read_vector (self, step, property, value, out);
    break;
  case DIO_KIND_COLOR:
    read_color (self, step, property, value, out);
    break;
  case DIO_KIND_STRUCT:
    read_struct (self, step, property, value, out);
    break;
  case DIO_KIND_EMBEDDED:
    *(const DioData **) out = read_embedded (self, step, property, value);
    break;
  default:
    *(const char **) out = read_text (self, step, property, value);
  }
}

static void read_array (Decoder *self, const Step *step, const DioProperty *property,
                        const DioValue *value, DioArray *out) {
  if (!EXPECT (self, step, value, cJSON_Array, N_ ("an array")) || value->child == NULL)
    return;
  /* Nothing reads the items of a described array, so they all go to one place. */
  const gsize size = is_described (property) ? 0 : dio_property_get_size (property);
  char *items = is_described (property) ? (char *) &self->scratch
                                        : allocate (self, size * dio_value_get_length (value));
  out->items = items;
  DIO_VALUE_FOREACH (item, value) {
    read_item (self, &(Step){ step, NULL, out->length }, property, item, items);
    items += size;
    out->length++;
  }
}

static void check_absent (Decoder *self, const Step *step, const DioProperty *property,
                          const DioValue *holder) {
  const DioValue *miscased = dio_value_get_first (holder);
  while (miscased != NULL && ((*miscased->string | 32) != (*property->name | 32) ||
                              g_ascii_strcasecmp (miscased->string, property->name) != 0))
    miscased = miscased->next;
  if (miscased != NULL)
    add_misspelled (self, &(Step){ step, miscased->string }, property->name);
  if ((property->flags & DIO_PROPERTY_REQUIRED) != 0)
    add_fault (self, &(Step){ step, property->name }, DIO_FAULT_INCOMPLETE,
               _ ("this required member is missing"));
}

/* `value` is the holder's, or NULL. */
static void read_value (Decoder *self, const Step *step, const DioProperty *property,
                        const DioValue *holder, const DioValue *value, char *base) {
  const Step inner = { step, value != NULL ? value->string : property->name };
  const gboolean can_be_empty =
      DIO_KIND_IS_LINK (property->kind) || property->kind == DIO_KIND_EMBEDDED;
  if (value == NULL && holder != NULL)
    check_absent (self, step, property, holder);
  else if (can_be_empty && (property->flags & DIO_PROPERTY_REQUIRED) != 0 &&
           g_strcmp0 (dio_value_get_string (value), "") == 0)
    add_fault (self, &inner, DIO_FAULT_INCOMPLETE, _ ("this is required, but empty"));

  if (dio_property_holds_older_number (property, value)) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr (text, sizeof text, read_number (self, &inner, property, value, FALSE, 0));
    *(const char **) (base + property->offset) = keep_text (self, text);
  } else if (dio_property_holds_older_wrapper (property, value)) {
    add_embedded (self, &inner, NULL, value);
    read_item (self, &(Step){ &inner, property->older_wrapper }, property,
               dio_value_find_member (value, property->older_wrapper), base + property->offset);
  } else if ((property->flags & DIO_PROPERTY_ARRAY) != 0) {
    read_array (self, &inner, property, value, (DioArray *) (base + property->offset));
  } else {
    read_item (self, &inner, property, value, base + property->offset);
  }
}

static gboolean read_member (Decoder *self, const Step *step, const DioProperty *property,
                             const DioValue *holder, char *base) {
  const DioValue *value = dio_property_find_value (property, holder);
  self->data->declared |= property->flags;
  /* An override may fill an array that is empty here. */
  if ((property->flags & DIO_PROPERTY_ARRAY) != 0 && property->members != NULL)
    for (const DioProperty *member = property->members; member->name != NULL; member++)
      self->data->declared |= member->flags;
  if (!is_described (property)) {
    read_value (self, step, property, holder, value, base);
  } else if (value != NULL || (property->flags & DIO_PROPERTY_REQUIRED) != 0) {
    const gboolean was_lenient = self->lenient;
    self->lenient = !dio_type_set_is_nap (self->types);
    read_value (self, step, property, holder, value, (char *) &(DioArray[2]){ { 0 } });
    self->lenient = was_lenient;
  }
  return value != NULL;
}

static gboolean is_property (gconstpointer type, const char *key) {
  return g_str_equal (key, "Type") || g_str_equal (key, "mID") ||
         (type != NULL && dio_type_find_property (type, key) != NULL);
}

/* A member that no property claims is kept. */
static void check_unclaimed (Decoder *self, const DioType *type, const DioValue *value) {
  DIO_VALUE_FOREACH (member, value) {
    if (is_property (type, member->string) || was_reported (self, &(Step){ NULL, member->string }))
      continue;
    g_autofree char *meant = dio_type_guess_property (type, value, member);
    if (meant != NULL)
      add_misspelled (self, &(Step){ NULL, member->string }, meant);
    else if (!dio_type_has_unknown_members (type))
      add_unclaimed (self, &(Step){ NULL, member->string });
  }
}

/* Moves what lies above `floor` on a stack into the data. */
static const void *take (Decoder *self, GArray *stack, guint floor, guint *length) {
  *length = stack->len - floor;
  if (*length == 0)
    return NULL;
  const gsize size = g_array_get_element_size (stack);
  void *items = allocate (self, size * *length);
  memcpy (items, stack->data + size * floor, size * *length);
  g_array_set_size (stack, floor);
  return items;
}

/* Returns how many of Type and mID it has. */
static guint read_identity (Decoder *self, const DioValue *value, const char *type_name) {
  DioData *data = self->data;
  data->type_name =
      data->type != NULL ? data->type->name : keep_text (self, type_name ? type_name : "");
  const DioValue *id = dio_value_find_member (value, "mID");
  data->id = EXPECT (self, (&(Step){ NULL, "mID" }), id, cJSON_String, N_ ("a string"))
                 ? keep_text (self, id->valuestring)
                 : "";
  if (!dio_value_is (value, cJSON_Object))
    add_fault (self, NULL, DIO_FAULT_WRONG, _ ("expected %s, but found %s"), _ ("an object"),
               describe (value));
  else if (*data->type_name == '\0')
    add_fault (self, NULL, DIO_FAULT_WRONG, _ ("the object has no “Type”"));
  if (id == NULL && cJSON_IsObject (value))
    check_absent (self, NULL, &(DioProperty){ .name = "mID" }, value);
  if (*data->type_name == '\0' && cJSON_IsObject (value) &&
      dio_value_get_member (value, "Type") == NULL)
    check_absent (self, NULL, &(DioProperty){ .name = "Type" }, value);
  return (type_name != NULL) + (id != NULL);
}

/* Makes it the innermost object. Its properties follow it, and then `room` bytes. */
static DioData *begin_data (Decoder *self, const DioType *type, gsize room) {
  const gsize size = sizeof (DioData) + (type != NULL ? ALIGNED (type->properties_size) : 0);
  DioData *data = self->data = dio_arena_allocate (self->arena, size + room);
  *data = (DioData){
    .n_users = 1, .type = type, .types = self->types, .properties = type != NULL ? data + 1 : NULL
  };
  self->room = (Room){ (char *) data + size, room };
  return data;
}

static DioData *decode_object (Decoder *self, const DioValue *value, const DioType *type) {
  const char *type_name = type == NULL ? dio_value_find_text (value, "Type") : NULL;
  if (type_name != NULL)
    type = dio_type_set_find_concrete (self->types, type_name);
  guint16 *guess =
      &self->guesses[type != NULL ? 1 + dio_type_get_index (type) % (N_GUESSES - 1) : 0];
  DioData *outer = self->data;
  const Room outer_room = self->room;
  DioData *data = begin_data (self, type, *guess);
  const guint references = self->references->len, embedded = self->embedded->len,
              faults = self->faults->len;
  const gboolean was_lenient = self->lenient;
  self->lenient = FALSE;
  guint n_read = read_identity (self, value, type_name);

  const DioValue *members = dio_value_is (value, cJSON_Object) ? value : NULL;
  guint n_properties = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &n_properties) : NULL;
  for (guint i = 0; i < n_properties; i++)
    n_read += read_member (self, NULL, properties[i], members, data->properties);
  const GPtrArray *shadowed = type != NULL ? dio_type_get_record (type)->shadowed : NULL;
  for (guint i = 0; shadowed != NULL && i < shadowed->len; i++)
    read_member (self, NULL, shadowed->pdata[i], NULL, data->properties);
  if (members != NULL && survey_members (self, NULL, members, n_read, is_property, type) &&
      type != NULL)
    check_unclaimed (self, type, members);

  data->references = take (self, self->references, references, &data->n_references);
  data->embedded = take (self, self->embedded, embedded, &data->n_embedded);
  data->faults = take (self, self->faults, faults, &data->n_faults);
  data->hash = dio_value_hash (value, 0);
  for (guint i = 0; i < data->n_embedded; i++)
    data->hash = dio_hash_number (data->embedded[i].data->hash, data->hash);
  *guess = MIN (self->room.used, LARGEST_GUESS);
  self->room = outer_room;
  self->data = outer;
  self->lenient = was_lenient;
  return data;
}

DioDecoder *dio_decoder_new (const DioTypeSet *types, DioArena *arena) {
  Decoder *self = g_new (Decoder, 1);
  *self = (Decoder){ .types = types,
                     .arena = arena,
                     .references = g_array_new (FALSE, FALSE, sizeof (DioReference)),
                     .embedded = g_array_new (FALSE, FALSE, sizeof (DioEmbedding)),
                     .faults = g_array_new (FALSE, FALSE, sizeof (DioFault)),
                     .path = g_string_new (NULL) };
  return self;
}

void dio_decoder_free (DioDecoder *self) {
  g_array_unref (self->references);
  g_array_unref (self->embedded);
  g_array_unref (self->faults);
  g_string_free (self->path, TRUE);
  g_free (self);
}

DioData *dio_decoder_read (DioDecoder *self, const char *text, gsize length, const DioType *type) {
  g_autoptr (DioValue) value = self->unspelled = dio_value_decode (text, length);
  self->text = text;
  return decode_object (self, value, type);
}

DioData *dio_data_decode (const DioTypeSet *types, const DioValue *value, const DioType *type) {
  Decoder *self = dio_decoder_new (types, NULL);
  DioData *data = decode_object (self, value, type);
  dio_decoder_free (self);
  return data;
}
