"""Just enough modelling to make the examples' models, and a writer of binary glTF."""

import json
import math
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Sequence

from napkin import Json, Vector, channels, color, entity, group, material, renderer, thing

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Surface:
    name: str
    code: str
    roughness: float = 0.6
    metallic: float = 0.0
    opacity: float = 1.0
    emission: str = "000000"


@dataclass
class Mesh:
    """Triangles by surface. They have no normals: the importer makes those."""
    name: str
    triangles: dict[Surface, list[Point]] = field(default_factory=dict)

    def polygon(self, surface: Surface, points: Sequence[Point]) -> None:
        """Convex, and anticlockwise from the front."""
        for index in range(1, len(points) - 1):
            corners = [points[0], points[index], points[index + 1]]
            if len(set(corners)) == 3:
                self.triangles.setdefault(surface, []).extend(corners)

    def loft(self, rings: Sequence[Sequence[Point]],
             choose: Callable[[Sequence[Point]], Surface]) -> None:
        """Joins closed rings, each anticlockwise as seen from the next, and caps the ends."""
        faces = [list(reversed(rings[0])), list(rings[-1])]
        for near, far in zip(rings, rings[1:]):
            faces += [[near[i - 1], near[i], far[i], far[i - 1]] for i in range(len(near))]
        for face in faces:
            self.polygon(choose(face), face)

    def box(self, surface: Surface, centre: Vector, size: Vector) -> None:
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        self.loft([[(centre[0] + x * size[0] / 2, centre[1] + y * size[1] / 2,
                     centre[2] + z * size[2] / 2) for x, y in corners] for z in (-1, 1)],
                  lambda _: surface)

    def lathe(self, surface: Surface, centre: Vector, axis: int,
              profile: Sequence[tuple[float, float]], sides: int = 24) -> None:
        """Sweeps pairs of a radius and a distance along the axis around it."""
        def point(radius: float, along: float, side: int) -> Point:
            angle = math.tau * side / sides
            offset = [along, radius * math.cos(angle), radius * math.sin(angle)]
            x, y, z = (centre[i] + offset[(i - axis) % 3] for i in range(3))
            return x, y, z
        self.loft([[point(radius, along, side) for side in range(sides)]
                   for radius, along in profile], lambda _: surface)

    def cushion(self, surface: Surface, centre: Vector, size: Vector, lean: float = 0,
                roundness: float = 0.4) -> None:
        """Between a box and, with a roundness of 1, an ellipsoid. It leans its top towards -Z."""
        def point(ring: int, side: int) -> Point:
            along, around = math.pi * (ring / 10 - 0.5), math.tau * side / 16
            width = bulge(math.cos(along), roundness)
            y = size[1] / 2 * width * bulge(math.sin(around), roundness)
            return (centre[0] + size[0] / 2 * width * bulge(math.cos(around), roundness),
                    centre[1] + y,
                    centre[2] + size[2] / 2 * bulge(math.sin(along), roundness) - lean * y)
        self.loft([[point(ring, side) for side in range(16)] for ring in range(11)],
                  lambda _: surface)


@dataclass
class Node:
    name: str
    mesh: Mesh | None = None
    at: Point = (0, 0, 0)
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> list["Node"]:
        return [self] + [node for child in self.children for node in child.walk()]

    def meshes(self) -> list[Mesh]:
        return list({node.mesh.name: node.mesh for node in self.walk() if node.mesh}.values())

    def surfaces(self) -> list[Surface]:
        return list(dict.fromkeys(key for mesh in self.meshes() for key in mesh.triangles))


def bulge(value: float, power: float) -> float:
    return math.copysign(math.pow(abs(round(value, 9)), power), value)


def linear(code: str) -> list[float]:
    return [round(c / 12.92 if c <= 0.04045 else math.pow((c + 0.055) / 1.055, 2.4), 5)
            for c in channels(code)]


