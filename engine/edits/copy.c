#include "document/borrowed-private.h"
#include "document/resolve-private.h"
#include "edits/clipboard-private.h"

typedef struct {
  DioDocument *document;
  DioValue *text;
  GHashTable *included; /* Top-level objects and group members. */
  GPtrArray *unsearched;
  gboolean detaches; /* A model's own objects were chosen, so copies of them are what is wanted. */
} Copier;

const char *dio_document_get_token (DioDocument *document) {
  if (document->token == NULL)
    document->token = g_uuid_string_random ();
  return document->token;
}

static Copier copier_new (DioDocument *document) {
  Copier self = { document,
                  dio_value_parse (
                      "{\"Objects\": [], \"" DIO_CLIPBOARD_MEMBER
                      "\": {\"Needs\": [], \"Components\": [], \"Instances\": [], \"Links\": [], "
                      "\"Shared\": []}}",
                      NULL),
                  g_hash_table_new (NULL, NULL), g_ptr_array_new () };
  dio_value_put (self.text, DIO_CLIPBOARD_MEMBER "/Source",
                 dio_value_new_string (dio_document_get_token (document)));
  return self;
}

/* Takes `item`. */
static void add (Copier *self, const char *list, DioValue *item) {
  dio_value_append ((DioValue *) dio_value_lookup (self->text, list), item);
}

static void include (Copier *self, DioObject *object, const char *list) {
  for (const DioObject *outer = object; outer != NULL; outer = dio_object_get_owner (outer))
    if (g_hash_table_contains (self->included, outer))
      return;
  g_hash_table_add (self->included, object);
  add (self, list, dio_object_read (object));
  dio_object_collect (object, self->unsearched);
}

static void add_files (Copier *self) {
  g_autofree char *folder = dio_path_find_folder (self->document->path);
  g_autoptr (GArray) references =
      dio_objects_list_files (self->unsearched, folder, DIO_FILE_LIKELY);
  if (references->len == 0)
    return;
  g_autofree char *uri = folder != NULL ? g_filename_to_uri (folder, NULL, NULL) : NULL;
  if (uri != NULL)
    dio_value_put (self->text, DIO_CLIPBOARD_MEMBER "/Folder", dio_value_new_string (uri));
  dio_value_put (self->text, DIO_CLIPBOARD_MEMBER "/Files", dio_value_new_array ());
  DIO_ARRAY_FOREACH (const DioFileReference, reference, references) {
    const DioObject *object = reference->object;
    g_autofree char *property = g_strdup (reference->property);
    for (; *object->data->id == '\0' && object->holder != NULL; object = object->holder) {
      g_autofree char *inner = property;
      property = dio_property_path_join (object->path, inner);
    }
    DioValue *file = dio_value_new_struct ();
    dio_value_set_text (file, "Object", object->data->id);
    dio_value_set_text (file, "Property", property);
    add (self, DIO_CLIPBOARD_MEMBER "/Files", file);
  }
}

static char *copier_finish (Copier *self) {
  for (guint i = 0; i < self->unsearched->len; i++) {
    const DioObject *object = self->unsearched->pdata[i];
    for (guint j = 0; j < object->data->n_references; j++) {
      const DioReference *reference = &object->data->references[j];
      const DioObject *needed = dio_document_find (self->document, reference->text);
      if (needed != NULL &&
          dio_object_classify_reference (object, reference).kind == DIO_KIND_RESOURCE &&
          !g_hash_table_contains (self->included, needed))
        include (self, dio_object_get_top (needed), DIO_CLIPBOARD_MEMBER "/Needs");
    }
  }
  add_files (self);
  const DioLibraryHooks *hooks = self->document->borrowing->hooks;
  if (hooks != NULL && !self->detaches && dio_document_get_n_borrowed (self->document) > 0)
    dio_value_put (self->text, DIO_CLIPBOARD_MEMBER "/Models",
                   hooks->describe_models (self->document, self->unsearched));
  GString *text = g_string_new (NULL);
  dio_value_print (self->text, &(DioTextStyle){ "\n", "    ", "" }, text);
  dio_value_free (self->text);
  g_hash_table_unref (self->included);
  g_ptr_array_unref (self->unsearched);
  return g_string_free (text, FALSE);
}

char *dio_copy_objects (const GPtrArray *given) {
  g_return_val_if_fail (given->len > 0 && dio_object_is_alive (given->pdata[0]), NULL);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_ptr_array_extend (objects, (GPtrArray *) given, NULL, NULL);
  dio_objects_sort (objects);
  Copier self = copier_new (((const DioObject *) objects->pdata[0])->document);
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    self.detaches |= dio_object_is_of_model (object);
    include (&self, object,
             object->role == DIO_ROLE_COMPONENT ? DIO_CLIPBOARD_MEMBER "/Components" : "Objects");
  }
  return copier_finish (&self);
}

static DioValue *spell_positions (const DioPlace *place, guint skip) {
  DioValue *positions = dio_value_new_array ();
  for (guint i = skip; i < place->depth; i++)
    dio_value_append (positions, dio_value_new_int (place->positions[i]));
  return positions;
}

