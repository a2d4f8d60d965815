/* A small model on a stage. All of it is flat, green and faces +Z:
 *
 *   Arm
 *     Shoulder    a joint at the origin
 *       Elbow     a joint at (0, 1.5)
 *     Skin        an upper arm and a forearm, each 1 wide and 1.5 long, upwards from the origin;
 *                 and a patch, a unit square around (-2, 1.5), which both joints move equally
 *     Face        a unit square around (-3, -3). "Wide" moves its right edge by 2, and "Tall" its
 *                 top by 1.
 *
 *   Bend   in 1 s, turns Elbow a quarter turn towards +X
 *   Turn   in 1 s, turns Shoulder a quarter turn about Y
 *   Slide  in 0.7 s, moves Shoulder to x = 7
 *   Lift   for 1 s, holds Shoulder at y = 1
 *   Smile  in 1 s, takes Wide to 1 and Tall to 0.5 */
#pragma once

#include "../render/stage.h"

#define GREEN 0x00ff00

/* Opens the stage, and imports the model as /Arm. */
void arm_open (Stage *stage, gboolean lit);
DioInstance arm_get_animator (const Stage *stage);
/* Drives a property of the animator, with JSON in which ' stands for ". */
void arm_set (Stage *stage, const char *property, const char *json);
/* Frames of 1/60 s. */
void arm_play (Stage *stage, guint frames);

#define assert_near(actual, expected) g_assert_cmpfloat_with_epsilon (actual, expected, 1e-4)
