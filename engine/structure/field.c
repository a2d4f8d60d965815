#include "structure/field-internal.h"

#include "structure/structure-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

/* The root owns the values that all fields point into. */
typedef struct {
  DioField field;
  DioValue *effective, *original;
} Root;

typedef struct {
  DioDocument *document;
  const GArray *patches;
} Builder;

/* The object that a field lies in. */
typedef struct {
  const char *type_name;
  gsize path_length; /* Of the path to it, with the slash after that. */
} Owner;

/* How many numbers `value` holds, or 0 if it holds anything else. */
static guint count_numbers (const DioValue *value, gboolean *all_whole) {
  guint count = 0;
  *all_whole = TRUE;
  DIO_VALUE_FOREACH (item, value) {
    if (!cJSON_IsNumber (item) || ++count > 4)
      return 0;
    *all_whole &= dio_value_is_integer (item);
  }
  return count;
}

static DioKind guess_struct_kind (const DioValue *value) {
  gboolean whole = FALSE;
  const DioValue *channels = dio_value_get_member (value, "Values");
  if (cJSON_IsArray (channels) && dio_value_get_length (value) == 1 &&
      count_numbers (channels, &whole) >= 3)
    return DIO_KIND_COLOR;
  const guint n_axes = count_numbers (value, &whole);
  for (guint i = 0; i < n_axes; i++)
    if (dio_value_get_member (value, (const char[]){ "xyzw"[i], '\0' }) == NULL)
      return DIO_KIND_STRUCT;
  return n_axes < 2 ? DIO_KIND_STRUCT : whole ? DIO_KIND_IVECTOR : DIO_KIND_VECTOR;
}

DioKind dio_shape_guess_kind (const DioShape *shape) {
  if (shape->kind != DIO_KIND_ANY)
    return shape->kind;
  switch (dio_value_get_kind (shape->value)) {
  case DIO_VALUE_BOOL:
    return DIO_KIND_BOOL;
  case DIO_VALUE_NUMBER:
    return dio_value_is_integer (shape->value) ? DIO_KIND_INT : DIO_KIND_FLOAT;
  case DIO_VALUE_STRING:
    return DIO_KIND_STRING;
  case DIO_VALUE_STRUCT:
    return guess_struct_kind (shape->value);
  default:
    return DIO_KIND_ANY;
  }
}

const char *dio_value_find_owner (const DioValue *object, const char *path, const char **rest) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  const DioValue *value = object;
  *rest = path;
  for (guint i = 0; keys[i] != NULL && keys[i + 1] != NULL; i++) {
    value = dio_value_get_child (value, keys[i]);
    path = strchr (path, '/') + 1;
    if (dio_value_is_object (value)) {
      object = value;
      *rest = path;
    }
  }
  return dio_value_get_text (object, "Type");
}

static void free_inner_field (gpointer data) {
  DioField *field = data;
  g_free (field->path);
  g_free (field->label);
  g_ptr_array_unref (field->children);
  g_free (field);
}

static void mark_overrides (const Builder *self, DioField *field) {
  DIO_ARRAY_FOREACH (const DioPatch, patch, self->patches) {
    if (dio_property_paths_overlap (patch->path, field->path)) {
      field->overridden = TRUE;
      field->overridden_by = patch->holder;
    }
  }
}

/* The kind of link that an override's own type proves the field to be, or DIO_KIND_ANY. */
static DioKind find_proven_link (const Builder *self, const DioField *field) {
  DIO_ARRAY_FOREACH (const DioPatch, patch, self->patches) {
    const DioValueKindInfo *info = g_str_equal (patch->path, field->path)
                                       ? dio_value_kind_find (patch->data->type_name)
                                       : NULL;
    if (info != NULL && DIO_KIND_IS_LINK (info->kind))
      return info->kind;
  }
  return DIO_KIND_ANY;
}

