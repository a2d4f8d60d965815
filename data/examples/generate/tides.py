"""The Tides example, in plain NAP: a sea and a sun that shaders make up, and a glow over both."""

from pathlib import Path
from typing import Any

from napkin import (MESH_MODES, Json, color, entity, group, orbit_camera, renderer, scene, thing,
                    vector, write)

WIDTH, HEIGHT = 960, 600

MATRICES = """\
uniform nap {
  mat4 projectionMatrix;
  mat4 viewMatrix;
  mat4 modelMatrix;
} mvp;
"""
SHADERS = {
    "plain.vert": "#version 450 core\n\n" + MATRICES + """
in vec3 in_Position;
in vec3 in_UV0;
out vec2 uv;

void main() {
  gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4(in_Position, 1.0);
  uv = in_UV0.xy;
}
""",
    "sea.glslinc": """\
// Both stages of the sea read this block. No material gives elapsedTime a value, so it runs.
uniform UBO {
  vec3 troughColor;
  vec3 crestColor;
  float height;
  float lines;
  float elapsedTime;
} ubo;
""",
    "sea.vert": """\
#version 450 core
#extension GL_GOOGLE_include_directive : enable
#include "noise.glslinc"
#include "sea.glslinc"

""" + MATRICES + """
in vec3 in_Position;
in vec3 in_UV0;
out vec2 uv;
out float level;

void main() {
  vec3 at = vec3(in_Position.xy * 0.16, ubo.elapsedTime * 0.12);
  level = 0.75 * simplexd(at).w + 0.25 * simplexd(2.3 * at).w;
  vec3 raised = in_Position + vec3(0.0, 0.0, level * ubo.height);
  gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4(raised, 1.0);
  uv = in_UV0.xy;
}
""",
    "sea.frag": """\
#version 450 core
#extension GL_GOOGLE_include_directive : enable
#include "sea.glslinc"

in vec2 uv;
in float level;
out vec4 out_Color;

void main() {
  // Lines that are two pixels wide at any distance, and fade towards the rim.
  float along = uv.y * ubo.lines;
  float line = 1.0 - smoothstep(0.4, 1.4, abs(fract(along) - 0.5) / fwidth(along));
  float rim = smoothstep(0.5, 0.3, length(uv - 0.5));
  vec3 color = mix(ubo.troughColor, ubo.crestColor, smoothstep(-0.4, 0.5, level));
  out_Color = vec4(color * (0.06 + line) * rim, 1.0);
}
""",
    "sun.frag": """\
#version 450 core

uniform UBO {
  vec3 topColor;
  vec3 bottomColor;
  float elapsedTime;
} ubo;

in vec2 uv;
out vec4 out_Color;

void main() {
  // A disc, with gaps that sink and widen. Picking and outlines leave out what is discarded.
  if (length(uv - 0.5) > 0.5 || fract(uv.y * 14.0 + ubo.elapsedTime * 0.4) < 0.7 - 1.1 * uv.y)
    discard;
  out_Color = vec4(mix(ubo.bottomColor, ubo.topColor, uv.y), 1.0);
}
""",
    "finish.frag": """\
#version 450 core

uniform UBO {
  float glow;
  float vignette;
} ubo;

uniform sampler2D sharp;
uniform sampler2D blurred;

in vec2 uv;
out vec4 out_Color;

void main() {
  vec3 color = texture(sharp, uv).rgb + ubo.glow * texture(blurred, uv).rgb;
  out_Color = vec4(color * (1.0 - ubo.vignette * dot(uv - 0.5, uv - 0.5)), 1.0);
}
""",
}


def uniform(material: str, name: str, value: float | str) -> Json:
    """Text is a color."""
    if isinstance(value, str):
        return thing("nap::UniformVec3", f"{material}_{name}", Name=name,
                     Value=vector(color(value)["Values"]))
    return thing("nap::UniformFloat", f"{material}_{name}", Name=name, Value=value)


def shaded(name: str, vertex: str, values: dict[str, float | str], **members: Any) -> list[Json]:
    block = thing("nap::UniformStruct", f"{name}_UBO", Name="UBO",
                  Uniforms=[uniform(name, key, value) for key, value in values.items()])
    return [thing("nap::ShaderFromFile", f"{name}Shader", VertShader=f"shaders/{vertex}.vert",
                  FragShader=f"shaders/{name.lower()}.frag"),
            thing("nap::Material", f"{name}Material", Shader=f"{name}Shader", Uniforms=[block],
                  **members)]


def plane(name: str, side: float, cells: int) -> Json:
    return thing("nap::PlaneMesh", name, **MESH_MODES | {"CullMode": "None"},
                 Size=vector((side, side)), Rows=cells, Columns=cells)


def texture(name: str, width: int = WIDTH, height: int = HEIGHT) -> Json:
    return thing("nap::RenderTexture2D", name, Width=width, Height=height, Format="RGBA8")


def make(folder: Path) -> None:
    (folder / "shaders").mkdir(exist_ok=True)
    for name, text in SHADERS.items():
        (folder / "shaders" / name).write_text(text, "utf-8")
    samplers = [thing("nap::Sampler2D", f"Finish_{name}", Name=name, Texture=read)
                for name, read in (("sharp", "WorldTexture"), ("blurred", "GlowTexture"))]
    write(folder / "tides.json", [
        group("Materials", [
            *shaded("Sea", "sea", {"troughColor": "1f5fe0", "crestColor": "ff5fb0", "height": 1.1,
                                   "lines": 70.0}),
            *shaded("Sun", "plain", {"topColor": "c8a040", "bottomColor": "c02858"}),
            *shaded("Finish", "plain", {"glow": 0.9, "vignette": 1.2}, Samplers=samplers)]),
        group("Meshes", [plane("SeaMesh", 30, 100), plane("SunMesh", 8, 1)]),
        group("Targets", [
            texture("WorldTexture"), texture("GlowTexture"), texture("Unused", 16, 16),
            thing("nap::RenderTarget", "WorldTarget", ColorTexture="WorldTexture", Samples="Four",
                  ClearColor=color("000000ff"))]),
        thing("nap::RenderWindow", "Window", Title="Tides", Width=WIDTH, Height=HEIGHT,
              ClearColor=color("000000ff")),
        entity("Sea", [renderer("SeaRenderer", "SeaMesh", "SeaMaterial")], turn=(-90, 0, 0)),
        entity("Sun", [renderer("SunRenderer", "SunMesh", "SunMaterial")], at=(0, 3.4, -15)),
        thing("nap::Entity", "Effects", Children=[], Components=[
            thing("nap::RenderBloomComponent", "Glow", InputTexture="WorldTexture",
                  OutputTexture="GlowTexture", PassCount=4, Kernel="9x9"),
            thing("nap::RenderToTextureComponent", "Finish", OutputTexture="Unused",
                  MaterialInstance={"Material": "FinishMaterial"})]),
        orbit_camera((0, 3.4, 11), (0, 1.7, 0), 45.0),
        scene(["Sea", "Sun", "Effects", "Camera"]),
    ])
