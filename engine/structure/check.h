/* What is wrong with a document, whichever scene is loaded. */
#pragma once

#include "../document/problem.h"

DIO_BEGIN_PUBLIC

/* Both arrays own their DioProblems, which are in file order. */
GPtrArray *dio_document_list_problems (DioDocument *document);
/* What Diorama accepts but NAP would refuse (errors) or ignore (warnings). The caller owns the
 * array. */
GPtrArray *dio_document_list_nap_problems (DioDocument *document);

DIO_END_PUBLIC
