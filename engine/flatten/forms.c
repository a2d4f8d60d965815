/* Which instances share a template, and what the templates and their components are called. */
#include "edits/edits-private.h"
#include "flatten/flatten-private.h"

static void free_form (gpointer data) {
  DioForm *form = data;
  for (guint i = 0; i < form->first->n_components; i++) {
    g_clear_pointer (&form->components[i].texts, g_hash_table_unref);
    g_clear_pointer (&form->components[i].spare_texts, g_hash_table_unref);
  }
  g_free (form->components);
  g_clear_pointer (&form->positions, g_hash_table_unref);
  g_free (form->ordinals);
  g_free (form);
}

void dio_flat_set_apart (DioFlattener *self, DioFlatEntity *entity, const char *reason) {
  char *key = g_strdup_printf ("%u %s", entity->tag, reason);
  entity->tag = GPOINTER_TO_UINT (g_hash_table_lookup (self->tags, key));
  if (entity->tag == 0)
    entity->tag = g_hash_table_size (self->tags) + 1;
  g_hash_table_insert (self->tags, key, GUINT_TO_POINTER (entity->tag));
}

static void add_number (GString *key, guint number) {
  g_string_append_len (key, (const char *) &number, sizeof number);
}

/* All that its template has to hold, but for the links. */
static GString *describe (const DioFlatEntity *entity) {
  GString *key = g_string_new (NULL);
  add_number (key,
              entity->object != NULL ? dio_template_get_named (entity->object)->index : DIO_END);
  add_number (key, entity->tag);
  add_number (key, entity->n_children);
  for (guint i = 0; i < entity->n_children; i++)
    add_number (key, entity->children[i]->form->number);
  for (guint i = 0; i < entity->n_components; i++) {
    const DioFlatComponent *component = &entity->components[i];
    const guint n_baked = component->baked != NULL ? component->baked->len : 0;
    add_number (key, component->object != NULL ? component->object->index : DIO_END);
    add_number (key, n_baked);
    for (guint j = 0; j < n_baked; j++) {
      const DioFlatPatch *patch = &g_array_index (component->baked, DioFlatPatch, j);
      dio_print_string (patch->path, key);
      dio_value_print (patch->value, &(DioTextStyle){ 0 }, key);
      g_string_append_c (key, '\0');
    }
  }
  return key;
}

static guint64 measure_distance (const DioFlatEntity *entity) {
  guint64 distance = (entity->tag != 0) + entity->n_agents;
  for (guint i = 0; i < entity->n_children; i++)
    distance += entity->children[i]->form->distance;
  for (guint i = 0; i < entity->n_components; i++)
    distance += entity->components[i].baked != NULL || entity->components[i].object == NULL;
  if (!dio_template_is_unnamed (entity->object))
    return distance;
  g_autoptr (GArray) variations = dio_template_list_variations (entity->object);
  DIO_ARRAY_FOREACH (const DioVariation, variation, variations)
    distance += variation->kind != DIO_VARIATION_NAME;
  return distance;
}

/* NULL unless it has been given one. */
static const char *get_name (const DioFlatEntity *entity) {
  const char *name = entity->parent != NULL ? dio_template_get_name (entity->object) : NULL;
  return name != NULL && !g_str_equal (name, dio_template_get_named (entity->object)->data->id)
             ? name
             : NULL;
}

/* The form that is nearest to the text takes its place, but a scene's paths come first. */
static gboolean has_better_claim (const DioForm *form, const DioForm *other) {
  return (form->first->root->object != NULL) == (other->first->root->object != NULL) &&
         form->distance < other->distance;
}

/* Gives it the ID of its template. */
static void put_first (GPtrArray *family, guint index) {
  DioForm *form = family->pdata[index];
  family->pdata[index] = family->pdata[0];
  family->pdata[0] = form;
}

static DioForm *add_form (DioFlattener *self, const DioFlatEntity *entity) {
  DioForm *form = g_new (DioForm, 1);
  *form = (DioForm){ entity->parent != NULL ? dio_template_get_named (entity->object) : NULL,
                     entity,
                     .name = get_name (entity),
                     .components = g_new0 (DioFormComponent, entity->n_components),
                     .number = self->forms->len,
                     .distance = measure_distance (entity) };
  g_ptr_array_add (self->forms, form);
  if (form->named == NULL)
    return form;
  GPtrArray *family = g_hash_table_lookup (self->families, form->named);
  if (family == NULL)
    g_hash_table_insert (self->families, form->named, family = g_ptr_array_new ());
  g_ptr_array_add (family, form);
  if (has_better_claim (form, family->pdata[0]))
    put_first (family, family->len - 1);
  return form;
}

static void find_form (DioFlattener *self, DioFlatEntity *entity, GHashTable *by_key) {
  for (guint i = 0; i < entity->n_children; i++)
    find_form (self, entity->children[i], by_key);
  g_autoptr (GBytes) key = g_string_free_to_bytes (describe (entity));
  entity->form = g_hash_table_lookup (by_key, key);
  if (entity->form == NULL)
    g_hash_table_insert (by_key, g_steal_pointer (&key), entity->form = add_form (self, entity));
  else if (g_strcmp0 (entity->form->name, get_name (entity)) != 0)
    entity->form->name = NULL;
}

