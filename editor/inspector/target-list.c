#include "inspector/target-list.h"

#include "commands/search.h"
#include "document/borrowed-internal.h"
#include "structure/links-internal.h"

/* More lines than this overflow a list view's height. */
#define MAX_LINES 20000000U

typedef struct Node Node;

typedef struct {
  const Node *node;
  guint position; /* Among the template's children. */
  guint offset;   /* Lines from the parent's to this one's. */
} Branch;

/* One for each template, however many instances it has. */
struct Node {
  DioObject *object; /* Referenced; NULL at the top of the resources. */
  gboolean fits;
  guint lines; /* Its own and all below it; zero where it leads to nothing. */
  GArray *branches;
};

struct _DioTargetList {
  GObject parent;
  DioTargetQuery query;
  DioSearch *search;
  GPtrArray *nodes;
  GHashTable *templates[2]; /* Template to Node: outside and inside something that matches. */
  Node *top;                /* It has no line. */
  gboolean top_is_scene;
  GHashTable *lines; /* By position, those that someone holds. Each of them references it. */
};

G_DEFINE_FINAL_TYPE (DioTargetLine, dio_target_line, G_TYPE_OBJECT)

static void dio_target_line_finalize (GObject *object) {
  DioTargetLine *line = DIO_TARGET_LINE (object);
  g_clear_pointer (&line->place, dio_place_free);
  dio_object_unref (line->object);
  g_hash_table_remove (line->listed_in, GUINT_TO_POINTER (line->position));
  g_hash_table_unref (line->listed_in);
  G_OBJECT_CLASS (dio_target_line_parent_class)->finalize (object);
}

static void dio_target_line_class_init (DioTargetLineClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_target_line_finalize;
}

static void dio_target_line_init (DioTargetLine *line) {
}

static const Branch *get_branch (const Node *node, guint index) {
  return &g_array_index (node->branches, Branch, index);
}

static const Branch *find_branch (const Node *node, guint offset) {
  guint low = 0;
  guint high = node->branches->len;
  while (high - low > 1) {
    const guint middle = (low + high) / 2;
    if (get_branch (node, middle)->offset <= offset)
      low = middle;
    else
      high = middle;
  }
  return get_branch (node, low);
}

static gboolean is_entity (const Node *node) {
  return dio_object_get_role (node->object) == DIO_ROLE_ENTITY;
}

static guint get_n_items (GListModel *model) {
  return MAX (DIO_TARGET_LIST (model)->top->lines, 1) - 1;
}

static gpointer get_item (GListModel *model, guint position) {
  const DioTargetList *self = DIO_TARGET_LIST (model);
  if (position >= get_n_items (model))
    return NULL;
  DioTargetLine *line = g_hash_table_lookup (self->lines, GUINT_TO_POINTER (position));
  if (line != NULL)
    return g_object_ref (line);
  line = g_object_new (DIO_TYPE_TARGET_LINE, NULL);
  line->position = position;
  line->listed_in = g_hash_table_ref (self->lines);
  g_hash_table_insert (self->lines, GUINT_TO_POINTER (position), line);
  if (self->query.kind != DIO_KIND_RESOURCE)
    line->place = dio_place_new (self->query.root);
  const Node *node = self->top;
  for (guint offset = position + 1; offset > 0; line->depth += offset > 0) {
    const Branch *branch = find_branch (node, offset);
    if (line->place != NULL && is_entity (branch->node) &&
        (node != self->top || self->top_is_scene)) {
      g_autoptr (DioPlace) parent = line->place;
      line->place = dio_place_new_child (parent, branch->position);
    }
    offset -= branch->offset;
    node = branch->node;
  }
  line->object = dio_object_ref (node->object);
  line->fits = node->fits;
  return line;
}

static GType get_item_type (GListModel *model) {
  return DIO_TYPE_TARGET_LINE;
}

