/* A node's *key* names it in a scene file. It is the node's name, with "#2" and so on after it
 * where that is empty or taken. The root's is "". */
#pragma once

#include "../assets/model.h"

DIO_BEGIN_PUBLIC

/* In the order of the nodes. The caller frees them. */
GStrv dio_model_list_node_keys (const DioModel *model);

DIO_END_PUBLIC