def describe_surface(surface: Surface) -> Json:
    return {"name": surface.name, "emissiveFactor": linear(surface.emission),
            "alphaMode": "BLEND" if surface.opacity < 1 else "OPAQUE",
            "pbrMetallicRoughness": {"baseColorFactor": [*linear(surface.code), surface.opacity],
                                     "metallicFactor": surface.metallic,
                                     "roughnessFactor": surface.roughness}}


@dataclass
class Buffer:
    """The numbers of one file."""
    binary: bytearray = field(default_factory=bytearray)
    views: list[Json] = field(default_factory=list)
    accessors: list[Json] = field(default_factory=list)

    def store(self, rows: Sequence[Sequence[float]], code: str = "f", ranged: bool = False) -> int:
        """Returns an accessor of floats, or with the code "H" of shorts."""
        row_format = f"<{len(rows[0])}{code}"
        data = b"".join(struct.pack(row_format, *row) for row in rows)
        accessor = {"bufferView": len(self.views), "componentType": {"f": 5126, "H": 5123}[code],
                    "type": {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}"),
                    "count": len(rows)}
        if ranged:
            axes = list(zip(*struct.iter_unpack(row_format, data)))
            accessor |= {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        self.accessors.append(accessor)
        self.views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary.extend(data + bytes(-len(data) % 4))
        return len(self.accessors) - 1

    def write_glb(self, path: Path, **members: Any) -> None:
        """The first of the nodes is the root."""
        text = json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], **members,
            "accessors": self.accessors, "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.binary)}],
        }, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text +
                  struct.pack("<I4s", len(self.binary), b"BIN") + self.binary)
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def write_glb(path: Path, root: Node) -> None:
    buffer = Buffer()

    def primitive(surface: Surface, corners: list[Point]) -> Json:
        rounded = [tuple(round(axis, 4) + 0.0 for axis in corner) for corner in corners]
        numbers = {point: index for index, point in enumerate(dict.fromkeys(rounded))}
        return {"attributes": {"POSITION": buffer.store(list(numbers), ranged=True)},
                "indices": buffer.store([[numbers[point]] for point in rounded], "H"),
                "material": root.surfaces().index(surface)}

    def describe_node(node: Node) -> Json:
        described: Json = {"name": node.name, "translation": node.at}
        if node.mesh:
            described["mesh"] = root.meshes().index(node.mesh)
        if node.children:
            described["children"] = [root.walk().index(child) for child in node.children]
        return described

    meshes = [{"name": mesh.name,
               "primitives": [primitive(*item) for item in mesh.triangles.items()]}
              for mesh in root.meshes()]
    buffer.write_glb(path, nodes=[describe_node(node) for node in root.walk()], meshes=meshes,
                     materials=[describe_surface(surface) for surface in root.surfaces()])


def add_model(path: Path, root: Node) -> list[Json]:
    """Writes the model, and returns the objects that importing it amounts to."""
    write_glb(path, root)
    resources = [thing("dio::Model", f"{root.name}Model", Path=path.name)]
    for surface in root.surfaces():
        resources.append(material(surface.name, surface.code, surface.roughness,
                                  Metallic=surface.metallic, Opacity=surface.opacity,
                                  Emission=color(surface.emission)))
    for mesh in root.meshes():
        for index, surface in enumerate(mesh.triangles):
            part = mesh.name if len(mesh.triangles) == 1 else f"{mesh.name}-{index}"
            resources.append(thing("dio::ModelMesh", f"{mesh.name}{surface.name}Mesh",
                                   Model=f"{root.name}Model", Part=part))
    entities = [
        entity(node.name, [renderer(node.name + surface.name, f"{node.mesh.name}{surface.name}Mesh",
                                    surface.name) for surface in node.mesh.triangles]
               if node.mesh else [], at=node.at, children=[child.name for child in node.children])
        for node in root.walk()]
    return [group(f"{root.name}Assets", resources), *entities]
