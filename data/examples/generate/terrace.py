"""The Terrace example: metal, glaze and stone under a sunset, with bloom and ambient occlusion."""

import math
from itertools import groupby
from pathlib import Path

from napkin import (MESH_MODES, Json, Vector, box, color, entity, facing, group, layout, material,
                    orbit_camera, renderer, scene, spin, thing, torus, write)

WIDTH, HEIGHT = 768, 384
SUN = (-0.80, 0.26, -0.54)
# The sky's linear color at some heights, from straight down, where the paving is, to straight up.
SKY = [(-1.0, (0.22, 0.16, 0.15)), (-0.5, (0.20, 0.15, 0.15)), (-0.2, (0.04, 0.06, 0.11)),
       (-0.05, (0.08, 0.09, 0.17)), (-0.002, (0.30, 0.20, 0.22)), (0.0, (0.95, 0.40, 0.16)),
       (0.07, (0.58, 0.29, 0.24)), (0.22, (0.13, 0.19, 0.42)), (1.0, (0.06, 0.16, 0.42))]
# Each ball's place, radius, color, roughness and metalness.
BALLS = {"Chrome": ((0, 1.35, 0), 0.75, "f2f2f2", 0.04, 1.0),
         "Gold": ((-2.3, 0.55, 1.5), 0.55, "ffd27a", 0.22, 1.0),
         "Copper": ((2.5, 0.5, 1.2), 0.5, "f7b398", 0.45, 1.0),
         "Glaze": ((1.35, 0.36, 2.5), 0.36, "0f7f8c", 0.08, 0.0),
         "Clay": ((-1.15, 0.3, 2.6), 0.3, "c4502f", 0.9, 0.0)}


def mix(one: Vector, other: Vector, share: float) -> Vector:
    return [a + (b - a) * min(max(share, 0), 1) for a, b in zip(one, other)]


def measure_clouds(x: float, y: float, z: float) -> float:
    """From 0 to 1: waves on a dome that is flatter than the sky."""
    across, along = x / (y + 0.18), z / (y + 0.18)
    waves = sum(math.sin(1.9 ** n * (across * math.cos(n * 2.4) + along * math.sin(n * 2.4))
                         + 1.5 * math.sin(1.7 ** n * along + n)) / 1.7 ** n for n in range(5))
    return min(max(waves - 0.45, 0), 1) * min(y * 9, 1)


def measure_sky(around: float, y: float) -> Vector:
    level = math.sqrt(1 - y * y)
    x, z = level * math.cos(around), level * math.sin(around)
    off_sun = math.dist((x, y, z), SUN)
    (low, below), (high, above) = next(pair for pair in zip(SKY, SKY[1:]) if y <= pair[1][0])
    light = mix(below, above, (y - low) / (high - low))
    if y > 0:
        light = mix(light, mix((1.5, 0.7, 0.4), (0.62, 0.42, 0.46), off_sun / 1.3),
                    0.8 * measure_clouds(x, y, z))
        glow = 1.0 * math.exp(-6 * off_sun) + 40 * math.exp(-(off_sun / 0.025) ** 2)
        light = [channel + glow * tint for channel, tint in zip(light, (1, 0.5, 0.2))]
    hills = 0.022 + 0.02 * math.sin(3 * around + 1) + 0.012 * math.sin(8 * around)
    hills += 0.004 * math.sin(23 * around)
    return mix(light, (0.15, 0.11, 0.18), min(hills - y, y + 0.006) * 120)


def encode_pixel(light: Vector) -> list[int]:
    exponent = math.frexp(max(light))[1]
    return [int(math.ldexp(channel, 8 - exponent)) for channel in light] + [exponent + 128]


def pack_channel(values: list[int]) -> bytes:
    """Runs of one value, and between them stretches as they are."""
    runs = [list(run) for _, run in groupby(values)]
    packed: list[int] = []
    for long, alike in groupby(runs, lambda run: len(run) > 2):
        pieces = list(alike) if long else [[value for run in alike for value in run]]
        for piece in pieces:
            for start in range(0, len(piece), 127):
                part = piece[start:start + 127]
                packed += [128 + len(part), part[0]] if long else [len(part), *part]
    return bytes(packed)


