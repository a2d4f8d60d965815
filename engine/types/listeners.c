#include "types/listeners-private.h"

void dio_listeners_add (GHookList *listeners, gpointer func, gpointer user_data) {
  if (!listeners->is_setup)
    g_hook_list_init (listeners, sizeof (GHook));
  GHook *hook = g_hook_alloc (listeners);
  hook->func = func;
  hook->data = user_data;
  g_hook_append (listeners, hook);
}

void dio_listeners_remove (GHookList *listeners, gpointer func, gpointer user_data) {
  GHook *hook = g_hook_find_func_data (listeners, TRUE, func, user_data);
  if (hook != NULL)
    g_hook_destroy_link (listeners, hook);
}

void dio_listeners_clear (GHookList *listeners) {
  if (listeners->is_setup)
    g_hook_list_clear (listeners);
}
