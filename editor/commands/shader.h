/* Opening the files of shaders. */
#pragma once

#include "session/session.h"

/* The fragment file of a shader, or of a material's shader. The caller frees it; NULL if it has
 * none. */
char *dio_object_find_shader_file (DioSession *session, const DioObject *object);
/* In the person's text editor, whatever the file's name or content would have it opened with. */
void dio_open_in_text_editor (DioSession *session, GtkWidget *widget, const char *path);
