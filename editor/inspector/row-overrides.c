/* How a row shows its overrides, and reverts and applies them. */
#include "inspector/row.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

/* The caller owns it. NULL unless the subject's field at `path` is overridden. */
static DioPlace *get_overridden_place (const DioRow *row, guint subject, const char *path) {
  const DioField *field = dio_field_find (dio_row_get_field (row, subject), path);
  const DioSheetSubject *shown = dio_sheet_get_subject (row->sheet, subject);
  return field != NULL && field->overridden && dio_object_is_alive (shown->object)
             ? dio_entity_get_place (dio_session_get_scene (row->sheet->session), shown->entity)
             : NULL;
}

DioOrigin dio_row_find_origin (const DioRow *row, const char *path) {
  DioOrigin highest = DIO_ORIGIN_TEMPLATE;
  for (guint i = 0; i < row->fields->len && highest != DIO_ORIGIN_OWN; i++) {
    g_autoptr (DioPlace) place = get_overridden_place (row, i, path);
    const DioOrigin origin =
        place != NULL
            ? dio_place_find_origin (place, dio_sheet_get_subject (row->sheet, i)->object, path)
            : DIO_ORIGIN_TEMPLATE;
    highest = MAX (highest, origin);
  }
  return highest;
}

void dio_widget_show_origin (GtkWidget *widget, DioOrigin origin) {
  dio_set_css_class (widget, "overridden", origin == DIO_ORIGIN_OWN);
  dio_set_css_class (widget, "inherited", origin == DIO_ORIGIN_INHERITED);
}

/* The subject that a row's note and menu speak of. */
typedef struct {
  DioPlace *place; /* NULL if none is overridden. */
  DioObject *component;
  DioReversal reversal;
  gboolean is_shared; /* Reverting would change other instances too. */
} Example;

static void example_clear (Example *example) {
  g_clear_pointer (&example->place, dio_place_free);
  dio_reversal_clear (&example->reversal);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Example, example_clear)

/* The first that has an override of its own, or else the first that inherits one. */
static Example find_example (const DioRow *row, const char *path) {
  Example found = { 0 };
  for (guint i = 0; i < row->fields->len && (found.place == NULL || found.is_shared); i++) {
    Example next = { get_overridden_place (row, i, path),
                     dio_sheet_get_subject (row->sheet, i)->object };
    if (next.place != NULL)
      next.reversal = dio_place_preview_revert (next.place, next.component, path);
    next.is_shared =
        next.reversal.holder != NULL && dio_place_shares_holder (next.place, next.reversal.holder);
    if (next.reversal.holder != NULL && (found.place == NULL || !next.is_shared)) {
      example_clear (&found);
      found = next;
    } else {
      example_clear (&next);
    }
  }
  return found;
}

static char *describe_reversal (const DioReversal *reversal) {
  if (reversal->value == NULL)
    return g_strdup (_ ("Not in the template"));
  g_autofree char *value = dio_value_summarize (reversal->value);
  if (g_str_equal (value, "…"))
    return g_strdup (_ ("Overridden"));
  if (reversal->source != NULL)
    /* Translators: an enclosing template, and the value that it gives. */
    return g_strdup_printf (_ ("In “%s”: %s"), dio_object_get_id (reversal->source), value);
  /* Translators: %s is the value that the template has. */
  return g_strdup_printf (_ ("Template: %s"), value);
}

char *dio_row_describe_override (const DioRow *row) {
  g_auto (Example) example = find_example (row, row->path);
  if (example.place == NULL)
    return NULL;
  g_autofree char *beneath = describe_reversal (&example.reversal);
  if (!example.is_shared)
    return g_steal_pointer (&beneath);
  /* Translators: the template that a value is inherited from, and what lies beneath that. */
  return g_strdup_printf (_ ("From “%s” · %s"), dio_object_get_id (example.reversal.holder),
                          beneath);
}

/* With a NULL `shared_holder`, only what the instance has for itself. */
static gboolean revert (const DioEditable *editable, const char *path, gconstpointer shared_holder,
                        GError **error) {
  const DioSubject *subject = &editable->subject;
  g_auto (DioReversal) reversal = dio_place_preview_revert (subject->place, subject->object, path);
  if (reversal.holder == NULL ||
      (shared_holder != NULL ? reversal.holder != shared_holder
                             : dio_place_shares_holder (subject->place, reversal.holder)))
    return TRUE;
  return dio_edit_revert_shared (subject->place, subject->object, path, error);
}

/* A NULL `into` is each subject's own template. */
static gboolean apply (const DioEditable *editable, const char *path, gconstpointer into,
                       GError **error) {
  const DioSubject *subject = &editable->subject;
  if (subject->place == NULL)
    return TRUE;
  g_autoptr (GPtrArray) targets =
      dio_place_list_apply_targets (subject->place, subject->object, path);
  return targets->len == 0 || (into != NULL && !g_ptr_array_find (targets, into, NULL)) ||
         dio_edit_apply (subject->place, subject->object, path,
                         into != NULL ? (DioObject *) into : targets->pdata[0], error);
}

