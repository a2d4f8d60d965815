#include "modules/modules.h"

#include "building/building-internal.h"
#include "components/module-resource-internal.h"
#include "modules/consent.h"
#include "modules/questions.h"
#include "modules/unit.h"
#include "session/following-modules.h"
#include "types/module-internal.h"

#include <glib/gi18n.h>

/* Each costs watches, before anybody has agreed to anything. */
#define MAX_MODULES 200

typedef struct {
  const DioUnit *unit;
  DioPreparedFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
} Order;

typedef struct {
  DioSession *session;
  GtkWidget *window;
  GPtrArray *units;  /* Those that its scene has named, and the named ones. Borrowed. */
  GHashTable *asked; /* Folders. */
  GArray *orders;
  gboolean has_too_many;
  char *shown; /* The messages of the problems that its scene was last given. */
} Watch;

static GList *watches;
static GPtrArray *units;
static GHashTable *blamed; /* The libraries whose crash has been told of. */
static guint update_source;

static gboolean update (gpointer unused);

/* Not from within a session's signal, whose other handlers read what loading changes. */
static void queue_update (void) {
  if (update_source == 0 && watches != NULL)
    update_source = g_idle_add_full (G_PRIORITY_DEFAULT, update, NULL, NULL);
}

static void tell (Watch *self, const DioUnit *unit, DioUnitNews news) {
  g_autofree char *name = g_filename_display_basename (unit->library);
  g_autofree char *text =
      news == DIO_UNIT_RELOADED ? g_strdup_printf (_ ("Reloaded “%s”"), name)
      : dio_unit_get_module (unit) != NULL
          ? g_strdup_printf (_ ("“%s” has errors, so its last good build runs."), name)
          : g_strdup_printf (_ ("“%s” has errors."), name);
  dio_session_say (self->session, text);
  if (news == DIO_UNIT_FAILED)
    g_action_group_change_action_state (G_ACTION_GROUP (self->window), "panel",
                                        g_variant_new_string ("problems"));
}

static void bar (Watch *self, const DioUnit *unit) {
  /* Whoever withdraws the trust is not asked to give it again. */
  g_hash_table_add (self->asked, g_strdup (unit->folder));
  g_signal_emit_by_name (self->session, "module-barred");
}

static void on_news (DioUnit *unit, DioUnitNews news) {
  for (const GList *at = watches; at != NULL && news != DIO_UNIT_DUE; at = at->next) {
    Watch *watch = at->data;
    if (news == DIO_UNIT_TYPES)
      dio_session_follow_modules (watch->session);
    else if (news == DIO_UNIT_BARRED)
      bar (watch, unit);
    else if (g_ptr_array_find (watch->units, unit, NULL))
      tell (watch, unit, news);
  }
  /* A failure changes nothing, and might come again. */
  if (news != DIO_UNIT_FAILED)
    queue_update ();
}

static DioUnit *get_unit (const char *library) {
  if (units == NULL) {
    units = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_unit_free);
    blamed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  }
  DIO_POINTER_FOREACH (DioUnit, unit, units)
    if (g_str_equal (unit->library, library))
      return unit;
  g_ptr_array_add (units, dio_unit_new (library, on_news));
  return units->pdata[units->len - 1];
}

static void add_unit (Watch *self, DioUnit *unit) {
  if (!g_ptr_array_find (self->units, unit, NULL))
    g_ptr_array_add (self->units, unit);
}

/* One whose resource is deleted stays, for Undo and for the components that are left. */
static void add_units (Watch *self) {
  g_autoptr (GPtrArray) libraries =
      dio_scene_locate_modules (dio_session_get_scene (self->session));
  if (libraries->len > MAX_MODULES && !self->has_too_many) {
    g_autofree char *text =
        g_strdup_printf (_ ("Only the first %d modules of a scene are loaded."), MAX_MODULES);
    dio_session_say (self->session, text);
  }
  self->has_too_many = libraries->len > MAX_MODULES;
  for (guint i = 0; i < MIN (libraries->len, MAX_MODULES); i++)
    add_unit (self, get_unit (libraries->pdata[i]));
  for (guint i = 0; units != NULL && i < units->len; i++)
    if (((DioUnit *) units->pdata[i])->is_named)
      add_unit (self, units->pdata[i]);
}

