"""The Platformer example: a rabbit hops over islands in the sky, without any code."""

import json
import subprocess
from pathlib import Path
from typing import Any, Sequence

from gltf import add_model
from napkin import (Json, Override, Vector, action, behavior, box, color, entity, facing,
                    follow_camera, group, layout, material, renderer, scene, spin, thing, torus,
                    vector, write)
from platformer_art import ISLAND, TUNES, kit, rabbit, write_tune
from skinning import write_figure

START = (-1, 0, 0)
# The middle of each one's top, its width and its depth.
ISLANDS = [((0, 0, 0), 8, 5), ((7.8, 0.6, 0), 4.4, 4), ((17.8, 2.6, 0), 6.8, 4),
           ((30.6, 2.6, 0), 3.6, 3.6), ((34.6, 3.4, 0), 2, 2), ((38, 4.2, 0), 2, 2),
           ((43.6, 4.2, 0), 6.4, 5)]
FAR_ISLANDS = [((-9, 1, -13), 4, 4), ((5, 3.5, -15), 5, 4), ((22, 1, -14), 4, 4),
               ((36, 6.5, -16), 5, 4), ((53, 3, -12), 4, 4)]
COINS = [(1.2, 0.7, 0), (2.6, 0.7, 0), (4.9, 2.2, 0), (8, 1.3, 0), (11, 1.8, 0), (13.4, 2.75, 0),
         (18, 4.9, 0), (25, 3.4, 0), (30.6, 3.3, 0), (34.6, 4.2, 0), (38, 5, 0), (41.8, 4.9, 0)]
TREES = [(-2.9, 0, -1.5), (-1.3, 0, -1.9), (2.9, 0, -1.7), (8.8, 0.6, -1.4), (15.8, 2.6, -1.4),
         (45.7, 4.2, -1.6), (42, 4.2, -1.8), *(at for at, _, _ in FAR_ISLANDS), (6.3, 3.5, -14.5),
         (34.6, 6.5, -15.5)]
BUSHES = [(-3.2, 0, 1.6), (0.8, 0, -1.9), (6.4, 0.6, -1.4), (19.8, 2.6, -1.4), (30, 2.6, -1.2),
          (45.4, 4.2, 1.7)]
CLOUDS = [(-12, 6, -22), (-4, -4, -7), (12, -2.5, -8), (14, 8, -24), (26, -2, -4), (28, 9, -26),
          (39, -0.5, -8), (46, 10, -24), (52, -1, -5), (4, -5, 2)]


def play(name: str, tune: str) -> Json:
    return action("PlaySound", name, Buffer=f"{tune}Sound")


def trigger(name: str, size: Vector, *actions: Json, **members: Any) -> Json:
    return behavior("Trigger", name, Shape="Box", Size=vector(size), Templates=["Hero"], Log=False,
                    OnEnter=list(actions), **members)


def label(name: str, text: str, place: str, size: float, *more: Json, shade: str = "ffffffff",
          **members: Any) -> Json:
    return entity(name, [behavior(
        "Text", f"{name}Text", Text=text, Font="Sans Bold", Size=size, Screen=place,
        WrapWidth=9.4, Color=color(shade), OutlineWidth=0.08, OutlineColor=color("24345aff"),
        **members), *more])


def hero() -> Json:
    return entity("Hero", [
        behavior("Character", "HeroCharacter", Speed=5.0, JumpHeight=1.6, Height=1.2, Radius=0.3,
                 OnJump=[play("HeroJumpRings", "Jump"),
                         action("PlayClip", "HeroLeaps", Clip="Jump", Otherwise="Self")]),
        behavior("Health", "HeroHealth", Health=1.0, Maximum=1.0, OnDeath=[
            play("HeroCries", "Ouch"), action("Spawn", "HeroPops", Template="Sparkle"),
            action("Wait", "HeroRests", Seconds=0.9),
            action("ChangeScene", "HeroStartsAgain", Scene="Level")]),
    ], at=START, turn=(0, 30, 0))


def burst(name: str, piece: str, **members: Any) -> Json:
    return behavior("Spawner", f"{name}Spawner", Template=piece, **members)


