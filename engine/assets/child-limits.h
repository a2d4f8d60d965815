/* For the programs that the library runs on what a scene names, and not for the library itself. */
#pragma once

/* From now on, the process ends with SIGALRM after that time, and cannot map more than that. */
void dio_child_limit (double seconds, double megabytes);
