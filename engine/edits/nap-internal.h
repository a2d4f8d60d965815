/* Keeps a file for NAP loadable. Where the outermost edit of such a file ends, the guard looks at
 * what it has newly put beyond NAP, respells that if NAP has a form for it, and otherwise refuses
 * the edit. */
#pragma once

#include "../edits/edits.h"
#include "../structure/audience-internal.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_GUARD_ON,
  /* Also, a step that takes an undecided file beyond NAP gets a remark that says how. */
  DIO_GUARD_REMARKS,
  DIO_GUARD_LENIENT, /* It respells, but refuses nothing. */
  DIO_GUARD_OFF,
} DioGuardMode;

/* `way_out` ends a refusal by telling how to go beyond NAP all the same. It is translated, and
 * lasts for ever. */
void dio_document_set_guard (DioDocument *document, DioGuardMode mode, const char *way_out);

/* Every edit calls these just inside its dio_document_begin () and dio_document_end (), and only
 * the outermost pair counts. So does a command of several edits that is to be judged as a whole.
 * The second returns whether the edit may stay. */
void dio_guard_enter (DioDocument *document);
gboolean dio_guard_leave (DioDocument *document, gboolean succeeded, GError **error);

/* Writes or removes the marker. */
void dio_edit_set_marker (DioDocument *document, gboolean marked);
/* As dio_document_new (), with the marker. The caller owns it. */
DioDocument *dio_document_new_for_diorama (void);

/* What would bring a problem back within NAP: a translated label for a button, or NULL. */
const char *dio_problem_get_repair (const DioProblem *problem);
gboolean dio_edit_repair (const DioProblem *problem, GError **error);
/* Every problem of the object and of what is embedded in it that has a repair. */
gboolean dio_edit_repair_object (DioObject *object, GError **error);

/* What NAP's built-in shaders can show. */
typedef struct {
  float color[3], opacity;
  gboolean unlit; /* Must be set for a mesh without normals. */
  gboolean additive;
  const DioObject *texture;  /* Or NULL. */
  gboolean see_through;      /* The texture's alpha counts. */
  gboolean nearest, repeats; /* How the texture is read. */
} DioNapLook;

#define DIO_NAP_LOOK_WHITE ((DioNapLook){ { 1, 1, 1 }, 1 })

/* A nap::Material with all that its shader reads. The shader is one that the document has, or else
 * a new one, and is lit only in a project that has NAP's lights. Borrowed. */
DioObject *dio_edit_create_nap_material (DioDocument *document, const char *id,
                                         const DioNapLook *look, GError **error);
/* Whether NAP is sure to give it normals. `mesh` may be NULL. */
gboolean dio_mesh_object_has_normals (const DioObject *mesh);

DIO_END_PUBLIC
