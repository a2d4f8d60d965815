/* Shaders, materials and passes for a stage. */
#pragma once

#include "stage.h"

#define UNIFORM(kind, name, value)                                                                 \
  "{'Type': 'nap::Uniform" kind "', 'Name': '" name "', 'Value': " value "}"
#define UNIFORMS(kind, name, values)                                                               \
  "{'Type': 'nap::Uniform" kind "Array', 'Name': '" name "', 'Values': [" values "]}"
#define STRUCT(name, members)                                                                      \
  "{'Type': 'nap::UniformStruct', 'Name': '" name "', 'Uniforms': [" members "]}"
#define UBO(members) "'Uniforms': [" STRUCT ("UBO", members) "]"
#define SAMPLER(name, texture, more)                                                               \
  "'Samplers': [{'Type': 'nap::Sampler2D', 'Name': '" name "', 'Texture': '" texture "'" more "}]"
#define OWN_MESH(mesh, material, settings)                                                         \
  "'Type': 'nap::RenderableMeshComponent', 'Mesh': '" mesh "', "                                   \
  "'MaterialInstance': {'Material': '" material "', " settings "}"

#define NAP_BLOCK "uniform nap { mat4 projectionMatrix, viewMatrix, modelMatrix; } mvp;\n"
#define MVP "mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix"

void stage_write (const Stage *stage, const char *name, const char *text);
/* A nap::ShaderFromFile IDShader from ID.vert and ID.frag, whose texts follow a version line.
 * Without a vertex stage it gets the usual one, which passes on `vec3 uv`. The fragment stage has
 * `result`. */
void stage_add_shader (Stage *stage, const char *id, const char *vertex, const char *fragment);
/* A material of that ID with such a shader, or with one of NAP's types. `members` may be NULL. */
void stage_add_own_material (Stage *stage, const char *id, const char *vertex, const char *fragment,
                             const char *members);
void stage_add_nap_material (Stage *stage, const char *id, const char *shader, const char *members);
/* Fails unless exactly one problem has this text in it; with NULL, unless there is none at all. */
void stage_assert_problem (const Stage *stage, const char *text);
/* 0xRRGGBB of three shares. */
guint32 rgb (double red, double green, double blue);
