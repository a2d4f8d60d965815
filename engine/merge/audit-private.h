/* The check of a merged document, instance by instance. */
#pragma once

#include "merge/merger-private.h"

typedef struct {
  DioInstances *instances;
  DioDocument *merged;
  guint8 *disputed; /* For each merged instance: a conflict says whether it is to be there. */
  /* The conflicts that it finds, which are written last. */
  GHashTable *known;
  GPtrArray *objects, *records;
  GHashTable *new_settings[DIO_N_SIDES]; /* Made on demand by audit-values.c. */
} DioAudit;

/* audit.c */
/* Takes `record`. */
void dio_audit_add (DioAudit *self, DioObject *object, DioValue *record);
/* `instance` is a path. */
DioValue *dio_instance_record_new (DioInstanceTrouble trouble, const char *property,
                                   const char *instance);
DioValue *dio_audit_new_record (const DioAudit *self, DioInstanceTrouble trouble,
                                const char *property, DioSide side,
                                const DioInstanceNode *instance);
gboolean dio_audit_is_disputed (const DioAudit *self, const DioInstanceNode *instance);

/* audit-values.c */
/* For a merged instance that all versions have. */
void dio_audit_check_values (DioAudit *self, const DioInstanceNode *instance);
void dio_audit_check_new_instances (DioAudit *self, DioSide side);

/* audit-variations.c: likewise for one that all versions have. */
void dio_audit_check_variations (DioAudit *self, const DioInstanceNode *instance);

/* The side that has dropped it, where a change of the other side brings it back; or DIO_N_SIDES. */
DioSide dio_audit_find_overruled_drop (const DioAudit *self, const DioInstanceNode *instance);

/* audit-lists.c */
void dio_audit_check_lists (DioAudit *self);

/* audit-links.c: also spells anew the links that have missed their instances. */
void dio_audit_check_links (DioAudit *self, DioLinkLists *lists);