static GPtrArray *list_problems (const Watch *self) {
  GPtrArray *problems = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_problem_free);
  DIO_POINTER_FOREACH (const DioUnit, unit, self->units)
    dio_unit_add_problems (unit, problems);
  return problems;
}

static void show_problems (Watch *self) {
  g_autoptr (GPtrArray) problems = list_problems (self);
  dio_scene_remark_on_modules (dio_session_get_scene (self->session), problems);
  GString *messages = g_string_new (NULL);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    g_string_append (messages, problem->message);
  g_autofree char *before = self->shown;
  self->shown = g_string_free (messages, FALSE);
  if (!g_str_equal (before != NULL ? before : "", self->shown))
    dio_session_recheck (self->session);
}

/* Returns whether there was anything to ask. Unless `all`, that is only what is new and urgent. */
static gboolean ask (Watch *self, gboolean all) {
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();
  gboolean has_crash = FALSE;
  DIO_POINTER_FOREACH (const DioUnit, unit, self->units) {
    if (unit->blame != DIO_BLAME_NONE) {
      has_crash = TRUE;
      if (g_hash_table_add (blamed, g_strdup (unit->library)) || all)
        dio_ask_about_crash (self->window, unit->library, unit->blame, queue_update);
    } else if (dio_unit_is_trusted (unit)) {
      g_hash_table_add (self->asked, g_strdup (unit->folder));
    } else if (folders->len < DIO_MAX_FOLDERS_ASKED && dio_unit_wants_trust (unit, !all) &&
               g_hash_table_add (self->asked, g_strdup (unit->folder))) {
      g_ptr_array_add (folders, unit->folder);
    }
  }
  if (folders->len > 0)
    dio_ask_to_trust (self->window, folders);
  return has_crash || folders->len > 0;
}

static void clear_order (gpointer data) {
  const Order *order = data;
  order->destroy (order->user_data);
}

static void serve_orders (Watch *self) {
  if (dio_session_get_live (self->session) != NULL ||
      dio_document_is_in_gesture (dio_session_get_document (self->session)))
    return;
  for (guint i = self->orders->len; i-- > 0;) {
    const Order *order = &g_array_index (self->orders, Order, i);
    if (!dio_unit_is_trusted (order->unit) || order->unit->build != NULL ||
        order->unit->source_is_newer)
      continue;
    order->func (self->session, order->user_data);
    g_array_remove_index (self->orders, i);
  }
}

static gboolean update (gpointer unused) {
  update_source = 0;
  for (const GList *at = watches; at != NULL; at = at->next)
    add_units (at->data);
  for (guint i = 0; units != NULL && i < units->len; i++)
    dio_unit_update (units->pdata[i]);
  for (const GList *at = watches; at != NULL; at = at->next) {
    Watch *watch = at->data;
    /* Its document may have been read, or been in a drag, while a module was loaded. */
    dio_session_follow_modules (watch->session);
    serve_orders (watch);
    show_problems (watch);
    ask (watch, FALSE);
  }
  return G_SOURCE_REMOVE;
}

static gboolean is_wanted (const DioUnit *unit) {
  for (const GList *at = watches; at != NULL; at = at->next)
    if (g_ptr_array_find (((Watch *) at->data)->units, unit, NULL))
      return TRUE;
  return unit->is_named;
}

/* Its modules go with it, since the next project may use the same names for its types. */
static void end_watch (Watch *self) {
  g_signal_handlers_disconnect_by_data (self->session, self);
  watches = g_list_remove (watches, self);
  g_ptr_array_unref (self->units);
  g_hash_table_unref (self->asked);
  g_array_unref (self->orders);
  g_free (self->shown);
  g_free (self);
  for (guint i = units != NULL ? units->len : 0; i-- > 0;)
    if (!is_wanted (units->pdata[i]))
      g_ptr_array_remove_index (units, i);
  g_clear_handle_id (&update_source, g_source_remove);
  queue_update ();
}

static void on_scene_changed (Watch *self, const DioSceneChange *change) {
  /* A new scene has none of the problems. */
  if (change->reset)
    g_clear_pointer (&self->shown, g_free);
}

