/* The clipboard may hold anything, so nothing in its text is taken on trust. */
#include "document/batch-private.h"
#include "document/borrowed-internal.h"
#include "document/resolve-private.h"
#include "edits/clipboard-private.h"
#include "edits/keepers-private.h"
#include "edits/nap-private.h"
#include "edits/placing-internal.h"
#include "edits/variations-private.h"
#include "structure/relisting-private.h"

typedef struct {
  const DioEdit *edit;
  DioValue *text, *extras;
  GHashTable *map;
  GPtrArray *added;    /* Objects. */
  GPtrArray *pasted;   /* DioTargets. */
  gboolean reuses;     /* Instances are to be those of templates that the document has. */
  DioScope scope;      /* Of the parent. */
  gboolean has_models; /* Imported ones have taken the place of some of the copies. */
} Paster;

static const char *map_id (const Paster *self, const char *id) {
  const char *mapped = g_hash_table_lookup (self->map, id);
  return mapped != NULL ? mapped : id;
}

static DioValue *get_list (const DioValue *value, const char *key) {
  DioValue *list = dio_value_get_child (value, key);
  return cJSON_IsArray (list) ? list : NULL;
}

/* For each ID, the set of its properties that hold a path. */
static GHashTable *read_files (const Paster *self) {
  GHashTable *files =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  DIO_VALUE_FOREACH (file, get_list (self->extras, "Files")) {
    const char *id = dio_value_get_text (file, "Object");
    if (!g_hash_table_contains (files, id))
      g_hash_table_insert (files, (gpointer) id, g_hash_table_new (g_str_hash, g_str_equal));
    g_hash_table_add (g_hash_table_lookup (files, id),
                      (gpointer) dio_value_get_text (file, "Property"));
  }
  return files;
}

static void rebase_below (DioValue *value, GHashTable *files, const char *from, const char *to) {
  const char *id = dio_value_find_text (value, "mID");
  GHashTable *properties = id != NULL ? g_hash_table_lookup (files, id) : NULL;
  g_autoptr (GList) paths = properties != NULL ? g_hash_table_get_keys (properties) : NULL;
  for (const GList *path = paths; path != NULL; path = path->next) {
    const char *written = dio_value_get_string (dio_value_lookup (value, path->data));
    g_autofree char *rebased = written != NULL ? dio_path_rebase (written, from, to) : NULL;
    if (rebased != NULL && g_utf8_validate (rebased, -1, NULL))
      dio_value_put (value, path->data, dio_value_new_string (rebased));
  }
  for (DioValue *child = value->child; child != NULL; child = child->next)
    rebase_below (child, files, from, to);
}

static void rebase_files (Paster *self) {
  g_autofree char *named =
      g_filename_from_uri (dio_value_get_text (self->extras, "Folder"), NULL, NULL);
  g_autofree char *from = named != NULL ? g_canonicalize_filename (named, NULL) : NULL;
  g_autofree char *to = dio_path_find_folder (self->edit->document->path);
  g_autoptr (GHashTable) files = read_files (self);
  /* Out of the text meanwhile, since the table borrows from it. */
  DioValue *list = get_list (self->extras, "Files");
  g_autoptr (DioValue) taken = list != NULL ? dio_value_detach (self->extras, list) : NULL;
  if (taken != NULL)
    rebase_below (self->text, files, from, to);
}

static gboolean is_home (const Paster *self) {
  return g_str_equal (dio_value_get_text (self->extras, "Source"),
                      dio_document_get_token (self->edit->document));
}

/* In another document, only an equal resource is the same one. */
static void drop_needs_at_hand (Paster *self) {
  DioDocument *document = self->edit->document;
  DioValue *needs = get_list (self->extras, "Needs");
  for (DioValue *need = needs != NULL ? needs->child : NULL, *next; need != NULL; need = next) {
    next = need->next;
    const DioObject *present = dio_document_find (document, dio_value_get_text (need, "mID"));
    g_autoptr (DioValue) value =
        present != NULL && !is_home (self) ? dio_object_read (present) : NULL;
    if (present != NULL && (is_home (self) || dio_value_equal (value, need)))
      dio_value_free (dio_value_detach (needs, need));
  }
}

