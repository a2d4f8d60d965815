"""Builds scene files, and writes them as Napkin would."""

import json
import math
import struct
import zlib
from pathlib import Path
from typing import Any, Sequence

Json = dict[str, Any]
Vector = Sequence[float]
# The path to a component, the path to one of its properties, and the value.
Override = tuple[str, str, Any]

MESH_MODES = {"Usage": "Static", "CullMode": "Back", "PolygonMode": "Fill"}


def vector(axes: Vector) -> Json:
    return {name: float(axis) for name, axis in zip("xyzw", axes)}


def channels(code: str) -> list[float]:
    """Of "rrggbb" or "rrggbbaa"."""
    return [round(byte / 255, 3) for byte in bytes.fromhex(code)]


def color(code: str) -> Json:
    return {"Values": channels(code)}


def facing(origin: Vector, target: Vector) -> Vector:
    """The angles that turn -Z, where cameras and lights face, towards the target."""
    x, y, z = (a - b for a, b in zip(origin, target))
    return (-round(math.degrees(math.atan2(y, math.hypot(x, z))), 2),
            round(math.degrees(math.atan2(x, z)), 2), 0)


def thing(type_name: str, name: str, **members: Any) -> Json:
    return {"Type": type_name, "mID": name, **members}


def behavior(kind: str, name: str, **members: Any) -> Json:
    return thing(f"dio::{kind}Component", name, **members)


def action(kind: str, name: str, **members: Any) -> Json:
    return thing(f"dio::{kind}Action", name, **members)


def group(name: str, members: list[Json]) -> Json:
    return thing("nap::ResourceGroup", name, Members=members, Children=[])


def material(name: str, code: str, roughness: float = 0.6, **members: Any) -> Json:
    return thing("dio::Material", name, BaseColor=color(code), Roughness=roughness, **members)


def box(name: str, size: Vector, centre: Vector) -> Json:
    return thing("nap::BoxMesh", name, **MESH_MODES, FlipNormals=False, Size=vector(size),
                 Position=vector(centre), Color=color("ffffffff"))


def sphere(name: str, radius: float, centre: Vector) -> Json:
    return thing("nap::SphereMesh", name, **MESH_MODES, Radius=radius, Rings=17, Sectors=25,
                 Color=color("ffffffff"), Position=vector(centre))


def torus(name: str, radius: float, tube_radius: float) -> Json:
    return thing("nap::TorusMesh", name, Radius=radius, TubeRadius=tube_radius, Segments=64,
                 TubeSegments=12, AngleOffset=0.0, Usage="Static", PolygonMode="Fill",
                 CullMode="Back", Color=color("ffffffff"))


def tube(name: str, radius: float, points: Sequence[Vector], sides: int = 12) -> Json:
    rounded = [vector([round(axis, 3) + 0.0 for axis in point]) for point in points]
    return thing("dio::TubeMesh", name, Points=rounded, Radius=radius, Sides=sides)


def renderer(name: str, mesh: str, material_name: str) -> Json:
    return thing("nap::RenderableMeshComponent", name, Visible=True, Mesh=mesh,
                 MaterialInstance={"Material": material_name})


def spin(name: str, axis: Vector, speed: float) -> Json:
    return thing("nap::RotateComponent", name, Enabled=True,
                 Properties={"Axis": vector(axis), "Speed": speed, "Offset": 0.0})


def instance_properties(holder: str, overrides: Sequence[Override]) -> list[Json]:
    """A number gives a Float, an int an Int32, text a Pointer and a sequence a Vec3."""
    targets: dict[str, list[Json]] = {}
    for component, path, value in overrides:
        if isinstance(value, bool):
            kind = "Bool"
        elif isinstance(value, int):
            kind = "Int32"
        elif isinstance(value, float):
            kind = "Float"
        elif isinstance(value, str):
            kind = "Pointer"
        else:
            kind, value = "Vec3", vector(value)
        suffix = zlib.crc32(f"{holder} {component} {path}".encode())
        held = thing(f"nap::{kind}InstancePropertyValue",
                     f"instanceProp_{kind.lower()}_{suffix:08x}", Value=value)
        targets.setdefault(component, []).append({"Path": path, "Value": held})
    return [{"TargetComponent": component, "TargetAttributes": attributes}
            for component, attributes in targets.items()]


