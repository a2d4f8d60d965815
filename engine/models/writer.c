#include "document/document-private.h"
#include "models/writer-private.h"
#include "types/numbers-internal.h"
#include "types/shape-private.h"

#define MAX_NAME_CHARACTERS 80

DioModelWriter dio_model_writer_new (const DioModel *model, const char *folder,
                                     DioSuggestFunc suggest, gpointer user_data) {
  return (DioModelWriter){ model,
                           folder,
                           suggest,
                           user_data,
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                           .images = g_new0 (const char *, model->n_textures),
                           .materials = g_new0 (const char *, model->n_materials),
                           .meshes = g_new0 (const char *, model->n_parts) };
}

void dio_model_writer_clear (DioModelWriter *writer) {
  g_hash_table_unref (writer->claimed);
  g_hash_table_unref (writer->latest);
  g_free ((gpointer) writer->images);
  g_free ((gpointer) writer->materials);
  g_free ((gpointer) writer->meshes);
}

gboolean dio_name_is_given (const char *name) {
  return name[strspn (name, "0123456789 ")] != '\0' && strchr (name, '[') == NULL;
}

char *dio_id_from_name (const char *name, const char *suffix) {
  g_autofree char *stem =
      g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_NAME_CHARACTERS));
  for (char *at = g_strstrip (stem); *at != '\0'; at++)
    if (*at == '/' || *at == ':' || g_ascii_iscntrl (*at) || (*at == '.' && at == stem))
      *at = '_';
  return g_strconcat (*stem != '\0' || *suffix != '\0' ? stem : "Node",
                      g_str_has_suffix (stem, suffix) ? "" : suffix, NULL);
}

/* Takes `stem`. */
static const char *claim_id (DioModelWriter *self, char *stem) {
  const char *latest = g_hash_table_lookup (self->latest, stem);
  char *id = NULL;
  do {
    g_autofree char *taken = id;
    const char *before = taken != NULL ? taken : latest;
    g_autofree char *next = before != NULL ? dio_id_increment (before) : g_strdup (stem);
    id = self->suggest != NULL ? self->suggest (next, self->user_data) : g_steal_pointer (&next);
  } while (g_hash_table_contains (self->claimed, id));
  g_hash_table_add (self->claimed, id);
  g_hash_table_insert (self->latest, stem, id);
  return id;
}

const char *dio_model_writer_claim_id (DioModelWriter *writer, const char *stem) {
  return claim_id (writer, g_strdup (stem));
}

DioValue *dio_model_writer_create (DioModelWriter *writer, const char *type_name, const char *name,
                                   const char *suffix) {
  return dio_type_new_value (dio_type_find (type_name),
                             claim_id (writer, dio_id_from_name (name, suffix)));
}

static float tidy (float number) {
  return dio_float_tidy (number, 0, 5e-5);
}

void dio_value_put_number (DioValue *object, const char *property, float number) {
  dio_value_put (object, property, dio_value_new_float (tidy (number)));
}

void dio_value_put_color (DioValue *object, const char *property, const float color[3]) {
  const float tidied[] = { tidy (color[0]), tidy (color[1]), tidy (color[2]) };
  dio_value_put (object, property, dio_value_new_color (tidied, 3));
}
