/* A scene that plays with some permissions, and what it logs. */
#pragma once

#include "fixtures.h"
#include "support.h"

#define OBJECT(type, id, members) "{'Type': '" type "', 'mID': '" id "', " members "}"
#define BINDING(id, members) OBJECT ("dio::BindingComponent", id, members)

typedef struct {
  DioDocument *document;
  DioScene *scene;
  GString *log; /* Warnings, a line each. */
} Rig;

/* Loads, but does not start. The objects are as for test_read (), once `format` is filled in. */
Rig *rig_new (DioPermissions permissions, const char *format, ...) G_GNUC_PRINTF (2, 3);
void rig_free (Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

/* A component by its path, or a resource by its ID. */
DioInstance rig_find (const Rig *rig, const char *name);
void rig_set (const Rig *rig, const char *name, const char *property, const char *json);
/* A boolean gives 0 or 1. */
double rig_get (const Rig *rig, const char *name, const char *property);
DioPortStatus rig_get_port (const Rig *rig, guint index);
guint rig_count_ports (const Rig *rig);

/* Sleeps a little, and fails the test once it has waited far too long since `*start`. */
void rig_pause (gint64 *start, const char *what);

#define wait_until(condition)                                                                      \
  for (gint64 wait_start = 0; !(condition);)                                                       \
  rig_pause (&wait_start, #condition)
#define step_until(rig, condition) wait_until ((dio_scene_step ((rig)->scene, 0.01), (condition)))
#define assert_near(actual, expected, tolerance)                                                   \
  g_assert_cmpfloat_with_epsilon (actual, expected, tolerance)
#define assert_logged(rig, part) assert_contains (g_strdup ((rig)->log->str), part)
