/* What the commands are made of. Each acts on the selection, as one undo step. */
#pragma once

#include "commands/chooser.h"
#include "commands/commands.h"
#include "commands/selection.h"

typedef void DioCommandFunc (DioSession *session, GtkWidget *window);

/* create.c */
DioCommandFunc dio_command_create_resource, dio_command_add_entity, dio_command_add_child,
    dio_command_add_component;
/* The DioPlaces of the selected entities, and of those whose components are selected. One that is
 * to be changed in its template is that template, and is there once. The caller owns the array. */
GPtrArray *dio_list_selected_entities (DioSession *session);
/* crowd.c */
DioCommandFunc dio_command_bake, dio_command_agent_type, dio_command_revert_agent,
    dio_command_select_crowd;
gboolean dio_has_selected_group (DioSession *session);
gboolean dio_has_selected_agent (DioSession *session);
gboolean dio_has_overridden_agent (DioSession *session);
/* libraries.c */
DioCommandFunc dio_command_use_library, dio_command_move_to_library, dio_command_open_library;
gboolean dio_can_move_to_library (DioSession *session);
gboolean dio_has_selected_library (DioSession *session);
/* Offers the templates and resources of that file. A choice's `text` is the ID. */
void dio_library_choose_object (DioSession *session, GtkWidget *anchor, const char *path,
                                DioChosenFunc func, gpointer user_data, GDestroyNotify destroy);
/* models.c */
DioCommandFunc dio_command_match_nodes, dio_command_own_material;
gboolean dio_has_selected_model_material (DioSession *session);
/* move-file.c */
DioCommandFunc dio_command_move_file;
gboolean dio_has_selected_file (DioSession *session);
/* new-component.c */
DioCommandFunc dio_command_new_component, dio_command_edit_source;
gboolean dio_has_selected_source (DioSession *session);
/* shader.c */
DioCommandFunc dio_command_new_shader, dio_command_edit_shader;
gboolean dio_has_selected_shader (DioSession *session);
/* rename.c */
DioCommandFunc dio_command_rename;
/* The same for the template of what is selected, however many instances it has. */
DioCommandFunc dio_rename_template;
/* delete.c */
DioCommandFunc dio_command_delete, dio_command_delete_template;
void dio_delete_items (DioSession *session, GtkWidget *anchor, const GPtrArray *items);
/* clipboard.c */
DioCommandFunc dio_command_cut, dio_command_copy, dio_command_paste;
/* restructure.c */
DioCommandFunc dio_command_duplicate, dio_command_duplicate_copy, dio_command_group,
    dio_command_make_unique, dio_command_make_template;
gboolean dio_can_be_made_unique (const DioObject *entity);
/* overrides.c */
DioCommandFunc dio_command_revert, dio_command_apply, dio_command_copy_overrides;
gboolean dio_has_own_override (DioSession *session);
gboolean dio_has_override (DioSession *session);
/* variants.c */
DioCommandFunc dio_command_make_variant, dio_command_switch_template, dio_command_revert_variations,
    dio_command_apply_variations;
gboolean dio_has_variations (DioSession *session);
/* move.c */
DioCommandFunc dio_command_move_up, dio_command_move_down, dio_command_move_in,
    dio_command_move_out, dio_command_move_to;

/* sun.c. Adds the action that its offer has. */
void dio_watch_sun (DioSession *session, GActionMap *actions);

/* step.c */

/* Begins an undo step with a label. */
void dio_step_begin (DioSession *session, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* For such a label: the ID of one object, or of one place's, in quotes; or how many there are. The
 * caller frees it. */
char *dio_name_objects (const GPtrArray *objects);
char *dio_name_places (const GPtrArray *places);
/* Takes the step back if there is an error, and shows that or the notes. Returns whether it stays.
 */
gboolean dio_step_end (DioSession *session, const GError *error);
/* That a change of this template reaches several instances, or NULL. The caller frees it. */
char *dio_describe_reach (const DioObject *entity);
/* Says that of the step that has just ended. */
void dio_say_reach (DioSession *session, const DioObject *entity);
