#include "resources/sections.h"

#include "document/borrowed-internal.h"

#include <string.h>

DioSection dio_section_find (const DioObject *object) {
  if (dio_object_is_of_model (object))
    return DIO_SECTION_UNNAMED;
  if (dio_object_is_a (object, DIO_IMPORTED_MODEL_TYPE))
    return DIO_SECTION_MODELS;
  switch (dio_object_get_role (object)) {
  case DIO_ROLE_GROUP:
    return DIO_SECTION_GROUPS;
  case DIO_ROLE_ENTITY:
    return dio_template_is_unnamed (object) ? DIO_SECTION_UNNAMED : DIO_SECTION_TEMPLATES;
  case DIO_ROLE_SCENE:
    return DIO_SECTION_SCENES;
  default:
    break;
  }
  static const char *const categories[] = { "Meshes", "Materials", "Images" };
  const DioType *type = dio_object_get_type (object);
  for (DioSection section = DIO_SECTION_MESHES; type != NULL && section <= DIO_SECTION_IMAGES;
       section++)
    if (g_strcmp0 (type->category, categories[section - DIO_SECTION_MESHES]) == 0)
      return section;
  return DIO_SECTION_OTHER;
}

/* Gives the `same` ends of an array `length` places between them. */
static void make_room (GPtrArray *array, DioSameEnds same, guint length) {
  const guint old_length = array->len, new_length = same.head + length + same.tail;
  g_ptr_array_set_size (array, MAX (old_length, new_length));
  if (same.tail > 0)
    memmove (array->pdata + new_length - same.tail, array->pdata + old_length - same.tail,
             same.tail * sizeof (gpointer));
  g_ptr_array_set_size (array, new_length);
}

static guint count_top_level (const DioDocument *document) {
  return dio_document_get_n_objects (document) + dio_document_get_n_borrowed (document);
}

static DioObject *get_top_level (const DioDocument *document, guint index) {
  const guint n_own = dio_document_get_n_objects (document);
  return index < n_own ? dio_document_get_object (document, index)
                       : dio_document_get_borrowed (document, index - n_own);
}

static DioSameEnds compare_top_level (const GPtrArray *old, const DioDocument *document) {
  const guint length = count_top_level (document), n_shared = MIN (old->len, length);
  DioSameEnds same = { 0 };
  while (same.head < n_shared && old->pdata[same.head] == get_top_level (document, same.head))
    same.head++;
  while (same.head + same.tail < n_shared &&
         old->pdata[old->len - 1 - same.tail] == get_top_level (document, length - 1 - same.tail))
    same.tail++;
  return same;
}

void dio_sections_update (DioSections *self, const DioDocument *document,
                          DioSameEnds ends[DIO_N_SECTIONS]) {
  const DioSameEnds same = compare_top_level (self->top_level, document);
  const guint length = count_top_level (document), end = length - same.tail;
  g_autofree guint8 *old = self->top_sections;
  self->top_sections = g_malloc (length);
  memset (ends, 0, DIO_N_SECTIONS * sizeof *ends);
  for (guint i = 0; i < same.head; i++)
    ends[self->top_sections[i] = old[i]].head++;
  for (guint i = 1; i <= same.tail; i++)
    ends[self->top_sections[length - i] = old[self->top_level->len - i]].tail++;

  guint counts[DIO_N_SECTIONS] = { 0 };
  make_room (self->top_level, same, end - same.head);
  for (guint i = same.head; i < end; i++) {
    self->top_level->pdata[i] = get_top_level (document, i);
    counts[self->top_sections[i] = dio_section_find (self->top_level->pdata[i])]++;
  }
  for (guint section = 0; section < DIO_N_SECTIONS; section++)
    make_room (self->objects[section], ends[section], counts[section]);
  for (guint i = end; i-- > same.head;) {
    const DioSection section = self->top_sections[i];
    self->objects[section]->pdata[ends[section].head + --counts[section]] =
        self->top_level->pdata[i];
  }
}

void dio_sections_init (DioSections *self) {
  *self = (DioSections){ g_ptr_array_new () };
  for (guint i = 0; i < DIO_N_SECTIONS; i++)
    self->objects[i] = g_ptr_array_new ();
}

void dio_sections_clear (DioSections *self) {
  for (guint i = 0; i < DIO_N_SECTIONS; i++)
    g_ptr_array_unref (self->objects[i]);
  g_ptr_array_unref (self->top_level);
  g_free (self->top_sections);
}