static void list_model_init (GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DioTargetList, dio_target_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void free_node (gpointer data) {
  Node *node = data;
  g_clear_pointer (&node->object, dio_object_unref);
  g_clear_pointer (&node->branches, g_array_unref);
  g_free (node);
}

static gboolean matches (const DioTargetList *self, const DioObject *object) {
  const DioRole role = dio_object_get_role (object);
  const gboolean by_type = role == DIO_ROLE_COMPONENT || role == DIO_ROLE_RESOURCE;
  return dio_search_matches (
      self->search,
      DIO_NAMES (dio_object_get_id (object), by_type ? dio_object_get_type_name (object) : ""));
}

static Node *add_node (DioTargetList *self, DioObject *object, gboolean fits) {
  Node *node = g_new0 (Node, 1);
  node->object = object != NULL ? dio_object_ref (object) : NULL;
  node->fits = fits;
  node->lines = fits ? 1 : 0;
  g_ptr_array_add (self->nodes, node);
  return node;
}

static void add_branch (Node *node, const Node *child, guint position) {
  if (child == NULL || child->lines == 0 || node->lines >= MAX_LINES)
    return;
  if (node->branches == NULL)
    node->branches = g_array_new (FALSE, FALSE, sizeof (Branch));
  const Branch branch = { child, position, MAX (node->lines, 1) };
  g_array_append_val (node->branches, branch);
  node->lines = MIN (branch.offset + child->lines, MAX_LINES);
}

static gboolean accepts (const DioTargetList *self, const DioObject *object) {
  return *dio_object_get_id (object) != '\0' &&
         dio_link_accepts (self->query.kind, self->query.target_type, object);
}

static Node *visit_template (DioTargetList *self, DioObject *template, gboolean inside_match,
                             guint depth) {
  const gboolean is_scene = dio_object_get_role (template) == DIO_ROLE_SCENE;
  const gboolean matching = inside_match || (!is_scene && matches (self, template));
  Node *node = g_hash_table_lookup (self->templates[matching], template);
  if (node != NULL || depth > DIO_MAX_ENTITY_DEPTH)
    return node;
  const gboolean for_entity = self->query.kind == DIO_KIND_ENTITY;
  node = add_node (self, template, for_entity && !is_scene && matching);
  g_hash_table_insert (self->templates[matching], template, node);
  for (guint i = 0; !for_entity && !is_scene && i < dio_template_get_n_components (template); i++) {
    DioObject *component = dio_template_get_component (template, i);
    if (accepts (self, component) && (matching || matches (self, component)))
      add_branch (node, add_node (self, component, TRUE), 0);
  }
  const guint n_children = dio_template_get_n_children (template);
  for (guint i = 0; i < n_children; i++) {
    DioObject *child = dio_template_get_child (template, i);
    if (child != NULL)
      add_branch (node, visit_template (self, child, matching, depth + 1), i);
  }
  return node;
}

/* Only what is in groups is offered, and not such things as another material's uniforms. */
static Node *visit_resource (DioTargetList *self, DioObject *object, gboolean inside_match,
                             gboolean certain) {
  const gboolean is_group =
      dio_object_get_role (object) == DIO_ROLE_GROUP ||
      (dio_object_get_role (object) == DIO_ROLE_ENTITY &&
       dio_link_wants_component (self->query.document, self->query.target_type));
  const gboolean fits =
      accepts (self, object) && !dio_template_is_unnamed (object) &&
      certain == (self->query.target_type == NULL || dio_object_get_type (object) != NULL);
  if (!fits && !is_group)
    return NULL;
  const gboolean matching = inside_match || matches (self, object);
  Node *node = add_node (self, object, fits && matching);
  for (guint i = 0; is_group && i < dio_object_get_n_embedded (object); i++)
    add_branch (node, visit_resource (self, dio_object_get_embedded (object, i), matching, certain),
                0);
  return node;
}

/* An unknown type fits every link, so all that is certain to fit comes first. */
static void list_resources (DioTargetList *self) {
  const DioDocument *document = self->query.document;
  self->top = add_node (self, NULL, FALSE);
  for (int certain = TRUE; certain >= FALSE; certain--) {
    for (guint i = 0; i < dio_document_get_n_objects (document); i++)
      add_branch (self->top,
                  visit_resource (self, dio_document_get_object (document, i), FALSE, certain), 0);
    for (guint i = 0; i < dio_document_get_n_borrowed (document); i++)
      add_branch (self->top,
                  visit_resource (self, dio_document_get_borrowed (document, i), FALSE, certain),
                  0);
  }
}

DioTargetList *dio_target_list_new (const DioTargetQuery *query, const char *search) {
  DioTargetList *self = g_object_new (DIO_TYPE_TARGET_LIST, NULL);
  self->query = *query;
  self->search = dio_search_new (search);
  if (query->kind == DIO_KIND_RESOURCE) {
    list_resources (self);
    return self;
  }
  self->top = visit_template (self, query->root, FALSE, 0);
  self->top_is_scene = !is_entity (self->top);
  if (!self->top_is_scene) {
    const Node *template = self->top;
    self->top = add_node (self, NULL, FALSE);
    add_branch (self->top, template, 0);
  }
  return self;
}

/* Lines from `node` to `object`, which is embedded in it at any depth. Zero if it is not. */
static guint find_embedded (const Node *node, const DioObject *object) {
  for (guint i = 0; node->branches != NULL && i < node->branches->len; i++) {
    const Branch *branch = get_branch (node, i);
    if (branch->node->object == object)
      return branch->offset;
    const guint inside = is_entity (branch->node) ? 0 : find_embedded (branch->node, object);
    if (inside > 0)
      return branch->offset + inside;
  }
  return 0;
}

static const Branch *find_child (const Node *node, guint position) {
  for (guint i = 0; node->branches != NULL && i < node->branches->len; i++)
    if (get_branch (node, i)->position == position && is_entity (get_branch (node, i)->node))
      return get_branch (node, i);
  return NULL;
}

gboolean dio_target_list_find (DioTargetList *self, const DioObject *object, const DioPlace *place,
                               guint *position) {
  const Node *node = self->top;
  guint offset = 0;
  const gboolean descends = self->top_is_scene && place != NULL;
  for (guint depth = 1; descends && depth <= dio_place_get_depth (place); depth++) {
    g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (place, depth);
    const Branch *branch = find_child (node, dio_place_get_position (ancestor));
    if (branch == NULL)
      break;
    offset += branch->offset;
    node = branch->node;
  }
  if (node->object != object)
    offset += find_embedded (node, object);
  *position = offset - 1;
  return offset > 0 && *position < get_n_items (G_LIST_MODEL (self));
}

static void dio_target_list_finalize (GObject *object) {
  DioTargetList *self = DIO_TARGET_LIST (object);
  g_clear_pointer (&self->search, dio_search_free);
  g_ptr_array_unref (self->nodes);
  g_hash_table_unref (self->templates[0]);
  g_hash_table_unref (self->templates[1]);
  g_hash_table_unref (self->lines);
  G_OBJECT_CLASS (dio_target_list_parent_class)->finalize (object);
}

static void dio_target_list_class_init (DioTargetListClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_target_list_finalize;
}

static void dio_target_list_init (DioTargetList *self) {
  self->lines = g_hash_table_new (NULL, NULL);
  self->nodes = g_ptr_array_new_with_free_func (free_node);
  self->templates[0] = g_hash_table_new (NULL, NULL);
  self->templates[1] = g_hash_table_new (NULL, NULL);
}
