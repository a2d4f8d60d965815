"""The Bicycle example. It rides along +X, and is measured in metres."""

import math
from pathlib import Path

from napkin import (Json, Vector, behavior, box, color, entity, facing, follow_camera, group,
                    layout, material, renderer, scene, sphere, spin, thing, torus, tube, vector,
                    write)

WHEEL_RADIUS = 0.35
REAR_AXLE = (-0.52, WHEEL_RADIUS, 0)
FRONT_AXLE = (0.54, WHEEL_RADIUS, 0)
BRACKET = (-0.08, 0.29, 0)
SEAT_CLAMP = (-0.235, 0.8, 0)
HEAD_TOP = (0.345, 0.87, 0)
HEAD_BOTTOM = (0.381, 0.758, 0)
CHAIN_SIDE = 0.06
GROUND_SIZE = 60


def beside(point: Vector, z: float) -> Vector:
    return (point[0], point[1], z)


def on_circle(radius: float, turns: float, z: float) -> Vector:
    return (radius * math.cos(turns * math.tau), radius * math.sin(turns * math.tau), z)


def spokes() -> list[Vector]:
    """One path that runs between the rim and each flange of the hub in turn."""
    count = 12
    points = []
    for index in range(count + 1):
        points.append(on_circle(0.03, (index - 0.5) / count, 0.03 if index % 2 else -0.03))
        points.append(on_circle(0.29, index / count, 0))
    return points[:-1]


def handlebar() -> list[Vector]:
    half = [(0.02, 0.1, 0.06), (0.0, 0.13, 0.15), (-0.07, 0.135, 0.23)]
    return [beside(point, -point[2]) for point in reversed(half)] + list(half)


