#include "document/history-internal.h"
#include "edits/nap-private.h"
#include "structure/ledger-private.h"
#include "types/type-private.h"

/* Overrides that reach a scene entry may hide a bare link's target, whose new path may need an
 * override in turn. */
#define MOST_ROUNDS 4

void dio_document_set_guard (DioDocument *document, DioGuardMode mode, const char *way_out) {
  DioGuard *guard = &dio_document_get_structure (document)->guard;
  guard->mode = mode;
  guard->way_out = way_out;
}

void dio_edit_set_marker (DioDocument *document, gboolean marked) {
  if (marked == dio_document_has_marker (document))
    return;
  g_autoptr (DioValue) value = marked ? dio_value_new_string (DIO_MARKER_VALUE) : NULL;
  dio_document_begin (document, marked ? _ ("Leave NAP") : _ ("Return to NAP"));
  dio_document_write_root_member (document, DIO_MARKER_KEY, value);
  dio_document_end (document, TRUE);
}

DioDocument *dio_document_new_for_diorama (void) {
  g_autoptr (DioDocument) draft = dio_document_new ();
  dio_edit_set_marker (draft, TRUE);
  g_autoptr (GBytes) text = dio_document_to_bytes (draft);
  return dio_document_read (text, NULL, NULL);
}

void dio_guard_enter (DioDocument *document) {
  DioGuard *guard = &dio_document_get_structure (document)->guard;
  if (guard->depth++ > 0)
    return;
  const DioAudience audience = dio_document_get_audience (document);
  guard->keeps = audience == DIO_AUDIENCE_NAP && guard->mode != DIO_GUARD_OFF;
  guard->remarks = audience == DIO_AUDIENCE_UNDECIDED && guard->mode == DIO_GUARD_REMARKS;
  if (guard->keeps || guard->remarks)
    dio_ledger_mark (dio_document_get_ledger (document));
}

static gboolean respell_all (const GPtrArray *gains) {
  gboolean any = FALSE;
  for (guint i = 0; i < gains->len; i++)
    any |= dio_problem_respell (gains->pdata[i]);
  return any;
}

/* A new object's ID, or that of an override's value, would mean nothing to the person. */
static const char *describe (const DioProblem *gain) {
  return g_str_equal (gain->property, "Type") || dio_problem_is_of_override (gain) ? gain->cause
                                                                                   : gain->message;
}

/* NAP would not read it in the template either. */
static gboolean overrides_addition (const DioObject *object) {
  DioPatch patch;
  const DioObject *component = dio_value_object_get_patch (object, &patch)
                                   ? dio_holder_resolve (patch.holder, patch.target, NULL, NULL)
                                   : NULL;
  if (component == NULL || component->data->type == NULL)
    return FALSE;
  g_autofree char *first = g_strndup (patch.path, strcspn (patch.path, "/"));
  const DioProperty *property = dio_type_find_property (component->data->type, first);
  return property != NULL && (property->flags & DIO_PROPERTY_NOT_NAP) != 0;
}

static gboolean refuse (const DioGuard *guard, const DioProblem *gain, GError **error) {
  const char *way_out = guard->way_out != NULL ? guard->way_out : _ ("leave NAP");
  return dio_refuse (
      error,
      dio_problem_is_of_override (gain) && !overrides_addition (gain->object)
          /* Translators: what NAP cannot express, and then “leave NAP” or “pass --beyond-nap”. */
          ? _ ("%s. This file is for NAP, so change the template instead, after Make Unique if it "
               "has other instances, or %s")
          : _ ("%s. This file is for NAP; to do it all the same, %s"),
      describe (gain), way_out);
}

static void complete_ledger (DioDocument *document) {
  dio_ledger_complete (dio_document_get_ledger (document));
}

static gboolean judge (DioDocument *document, const DioGuard *guard, GError **error) {
  DioLedger *ledger = dio_document_get_ledger (document);
  g_autoptr (GPtrArray) gains = dio_ledger_list_gains (ledger);
  /* Most edits touch nothing that is beyond NAP, and never need a look at the whole file. */
  if (gains->len > 0 && !dio_ledger_is_complete (ledger)) {
    dio_document_look_back (document, complete_ledger);
    g_ptr_array_unref (gains);
    gains = dio_ledger_list_gains (ledger);
  }
  for (guint round = 0; guard->keeps && round < MOST_ROUNDS && respell_all (gains); round++) {
    g_ptr_array_unref (gains);
    gains = dio_ledger_list_gains (ledger);
  }
  if (gains->len == 0 || guard->mode == DIO_GUARD_LENIENT)
    return TRUE;
  const DioProblem *first = gains->pdata[0];
  if (guard->keeps)
    return refuse (guard, first, error);
  dio_document_remark (document, describe (first));
  return TRUE;
}

gboolean dio_guard_leave (DioDocument *document, gboolean succeeded, GError **error) {
  DioGuard *guard = &dio_document_get_structure (document)->guard;
  /* For a step that is made of several edits, as baking is. */
  if (succeeded && guard->depth == 1)
    dio_document_sweep (document);
  if (succeeded && guard->depth == 1 && (guard->keeps || guard->remarks))
    succeeded = judge (document, guard, error);
  guard->depth--;
  return succeeded;
}
