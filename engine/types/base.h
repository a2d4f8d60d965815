/* Limits, errors and the handles that every part of the engine shares. */
#pragma once

#include <glib.h>

/* The library exports only what is declared between these two. */
#define DIO_BEGIN_PUBLIC                                                                           \
  G_BEGIN_DECLS                                                                                    \
  _Pragma ("GCC visibility push(default)")
#define DIO_END_PUBLIC _Pragma ("GCC visibility pop") G_END_DECLS

DIO_BEGIN_PUBLIC

#define DIO_MAX_FILE_SIZE ((gsize) 512 * 1024 * 1024)
#define DIO_MAX_JSON_DEPTH 500
#define DIO_MAX_ENTITY_DEPTH 1000
#define DIO_MAX_INSTANCES 5000000

/* As a position in a list: after the last item. */
#define DIO_END G_MAXUINT

#define DIO_ERROR (dio_error_quark ())
/* The domain of the library's errors. */
GQuark dio_error_quark (void);

typedef enum {
  DIO_ERROR_IO,        /* A file could not be read or written. */
  DIO_ERROR_SYNTAX,    /* The text is not JSON, or not a NAP file. */
  DIO_ERROR_LIMIT,     /* Past one of the DIO_MAX_ limits. */
  DIO_ERROR_NOT_FOUND, /* No such object, type, property or instance. */
  DIO_ERROR_INVALID,   /* A value or a scene is wrong. */
  DIO_ERROR_REFUSED,   /* An edit would do harm; the message says which. */
  DIO_ERROR_CHANGED,   /* Saving would overwrite what someone else has written. */
} DioError;

typedef struct DioScene DioScene;
typedef struct DioDrawList DioDrawList;

/* Handles stop matching once their target is gone. Generations start at 1: { 0 } is nothing. */
typedef struct {
  guint32 slot, generation;
} DioEntity;

/* A running component or resource. */
typedef struct {
  guint32 slot, generation;
} DioInstance;

typedef enum {
  DIO_SPACE_LOCAL, /* Relative to the entity's parent. */
  DIO_SPACE_WORLD,
} DioSpace;

#define DIO_HANDLE_IS_SET(handle) ((handle).generation != 0)
#define DIO_HANDLE_EQUAL(a, b) ((a).slot == (b).slot && (a).generation == (b).generation)

DIO_END_PUBLIC
