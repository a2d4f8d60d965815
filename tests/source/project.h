/* A module of made-up C++ files, and what is learned from it. */
#pragma once

#include "source/source-internal.h"
#include "support.h"

/* C++ on one line, as a string. */
#define CPP(...) #__VA_ARGS__ "\n"

/* Writes a file in the running test's folder. A length of -1 is that of the string. */
void write_source (const char *name, const char *text, gssize length);
/* Learns from that folder, as the module "napdemo". The assertions are about the last call. */
void learn (void);
/* The same after writing demo.h and demo.cpp. */
void learn_from (const char *header, const char *source);

/* What lies at a path in the definitions, as JSON with ' for ". NULL: nothing does. */
void assert_learned (const char *path, const char *json);
/* The names of the definitions in a section, joined by spaces. */
void assert_names (const char *section, const char *names);
/* Each as "file:line: message\n". */
const char *get_warnings (void);
