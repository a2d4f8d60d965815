/* The ledger keeps what NAP would say of each object, so that an edit costs only the objects that
 * it touches. A document has none until it is first asked for. */
#pragma once

#include "structure/structure-private.h"

DioLedger *dio_document_get_ledger (DioDocument *document);
void dio_ledger_free (DioLedger *ledger);

/* These are told what changed. `ledger` may be NULL, and `old` too. */
void dio_ledger_doubt_referrers (DioLedger *ledger, const char *id);
void dio_ledger_doubt (DioLedger *ledger, DioObject *object);
void dio_ledger_follow (DioLedger *ledger, DioObject *object, const DioData *old);

/* Checks every object, once. Until then it knows nothing from before the mark, and so takes all
 * that is beyond NAP in what an edit touches for a gain. */
void dio_ledger_complete (DioLedger *ledger);
gboolean dio_ledger_is_complete (const DioLedger *ledger);

/* Forgets what the last edit changed: gains count from here. */
void dio_ledger_mark (DioLedger *ledger);
/* The DioProblems that say what has gone beyond NAP since the mark, in file order. The caller owns
 * the array. */
GPtrArray *dio_ledger_list_gains (DioLedger *ledger);

/* In a file for NAP, adds as warnings what NAP would refuse or cannot express, unless `problems`
 * has something about the same property already. */
void dio_document_warn_for_nap (DioDocument *document, GPtrArray *problems);
