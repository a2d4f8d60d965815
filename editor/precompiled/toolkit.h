/* Reading these headers is most of the work of compiling a file of the editor. */
#include <adwaita.h>
