/* What the check for NAP needs from the folders above it, and what the programs need from it. */
#pragma once

#include "../document/problem.h"

DIO_BEGIN_PUBLIC

typedef struct {
  /* Whether NAP's build makes that missing file from one that is there. */
  gboolean (*is_built) (const DioDocument *document, const char *written);
  /* Whether the object is a mesh from a file that surely lacks that vertex attribute. */
  gboolean (*lacks_attribute) (const DioDocument *document, const DioObject *mesh,
                               const char *attribute);
  /* Of a sound file; 0 if it cannot be read. */
  guint (*count_channels) (const char *path);
} DioNapFiles;

/* For dio_init (). `files` must last for ever. */
void dio_nap_set_files (const DioNapFiles *files);

/* Adds what NAP would refuse or ignore to a document's other problems, which have their lines, and
 * keeps one problem for each place: the graver. With `as_warnings` it adds only what NAP would
 * refuse or cannot express. */
void dio_problems_add_nap (GPtrArray *problems, DioDocument *document, gboolean as_warnings);

DIO_END_PUBLIC
