/* Changes the text that SPIRV-Cross wrote, which is regular: it has no comments or macros of the
 * author's, and its expressions have no side effects. render/shaders/shading*.glsl supply the names
 * that come in here. */
#include "shaders/translator/translator.h"

/* Drivers unroll and copy arrays without a limit of their own. */
#define LONGEST_ARRAY 16384U
#define LARGEST_TEXT ((gsize) 16 * 1024 * 1024)

gboolean dio_text_replace (GString *text, const char *pattern, const char *replacement) {
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  if (!g_regex_match (regex, text->str, 0, NULL))
    return FALSE;
  g_autofree char *replaced = g_regex_replace (regex, text->str, -1, 0, replacement, 0, NULL);
  g_string_assign (text, replaced);
  return TRUE;
}

gsize dio_text_find_closing (const GString *text, gsize open) {
  gsize at = open;
  for (int depth = 0; at + 1 < text->len; at++) {
    depth += (strchr ("([", text->str[at]) != NULL) - (strchr (")]", text->str[at]) != NULL);
    if (depth == 0)
      break;
  }
  return at;
}

/* Where the call begins that has an argument at `at`. */
static gsize find_call (const GString *text, gsize at, gsize *open) {
  for (int depth = 1; at > 0 && depth > 0;) {
    at--;
    depth += (text->str[at] == ')') - (text->str[at] == '(');
  }
  *open = at;
  while (at > 0 && (g_ascii_isalnum (text->str[at - 1]) || text->str[at - 1] == '_'))
    at--;
  return at;
}

/* Both flavors take only a constant as the index of a sampler, so the call is written once for each
 * item. The renderer may shorten the array, to save the texture units of lights that are not there.
 */
static void dispatch (GString *text, gsize bracket, guint sampler, guint length) {
  gsize open;
  const gsize closing = dio_text_find_closing (text, bracket);
  const gsize start = find_call (text, bracket, &open),
              end = dio_text_find_closing (text, open) + 1;
  g_autofree char *before = g_strndup (text->str + start, bracket - start);
  g_autofree char *index = g_strndup (text->str + bracket + 1, closing - bracket - 1);
  g_autofree char *after =
      g_strndup (text->str + closing + 1, end > closing ? end - closing - 1 : 0);
  g_autoptr (GString) choice = g_string_new ("(");
  for (guint item = length; item-- > 0;) {
    if (item > 0)
      g_string_append_printf (choice, "DIO_LENGTH_%u > %u && int(%s) == %u ? ", sampler, item,
                              index, item);
    g_string_append_printf (choice, "%s DIO_ITEM(%u, DIO_LENGTH_%u)%s%s", before, item, sampler,
                            after, item > 0 ? " : " : ")");
  }
  g_string_erase (text, (gssize) start, (gssize) (end - start));
  g_string_insert (text, (gssize) start, choice->str);
}

static void rewrite_sampler_array (const DioStage *stage, guint sampler, guint length) {
  GString *text = stage->text;
  g_autofree char *declared =
      g_strdup_printf ("^(uniform .*" DIO_SAMPLER_PREFIX "%u)\\[\\d+\\]", sampler);
  g_autofree char *sized = g_strdup_printf ("\\1 [DIO_LENGTH_%u]", sampler);
  g_autofree char *fixed = g_strdup_printf ("(" DIO_SAMPLER_PREFIX "%u)\\[(\\d+)u?\\]", sampler);
  g_autofree char *clamped = g_strdup_printf ("\\1 DIO_ITEM(\\2, DIO_LENGTH_%u)", sampler);
  g_autofree char *access = g_strdup_printf (DIO_SAMPLER_PREFIX "%u[", sampler);
  dio_text_replace (text, declared, sized);
  dio_text_replace (text, fixed, clamped);
  for (const char *found; (found = strstr (text->str, access)) != NULL;) {
    if (text->len > LARGEST_TEXT)
      dio_refuse (stage, 0, _ ("the shader is too large or too involved to be translated"));
    dispatch (text, found - text->str + strlen (access) - 1, sampler, length);
  }
}

