"""A writer of binary glTF for a figure: one mesh that joints bend, and its clips."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

from gltf import Buffer, Point, Surface, describe_surface
from napkin import Json

KEYS = 17  # In each clip, evenly spaced.


@dataclass(frozen=True)
class Joint:
    name: str
    at: Point  # In the figure's space, at rest.
    parent: int | None = None


@dataclass(frozen=True)
class Vertex:
    position: Point
    normal: Point
    weights: tuple[tuple[int, float], ...]  # Up to four joints, each with its share.
    color: tuple[float, ...] = ()  # Linear.


@dataclass
class Clip:
    """Each function gets the share of the clip that has passed, and serves the joint of its key."""
    name: str
    seconds: float
    swings: dict[int, Callable[[float], float]]  # Degrees about X.
    lifts: dict[int, Callable[[float], float]] = field(default_factory=dict)  # Along Y.


@dataclass
class Figure:
    name: str
    surface: Surface
    joints: list[Joint]
    corners: list[Vertex]  # Three for each triangle.
    clips: list[Clip]

    def locate(self, index: int) -> list[float]:
        """Where a joint rests in its parent."""
        joint = self.joints[index]
        origin = (0, 0, 0) if joint.parent is None else self.joints[joint.parent].at
        return [round(a - b, 5) for a, b in zip(joint.at, origin)]

    def index_vertices(self) -> tuple[list[Vertex], list[int]]:
        numbers = {vertex: index for index, vertex in enumerate(dict.fromkeys(self.corners))}
        return list(numbers), [numbers[corner] for corner in self.corners]


def swing(degrees: float) -> list[float]:
    half = math.radians(degrees) / 2
    return [round(math.sin(half), 6), 0.0, 0.0, round(math.cos(half), 6)]


def describe_mesh(buffer: Buffer, figure: Figure) -> Json:
    vertices, indices = figure.index_vertices()
    shares = [(*vertex.weights, *[(0, 0.0)] * 3)[:4] for vertex in vertices]
    attributes = {
        "POSITION": buffer.store([vertex.position for vertex in vertices], ranged=True),
        "NORMAL": buffer.store([vertex.normal for vertex in vertices]),
        "JOINTS_0": buffer.store([[joint for joint, _ in four] for four in shares], "H"),
        "WEIGHTS_0": buffer.store([[weight for _, weight in four] for four in shares])}
    if vertices[0].color:
        attributes["COLOR_0"] = buffer.store([vertex.color for vertex in vertices])
    return {"name": figure.name, "primitives": [{
        "attributes": attributes, "material": 0,
        "indices": buffer.store([[index] for index in indices], "H")}]}


def describe_clip(buffer: Buffer, figure: Figure, clip: Clip) -> Json:
    shares = [key / (KEYS - 1) for key in range(KEYS)]
    times = buffer.store([[share * clip.seconds] for share in shares], ranged=True)
    tracks = [(joint, "rotation", [swing(move(share)) for share in shares])
              for joint, move in clip.swings.items()]
    for joint, move in clip.lifts.items():
        x, y, z = figure.locate(joint)
        tracks.append((joint, "translation", [[x, round(y + move(one), 5), z] for one in shares]))
    return {"name": clip.name,
            "samplers": [{"input": times, "output": buffer.store(keys)} for _, _, keys in tracks],
            "channels": [{"sampler": index, "target": {"node": joint + 1, "path": path}}
                         for index, (joint, path, _) in enumerate(tracks)]}


def write_figure(path: Path, figure: Figure) -> None:
    """The root holds the mesh, and the joints follow it."""
    buffer = Buffer()
    nodes: list[Json] = [{"name": figure.name, "mesh": 0, "skin": 0}]
    for index, joint in enumerate(figure.joints):
        nodes[0 if joint.parent is None else joint.parent + 1].setdefault(
            "children", []).append(len(nodes))
        nodes.append({"name": joint.name, "translation": figure.locate(index)})
    binds = buffer.store([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(0 - axis for axis in joint.at), 1]
                          for joint in figure.joints])
    buffer.write_glb(
        path, nodes=nodes, meshes=[describe_mesh(buffer, figure)],
        materials=[describe_surface(figure.surface)],
        skins=[{"joints": list(range(1, len(nodes))), "inverseBindMatrices": binds}],
        animations=[describe_clip(buffer, figure, clip) for clip in figure.clips])
