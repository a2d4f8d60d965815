/* Puts what was changed in Play into the document, which may have changed meanwhile. */
#include "play/keeping.h"

#include "session/live-values.h"

#include <glib/gi18n.h>

/* A link in a tweak's value. */
typedef struct {
  char *property;
  DioTrail *target;
} Link;

static void clear_link (gpointer data) {
  Link *link = data;
  g_free (link->property);
  dio_trail_free (link->target);
}

void dio_offer_free (DioOffer *offer) {
  dio_tweak_free (offer->tweak);
  dio_trail_free (offer->subject);
  dio_value_free (offer->authored);
  g_array_unref (offer->links);
  g_free (offer);
}

static void add_links (GArray *links, DioOrigin *origin, const DioScene *played,
                       const DioPlace *place, const DioField *field) {
  for (guint i = 0; i < field->children->len; i++)
    add_links (links, origin, played, place, field->children->pdata[i]);
  const char *text = DIO_KIND_IS_LINK (field->kind) ? dio_value_get_string (field->value) : NULL;
  g_autoptr (DioPlace) reached = NULL;
  if (text == NULL)
    return;
  DioObject *target = dio_live_resolve (played, place, field->kind, text, &reached);
  if (target == NULL)
    return;
  const Link link = { g_strdup (field->path),
                      dio_origin_new_trail (origin, field->kind != DIO_KIND_ENTITY ? target : NULL,
                                            reached) };
  g_array_append_val (links, link);
}

DioOffer *dio_offer_new (DioTweak *tweak, DioOrigin *origin, const DioScene *scene) {
  DioDocument *played = dio_scene_get_document (scene);
  DioObject *object = dio_document_find (played, tweak->object);
  g_autoptr (DioPlace) place =
      tweak->entity != NULL
          ? dio_place_parse (dio_scene_get_object (scene), tweak->entity, NULL, NULL)
          : NULL;
  DioOffer *offer = g_new (DioOffer, 1);
  *offer = (DioOffer){ tweak, dio_origin_new_trail (origin, object, place),
                       dio_object_read_effective (object, place),
                       g_array_new (FALSE, FALSE, sizeof (Link)) };
  g_array_set_clear_func (offer->links, clear_link);
  DioValue *changed = dio_value_copy (offer->authored);
  dio_value_put (changed, tweak->property, dio_value_copy (tweak->after));
  g_autoptr (DioField) fields = dio_field_new_take (object, changed);
  const DioField *field = dio_field_find (fields, tweak->property);
  if (field != NULL)
    add_links (offer->links, origin, scene, place, field);
  return offer;
}

/* An item is known by its ID, or else by its value. One that was changed keeps its place in an
 * array of the same length. */
static guint follow_item (const DioValue *before, const DioValue *item, guint index,
                          const DioValue *now) {
  const DioValue *id = dio_value_get_member (item, "mID");
  guint found = DIO_END, position = 0;
  DIO_VALUE_FOREACH (other, now) {
    const DioValue *key = id != NULL ? dio_value_get_member (other, "mID") : other;
    if (key != NULL && dio_value_equal (id != NULL ? id : item, key) &&
        (found == DIO_END || position == index))
      found = position;
    position++;
  }
  return found == DIO_END && position == dio_value_get_length (before) ? index : found;
}

/* NULL if an item on the way is gone. The caller frees it. */
static char *follow_property (const char *property, const DioValue *before, const DioValue *now) {
  g_auto (GStrv) keys = g_strsplit (property, "/", -1);
  for (guint i = 0; keys[i] != NULL && before != NULL && now != NULL; i++) {
    const DioValue *inner = dio_value_lookup (before, keys[i]);
    if (inner != NULL && dio_value_get_kind (before) == DIO_VALUE_ARRAY) {
      const guint index =
          follow_item (before, inner, (guint) g_ascii_strtoull (keys[i], NULL, 10), now);
      if (index == DIO_END)
        return NULL;
      g_free (keys[i]);
      keys[i] = g_strdup_printf ("%u", index);
    }
    before = inner;
    now = dio_value_lookup (now, keys[i]);
  }
  return g_strjoinv ("/", keys);
}

gboolean dio_offer_locate (const DioOffer *offer, DioObject *scene, DioTweakSite *site) {
  if (!dio_trail_follow (offer->subject, scene, &site->object, &site->place))
    return FALSE;
  g_autoptr (DioValue) now = dio_object_read_effective (site->object, site->place);
  site->property = follow_property (offer->tweak->property, offer->authored, now);
  return site->property != NULL;
}

void dio_tweak_site_clear (DioTweakSite *site) {
  g_clear_pointer (&site->place, dio_place_free);
  g_clear_pointer (&site->property, g_free);
}

/* A link that was picked in Play is an absolute path, which the editor would not have written. */
static gboolean keep_link (const DioTweak *tweak, const DioTweakSite *site, const Link *link,
                           DioObject *scene, GError **error) {
  DioObject *target = NULL;
  g_autoptr (DioPlace) place = NULL;
  if (!dio_trail_follow (link->target, scene, &target, &place)) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("What “%s” was linked to is gone, so its change was not kept."), tweak->object);
    return FALSE;
  }
  g_autofree char *property =
      g_strconcat (site->property, link->property + strlen (tweak->property), NULL);
  return dio_edit_link (&(DioSubject){ site->object, site->place }, property,
                        target != NULL ? target : dio_place_get_object (place), place, error);
}

static gboolean keep (const DioOffer *offer, const DioTweakSite *site, DioObject *scene,
                      GError **error) {
  const DioTweak *tweak = offer->tweak;
  if (site->property == NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("“%s” is no longer there, so its change was not kept."), tweak->object);
    return FALSE;
  }
  const GArray *links = offer->links;
  gboolean done = (links->len > 0 && dio_value_get_string (tweak->after) != NULL) ||
                  dio_edit_set (&(DioSubject){ site->object, site->place }, site->property,
                                tweak->after, error);
  for (guint i = 0; done && i < links->len; i++)
    done = keep_link (tweak, site, &g_array_index (links, Link, i), scene, error);
  return done;
}

gboolean dio_edit_keep_offers (DioDocument *document, DioObject *scene, const GPtrArray *offers,
                               GError **error) {
  /* Items are known by values that the first changes may replace. */
  g_autoptr (GArray) sites = g_array_new (FALSE, TRUE, sizeof (DioTweakSite));
  g_array_set_clear_func (g_array_set_size (sites, offers->len),
                          (GDestroyNotify) dio_tweak_site_clear);
  for (guint i = 0; i < offers->len; i++)
    dio_offer_locate (offers->pdata[i], scene, &g_array_index (sites, DioTweakSite, i));
  gboolean kept_all = TRUE;
  dio_document_begin (document, _ ("Keep Changes From Play"));
  for (guint i = 0; i < offers->len; i++) {
    dio_document_begin (document, NULL);
    kept_all &=
        dio_document_end (document, keep (offers->pdata[i], &g_array_index (sites, DioTweakSite, i),
                                          scene, kept_all ? error : NULL));
  }
  dio_document_end (document, TRUE);
  return kept_all;
}
