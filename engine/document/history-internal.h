/* For a program that asks about a step before it lets it stand. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

/* Attaches a text to the open step, unless it has one. It goes if the edits so far are taken back.
 */
void dio_document_remark (DioDocument *document, const char *text);
/* Takes it off the last step that is done. The caller frees it; NULL if there is none. */
char *dio_document_take_remark (DioDocument *document);

/* Calls `func`, which must not edit, with the document as it was at the innermost open begin.
 * Objects that have an ID are the same ones afterwards. */
void dio_document_look_back (DioDocument *document, void (*func) (DioDocument *document));

/* Forgets the steps that could be redone. */
void dio_document_drop_redo (DioDocument *document);
/* Like dio_document_begin (), but what follows joins the last step that is done. */
void dio_document_continue_step (DioDocument *document);

DIO_END_PUBLIC