/* Likewise. Call it once the needs at hand are dropped. */
static gboolean has_templates_at_hand (const Paster *self) {
  DioDocument *document = self->edit->document;
  DIO_VALUE_FOREACH (instance, get_list (self->extras, "Instances")) {
    const char *named = dio_value_find_text (instance, "Template");
    const DioObject *present = dio_document_find (
        document, map_id (self, named != NULL ? named : dio_value_get_text (instance, "Entity")));
    if (present == NULL || present->role != DIO_ROLE_ENTITY)
      return FALSE;
  }
  if (is_home (self))
    return TRUE;
  /* An equal text then names other things. */
  DIO_TABLE_FOREACH (there, here, self->map)
    if (!g_str_equal (there, here) && get_list (self->text, "Objects")->child != NULL)
      return FALSE;
  DIO_VALUE_FOREACH (template, get_list (self->text, "Objects")) {
    const DioObject *present = dio_document_find (document, dio_value_get_text (template, "mID"));
    g_autoptr (DioValue) value = present != NULL ? dio_object_read (present) : NULL;
    if (value == NULL || !dio_value_equal (value, template))
      return FALSE;
  }
  return dio_value_get_first (get_list (self->extras, "Needs")) == NULL;
}

/* An instance that was cut has taken its unnamed variants along, and one that has changed since has
 * changed them. Those come anew, and so does whatever lists them. */
static void drop_templates_at_hand (Paster *self) {
  DioValue *objects = get_list (self->text, "Objects");
  gboolean all_same = TRUE;
  for (DioValue *template = objects->child, *next; template != NULL; template = next) {
    next = template->next;
    const DioObject *present =
        dio_document_find (self->edit->document, dio_value_get_text (template, "mID"));
    g_autoptr (DioValue) value = present != NULL ? dio_object_read (present) : NULL;
    if (cJSON_IsTrue (dio_value_get_member (template, "Unnamed")) &&
        !dio_value_has_text (get_list (self->extras, "Shared"),
                             dio_value_get_text (template, "mID")))
      all_same &= value != NULL && dio_value_equal (value, template);
    else
      dio_value_free (dio_value_detach (objects, template));
  }
  if (all_same)
    dio_value_set_member (self->text, "Objects", dio_value_new_array ());
}

static gboolean add_objects (Paster *self, const DioValue *list, DioObject *group, gboolean selects,
                             GError **error) {
  DIO_VALUE_FOREACH (value, list) {
    DioObject *object = *dio_value_get_text (value, "mID") != '\0' && dio_value_is_object (value)
                            ? dio_document_add_object (self->edit->document, group, value, NULL)
                            : NULL;
    if (object == NULL)
      return dio_refuse (
          error, _ ("the clipboard holds something that is no object with a type and an ID"));
    dio_object_collect (object, self->added);
    if (selects)
      g_ptr_array_add (self->pasted, dio_target_new (object, NULL));
  }
  return TRUE;
}

static gboolean add_components (Paster *self, const DioPlace *parent, GError **error) {

  const DioValue *components = get_list (self->extras, "Components");
  if (dio_value_get_first (components) == NULL)
    return TRUE;
  if (parent == NULL || dio_place_get_object (parent)->role != DIO_ROLE_ENTITY)
    return dio_refuse (error, _ ("select the entity that should get the components"));
  DioObject *entity = dio_place_prepare_list (parent, self->scope, error);
  if (entity == NULL)
    return FALSE;
  DIO_VALUE_FOREACH (value, components) {
    dio_document_insert (entity->document, entity, "Components", DIO_END, value, NULL);
    DioObject *component = dio_document_find (entity->document, dio_value_get_text (value, "mID"));
    if (component == NULL || dio_component_get_entity (component) != entity)
      return dio_refuse (
          error, _ ("the clipboard holds something that is no object with a type and an ID"));
    dio_object_collect (component, self->added);
    g_ptr_array_add (
        self->pasted,
        dio_target_new (component, parent->depth > 0 ? dio_place_copy (parent) : NULL));
  }
  DIO_VALUE_FOREACH (value, components)
    if (!dio_entity_add_requirements (
            entity, dio_document_find_type (entity->document, dio_value_get_text (value, "Type")),
            error))
      return FALSE;
  return TRUE;
}