/* Text that only happens to read so must not become a link to it. */
static gboolean is_free (const DioFlattener *self, const char *id) {
  return !g_hash_table_contains (self->ids, id) && dio_document_find (self->source, id) == NULL &&
         dio_document_get_referrers (self->source, id, DIO_REFERRER_ENTRY) == NULL;
}

static const char *give_id (DioFlattener *self, const char *id, const DioObject *origin) {
  id = dio_flat_keep (self, id);
  g_hash_table_insert (self->ids, (gpointer) id, (gpointer) origin);
  return id;
}

const char *dio_flat_claim_id (DioFlattener *self, const char *stem, const DioObject *origin) {
  g_autofree char *id = g_strdup (stem);
  while (!is_free (self, id)) {
    g_autofree char *taken = id;
    id = dio_id_increment (taken);
  }
  return give_id (self, id, origin);
}

static gboolean can_take_name (const DioFlattener *self, const DioForm *form) {
  return form->name != NULL && is_free (self, form->name) &&
         dio_document_check_id (self->source, form->name, DIO_ROLE_ENTITY, NULL);
}

static void name_family (DioFlattener *self, const GPtrArray *family) {
  DioForm *first = family->pdata[0];
  const char *last = first->id = give_id (self, first->named->data->id, first->named);
  for (guint i = 1; i < family->len; i++) {
    DioForm *form = family->pdata[i];
    if (can_take_name (self, form))
      form->id = give_id (self, form->name, form->first->object);
    else
      last = form->id = dio_flat_claim_id (self, last, form->first->object);
  }
}

/* "CoinTransform" and "Spin" of "Coin" become "GoldTransform" and "GoldSpin" in "Gold". */
static const char *name_copy (DioFlattener *self, const DioForm *form, const DioObject *component) {
  const char *id = component->data->id,
             *owner = dio_template_get_named (component->holder)->data->id;
  const gsize length = dio_id_find_tag (owner) - owner;
  const char *rest = strncmp (id, owner, length) == 0 ? id + length : id;
  g_autofree char *stem =
      g_strdup_printf ("%.*s%s", (int) (dio_id_find_tag (form->id) - form->id), form->id, rest);
  return dio_flat_claim_id (self, stem, component);
}

/* With `at_home`, only those that stay in the entity that holds them in the source. */
static void name_components (DioFlattener *self, const DioForm *form, gboolean at_home) {
  for (guint i = 0; i < form->first->n_components; i++) {
    const DioObject *object = form->first->components[i].object;
    DioFormComponent *component = &form->components[i];
    if (component->id != NULL || object == NULL ||
        (at_home && g_strcmp0 (object->holder->data->id, form->id) != 0))
      continue;
    const char *id = object->data->id;
    component->is_original = *id != '\0' ? !g_hash_table_contains (self->ids, id) : at_home;
    component->id = *id == '\0'              ? ""
                    : component->is_original ? give_id (self, id, object)
                                             : name_copy (self, form, object);
  }
}

/* One that has to be whole by itself has the best claim of all. */
static void prefer_lone (const DioFlattener *self, const DioForm *form) {
  GPtrArray *family = g_hash_table_lookup (self->families, form->named);
  guint index = 0;
  g_ptr_array_find (family, form, &index);
  put_first (family, index);
}

void dio_flat_find_forms (DioFlattener *self) {
  g_clear_pointer (&self->forms, g_ptr_array_unref);
  self->forms = g_ptr_array_new_with_free_func (free_form);
  g_hash_table_remove_all (self->families);
  g_hash_table_remove_all (self->ids);
  g_autoptr (GHashTable) by_key =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  DIO_POINTER_FOREACH (DioFlatEntity, entity, self->entities)
    if (entity->parent == NULL)
      find_form (self, entity, by_key);
  DIO_POINTER_FOREACH (const DioFlatEntity, entity, self->entities)
    if (entity->object == NULL)
      prefer_lone (self, entity->children[0]->form);
  DIO_POINTER_FOREACH (const DioForm, form, self->forms)
    if (form->named != NULL && form->id == NULL)
      name_family (self, g_hash_table_lookup (self->families, form->named));
  DIO_POINTER_FOREACH (const DioForm, form, self->forms)
    name_components (self, form, TRUE);
  DIO_POINTER_FOREACH (const DioForm, form, self->forms)
    name_components (self, form, FALSE);
}

const char *dio_flat_require_id (DioFlattener *self, const DioFlatComponent *component) {
  DioFormComponent *own = dio_flat_component_get_form (component);
  if (own->id != NULL && *own->id != '\0')
    return own->id;
  const DioObject *object = component->object;
  g_autofree char *word =
      dio_type_name_get_stem (object != NULL ? object->data->type_name : DIO_TRANSFORM_TYPE);
  g_autofree char *stem = g_strconcat (component->entity->form->id, word, NULL);
  return own->id = dio_flat_claim_id (self, stem, object);
}

void dio_flat_name_lost_names (DioFlattener *self) {
  DIO_POINTER_FOREACH (const DioFlatEntity, entity, self->entities) {
    const char *name = get_name (entity);
    if (name == NULL || g_str_equal (name, entity->form->id))
      continue;
    const DioObject *layer = entity->object;
    while (dio_template_is_unnamed (layer) && dio_object_as_variant (layer)->name != name)
      layer = dio_template_get_base (layer);
    dio_flat_warn (self, layer, "Name",
                   _ ("NAP has no names for instances, so the name “%s” is left out"), name);
  }
}
