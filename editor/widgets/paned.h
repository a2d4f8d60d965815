#pragma once

#include <adwaita.h>

/* The child that does not resize with `paned` gets its size back when there is room again. */
void dio_paned_keep_size (GtkPaned *paned);
/* For the bin that holds paneds: its least height no longer depends on its width. GTK 4.8 finds
 * the two by bisection otherwise, and complains when a pane closes in between. */
void dio_paned_frame (AdwBin *bin);
