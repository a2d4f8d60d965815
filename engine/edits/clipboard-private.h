/* The clipboard's text is a NAP file whose Objects are what was copied, with one more member:
 *
 *   "Diorama": {
 *     "Source":     tells the document that it came from,
 *     "Folder":     the URI of that document's folder, if it has one,
 *     "Files":      [{"Object": ID, "Property": …}] for each path, which starts from that folder,
 *     "Needs":      [the resources that the copies point to],
 *     "Models":     [the imported models that bring any of all this; see DioLibraryHooks],
 *     "Components": [copied components],
 *     "Instances":  [{"Entity": ID, "Template": ID, "Overrides": [OVERRIDE]}],
 *     "Shared":     [the IDs of the unnamed variants that lie inside named templates],
 *     "Links":      [{"From": END, "Property": …, "Text": …, "To": END}]
 *   }
 *
 * "Template" is the named one, where "Entity" is an unnamed variant.
 * An OVERRIDE is {"At": PLACE, "Component": ID, "Attributes": […]}. A link that an override hides
 * has no "Property". A PLACE lists positions. An END has "Component" unless it is an entity, and
 * either "Instance" with "At" for something inside the copy, or "Path" for something outside it. */
#pragma once

#include "edits/edits-private.h"

#define DIO_CLIPBOARD_MEMBER "Diorama"

/* Equal for two calls exactly if the document is the same one. */
const char *dio_document_get_token (DioDocument *document);

/* paste-models.c: imports the models of such a text, takes their objects out of it, and gives the
 * empty `map` their IDs here. Returns whether there were any. */
gboolean dio_clipboard_adopt_models (DioValue *text, DioDocument *document, GHashTable *map);
/* Once the rest is pasted: those that are new here get the materials that they had there. */
void dio_clipboard_replace_materials (const DioValue *text, DioDocument *document, GHashTable *map);
