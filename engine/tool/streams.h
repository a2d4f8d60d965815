/* Files that may be pipes or git's temporary copies. */
#pragma once

#include "tool/tool.h"

/* streams.c */
/* Prints why it returns NULL. */
GBytes *dio_tool_read_bytes (const char *path);
/* The bytes of `path` as the scene at `name`, which may be NULL. Git gives an empty file for one
 * that is not there. */
DioDocument *dio_tool_parse_bytes (GBytes *bytes, const char *path, const char *name,
                                   gboolean may_be_empty, GError **error);

/* text-merge.c: `texts` are the base, ours and theirs, and `name` is for messages. */
DioExit dio_tool_merge_text (GBytes *const *texts, const char *name, const char *output);
