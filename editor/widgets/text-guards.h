/* Keeps the pointer from running into GTK 4.8's mistakes in text fields. */
#pragma once

/* Part of dio_popups_init(). */
void dio_text_guards_init (void);
