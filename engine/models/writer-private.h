/* Spells a model as objects: a resource for its file and for each texture, material and part, and
 * an entity for each node. What is returned are values, which the caller owns. */
#pragma once

#include "assets/model.h"
#include "document/borrowed-internal.h"
#include "types/value-private.h"

/* An ID like `stem` that is free wherever the objects are to go. The caller frees it. */
typedef char *(*DioSuggestFunc) (const char *stem, gpointer user_data);

/* Write the objects in the order of the functions below, since each links to earlier ones. */
typedef struct {
  const DioModel *model;
  const char *folder;     /* Where paths start, or NULL for absolute ones. */
  DioSuggestFunc suggest; /* NULL if all IDs are free. */
  gpointer user_data;
  GHashTable *claimed, *latest; /* The IDs given so far, and the last one for each stem. */
  /* The IDs of what has been written, in the model's order. */
  const char *file, **images, **materials, **meshes;
} DioModelWriter;

/* writer.c */
DioModelWriter dio_model_writer_new (const DioModel *model, const char *folder,
                                     DioSuggestFunc suggest, gpointer user_data);
void dio_model_writer_clear (DioModelWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioModelWriter, dio_model_writer_clear)
/* FALSE for a name that is only a number, or that the importer made up. */
gboolean dio_name_is_given (const char *name);
/* `name` and `suffix`, without the characters that mean something in a path. The caller frees it.
 */
char *dio_id_from_name (const char *name, const char *suffix);
/* A new ID like `stem`, which lasts as long as the writer. */
const char *dio_model_writer_claim_id (DioModelWriter *writer, const char *stem);
/* An object with its defaults, and a new ID that is made in that way. */
DioValue *dio_model_writer_create (DioModelWriter *writer, const char *type_name, const char *name,
                                   const char *suffix);
/* These set a property. They round off what converting between units and color spaces has left. */
void dio_value_put_number (DioValue *object, const char *property, float number);
void dio_value_put_color (DioValue *object, const char *property, const float color[3]);

/* resources.c */
DioValue *dio_model_write_file (DioModelWriter *writer, const char *suffix);
DioValue *dio_model_write_image (DioModelWriter *writer, guint index);
DioValue *dio_model_write_material (DioModelWriter *writer, guint index);
DioValue *dio_model_write_mesh (DioModelWriter *writer, guint index);

/* material.c: gives a dio::Material the values of a model's. `images` has each texture's ID. */
void dio_material_fill (DioValue *material, const DioModelMaterial *from,
                        const char *const *images);

/* entities.c: an array with the entity of each node. An entity's components begin with its
 * transform, and then a renderer for each of the node's parts. */
DioValue *dio_model_write_entities (DioModelWriter *writer);
/* One of those, without its children, camera and light. */
DioValue *dio_model_write_node (DioModelWriter *writer, const DioModelNode *node);
/* For an entity that is put above the root's, which takes over the animator. */
void dio_model_lift_animation (DioModelWriter *writer, DioValue *root, DioValue *above);
