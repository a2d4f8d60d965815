/* Receiving and sending OSC from a component. There is nothing to link to: without the OSC module
 * these find no messages, and sending fails. */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

#define DIO_OSC_INPUT_TYPE_NAME "nap::OSCInputComponent"
#define DIO_OSC_SENDER_TYPE_NAME "nap::OSCSender"

/* The time tag that means "now". */
#define DIO_OSC_IMMEDIATELY 1

typedef struct {
  /* The type tag, which says what holds the value. T, F, N (nil) and I (infinity) have none. */
  char type;
  union {
    gint64 integer;   /* i, h, and c: a character. */
    double number;    /* f, d */
    const char *text; /* s, and S: a symbol. What was received need not be valid UTF-8. */
    guint64 time;     /* t: seconds since 1900, above 32 bits of fraction. */
    guint8 bytes[4];  /* m: port, status and two data bytes; r: red, green, blue, alpha. */
    struct {
      const guint8 *data;
      gsize size;
    } blob; /* b */
  };
} DioOscArgument;

typedef struct {
  const char *address;
  guint n_arguments;
  const DioOscArgument *arguments; /* The items of an array count one by one. */
  /* The rest is only set in what was received. */
  const char *types; /* As sent, with the brackets of arrays. */
  guint64 time;      /* Of its innermost bundle. */
  DioInstance receiver;
  gpointer reserved[4];
} DioOscMessage;

/* How the states of the two types begin. Use the functions below. */
typedef struct {
  GPtrArray *messages;
} DioOscInputState;

typedef struct {
  gboolean (*send) (void *state, const DioOscMessage *messages, guint length, GError **error);
} DioOscSenderState;

/* What passed the filter of a nap::OSCInputComponent at the start of this frame, oldest first.
 * Borrowed until the end of the frame. */
static inline const DioOscMessage *const *dio_osc_get_messages (const DioScene *scene,
                                                                DioInstance input, guint *length) {
  const DioOscInputState *state = (const DioOscInputState *) dio_instance_get_state (scene, input);
  const gboolean fits = state != NULL && dio_type_is_a (dio_instance_get_type (scene, input),
                                                        DIO_OSC_INPUT_TYPE_NAME);
  *length = fits ? state->messages->len : 0;
  return fits ? (const DioOscMessage *const *) state->messages->pdata : NULL;
}

/* Sends through a nap::OSCSender at once, and never waits: one message by itself, several as a
 * bundle. It fails with DIO_ERROR_REFUSED where the scene may not reach the sender's address. */
static inline gboolean dio_osc_send (const DioScene *scene, DioInstance sender,
                                     const DioOscMessage *messages, guint length, GError **error) {
  DioOscSenderState *state = (DioOscSenderState *) dio_instance_get_state (scene, sender);
  if (state != NULL &&
      dio_type_is_a (dio_instance_get_type (scene, sender), DIO_OSC_SENDER_TYPE_NAME))
    return state->send (state, messages, length, error);
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, "there is no such OSC sender");
  return FALSE;
}

/* FALSE unless the argument is i, h, f, d, or T or F, which give 1 and 0. */
static inline gboolean dio_osc_argument_get_number (const DioOscArgument *argument,
                                                    double *number) {
  switch (argument->type) {
  case 'i':
  case 'h':
    *number = (double) argument->integer;
    return TRUE;
  case 'f':
  case 'd':
    *number = argument->number;
    return TRUE;
  case 'T':
  case 'F':
    *number = argument->type == 'T';
    return TRUE;
  default:
    return FALSE;
  }
}

G_END_DECLS
