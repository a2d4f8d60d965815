#include "assets/importer/draco.h"

#include <draco/compression/decode.h>

struct DioDracoMesh {
  std::unique_ptr<draco::Mesh> mesh;
};

DioDracoMesh *dio_draco_decode (const void *bytes, gsize size, gboolean *out_of_memory) {
  *out_of_memory = FALSE;
  try {
    draco::DecoderBuffer buffer;
    buffer.Init (static_cast<const char *> (bytes), size);
    auto result = draco::Decoder ().DecodeMeshFromBuffer (&buffer);
    return result.ok () ? new DioDracoMesh{ std::move (result).value () } : nullptr;
  } catch (const std::bad_alloc &) {
    *out_of_memory = TRUE;
    return nullptr;
  } catch (const std::exception &) {
    return nullptr;
  }
}

void dio_draco_free (DioDracoMesh *mesh) {
  delete mesh;
}

guint dio_draco_count_vertices (const DioDracoMesh *mesh) {
  return mesh->mesh->num_points ();
}

guint dio_draco_count_triangles (const DioDracoMesh *mesh) {
  return mesh->mesh->num_faces ();
}

void dio_draco_get_triangle (const DioDracoMesh *mesh, guint index, guint32 corners[3]) {
  const draco::Mesh::Face &face = mesh->mesh->face (draco::FaceIndex (index));
  for (guint i = 0; i < 3; i++)
    corners[i] = face[i].value ();
}

gboolean dio_draco_read (const DioDracoMesh *mesh, guint32 id, guint width, float *values,
                         gboolean *are_integers) {
  auto *attribute = const_cast<draco::PointAttribute *> (mesh->mesh->GetAttributeByUniqueId (id));
  if (attribute == nullptr || attribute->num_components () != width)
    return FALSE;
  *are_integers = draco::IsDataTypeIntegral (attribute->data_type ());
  attribute->set_normalized (false);
  for (guint i = 0; i < mesh->mesh->num_points (); i++) {
    const draco::AttributeValueIndex index = attribute->mapped_index (draco::PointIndex (i));
    if (index.value () >= attribute->size () ||
        !attribute->ConvertValue<float> (index, static_cast<int8_t> (width),
                                         values + gsize{ i } * width))
      return FALSE;
  }
  return TRUE;
}
