/* Functions to call after a change, in a GHookList. A zeroed one is empty. */
#pragma once

#include <glib.h>

void dio_listeners_add (GHookList *listeners, gpointer func, gpointer user_data);
/* The first with both, if there is one. It is not called again, even by a call under way. */
void dio_listeners_remove (GHookList *listeners, gpointer func, gpointer user_data);
void dio_listeners_clear (GHookList *listeners);

/* Calls each as a `Func`, in order, with these arguments and then its user data. One that is added
 * meanwhile has seen the change already, and is left out. */
#define DIO_LISTENERS_CALL(listeners, Func, ...)                                                   \
  G_STMT_START {                                                                                   \
    GHookList *const list_ = (listeners);                                                          \
    const gulong first_new_ = list_->seq_id;                                                       \
    for (GHook *hook_ = list_->is_setup ? g_hook_first_valid (list_, TRUE) : NULL; hook_ != NULL;  \
         hook_ = g_hook_next_valid (list_, hook_, TRUE))                                           \
      if (hook_->hook_id < first_new_)                                                             \
        ((Func) hook_->func) (__VA_ARGS__, hook_->data);                                           \
  }                                                                                                \
  G_STMT_END
