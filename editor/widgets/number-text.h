/* Numbers as a person reads and types them. A long double holds every 64-bit integer exactly. */
#pragma once

#include "widgets/arithmetic.h"

#include <diorama.h>

/* What was typed: a new number, or a change to each present one. */
typedef struct {
  char operation; /* One of = + - * / */
  long double operand;
  gboolean varies; /* With the rank. */
} DioNumberChange;

/* Reads "80,5", "80.5", "360/7", "+=2" or "*=0.5", with or without `unit`. That and `rank` may be
 * NULL. */
gboolean dio_number_change_parse (const char *text, const char *unit, const DioRank *rank,
                                  DioNumberChange *change);
long double dio_number_change_apply (const DioNumberChange *change, long double number);
/* Reads "hsv(360*i/n, 80%, 1)": degrees, and two parts of 1 that may be left out. `rank` and
 * `varies` are as for dio_calculate (). */
gboolean dio_hsv_parse (const char *text, const DioRank *rank, float rgb[3], gboolean *varies);

/* The number that was meant: 0.1 for a float that NAP wrote as 0.10000000149011612. */
long double dio_number_from_value (const DioValue *value);
/* The caller owns these. NULL where the number is not finite, or no 64-bit integer. */
DioValue *dio_number_to_integer_value (long double number);
DioValue *dio_number_to_decimal_value (long double number);

/* Every digit of a number that is known to be a double. The caller frees the text. */
char *dio_number_format_double (const DioValue *value);

/* All digits that matter, or about `digits` of them. The caller frees the text. */
char *dio_number_format_exact (const DioValue *value);
char *dio_number_format_short (const DioValue *value, int digits);
/* Any value in a few words, such as "0, 1.5, 0". The caller frees it. */
char *dio_value_summarize (const DioValue *value);
