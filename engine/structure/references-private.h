/* The references that instances have: those that the document lists, and those that are *made*,
 * that is, spawned or created as agents, at run time. */
#pragma once

#include "structure/structure-private.h"
#include "structure/uses-internal.h"

#define DIO_PROPERTY_MAKES (DIO_PROPERTY_SPAWNS | DIO_PROPERTY_AGENTS)

static inline gboolean dio_reference_kind_has (const DioReferenceKind *kind,
                                               DioPropertyFlags flags) {
  return kind->property != NULL && (kind->property->flags & flags) != 0;
}

/* placed-references.c */
/* Whether a property of the object, or of one embedded in it, has one of the flags. */
gboolean dio_data_declares (const DioData *data, DioPropertyFlags flags);

/* One reference as one instance has it. Borrowed until the document next changes. */
typedef struct {
  /* Whose text holds it: the component, an override's value, or a part of one. */
  DioObject *object;
  const DioReference *reference;
  char *path; /* The property of the component. */
  DioReferenceKind kind;
  const DioObject *holder; /* Of the override; NULL for the template's own. */
  guint level;             /* Of that holder; G_MAXUINT for the template's own. */
  gboolean effective;      /* No override further out hides it. */
} DioPlacedReference;

/* Whether it is a link to a component or an entity, whose target depends on the instance. */
static inline gboolean dio_links_to_instance (const DioPlacedReference *placed) {
  return placed->kind.kind == DIO_KIND_COMPONENT || placed->kind.kind == DIO_KIND_ENTITY;
}

/* What it reaches from an instance, as dio_link_resolve () has it. */
static inline DioObject *dio_placed_resolve (const DioPlacedReference *placed, const DioPlace *from,
                                             DioPlace **reached) {
  return dio_link_resolve (placed->object->document, from, placed->kind.kind,
                           placed->reference->text, reached, NULL);
}

/* Every string that is, or might be, a reference, in every layer. The caller frees the array.
 * Without a place they are the object's own, and it may be a resource. */
GArray *dio_place_list_references (const DioPlace *place, DioObject *component);
/* The same without what is described as a link to a resource. */
GArray *dio_place_list_links (const DioPlace *place, DioObject *component);
/* The link in effect that is the `index`-th of those which the description of `placed` names and
 * which are not empty; NULL past the last. */
const DioPlacedReference *dio_placed_reference_find_related (const GArray *references,
                                                             const DioPlacedReference *placed,
                                                             guint index);
/* The component whose references the object's strings are, or NULL. */
DioObject *dio_object_find_link_owner (DioObject *object);
/* Each entity template at or below `entity`, and each of their bases, once. The caller frees the
 * array. */
GPtrArray *dio_template_list_subtree (DioObject *entity);
/* Whether a link of the component, or of any override of it, may depend on where it stands. */
gboolean dio_component_may_link_out (const DioObject *component);
/* The DioTargets at or below a template, with their places in it, that have such a link. */
GPtrArray *dio_template_list_linking (DioObject *entity);
/* The places of the overrides that may change the component's references. The array owns them. */
GPtrArray *dio_component_list_relinked_places (const DioObject *component);

/* hosts.c */
/* The templates that the components at or below `entity` make in the ways that `flags` has, and
 * those that these make in turn. With NULL, those of the whole document. The caller frees it. */
GPtrArray *dio_document_list_made (DioDocument *document, DioObject *entity,
                                   DioPropertyFlags flags);
/* A hosted place of no levels for each host in which the template itself is made. The array owns
 * them. */
GPtrArray *dio_template_list_hosts (const DioObject *entity);
/* Appends the entity's hosted places: in what is made of it, and of the templates around it. */
void dio_template_append_hosted_places (const DioObject *entity, GPtrArray *places);
/* Its places below all roots, and then the hosted ones. The array owns them. */
GPtrArray *dio_template_list_all_places (const DioObject *entity);
/* The template as it is made in that host, borrowed; or NULL. */
const DioPlace *dio_place_find_hosted (const DioPlace *host, const DioObject *entity);

/* hosted-links.c */
/* Adds an error for each link that will fail in what is made in this scene, unless `problems` has
 * one for it already. */
void dio_scene_object_check_hosted (DioObject *scene, GPtrArray *problems);

/* property-paths.c */
/* A string that is a property path in what a link reaches. */
typedef struct {
  DioObject *owner;                 /* The component or the resource that has both. */
  const DioPlace *place;            /* Of a component. */
  const DioPlacedReference *placed; /* The path. */
  DioObject *target; /* NULL where this path of the owner leads into something else. */
  const DioPlace *target_place;
} DioPropertyReference;

typedef void (*DioPropertyReferenceFunc) (const DioPropertyReference *placed, gpointer user_data);
/* Each property path into `object`, into what is embedded in it, or into what it is embedded in:
 * for `every_instance` of its owner, or else once for the template and once for each override. */
void dio_object_foreach_property_reference (DioObject *object, gboolean every_instance,
                                            DioPropertyReferenceFunc func, gpointer user_data);
/* The path from the outermost component or resource around `object`, which `outer` gets if it is
 * given. The caller frees it. */
char *dio_object_lift_path (const DioObject *object, const char *path, const DioObject **outer);

/* uses.c */
GPtrArray *dio_uses_new (void);
/* Takes `property` and `place`. */
void dio_uses_add (GPtrArray *uses, DioUseKind kind, DioObject *object, char *property,
                   DioPlace *place, gboolean inferred);
