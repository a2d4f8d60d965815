/* What the panels share with the commands on overrides. */
#pragma once

#include "commands/chooser.h"
#include "edits/levels-internal.h"

/* dio_place_find_origin () for an instance in a scene that does not play. */
DioOrigin dio_entity_find_origin (const DioScene *scene, DioEntity entity,
                                  const DioObject *component);
/* The highest among the selected instances and components. */
DioOrigin dio_selection_find_origin (DioSession *session);

/* Collects the templates that values can be applied to, each once. */
typedef struct {
  GPtrArray *choices;
  GHashTable *listed;
} DioLevelChoices;

DioLevelChoices dio_level_choices_new (void);
void dio_level_choices_add_all (DioLevelChoices *self, const GPtrArray *targets);
/* The arguments are those of dio_place_list_apply_targets (). */
void dio_level_choices_add (DioLevelChoices *self, const DioPlace *place,
                            const DioObject *component, const char *property);
/* Shows them with the title, note and callback of `request`, and frees them. A choice's object is
 * the template. */
void dio_level_choices_present (DioLevelChoices *self, DioSession *session, GtkWidget *anchor,
                                const DioChooserRequest *request);

/* Call it when an instance of a template has been added and selected. Where that may well have been
 * meant to look like another instance, it offers to copy that one's overrides. */
void dio_offer_outer_overrides (DioSession *session);
