/* What the editor and the actions ask of an animator, be it a model's or a sprite's. Given anything
 * but an initialized animator, these do nothing. */
#pragma once

#include "../../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_BASE_ANIMATOR_TYPE_NAME "dio::BaseAnimatorComponent"
#define DIO_MODEL_NODE_TYPE_NAME "dio::ModelNodeComponent"

typedef struct {
  const char *name;
  double duration; /* In seconds. It may be 0. */
} DioClip;

/* Borrowed until the scene next changes. */
const DioClip *dio_animator_get_clips (const DioScene *scene, DioInstance animator, guint *length);
/* The index of the clip that its Clip names, or DIO_END. */
guint dio_animator_get_named_clip (const DioScene *scene, DioInstance animator);
/* Its Speed. */
float dio_animator_get_speed (const DioScene *scene, DioInstance animator);
/* For a scene that is not playing, and not in a hook: shows a moment of a clip until the animator
 * is next initialized. DIO_END shows none again. */
void dio_animator_preview (DioScene *scene, DioInstance animator, guint clip, double seconds);

/* A `suggest` hook with the clips of all animators, since an action may reach any. */
DioValue *dio_scene_suggest_clips (DioScene *scene, DioInstance self);

/* What follows a clip that was asked for. */
typedef enum {
  DIO_THEN_RETURN,
  DIO_THEN_HOLD,
  DIO_THEN_REPEAT,
} DioClipEnding;

/* In play: starts a clip from its beginning, in place of the one that the properties choose. It
 * lasts until the next call, or until Clip changes. "" returns at once. FALSE if it has no such
 * clip. */
gboolean dio_animator_play (DioScene *scene, DioInstance animator, const char *clip,
                            DioClipEnding ending);

DIO_END_PUBLIC