static void add_shared_revert_item (GMenu *menu, const char *path, const DioObject *holder) {
  const gulong count = dio_template_count_instances (holder);
  dio_menu_add (
      menu, "row.revert-shared", g_variant_new_string (path),
      ngettext ("Revert in “%s” (%'lu Instance)", "Revert in “%s” (%'lu Instances)", count),
      dio_object_get_id (holder), count);
}

void dio_row_revert (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioRow *row = DIO_ROW (widget);
  const char *path = g_variant_get_string (parameter, NULL);
  g_auto (Example) example = find_example (row, path);
  /* Other instances would change too, so a menu says how many first. */
  if (example.is_shared && g_str_equal (action, "row.revert") && row->title != NULL) {
    g_autoptr (GMenu) menu = g_menu_new ();
    dio_row_add_override_items (row, menu);
    dio_menu_show (menu, row->editor);
    return;
  }
  /* The override holds the instance's other shader values too. */
  if (dio_row_get_declared (row) != NULL && example.place != NULL && !example.is_shared &&
      example.reversal.value == NULL) {
    dio_row_give_or_remove (row);
    return;
  }
  g_autofree char *label = g_strdup_printf (_ ("Revert %s"), row->name);
  dio_sheet_edit (row->sheet, label, path, revert,
                  example.is_shared ? example.reversal.holder : NULL);
}

void dio_row_apply_override (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioRow *row = DIO_ROW (widget);
  const char *path = NULL;
  guint level = 0;
  g_variant_get (parameter, "(&su)", &path, &level);
  g_auto (Example) example = find_example (row, path);
  g_autoptr (GPtrArray) targets =
      example.place != NULL ? dio_place_list_apply_targets (example.place, example.component, path)
                            : g_ptr_array_new ();
  g_autofree char *label = g_strdup_printf (_ ("Apply %s"), row->name);
  if (level < targets->len)
    dio_sheet_edit (row->sheet, label, path, apply, level > 0 ? targets->pdata[level] : NULL);
}

static void add_apply_items (GMenu *menu, const Example *example, const char *path) {
  g_autoptr (GPtrArray) targets =
      dio_place_list_apply_targets (example->place, example->component, path);
  for (guint i = 0; i < targets->len; i++) {
    const gulong count = dio_template_count_instances (targets->pdata[i]);
    dio_menu_add (
        menu, "row.apply", g_variant_new ("(su)", path, i),
        ngettext ("Apply to “%s” (%'lu Instance)", "Apply to “%s” (%'lu Instances)", count),
        dio_object_get_id (targets->pdata[i]), count);
  }
}

static void add_axis_items (DioRow *row, const DioField *axis, GMenu *reverts, GMenu *applies) {
  g_auto (Example) example = find_example (row, axis->path);
  if (example.place == NULL)
    return;
  g_autoptr (GMenu) more = g_menu_new ();
  if (example.is_shared)
    add_shared_revert_item (more, axis->path, example.reversal.holder);
  else
    /* Translators: %s is an axis, such as X. */
    dio_menu_add (reverts, "row.revert", g_variant_new_string (axis->path), _ ("Revert Only %s"),
                  axis->label);
  add_apply_items (more, &example, axis->path);
  /* Translators: a submenu for one axis, such as X. */
  g_autofree char *label = g_strdup_printf (_ ("Only %s"), axis->label);
  g_menu_append_submenu (applies, label, G_MENU_MODEL (more));
}

void dio_row_add_override_items (DioRow *row, GMenu *menu) {
  g_auto (Example) example = find_example (row, row->path);
  if (example.place == NULL)
    return;
  GMenu *reverts = dio_menu_add_section (menu, NULL), *applies = dio_menu_add_section (menu, NULL);
  if (example.is_shared)
    add_shared_revert_item (reverts, row->path, example.reversal.holder);
  else if (example.reversal.source != NULL)
    dio_menu_add (reverts, "row.revert", g_variant_new_string (row->path), _ ("Revert to “%s”"),
                  dio_object_get_id (example.reversal.source));
  else
    dio_menu_add (reverts, "row.revert", g_variant_new_string (row->path), "%s",
                  _ ("Revert to Template"));
  add_apply_items (applies, &example, row->path);
  const GPtrArray *axes = dio_row_get_field (row, 0)->children;
  guint n_overridden = 0;
  for (guint i = 0; row->kind == &dio_vector_row && i < axes->len; i++)
    n_overridden +=
        dio_row_find_overridden (row, ((DioField *) axes->pdata[i])->path, NULL) != NULL;
  for (guint i = 0; n_overridden > 1 && i < axes->len; i++)
    add_axis_items (row, axes->pdata[i], reverts, applies);
}
