#include "edits/edits-private.h"
#include "edits/placing-internal.h"
#include "edits/settle-internal.h"
#include "scene/settling.h"

#include <glib/gi18n-lib.h>

gboolean dio_edit_settle (DioScene *scene, const GArray *entities, DioScope scope, GError **error) {
  const DioSettleFunc settle = dio_get_settle_func ();
  if (settle == NULL)
    return dio_refuse (error, _ ("settling needs the physics module"));
  g_autoptr (GArray) landings =
      settle (scene, (const DioEntity *) entities->data, entities->len, error);
  if (landings == NULL)
    return FALSE;
  /* The scene follows each edit, which may make its entities anew. */
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  DIO_ARRAY_FOREACH (const DioLanding, landing, landings)
    g_ptr_array_add (places, dio_entity_get_place (scene, landing->entity));
  const DioEdit edit = dio_edit_begin (dio_scene_get_document (scene), "%s", _ ("Settle"));
  gboolean done = TRUE;
  for (guint i = 0; done && i < places->len; i++)
    done = places->pdata[i] != NULL
               ? dio_edit_place_world (places->pdata[i], scope,
                                       g_array_index (landings, DioLanding, i).world, error)
               : dio_refuse (error, _ ("an agent cannot settle; bake its crowd first"));
  return dio_edit_end (&edit, done, error);
}
