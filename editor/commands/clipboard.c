#include "commands/clipboard.h"

#include "commands/commands-private.h"
#include "commands/destination.h"

#include <glib/gi18n.h>

#define CLIP_KEY "dio-clip"

/* Other programs get only the text. This goes with it for as long as the clipboard is ours. */
typedef struct {
  char *text;
  GPtrArray *items;
  gboolean cut;
} Clip;

static void clip_free (gpointer data) {
  Clip *clip = data;
  g_free (clip->text);
  g_ptr_array_unref (clip->items);
  g_free (clip);
}

static Clip *get_clip (GtkWidget *widget) {
  GdkContentProvider *content = gdk_clipboard_get_content (gtk_widget_get_clipboard (widget));
  return content != NULL ? g_object_get_data (G_OBJECT (content), CLIP_KEY) : NULL;
}

static void set_clip (GtkWidget *widget, const char *text, const GPtrArray *items, gboolean cut) {
  Clip *clip = g_new (Clip, 1);
  *clip = (Clip){ g_strdup (text), g_ptr_array_new_with_free_func (g_object_unref), cut };
  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add (clip->items, g_object_ref (items->pdata[i]));
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_typed (G_TYPE_STRING, text);
  g_object_set_data_full (G_OBJECT (content), CLIP_KEY, clip, clip_free);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
}

static DioSession *get_source (const Clip *clip) {
  return clip != NULL ? dio_item_get_session (clip->items->pdata[0]) : NULL;
}

const GPtrArray *dio_clipboard_get_cut (DioSession *session, GtkWidget *widget) {
  const Clip *clip = get_clip (widget);
  return clip != NULL && clip->cut && get_source (clip) == session ? clip->items : NULL;
}

gboolean dio_clipboard_cancel_cut (DioSession *session, GtkWidget *widget) {
  const GPtrArray *items = dio_clipboard_get_cut (session, widget);
  if (items != NULL)
    set_clip (widget, get_clip (widget)->text, items, FALSE);
  return items != NULL;
}

static void take_selection (DioSession *session, GtkWidget *window, gboolean cut) {
  const GPtrArray *items = dio_session_get_selection (session);
  g_autofree char *text = dio_items_copy (items);
  if (text != NULL)
    set_clip (window, text, items, cut);
}

void dio_command_cut (DioSession *session, GtkWidget *window) {
  take_selection (session, window, TRUE);
}

void dio_command_copy (DioSession *session, GtkWidget *window) {
  take_selection (session, window, FALSE);
}

/* A template cannot contain itself, so any of its instances counts. */
static gboolean holds_item (const Clip *clip, DioItem *item) {
  for (guint i = 0; clip != NULL && i < clip->items->len; i++)
    if (dio_item_get_object (clip->items->pdata[i]) == dio_item_get_object (item) &&
        (DIO_HANDLE_EQUAL (dio_item_get_entity (clip->items->pdata[i]),
                           dio_item_get_entity (item)) ||
         (dio_item_get_sort (item) & DIO_SORT_PLACE)))
      return TRUE;
  return FALSE;
}

/* Into what is selected; but beside it where it is the very thing that was copied. */
static DioDestination find_destination (DioSession *session, const Clip *clip) {
  DioItem *item = dio_get_primary_item (session);
  DioSort sort = item != NULL ? dio_item_get_sort (item) : 0;
  DioObject *object = item != NULL ? dio_item_get_object (item) : NULL;
  DioPlace *place = item != NULL ? dio_item_find_place (item) : NULL;
  gboolean is_source = item != NULL && holds_item (clip, item);

  if ((sort & DIO_SORT_PLACE) && is_source)
    return dio_destination_beside (place, TRUE);
  if (sort == DIO_SORT_COMPONENT && place == NULL)
    place = dio_place_new (dio_object_get_owner (object));
  DioObject *scene = sort == DIO_SORT_RESOURCE && dio_object_get_role (object) == DIO_ROLE_SCENE
                         ? object
                         : dio_scene_get_object (dio_session_get_scene (session));
  if (place == NULL && scene != NULL)
    place = dio_place_new (scene);
  DioDestination destination = dio_destination_inside (place);
  if (sort & DIO_SORT_LISTED)
    destination.group = dio_object_get_role (object) == DIO_ROLE_GROUP && !is_source
                            ? object
                            : dio_object_get_group (object);
  return destination;
}

static void paste_cut (DioSession *session, GtkWidget *window, const Clip *clip,
                       DioDestination *destination) {
  DioSort sorts = dio_items_get_sorts (clip->items);
  if (!(sorts & DIO_SORT_PLACE) && (sorts & DIO_SORT_LISTED))
    destination->takes = DIO_SORT_RESOURCE;
  else if (!(sorts & destination->takes)) {
    dio_session_say (session, _ ("Select the entity to paste into."));
    return;
  }
  g_autoptr (DioSession) source = g_object_ref (get_source (clip));
  g_autoptr (GPtrArray) items = g_ptr_array_ref (clip->items);
  if (!dio_destination_put (destination, session, items))
    return;
  dio_clipboard_cancel_cut (source, window);
  if (source != session)
    dio_delete_items (source, window, items);
}

static void text_read_cb (GObject *clipboard, GAsyncResult *result, gpointer user_data) {
  g_autoptr (DioSession) session = user_data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  if (text == NULL) {
    dio_session_say (session, _ ("The clipboard holds nothing that can be pasted here."));
  } else if (!dio_document_is_in_gesture (dio_session_get_document (session))) {
    g_auto (DioDestination) destination = find_destination (session, NULL);
    dio_destination_paste (&destination, session, text);
  }
}

void dio_command_paste (DioSession *session, GtkWidget *window) {
  const Clip *clip = get_clip (window);
  if (clip == NULL) {
    gdk_clipboard_read_text_async (gtk_widget_get_clipboard (window), NULL, text_read_cb,
                                   g_object_ref (session));
    return;
  }
  g_auto (DioDestination) destination = find_destination (session, clip);
  /* What was cut and has gone since, with its window or by an edit, is still there as text. */
  if (clip->cut && dio_items_get_sorts (clip->items) != 0)
    paste_cut (session, window, clip, &destination);
  else
    dio_destination_paste (&destination, session, clip->text);
}
