/* diorama-translate: turns one shader pair of NAP's dialect into GLSL 330 and GLSL ES 300 for
 * libdiorama, in a process of its own with limits. */
#include "assets/child-limits.h"
#include "shaders/translator/translator.h"
#include "types/folders.h"
#include "types/paths-internal.h"

#include <locale.h>
#include <unistd.h>

#define MEGABYTES 1024
#define LARGEST_REQUEST ((gsize) 64 * 1024 * 1024)

static G_NORETURN void answer (GVariant *value, int status) {
  const gsize size = g_variant_get_size (value);
  const gboolean sent =
      fwrite (g_variant_get_data (value), 1, size, stdout) == size && fflush (stdout) == 0;
  _exit (sent ? status : EXIT_FAILURE);
}

void dio_refuse (const DioStage *stage, guint line, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *valid = g_utf8_make_valid (cause, (gssize) MIN (strlen (cause), 500));
  answer (g_variant_new (DIO_FAILURE_FORMAT, stage->index, line, valid), DIO_EXIT_REFUSED);
}

guint dio_stage_find_line (const DioStage *stage, const char *word) {
  g_autofree char *escaped = g_regex_escape_string (word, -1);
  g_autofree char *pattern = g_strconcat ("\\b", escaped, "u?\\b", NULL);
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int start = 0;
  if (!g_regex_match (regex, stage->source, 0, &match))
    return 0;
  g_match_info_fetch_pos (match, 0, &start, NULL);
  guint line = 1;
  for (int i = 0; i < start; i++)
    line += stage->source[i] == '\n';
  return line;
}

static void check (const DioStage *stage, spvc_context context, spvc_result result) {
  if (result != SPVC_SUCCESS)
    dio_refuse (stage, 0, _ ("OpenGL 3.3 cannot do what this shader does: %s"),
                spvc_context_get_last_error_string (context));
}

static void open_compiler (DioStage *stage, spvc_context context, gboolean es) {
  spvc_parsed_ir code;
  spvc_compiler_options options;
  check (stage, context,
         spvc_context_parse_spirv (context, (const SpvId *) stage->words->data, stage->words->len,
                                   &code));
  check (stage, context,
         spvc_context_create_compiler (context, SPVC_BACKEND_GLSL, code,
                                       SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &stage->compiler));
  check (stage, context,
         spvc_compiler_create_shader_resources (stage->compiler, &stage->resources));
  check (stage, context, spvc_compiler_create_compiler_options (stage->compiler, &options));
  const struct {
    spvc_compiler_option option;
    guint value;
  } settings[] = {
    { SPVC_COMPILER_OPTION_GLSL_VERSION, es ? 300 : 330 },
    { SPVC_COMPILER_OPTION_GLSL_ES, es },
    { SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, TRUE },
    { SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, TRUE },
    { SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, FALSE },
    { SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, FALSE },
    { SPVC_COMPILER_OPTION_GLSL_FORCE_FLATTENED_IO_BLOCKS, TRUE },
    { SPVC_COMPILER_OPTION_GLSL_ENABLE_ROW_MAJOR_LOAD_WORKAROUND, FALSE },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    spvc_compiler_options_set_uint (options, settings[i].option, settings[i].value);
  spvc_compiler_install_compiler_options (stage->compiler, options);
  spvc_compiler_add_header_line (stage->compiler, DIO_PRELUDE_MARK);
}

static DioDeclarations translate (DioStage stages[DIO_N_STAGES], gboolean es, GPtrArray *texts) {
  DioDeclarations declarations = {
    g_ptr_array_new (), g_ptr_array_new (),
    g_ptr_array_new (), g_ptr_array_new (),
    g_ptr_array_new (), g_ptr_array_new (),
    g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal),
  };
  spvc_context context;
  spvc_context_create (&context);
  for (DioStage *stage = stages; stage < stages + DIO_N_STAGES; stage++)
    open_compiler (stage, context, es);
  dio_stages_join (stages);
  for (DioStage *stage = stages; stage < stages + DIO_N_STAGES; stage++) {
    const char *text;
    dio_stage_reflect (stage, &declarations);
    dio_stage_reflect_buffers (stage, &declarations);
    check (stage, context, spvc_compiler_compile (stage->compiler, &text));
    stage->text = g_string_new (text);
    dio_stage_rewrite_buffers (stage, &declarations);
    dio_stage_rewrite (stage, &declarations);
    g_ptr_array_add (texts, g_variant_new_string (stage->text->str));
  }
  spvc_context_destroy (context);
  return declarations;
}

static GVariant *pack (const GPtrArray *list, const char *format) {
  return g_variant_new_array (G_VARIANT_TYPE (format), (GVariant *const *) list->pdata, list->len);
}

int main (int argc, char **argv) {
  setlocale (LC_MESSAGES, "");
  bindtextdomain (GETTEXT_PACKAGE, dio_get_folder (DIO_FOLDER_TRANSLATIONS));
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  dio_child_limit (DIO_TRANSLATION_SECONDS, MEGABYTES);
  GBytes *bytes = isatty (STDIN_FILENO) ? NULL : dio_stream_read (stdin, LARGEST_REQUEST);
  if (bytes == NULL) {
    g_printerr ("%s\n", _ ("Diorama runs this program by itself to translate a shader."));
    return 2;
  }
  GVariant *request = g_variant_new_from_bytes (G_VARIANT_TYPE (DIO_REQUEST_FORMAT), bytes, FALSE);
  DioStage stages[DIO_N_STAGES] = { { DIO_STAGE_VERTEX }, { DIO_STAGE_FRAGMENT } };
  for (guint i = 0; i < DIO_N_STAGES; i++) {
    g_variant_get_child (request, i, "&s", &stages[i].source);
    dio_stage_compile (&stages[i]);
  }
  GPtrArray *texts = g_ptr_array_new ();
  const DioDeclarations all = translate (stages, FALSE, texts);
  const gboolean reshapes = dio_stages_reshape (stages);
  translate (stages, TRUE, texts);
  GVariant *members[] = {
    pack (texts, "s"),
    pack (all.blocks, DIO_BLOCK_FORMAT),
    pack (all.uniforms, DIO_UNIFORM_FORMAT),
    pack (all.samplers, DIO_SAMPLER_FORMAT),
    pack (all.inputs, DIO_INPUT_FORMAT),
    pack (all.constants, DIO_CONSTANT_FORMAT),
    pack (all.buffers, DIO_BUFFER_FORMAT),
    g_variant_new_boolean (reshapes),
  };
  answer (g_variant_new_tuple (members, G_N_ELEMENTS (members)), EXIT_SUCCESS);
}
