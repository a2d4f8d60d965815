#include "inspector/unset.h"

#include "session/shaders.h"
#include "shaders/preview-internal.h"

/* The caller frees it. */
static char *make_path (const DioDeclared *declared) {
  return dio_property_path_append (DIO_NAMES ("\nU", "\nS", "\nC", "\nB")[declared->kind],
                                   declared->name);
}

const DioUniform *dio_sheet_find_previewed (const DioSheet *sheet, const DioDeclared *declared) {
  const DioDeclarations *all = sheet->declarations;
  const DioUniform *uniform = dio_declarations_get_uniform (all, declared);
  return uniform != NULL && declared->path == NULL &&
                 all->shading->origins[declared->index] != DIO_ORIGIN_FILE
             ? uniform
             : NULL;
}

/* The items of an array have one preview value. */
gboolean dio_sheet_has_numbers (const DioSheet *sheet, const DioDeclared *declared) {
  const DioUniform *uniform = dio_declarations_get_uniform (sheet->declarations, declared);
  return uniform != NULL &&
         (uniform->type.columns == 1 || (uniform->type.columns == 4 && uniform->type.rows == 4)) &&
         (uniform->length == 0 || dio_sheet_find_previewed (sheet, declared) != NULL);
}

/* One of NAP's uniforms whose value has the same shape. */
static DioValue *new_item (const DioSheet *sheet, const DioDeclared *declared) {
  DioUniform uniform = { .type = { DIO_SCALAR_FLOAT, 1, 1 } };
  double numbers[16] = { 0 };
  if (dio_sheet_has_numbers (sheet, declared)) {
    const DioUniform *own = dio_declarations_get_uniform (sheet->declarations, declared);
    dio_shading_get (sheet->declarations->shading, own, 0, numbers);
    uniform.type = own->type;
  }
  if (uniform.type.rows == 2 || uniform.type.rows == 3)
    uniform.type.scalar = DIO_SCALAR_FLOAT;
  g_autofree char *type_name = dio_uniform_get_nap_type (&uniform);
  DioValue *item = dio_value_new_struct ();
  dio_value_set_text (item, "Type", type_name);
  dio_value_set_text (item, "Name", declared->label);
  dio_value_set_member (item, "Value", dio_uniform_new_value (&uniform, numbers));
  return item;
}

static void move_field (DioField *field, gsize old_length, const char *path) {
  g_autofree char *old = field->path;
  field->path = g_strconcat (path, old + old_length, NULL);
  DIO_POINTER_FOREACH (DioField, child, field->children)
    move_field (child, old_length, path);
}

static DioField *get_value_field (const DioField *item) {
  DIO_POINTER_FOREACH (DioField, child, item->children)
    if (!g_str_has_suffix (child->path, "/Name") || dio_path_is_unset (child->path))
      return child;
  g_assert_not_reached ();
}

/* A tree for each, which is made when its row is. */
const DioField *dio_sheet_find_unset (const DioSheet *sheet, const DioDeclared *declared,
                                      const DioField **item) {
  const DioDeclarations *all = sheet->declarations;
  DioField *root = g_hash_table_lookup (sheet->unset, declared);
  const gboolean is_new = root == NULL;
  if (is_new) {
    DioValue *material = dio_value_new_struct (), *uniforms = dio_value_new_array ();
    dio_value_append (uniforms, new_item (sheet, declared));
    dio_value_set_text (material, "Type", dio_object_get_type_name (all->material));
    dio_value_set_member (material, "Uniforms", uniforms);
    root = dio_field_new_take (all->material, material);
    g_hash_table_insert (sheet->unset, (gpointer) declared, root);
  }
  *item = dio_field_find (root, "Uniforms/0");
  DioField *field = get_value_field (*item);
  if (is_new) {
    g_autofree char *path = make_path (declared);
    move_field (field, strlen (field->path), path);
    g_free (field->label);
    field->label = g_strdup (declared->label);
  }
  return field;
}

void dio_sheet_clear_declarations (DioSheet *sheet) {
  g_clear_pointer (&sheet->unset, g_hash_table_unref);
  g_clear_pointer (&sheet->declarations, dio_declarations_free);
}

void dio_sheet_read_declarations (DioSheet *sheet) {
  const DioSheetSubject *subject = dio_sheet_get_subject (sheet, 0);
  dio_sheet_clear_declarations (sheet);
  if (sheet->subjects->len == 1)
    sheet->declarations = dio_declarations_new (dio_session_get_scene (sheet->session),
                                                subject->object, subject->fields->value);
  if (sheet->declarations != NULL)
    sheet->unset = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_field_free);
}

/* As the document has it now, which in a drag is not as the rows show it. */
static DioValue *read_preview (const DioSheet *sheet, DioDocument *document,
                               const DioUniform *uniform) {
  const DioDeclarations *all = sheet->declarations;
  const DioValue *own =
      dio_value_get_member (dio_value_get_member (dio_document_get_preview (document), "Uniforms"),
                            dio_object_get_id (all->material));
  g_autoptr (DioShading) plain = dio_shading_new (all->shading->shader);
  double numbers[16] = { 0 };
  dio_shading_get (plain, uniform, 0, numbers);
  dio_value_get_numbers (dio_value_get_member (own, uniform->path), numbers);
  return dio_uniform_new_value (uniform, numbers);
}

static gboolean change_preview (const DioSheet *sheet, const DioDeclared *declared,
                                const char *path, DioSheetFunc func, gconstpointer data,
                                GError **error) {
  DioSession *edited = dio_session_get_edited (sheet->session);
  const DioUniform *uniform = dio_sheet_find_previewed (sheet, declared);
  g_autofree char *whole = make_path (declared);
  g_autoptr (DioValue) draft = dio_value_new_struct ();
  if (func != NULL)
    dio_value_put (draft, whole, read_preview (sheet, dio_session_get_document (edited), uniform));
  const DioEditable editable = { edited, { sheet->declarations->material }, .draft = draft };
  return (func == NULL || func (&editable, path, data, error)) &&
         dio_edit_preview_uniform (dio_session_get_scene (edited),
                                   dio_object_get_id (sheet->declarations->material), uniform,
                                   dio_value_lookup (draft, whole), error);
}

static const DioDeclared *find_by_path (const DioSheet *sheet, const char *path) {
  for (guint i = 0; sheet->declarations != NULL && i < sheet->declarations->items->len; i++) {
    const DioDeclared *declared = &g_array_index (sheet->declarations->items, DioDeclared, i);
    g_autofree char *own = make_path (declared);
    if (dio_sheet_find_previewed (sheet, declared) != NULL &&
        dio_property_path_contains (own, path))
      return declared;
  }
  return NULL;
}

gboolean dio_sheet_edit_preview (DioSheet *sheet, const char *label, const char *path,
                                 DioSheetFunc func, gconstpointer data) {
  DioSession *edited = dio_session_get_edited (sheet->session);
  const DioDeclared *declared = find_by_path (sheet, path);
  if (declared == NULL || !dio_session_can (edited, DIO_CAN_AUTHOR))
    return FALSE;
  /* In Play, the drag has begun as one of the live session. */
  if (sheet->dragging && !dio_session_is_in_gesture (edited)) {
    sheet->dragged_too = g_object_ref (edited);
    dio_session_begin_gesture (edited);
  }
  g_autoptr (GError) error = NULL;
  dio_session_begin_step (edited, label);
  dio_session_end_step (edited, change_preview (sheet, declared, path, func, data, &error));
  if (edited != sheet->session)
    dio_session_refresh (sheet->session);
  return sheet->dragging ? error == NULL : dio_session_report (edited, error);
}
