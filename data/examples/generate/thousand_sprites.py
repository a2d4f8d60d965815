"""The Thousand Sprites example: four spawners fill a meadow, and Space throws coins."""

from pathlib import Path

from napkin import Json, behavior, color, entity, scene, spin, thing, vector, write
from sprite_sheet import write_sheet
from sprites import flat_camera, sprite

KINDS = {"Flower": 250, "Bush": 50, "Slime": 400, "Hero": 300}


def wanderer(name: str, speed: float) -> Json:
    return sprite(name, [behavior("MoveToTarget", f"{name}Move", Speed=speed),
                         behavior("Wander", f"{name}Wander", Area=vector((6, 6, 0)), Pause=1.0)])


def make(folder: Path) -> None:
    write_sheet(folder / "sheet.png")
    write(folder / "thousand-sprites.json", [
        thing("nap::ImageFromFile", "Sheet", Usage="Static", ImagePath="sheet.png",
              GenerateLods=False),
        sprite("Flower"), sprite("Bush"), wanderer("Slime", 1.0), wanderer("Hero", 2.5),
        sprite("Coin", [
            spin("CoinRotate", (0, 1, 0), 2.0),
            behavior("Velocity", "CoinVelocity", Velocity=vector((0, 26, 0)), Drag=0.3,
                     Variation=vector((14, 9, 0)), Acceleration=vector((0, -22, 0))),
            behavior("Lifetime", "CoinLifetime", Seconds=2.5, Variation=0.5, Shrink=0.5)]),
        entity("Meadow", [
            behavior("Sprite", "MeadowGrass", Size=vector((52, 34)), Color=color("8fd46cff"),
                     Order=-5),
            *(behavior("Spawner", f"{name}Spawner", Template=name, Burst=count,
                       Area=vector((48, 31, 0))) for name, count in KINDS.items())]),
        entity("Fountain", [behavior("Spawner", "FountainSpawner", Template="Coin", Key="Space",
                                     Count=100, Repeat=4.0)], at=(0, -10, 0)),
        entity("Sign", [
            behavior("Sprite", "SignBoard", Size=vector((36, 2.2)), Color=color("2b2140e0"),
                     Order=5),
            behavior("Text", "SignText", Font="Sans Bold", Size=1.1, Order=6,
                     Text="Play spawns a thousand sprites. Space throws coins.")], at=(0, -11, 0)),
        flat_camera(24.0, "8fd46c"),
        scene(["Meadow", "Fountain", "Sign", "Camera"]),
    ])
