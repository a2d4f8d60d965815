"""The Parade example: 10,000 marchers on a winding avenue, in metres."""

import json
import subprocess
from pathlib import Path
from typing import Any

from marchers import list_marchers
from napkin import (MESH_MODES, Json, Vector, box, color, entity, facing, group, material,
                    orbit_camera, renderer, scene, thing, vector, write)
from skinning import write_figure

ROUTE = [(0, 0, 30), (2, 0, -10), (-18, 0, -46), (-14, 0, -86), (22, 0, -106), (60, 0, -98),
         (96, 0, -116), (134, 0, -102), (144, 0, -62), (118, 0, -32), (80, 0, -26), (58, 0, 6),
         (56, 0, 46), (26, 0, 64)]
POSITIONS, ROWS, ROW_SPACE = 625, 16, 0.85
WEIGHTS = {"Guard": 4.0, "Sailor": 3.0, "Drummer": 2.0, "FlagBearer": 0.5, "BalloonSeller": 0.5}
COLORS = {"Bark": "6b4a32", "Leaves": "4f8f3a", "Lawn": "8dbb5e", "Paving": "d9cdb8"}


def ball(name: str, radius: float, centre: Vector, rings: int) -> Json:
    return thing("nap::SphereMesh", name, **MESH_MODES, Radius=radius, Rings=rings,
                 Sectors=rings + 3, Color=color("ffffffff"), Position=vector(centre))


def meshes() -> list[Json]:
    return [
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


def add_marchers(folder: Path, tool: Path) -> None:
    """Each type is a variant of a model, which marches while it moves and otherwise waits."""
    words: list[str | Path] = []
    for name, marcher in list_marchers().items():
        path, root = folder / f"{marcher.name}.glb", f"/{marcher.name}"
        write_figure(path, marcher)
        animator = f"{root}/{marcher.name}Animator"
        words += ["import", path, "/", "override", animator, "Clip", '"Wait"',
                  "override", animator, "Choices", json.dumps([{"Clip": "March", "From": 0.1}]),
                  "keep-as-variant", root, name, "remove", f"/{name}"]
    subprocess.run([tool, "edit", folder / "parade.json", *words], check=True)


def make(folder: Path, tool: Path) -> None:
    sun = (-30.0, 42.0, 36.0)
    write(folder / "parade.json", [
        group("Meshes", meshes()),
        group("Materials", [material(name, code, 0.85) for name, code in COLORS.items()]),
        thing("dio::Curve", "Route", Points=[vector(point) for point in reversed(ROUTE)],
              Degree=3, Closed=True),
        figure("Tree", [("TrunkMesh", "Bark"), ("CrownMesh", "Leaves")]),
        figure("Slab", [("SlabMesh", "Paving")]),
        figure("Park", [("LawnMesh", "Lawn")]),
        crowd("Parade", WEIGHTS,
              thing("dio::CurveWalkModule", "ParadeWalk", Curve="", Speed=1.3, AtEnd="Loop"),
              NumberOfAgents=POSITIONS, Depth=ROWS, DepthSpace=ROW_SPACE, Seed=4,
              RandomSpace=vector((0.1, 0, 0.1))),
        crowd("Avenue", {"Slab": 1.0}, NumberOfAgents=200),
        crowd("Trees", {"Tree": 1.0}, NumberOfAgents=42, Depth=2, DepthSpace=25.0,
              RandomSpace=vector((1.5, 0, 0.8))),
        orbit_camera((-10.0, 5.0, -2.0), (2, -1.0, -20), 45.0),
        entity("Sun", [
            thing("nap::DirectionalLightComponent", "SunLight", CastShadows=True,
                  Color=color("fff1dc"), Intensity=0.95, ShadowMapSize=2048),
            thing("dio::EnvironmentComponent", "Sky", SkyColor=color("4f93e0"),
                  HorizonColor=color("dcebf5"), GroundColor=color("c9dcc0"),
                  AmbientColor=color("cfe0ff"), AmbientIntensity=0.5, Fog=0.003),
        ], at=sun, turn=facing(sun, (0, 0, 0))),
        scene(["Parade", "Avenue", "Trees", "Park", "Camera", "Sun"]),
    ])
    add_marchers(folder, tool)
