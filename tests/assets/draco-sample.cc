#include "draco-sample.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

GBytes *make_draco_triangle (void) {
  static const float corners[3][3] = { { 0, 0, 0 }, { 2, 0, 0 }, { 0, 3, 0 } };
  static const guint8 color[3] = { 255, 0, 55 };
  draco::TriangleSoupMeshBuilder builder;
  builder.Start (1);
  const int positions =
      builder.AddAttribute (draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int colors = builder.AddAttribute (draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  builder.SetAttributeValuesForFace (positions, draco::FaceIndex (0), corners[0], corners[1],
                                     corners[2]);
  builder.SetAttributeValuesForFace (colors, draco::FaceIndex (0), color, color, color);
  draco::EncoderBuffer buffer;
  g_assert_true (draco::Encoder ().EncodeMeshToBuffer (*builder.Finalize (), &buffer).ok ());
  return g_bytes_new (buffer.data (), buffer.size ());
}
