"""The models and sounds of the Platformer example, in metres."""

import math
import struct
import wave
from pathlib import Path
from typing import Sequence

from gltf import Mesh, Node, Point, Surface, bulge
from marchers import PLAIN, paint, wave as sway
from skinning import Clip, Figure, Joint, Vertex

RATE = 22050
ISLAND = 4.0  # Its width and its depth.
GRASS, SOIL, ROCK = (Surface("Grass", "6fcf4f", 0.95), Surface("Soil", "c68a52", 0.95),
                     Surface("Rock", "8f6a55", 0.95))
BARK, LEAVES = Surface("Bark", "8a5a3a", 0.9), Surface("Leaves", "2fa865", 0.9)
WOOD, STEEL = Surface("Wood", "e9a94f", 0.8), Surface("Steel", "e4e8f2", 0.3)
GOLD = Surface("Gold", "ffc81e", 0.35, emission="6a4300")
CLOTH = Surface("Cloth", "f0403c", 0.8, emission="400808")
MIST = Surface("Mist", "ffffff", 1.0, emission="9aa6b8")
BODY, LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM, EARS = range(6)


def island() -> Mesh:
    def ring(share: float, height: float) -> list[Point]:
        reach = share * ISLAND / 2
        angles = [math.tau * (side + 0.5) / 32 for side in range(32)]
        return [(reach * bulge(math.sin(angle), 0.2), height, reach * bulge(math.cos(angle), 0.2))
                for angle in angles]

    def choose(face: Sequence[Point]) -> Surface:
        lowest = min(y for _, y, _ in face)
        return GRASS if lowest > -0.4 else SOIL if lowest > -1.2 else ROCK

    mesh = Mesh("Island")
    mesh.loft([ring(0.15, -2.9), ring(0.5, -2.3), ring(0.8, -1.15), ring(0.94, -0.95),
               ring(0.95, -0.36), ring(1, -0.34), ring(1, -0.06), ring(0.98, 0)], choose)
    return mesh


def kit() -> Node:
    """Each child is a template of its own."""
    tree, coin, spikes, flag, raft, cloud, bush = (
        Mesh(name) for name in ("Tree", "Disc", "Spikes", "Flag", "Raft", "Cloud", "Bush"))
    tree.lathe(BARK, (0, 0, 0), 1, [(0.18, 0), (0.13, 1.1)], 8)
    for radius, height in ((0.85, 0.8), (0.68, 1.45), (0.48, 2.05)):
        tree.lathe(LEAVES, (0, height, 0), 1, [(radius, 0), (0, 1.3 * radius)], 9)
    coin.lathe(GOLD, (0, 0, 0), 2, [(0.2, -0.025), (0.22, -0.05), (0.3, -0.05), (0.3, 0.05),
                                    (0.22, 0.05), (0.2, 0.025)], 20)
    spikes.box(CLOTH, (0, 0.04, 0), (0.9, 0.08, 3.6))
    for row in range(9):
        for side in (-0.2, 0.2):
            spikes.lathe(STEEL, (side, 0.08, 0.4 * row - 1.6), 1, [(0.15, 0), (0, 0.42)], 8)
    flag.lathe(STEEL, (0, 0, 0), 1, [(0.3, 0), (0.25, 0.15), (0.05, 0.16), (0.05, 2.9)], 12)
    flag.cushion(GOLD, (0, 2.98, 0), (0.24, 0.24, 0.24), roundness=1)
    flag.loft([[(0.05, 2.0, z), (1.3, 2.42, z), (0.05, 2.84, z)] for z in (-0.02, 0.02)],
              lambda _: CLOTH)
    for plank in range(5):
        raft.box(WOOD, (0.5 * plank - 1, -0.08, 0), (0.46, 0.16, 2.4))
    for z in (-0.8, 0.8):
        raft.box(BARK, (0, -0.25, z), (2.6, 0.18, 0.25))
    for x, y, size in ((0, 0.3, 2.4), (-1.5, 0, 1.7), (1.5, 0, 1.9), (2.6, -0.2, 1.2)):
        cloud.cushion(MIST, (x, y, 0), (size, 0.75 * size, size), roundness=1)
    for x, size in ((0, 0.75), (0.45, 0.5)):
        bush.cushion(LEAVES, (x, 0.2 * size, 0), (size, size, size), roundness=0.9)
    meshes = [island(), tree, coin, spikes, flag, raft, cloud, bush]
    return Node("Kit", children=[Node(mesh.name, mesh) for mesh in meshes])


