/* Merging two random sets of edits to different objects equals applying both.
 *
 * Each side draws its edits from a seed and picks its subjects among the objects of the base, which
 * a document keeps through renames. So the same edits can be made again after the other side's. */
#include "branches.h"
#include "fixtures.h"

#define N_EDITS 5

/* Objects and instances of the base, in one document. */
typedef struct {
  DioDocument *document;
  DioObject *scene;
  GPtrArray *objects;   /* Referenced. */
  GPtrArray *instances; /* For each, a GArray of its positions from the scene down. */
} Stage;

static void list_instances (Stage *stage, const DioObject *parent, const GArray *positions) {
  for (guint i = 0; i < dio_template_get_n_children (parent); i++) {
    if (dio_template_get_child (parent, i) == NULL)
      continue;
    GArray *own = g_array_append_val (g_array_copy ((GArray *) positions), i);
    g_ptr_array_add (stage->instances, own);
    list_instances (stage, dio_template_get_child (parent, i), own);
  }
}

static void shift_instances (Stage *stage, const DioObject *parent, guint inserted) {
  for (guint i = 0; i < stage->instances->len; i++) {
    const GArray *positions = stage->instances->pdata[i];
    const DioObject *template = stage->scene;
    for (guint depth = 0; depth < positions->len; depth++) {
      guint *position = &g_array_index (positions, guint, depth);
      *position += template == parent && *position >= inserted;
      template = dio_template_get_child (template, *position);
    }
  }
}

static Stage stage_new (const DioDocument *base) {
  Stage stage = { branch_new (base) };
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (stage.document);
  stage.scene = scenes->pdata[0];
  stage.objects = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  g_autoptr (GPtrArray) all = dio_document_list_objects (stage.document);
  for (guint i = 0; i < all->len; i++) {
    const DioRole role = dio_object_get_role (all->pdata[i]);
    if (role != DIO_ROLE_ENTRY && role != DIO_ROLE_VALUE && *dio_object_get_id (all->pdata[i]))
      g_ptr_array_add (stage.objects, dio_object_ref (all->pdata[i]));
  }
  stage.instances = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) root = g_array_new (FALSE, FALSE, sizeof (guint));
  list_instances (&stage, stage.scene, root);
  return stage;
}

