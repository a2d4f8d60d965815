#include "shader-stage.h"

#include <math.h>

void stage_write (const Stage *stage, const char *name, const char *text) {
  g_autofree char *path = g_build_filename (stage->folder, name, NULL);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

void stage_add_shader (Stage *stage, const char *id, const char *vertex, const char *fragment) {
  static const char usual[] =
      NAP_BLOCK "in vec3 in_Position, in_UV0;\nout vec3 uv;\n"
                "void main () { gl_Position = " MVP " * vec4 (in_Position, 1); uv = in_UV0; }";
  for (guint i = 0; i < 2; i++) {
    g_autofree char *name = g_strconcat (id, i == 0 ? ".vert" : ".frag", NULL);
    g_autofree char *text = g_strconcat ("#version 450 core\n", i == 0 ? "" : "out vec4 result;\n",
                                         i > 0            ? fragment
                                         : vertex != NULL ? vertex
                                                          : usual,
                                         NULL);
    stage_write (stage, name, text);
  }
  g_string_append_printf (stage->objects,
                          "{'Type': 'nap::ShaderFromFile', 'mID': '%sShader', "
                          "'VertShader': '%s.vert', 'FragShader': '%s.frag'},\n",
                          id, id, id);
}

static void add_material (Stage *stage, const char *id, const char *members) {
  g_string_append_printf (stage->objects,
                          "{'Type': 'nap::Material', 'mID': '%s', 'Shader': '%sShader'%s%s},\n", id,
                          id, members != NULL ? ", " : "", members != NULL ? members : "");
}

void stage_add_own_material (Stage *stage, const char *id, const char *vertex, const char *fragment,
                             const char *members) {
  stage_add_shader (stage, id, vertex, fragment);
  add_material (stage, id, members);
}

void stage_add_nap_material (Stage *stage, const char *id, const char *shader,
                             const char *members) {
  g_string_append_printf (stage->objects, "{'Type': 'nap::%sShader', 'mID': '%sShader'},\n", shader,
                          id);
  add_material (stage, id, members);
}

void stage_assert_problem (const Stage *stage, const char *text) {
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (stage->scene);
  g_autoptr (GString) all = g_string_new (NULL);
  guint count = 0;
  for (guint i = 0; i < problems->len; i++) {
    const DioProblem *problem = problems->pdata[i];
    count += text == NULL || strstr (problem->message, text) != NULL;
    g_string_append_printf (all, "%s\n", problem->message);
  }
  if (count != (text != NULL))
    g_error ("Expected “%s” among these problems:\n%s", text != NULL ? text : "nothing", all->str);
}

guint32 rgb (double red, double green, double blue) {
  return (guint32) lround (255 * CLAMP (red, 0, 1)) << 16U |
         (guint32) lround (255 * CLAMP (green, 0, 1)) << 8U |
         (guint32) lround (255 * CLAMP (blue, 0, 1));
}
