/* For a box that is nothing but its .ui template, such as a row of a list. */
#pragma once

#include "widgets/widgets.h"

/* Defines a GtkBox type of this file's own, and `prefix`_new (). The last arguments are the IDs of
 * the template's objects, written as the GtkWidget members that they become:
 *
 *   DIO_DEFINE_BOX (DioHistoryRow, dio_history_row, "history/history-row.ui", *mark, *label) */
#define DIO_DEFINE_BOX(Type, prefix, path, ...)                                                    \
  typedef struct {                                                                                 \
    GtkBox parent_instance;                                                                        \
    GtkWidget __VA_ARGS__;                                                                         \
  } Type;                                                                                          \
  typedef GtkBoxClass Type##Class;                                                                 \
  static GType prefix##_get_type (void);                                                           \
  G_DEFINE_FINAL_TYPE (Type, prefix, GTK_TYPE_BOX)                                                 \
  static void prefix##_class_init (Type##Class *klass) {                                           \
    dio_box_class_set_template (klass, DIO_RESOURCE (path), #__VA_ARGS__);                         \
  }                                                                                                \
  static void prefix##_init (Type *self) {                                                         \
    gtk_widget_init_template (GTK_WIDGET (self));                                                  \
  }                                                                                                \
  static gpointer prefix##_new (void) {                                                            \
    return g_object_new (prefix##_get_type (), NULL);                                              \
  }

void dio_box_class_set_template (GtkBoxClass *klass, const char *resource, const char *members);