def things() -> list[Json]:
    return [
        entity("Coin", [trigger(
            "CoinReach", (1, 2.2, 1.2), action("Add", "CoinCounts", Resource="Coins"),
            play("CoinRings", "Coin"), action("Spawn", "CoinSparkles", Template="Sparkle"),
            action("Kill", "CoinGoes", Otherwise="Self"))], children=["Disc"]),
        entity("Sparkle", [burst("Sparkle", "Spark", Burst=12),
                           behavior("Lifetime", "SparkleLifetime", Seconds=0.1)]),
        entity("Spark", [
            behavior("Velocity", "SparkVelocity", Velocity=vector((0, 4, 0)), Drag=1.5,
                     Variation=vector((3, 2.5, 3)), Acceleration=vector((0, -9, 0))),
            behavior("Lifetime", "SparkLifetime", Seconds=0.6, Variation=0.2, Shrink=0.4),
            renderer("SparkBody", "SparkMesh", "Glitter")]),
        entity("Ramp", [renderer("RampBody", "RampMesh", "Wood"), behavior("Collider", "RampShape"),
                        *(renderer(f"RampRail{side}", f"Rail{side}Mesh", "Bark")
                          for side in ("Front", "Back"))], at=(12.15, 1.61, 0), turn=(0, 0, 22.6)),
        entity("Abyss", [trigger("AbyssReach", (400, 4, 400), action("Damage", "AbyssHurts"))],
               at=(20, -6, 0)),
    ]


def equip(objects: list[Json]) -> None:
    """Gives the kit's templates their parts in the game."""
    parts: dict[str, list[Json]] = {
        "Island": [behavior("Collider", "IslandShape", Shape="Hull")],
        "Tree": [behavior("Collider", "TreeShape", Shape="Capsule", Size=vector((0.4, 1, 0.4)))],
        "Disc": [spin("DiscSpin", (0, 1, 0), 0.5)],
        "Spikes": [trigger("SpikesReach", (0.9, 0.9, 3.8), action("Damage", "SpikesHurt"))],
        "Raft": [behavior("Collider", "RaftShape", Shape="Box"),
                 behavior("Oscillator", "RaftSwing", Component="./RaftTransform", Minimum=22.8,
                          Maximum=27.2, Property="Properties/Translate/x", Frequency=0.22)],
        "Flag": [trigger("FlagReach", (1.4, 6, 5), play("FlagRings", "Goal"),
                         action("Spawn", "FlagSparkles", Template="Sparkle"),
                         action("Wait", "FlagWaits", Seconds=0.9),
                         action("ChangeScene", "FlagEnds", Scene="Summit", Keep=["Coins"]),
                         Once=True)],
    }
    places = {"Spikes": (18, 2.6, 0), "Raft": (22.8, 2.6, 0), "Flag": (44, 4.2, -0.6)}
    for one in objects:
        one.get("Components", []).extend(parts.get(one["mID"], []))
        if one["mID"] in places:
            one["Components"][0]["Properties"]["Translate"] = vector(places[one["mID"]])


def islands(name: str, listed: Sequence[tuple[Vector, float, float]]) -> Json:
    sizes: list[Override] = [
        (f"./Island:{index}/IslandTransform", "Properties/Scale",
         (width / ISLAND, min(width / ISLAND, 1), depth / ISLAND))
        for index, (_, width, depth) in enumerate(listed)]
    return layout(name, [("Island", at) for at, _, _ in listed], sizes)


def summit() -> list[Json]:
    """The second scene."""
    return [
        islands("Peak", [((0, 0, 0), 9, 6)]),
        layout("Grove", [("Tree", (-3.4, 0, -2)), ("Tree", (3.3, 0, -2.1)), ("Bush", (-3.5, 0, 2)),
                         ("Bush", (1.6, 0, -2.2))]),
        layout("Fountains", [("Fountain", (x, 0, -1.8)) for x in (-2, 0.6)]),
        entity("Fountain", [burst("Fountain", "Spark", Rate=25.0)]),
        entity("Ring", [renderer("RingBody", "RingMesh", "Glitter"),
                        trigger("RingReach", (1, 1, 1),
                                action("ChangeScene", "RingStartsAgain", Scene="Level"))],
               at=(2.6, 0.05, 0.4), turn=(90, 0, 0)),
        entity("Results", children=["Tally", "Praise", "Again"]),
        label("Tally", f"You found {{}} of {len(COINS)} coins", "Top", 0.64, Resource="Coins",
              ScreenMargin=0.8),
        label("Praise", "Well done!", "Top", 0.5, behavior(
            "Timer", "PraiseChooses", Interval=0.0, Repeat=False, Actions=[action(
                "If", "PraiseCounts", Resource="Coins", Is="AtLeast", Value=len(COINS),
                Then=[action("Set", "PraiseGrows", Component="./PraiseText", Property="Text",
                             Value="Every single one!")])]), shade="ffd84aff", ScreenMargin=1.7),
        label("Again", "Step into the ring to play again", "Bottom", 0.32),
    ]


