"""An open car that faces +Z, and a town house whose front faces +Z. Both stand on Y = 0."""

import math
from typing import Sequence

from gltf import Mesh, Node, Point, Surface, bulge

PAINT = Surface("Paint", "d3242c", 0.25)
CHROME = Surface("Chrome", "f0f2f5", 0.3, metallic=0.6)
RUBBER = Surface("Rubber", "1c1d21", 0.85)
CREAM = Surface("Cream", "f3e9d2", 0.5)
LEATHER = Surface("Leather", "c98f52", 0.55)
CARPET = Surface("Carpet", "3a2a24", 0.9)
GLASS = Surface("Glass", "bfe0f2", 0.1, opacity=0.3)
HEADLAMP = Surface("Headlamp", "fff6dc", emission="fff2cc")
TAILLAMP = Surface("Taillamp", "ff3020", emission="ff2a18")

WHEEL_RADIUS = 0.33
ARCH_RADIUS = 0.39
AXLES = (1.22, -1.22)
HALF_LENGTH = 2.0
COCKPIT = (-0.76, 0.48)
COCKPIT_FLOOR = 0.4


def body_section(z: float) -> list[Point]:
    taper = math.sqrt(max(0.0, 1 - (abs(z) / HALF_LENGTH) ** 9))
    width = 0.83 * (0.72 + 0.28 * taper)
    top = 0.62 + (0.3 - 0.035 * (z + 0.2) ** 2 + 0.02 * z) * (0.3 + 0.7 * taper)
    bottom = 0.34 - 0.12 * taper
    for axle in AXLES:
        if abs(z - axle) < ARCH_RADIUS:
            bottom = WHEEL_RADIUS + math.sqrt(ARCH_RADIUS ** 2 - (z - axle) ** 2)
    half = [(width - 0.07, bottom), (width - 0.015, max(bottom, 0.38))]
    for step in range(5):
        angle = step * math.pi / 16
        half.append((width * bulge(math.cos(angle), 0.4),
                     max(bottom, 0.52 + (top - 0.52) * bulge(math.sin(angle), 0.55))))
    edge, shoulder = half[-1]
    for share in (0.97, 0.65, 0.3):
        inside = COCKPIT[0] < z < COCKPIT[1]
        half.append((edge * share, COCKPIT_FLOOR if inside else top - (top - shoulder) * share**2))
    return [(x, y, z) for x, y in half] + [(-x, y, z) for x, y in reversed(half)]


def body() -> Mesh:
    def choose(face: Sequence[Point]) -> Surface:
        return CARPET if any(point[1] == COCKPIT_FLOOR for point in face) else PAINT

    stations = {-0.4, 0.0} | {end + gap for end in COCKPIT for gap in (-0.01, 0.01)}
    stations |= {side * z for side in (-1, 1) for z in (0.82, 1.62, 1.7, 1.8, 1.88, 1.94, 1.98, 2)}
    stations |= {axle + 0.389 * math.cos(math.pi * i / 12) for axle in AXLES for i in range(13)}
    mesh = Mesh("Body")
    mesh.loft([body_section(z) for z in sorted(stations)], choose)
    for axle in AXLES:
        mesh.box(RUBBER, (0, 0.47, axle), (1.1, 0.5, 0.8))
    mesh.cushion(RUBBER, (0, 0.52, 1.99), (0.66, 0.2, 0.06))
    for y in (0.47, 0.52, 0.57):
        mesh.cushion(CHROME, (0, y, 2.02), (0.62, 0.016, 0.02))
    for side in (-1, 1):
        mesh.cushion(CHROME, (0, 0.36, side * 2.0), (1.45, 0.075, 0.16))
        mesh.lathe(CHROME, (side * 0.5, 0.61, 1.8), 2, [(0.09, 0), (0.125, 0.12), (0.125, 0.22)])
        mesh.cushion(HEADLAMP, (side * 0.5, 0.61, 2.02), (0.21, 0.21, 0.07), roundness=1)
        mesh.cushion(TAILLAMP, (side * 0.48, 0.58, -2.0), (0.2, 0.09, 0.06))
        mesh.cushion(CHROME, (side * 0.825, 0.68, -0.45), (0.03, 0.025, 0.16))
        mesh.cushion(CHROME, (side * 0.82, 0.53, 0), (0.04, 0.025, 1.6))
        mesh.cushion(CHROME, (side * 0.68, 1.04, 0.47), (0.04, 0.42, 0.04), lean=0.55)
        mesh.cushion(CHROME, (side * 0.8, 0.93, 0.5), (0.14, 0.09, 0.04), roundness=0.8)
    mesh.cushion(CHROME, (0, 1.24, 0.36), (1.4, 0.035, 0.035), roundness=0.25)
    mesh.cushion(GLASS, (0, 1.05, 0.465), (1.36, 0.39, 0.008), lean=0.55, roundness=0.1)
    mesh.cushion(CREAM, (0, 0.93, -0.9), (1.3, 0.11, 0.3))
    return mesh


