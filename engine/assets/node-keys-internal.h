/* A node's *key* names it in a scene file. It is the node's name, with "#2" and so on after it
 * where that is empty or taken. The root's is "". */
#pragma once

#include "../assets/model.h"

DIO_BEGIN_PUBLIC

/* Also names the root, for an entity that lies below the one that stands for the whole model. */
#define DIO_LOWERED_ROOT_KEY "#1"

/* In the order of the nodes. The caller frees them. */
GStrv dio_model_list_node_keys (const DioModel *model);

DIO_END_PUBLIC
