/* The NAP project of a session's file: its title, data files, service configuration and modules. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_PROJECT_DIALOG (dio_project_dialog_get_type ())
G_DECLARE_FINAL_TYPE (DioProjectDialog, dio_project_dialog, DIO, PROJECT_DIALOG, AdwWindow)

/* It opens files through the actions win.open-file and win.open-file-beside of `parent`. */
void dio_project_dialog_present (DioSession *session, GtkWindow *parent);