static void infer_kind (const Builder *self, DioField *field, const Owner *owner) {
  g_autofree char *path =
      dio_property_path_join (field->path + owner->path_length, field->is_array ? "0" : "");
  const DioKind corrected = dio_document_get_correction (self->document, owner->type_name, path);
  const gboolean says_number = corrected == DIO_KIND_INT || corrected == DIO_KIND_FLOAT;
  const gboolean is_empty = field->is_array
                                ? dio_value_get_first (field->value) == NULL
                                : g_strcmp0 (dio_value_get_string (field->value), "") == 0;
  if (is_empty && (field->is_array ? corrected != DIO_KIND_ANY : corrected == DIO_KIND_EMBEDDED)) {
    field->corrected = TRUE;
    field->kind = corrected;
  } else if (field->kind == DIO_KIND_INT || field->kind == DIO_KIND_FLOAT) {
    field->corrected = says_number;
    field->kind = says_number ? corrected : field->kind;
  } else if (field->kind == DIO_KIND_STRING || (field->kind == DIO_KIND_ANY && field->is_array)) {
    const char *text = dio_value_get_string (field->is_array ? field->value->child : field->value);
    const DioKind proven =
        corrected == DIO_KIND_ANY ? find_proven_link (self, field) : DIO_KIND_ANY;
    const DioKind judged =
        dio_inference_judge (self->document, owner->type_name, path, text ? text : "");
    field->corrected = corrected == DIO_KIND_STRING || DIO_KIND_IS_LINK (corrected);
    if (text != NULL || judged != DIO_KIND_STRING)
      field->kind = proven != DIO_KIND_ANY ? proven : judged;
  } else {
    return;
  }
  field->inferred = !field->corrected;
}

static void fill (const Builder *self, DioField *field, const DioShape *shape, Owner owner);

static char *make_label (const DioField *parent, const DioShape *shape, const char *key,
                         guint index) {
  if (parent->is_array)
    return g_strdup (key);
  if (parent->kind == DIO_KIND_COLOR) {
    static const char *const channels[] = { N_ ("Red"), N_ ("Green"), N_ ("Blue"), N_ ("Alpha") };
    return g_strdup (index < G_N_ELEMENTS (channels) ? _ (channels[index]) : key);
  }
  if (parent->kind == DIO_KIND_VECTOR || parent->kind == DIO_KIND_IVECTOR)
    return g_ascii_strup (key, -1);
  return shape->property != NULL && shape->property->label != NULL
             ? g_strdup (dio_property_get_label (shape->property))
             : dio_label_from_name (key);
}

/* `base` is the path of `container`, which for a colour is not the parent's. */
static void add_children (const Builder *self, DioField *parent, const DioShape *container,
                          const char *base, const DioValue *original, Owner owner) {
  guint index = 0;
  const DioValue *original_item = cJSON_IsArray (original) ? dio_value_get_first (original) : NULL;
  DIO_VALUE_FOREACH (item, container->value) {
    g_autofree char *key =
        item->string != NULL ? g_strdup (item->string) : g_strdup_printf ("%u", index);
    const DioShape shape = dio_shape_enter (container, key, item);
    const DioValue *before =
        item->string != NULL ? dio_value_get_member (original, key) : original_item;
    original_item = dio_value_get_next (original_item);
    index++;
    if ((parent->kind == DIO_KIND_EMBEDDED && !parent->is_array &&
         (!dio_property_can_override (key) || g_str_equal (key, DIO_SEEN_MEMBER))) ||
        (shape.property != NULL && (shape.property->flags & DIO_PROPERTY_HIDDEN) != 0))
      continue;
    DioField *child = g_new0 (DioField, 1);
    child->path = dio_property_path_append (base, key);
    child->label = make_label (parent, &shape, key, index - 1);
    child->template_value = before;
    fill (self, child, &shape, owner);
    g_ptr_array_add (parent->children, child);
  }
}

static void fill (const Builder *self, DioField *field, const DioShape *shape, Owner owner) {
  const gboolean is_described = shape->kind != DIO_KIND_ANY && shape->property != NULL;
  field->children = g_ptr_array_new_with_free_func (free_inner_field);
  field->value = shape->value;
  field->property = shape->property;
  field->blurb = is_described ? dio_property_get_blurb (shape->property) : NULL;
  field->is_array =
      shape->is_array || (shape->kind == DIO_KIND_ANY && cJSON_IsArray (shape->value));
  const DioShape sample =
      field->is_array && !shape->is_array ? dio_shape_enter (shape, "0", NULL) : *shape;
  field->kind = dio_shape_guess_kind (&sample);
  /* A component that was added at run time is in no document to infer from. */
  if (!is_described && self->document != NULL)
    infer_kind (self, field, &owner);
  mark_overrides (self, field);

  if (field->kind == DIO_KIND_EMBEDDED && !field->is_array && cJSON_IsObject (shape->value)) {
    field->type_name = dio_value_get_text (shape->value, "Type");
    owner = (Owner){ field->type_name, strlen (field->path) + !shape->is_root };
  }
  const DioShape channels = dio_shape_enter (shape, "Values", NULL);
  if (field->kind != DIO_KIND_COLOR || field->is_array || channels.value == NULL) {
    add_children (self, field, shape, field->path, field->template_value, owner);
    return;
  }
  g_autofree char *base = dio_property_path_append (field->path, "Values");
  add_children (self, field, &channels, base,
                dio_value_get_member (field->template_value, "Values"), owner);
  field->bytes = field->children->len > 0;
  for (guint i = 0; i < field->children->len; i++)
    field->bytes &= ((const DioField *) field->children->pdata[i])->kind == DIO_KIND_INT;
}

