"""The Arena example: a small game made of stock behaviors alone, on an island in the sky."""

import math
from pathlib import Path
from typing import Any, Sequence

from napkin import (Json, Vector, action, behavior, box, color, entity, facing, follow_camera,
                    group, layout, material, renderer, scene, sphere, thing, torus, tube, vector,
                    write)

WIDTH, DEPTH = 26.0, 20.0
START = (0, 0, 4)
NESTS = [(-8, 0, -4), (8, 0, -3), (0, 0, -6.5)]
SLIMES = [(-4.5, 0, -1), (5, 0, 0), (-8, 0, 3), (2.5, 0, -3), (9, 0, 5)]
TREES = [(-11.5, 0, -8.5), (-10, 0, -9), (-12, 0, -6), (11.5, 0, -8.5), (5, 0, -9), (-4.5, 0, -9),
         (12, 0, 1), (-11.8, 0, 6.5), (11, 0, 8.5), (-12, 0, 0)]
ROCKS = [(-6, 0, 6), (3.5, 0, -7.5), (6.5, 0, 7), (-3, 0, -4.5), (10.5, 0, -5.5)]
FLOWERS = [(round(11.5 * math.sin(index * 2.4) * math.sqrt(index / 30), 1), 0,
            round(9 * math.cos(index * 2.4) * math.sqrt(index / 30), 1)) for index in range(1, 30)]


def meshes() -> list[Json]:
    return [
        box("GrassMesh", (WIDTH, 0.4, DEPTH), (0, -0.2, 0)),
        box("SoilMesh", (WIDTH - 0.5, 2.5, DEPTH - 0.5), (0, -1.65, 0)),
        box("HullMesh", (0.8, 0.3, 1.0), (0, 0.32, 0)),
        tube("TracksMesh", 0.19, [(-0.45, 0.19, -0.42), (-0.45, 0.19, 0.42), (0.45, 0.19, 0.42),
                                  (0.45, 0.19, -0.42)]),
        sphere("TurretMesh", 0.34, (0, 0.55, 0.05)),
        tube("BarrelMesh", 0.08, [(0, 0.6, 0), (0, 0.6, -0.8)]),
        tube("ShotMesh", 0.11, [(0, 0, -0.15), (0, 0, 0.2)]),
        sphere("SlimeMesh", 0.5, (0, 0.36, 0)),
        sphere("EyeMesh", 0.14, (0, 0, 0)),
        sphere("PupilMesh", 0.075, (0, 0.04, -0.08)),
        sphere("SparkMesh", 0.13, (0, 0, 0)),
        torus("RingMesh", 1.0, 0.22),
        box("CrystalMesh", (0.85, 0.85, 0.85), (0, 0, 0)),
        box("CrossBarMesh", (0.7, 0.22, 0.22), (0, 0.6, 0)),
        box("CrossPostMesh", (0.22, 0.7, 0.22), (0, 0.6, 0)),
        tube("TrunkMesh", 0.16, [(0, 0, 0), (0, 1.2, 0)]),
        tube("CrownMesh", 0.7, [(0, 1.6, 0), (0.15, 2.2, 0.1)]),
        tube("RockMesh", 0.35, [(-0.2, 0, 0), (0.2, 0.08, 0.1)], sides=6),
        box("FlowerMesh", (0.14, 0.14, 0.14), (0, 0.05, 0)),
    ]


def materials() -> list[Json]:
    return [
        material("Grass", "7cc45a", 0.95), material("Soil", "8a5a3a", 0.95),
        material("Leaves", "3f9a52", 0.9), material("Stone", "a9adb5", 0.9),
        material("Paint", "2f7fe0", 0.35), material("Iron", "30343d", 0.6),
        material("White", "ffffff", 0.4), material("Jelly", "b05ae8", 0.25),
        material("Gem", "f0409a", 0.25, Emission=color("601040")),
        material("Fire", "ffd23b", Unlit=True),
        material("Medicine", "f03a3a", 0.4, Emission=color("500808")),
    ]


def health_bar(owner: str, height: float, code: str) -> list[Json]:
    def strip(name: str, size: Vector, shade: str, order: int) -> Json:
        return behavior("Sprite", f"{name}Sprite", Size=vector(size), Color=color(shade),
                        Facing="Camera", Order=order)
    gauge, bar = f"{owner}Gauge", f"{owner}Bar"
    return [entity(gauge, [strip(gauge, (1.08, 0.18), "1c2030b0", 0)], at=(0, height, 0),
                   children=[bar]),
            entity(bar, [strip(bar, (1, 0.1), code, 1)])]


