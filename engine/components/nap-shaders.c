/* nap::Shader, the built-in shaders that have labels of their own, and nap::ComputeShader. */
#include "components/drawing.h"

static gboolean init_compute (DioScene *scene, DioInstance self, const void *data, void *state,
                              GError **error) {
  dio_instance_warn (
      scene, self, "",
      _ ("a compute shader cannot run here, so its buffers keep what they are filled with"));
  return TRUE;
}

const DioType dio_compute_shader_type = {
  .name = "nap::ComputeShader",
  .label = N_ ("Compute Shader"),
  .blurb = N_ ("A program with which NAP changes buffers"),
  .category = N_ ("Materials"),
  .icon = "dio-shader-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .init = init_compute,
};

const DioType dio_shader_type = {
  .name = "nap::Shader",
  .label = N_ ("Shader"),
  .blurb = N_ ("A program that draws a material"),
  .category = N_ ("Materials"),
  .icon = "dio-shader-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .state_size = sizeof (DioShaderState),
  .init = dio_shader_resource_init,
  .finish = dio_shader_resource_finish,
};

const DioType dio_constant_shader_type = {
  .name = "nap::ConstantShader",
  .base = "nap::Shader",
  .label = N_ ("Constant Shader"),
  .blurb = N_ ("One color without light, from the uniforms “color” and “alpha”"),
};

const DioType dio_texture_shader_type = {
  .name = "nap::TextureShader",
  .base = "nap::Shader",
  .label = N_ ("Texture Shader"),
  .blurb = N_ ("A texture without light, from the sampler “colorTexture”"),
};

const DioType dio_lit_color_shader_type = {
  .name = "nap::BlinnPhongColorShader",
  .base = "nap::Shader",
  .label = N_ ("Blinn–Phong Color Shader"),
  .blurb = N_ ("One color in the light, from the uniforms “diffuse” and “alpha”"),
};

const DioType dio_lit_texture_shader_type = {
  .name = "nap::BlinnPhongTextureShader",
  .base = "nap::Shader",
  .label = N_ ("Blinn–Phong Texture Shader"),
  .blurb = N_ ("A texture in the light, from the sampler “colorTexture”"),
};