/* NULL unless the positions lead to an instance. */
static DioPlace *descend (const DioPlace *start, const DioValue *positions) {
  g_autoptr (DioPlace) place = dio_place_copy (start);
  DIO_VALUE_FOREACH (position, positions)
    dio_place_push (place, (guint) CLAMP (dio_value_get_number (position), 0, G_MAXINT));
  return dio_place_get_object (place) != NULL ? g_steal_pointer (&place) : NULL;
}

/* Every instance of the parent gets the copy, so it gets it as it was. */
static DioSlot find_slot (const DioPlace *root, const DioPlace *place, DioObject *component) {
  DioObject *parent = dio_place_find_lister (root);
  if (parent->role == DIO_ROLE_ENTITY && dio_template_count_places (parent, NULL) > 1)
    return (DioSlot){ parent, root->depth - 1, place, component };
  const DioSlot keeper = dio_slot_for_change (root, NULL);
  return (DioSlot){ keeper.holder, keeper.level, place, component };
}

static void add_overrides (Paster *self, const DioPlace *root, const DioValue *overrides) {
  DIO_VALUE_FOREACH (item, overrides) {
    g_autoptr (DioPlace) place = descend (root, dio_value_get_member (item, "At"));
    DioObject *component = place != NULL
                               ? dio_template_find_component_by_id (
                                     dio_place_get_object (place),
                                     map_id (self, dio_value_get_text (item, "Component")))
                               : NULL;
    if (component == NULL)
      continue;
    const DioSlot slot = find_slot (root, place, component);
    const DioValue *attributes = get_list (item, "Attributes");
    dio_slot_adopt (&slot, attributes, FALSE);
    g_autoptr (GPtrArray) values = g_ptr_array_new ();
    DIO_VALUE_FOREACH (attribute, attributes) {
      DioObject *value =
          dio_document_find (component->document,
                             dio_value_get_text (dio_value_get_member (attribute, "Value"), "mID"));
      if (value != NULL)
        dio_object_collect (value, values);
    }
    dio_objects_rewrite_ids (values, self->map, DIO_REWRITE_RESOURCE_LINKS);
  }
}

/* `outside` holds what each link reaches outside the copy, found before any index could change. */
static gboolean read_end (const Paster *self, const DioValue *end, const GPtrArray *roots,
                          const DioPlace *outside, DioAddress *address) {
  const DioValue *instance = dio_value_get_member (end, "Instance");
  const double index = dio_value_get_number (instance);
  const char *component = dio_value_find_text (end, "Component");
  if (instance == NULL)
    address->place = dio_place_copy (outside);
  else if (index >= 0 && index < roots->len)
    address->place = descend (roots->pdata[(guint) index], dio_value_get_member (end, "At"));
  address->component =
      g_strdup (instance != NULL && component != NULL ? map_id (self, component) : component);
  return address->place != NULL &&
         (component == NULL
              ? address->place->depth > 0
              : dio_template_find_component_by_id (dio_place_get_object (address->place),
                                                   address->component) != NULL);
}