def make(folder: Path, tool: Path) -> None:
    for name, notes in TUNES.items():
        write_tune(folder / f"{name.lower()}.wav", notes)
    write_figure(folder / "Rabbit.glb", rabbit())
    models = [one for one in add_model(folder / "kit.glb", kit()) if one["mID"] != "Kit"]
    equip(models)
    sun = (-7, 14, 10)
    shared = ["Hero", "Abyss", "Clouds", "Camera", "Sun"]
    path = folder / "platformer.json"
    write(path, [
        *models, hero(), *things(), *summit(),
        thing("nap::ParameterInt", "Coins", Name="Coins", Value=0, Minimum=0, Maximum=len(COINS)),
        group("Sounds", [thing("nap::audio::AudioFileResource", f"{name}Sound",
                               AudioFilePath=f"{name.lower()}.wav") for name in TUNES]),
        group("Shapes", [
            box("SparkMesh", (0.12, 0.12, 0.12), (0, 0, 0)), torus("RingMesh", 0.7, 0.09),
            box("RampMesh", (5.25, 0.2, 2.2), (0, -0.1, 0)),
            box("RailFrontMesh", (5.25, 0.3, 0.16), (0, -0.07, 1.18)),
            box("RailBackMesh", (5.25, 0.3, 0.16), (0, -0.07, -1.18)),
            material("Glitter", "ffe15a", Unlit=True)]),
        islands("Islands", ISLANDS), islands("FarIslands", FAR_ISLANDS),
        layout("Treasure", [("Coin", at) for at in COINS]),
        layout("Plants", [*(("Tree", at) for at in TREES), *(("Bush", at) for at in BUSHES)]),
        layout("Clouds", [("Cloud", at) for at in CLOUDS]),
        entity("Display", children=["Score", "Help"]),
        label("Score", f"Coins  {{}} / {len(COINS)}", "TopLeft", 0.6, shade="ffd84aff",
              Resource="Coins"),
        label("Help", "Reach the flag. W A S D walks, and Space jumps.", "Bottom", 0.32,
              behavior("Lifetime", "HelpLifetime", Seconds=7.0, Shrink=0.3)),
        follow_camera("../Hero", START, (0, 3.6, 10.5), (0, 1.1, 0), 42.0, 0.2),
        entity("Sun", [
            thing("nap::DirectionalLightComponent", "SunLight", CastShadows=True,
                  Color=color("fff4e0"), Intensity=0.8, ShadowStrength=0.75, ShadowMapSize=2048),
            thing("dio::EnvironmentComponent", "Sky", SkyColor=color("3f8fe8"),
                  HorizonColor=color("bfe2fb"), GroundColor=color("5aa9f0"), AmbientIntensity=0.5,
                  Fog=0.008),
        ], at=sun, turn=facing(sun, (0, 0, 0))),
        scene(["Islands", "Ramp", "Spikes", "Raft", "Flag", "Treasure", "Plants", "FarIslands",
               "Display", *shared]) | {"mID": "Level"},
        scene(["Peak", "Grove", "Fountains", "Ring", "Results", *shared]) | {"mID": "Summit"},
    ])
    # As a variant, the model has its clips in both scenes.
    animator = "/Rabbit/RabbitAnimator"
    subprocess.run([tool, "edit", path, "leave-nap", "import", folder / "Rabbit.glb", "/",
                    "override", animator, "Clip", '"Idle"', "override", animator, "Fade", "0.12",
                    "override", animator, "Choices", json.dumps([{"Clip": "Run", "From": 0.5}]),
                    "keep-as-variant", "/Rabbit", "Runner", "remove", "/Runner",
                    "add-child", "Hero", "Runner", "end"], check=True)
