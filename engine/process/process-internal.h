/* What our programs set for their whole process. It is linked into each of them, and is no part of
 * the library, which leaves its host alone. */
#pragma once

/* First thing in main (): the locale, the engine, the allocator and signals. A write past `ulimit
 * -f` then fails like any other, and memory that runs out ends the program with a message and
 * status 1. */
void dio_process_set_up (void);
