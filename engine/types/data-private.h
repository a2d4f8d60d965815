#pragma once

#include "types/arena-private.h"
#include "types/type-set-internal.h"

/* A link, a string that is declared to be an ID or a property path, or one that no description
 * covers and that may turn out to be a link. Never empty. */
typedef struct {
  const char *path;
  const char *text;
  const DioProperty *property; /* NULL if undescribed. */
} DioReference;

typedef struct {
  const char *path;
  DioData *data;
  const DioProperty *property; /* NULL if undescribed. */
} DioEmbedding;

typedef enum {
  DIO_FAULT_WRONG,      /* An error; no edit may write such a value. */
  DIO_FAULT_DOUBTFUL,   /* A warning; no edit may write such a value either. */
  DIO_FAULT_INCOMPLETE, /* An error, such as an empty required link, that editing passes through. */
  DIO_FAULT_ODD,        /* A warning. */
  DIO_FAULT_CONFLICTS,  /* It has the member below. Nothing in that is an object or a link. */
} DioFaultKind;

#define DIO_CONFLICTS_MEMBER "dio::Conflicts"
/* What a dio::Library has last seen of its file. Nothing in it is an object or a link either. */
#define DIO_SEEN_MEMBER "dio::Seen"

typedef struct {
  const char *path;
  const char *message;
  DioFaultKind kind;
} DioFault;

/* Paths are relative to this object. The lists do not look inside embedded objects. */
struct DioData {
  guint n_users;
  guint n_references, n_embedded, n_faults;
  DioPropertyFlags declared; /* Those of all its properties together. */
  const DioType *type;
  const DioTypeSet *types; /* Its document's. */
  const char *type_name, *id;
  guint64 hash; /* Of the whole value, embedded objects included. */
  const DioReference *references;
  const DioEmbedding *embedded;
  const DioFault *faults;
  GSList *values; /* Owns the DioValues that DIO_KIND_ANY properties point to. */
  GSList *blocks; /* Owns the memory that did not fit after its properties. */
  void *properties;
};

/* Never fails: what is wrong becomes a fault, and the property keeps its default. `type` is for a
 * value that does not name its own. */
DioData *dio_data_decode (const DioTypeSet *types, const DioValue *value, const DioType *type);
DioData *dio_data_ref (const DioData *data);
void dio_data_unref (DioData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioData, dio_data_unref)

/* Decodes text, and keeps what that takes from one object to the next. `arena` may be NULL. */
typedef struct DioDecoder DioDecoder;
DioDecoder *dio_decoder_new (const DioTypeSet *types, DioArena *arena);
void dio_decoder_free (DioDecoder *decoder);
/* As dio_data_decode (), from validated text. */
DioData *dio_decoder_read (DioDecoder *decoder, const char *text, gsize length,
                           const DioType *type);

/* `owner` is the innermost object around `reference`, and `path` leads to it from the outermost. */
typedef void (*DioReferenceFunc) (const DioData *owner, const DioReference *reference,
                                  const char *path, gpointer user_data);
void dio_data_foreach_reference (const DioData *data, DioReferenceFunc func, gpointer user_data);
/* Whether one of its own links or undescribed strings is `text`. */
gboolean dio_data_has_reference (const DioData *data, const char *text);
/* Whether the two objects' own links and undescribed strings are the same. */
gboolean dio_data_references_equal (const DioData *a, const DioData *b);
/* The faults of the given kinds, a bit each, embedded objects included. The caller frees the array
 * of borrowed DioFaults. */
GPtrArray *dio_data_list_faults (const DioData *data, guint kinds);
