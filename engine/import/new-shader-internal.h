/* A shader to start from. */
#pragma once

#include "../edits/edits.h"

DIO_BEGIN_PUBLIC

/* Writes a vertex and a fragment file into the folder “shaders” beside the document, under names
 * that are free, and adds a nap::ShaderFromFile and a nap::Material with the ID `id`, which may be
 * NULL. Each of `meshes`, DioSubjects with a MaterialInstance, gets that material. Undo leaves the
 * files. The material is borrowed. */
DioObject *dio_edit_create_shader (DioDocument *document, const char *id, const DioSubject *meshes,
                                   guint n_meshes, GError **error);

DIO_END_PUBLIC
