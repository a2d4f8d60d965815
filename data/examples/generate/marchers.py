"""The marchers of the Parade example, in metres. Each faces -Z, and is coarse, since there are
thousands."""

import math
from typing import Callable, Sequence

from gltf import Mesh, Point, Surface, linear
from skinning import Clip, Figure, Joint, Vertex

RED, BLUE, WHITE, GREEN, GOLD = "d8342c", "2a5fc4", "f4f1e8", "1f9a62", "ffc22e"
PINK, BLACK, SKIN = "ff6fa5", "23232b", "e2a77f"
HIPS, LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM = range(5)
JOINTS = [("Hips", (0, 0.7, 0), None), ("LeftLeg", (-0.1, 0.7, 0), HIPS),
          ("RightLeg", (0.1, 0.7, 0), HIPS), ("LeftArm", (-0.28, 1.28, 0), HIPS),
          ("RightArm", (0.28, 1.28, 0), HIPS)]
PLAIN = Surface("Plain", "ffffff")

Move = Callable[[float], float]


def unit(way: Sequence[float]) -> Point:
    x, y, z = (round(axis / math.hypot(*way), 4) + 0.0 for axis in way)
    return x, y, z


def paint(mesh: Mesh, joint: int, code: str, centre: Point | None = None) -> list[Vertex]:
    """Its faces are flat, or else round about `centre`."""
    points = [(round(x, 4) + 0.0, round(y, 4) + 0.0, round(z, 4) + 0.0)
              for x, y, z in mesh.triangles[PLAIN]]
    corners = []
    for first in range(0, len(points), 3):
        a, b, c = points[first:first + 3]
        u, v = ([end - start for start, end in zip(a, other)] for other in (b, c))
        face = [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]
        for point in (a, b, c):
            normal = face if centre is None else [p - q for p, q in zip(point, centre)]
            corners.append(Vertex(point, unit(normal), ((joint, 1.0),), tuple(linear(code))))
    return corners


def block(joint: int, code: str, size: Point, centre: Point) -> list[Vertex]:
    mesh = Mesh("")
    mesh.box(PLAIN, centre, size)
    return paint(mesh, joint, code)


def ball(joint: int, code: str, radius: float, centre: Point, rings: int) -> list[Vertex]:
    mesh = Mesh("")
    angles = [math.pi * ring / rings for ring in range(rings + 1)]
    mesh.lathe(PLAIN, centre, 1, [(round(radius * math.sin(angle), 6), -radius * math.cos(angle))
                                  for angle in angles], rings + 3)
    return paint(mesh, joint, code, centre)


def drum() -> list[Vertex]:
    mesh = Mesh("")
    mesh.lathe(PLAIN, (0, 0.8, -0.36), 1, [(0.22, -0.13), (0.22, 0.13)], 6)
    return paint(mesh, HIPS, GOLD)


def wave(middle: float, reach: float, beats: int = 1) -> Move:
    return lambda share: middle + reach * math.sin(math.tau * beats * share)


def marcher(name: str, coat: str, extras: list[Vertex], left: Move = wave(0, -35),
            right: Move = wave(0, 35)) -> tuple[str, Figure]:
    """A march is two steps in a second, which cover about 1.3 m."""
    body = [*block(HIPS, coat, (0.44, 0.68, 0.27), (0, 1.0, 0)),
            *ball(HIPS, SKIN, 0.17, (0, 1.49, 0), 3)]
    for side, leg, arm in ((-1, LEFT_LEG, LEFT_ARM), (1, RIGHT_LEG, RIGHT_ARM)):
        body += block(leg, BLACK, (0.16, 0.72, 0.18), (0.1 * side, 0.36, 0))
        body += block(arm, coat, (0.11, 0.58, 0.13), (0.28 * side, 1.04, 0))
    march = Clip("March", 1.0, {LEFT_LEG: wave(0, 28), RIGHT_LEG: wave(0, -28), LEFT_ARM: left,
                                RIGHT_ARM: right},
                 {HIPS: lambda share: 0.035 * (math.cos(2 * math.tau * share) - 1)})
    wait = Clip("Wait", 3.0, {LEFT_ARM: wave(0, 4), RIGHT_ARM: wave(0, -2)},
                {HIPS: wave(0, 0.006)})
    joints = [Joint(name + joint, at, parent) for joint, at, parent in JOINTS]
    return name, Figure(f"{name}Figure", Surface(f"{name}Cloth", "ffffff", 0.85), joints,
                        body + extras, [march, wait])


def cap(code: str) -> list[Vertex]:
    return block(HIPS, code, (0.3, 0.1, 0.32), (0, 1.63, -0.01))


def list_marchers() -> dict[str, Figure]:
    return dict([
        marcher("Guard", RED, block(HIPS, BLACK, (0.26, 0.36, 0.26), (0, 1.72, 0.02))),
        marcher("Sailor", BLUE, cap(WHITE)),
        marcher("Drummer", WHITE, cap(RED) + drum(), wave(68, 14, 2), wave(68, -14, 2)),
        marcher("FlagBearer", GREEN, block(RIGHT_ARM, BLACK, (0.04, 2.4, 0.04), (0.3, 1.9, -0.09)) +
                block(RIGHT_ARM, GOLD, (0.02, 0.55, 0.85), (0.3, 2.8, 0.35)), right=wave(-4, 3)),
        marcher("BalloonSeller", GOLD,
                block(RIGHT_ARM, WHITE, (0.015, 1.9, 0.015), (0.3, 1.75, -0.08)) +
                ball(RIGHT_ARM, PINK, 0.3, (0.3, 2.95, -0.08), 6), right=wave(-6, 5)),
    ])