/* Takes both values. NULL for `effective` is `original` with the patches. */
static DioField *new_root (const DioObject *object, DioValue *original, DioValue *effective,
                           const GArray *patches) {
  Root *root = g_new0 (Root, 1);
  root->original = original;
  root->effective = effective != NULL ? effective
                                      : dio_value_apply_patches (dio_value_copy (original),
                                                                 object->data, patches);
  root->field.path = g_strdup ("");
  root->field.label = g_strdup (object->data->id);
  root->field.template_value = root->original;
  const DioShape shape = dio_shape_of_object (root->effective, object->data);
  dio_shape_tidy (&shape);
  fill (&(Builder){ object->document, patches }, &root->field, &shape, (Owner){ "", 0 });
  return &root->field;
}

DioField *dio_field_new_driven (const DioObject *object, const DioPlace *place, DioValue *value) {
  g_return_val_if_fail (dio_object_is_alive (object), NULL);
  g_autoptr (GArray) patches = dio_place_list_patches (place, object);
  return new_root (object, dio_object_read_complete (object), value, patches);
}

DioField *dio_field_new (const DioObject *object, const DioPlace *place) {
  return dio_field_new_driven (object, place, NULL);
}

DioField *dio_field_new_take (const DioObject *object, DioValue *value) {
  g_return_val_if_fail (value != NULL, NULL);
  g_autoptr (GArray) patches = dio_place_list_patches (NULL, object);
  return new_root (object, value, NULL, patches);
}

void dio_field_free (DioField *root) {
  if (root == NULL)
    return;
  dio_value_free (((Root *) root)->effective);
  dio_value_free (((Root *) root)->original);
  free_inner_field (root);
}

const DioField *dio_field_find (const DioField *root, const char *path) {
  if (g_str_equal (root->path, path))
    return root;
  DIO_POINTER_FOREACH (const DioField, child, root->children)
    if (dio_property_path_contains (child->path, path))
      return dio_field_find (child, path);
  return NULL;
}

char *dio_object_label_property (const DioObject *object, const char *path) {
  g_autoptr (DioValue) value =
      dio_object_is_alive (object) ? dio_object_read_complete (object) : NULL;
  g_auto (GStrv) keys = dio_property_path_split (path);
  GString *label = g_string_new (NULL);
  DioShape shape = dio_shape_of_object (value, object->data);
  DioField parent = { .kind = DIO_KIND_EMBEDDED };
  for (guint i = 0; keys[i] != NULL; i++) {
    shape = dio_shape_enter (&shape, keys[i], NULL);
    const gboolean is_channels = parent.kind == DIO_KIND_COLOR && g_str_equal (keys[i], "Values");
    /* A uniform goes by its name, however deep in NAP's lists it lies. */
    const gboolean is_named =
        g_str_has_prefix (dio_value_get_text (shape.value, "Type"), "nap::Uniform") &&
        *dio_value_get_text (shape.value, "Name") != '\0';
    if (is_named) {
      g_string_assign (label, dio_value_get_text (shape.value, "Name"));
      parent = (DioField){ .kind = DIO_KIND_EMBEDDED, .type_name = "nap::Uniform" };
      continue;
    }
    if (is_channels || (i == 0 && keys[1] != NULL && g_str_equal (keys[i], "Properties")))
      continue;
    guint index = 0;
    dio_parse_index (keys[i], &index);
    g_autofree char *word = make_label (&parent, &shape, keys[i], index);
    if (parent.type_name == NULL || !g_str_has_prefix (keys[i], "Value"))
      g_string_append (g_string_append (label, label->len > 0 ? " " : ""), word);
    parent = (DioField){ .kind = dio_shape_guess_kind (&shape),
                         .is_array = cJSON_IsArray (shape.value) };
  }
  return g_string_free (label, FALSE);
}
