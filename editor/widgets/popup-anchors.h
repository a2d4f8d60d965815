/* Keeps what a popover, a menu or a tooltip points at within its window, and on a monitor. */
#pragma once

/* Part of dio_popups_init(). */
void dio_popup_anchors_init (void);