def blob(joint: int, code: str, centre: Point, size: Point) -> list[Vertex]:
    mesh = Mesh("")
    angles = [math.pi * ring / 7 for ring in range(8)]
    mesh.loft([[(centre[0] + size[0] / 2 * round(math.sin(angle), 9) * math.sin(side * math.pi / 6),
                 centre[1] - size[1] / 2 * math.cos(angle),
                 centre[2] + size[2] / 2 * round(math.sin(angle), 9) * math.cos(side * math.pi / 6))
                for side in range(12)] for angle in angles], lambda _: PLAIN)
    return paint(mesh, joint, code, centre)


def rabbit() -> Figure:
    """It faces +Z."""
    fur, pink, blue, dark = "fff6ea", "ff9db5", "2f7fe0", "23232b"
    corners = [*blob(BODY, blue, (0, 0.5, 0), (0.56, 0.58, 0.5)),
               *blob(BODY, fur, (0, 0.95, 0.02), (0.62, 0.54, 0.56)),
               *blob(BODY, fur, (0, 0.42, -0.28), (0.2, 0.2, 0.2)),
               *blob(BODY, pink, (0, 0.92, 0.3), (0.09, 0.07, 0.07))]
    for side, leg, arm in ((-1, LEFT_LEG, LEFT_ARM), (1, RIGHT_LEG, RIGHT_ARM)):
        corners += [*blob(leg, blue, (0.14 * side, 0.22, 0), (0.19, 0.3, 0.19)),
                    *blob(leg, fur, (0.14 * side, 0.07, 0.06), (0.2, 0.14, 0.34)),
                    *blob(arm, fur, (0.31 * side, 0.53, 0), (0.14, 0.34, 0.14)),
                    *blob(BODY, dark, (0.14 * side, 1.01, 0.255), (0.07, 0.11, 0.06)),
                    *blob(EARS, fur, (0.13 * side, 1.38, 0), (0.17, 0.5, 0.12)),
                    *blob(EARS, pink, (0.13 * side, 1.38, 0.035), (0.09, 0.36, 0.07))]
    joints = [Joint("Torso", (0, 0.35, 0)), Joint("LeftLeg", (-0.14, 0.35, 0), BODY),
              Joint("RightLeg", (0.14, 0.35, 0), BODY), Joint("LeftArm", (-0.3, 0.68, 0), BODY),
              Joint("RightArm", (0.3, 0.68, 0), BODY), Joint("Ears", (0, 1.15, 0), BODY)]
    clips = [
        Clip("Idle", 2.0, {EARS: sway(0, 5), LEFT_ARM: sway(0, 6), RIGHT_ARM: sway(0, 6)},
             {BODY: sway(0, 0.008)}),
        Clip("Run", 0.42, {LEFT_LEG: sway(0, 55), RIGHT_LEG: sway(0, -55), LEFT_ARM: sway(0, -50),
                           RIGHT_ARM: sway(0, 50), EARS: sway(-22, 10, 2), BODY: sway(8, 0)},
             {BODY: sway(0.03, 0.03, 2)}),
        Clip("Jump", 0.6, {LEFT_LEG: sway(-45, 0), RIGHT_LEG: sway(40, 0), LEFT_ARM: sway(-130, 0),
                           RIGHT_ARM: sway(-130, 0), EARS: sway(-10, -30)}),
    ]
    return Figure("Rabbit", Surface("Fur", "ffffff", 0.85), joints, corners, clips)


def write_tune(path: Path, notes: Sequence[tuple[float, float, float]]) -> None:
    """Each note slides from one pitch to another, in hertz, for so many seconds."""
    samples, phase = [], 0.0
    for first, last, seconds in notes:
        length = round(seconds * RATE)
        for index in range(length):
            share = index / length
            phase += math.tau * (first + (last - first) * share) / RATE
            level = min(index / 60, 1) * (1 - share)
            samples.append(round(8000 * level * (math.sin(phase) + math.sin(3 * phase) / 4)))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


TUNES = {
    "Coin": [(988, 988, 0.07), (1319, 1319, 0.25)],
    "Jump": [(260, 620, 0.16)],
    "Ouch": [(440, 110, 0.45)],
    "Goal": [(523, 523, 0.12), (659, 659, 0.12), (784, 784, 0.12), (1047, 1047, 0.45)],
}
