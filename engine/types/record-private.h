/* What the engine keeps of each type. Types last for ever, so that undo, other threads and modules
 * may hold on to one after its definition has changed. */
#pragma once

#include "types/type.h"

typedef struct DioCode DioCode;
typedef struct DioTypeRecord DioTypeRecord;
struct DioTypeRecord {
  DioType type; /* With what it inherits filled in. */
  guint index;
  /* The nearest type that C registered, which may be this one; NULL if there is none. */
  const DioTypeRecord *native;
  GPtrArray *properties;
  /* Inherited properties whose name a definition has taken. Hooks still read their defaults. */
  GPtrArray *shadowed;
  GPtrArray *ancestors;                 /* Names, its own first. */
  guint64 ancestor_bits, required_bits; /* A bit for each name, to rule most pairs out at once. */
  const DioValue *definition;           /* Expanded; NULL if only C describes it. */
  gboolean has_unknown_base;
  gboolean has_unknown_members;
  DioCode *code;     /* Of the module that registered it, while that is loaded. */
  gconstpointer key; /* See dio_description_detach (). */
};

static inline const DioTypeRecord *dio_type_get_record (const DioType *type) {
  return (const DioTypeRecord *) type;
}

/* Guards the making of types, and what is kept for all of them. */
extern GRecMutex dio_types_lock;

/* type.c */
/* With all that it inherits, and none of its own properties yet. `base` may be NULL. */
DioTypeRecord *dio_type_record_new (const DioType *description, const DioTypeRecord *base);
/* Gives it the hooks and texts of a description that has its properties, base and requirements. */
void dio_type_record_renew (DioTypeRecord *record, const DioType *description,
                            const DioTypeRecord *base);
void dio_type_record_add_ancestor (DioTypeRecord *record, const char *name);
/* Gives `memory` back, and keeps it for as long as the process lasts. */
gpointer dio_types_keep (gpointer memory);
/* A copy that lasts for ever, and is translated like the original. */
DioProperty *dio_property_copy (const DioProperty *property);
/* Ends them with an empty one, and takes the array. They last for ever. */
const DioProperty *dio_properties_pack (GPtrArray *properties);
void dio_properties_set_domain (const DioProperty *properties, const char *domain);
/* Makes a matrix the struct of its columns. */
void dio_property_expand_matrix (DioProperty *property);

/* described.c. These take what dio_layers_expand () gives. */
/* Adds to a type that C describes what the definition says besides. */
void dio_type_record_complete (DioTypeRecord *record, DioValue *definition);
/* The same arguments give the same type. `base` may be NULL. */
const DioTypeRecord *dio_type_describe (const char *name, DioValue *definition,
                                        const DioTypeRecord *base);
