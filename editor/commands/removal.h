/* What one delete takes away, what refers to it, and what those links could point at instead. */
#pragma once

#include "commands/chooser.h"

G_BEGIN_DECLS

typedef struct {
  DioSession *session;
  GPtrArray *places;     /* Instances and children to take out of their parents. */
  GPtrArray *objects;    /* Resources, templates and components to delete. */
  GPtrArray *references; /* From what stays: see references.h. */
  GPtrArray *links;      /* Those of the references that can point elsewhere, borrowed. */
  gboolean leaves_orphans;
} DioRemoval;

/* Takes both arrays. */
DioRemoval *dio_removal_new (DioSession *session, GPtrArray *places, GPtrArray *objects);
void dio_removal_free (DioRemoval *removal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioRemoval, dio_removal_free)

/* Choices, which the caller frees. */
GPtrArray *dio_removal_list_replacements (const DioRemoval *removal);

G_END_DECLS
