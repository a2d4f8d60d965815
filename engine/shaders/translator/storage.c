/* Neither flavor has storage buffers, so each is read from a texture of unsigned integers. An item
 * takes one texel for each number or vector in it, and one for each column of a matrix. */
#include "shaders/translator/translator.h"

typedef struct {
  const DioStage *stage;
  guint index;
  GVariantBuilder fields;
  guint n_texels;
  GString *expression; /* Makes an item from the texels that begin at `at`. */
} Reader;

static void add_field (Reader *self, const char *name, DioGlslType type) {
  static const char *const casts[] = { "uintBitsToFloat", "ivec4", "" };
  g_autofree char *spelled = dio_glsl_type_spell (type, 0);
  g_variant_builder_add (&self->fields, "(syyy)", name, type.scalar, type.rows, type.columns);
  g_string_append_printf (self->expression, "%s(", spelled);
  for (guint column = 0; column < type.columns; column++)
    g_string_append_printf (self->expression,
                            "%s%s(dio_fetch(" DIO_BUFFER_PREFIX "%u, at + %u)).%.*s",
                            column > 0 ? ", " : "", casts[type.scalar], self->index,
                            self->n_texels++, type.rows, "xyzw");
  g_string_append_c (self->expression, ')');
}

static void add_item (Reader *self, spvc_type type, const char *name) {
  spvc_compiler compiler = self->stage->compiler;
  if (spvc_type_get_basetype (type) != SPVC_BASETYPE_STRUCT) {
    add_field (self, name, dio_stage_get_type (self->stage, type, name));
    return;
  }
  const spvc_type_id id = spvc_type_get_base_type_id (type);
  g_autofree char *struct_name = g_strdup_printf ("dio_item_%u", id);
  spvc_compiler_set_name (compiler, id, struct_name);
  g_string_append_printf (self->expression, "%s(", struct_name);
  for (guint i = 0; i < spvc_type_get_num_member_types (type); i++) {
    const char *member = spvc_compiler_get_member_name (compiler, id, i);
    spvc_type inner = spvc_compiler_get_type_handle (compiler, spvc_type_get_member_type (type, i));
    if (spvc_type_get_num_array_dimensions (inner) > 0)
      dio_refuse (self->stage, dio_stage_find_line (self->stage, member),
                  _ ("“%s” is of a kind that cannot be run here"), member);
    g_string_append (self->expression, i > 0 ? ", " : "");
    add_item (self, inner, member);
  }
  g_string_append_c (self->expression, ')');
}

static void reflect_buffer (const DioStage *stage, const spvc_reflected_resource *buffer,
                            DioDeclarations *all) {
  spvc_compiler compiler = stage->compiler;
  spvc_type block = spvc_compiler_get_type_handle (compiler, buffer->base_type_id);
  spvc_type items = spvc_compiler_get_type_handle (compiler, spvc_type_get_member_type (block, 0));
  if (spvc_type_get_num_member_types (block) != 1 ||
      spvc_type_get_num_array_dimensions (items) != 1)
    dio_refuse (stage, dio_stage_find_line (stage, buffer->name),
                _ ("the buffer “%s” must hold one array and nothing else"), buffer->name);
  Reader reader = { stage, dio_find_named (all->buffers, buffer->name),
                    G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(syyy)")),
                    .expression = g_string_new (NULL) };
  add_item (&reader, items, "");
  if (reader.index == all->buffers->len)
    g_ptr_array_add (all->buffers, g_variant_new (DIO_BUFFER_FORMAT, buffer->name, &reader.fields));
  char *name = g_strdup_printf (DIO_BUFFER_PREFIX "%u", reader.index);
  g_autofree char *item = g_strndup (reader.expression->str, strcspn (reader.expression->str, "("));
  spvc_compiler_set_name (compiler, buffer->id, name);
  spvc_compiler_set_member_name (compiler, buffer->base_type_id, 0, "items");
  g_hash_table_insert (all->readers, name,
                       g_strdup_printf ("uniform highp usampler2D %s;\nuniform int %s_length;\n"
                                        "%s %s_read(int item) { int at = item * %u; return %s; }",
                                        name, name, item, name, reader.n_texels,
                                        reader.expression->str));
  g_string_free (reader.expression, TRUE);
}

void dio_stage_reflect_buffers (const DioStage *stage, DioDeclarations *declarations) {
  size_t length;
  const spvc_reflected_resource *buffers =
      dio_stage_list (stage, SPVC_RESOURCE_TYPE_STORAGE_BUFFER, &length);
  g_hash_table_remove_all (declarations->readers);
  for (size_t i = 0; i < length; i++)
    reflect_buffer (stage, &buffers[i], declarations);
}

static void rewrite_reads (const DioStage *stage, const char *name) {
  GString *text = stage->text;
  g_autofree char *access = g_strconcat (name, ".items[", NULL);
  g_autofree char *call = g_strconcat (name, "_read(int(", NULL);
  for (const char *found; (found = strstr (text->str, access)) != NULL;) {
    const gssize start = found - text->str;
    const gssize end = (gssize) dio_text_find_closing (text, start + strlen (access) - 1);
    if (g_regex_match_simple ("(\\.\\w+|\\[\\w+\\])*( [-+*/]?= |\\+\\+|--)", text->str + end + 1,
                              G_REGEX_RAW, G_REGEX_MATCH_ANCHORED))
      dio_refuse (stage, dio_stage_find_line (stage, "buffer"),
                  _ ("a shader cannot write to a buffer here"));
    g_string_insert (g_string_erase (text, end, 1), end, "))");
    g_string_insert (g_string_erase (text, start, (gssize) strlen (access)), start, call);
  }
}

void dio_stage_rewrite_buffers (const DioStage *stage, const DioDeclarations *declarations) {
  dio_text_replace (stage->text, "#extension GL_ARB_shader_storage_buffer_object.*", "");
  dio_text_replace (stage->text, "(" DIO_BUFFER_PREFIX "\\d+)\\.items\\.length\\(\\)",
                    "\\1_length");
  DIO_TABLE_FOREACH (name, reader, declarations->readers) {
    g_autofree char *declaration =
        g_strconcat ("layout\\([^)]*\\)[ a-z]* buffer \\w+\\s*\\{[^}]*\\} ", name, ";", NULL);
    dio_text_replace (stage->text, declaration, reader);
    rewrite_reads (stage, name);
  }
}
