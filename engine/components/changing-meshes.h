/* Changing what is drawn while a scene runs. A DioMesh never changes: make another with
 * dio_mesh_new () and hand it over here.
 *
 * These act at once, in any hook but a parallel `update`. They take a reference of their own, and
 * return FALSE for anything but an initialized instance of the right type. */
#pragma once

#include "../assets/mesh.h"

DIO_BEGIN_PUBLIC

#define DIO_RENDERABLE_MESH_TYPE_NAME "nap::RenderableMeshComponent"

/* Replaces the mesh of a mesh resource, for all that draw it, until the resource is next
 * initialized. */
gboolean dio_instance_set_mesh (DioScene *scene, DioInstance resource, const DioMesh *mesh);

/* Makes one renderable mesh component draw `mesh`, or whatever a mesh resource holds, in place of
 * its Mesh property. NULL and { 0 } go back to that. A type that does this in `init` requires the
 * renderable mesh, and undoes it in `finish`. */
gboolean dio_renderable_set_mesh (DioScene *scene, DioInstance renderable, const DioMesh *mesh);
gboolean dio_renderable_use_mesh (DioScene *scene, DioInstance renderable, DioInstance resource);
/* What it draws: the stand-in if its resource has no mesh, and NULL if it has none. Borrowed until
 * the scene next changes. */
const DioMesh *dio_renderable_get_mesh (const DioScene *scene, DioInstance renderable);
/* The meshes of an entity that has a skin stand where its joints take them, wherever the entity is.
 * This returns the top entity of their model, and the matrix from the meshes to that while the
 * model is at rest. { 0 } without a skin. */
DioEntity dio_entity_get_skin_space (const DioScene *scene, DioEntity entity, float from_mesh[16]);

DIO_END_PUBLIC
