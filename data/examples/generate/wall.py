"""The Show example's video wall, and its clip, which diorama-tool renders from a shader."""

import subprocess
import tempfile
from pathlib import Path

import tides
from napkin import (MESH_MODES, Json, box, color, entity, material, renderer, scene, thing, vector,
                    write)

CLIP = "rings.webm"
WIDTH, HEIGHT = 384, 144
RATE, SECONDS = 25, 2
RINGS = f"""#version 450 core

uniform UBO {{
  float elapsedTime;
}} ubo;

in vec2 uv;
out vec4 out_Color;

void main() {{
  const float turn = 6.2831853;
  float phase = turn * ubo.elapsedTime / {SECONDS}.0;
  vec2 at = (uv - 0.5) * vec2({WIDTH}.0 / {HEIGHT}.0, 1.0);
  float away = length(at) + 0.025 * sin(3.0 * at.x + phase) * cos(4.0 * at.y - phase);
  float ring = pow(0.5 + 0.5 * cos(turn * 2.5 * away - phase), 4.0);
  vec3 tint = mix(vec3(1.0, 0.55, 0.2), vec3(0.3, 0.25, 1.0), smoothstep(0.1, 1.1, away));
  out_Color = vec4(tint * (0.12 + 0.88 * ring) * (1.0 - 0.45 * away), 1.0);
}}
"""


def make_clip(folder: Path, tool: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        studio = Path(name)
        (studio / "shaders").mkdir()
        (studio / "shaders/plain.vert").write_text(tides.SHADERS["plain.vert"], "utf-8")
        (studio / "shaders/rings.frag").write_text(RINGS, "utf-8")
        write(studio / "clip.json", [
            *tides.shaded("Rings", "plain", {}), tides.texture("Picture", WIDTH, HEIGHT),
            entity("Paint", [thing("nap::RenderToTextureComponent", "Fill", OutputTexture="Picture",
                                   MaterialInstance={"Material": "RingsMaterial"})]),
            scene(["Paint"])])
        subprocess.run([tool, "render", studio / "clip.json", "--show", "Picture", "--dt",
                        f"1/{RATE}", "--frames", str(RATE * SECONDS), "-o", folder / CLIP],
                       check=True)


def objects(fader: Json) -> list[Json]:
    """The video is the material's emission, which `fader` scales."""
    size = (12.0, 12.0 * HEIGHT / WIDTH)
    return [
        thing("nap::VideoPlayer", "Rings", Loop=True, VideoIndex=0, Speed=1.0,
              VideoFiles=[thing("nap::VideoFile", "RingsFile", Path=CLIP)]),
        tides.texture("WallTexture", WIDTH, HEIGHT),
        thing("nap::PlaneMesh", "WallMesh", **MESH_MODES, Size=vector(size)),
        box("WallFrameMesh", (size[0] + 0.2, size[1] + 0.2, 0.2), (0, 0, -0.11)),
        material("WallGlow", "000000", Emission=color("ffffff"), EmissionStrength=3.0,
                 EmissionTexture="WallTexture"),
        entity("Wall", [
            thing("nap::RenderVideoComponent", "WallVideo", VideoPlayer="Rings",
                  OutputTexture="WallTexture"),
            renderer("WallScreen", "WallMesh", "WallGlow"),
            renderer("WallFrame", "WallFrameMesh", "Metal"), fader,
        ], at=(0, size[1] / 2 + 0.1, -7.0)),
    ]