static void stage_clear (Stage *stage) {
  g_ptr_array_unref (stage->instances);
  g_ptr_array_unref (stage->objects);

  dio_document_unref (stage->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stage, stage_clear)

typedef struct {
  Stage *stage;
  guint side; /* It owns the objects whose index has this parity. */
  guint dice[4];
  char *name; /* Free, and new for each edit. */
} Turn;

/* Starts at a random one, and takes the next that has one of the roles. */
static DioObject *pick (const Turn *turn, guint die, guint roles, gboolean own) {
  const GPtrArray *objects = turn->stage->objects;
  for (guint i = 0; i < objects->len; i++) {
    const guint index = (turn->dice[die] + i) % objects->len;
    if ((roles & 1U << dio_object_get_role (objects->pdata[index])) != 0 &&
        (!own || index % 2 == turn->side))
      return objects->pdata[index];
  }
  return NULL;
}

/* An instance of the component's entity that the base has too. */
static DioPlace *pick_place (const Turn *turn, guint die, const DioObject *component) {
  const Stage *stage = turn->stage;
  for (guint i = 0; component != NULL && i < stage->instances->len; i++) {
    const GArray *positions =
        stage->instances->pdata[(turn->dice[die] + i) % stage->instances->len];
    g_autoptr (DioPlace) place = dio_place_new (stage->scene);
    for (guint depth = 0; depth < positions->len; depth++) {
      g_autoptr (DioPlace) parent = place;
      place = dio_place_new_child (parent, g_array_index (positions, guint, depth));
    }
    if (dio_place_get_object (place) == dio_object_get_owner (component))
      return g_steal_pointer (&place);
  }
  return NULL;
}

static void list_numbers (const DioField *field, GPtrArray *numbers) {
  if (field->kind == DIO_KIND_FLOAT && !field->is_array)
    g_ptr_array_add (numbers, (gpointer) field);
  for (guint i = 0; i < field->children->len && field->kind != DIO_KIND_EMBEDDED; i++)
    list_numbers (field->children->pdata[i], numbers);
}

static gboolean set_number (const Turn *turn, const DioSubject *subject) {
  g_autoptr (DioField) root = dio_field_new (subject->object, NULL);
  g_autoptr (GPtrArray) numbers = g_ptr_array_new ();
  for (guint i = 0; i < root->children->len; i++)
    list_numbers (root->children->pdata[i], numbers);
  g_autoptr (DioValue) value = dio_value_new_float ((float) (turn->dice[2] % 15 + 1) / 16);
  return numbers->len > 0 &&
         dio_edit_set (subject, ((DioField *) numbers->pdata[turn->dice[3] % numbers->len])->path,
                       value, NULL);
}

#define COMPONENTS (1U << DIO_ROLE_COMPONENT)
#define RESOURCES (1U << DIO_ROLE_RESOURCE)
#define ENTITIES (1U << DIO_ROLE_ENTITY)

static gboolean edit_set (const Turn *turn) {
  DioObject *object = pick (turn, 0, COMPONENTS | RESOURCES, TRUE);
  return object != NULL && set_number (turn, &(DioSubject){ object });
}

static gboolean edit_override (const Turn *turn) {
  DioObject *component = pick (turn, 0, COMPONENTS, TRUE);
  g_autoptr (DioPlace) place = pick_place (turn, 1, component);
  return place != NULL && set_number (turn, &(DioSubject){ component, place, DIO_SCOPE_INSTANCE });
}

static gboolean edit_rename (const Turn *turn) {
  DioObject *object = pick (turn, 0, COMPONENTS | RESOURCES | ENTITIES, TRUE);
  return object != NULL && dio_edit_rename (object, turn->name, NULL);
}

static gboolean edit_add_component (const Turn *turn) {
  DioObject *entity = pick (turn, 0, ENTITIES, TRUE);
  DioObject *probe =
      entity != NULL ? dio_edit_add_component (entity, "test::Probe", turn->name, NULL) : NULL;
  return probe != NULL && set_number (turn, &(DioSubject){ probe });
}

/* To anyone's component, from a new entity that has one instance. */
static gboolean edit_link (const Turn *turn) {
  DioDocument *document = turn->stage->document;
  DioObject *scene = turn->stage->scene, *target = pick (turn, 0, COMPONENTS, FALSE);
  g_autoptr (DioPlace) place = pick_place (turn, 1, target);
  if (place == NULL || turn->side == 1)
    return FALSE;
  DioObject *entity = dio_edit_create (document, "nap::Entity", turn->name, NULL, NULL);
  DioObject *probe = dio_edit_add_component (entity, "test::Probe", NULL, NULL);
  g_assert_true (dio_edit_add_child (scene, entity, DIO_END, NULL));
  g_autoptr (DioPlace) root = dio_place_new (scene);
  g_autoptr (DioPlace) own = dio_place_new_child (root, dio_template_get_n_children (scene) - 1);
  return dio_edit_link (&(DioSubject){ probe, own }, "Entity", dio_object_get_owner (target), place,
                        NULL);
}

/* Another instance of a child that the parent has, anywhere among them. */
static gboolean edit_add_child (const Turn *turn) {
  DioObject *parent = pick (turn, 0, ENTITIES, TRUE);
  const guint length = parent != NULL ? dio_template_get_n_children (parent) : 0;
  DioObject *child = length > 0 ? dio_template_get_child (parent, turn->dice[1] % length) : NULL;
  const guint position = turn->dice[2] % (length + 1);
  if (child == NULL || !dio_edit_add_child (parent, child, position, NULL))
    return FALSE;
  shift_instances (turn->stage, parent, position);
  return TRUE;
}

static gboolean edit_create (const Turn *turn) {
  return dio_edit_create (turn->stage->document, "test::Thing", turn->name, NULL, NULL) != NULL;
}

static struct {
  gboolean (*run) (const Turn *turn);
  guint n_done;
} edits[] = { { edit_set },  { edit_override },  { edit_rename }, { edit_add_component },
              { edit_link }, { edit_add_child }, { edit_create } };

static void run_edits (Stage *stage, guint side, guint seed, gboolean may_repeat) {
  g_autoptr (GRand) random = g_rand_new_with_seed (2 * seed + side);
  for (guint i = 0; i < N_EDITS; i++) {
    g_autofree char *name = g_strdup_printf ("Side%uEdit%u", side, i);
    Turn turn = { stage, side, .name = name };
    for (guint die = 0; die < G_N_ELEMENTS (turn.dice); die++)
      turn.dice[die] = g_rand_int_range (random, 0, G_MAXINT);
    const guint kind = g_rand_int_range (random, 0, G_N_ELEMENTS (edits));
    dio_document_seed_ids (stage->document, name);
    if (may_repeat || edits[kind].run != edit_add_child)
      edits[kind].n_done += edits[kind].run (&turn);
  }
}

static void check_seed (DioDocument *base, guint seed, gboolean may_repeat) {
  g_auto (Stage) ours = stage_new (base);
  g_auto (Stage) theirs = stage_new (base);
  g_auto (Stage) both = stage_new (base);
  for (guint side = 0; side < 2; side++) {
    run_edits (side == 0 ? &ours : &theirs, side, seed, may_repeat);
    run_edits (&both, side, seed, may_repeat);
  }
  g_autofree char *expected = branch_describe (both.document);
  for (guint reversed = 0; reversed < 2; reversed++) {
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged =
        branch_merge (base, (reversed ? theirs : ours).document,
                      (reversed ? ours : theirs).document, &n_conflicts);
    g_autofree char *differences = branch_diff (both.document, merged);
    g_autofree char *actual = branch_describe (merged);
    if (n_conflicts > 0 || *differences != '\0' || !g_str_equal (actual, expected))
      g_error ("Seed %u, %u conflicts\nOurs:\n%sTheirs:\n%sFrom both to the merge:\n%s", seed,
               n_conflicts, branch_diff (base, ours.document), branch_diff (base, theirs.document),
               differences);
  }
}

static guint first_seed = 1, n_seeds = 40;

/* Every equal sibling has an override, so the files can always tell them apart. */
static void test_generated (void) {
  g_autoptr (DioDocument) garage = test_read (GARAGE);
  g_autoptr (DioDocument) base =
      branch_edit (garage, "override /Bike:0/Frame/FrameXf Properties/UniformScale 2");
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++)
    check_seed (base, seed, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    g_assert_cmpuint (edits[i].n_done, >=, n_seeds / 4);
}

static void test_corpus (void) {
  g_autoptr (GPtrArray) paths = test_list_corpus ();
  for (guint i = 0; paths != NULL && i < paths->len; i += MAX (160 / n_seeds, 1)) {
    g_autoptr (DioDocument) base = dio_document_open (paths->pdata[i], NULL);
    g_autoptr (GPtrArray) scenes = dio_document_list_scenes (base);
    g_test_message ("%s", (const char *) paths->pdata[i]);
    if (scenes->len > 0)
      check_seed (base, first_seed + i, FALSE);
  }
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  test_read_seeds (&first_seed, &n_seeds);
  g_test_add_func ("/merge-random/generated", test_generated);
  g_test_add_func ("/merge-random/corpus", test_corpus);
  return g_test_run ();
}
