"""The Street example: an imported car with a driver on its seat, at dusk. The road runs along X."""

from pathlib import Path

from gltf import add_model
from napkin import (Json, Override, box, channels, color, entity, facing, group, layout, material,
                    orbit_camera, renderer, scene, sphere, thing, tube, vector, write)
from street_models import HOUSE_WIDTH, car, house

KERB_Z, KERB_HEIGHT, HOUSES_Z = -2.2, 0.14, -5.0
WALLS = ["8fb0c9", "d9b36a", "c47a66", "9bb89a", "e6cfae", "7f9cc4", "e0a070", "b98aa0", "a9c2b8"]


def driver() -> list[Json]:
    arms = [(0.14, 0.42, 0.57), (0.23, 0.32, 0.3), (0.18, 0.5, -0.02), (-0.18, 0.5, -0.02),
            (-0.23, 0.32, 0.3), (-0.14, 0.42, 0.57)]
    legs = [(0.1, -0.05, 0.8), (0.12, 0.18, 0.42), (0.08, 0.1, 0.03), (-0.08, 0.1, 0.03),
            (-0.12, 0.18, 0.42), (-0.1, -0.05, 0.8)]
    parts = [
        (tube("TorsoMesh", 0.115, [(0.06, 0.15, 0.04), (0.07, 0.45, -0.02), (-0.07, 0.45, -0.02),
                                   (-0.06, 0.15, 0.04)]), "Jacket"),
        (tube("ArmsMesh", 0.052, arms), "Jacket"),
        (tube("LegsMesh", 0.075, legs), "Rubber"),
        (sphere("HeadMesh", 0.125, (0, 0.72, 0)), "Skin"),
        (sphere("NoseMesh", 0.024, (0, 0.705, 0.125)), "Skin"),
        (sphere("HelmetMesh", 0.134, (0, 0.745, -0.025)), "Cream"),
        (tube("GogglesMesh", 0.03, [(-0.1, 0.75, 0.04), (-0.05, 0.75, 0.1), (0.05, 0.75, 0.1),
                                    (0.1, 0.75, 0.04)]), "Rubber"),
        (tube("ScarfMesh", 0.042, [(0.06, 0.59, -0.05), (0.04, 0.58, 0.06), (-0.04, 0.58, 0.06),
                                   (-0.06, 0.59, -0.05), (0.04, 0.62, -0.2), (0.08, 0.6, -0.36),
                                   (0.06, 0.65, -0.52)]), "Wool"),
    ]
    return [
        group("DriverAssets", [mesh for mesh, _ in parts] + [
            material("Jacket", "2f62b5", 0.8), material("Skin", "e8b08a", 0.7),
            material("Wool", "ffc72e", 0.9)]),
        entity("Driver", [renderer("Driver" + mesh["mID"].removesuffix("Mesh"), mesh["mID"], look)
                          for mesh, look in parts]),
    ]


def equipped_car(folder: Path) -> list[Json]:
    objects = add_model(folder / "car.glb", car())
    by_name = {item["mID"]: item for item in objects}
    by_name["DriverSeat"]["Children"].append("Driver")
    by_name["Car"]["Children"].append("Headlights")
    by_name["Car"]["Components"][0]["Properties"]["Rotate"] = vector((0, 90, 0))
    beam = thing("nap::SpotLightComponent", "HeadlightsBeam", Color=color("fff0c8"), Intensity=6.0,
                 Angle=90.0, Attenuation=0.05, Falloff=1.0)
    return [*objects, entity("Headlights", [beam], at=(0, 0.62, 2.15), turn=(-18, 180, 0))]


def houses() -> Json:
    places = [(HOUSE_WIDTH * (index - 7), KERB_HEIGHT, HOUSES_Z) for index in range(len(WALLS))]
    changes: list[Override] = [
        (f"./House:{index}/HousePlaster", f"Color/Values/{channel}", value)
        for index, code in enumerate(WALLS) for channel, value in enumerate(channels(code))]
    changes += [(f"./House:{index}/HouseTransform", "Properties/Scale/y", scale)
                for index, scale in ((1, 1.15), (3, 0.9), (4, 1.12), (6, 0.92), (8, 1.1))]
    return layout("Houses", [("House", place) for place in places], changes)


