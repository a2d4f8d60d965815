/* Questions about links: what one reaches, what fits it, and what refers to an object. */
#pragma once

#include "../structure/place.h"

DIO_BEGIN_PUBLIC

/* What a link reaches, borrowed, or NULL with the cause in `error`. `from` is the instance that
 * owns a component or entity link; `place` then gets the instance reached, which the caller owns.
 * Without `from`, the answer is the object that the path names. */
DioObject *dio_link_resolve (DioDocument *document, const DioPlace *from, DioKind kind,
                             const char *text, DioPlace **place, GError **error);
/* Whether `object` may be the target of a link of this kind to `target_type`, which may be NULL. An
 * unknown type fits every type. */
gboolean dio_link_accepts (DioKind kind, const char *target_type, const DioObject *object);

/* An object and, for a component or an entity, one instance of it. */
typedef struct {
  DioObject *object; /* Referenced. */
  DioPlace *place;   /* Owned; NULL for a resource. */
  gpointer reserved[2];
} DioTarget;

/* Likely targets for a broken link, best first and at most five. The array owns its DioTargets. */
GPtrArray *dio_link_suggest (DioDocument *document, const DioPlace *from, DioKind kind,
                             const char *target_type, const char *text);

typedef enum {
  DIO_USE_LINK,     /* `property` of `object` links to it. */
  DIO_USE_CHILD,    /* The entity or scene `object` lists it. */
  DIO_USE_OVERRIDE, /* An override of `property` of the component `object` targets or names it. */
} DioUseKind;

/* Only the engine makes these, so members may be added at the end. */
typedef struct {
  DioUseKind kind;
  DioObject *object; /* Referenced. */
  char *property;
  DioPlace *place;   /* For an override, the instance of `object`, from its scene or template. */
  gboolean inferred; /* A string in an unknown type that is taken for a link. */
} DioUse;

/* Every reference to `object`, or to something embedded in it. The array owns its DioUses. */
GPtrArray *dio_object_list_uses (const DioObject *object);
/* The same, unless more than `most` objects refer to it: then only the references in about that
 * many of them, and `complete` is FALSE. The caller owns the array. */
GPtrArray *dio_object_sample_uses (const DioObject *object, guint most, gboolean *complete);

/* Corrects what is inferred about a property of an unknown type: DIO_KIND_STRING or a link kind for
 * a string, DIO_KIND_INT or DIO_KIND_FLOAT for a number, DIO_KIND_ANY to infer again. It holds for
 * all objects of the type, and is kept in diorama-types.json beside the scene. */
gboolean dio_object_correct_kind (DioObject *object, const char *property, DioKind kind,
                                  GError **error);

DIO_END_PUBLIC