def entity(name: str, components: Sequence[Json] = (), *, at: Vector = (0, 0, 0),
           turn: Vector = (0, 0, 0), children: Sequence[str] = (),
           overrides: Sequence[Override] = ()) -> Json:
    pose = {"Translate": vector(at), "Rotate": vector(turn), "Scale": vector((1, 1, 1)),
            "UniformScale": 1.0}
    transform = thing("nap::TransformComponent", f"{name}Transform", Properties=pose)
    made = thing("nap::Entity", name, Components=[transform, *components], Children=list(children))
    if overrides:
        made["InstanceProperties"] = instance_properties(name, overrides)
    return made


def layout(name: str, placed: Sequence[tuple[str, Vector]], overrides: Sequence[Override] = (),
           components: Sequence[Json] = (), at: Vector = (0, 0, 0)) -> Json:
    """An entity that holds instances of templates, each moved to its place by an override."""
    children = [child for child, _ in placed]
    moves = [(f"./{child}:{children[:index].count(child)}/{child}Transform",
              "Properties/Translate", place) for index, (child, place) in enumerate(placed)]
    return entity(name, components, at=at, children=children, overrides=[*moves, *overrides])


def camera(at: Vector, centre: Vector, field_of_view: float, steering: Json) -> Json:
    lens = {"FieldOfView": field_of_view, "NearClippingPlane": 0.1, "FarClippingPlane": 300.0,
            "GridDimensions": {"x": 1, "y": 1}, "GridLocation": {"x": 0, "y": 0}}
    return entity("Camera", [
        thing("nap::PerspCameraComponent", "CameraLens", Properties=lens),
        thing("nap::PointerInputComponent", "CameraPointer"),
        steering,
    ], at=at, turn=facing(at, centre))


def orbit_camera(at: Vector, centre: Vector, field_of_view: float) -> Json:
    return camera(at, centre, field_of_view, thing(
        "nap::OrbitController", "CameraOrbit", MovementSpeed=0.01, RotateSpeed=0.005,
        PerspCameraComponent="./CameraLens", LimitZoomDistance=True, MinimumZoomDistance=1.0,
        LookAtPosition=vector(centre)))


def follow_camera(target: str, target_at: Vector, offset: Vector, look_offset: Vector,
                  field_of_view: float, smoothing: float) -> Json:
    at, centre = ([a + b for a, b in zip(target_at, way)] for way in (offset, look_offset))
    return camera(at, centre, field_of_view, behavior(
        "FollowCamera", "CameraFollow", Target=target, Offset=vector(offset),
        LookOffset=vector(look_offset), Smoothing=smoothing))


def scene(entries: Sequence[str], overrides: dict[str, list[Override]] | None = None) -> Json:
    return thing("nap::Scene", "Scene", Entities=[
        {"Entity": name,
         "InstanceProperties": instance_properties("Scene", (overrides or {}).get(name, []))}
        for name in entries])


def widen(value: Any) -> Any:
    """Napkin prints each 32-bit float as the double that it widens to."""
    if isinstance(value, float):
        return struct.unpack("f", struct.pack("f", value))[0]
    if isinstance(value, dict):
        return {key: widen(member) for key, member in value.items()}
    if isinstance(value, list):
        return [widen(item) for item in value]
    return value


def write(path: Path, objects: list[Json]) -> None:
    ordered = sorted(objects, key=lambda item: (item["Type"], item["mID"]))
    path.write_text(json.dumps({"Objects": widen(ordered)}, indent=4, ensure_ascii=False), "utf-8")
