#pragma once

#include <gtk/gtk.h>

/* The child that does not resize with `paned` gets its size back when there is room again. */
void dio_paned_keep_size (GtkPaned *paned);