static gboolean relink_copies (const Paster *self, const GPtrArray *roots, const GPtrArray *outside,
                               GError **error) {
  g_autoptr (DioRelink) relink = dio_relink_new (self->edit->document, &(DioRestructuring){ 0 });
  guint index = 0;
  DIO_VALUE_FOREACH (link, get_list (self->extras, "Links")) {
    g_auto (DioAddress) owner = { 0 };
    g_auto (DioAddress) target = { 0 };
    const gboolean reaches =
        read_end (self, dio_value_get_member (link, "To"), roots, outside->pdata[index++], &target);
    if (read_end (self, dio_value_get_member (link, "From"), roots, NULL, &owner) &&
        owner.component != NULL)
      dio_relink_expect (relink, &owner,
                         target.component != NULL ? DIO_KIND_COMPONENT : DIO_KIND_ENTITY,
                         dio_value_get_text (link, "Text"), reaches ? &target : NULL);
  }
  return dio_relink_finish (relink, self->edit, error);
}

/* The links whose template still has the text that was copied. One that has been changed there
 * since is to stay so. The caller frees the set. */
static GHashTable *find_links_as_copied (const Paster *self) {
  GHashTable *found = g_hash_table_new (NULL, NULL);
  DIO_VALUE_FOREACH (link, self->reuses ? get_list (self->extras, "Links") : NULL) {
    const DioObject *component =
        dio_document_find (self->edit->document,
                           dio_value_get_text (dio_value_get_member (link, "From"), "Component"));
    g_autoptr (DioValue) own = component != NULL ? dio_object_read_complete (component) : NULL;
    if (g_strcmp0 (
            dio_value_get_string (dio_value_lookup (own, dio_value_get_text (link, "Property"))),
            dio_value_get_text (link, "Text")) == 0)
      g_hash_table_add (found, (gpointer) link);
  }
  return found;
}

/* The templates have other instances, so a link that has come to miss its target is overridden. */
static gboolean relink_instances (const Paster *self, const GPtrArray *roots,
                                  const GPtrArray *outside, GHashTable *as_copied, GError **error) {
  guint index = 0;
  DIO_VALUE_FOREACH (link, get_list (self->extras, "Links")) {
    g_auto (DioAddress) owner = { 0 };
    g_auto (DioAddress) target = { 0 };
    const char *property = dio_value_get_text (link, "Property");
    if (!read_end (self, dio_value_get_member (link, "To"), roots, outside->pdata[index++],
                   &target) ||
        !read_end (self, dio_value_get_member (link, "From"), roots, NULL, &owner) ||
        owner.component == NULL)
      continue;
    DioObject *component =
        dio_template_find_component_by_id (dio_place_get_object (owner.place), owner.component);
    const DioObject *entity = dio_place_get_object (target.place);
    const DioObject *wanted = target.component != NULL
                                  ? dio_template_find_component_by_id (entity, target.component)
                                  : NULL;
    g_autoptr (GArray) references = dio_place_list_links (owner.place, component);
    gboolean misses = FALSE;
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
      g_autoptr (DioPlace) reached = NULL;
      if (placed->effective && dio_links_to_instance (placed) &&
          g_str_equal (placed->path, property) &&
          (placed->holder != NULL || g_hash_table_contains (as_copied, link)))
        misses = dio_placed_resolve (placed, owner.place, &reached) !=
                     (wanted != NULL ? wanted : entity) ||
                 !dio_place_equal (reached, target.place);
    }
    if (!misses)
      continue;
    g_autofree char *text = dio_link_spell (owner.place, target.place, wanted, FALSE);
    g_autoptr (DioValue) value = dio_value_new_string (text);
    if (!dio_edit_set (&(DioSubject){ component, owner.place, DIO_SCOPE_INSTANCE }, property, value,
                       error))
      return FALSE;
  }
  return TRUE;
}

/* A copied crowd's agents may be copies too, and so have other names than their links know. */
static void relink_agents (const Paster *self, DioObject *scene) {
  g_autoptr (GPtrArray) problems = dio_problems_new ();
  dio_scene_object_check_hosted (scene, problems);
  g_autoptr (DioBatch) writes = dio_batch_new (g_free);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems) {
    const DioData *data = problem->object->data;
    for (guint j = 0; j < data->n_references; j++) {
      const DioReference *reference = &data->references[j];
      char *text =
          g_str_equal (reference->path, problem->property) &&
                  g_ptr_array_find (self->added, problem->object, NULL)
              ? dio_link_rename (dio_object_classify_reference (problem->object, reference).kind,
                                 reference->text, self->map)
              : NULL;
      if (text != NULL)
        dio_batch_add (writes, problem->object, reference->path, text);
    }
  }
  dio_batch_write_strings (writes, scene->document);
}

