/* Words for the edits that only the window offers. They fail without an error if an argument names
 * nothing. */
#include "branches.h"
#include "import/move-file-internal.h"

#include <glib/gstdio.h>

typedef DioOperationContext Context;

static DioObject *find (const Context *self, const char *id) {
  return dio_document_find (self->document, id);
}

static guint read_index (const char *word) {
  return (guint) g_ascii_strtoull (word, NULL, 10);
}

static DioPlace *find_place (const Context *self, const char *path, DioObject **component) {
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (self->document);
  return dio_place_parse (scenes->pdata[0], path, component, NULL);
}

static GPtrArray *list_one (gpointer item) {
  GPtrArray *items = g_ptr_array_new ();
  g_ptr_array_add (items, item);
  return items;
}

static gboolean paste (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) from = find_place (self, words[0], NULL);
  g_autoptr (DioPlace) parent = find_place (self, words[1], NULL);
  g_autoptr (GPtrArray) places = list_one (from);
  g_autofree char *text = from != NULL && parent != NULL ? dio_copy_instances (places) : NULL;
  g_autoptr (GPtrArray) pasted =
      text != NULL ? dio_edit_paste (self->document, text, parent, NULL, error) : NULL;
  return pasted != NULL;
}

static gboolean paste_object (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) parent = find_place (self, words[1], NULL);
  g_autoptr (GPtrArray) objects = list_one (find (self, words[0]));
  g_autofree char *text = objects->pdata[0] && parent ? dio_copy_objects (objects) : NULL;
  g_autoptr (GPtrArray) pasted =
      text != NULL ? dio_edit_paste (self->document, text, parent, NULL, error) : NULL;
  return pasted != NULL;
}

static gboolean move_component (Context *self, char **words, GError **error) {
  DioObject *component = find (self, words[0]), *entity = find (self, words[1]);
  return component && entity && dio_edit_move_component (component, entity, error) != NULL;
}

static gboolean reorder_component (Context *self, char **words, GError **error) {
  DioObject *component = find (self, words[0]);
  return component && dio_edit_reorder_component (component, read_index (words[1]), error);
}

static gboolean new_group (Context *self, char **words, GError **error) {
  g_autoptr (GPtrArray) objects = list_one (find (self, words[0]));
  return objects->pdata[0] && dio_edit_group (objects, words[1], error) != NULL;
}

static gboolean replace (Context *self, char **words, GError **error) {
  DioObject *object = find (self, words[0]);
  const DioTarget replacement = { find (self, words[1]) };
  return object && replacement.object && dio_edit_delete (object, &replacement, error);
}

static gboolean replace_instance (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL);
  g_autoptr (DioPlace) other = find_place (self, words[1], NULL);
  g_autoptr (GPtrArray) places = list_one (place);
  return place && other &&
         dio_edit_remove (places, &(DioTarget){ dio_place_get_object (other), other }, error);
}

static gboolean wrap_two (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) first = find_place (self, words[0], NULL);
  g_autoptr (DioPlace) second = find_place (self, words[1], NULL);
  g_autoptr (GPtrArray) places = list_one (first);
  g_ptr_array_add (places, second);
  g_autoptr (DioPlace) wrapper =
      first && second ? dio_edit_make_template (places, words[2], error) : NULL;
  return wrapper != NULL;
}

static gboolean embed (Context *self, char **words, GError **error) {
  const DioSubject subject = { find (self, words[0]) };
  return subject.object &&
         dio_edit_embed (&subject, words[1], g_str_equal (words[2], "-") ? NULL : words[2], error);
}

static gboolean insert_item (Context *self, char **words, GError **error) {
  const DioSubject subject = { find (self, words[0]) };
  return subject.object &&
         dio_edit_insert_item (&subject, words[1], read_index (words[2]), NULL, error);
}

static gboolean remove_item (Context *self, char **words, GError **error) {
  const DioSubject subject = { find (self, words[0]) };
  return subject.object && dio_edit_remove_item (&subject, words[1], read_index (words[2]), error);
}

static gboolean move_item (Context *self, char **words, GError **error) {
  const DioSubject subject = { find (self, words[0]) };
  return subject.object && dio_edit_move_item (&subject, words[1], read_index (words[2]),
                                               read_index (words[3]), error);
}

static gboolean unlink_property (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[0], &component);
  return place && dio_edit_link (&(DioSubject){ component, place }, words[1], NULL, NULL, error);
}

static gboolean lift (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL);
  if (place == NULL)
    return FALSE;
  float world[16];
  g_autoptr (DioScene) scene = dio_scene_new (self->document, NULL);
  dio_entity_compute_world (scene, dio_scene_find_entity (scene, place), world);
  world[13] += (float) read_index (words[1]);
  return dio_edit_set_world (place, DIO_SCOPE_AUTO, world, error);
}

