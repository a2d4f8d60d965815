/* Rename or Move File. */
#pragma once

#include "session/session.h"

/* Asks for a new path for one of the files, which are absolute; NULL ends them. */
void dio_move_file_present (DioSession *session, GtkWidget *parent, const char *const *files);
/* The files on the disk that one path of a document leads to. The caller frees them. */
GStrv dio_document_list_movable_files (DioDocument *document, const char *written);