def car() -> Node:
    wheel = Mesh("Wheel")
    wheel.lathe(RUBBER, (0, 0, 0), 0, [(0.27, -0.11), (0.315, -0.09), (WHEEL_RADIUS, -0.05),
                                       (WHEEL_RADIUS, 0.05), (0.315, 0.09), (0.27, 0.11)], 32)
    wheel.lathe(CREAM, (0, 0, 0), 0, [(0.245, -0.115), (0.245, 0.115)], 32)
    wheel.lathe(PAINT, (0, 0, 0), 0, [(0.18, -0.12), (0.18, 0.12)], 32)
    wheel.lathe(CHROME, (0, 0, 0), 0, [(0.04, -0.155), (0.11, -0.14), (0.145, -0.115),
                                       (0.145, 0.115), (0.11, 0.14), (0.04, 0.155)])
    seat = Mesh("Seat")
    seat.cushion(LEATHER, (0, -0.04, 0.12), (0.54, 0.16, 0.54))
    seat.cushion(LEATHER, (0, 0.26, -0.19), (0.54, 0.62, 0.14), lean=0.2)
    steering = Mesh("Steering")
    ring = [(math.cos(math.tau * i / 24), math.sin(math.tau * i / 24)) for i in range(25)]
    grip = [(0.16 + 0.016 * math.cos(i * math.pi / 3), -0.016 * math.sin(i * math.pi / 3))
            for i in range(6)]
    steering.loft([[(x * radius, y * radius, z + 0.3 * y * radius) for radius, z in grip]
                   for x, y in ring], lambda _: CREAM)
    steering.box(CHROME, (0, 0, 0), (0.3, 0.03, 0.012))
    steering.lathe(CHROME, (0, 0, 0), 2, [(0.025, -0.01), (0.025, 0.25)], 10)
    return Node("Car", body(), children=[
        Node("DriverSeat", seat, (0.34, 0.52, -0.36)),
        Node("PassengerSeat", seat, (-0.34, 0.52, -0.36)),
        Node("SteeringWheel", steering, (0.34, 0.88, 0.24)),
        *(Node(f"{end}{side}Wheel", wheel, (x, WHEEL_RADIUS, axle))
          for end, axle in zip(("Front", "Rear"), AXLES)
          for side, x in (("Left", 0.71), ("Right", -0.71))),
    ])


HOUSE_WIDTH = 4.6
PLASTER = Surface("Plaster", "e0a878", 0.9)
TRIM = Surface("Trim", "f2ece0", 0.8)
SLATE = Surface("Slate", "4a4e60", 0.7)
DOOR = Surface("Door", "24484a", 0.4)
DARK_PANE = Surface("DarkPane", "33456b", 0.15)
LIT_PANE = Surface("LitPane", "402a10", emission="ffc56e")
AWNING = Surface("Awning", "2f7f72", 0.8)
LEAVES = Surface("Leaves", "4c8a48", 0.9)


def add_window(mesh: Mesh, pane: Surface, x: float, y: float, width: float, height: float) -> None:
    mesh.box(TRIM, (x, y, 0.02), (width + 0.18, height + 0.18, 0.06))
    mesh.box(pane, (x, y, 0.03), (width, height, 0.06))
    mesh.box(TRIM, (x, y + height / 5, 0.05), (width, 0.04, 0.05))
    bars = round(width / 0.55) + 1 if width > 1 else 2
    for bar in range(1, bars):
        mesh.box(TRIM, (x + width * (bar / bars - 0.5), y, 0.05), (0.04, height, 0.052))
    mesh.box(TRIM, (x, y - height / 2 - 0.1, 0.08), (width + 0.3, 0.07, 0.18))


def house() -> Node:
    mesh = Mesh("House")
    half, eaves = HOUSE_WIDTH / 2, 5.5
    mesh.box(PLASTER, (0, eaves / 2, -3), (HOUSE_WIDTH, eaves, 6))
    mesh.box(SLATE, (0, 0.2, 0), (HOUSE_WIDTH, 0.4, 0.08))
    mesh.box(TRIM, (0, 3.15, 0), (HOUSE_WIDTH, 0.12, 0.14))
    mesh.box(TRIM, (0, eaves, 0), (HOUSE_WIDTH, 0.2, 0.4))
    mesh.loft([[(x, eaves + 0.1, 0.25), (x, eaves + 0.1, -6.2), (x, eaves + 2.2, -3)]
               for x in (-half, half)], lambda _: SLATE)
    mesh.box(PLASTER, (1.4, eaves + 1.8, -1.8), (0.7, 1.6, 0.5))
    mesh.box(TRIM, (1.45, 1.2, 0.02), (1.15, 2.4, 0.08))
    mesh.box(DOOR, (1.45, 1.0, 0.04), (0.92, 1.9, 0.08))
    mesh.box(LIT_PANE, (1.45, 2.15, 0.04), (0.92, 0.26, 0.08))
    mesh.box(TRIM, (1.45, 0.06, 0.2), (1.3, 0.12, 0.4))
    add_window(mesh, LIT_PANE, -0.7, 1.5, 2.2, 1.35)
    for x, pane in ((-1.45, LIT_PANE), (0, DARK_PANE), (1.45, LIT_PANE)):
        add_window(mesh, pane, x, 4.35, 0.75, 1.25)
    mesh.box(DOOR, (-0.7, 0.52, 0.22), (2.1, 0.24, 0.26))
    for index in range(7):
        mesh.cushion(LEAVES, (-1.57 + index * 0.29, 0.7, 0.24), (0.36, 0.3, 0.3), roundness=1)
    for index in range(9):
        left = -2.05 + index * 0.3
        mesh.loft([[(x, 2.62, 0), (x, 2.25, 0.8), (x, 2.1, 0.8), (x, 2.23, 0.77)][::-1]
                   for x in (left + 0.3, left)], lambda _: TRIM if index % 2 else AWNING)
    return Node("House", mesh)
