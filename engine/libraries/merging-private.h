/* What a merge needs to know of libraries. It looks at no library's file, which a version control
 * system may not have merged yet. */
#pragma once

#include "libraries/libraries-private.h"

#define DIO_N_VERSIONS 3

/* Copies of the base, ours and theirs, to be merged in their place. They borrow the same stand-ins,
 * from the merge of what each has last seen, and have no identities. */
typedef struct {
  DioDocument *documents[DIO_N_VERSIONS];
  DioRoster *identities[DIO_N_VERSIONS]; /* NULL where a version has none. */
} DioAgreement;

/* FALSE if no version is a library or uses one; the agreement then stays empty. */
gboolean dio_agreement_reach (DioAgreement *agreement, DioDocument *const *versions);
void dio_agreement_clear (DioAgreement *agreement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioAgreement, dio_agreement_clear)
/* Gives the merged document, which was read alone, its stand-ins. */
void dio_document_borrow_as_seen (DioDocument *document);
/* Gives it its identities. `renames` leads from each version's IDs to its own. */
void dio_agreement_write_identities (const DioAgreement *agreement, DioDocument *merged,
                                     GHashTable *const *renames);

/* roster-merge.c: a row that either side has is kept. The caller owns the result. */
DioRoster *dio_roster_merge (const DioRoster *base, const DioRoster *ours, const DioRoster *theirs);