def furniture() -> list[Json]:
    post = [(0, 0, 0), (0, 3.1, 0), (0, 3.38, 0.1), (0, 3.52, 0.35), (0, 3.5, 0.62), (0, 3.4, 0.75)]
    crown = [(0, 2.7, 0), (0.4, 2.4, 0.15), (-0.35, 2.45, 0.2), (0, 3.1, 0), (-0.1, 2.5, -0.35)]
    on_kerb = [(x, KERB_HEIGHT, KERB_Z - 0.45) for x in (2.75, -6.6, -10.4, -16.0, -20.0, -27.6)]
    return [
        group("StreetAssets", [
            box("RoadMesh", (52, 0.1, 12), (-14, -0.05, KERB_Z + 6)),
            box("PavementMesh", (52, KERB_HEIGHT, 10), (-14, KERB_HEIGHT / 2, KERB_Z - 5.1)),
            box("KerbMesh", (52, KERB_HEIGHT + 0.02, 0.2), (-14, KERB_HEIGHT / 2, KERB_Z)),
            box("MarkingMesh", (1.6, 0.01, 0.13), (0, 0, 0)),
            tube("PostMesh", 0.04, post), tube("PostFootMesh", 0.085, [(0, 0, 0), (0, 0.7, 0)]),
            sphere("GlobeMesh", 0.17, (0, 3.24, 0.77)),
            tube("TrunkMesh", 0.08, [(0, 0, 0), (0.04, 1.2, 0), (0, 2.3, 0)]),
            tube("CrownMesh", 0.55, crown, sides=16),
            material("Asphalt", "5c6068", 0.75), material("Paving", "a59d94", 0.9),
            material("Iron", "20302f", 0.45), material("Bark", "5a4030", 0.9),
            material("Globe", "fff0cc", Emission=color("ffe6b0"), CastShadows=False),
        ]),
        layout("Road", [("Marking", (x, 0, 1.9)) for x in range(-24, 8, 4)], components=[
            renderer("RoadSurface", "RoadMesh", "Asphalt"),
            renderer("RoadPavement", "PavementMesh", "Paving"),
            renderer("RoadKerb", "KerbMesh", "Trim")]),
        entity("Marking", [renderer("MarkingLine", "MarkingMesh", "Trim")]),
        entity("Lamp", [renderer("LampPost", "PostMesh", "Iron"),
                        renderer("LampFoot", "PostFootMesh", "Iron"),
                        renderer("LampGlobe", "GlobeMesh", "Globe")], children=["Bulb"]),
        entity("Bulb", [thing("nap::PointLightComponent", "BulbLight", Color=color("ffcf8a"),
                              Intensity=2.4, Attenuation=0.3, Range=9.0)], at=(0, 3.0, 0.77)),
        entity("Tree", [renderer("TreeTrunk", "TrunkMesh", "Bark"),
                        renderer("TreeCrown", "CrownMesh", "Leaves")]),
        layout("Roadside", list(zip(["Lamp", "Tree", "Lamp", "Tree", "Lamp", "Lamp"], on_kerb))),
        entity("Sign", [thing("dio::TextComponent", "SignText", Text="Café Diorama",
                              Font="Sans Bold", Size=0.32, Color=color("fff2d0ff"))],
               at=(-0.6, 3.0, HOUSES_Z + 0.03)),
    ]


def make(folder: Path) -> None:
    sun = (-2.0, 5.0, 7.0)
    steered: list[Override] = [
        (f"./Front{side}Wheel:0/Front{side}WheelTransform", "Properties/Rotate/y", 16.0)
        for side in ("Left", "Right")]
    write(folder / "street.json", [
        *equipped_car(folder), *driver(), *add_model(folder / "house.glb", house()), houses(),
        *furniture(),
        orbit_camera((6.0, 2.3, 4.5), (0, 1.3, -0.7), 40.0),
        entity("Sun", [
            thing("nap::DirectionalLightComponent", "SunLight", CastShadows=True,
                  Color=color("ffcca8"), Intensity=0.7, ShadowMapSize=2048),
            thing("dio::EnvironmentComponent", "Sky", SkyColor=color("27397a"),
                  HorizonColor=color("e89a80"), GroundColor=color("34323f"),
                  AmbientColor=color("a8b8ff"), AmbientIntensity=0.4, Fog=0.008),
        ], at=sun, turn=facing(sun, (0, 0, 0))),
        scene(["Car", "Road", "Houses", "Roadside", "Sign", "Camera", "Sun"], {"Car": steered}),
    ])
