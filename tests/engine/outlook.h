/* What the references that descriptions declare come to: what links reach in play from all that is
 * spawned, which value each property path leads to, and whom each list of templates takes in. A
 * test takes one before an edit and compares it afterwards. It knows no type by name. */
#pragma once

#include "shadow.h"

typedef struct Outlook Outlook;

Outlook *outlook_new (DioScene *scene);
void outlook_free (Outlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outlook, outlook_free)

/* After shadow_compare (). NULL if all is as it was; otherwise what is not. With `sets_values`, a
 * property path may lead to another number. */
char *outlook_compare (const Outlook *before, const Shadow *shadow, gboolean sets_values);

typedef struct {
  guint links, paths, lists;
} OutlookCounts;

/* How many of each the comparisons so far have found to hold. */
OutlookCounts outlook_get_counts (void);

/* Appends all fields below `field`. */
void test_list_fields (const DioField *field, GPtrArray *fields);
