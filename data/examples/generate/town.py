"""A town whose buildings lie in a library."""

import subprocess
from pathlib import Path

from napkin import (Json, Override, box, color, entity, facing, group, layout, material,
                    orbit_camera, renderer, scene, sphere, thing, tube, write)

WALLS = ["WallPeach", "WallSage", "WallSky", "Wall"]
FRONT = 1.5


def buildings() -> list[Json]:
    panes = [("Window", (x, y, z)) for z in (FRONT, -FRONT) for y in (0.95, 2.2)
             for x in (-0.85, 0.85) if (x, y, z) != (-0.85, 0.95, FRONT)]
    return [
        group("BuildingAssets", [
            box("WallsMesh", (3.4, 3.0, 2 * FRONT), (0, 1.5, 0)),
            box("AtticMesh", (3.38, 2.1, 2.1), (0, 0, 0)),
            box("SlopeMesh", (3.8, 0.12, 2.55), (0, 1.1, -0.115)),
            box("OtherSlopeMesh", (3.8, 2.55, 0.12), (0, -0.115, 1.1)),
            box("ChimneyMesh", (0.4, 1.3, 0.4), (0.9, 4.3, -0.5)),
            box("DoorMesh", (0.75, 1.4, 0.1), (-0.85, 0.7, FRONT)),
            box("PaneMesh", (0.6, 0.65, 0.1), (0, 0, 0)),
            box("SashMesh", (0.76, 0.81, 0.06), (0, 0, 0)),
            box("ShaftMesh", (2.0, 7.0, 2.0), (0, 3.5, 0)),
            box("CorniceMesh", (2.4, 0.25, 2.4), (0, 7.0, 0)),
            sphere("DomeMesh", 0.95, (0, 7.3, 0)),
            tube("SpireMesh", 0.05, [(0, 8.0, 0), (0, 9.2, 0)]),
            tube("TrunkMesh", 0.12, [(0, 0, 0), (0, 1.5, 0)]),
            sphere("CrownMesh", 0.95, (0, 2.1, 0)),
            material("Wall", "eadfc8", 0.9), material("Tiles", "a8493a", 0.8),
            material("Wood", "5a4030", 0.8), material("Glass", "35506b", 0.2),
            material("Trim", "fbf8f0", 0.7), material("Copper", "5da58f", 0.5),
            material("Leaves", "4f8a45", 0.9),
        ]),
        entity("Window", [renderer("WindowPane", "PaneMesh", "Glass"),
                          renderer("WindowSash", "SashMesh", "Trim")]),
        entity("Roof", [renderer("RoofAttic", "AtticMesh", "Trim"),
                        renderer("RoofBack", "SlopeMesh", "Tiles"),
                        renderer("RoofFront", "OtherSlopeMesh", "Tiles")], turn=(-45, 0, 0)),
        layout("House", [("Roof", (0, 3.0, 0)), *panes], components=[
            renderer("HouseWalls", "WallsMesh", "Wall"), renderer("HouseDoor", "DoorMesh", "Wood"),
            renderer("HouseChimney", "ChimneyMesh", "Tiles")]),
        layout("Tower", [("Window", (0, y, 1.0)) for y in (2.0, 4.0, 6.0)], components=[
            renderer("TowerShaft", "ShaftMesh", "Wall"),
            renderer("TowerCornice", "CorniceMesh", "Trim"),
            renderer("TowerDome", "DomeMesh", "Copper"),
            renderer("TowerSpire", "SpireMesh", "Copper")]),
        entity("Tree", [renderer("TreeTrunk", "TrunkMesh", "Wood"),
                        renderer("TreeCrown", "CrownMesh", "Leaves")]),
        layout("Samples", [("House", (-4, 0, 0)), ("Tower", (0, 0, 0)), ("Tree", (3, 0, 0))]),
        scene(["Samples"]),
    ]


def row(name: str, places: list[float], z: float, first_wall: int) -> Json:
    walls: list[Override] = [
        (f"./House:{index}/HouseWalls", "MaterialInstance/Material",
         WALLS[(first_wall + index) % len(WALLS)])
        for index in range(len(places))]
    return layout(name, [("House", (x, 0, 0)) for x in places], walls, at=(0, 0, z))


def make(folder: Path, tool: Path) -> None:
    sun = (6.0, 10.0, 8.0)
    trees = [(-9, 3.2), (-4.5, 3.2), (4.5, 3.2), (9, 3.2), (-13.5, -3), (13.5, -3), (0, -11)]
    write(folder / "buildings.json", buildings())
    write(folder / "town.json", [
        group("TownAssets", [
            box("GrassMesh", (36, 0.4, 22), (0, -0.22, -4)),
            box("StreetMesh", (36, 0.1, 3.2), (0, -0.05, 0.4)),
            box("SquareMesh", (5, 0.1, 8), (0, -0.04, -3)),
            material("Grass", "7fa85c", 0.95), material("Cobbles", "b3aca2", 0.9),
            material("WallPeach", "efb68f", 0.9), material("WallSage", "b9cfa3", 0.9),
            material("WallSky", "a9c6df", 0.9),
        ]),
        layout("Land", [("Tower", (0, 0, -5.5)), *(("Tree", (x, 0, z)) for x, z in trees)],
               components=[renderer("LandGrass", "GrassMesh", "Grass"),
                           renderer("LandStreet", "StreetMesh", "Cobbles"),
                           renderer("LandSquare", "SquareMesh", "Cobbles")]),
        row("HighStreet", [-9, -4.8, 4.8, 9], -3.2, 0),
        row("BackLane", [-11, -6.6, 6.6, 11], -9.5, 2),
        orbit_camera((13.0, 11.0, 22.0), (0, 2.0, -3.5), 38.0),
        entity("Sun", [
            thing("nap::DirectionalLightComponent", "SunLight", CastShadows=True,
                  Color=color("fff2dc"), Intensity=0.9, ShadowMapSize=2048),
            thing("dio::EnvironmentComponent", "Sky", SkyColor=color("6fa8e0"),
                  HorizonColor=color("dcebf5"), GroundColor=color("c4d8e6"),
                  AmbientColor=color("cfe0ff"), AmbientIntensity=0.45),
        ], at=sun, turn=facing(sun, (0, 0, 0))),
        scene(["Land", "HighStreet", "BackLane", "Camera", "Sun"]),
    ])
    wanted = [word for name in ("House", "Tower", "Tree")
              for word in ("borrow", "buildings.json", name)]
    subprocess.run([tool, "edit", folder / "town.json", *wanted], check=True)
