/* For edits that are made of the public ones. */
#pragma once

#include "document/document.h"

DIO_BEGIN_PUBLIC

/* Leaves a warning about a property of the object for dio_document_take_notes (). */
void dio_object_add_note (const DioObject *object, const char *property, const char *cause);

DIO_END_PUBLIC
