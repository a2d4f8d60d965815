/* A document's top-level objects, sorted under the headings of the resource panel. */
#pragma once

#include <diorama.h>

typedef enum {
  DIO_SECTION_GROUPS,
  DIO_SECTION_TEMPLATES,
  DIO_SECTION_MODELS,
  DIO_SECTION_MESHES,
  DIO_SECTION_MATERIALS,
  DIO_SECTION_IMAGES,
  DIO_SECTION_OTHER,
  DIO_SECTION_SCENES,
  /* It has no heading: unnamed variants show as their instances, and what a model brings below it.
   */
  DIO_SECTION_UNNAMED,
  DIO_N_SECTIONS,
} DioSection;

/* It borrows the objects. */
typedef struct {
  GPtrArray *top_level;               /* As it was at the last update. */
  guint8 *top_sections;               /* The DioSection of each. */
  GPtrArray *objects[DIO_N_SECTIONS]; /* The same objects, in the same order. */
} DioSections;

DioSection dio_section_find (const DioObject *object);

void dio_sections_init (DioSections *self);
void dio_sections_clear (DioSections *self);
/* Also says which ends of each section stayed as they were. */
void dio_sections_update (DioSections *self, const DioDocument *document,
                          DioSameEnds ends[DIO_N_SECTIONS]);