static DioValue *spell_end (const GPtrArray *roots, const DioPlace *place,
                            const DioObject *component) {
  DioValue *end = dio_value_new_struct ();
  if (component != NULL)
    dio_value_set_text (end, "Component", component->data->id);
  for (guint i = 0; i < roots->len; i++) {
    const DioPlace *root = roots->pdata[i];
    if (dio_place_contains (root, place)) {
      dio_value_set_member (end, "Instance", dio_value_new_int (i));
      dio_value_set_member (end, "At", spell_positions (place, root->depth));
      return end;
    }
  }
  g_autofree char *path = dio_place_to_string (place);
  dio_value_set_text (end, "Path", path);
  return end;
}

static void add_links (Copier *self, const GPtrArray *roots, DioPlace *place) {
  const DioObject *entity = dio_place_get_object (place);
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    g_autoptr (GArray) references =
        dio_place_list_links (place, dio_template_get_component (entity, i));
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
      g_autoptr (DioPlace) reached = NULL;
      const DioObject *target =
          dio_links_to_instance (placed) ? dio_placed_resolve (placed, place, &reached) : NULL;
      if (target == NULL)
        continue;
      DioValue *link = dio_value_new_struct ();
      dio_value_set_member (link, "From",
                            spell_end (roots, place, dio_template_get_component (entity, i)));
      if (placed->effective)
        dio_value_set_text (link, "Property", placed->path);
      dio_value_set_text (link, "Text", placed->reference->text);
      dio_value_set_member (
          link, "To",
          spell_end (roots, reached, placed->kind.kind == DIO_KIND_COMPONENT ? target : NULL));
      add (self, DIO_CLIPBOARD_MEMBER "/Links", link);
    }
  }
  for (guint i = 0; i < dio_template_get_n_children (entity); i++) {
    dio_place_push (place, i);
    if (dio_template_get_child (entity, i) != NULL)
      add_links (self, roots, place);
    place->depth--;
  }
}

static void add_instance (Copier *self, const DioPlace *place) {
  DioValue *instance = dio_value_new_struct (), *overrides = dio_value_new_array ();
  g_autoptr (GArray) sets = dio_place_list_outer_sets (place, FALSE);
  DIO_ARRAY_FOREACH (const DioOuterSet, set, sets) {
    if (set->attributes == NULL)
      continue;
    DioValue *item = dio_value_new_struct ();
    dio_value_set_member (item, "At", spell_positions (set->place, 0));
    dio_value_set_text (item, "Component", set->component->data->id);
    dio_value_set_member (item, "Attributes", dio_value_copy (set->attributes));
    dio_value_append (overrides, item);
    for (guint j = 0; j < dio_holder_get_set (set->holder, FALSE, set->set)->attributes.length;
         j++) {
      DioPatch patch;
      if (dio_holder_get_patch (set->holder, FALSE, set->set, j, &patch))
        dio_object_collect (dio_patch_get_value_object (&patch), self->unsearched);
    }
  }
  dio_value_set_text (instance, "Entity", dio_place_get_object (place)->data->id);
  if (dio_template_is_unnamed (dio_place_get_object (place)))
    dio_value_set_text (instance, "Template",
                        dio_template_get_named (dio_place_get_object (place))->data->id);
  dio_value_set_member (instance, "Overrides", overrides);
  add (self, DIO_CLIPBOARD_MEMBER "/Instances", instance);
}

/* The unnamed variants that are part of a named template, and not of a copied instance. */
static void add_shared (Copier *self, const GPtrArray *templates, GHashTable *seen) {
  DIO_POINTER_FOREACH (DioObject, template, templates) {
    if (template->document->n_unnamed == 0 || dio_template_is_unnamed (template) ||
        g_hash_table_contains (seen, template))
      continue;
    g_autoptr (GPtrArray) parts = dio_template_list_subtree (template);
    DIO_POINTER_FOREACH (DioObject, part, parts)
      if (g_hash_table_add (seen, part) && dio_template_is_unnamed (part))
        add (self, DIO_CLIPBOARD_MEMBER "/Shared", dio_value_new_string (part->data->id));
  }
}

char *dio_copy_instances (const GPtrArray *places) {
  g_autoptr (GPtrArray) roots = dio_places_list_outermost (places, NULL);
  g_return_val_if_fail (roots != NULL, NULL);
  Copier self = copier_new (((const DioPlace *) roots->pdata[0])->root->document);
  g_autoptr (GHashTable) shared = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < roots->len; i++) {
    g_autoptr (DioPlace) place = dio_place_copy (roots->pdata[i]);
    g_autoptr (GPtrArray) templates = dio_template_list_subtree (dio_place_get_object (place));
    for (guint j = 0; j < templates->len; j++)
      include (&self, templates->pdata[j], "Objects");
    add_shared (&self, templates, shared);
    add_instance (&self, place);
    add_links (&self, roots, place);
  }
  return copier_finish (&self);
}
