/* Edits that bring a file into a document. Each is one undo step, as in edits/edits.h. */
#pragma once

#include "../assets/model.h"

DIO_BEGIN_PUBLIC

/* Copies a model from dio_model_load () in: an entity template for each node, and a group with its
 * meshes, materials and images. Unlike a dio::ImportedModel, they follow no later export. Returns
 * the root's template, borrowed, which has a transform that does nothing and is in no scene yet.
 * Keep `model` until the outermost step has ended. A file for NAP gets one template instead, with a
 * nap::GeometryFromFile. */
DioObject *dio_edit_import_model (DioDocument *document, const DioModel *model, GError **error);

/* The document's nap::ImageFromFile for that file, made in `group` (or NULL) if there is none.
 * Borrowed. */
DioObject *dio_edit_import_image (DioDocument *document, const char *path, DioObject *group,
                                  GError **error);

DIO_END_PUBLIC
