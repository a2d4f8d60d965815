/* What a bake would cost, for the editor to ask about. */
#pragma once

#include "diorama.h"

DIO_BEGIN_PUBLIC

typedef struct {
  DioObject *object; /* Referenced: a module of the group, or what refers to the group or to one. */
  char *property;    /* Of a reference; "" for a module. */
  char *text;        /* What becomes of it. */
} DioLoss;

/* The array owns its DioLosses. dio_edit_bake () leaves a note for each. */
GPtrArray *dio_agent_group_list_losses (const DioScene *scene, DioInstance group);

DIO_END_PUBLIC