def joints() -> list[Vector]:
    """One path, just proud of the ground, between the slabs one way and then the other."""
    half = GROUND_SIZE / 2
    points = [(half * side * (-1) ** index, -0.016, 2.0 * index + 1 - half)
              for index in range(GROUND_SIZE // 2) for side in (1, -1)]
    return [*points, (half, -0.016, half), *((z, y, x) for x, y, z in reversed(points))]


def meshes() -> list[Json]:
    stay = [beside(BRACKET, 0.025), beside(REAR_AXLE, 0.065), beside(SEAT_CLAMP, 0.015)]
    blade = [(0.54, WHEEL_RADIUS, 0.05), (0.475, 0.46, 0.05), (0.394, 0.72, 0.04)]
    chain = [(-0.08, 0.385), (-0.52, 0.39), (-0.55, 0.378), (-0.56, 0.345), (-0.53, 0.312),
             (-0.1, 0.197)]
    return [
        torus("TyreMesh", WHEEL_RADIUS - 0.022, 0.022),
        torus("RimMesh", 0.297, 0.019),
        tube("SpokesMesh", 0.0022, spokes(), sides=6),
        tube("HubMesh", 0.026, [(0, 0, -0.04), (0, 0, 0.04)]),
        tube("ReflectorMesh", 0.012, [(0.2, -0.035, 0), (0.2, 0.035, 0)]),
        tube("TubesMesh", 0.019, [HEAD_TOP, (0.393, 0.722, 0), HEAD_BOTTOM, BRACKET, SEAT_CLAMP,
                                  (0.352, 0.845, 0)]),
        tube("StaysMesh", 0.01, stay + [beside(point, -point[2]) for point in reversed(stay)]),
        tube("ForkMesh", 0.013, blade + [beside(point, -point[2]) for point in reversed(blade)]),
        tube("ChainMesh", 0.005, [beside(point, CHAIN_SIDE) for point in chain], sides=6),
        tube("StemMesh", 0.013, [(0, 0, 0), (-0.03, 0.09, 0), (0.02, 0.1, 0)]),
        tube("HandlebarMesh", 0.011, handlebar()),
        tube("LeftGripMesh", 0.017, [(-0.07, 0.135, -0.23), (-0.16, 0.13, -0.28)]),
        tube("RightGripMesh", 0.017, [(-0.07, 0.135, 0.23), (-0.16, 0.13, 0.28)]),
        sphere("BellMesh", 0.022, (0.005, 0.148, -0.13)),
        tube("SeatPostMesh", 0.012, [(0, 0, 0), (-0.04, 0.13, 0)]),
        tube("SaddleMesh", 0.026, [(-0.13, 0.155, 0), (0.08, 0.15, 0), (-0.03, 0.15, 0.014),
                                   (-0.125, 0.158, 0.048), (-0.125, 0.158, -0.048),
                                   (-0.03, 0.15, -0.014), (-0.12, 0.155, 0.022),
                                   (-0.12, 0.155, -0.022), (0.08, 0.15, 0)]),
        torus("ChainringMesh", 0.09, 0.008),
        tube("CrankMesh", 0.009, [(0.16, 0, 0.03), (0, 0, 0.015), (0, 0.088, 0), (0, -0.088, 0),
                                  (0, 0, 0), (-0.088, 0, 0), (0, 0, 0), (0, 0, -0.135),
                                  (-0.16, 0, -0.15)]),
        box("PedalMesh", (0.07, 0.018, 0.085), (0, 0, 0)),
        box("GroundMesh", (GROUND_SIZE, 0.07, GROUND_SIZE), (0, -0.035, 0)),
        tube("JointsMesh", 0.02, joints(), sides=4),
    ]


def materials() -> list[Json]:
    return [
        material("Paint", "0f8b8d", 0.3),
        material("Steel", "d8dce2", 0.35, Metallic=0.7),
        material("Rubber", "26282c", 0.85),
        material("Leather", "7a4524", 0.5),
        material("RearColor", "e4452f", 0.35),
        material("FrontColor", "f9b824", 0.35),
        material("Amber", "ff8a1e", 0.3, Emission=color("803800")),
        material("Paving", "e2dccd", 0.9),
        material("Mortar", "b8b09e", 0.9, CastShadows=False),
    ]


def bicycle() -> list[Json]:
    rim = "./Wheel:{}/WheelRim"
    frame = layout("Frame", [("Wheel", REAR_AXLE), ("Wheel", FRONT_AXLE)], [
        (rim.format(0), "MaterialInstance/Material", "RearColor"),
        (rim.format(1), "MaterialInstance/Material", "FrontColor"),
    ], [
        renderer("FrameTubes", "TubesMesh", "Paint"),
        renderer("FrameStays", "StaysMesh", "Paint"),
        renderer("FrameFork", "ForkMesh", "Paint"),
        renderer("FrameChain", "ChainMesh", "Rubber"),
    ])
    frame["Children"] += ["Handlebar", "Saddle", "Crank"]
    return [
        entity("Bicycle", [
            behavior("PlayerController", "BikeInput", Speed=2.0, Target="./BicycleTransform",
                     Mode="Drive", TurnSpeed=90.0, Smoothing=0.25, Forward=vector((1, 0, 0))),
        ], children=["Frame"]),
        frame,
        entity("Wheel", [
            spin("WheelRotate", (0, 0, -1), 0.4),
            renderer("WheelTyre", "TyreMesh", "Rubber"),
            renderer("WheelRim", "RimMesh", "Steel"),
            renderer("WheelSpokes", "SpokesMesh", "Steel"),
            renderer("WheelHub", "HubMesh", "Steel"),
            renderer("WheelReflector", "ReflectorMesh", "Amber"),
        ]),
        entity("Handlebar", [
            renderer("HandlebarStem", "StemMesh", "Steel"),
            renderer("HandlebarBar", "HandlebarMesh", "Steel"),
            renderer("HandlebarLeftGrip", "LeftGripMesh", "Leather"),
            renderer("HandlebarRightGrip", "RightGripMesh", "Leather"),
            renderer("HandlebarBell", "BellMesh", "FrontColor"),
        ], at=HEAD_TOP),
        entity("Saddle", [
            renderer("SaddlePost", "SeatPostMesh", "Steel"),
            renderer("SaddleSeat", "SaddleMesh", "Leather"),
        ], at=SEAT_CLAMP),
        layout("Crank", [("Pedal", (0.16, 0, 0.08)), ("Pedal", (-0.16, 0, -0.2))], components=[
            spin("CrankRotate", (0, 0, -1), 0.2),
            renderer("CrankRing", "ChainringMesh", "Steel"),
            renderer("CrankArms", "CrankMesh", "Steel"),
        ], at=beside(BRACKET, CHAIN_SIDE)),
        # It turns against the crank, and so stays level.
        entity("Pedal", [
            spin("PedalRotate", (0, 0, 1), 0.2),
            renderer("PedalBlock", "PedalMesh", "Rubber"),
        ]),
    ]


def make(folder: Path) -> None:
    sun = (-0.9, 3.0, 1.8)
    write(folder / "bicycle.json", [
        group("Meshes", meshes()),
        group("Materials", materials()),
        *bicycle(),
        entity("Ground", [renderer("GroundSurface", "GroundMesh", "Paving"),
                          renderer("GroundJoints", "JointsMesh", "Mortar")]),
        follow_camera("../Bicycle", (0, 0, 0), (1.15, 1.3, 2.7), (0.12, 0.42, 0), 40.0, 0.12),
        entity("Sun", [
            thing("nap::DirectionalLightComponent", "SunLight", Enabled=True, CastShadows=True,
                  Color=color("fff4e0"), Intensity=0.95, ShadowMapSize=2048),
            thing("dio::LookAtComponent", "SunLookAt", Target="../Ground"),
            thing("dio::EnvironmentComponent", "Sky", SkyColor=color("6fa8e6"),
                  HorizonColor=color("dfeaf3"), GroundColor=color("b4cbe2")),
        ], at=sun, turn=facing(sun, (0, 0, 0))),
        scene(["Bicycle", "Ground", "Camera", "Sun"]),
    ])