/* Play must not run old code without a word. */
static void on_playing_changed (Watch *self) {
  queue_update ();
  g_autoptr (GPtrArray) problems = list_problems (self);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    if (dio_session_get_live (self->session) != NULL &&
        (problem->severity == DIO_SEVERITY_ERROR || problem->file_line == 0)) {
      dio_session_say (self->session, problem->message);
      return;
    }
}

void dio_modules_watch (DioSession *session, GtkWidget *window) {
  static gboolean watches_consent;
  if (!watches_consent)
    dio_consent_watch (queue_update);
  watches_consent = TRUE;
  Watch *self = g_new (Watch, 1);
  *self = (Watch){ session, window, g_ptr_array_new (),
                   g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                   dio_array_new_full (sizeof (Order), clear_order) };
  watches = g_list_append (watches, self);
  g_signal_connect_swapped (session, "closed", G_CALLBACK (end_watch), self);
  g_signal_connect_swapped (session, "scene-changed", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_swapped (session, "problems-changed", queue_update, self);
  g_signal_connect_swapped (session, "playing-changed", G_CALLBACK (on_playing_changed), self);
  queue_update ();
}

static Watch *find_watch (const DioSession *session) {
  const GList *at = watches;
  while (((Watch *) at->data)->session != session)
    at = at->next;
  return at->data;
}

void dio_modules_ask (DioSession *session) {
  Watch *self = find_watch (session);
  add_units (self);
  gboolean retries = FALSE;
  DIO_POINTER_FOREACH (DioUnit, unit, self->units) {
    retries |= dio_unit_retry (unit);
    dio_unit_update (unit);
  }
  g_hash_table_remove_all (self->asked);
  if (!ask (self, TRUE) && !retries)
    dio_session_say (session, _ ("No module is waiting. To make one, choose New Component."));
  queue_update ();
}

void dio_modules_prepare (DioSession *session, const char *library, DioPreparedFunc func,
                          gpointer user_data, GDestroyNotify destroy) {
  Watch *self = find_watch (session);
  DioUnit *unit = get_unit (library);
  add_unit (self, unit);
  g_array_append_vals (self->orders, &(Order){ unit, func, user_data, destroy }, 1);
  g_hash_table_remove (self->asked, unit->folder);
  queue_update ();
}

static gboolean begin_own_module (const char *library) {
  if (dio_crashes_get_blame (library) != DIO_BLAME_NONE) {
    /* So that each window tells of it, and can turn it on. */
    get_unit (library)->is_named = TRUE;
    return FALSE;
  }
  dio_crashes_begin_loading (library);
  return TRUE;
}

void dio_modules_guard_own_folder (void) {
  dio_modules_set_load_guard ((DioLoadGuard){ begin_own_module, dio_crashes_end_loading });
}

gboolean dio_modules_start (const char *const *named, GError **error) {
  dio_crashes_guard_modules ();
  for (; named != NULL && *named != NULL; named++) {
    g_autofree char *library = dio_module_locate (*named);
    if (!dio_unit_load_named (get_unit (library != NULL ? library : *named), error)) {
      g_prefix_error (error, "%s: error: ", *named);
      return FALSE;
    }
  }
  return TRUE;
}

gboolean dio_modules_add_player_options (DioSession *session, GStrvBuilder *words) {
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  for (guint i = 0; i < length; i++) {
    const char *library = modules[i]->path;
    const DioUnit *unit = modules[i]->origin == DIO_MODULE_NAMED ? get_unit (library) : NULL;
    if (unit == NULL)
      continue;
    g_strv_builder_add_many (words, "--module", library, NULL);
    if (unit->is_named || dio_unit_is_trusted (unit))
      continue;
    g_strv_builder_add_many (words, "--no-reload", library, NULL);
    g_autoptr (GBytes) contents = dio_module_read (library, NULL);
    if (contents == NULL || !dio_consent_covers_file (library, contents)) {
      g_autofree char *name = g_filename_display_basename (library);
      g_autofree char *text = g_strdup_printf (
          _ ("“%s” has changed since you agreed to it. Choose Load Modules first."), name);
      dio_session_say (session, text);
      return FALSE;
    }
  }
  return TRUE;
}