def write_sky(path: Path) -> None:
    data = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {HEIGHT} +X {WIDTH}\n".encode()
    for row in range(HEIGHT):
        y = math.cos(math.pi * (row + 0.5) / HEIGHT)
        pixels = [encode_pixel(measure_sky(math.tau * ((column + 0.5) / WIDTH - 0.5), y))
                  for column in range(WIDTH)]
        data += bytes([2, 2, *divmod(WIDTH, 256)])
        data += b"".join(pack_channel(list(channel)) for channel in zip(*pixels))
    path.write_bytes(data)


def ball(name: str) -> list[Json]:
    at, radius, code, roughness, metallic = BALLS[name]
    return [
        thing("nap::SphereMesh", f"{name}Mesh", **MESH_MODES, Radius=radius, Rings=49, Sectors=65),
        material(f"{name}Finish", code, roughness, Metallic=metallic),
        entity(name, [renderer(f"{name}Ball", f"{name}Mesh", f"{name}Finish")], at=at),
    ]


def stonework() -> list[Json]:
    blocks = {"Floor": ((13, 1, 13), (0, -0.56, 1.5)), "LowStep": ((3, 0.2, 3), (0, 0.1, 0)),
              "Step": ((2.3, 0.2, 2.3), (0, 0.3, 0)), "TopStep": ((1.6, 0.2, 1.6), (0, 0.5, 0)),
              "Parapet": ((13, 0.65, 0.4), (0, 0.225, -4.8)),
              "Lintel": ((10.6, 0.4, 0.7), (0, 3.8, -3.6))}
    pillar = {"Shaft": ((0.5, 3.6, 0.5), (0, 1.8, 0)), "Foot": ((0.8, 0.25, 0.8), (0, 0.125, 0)),
              "Capital": ((0.8, 0.15, 0.8), (0, 3.525, 0))}
    slab = {"Slab": ((1.56, 0.1, 1.56), (0, -0.05, 0))}
    return [
        group("Stonework", [box(f"{name}Mesh", *block)
                            for name, block in (blocks | pillar | slab).items()]),
        material("Slate", "a39a96", 0.55),
        entity("Slab", [renderer("SlabStone", "SlabMesh", "Slate")]),
        layout("Row", [("Slab", (1.6 * x - 5.6, 0, 0)) for x in range(8)]),
        layout("Paving", [("Row", (0, 0, 1.6 * z - 4.1)) for z in range(8)]),
        material("Stone", "d9cfc2", 0.85),
        entity("Pillar", [renderer(name, f"{name}Mesh", "Stone") for name in pillar]),
        layout("Terrace", [("Pillar", (x, 0, -3.6)) for x in (-4.8, -2.2, 2.2, 4.8)],
               components=[renderer(name, f"{name}Mesh", "Stone") for name in blocks]),
    ]


def make(folder: Path) -> None:
    write_sky(folder / "sunset.hdr")
    write(folder / "terrace.json", [
        *stonework(),
        *(part for name in BALLS for part in ball(name)),
        thing("nap::ImageFromFile", "Sunset", ImagePath="sunset.hdr"),
        entity("Evening", [
            thing("dio::EnvironmentComponent", "Sky", Image="Sunset", ToneMapping="Filmic",
                  Bloom=0.5, AmbientOcclusion=1.5, OcclusionRadius=0.8),
            thing("nap::DirectionalLightComponent", "Sun", Color=color("ffc080"), Intensity=3.6,
                  CastShadows=True, ShadowMapSize=2048),
        ], at=(0, 5, 0), turn=facing(SUN, (0, 0, 0))),
        torus("HaloMesh", 1.05, 0.022),
        material("HaloGlow", "202020", Emission=color("35c8ff"), EmissionStrength=14.0),
        entity("Halo", [renderer("HaloRing", "HaloMesh", "HaloGlow"),
                        spin("HaloSpin", (0.3, 1, 0), 0.06)], at=(0, 1.35, 0), turn=(68, 0, 16)),
        entity("Title", [thing("dio::TextComponent", "TitleText", Text="Terrace", Font="Serif Bold",
                               Size=0.6, OutlineWidth=0.05, OutlineColor=color("2b1d33ff"))],
               at=(0, 2.95, -3.6)),
        orbit_camera((3.1, 1.9, 7.2), (0, 1.3, 0), 42.0),
        scene(["Camera", "Evening", "Terrace", "Paving", *BALLS, "Halo", "Title"]),
    ])