static gboolean apply_to_parent (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[0], &component);
  if (place == NULL)
    return FALSE;
  g_autoptr (DioPlace) parent = dio_place_new_ancestor (place, dio_place_get_depth (place) - 1);
  return dio_edit_apply (place, component, words[1], dio_place_get_object (parent), error);
}

static gboolean remove_override (Context *self, char **words, GError **error) {
  DioObject *value = find (self, words[0]);
  return value && dio_edit_remove_override (value, error);
}

static gboolean retarget (Context *self, char **words, GError **error) {
  DioObject *value = find (self, words[0]), *component = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[1], &component);
  return value && place && dio_edit_retarget_override (value, place, component, error);
}

static gboolean bind (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[0], &component);
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (self->document);
  g_autoptr (DioScene) listener = dio_scene_new_listening (self->document);
  return place &&
         dio_edit_bind (self->document, scenes->pdata[0], &(DioSubject){ component, place },
                        words[1], listener, &(DioSignal){ words[2] }, error);
}

static char *ensure_file (const char *name, const char *text) {
  char *path = g_build_filename (test_get_folder (), name, NULL);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    g_assert_true (g_file_set_contents_full (path, text, -1, 0, 0600, NULL));
  return path;
}

static gboolean import (Context *self, char **words, GError **error) {
  g_autofree char *path =
      ensure_file (words[0], "v 0 0 0\nv 1 0 0\nv 0 1 0\no Wall\nf 1 2 3\no Roof\nf 3 2 1\n");
  g_autoptr (DioModel) model = dio_model_load (path, NULL, NULL, NULL, NULL, error);
  return model && dio_edit_import_model (self->document, model, error);
}

/* Each version has a disk of its own, so the file is there before and gone after. */
static gboolean move_own_file (Context *self, char **words, GError **error) {
  g_autofree char *from = ensure_file (words[0], "");
  g_autofree char *to = g_build_filename (test_get_folder (), words[1], NULL);
  const gboolean is_moved = dio_edit_move_file (self->document, from, to, error);
  g_assert_cmpint (g_remove (is_moved ? to : from), ==, 0);
  return is_moved;
}

/* These keep the difference in the innermost template that has the instance alone. */
static gboolean name_inside (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL);
  return place && dio_edit_name (place, DIO_SCOPE_AUTO, words[1], error);
}

static gboolean add_child_inside (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL);
  return place && find (self, words[1]) &&
         dio_edit_add_own_child (place, DIO_SCOPE_AUTO, find (self, words[1]), error);
}

static const DioToolOperation operations[] = {
  { "paste", 2, "ENTITY PARENT", .run = paste },
  { "paste-object", 2, "ID PARENT", .run = paste_object },
  { "move-component", 2, "ID ENTITY_ID", .run = move_component },
  { "reorder-component", 2, "ID POSITION", .run = reorder_component },
  { "new-group", 2, "ID NEW_ID", .run = new_group },
  { "replace", 2, "ID OTHER_ID", .run = replace },
  { "replace-instance", 2, "ENTITY OTHER", .run = replace_instance },
  { "wrap-two", 3, "ENTITY ENTITY NEW_ID", .run = wrap_two },
  { "embed", 3, "ID PROPERTY TYPE|-", .run = embed },
  { "insert-item", 3, "ID ARRAY POSITION", .run = insert_item },
  { "remove-item", 3, "ID ARRAY POSITION", .run = remove_item },
  { "move-item", 4, "ID ARRAY FROM TO", .run = move_item },
  { "unlink", 2, "COMPONENT PROPERTY", .run = unlink_property },
  { "lift", 2, "ENTITY HEIGHT", .run = lift },
  { "apply-to-parent", 2, "COMPONENT PROPERTY", .run = apply_to_parent },
  { "remove-override", 1, "VALUE_ID", .run = remove_override },
  { "retarget", 2, "VALUE_ID COMPONENT", .run = retarget },
  { "bind", 3, "COMPONENT PROPERTY SIGNAL", .run = bind },
  { "import", 1, "NAME", .run = import },
  { "move-own-file", 2, "NAME NEW_NAME", .run = move_own_file },
  { "name-inside", 2, "ENTITY TEXT", .run = name_inside },
  { "add-child-inside", 2, "ENTITY ENTITY_ID", .run = add_child_inside },
};

const DioToolOperation *branch_find_operation (const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++)
    if (g_str_equal (operations[i].name, name))
      return &operations[i];
  return dio_operation_find (name);
}