static gboolean append_child (const Paster *self, DioObject *parent, DioObject *entity,
                              GError **error) {
  if (self->reuses || self->has_models)
    return dio_template_insert_child (self->edit, parent, entity, DIO_END, NULL, error) &&
           dio_edit_is_sound (self->edit, error);
  /* The template is new and goes at the end, so no other link or override can be affected. */
  dio_template_note_insertion (parent, dio_template_get_n_children (parent));
  dio_template_write_child (parent, entity->data->id, DIO_END);
  return dio_edit_is_sound (self->edit, error);
}

static gboolean add_instances (Paster *self, const DioPlace *parent, GError **error) {
  if (parent == NULL)
    return dio_refuse (error, _ ("select the scene or the entity to paste into"));
  DioObject *template = dio_place_prepare_list (parent, self->scope, error);
  if (template == NULL || !dio_require_parent (template, error))
    return FALSE;
  g_autoptr (GPtrArray) outside = dio_places_new ();
  DIO_VALUE_FOREACH (link, get_list (self->extras, "Links")) {
    const char *path = dio_value_get_string (dio_value_lookup (link, "To/Path"));
    g_ptr_array_add (outside,
                     path != NULL ? dio_place_parse (parent->root, path, NULL, NULL) : NULL);
  }
  g_autoptr (GHashTable) as_copied = find_links_as_copied (self);
  g_autoptr (GPtrArray) roots = dio_places_new ();
  g_autoptr (GPtrArray) above = dio_places_new ();
  g_ptr_array_add (above, dio_place_copy (parent));
  DIO_VALUE_FOREACH (instance, get_list (self->extras, "Instances")) {
    DioObject *entity = dio_document_find (template->document,
                                           map_id (self, dio_value_get_text (instance, "Entity")));
    if (entity == NULL || entity->role != DIO_ROLE_ENTITY ||
        !(self->reuses || dio_object_is_of_model (entity) ||
          g_ptr_array_find (self->added, entity, NULL)))
      return dio_refuse (
          error, _ ("the clipboard holds something that is no object with a type and an ID"));
    const guint position = dio_template_get_n_children (template);
    dio_places_track_insertion (outside, template, position);
    dio_places_track_insertion (roots, template, position);
    dio_places_track_insertion (above, template, position);
    DioPlace *root = dio_place_new_child (above->pdata[0], position);
    g_ptr_array_add (roots, root);
    if (!append_child (self, template, entity, error))
      return FALSE;
    add_overrides (self, root, get_list (instance, "Overrides"));
    g_ptr_array_add (self->pasted, dio_target_new (entity, dio_place_copy (root)));
  }
  if (self->reuses)
    return relink_instances (self, roots, outside, as_copied, error);
  if (!relink_copies (self, roots, outside, error))
    return FALSE;
  if (parent->root->role == DIO_ROLE_SCENE)
    relink_agents (self, parent->root);
  return TRUE;
}

/* So that a shape from a scene for Diorama can be pasted into a file for NAP. */
static gboolean convert_materials (const Paster *self, GError **error) {
  DioDocument *document = self->edit->document;
  if (dio_document_get_audience (document) != DIO_AUDIENCE_NAP)
    return TRUE;
  g_autoptr (GPtrArray) materials = g_ptr_array_new ();
  for (guint i = 0; i < self->added->len; i++)
    if (g_str_equal (dio_object_get_type_name (self->added->pdata[i]), DIO_OWN_MATERIAL_TYPE))
      g_ptr_array_add (materials, self->added->pdata[i]);
  DioShaderChoice shaders = dio_document_choose_shaders (document);
  for (guint i = 0; i < materials->len; i++)
    if (!dio_material_convert (materials->pdata[i], &shaders, error))
      return FALSE;
  /* An object of another type is another object. */
  DIO_POINTER_FOREACH (DioTarget, target, self->pasted) {
    g_autoptr (DioObject) old = target->object;
    target->object = dio_object_ref (
        dio_object_is_alive (old) ? old : dio_document_find (document, old->data->id));
  }
  return TRUE;
}

