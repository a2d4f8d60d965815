"""Scenes of flat colours under a known camera, and where their points show in the viewport."""

import math

from PIL import ImageChops

from driver import BIN, desktop, entity, find_object

PROBE = BIN.parent / "tests/viewport/probe.so"
RED, GREEN, BLUE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (64, 64, 64)
SELECTED, HOVERED = (255, 158, 41), (255, 235, 92)
GIZMO_PIXELS = 90
YAW, PITCH, DISTANCE, FIELD_OF_VIEW = math.radians(30), math.radians(30), 12, 40

RIGHT = (math.cos(YAW), 0, -math.sin(YAW))
UP = (-math.sin(YAW) * math.sin(PITCH), math.cos(PITCH), -math.cos(YAW) * math.sin(PITCH))
BACK = (math.sin(YAW) * math.cos(PITCH), math.sin(PITCH), math.cos(YAW) * math.cos(PITCH))


def along(point, direction, distance=1):
    return tuple(a + b * distance for a, b in zip(point, direction))


def dot(first, second):
    return sum(a * b for a, b in zip(first, second))


def vector(numbers):
    return dict(zip("xyz", map(float, numbers)))


def pose(name, at=(0, 0, 0), turn=(0, 0, 0), scale=(1, 1, 1)):
    return {
        "Type": "nap::TransformComponent",
        "mID": f"{name}Transform",
        "Properties": {
            "Translate": vector(at), "Rotate": vector(turn), "Scale": vector(scale),
            "UniformScale": 1.0,
        },
    }


def read_pose(saved, name, member):
    value = find_object(saved, f"{name}Transform")["Properties"][member]
    return tuple(value[axis] for axis in "xyz") if isinstance(value, dict) else value


def block(name, color, at=(0, 0, 0), *components, **placing):
    return entity(name, pose(name, at, **placing), {
        "Type": "nap::RenderableMeshComponent",
        "mID": f"{name}Renderer",
        "Mesh": "Cube",
        "MaterialInstance": {"Material": "Flat"},
        "Color": {"Values": [channel / 255 for channel in color] + [1.0]},
    }, *components)


BASICS = [
    {"Type": "nap::BoxMesh", "mID": "Cube"},
    {"Type": "dio::Material", "mID": "Flat", "Unlit": True},
    entity(
        "Eye",
        pose("Eye", along((0, 0, 0), BACK, DISTANCE), (-math.degrees(PITCH), math.degrees(YAW), 0)),
        {"Type": "nap::PerspCameraComponent", "mID": "Lens",
         "Properties": {"FieldOfView": float(FIELD_OF_VIEW)}},
    ),
]


def mask(image, color, tolerance=12):
    red, green, blue = (
        band.point([255 * (abs(level - wanted) <= tolerance) for level in range(256)])
        for band, wanted in zip(image.split(), color)
    )
    return ImageChops.darker(ImageChops.darker(red, green), blue)


def count(image, color, tolerance=12):
    return mask(image, color, tolerance).histogram()[255]


def is_near(first, second, tolerance):
    return all(abs(a - b) <= tolerance for a, b in zip(first, second))


class Stage:
    """The picture of a scene in a program. `at` holds while it is seen through the camera."""

    def __init__(self, program, name="Viewport"):
        self.program = program
        self.box = program.find(name, role="image").box
        self.focal_length = self.box.height / 2 / math.tan(math.radians(FIELD_OF_VIEW) / 2)

    def look_through_camera(self):
        self.program.key("0")
        self.program.find("Through “Eye”")

    def at(self, point):
        scale = self.focal_length / (DISTANCE - dot(point, BACK))
        return (round(self.box.x + self.box.width / 2 + dot(point, RIGHT) * scale),
                round(self.box.y + self.box.height / 2 - dot(point, UP) * scale))

    def on_gizmo(self, origin, direction):
        """The point of the world that lies so many of the gizmo's lengths from its origin."""
        pixel = (DISTANCE - dot(origin, BACK)) / self.focal_length
        return along(origin, direction, GIZMO_PIXELS * self.program.scale * pixel)

    def picture(self):
        return desktop.capture(self.box)

    def find_color(self, color):
        """The left, top, right and bottom of the pixels of that colour, on the screen."""
        found = mask(self.picture(), color).getbbox()
        return found and along(found, self.box[:2] * 2)

    def wait_color(self, point, color):
        self.program.wait(lambda: is_near(self.program.pixel(point), color, 12),
                          f"{color} at {point}")

    def wait_count(self, color, condition, tolerance=12):
        self.program.wait(lambda: condition(count(self.picture(), color, tolerance)),
                          f"the amount of {color} to change")