def health(owner: str, amount: float, radius: float, team: str, on_death: Sequence[Json]) -> Json:
    return behavior("Health", f"{owner}Health", Health=amount, Maximum=amount, Radius=radius,
                    Center=vector((0, 0.5, 0)), Team=team, Bar=f"./{owner}Gauge/{owner}Bar",
                    OnDeath=[action("Spawn", f"{owner}Pops", Template="Pop"), *on_death])


def trigger(name: str, size: Vector, **members: Any) -> Json:
    return behavior("Trigger", name, Size=vector(size), Templates=["Player"], **members)


def show(name: str, text: str) -> Json:
    return action("Set", name, Component=f"../Camera/{text}/{text}Text", Property="Visible",
                  Value=True)


def player() -> list[Json]:
    return [
        entity("Player", [
            behavior("PlayerController", "PlayerInput", Speed=5.0, Target="./PlayerTransform",
                     TurnSpeed=540.0, Smoothing=0.08),
            health("Player", 100.0, 0.6, "Player", [
                show("PlayerShowsLoss", "Lost"),
                action("Disable", "PlayerStopsNests", Entity="../Nests")]),
            behavior("Velocity", "PlayerFall", Acceleration=vector((0, -20, 0))),
            behavior("StartDisabled", "PlayerStands", Components=["./PlayerFall"]),
            renderer("PlayerHull", "HullMesh", "Paint"),
            renderer("PlayerTracks", "TracksMesh", "Iron"),
            renderer("PlayerTurret", "TurretMesh", "White"),
            renderer("PlayerBarrel", "BarrelMesh", "Iron"),
        ], at=START, children=["Gun", "PlayerGauge"]),
        *health_bar("Player", 1.5, "6ee86aff"),
        entity("Gun", [behavior("Spawner", "GunSpawner", Template="Shot", Key="Space", Repeat=5.0)],
               at=(0, 0.6, -0.8)),
        entity("Shot", [
            behavior("Projectile", "ShotProjectile", Damage=10.0, Speed=16.0, Radius=0.3),
            behavior("Lifetime", "ShotLifetime", Seconds=0.9, Shrink=0.15),
            renderer("ShotBody", "ShotMesh", "Fire"),
        ]),
    ]


def enemies() -> list[Json]:
    return [
        # In sight of the player it stops wandering, and so goes to its Target.
        layout("Slime", [("Eye", (-0.19, 0.64, -0.32)), ("Eye", (0.19, 0.64, -0.32))], components=[
            behavior("MoveToTarget", "SlimeMove", Target="Player", Speed=1.8, TurnSpeed=360.0),
            behavior("Wander", "SlimeWander", Area=vector((6, 0, 6)), Pause=0.8, OnlyInView=True),
            health("Slime", 20.0, 0.55, "Slimes", []),
            trigger("SlimeSight", (8, 3, 8), Log=False,
                    OnEnter=[action("Disable", "SlimeChases", Component="./SlimeWander")],
                    OnLeave=[action("Enable", "SlimeGivesUp", Component="./SlimeWander")]),
            trigger("SlimeBite", (2, 2, 2), OnEnter=[
                action("Damage", "SlimeHurts", Amount=20.0),
                action("Damage", "SlimeBursts", Amount=20.0, Otherwise="Self")]),
            renderer("SlimeBody", "SlimeMesh", "Jelly"),
        ]),
        *health_bar("Slime", 1.3, "ff6ab8ff"),
        entity("Eye", [renderer("EyeWhite", "EyeMesh", "White"),
                       renderer("EyePupil", "PupilMesh", "Iron")]),
        entity("Nest", [
            behavior("Spawner", "NestSpawner", Template="Slime", Rate=0.2, Limit=3),
            health("Nest", 80.0, 1.0, "Slimes", [
                action("Damage", "NestCountsDown", Amount=1.0, Entity="../../Goal")]),
        ], children=["Ring", "Crystal", "NestGauge"]),
        *health_bar("Nest", 2.4, "ff6ab8ff"),
        entity("Ring", [renderer("RingStones", "RingMesh", "Stone")], turn=(90, 0, 0)),
        entity("Crystal", [
            thing("nap::RotateComponent", "CrystalRotate",
                  Properties={"Axis": vector((1, 1, 1)), "Speed": 0.2}),
            renderer("CrystalBody", "CrystalMesh", "Gem"),
        ], at=(0, 1.1, 0), turn=(-45, 0, 35.26)),
        layout("Nests", [("Nest", place) for place in NESTS]),
        layout("Slimes", [("Slime", place) for place in SLIMES]),
        # A health that counts the nests, out of reach under the island.
        entity("Goal", [behavior(
            "Health", "GoalNestsLeft", Health=float(len(NESTS)), Maximum=float(len(NESTS)),
            Radius=0.0, OnDeath=[show("GoalShowsWin", "Won")])],
            at=(0, -2, 0)),
        entity("Pop", [behavior("Spawner", "PopSpawner", Template="Spark", Burst=18),
                       behavior("Lifetime", "PopLifetime", Seconds=0.1)]),
        entity("Spark", [
            behavior("Velocity", "SparkVelocity", Velocity=vector((0, 7, 0)), Drag=1.5,
                     Variation=vector((4, 3, 4)), Acceleration=vector((0, -14, 0))),
            behavior("Lifetime", "SparkLifetime", Seconds=0.6, Variation=0.2, Shrink=0.4),
            renderer("SparkBody", "SparkMesh", "Fire"),
        ]),
    ]


