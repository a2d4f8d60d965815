/* Turns bytes into edits. A byte picks among what the document has, so that most edits apply. */
#include "fuzz.h"
#include "tool/tool.h"

#define PICK(self, items) ((items)[take_byte (self) % G_N_ELEMENTS (items)])

typedef struct {
  DioOperationContext context;
  const guint8 *at, *end;
  DioObject *object; /* The last that was picked, whose properties come next. */
} Script;

static guint take_byte (Script *self) {
  return self->at < self->end ? *self->at++ : 0;
}

static const char *pick_id (Script *self, gboolean entity) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (self->context.document);
  const guint first = take_byte (self);
  for (guint i = 0; i < objects->len; i++) {
    self->object = objects->pdata[(first + i) % objects->len];
    const DioRole role = dio_object_get_role (self->object);
    if (!entity || role == DIO_ROLE_ENTITY || role == DIO_ROLE_SCENE)
      return dio_object_get_id (self->object);
  }
  return "";
}

/* NULL without a scene. The number's digits say which child to take at each level. */
static DioPlace *pick_place (Script *self) {
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (self->context.document);
  DioPlace *place = scenes->len > 0 ? dio_place_new (scenes->pdata[0]) : NULL;
  for (guint way = take_byte (self) % 64; place != NULL && way-- > 0;) {
    const DioObject *parent = dio_place_get_object (place);
    const guint n_children = dio_template_get_n_children (parent);
    if (n_children == 0 || dio_template_get_child (parent, way % n_children) == NULL)
      break;
    g_autoptr (DioPlace) above = place;
    place = dio_place_new_child (above, way % n_children);
    way /= MAX (n_children, 2);
  }
  return place;
}

static char *pick_path (Script *self, gboolean component) {
  g_autoptr (DioPlace) place = pick_place (self);
  g_autofree char *path = place != NULL ? dio_place_to_string (place) : g_strdup ("/");
  const DioObject *entity = place != NULL ? dio_place_get_object (place) : NULL;
  if (!component || entity == NULL || dio_template_get_n_components (entity) == 0)
    return g_steal_pointer (&path);
  self->object = dio_template_get_component (entity, self->at[-1] / 64 %
                                                         dio_template_get_n_components (entity));
  return g_strjoin ("/", path, dio_object_get_id (self->object), NULL);
}

static void list_fields (const DioField *field, GPtrArray *paths) {
  g_ptr_array_add (paths, field->path);
  for (guint i = 0; i < field->children->len; i++)
    list_fields (field->children->pdata[i], paths);
}

