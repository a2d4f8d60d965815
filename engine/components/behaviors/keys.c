#include "components/behaviors/keys.h"

#define LETTERS                                                                                    \
  "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S",   \
      "T", "U", "V", "W", "X", "Y", "Z"
#define DIGITS "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"

enum {
  NONE,
  LAST_BUTTON = 3
};

const char *const dio_key_names[] = {
  "None", "LeftButton", "MiddleButton", "RightButton", "Space", "Enter", "Shift", "Control",
  "Left", "Up",         "Right",        "Down",        LETTERS, DIGITS,  NULL,
};

gboolean dio_key_hears (gint32 choice, const DioInputEvent *event, gboolean *down) {
  *down = event->kind == DIO_INPUT_KEY_DOWN || event->kind == DIO_INPUT_POINTER_DOWN;
  if (choice == NONE)
    return FALSE;
  if (choice <= LAST_BUTTON)
    return (event->kind == DIO_INPUT_POINTER_DOWN || event->kind == DIO_INPUT_POINTER_UP) &&
           event->code == (guint32) choice;
  return (event->kind == DIO_INPUT_KEY_DOWN || event->kind == DIO_INPUT_KEY_UP) &&
         event->code == dio_key_from_name (dio_key_names[choice]);
}
