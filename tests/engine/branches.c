#include "branches.h"

DioDocument *branch_new (const DioDocument *base) {
  g_autoptr (GBytes) bytes = dio_document_to_bytes (base);
  return dio_document_read (bytes, NULL, NULL);
}

gboolean branch_try (DioDocument *document, const char *script, GError **error) {
  g_autofree char *text = g_strdelimit (g_strdup (script), "'", '"');
  g_auto (GStrv) words = g_strsplit (g_strstrip (text), " ", -1);
  g_autoptr (GArray) positions = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);
  DioOperationContext context = { document, NULL, positions };
  dio_document_seed_ids (document, script);
  gboolean done = TRUE;
  for (char **at = words; done && *at != NULL; at += branch_find_operation (*at)->n_arguments + 1)
    done = dio_operation_run (branch_find_operation (*at), &context, at + 1, error);
  g_clear_pointer (&context.instances, dio_scene_free);
  return done;
}

DioDocument *branch_edit (const DioDocument *base, const char *script) {
  DioDocument *document = branch_new (base);
  g_autoptr (GError) error = NULL;
  if (!branch_try (document, script, &error))
    g_error ("%s: %s", script, error->message);
  return document;
}

DioDocument *branch_merge (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                           guint *n_conflicts) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) merged = dio_document_merge (base, ours, theirs, n_conflicts, &error);
  g_assert_no_error (error);
  return branch_new (merged);
}

/* A choice may be refused where an earlier one has changed what it is about. */
void branch_resolve (DioDocument *merged, guint option) {
  for (;;) {
    g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (merged);
    if (conflicts->len == 0)
      return;
    const DioConflict *conflict = conflicts->pdata[0];
    if (conflict->n_options > 0 && dio_edit_resolve_conflict (conflict, option, NULL))
      continue;
    g_autoptr (GPtrArray) again = dio_document_list_conflicts (merged);
    g_assert_true (dio_edit_resolve_conflict (again->pdata[0], DIO_END, NULL));
  }
}

char *branch_diff (DioDocument *before, DioDocument *after) {
  g_autoptr (GPtrArray) differences = dio_document_diff (before, after);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < differences->len; i++) {
    g_autofree char *line = dio_difference_format (differences->pdata[i]);
    g_string_append_printf (text, "%s\n", line);
  }
  return g_strdelimit (g_string_free (text, FALSE), "\"", '\'');
}

static void describe_component (GString *out, DioDocument *document, const DioPlace *place,
                                DioObject *component) {
  g_autoptr (DioField) root = dio_field_new (component, place);
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  g_ptr_array_add (fields, root);
  g_string_append_printf (out, "  %s", dio_object_get_id (component));
  for (guint i = 0; i < fields->len; i++) {
    const DioField *field = fields->pdata[i];
    g_ptr_array_extend (fields, field->children, NULL, NULL);
    const char *link = DIO_KIND_IS_LINK (field->kind) ? dio_value_get_string (field->value) : NULL;
    g_autoptr (DioPlace) reached = NULL;
    const DioObject *target =
        link != NULL ? dio_link_resolve (document, place, field->kind, link, &reached, NULL) : NULL;
    g_autofree char *text = reached != NULL ? dio_place_to_string (reached)
                            : link == NULL && field->children->len == 0
                                ? dio_value_to_json (field->value)
                                : g_strdup ("");
    g_string_append_printf (out, " %s=%s%s", field->path, text,
                            target != NULL ? dio_object_get_id (dio_template_get_named (target))
                                           : "");
  }
  g_string_append_c (out, '\n');
}

static void describe_place (GString *out, DioDocument *document, const DioPlace *place) {
  const DioObject *template = dio_place_get_object (place);
  g_autofree char *path = dio_place_to_string (place);
  g_string_append_printf (out, "%s %s\n", path, dio_template_get_name (template));
  for (guint i = 0; i < dio_template_get_n_components (template); i++)
    describe_component (out, document, place, dio_template_get_component (template, i));
  for (guint i = 0; i < dio_template_get_n_children (template); i++) {
    g_autoptr (DioPlace) child = dio_place_new_child (place, i);
    if (dio_template_get_child (template, i) != NULL)
      describe_place (out, document, child);
  }
}

char *branch_describe (DioDocument *document) {
  g_autoptr (DioPlace) root = test_place (document, "/");
  GString *out = g_string_new (NULL);
  describe_place (out, document, root);
  return g_string_free (out, FALSE);
}