static char *pick_property (Script *self) {
  static const char *const hidden[] = { "mID",      "Type",       "Children", "Children/0",
                                        "Entities", "Components", "Members",  "InstanceProperties",
                                        "Entity",   "New/Member" };
  const guint choice = take_byte (self);
  if (self->object == NULL || choice >= 256 - G_N_ELEMENTS (hidden))
    return g_strdup (hidden[choice % G_N_ELEMENTS (hidden)]);
  g_autoptr (DioField) fields = dio_field_new (self->object, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  list_fields (fields, paths);
  return g_strdup (paths->pdata[choice % paths->len]);
}

static char *pick_json (Script *self) {
  static const char *const values[] = {
    "2.5",
    "-1",
    "0",
    "1e999",
    "18446744073709551615",
    "true",
    "null",
    "\"\"",
    "\"Fast\"",
    "\"..\"",
    "\"./A:1/B\"",
    "[]",
    "[1.0,2.0]",
    "[\"A\",\"A\"]",
    "{}",
    "{\"x\":0.0,\"y\":90}",
    "{\"Values\":[1,0.5,0]}",
    "{\"Type\":\"test::Thing\",\"mID\":\"A\"}",
    "[{\"Entity\":\"A\"}]",
  };
  if (take_byte (self) % 4 > 0)
    return g_strdup (PICK (self, values));
  g_autoptr (DioValue) id = dio_value_new_string (pick_id (self, FALSE));
  return dio_value_to_json (id);
}

static const char *pick_type (Script *self) {
  static const char *const types[] = {
    "nap::Entity",    "nap::TransformComponent", "test::Probe", "test::Thing",
    "test::Follower", "nap::ResourceGroup",      "nap::Scene",  "app::Unknown",
  };
  return PICK (self, types);
}

static char *pick_word (Script *self, const char *kind, gboolean is_new) {
  static const char *const ids[] = {
    "A", "B", "C", "", "a/b", "A:1", "..", "<b>&%s", "\"\\", "车"
  };
  static const char *const positions[] = { "0", "1", "2", "end" };
  if (is_new)
    return g_strdup (PICK (self, ids));
  if (g_str_has_suffix (kind, "ID"))
    return g_strdup (pick_id (self, *kind == 'E' || *kind == 'P'));
  if (g_str_equal (kind, "PROPERTY"))
    return pick_property (self);
  if (g_str_equal (kind, "JSON"))
    return pick_json (self);
  if (g_str_equal (kind, "TYPE"))
    return g_strdup (pick_type (self));
  if (g_str_equal (kind, "POSITION"))
    return g_strdup (PICK (self, positions));
  const guint form = g_str_equal (kind, "TARGET") ? take_byte (self) % 3 : *kind == 'C';
  return form == 2 ? g_strdup (pick_id (self, FALSE)) : pick_path (self, form == 1);
}

static void trace (const char *name, char **words) {
  if (g_getenv ("DIORAMA_FUZZ_TRACE") == NULL)
    return;
  g_autofree char *arguments = g_strjoinv ("' '", words);
  g_printerr ("%s '%s'\n", name, arguments);
}

static gboolean run_operation (Script *self, const DioToolOperation *operation, GError **error) {
  g_auto (GStrv) kinds = g_strsplit (operation->arguments, " ", -1);
  g_auto (GStrv) words = g_new0 (char *, operation->n_arguments + 1);
  for (guint i = 0; i < operation->n_arguments; i++)
    words[i] = pick_word (self, kinds[i],
                          g_str_equal (kinds[i], "NEW_ID") ||
                              (i > 0 && g_str_equal (kinds[i - 1], "TYPE")));
  trace (operation->name, words);
  return dio_operation_run (operation, &self->context, words, error);
}

enum {
  INSERT_ITEM,
  REMOVE_ITEM,
  MOVE_ITEM,
  EMBED,
  MOVE_COMPONENT,
  PASTE_OBJECT,
  PASTE_INSTANCE,
  N_WINDOW_EDITS,
};

static gboolean paste (Script *self, gpointer copied, char *(*copy) (const GPtrArray *items)) {
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_ptr_array_add (items, copied);
  g_autofree char *text = copy (items);
  g_autoptr (DioPlace) parent = pick_place (self);
  g_autoptr (GPtrArray) copies = dio_edit_paste (self->context.document, text, parent, NULL, NULL);
  return copies != NULL;
}

/* Those that the command line has no words for. */
static gboolean run_window_edit (Script *self, guint edit) {
  const char *id = pick_id (self, FALSE);
  const DioSubject subject = { self->object };
  g_autofree char *property = pick_property (self);
  g_autoptr (DioPlace) place = edit == PASTE_INSTANCE ? pick_place (self) : NULL;
  trace ("window edit",
         (char *[]){ (char[]){ (char) ('0' + edit), 0 }, (char *) id, property, NULL });
  if (subject.object == NULL)
    return FALSE;
  switch (edit) {
  case INSERT_ITEM:
    return dio_edit_insert_item (&subject, property, take_byte (self) % 3, NULL, NULL);
  case REMOVE_ITEM:
    return dio_edit_remove_item (&subject, property, take_byte (self) % 3, NULL);
  case MOVE_ITEM:
    return dio_edit_move_item (&subject, property, take_byte (self) % 3, 1, NULL);
  case EMBED:
    return dio_edit_embed (&subject, property, pick_type (self), NULL);
  case MOVE_COMPONENT:
    pick_id (self, TRUE);
    return dio_edit_move_component (subject.object, self->object, NULL) != NULL;
  case PASTE_OBJECT:
    return paste (self, subject.object, dio_copy_objects);
  default:
    return place != NULL && dio_place_get_depth (place) > 0 &&
           paste (self, place, dio_copy_instances);
  }
}

/* An edit that fails changes nothing. */
static void run_one (Script *self, guint n_operations) {
  DioDocument *document = self->context.document;
  g_autoptr (GBytes) before = dio_document_to_bytes (document);
  const guint choice = take_byte (self) % (n_operations + N_WINDOW_EDITS);
  g_autoptr (GError) error = NULL;
  self->object = NULL;
  const gboolean done = choice < n_operations
                            ? run_operation (self, &dio_operations[choice], &error)
                            : run_window_edit (self, choice - n_operations);
  g_assert_true (choice >= n_operations || done == (error == NULL));
  if (!done) {
    fuzz_assert_bytes (document, g_bytes_get_data (before, NULL), g_bytes_get_size (before));
  } else if (choice >= n_operations) {
    const guint position = dio_document_get_history_position (document);
    g_array_append_val (g_array_set_size (self->context.positions, ++self->context.n_done),
                        position);
  }
  g_ptr_array_unref (dio_document_take_notes (document));
}

void fuzz_run_script (DioDocument *document, const guint8 *script, FuzzEditFunc func,
                      gpointer user_data) {
  g_autoptr (GArray) positions = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);
  Script self = { { document, NULL, positions }, script, script + FUZZ_SCRIPT_SIZE };
  guint n_operations = 0;
  while (dio_operations[n_operations].name != NULL)
    n_operations++;
  while (self.at < self.end) {
    run_one (&self, n_operations);
    if (func != NULL && !func (document, user_data))
      break;
  }
  g_clear_pointer (&self.context.instances, dio_scene_free);
}
