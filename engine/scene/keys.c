#include "scene/keys.h"

/* X's keysym for a character beyond Latin-1 is its code point with this added. */
#define UNICODE_KEYS 0x01000000U

/* Of two names for a key, the first is written. */
static const struct {
  const char *name;
  guint32 key;
} names[] = {
  { "space", 0x20 },       { "numbersign", 0x23 },  { "BackSpace", 0xff08 }, { "Tab", 0xff09 },
  { "Return", 0xff0d },    { "Enter", 0xff0d },     { "Escape", 0xff1b },    { "Delete", 0xffff },
  { "Home", 0xff50 },      { "Left", 0xff51 },      { "Up", 0xff52 },        { "Right", 0xff53 },
  { "Down", 0xff54 },      { "Page_Up", 0xff55 },   { "Page_Down", 0xff56 }, { "End", 0xff57 },
  { "Insert", 0xff63 },    { "KP_Enter", 0xff8d },  { "F1", 0xffbe },        { "F2", 0xffbf },
  { "F3", 0xffc0 },        { "F4", 0xffc1 },        { "F5", 0xffc2 },        { "F6", 0xffc3 },
  { "F7", 0xffc4 },        { "F8", 0xffc5 },        { "F9", 0xffc6 },        { "F10", 0xffc7 },
  { "F11", 0xffc8 },       { "F12", 0xffc9 },       { "Shift_L", 0xffe1 },   { "Shift", 0xffe1 },
  { "Shift_R", 0xffe2 },   { "Control_L", 0xffe3 }, { "Control", 0xffe3 },   { "Ctrl", 0xffe3 },
  { "Control_R", 0xffe4 }, { "Alt_L", 0xffe9 },     { "Alt", 0xffe9 },       { "Alt_R", 0xffea },
};

static guint32 key_from_character (gunichar character) {
  if (!g_unichar_isgraph (character))
    return 0;
  character = g_unichar_tolower (character);
  return character <= 0xff ? character : UNICODE_KEYS + character;
}

guint32 dio_key_from_name (const char *name) {
  g_return_val_if_fail (name != NULL, 0);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (name, names[i].name) == 0)
      return names[i].key;
  guint64 keysym = 0;
  if (g_ascii_strncasecmp (name, "0x", 2) == 0)
    return g_ascii_string_to_unsigned (name + 2, 16, 1, G_MAXUINT32, &keysym, NULL) ? keysym : 0;
  return g_utf8_validate (name, -1, NULL) && g_utf8_strlen (name, -1) == 1
             ? key_from_character (g_utf8_get_char (name))
             : 0;
}

char *dio_key_get_name (guint32 key) {
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].key == key)
      return g_strdup (names[i].name);
  const gunichar character = key > UNICODE_KEYS ? key - UNICODE_KEYS : key;
  if (key != 0 && g_unichar_validate (character) && key_from_character (character) == key)
    return g_ucs4_to_utf8 (&character, 1, NULL, NULL, NULL);
  return g_strdup_printf ("0x%x", key);
}
