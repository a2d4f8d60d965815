/* In a file for NAP, the Add menu keeps what NAP lacks in a last section that says so. */
#include "viewport/viewport-private.h"

#include "import/recipes-internal.h"
#include "structure/audience-internal.h"

#include <glib/gi18n.h>

static gboolean is_in_nap (GMenuItem *item) {
  g_autofree char *action = NULL, *name = NULL;
  g_menu_item_get_attribute (item, G_MENU_ATTRIBUTE_ACTION, "s", &action);
  if (!g_menu_item_get_attribute (item, G_MENU_ATTRIBUTE_TARGET, "s", &name))
    return g_str_equal (action, "viewport.import");
  return dio_recipe_is_in_nap (dio_recipe_find (name));
}

static GMenuModel *sort_for_nap (GMenuModel *menu) {
  GMenu *sorted = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++) {
    g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
    g_autoptr (GMenu) kept = g_menu_new ();
    for (int j = 0; j < g_menu_model_get_n_items (section); j++) {
      g_autoptr (GMenuItem) item = g_menu_item_new_from_model (section, j);
      g_menu_append_item (is_in_nap (item) ? kept : others, item);
    }
    g_menu_append_section (sorted, NULL, G_MENU_MODEL (kept));
  }
  g_menu_append_section (sorted, _ ("Not in NAP"), G_MENU_MODEL (others));
  return G_MENU_MODEL (sorted);
}

void dio_viewport_arrange_add_menu (DioViewport *self) {
  const gboolean for_nap =
      dio_document_get_audience (dio_session_get_document (self->session)) == DIO_AUDIENCE_NAP;
  if (for_nap == (gtk_menu_button_get_menu_model (self->add_button) != self->add_menu))
    return;
  g_autoptr (GMenuModel) menu =
      for_nap ? sort_for_nap (self->add_menu) : g_object_ref (self->add_menu);
  gtk_menu_button_set_menu_model (self->add_button, menu);
}
