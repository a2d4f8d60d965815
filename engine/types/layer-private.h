/* A layer holds definitions: types as JSON, in the format that docs/types.md gives. In a list of
 * layers, which NULL ends, a later one's definition replaces an earlier one's of the same name. */
#pragma once

#include "types/type.h"

/* Immutable; any thread may read and count it. */
typedef struct DioLayer DioLayer;

/* Takes `definitions`. */
DioLayer *dio_layer_new (DioValue *definitions);
DioLayer *dio_layer_ref (DioLayer *layer);
void dio_layer_unref (DioLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioLayer, dio_layer_unref)
/* NAP's own types. Borrowed for ever. */
DioLayer *dio_layer_get_catalog (void);
/* Borrowed. */
const DioValue *dio_layer_get_definitions (const DioLayer *layer);

typedef enum {
  DIO_SECTION_CLASSES,
  DIO_SECTION_STRUCTS,
  DIO_SECTION_ENUMS,
  DIO_N_SECTIONS,
} DioSection;

extern const char *const dio_section_names[DIO_N_SECTIONS];

/* Borrowed, or NULL. */
const DioValue *dio_layers_find (DioLayer *const *layers, DioSection section, const char *name);
/* A class's definition that needs no other: `Members` begins with those of its bases, structs and
 * enums are spelled out, and `Bases` lists the names of its bases, the nearest first. NULL if there
 * is no such class. The caller owns it. */
DioValue *dio_layers_expand (DioLayer *const *layers, const char *name);

/* member.c */
/* From one item of an expanded definition's `Members`, which must last as long as the property. */
DioProperty *dio_property_describe (const DioValue *member);
gboolean dio_member_kind_exists (const char *name);
/* The flag that its "Means" stands for; 0 if it has none that fits its kind. */
DioPropertyFlags dio_member_get_meaning (const DioValue *member);
/* Which of NAP's types of file, such as Image, a name suggests; NULL for none. */
const char *dio_file_type_guess (const char *path);
