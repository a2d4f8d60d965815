/* An override in the words of its row. The caller frees the texts. */
#pragma once

#include <diorama.h>

/* The instance's path, from the scene ("/Bicycle/…") or from the template that holds it. */
char *dio_override_describe_target (const DioOverride *override);
/* As the inspector names it, such as "Position X". An orphan has only its path. */
char *dio_override_describe_property (const DioOverride *override, GHashTable *fields);
char *dio_override_describe_value (const DioOverride *override);
/* For `fields`: the DioField of each component met so far. Empty it when the document changes. */
GHashTable *dio_field_cache_new (void);
