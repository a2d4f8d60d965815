"""The Parade example: 10,000 marchers on a winding avenue, in metres. Each figure faces -Z."""

from pathlib import Path
from typing import Any

from napkin import (MESH_MODES, Json, Vector, box, color, entity, facing, group, material,
                    orbit_camera, renderer, scene, thing, tube, vector, write)

ROUTE = [(0, 0, 30), (2, 0, -10), (-18, 0, -46), (-14, 0, -86), (22, 0, -106), (60, 0, -98),
         (96, 0, -116), (134, 0, -102), (144, 0, -62), (118, 0, -32), (80, 0, -26), (58, 0, 6),
         (56, 0, 46), (26, 0, 64)]
POSITIONS, ROWS, ROW_SPACE = 625, 16, 0.85
# Each type's coat, what it carries and in which color, and its weight.
MARCHERS = {
    "Guard": ("Red", [("BearskinMesh", "Black")], 4.0),
    "Sailor": ("Blue", [("CapMesh", "White")], 3.0),
    "Drummer": ("White", [("CapMesh", "Red"), ("DrumMesh", "Gold")], 2.0),
    "FlagBearer": ("Green", [("PoleMesh", "Black"), ("FlagMesh", "Gold")], 0.5),
    "BalloonSeller": ("Gold", [("StringMesh", "White"), ("BalloonMesh", "Pink")], 0.5),
}
COLORS = {"Red": "d8342c", "Blue": "2a5fc4", "White": "f4f1e8", "Green": "1f9a62", "Gold": "ffc22e",
          "Pink": "ff6fa5", "Black": "23232b", "Skin": "e2a77f", "Bark": "6b4a32",
          "Leaves": "4f8f3a", "Lawn": "8dbb5e", "Paving": "d9cdb8"}


def ball(name: str, radius: float, centre: Vector, rings: int = 5) -> Json:
    """Coarse, since there are thousands."""
    return thing("nap::SphereMesh", name, **MESH_MODES, Radius=radius, Rings=rings,
                 Sectors=rings + 3, Color=color("ffffffff"), Position=vector(centre))


def meshes() -> list[Json]:
    return [
        box("LegsMesh", (0.32, 0.66, 0.18), (0, 0.33, 0)),
        box("CoatMesh", (0.48, 0.68, 0.27), (0, 1.0, 0)),
        ball("HeadMesh", 0.16, (0, 1.49, 0)),
        box("BearskinMesh", (0.26, 0.36, 0.26), (0, 1.72, 0.02)),
        box("CapMesh", (0.3, 0.1, 0.32), (0, 1.63, -0.01)),
        tube("DrumMesh", 0.21, [(-0.03, 0.85, -0.33), (0.03, 0.85, -0.33)], sides=6),
        box("PoleMesh", (0.04, 2.4, 0.04), (0.27, 1.9, -0.15)),
        box("FlagMesh", (0.02, 0.55, 0.85), (0.27, 2.8, 0.29)),
        box("StringMesh", (0.015, 1.7, 0.015), (0.27, 1.85, 0)),
        ball("BalloonMesh", 0.3, (0.27, 2.95, 0), rings=8),
        box("TrunkMesh", (0.4, 3.8, 0.4), (0, 1.7, 0)),
        ball("CrownMesh", 2.2, (0, 4.8, 0), rings=9),
        box("SlabMesh", (17, 0.1, 5), (0, -0.05, 0)),
        box("LawnMesh", (700, 0.1, 700), (60, -0.15, -30)),
    ]


def figure(name: str, parts: list[tuple[str, str]]) -> Json:
    return entity(name, [renderer(name + mesh.removesuffix("Mesh"), mesh, look)
                         for mesh, look in parts])


def crowd(name: str, weights: dict[str, float], *more: Json, **members: Any) -> Json:
    layout = thing("dio::CurveLayoutModule", f"{name}Layout", Curve="Route", **members)
    types = [{"Entity": template, "Weight": weight} for template, weight in weights.items()]
    return entity(name, [thing("dio::AgentGroupComponent", f"{name}Group", AgentTypes=types,
                               Modules=[layout, *more])])


def make(folder: Path) -> None:
    sun = (-30.0, 42.0, 36.0)
    write(folder / "parade.json", [
        group("Meshes", meshes()),
        group("Materials", [material(name, code, 0.85) for name, code in COLORS.items()]),
        thing("dio::Curve", "Route", Points=[vector(point) for point in reversed(ROUTE)],
              Degree=3, Closed=True),
        *(figure(name, [("LegsMesh", "Black"), ("CoatMesh", coat), ("HeadMesh", "Skin"), *carried])
          for name, (coat, carried, _) in MARCHERS.items()),
        figure("Tree", [("TrunkMesh", "Bark"), ("CrownMesh", "Leaves")]),
        figure("Slab", [("SlabMesh", "Paving")]),
        figure("Park", [("LawnMesh", "Lawn")]),
        crowd("Parade", {name: weight for name, (_, _, weight) in MARCHERS.items()},
              thing("dio::CurveWalkModule", "ParadeWalk", Curve="", Speed=1.3, AtEnd="Loop"),
              NumberOfAgents=POSITIONS, Depth=ROWS, DepthSpace=ROW_SPACE, Seed=4,
              RandomSpace=vector((0.1, 0, 0.1))),
        crowd("Avenue", {"Slab": 1.0}, NumberOfAgents=200),
        crowd("Trees", {"Tree": 1.0}, NumberOfAgents=42, Depth=2, DepthSpace=25.0,
              RandomSpace=vector((1.5, 0, 0.8))),
        orbit_camera((-7.0, 11.0, 30.0), (8, 0, -12), 45.0),
        entity("Sun", [
            thing("nap::DirectionalLightComponent", "SunLight", CastShadows=True,
                  Color=color("fff1dc"), Intensity=0.95, ShadowMapSize=2048),
            thing("dio::EnvironmentComponent", "Sky", SkyColor=color("4f93e0"),
                  HorizonColor=color("dcebf5"), GroundColor=color("c9dcc0"),
                  AmbientColor=color("cfe0ff"), AmbientIntensity=0.5, Fog=0.003),
        ], at=sun, turn=facing(sun, (0, 0, 0))),
        scene(["Parade", "Avenue", "Trees", "Park", "Camera", "Sun"]),
    ])