static gboolean paste (Paster *self, const DioPlace *parent, DioObject *group, GError **error) {
  const gboolean has_instances = dio_value_get_first (get_list (self->extras, "Instances")) != NULL;
  rebase_files (self);
  self->has_models = self->reuses && !is_home (self) &&
                     dio_document_get_audience (self->edit->document) != DIO_AUDIENCE_NAP &&
                     dio_clipboard_adopt_models (self->text, self->edit->document, self->map);
  drop_needs_at_hand (self);
  self->reuses = self->reuses && has_instances && has_templates_at_hand (self);
  if (self->reuses)
    drop_templates_at_hand (self);
  dio_value_refresh_ids (self->text, self->edit->document, NULL, NULL, self->map);
  if (!add_objects (self, get_list (self->extras, "Needs"), group, FALSE, error) ||
      !add_objects (self, get_list (self->text, "Objects"), group, !has_instances, error) ||
      !add_components (self, parent, error))
    return FALSE;
  /* Without instances there is no telling what a path reached, so one follows a copy by its name.
   */
  dio_objects_rewrite_ids (self->added, self->map,
                           DIO_REWRITE_RESOURCE_LINKS |
                               (has_instances ? 0 : DIO_REWRITE_INSTANCE_LINKS));
  if (self->has_models)
    dio_clipboard_replace_materials (self->text, self->edit->document, self->map);
  if (has_instances && is_home (self))
    dio_document_enlist_copies (self->edit->document, self->map);
  return (!has_instances || add_instances (self, parent, error)) &&
         dio_targets_welcome (self->edit, self->pasted, error) && convert_materials (self, error);
}

static GPtrArray *paste_text (DioDocument *document, const char *text, const DioPlace *parent,
                              DioObject *group, gboolean reuses, DioScope scope, GError **error) {
  g_autoptr (DioValue) value = dio_value_parse (text, NULL);
  if (get_list (value, "Objects") == NULL)
    return dio_refuse_null (error, _ ("the clipboard holds nothing that can be pasted here"));
  if ((parent != NULL && !dio_require_place (parent, FALSE, error)) ||
      (group != NULL && !dio_require_alive (group, error)))
    return NULL;
  const DioEdit edit = dio_edit_begin (document, "%s", _ ("Paste"));
  g_autoptr (GHashTable) map = dio_id_map_new ();
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  g_autoptr (GPtrArray) pasted = dio_targets_new ();
  Paster self = { &edit,  value, dio_value_get_child (value, DIO_CLIPBOARD_MEMBER),
                  map,    added, pasted,
                  reuses, scope };
  const gboolean done =
      paste (&self, parent, group != NULL && group->role == DIO_ROLE_GROUP ? group : NULL, error);
  return dio_edit_end (&edit, done, error) ? g_steal_pointer (&pasted) : NULL;
}

GPtrArray *dio_edit_paste (DioDocument *document, const char *text, const DioPlace *parent,
                           DioObject *group, GError **error) {
  return paste_text (document, text, parent, group, FALSE, DIO_SCOPE_TEMPLATE, error);
}

GPtrArray *dio_edit_paste_as_instances (DioDocument *document, const char *text,
                                        const DioPlace *parent, DioObject *group, GError **error) {
  return paste_text (document, text, parent, group, TRUE, DIO_SCOPE_TEMPLATE, error);
}

GPtrArray *dio_edit_paste_own (const char *text, const DioPlace *parent, DioScope scope,
                               GError **error) {
  return paste_text (parent->root->document, text, parent, NULL, TRUE, scope, error);
}