def island() -> list[Json]:
    return [
        entity("Island", [
            renderer("IslandGrass", "GrassMesh", "Grass"),
            renderer("IslandSoil", "SoilMesh", "Soil"),
            trigger("IslandEdge", (WIDTH + 0.6, 2, DEPTH + 0.6), Shape="Box", Log=False, OnLeave=[
                action("Disable", "IslandTakesKeys", Component="../Player/PlayerInput"),
                action("Enable", "IslandDrops", Component="../Player/PlayerFall")]),
            trigger("IslandSky", (2 * WIDTH, 16, 2 * DEPTH), Shape="Box", Log=False,
                    OnLeave=[action("Damage", "IslandEndsFall", Amount=100.0)]),
        ], children=["Trees", "Rocks", "Flowers"]),
        layout("Trees", [("Tree", place) for place in TREES]),
        layout("Rocks", [("Rock", place) for place in ROCKS]),
        layout("Flowers", [("Flower", place) for place in FLOWERS]),
        entity("Tree", [renderer("TreeTrunk", "TrunkMesh", "Soil"),
                        renderer("TreeCrown", "CrownMesh", "Leaves")]),
        entity("Rock", [renderer("RockBody", "RockMesh", "Stone")]),
        entity("Flower", [renderer("FlowerBloom", "FlowerMesh", "White")], turn=(0, 45, 0)),
        entity("Medkit", [
            trigger("MedkitReach", (2, 2, 2), OnEnter=[
                action("Damage", "MedkitHeals", Amount=-50.0),
                action("Kill", "MedkitIsUsed", Otherwise="Self")]),
            thing("nap::RotateComponent", "MedkitRotate", Properties={"Speed": 0.4}),
            renderer("MedkitBar", "CrossBarMesh", "Medicine"),
            renderer("MedkitPost", "CrossPostMesh", "Medicine"),
        ], at=(-4, 0, 5)),
    ]


def caption(name: str, text: str, size: float, height: float, *extra: Json,
            visible: bool = True) -> Json:
    """Just in front of the camera."""
    return entity(name, [
        behavior("Text", f"{name}Text", Visible=visible, Text=text, Font="Sans Bold", Size=size,
                 Color=color("1c2030ff"), Order=2), *extra], at=(0, height, -1))


def make(folder: Path) -> None:
    camera = follow_camera("../Player", START, (0, 10, 10), (0, 0, -2), 42.0, 0.25)
    camera["Children"] = ["Help", "Won", "Lost"]
    objects = [
        group("Meshes", meshes()), group("Materials", materials()),
        *player(), *enemies(), *island(), camera,
        caption("Help", "Destroy the crystals. W A S D drives, and Space shoots.", 0.028, -0.34,
                behavior("Lifetime", "HelpLifetime", Seconds=8.0, Shrink=0.3)),
        caption("Won", "You win", 0.1, 0.15, visible=False),
        caption("Lost", "Game over", 0.1, 0.15, visible=False),
        entity("Sun", [
            thing("nap::DirectionalLightComponent", "SunLight", CastShadows=True,
                  Color=color("fff4e0"), Intensity=0.85, ShadowStrength=0.8),
            thing("dio::EnvironmentComponent", "Sky", SkyColor=color("6fa8e6"),
                  HorizonColor=color("dfeaf3"), GroundColor=color("9cc8f0"), AmbientIntensity=0.4),
        ], at=(-6, 12, 7), turn=facing((-6, 12, 7), (0, 0, 0))),
        scene(["Player", "Slimes", "Nests", "Medkit", "Goal", "Island", "Camera", "Sun"]),
    ]
    next(item for item in objects if item["mID"] == "Slime")["Children"].append("SlimeGauge")
    write(folder / "arena.json", objects)