static void refuse_huge_arrays (const DioStage *stage) {
  g_autoptr (GRegex) regex = g_regex_new ("\\[(\\d+)\\]", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (regex, stage->text->str, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *digits = g_match_info_fetch (match, 1);
    const guint length = (guint) g_ascii_strtoull (digits, NULL, 10);
    if (length > LONGEST_ARRAY)
      dio_refuse (stage, dio_stage_find_line (stage, digits),
                  _ ("an array of %u items is too large; the limit is %u"), length, LONGEST_ARRAY);
  }
}

/* The outputs become plain variables, of which the renderer's own main () takes the first. */
static void take_color (const DioStage *stage) {
  static const char *const padding[] = { ", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", "" };
  size_t length;
  const spvc_reflected_resource *outputs =
      dio_stage_list (stage, SPVC_RESOURCE_TYPE_STAGE_OUTPUT, &length);
  const spvc_reflected_resource *first = NULL;
  for (size_t i = 0; i < length && first == NULL; i++)
    if (spvc_compiler_get_decoration (stage->compiler, outputs[i].id, SpvDecorationLocation) == 0)
      first = &outputs[i];
  const char *name = first != NULL ? spvc_compiler_get_name (stage->compiler, first->id) : NULL;
  dio_text_replace (stage->text, "^(layout\\([^)]*\\) )?out ", "");
  if (name == NULL || strstr (stage->text->str, name) == NULL) {
    g_string_append (stage->text, "#define DIO_COLOR vec4(0.0)\n");
    return;
  }
  spvc_type type = spvc_compiler_get_type_handle (stage->compiler, first->type_id);
  g_string_append_printf (stage->text, "#define DIO_COLOR vec4(%s%s%s)\n", name,
                          spvc_type_get_num_array_dimensions (type) > 0 ? "[0]" : "",
                          padding[(spvc_type_get_vector_size (type) - 1) % 4]);
}

void dio_stage_rewrite (const DioStage *stage, const DioDeclarations *declarations) {
  static const char *const replacements[][2] = {
    { "\\A#version.*", "" },
    { "^void main\\(\\)", "void dio_main()" },
    { "\\bdio_nap\\.modelMatrix\\b", "dio_model" },
    { "\\bdio_nap\\.normalMatrix\\b", "dio_normal" },
    /* NAP draws each mesh by itself, where we draw many in one call. */
    { "\\bgl_InstanceID\\b", "0" },
    { "\\bgl_FragCoord\\b", "dio_frag_coord" },
    { "\\bgl_PointCoord\\b", "dio_point_coord" },
    { "\\bdFdy\\(", "DIO_DFDY(" },
  };
  refuse_huge_arrays (stage);
  for (gsize i = 0; i < G_N_ELEMENTS (replacements); i++)
    dio_text_replace (stage->text, replacements[i][0], replacements[i][1]);
  for (guint i = 0; i < declarations->samplers->len; i++) {
    guint length;
    g_variant_get_child (declarations->samplers->pdata[i], 3, "u", &length);
    if (length > 0)
      rewrite_sampler_array (stage, i, length);
  }
  if (stage->index == DIO_STAGE_FRAGMENT)
    take_color (stage);
}

gboolean dio_stages_reshape (const DioStage stages[DIO_N_STAGES]) {
  const char *fragment = stages[DIO_STAGE_FRAGMENT].text->str;
  g_autoptr (GString) vertex = g_string_new (stages[DIO_STAGE_VERTEX].text->str);
  dio_text_replace (vertex, "[()]", "");
  const gboolean is_usual =
      dio_text_replace (vertex,
                        "^    gl_Position = dio_nap.projectionMatrix \\* dio_nap.viewMatrix \\* "
                        "dio_model \\* vec4in_Position, 1.0;",
                        "");
  return !is_usual || strstr (vertex->str, "gl_Position") != NULL ||
         strstr (vertex->str, "gl_PointSize") != NULL || strstr (fragment, "discard") != NULL ||
         strstr (fragment, "gl_FragDepth") != NULL;
}
