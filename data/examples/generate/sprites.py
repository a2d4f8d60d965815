"""The Sprites example: a level of a platform game, in which a cell is one unit."""

from pathlib import Path
from typing import Sequence

from napkin import Json, Vector, color, entity, layout, scene, spin, thing, vector, write
from sprite_sheet import CELL, COLUMNS, LARGE, LARGE_COLUMNS, ROWS, SMALL, write_sheet

ORDERS = {"Mountain": -4, "Cloud": -3, "Hill": -2, "Tree": -1, "Bush": 1, "Flower": 1, "Crate": 1,
          "Flag": 1, "Coin": 2, "Slime": 2, "Hero": 3, "Heart": 4}
GROUND = -3.0


def sprite(name: str, components: Sequence[Json] = (), at: Vector = (0, 0, 0)) -> Json:
    """It stands on its entity."""
    if name in SMALL:
        grid = {"Columns": COLUMNS, "Rows": ROWS, "Cell": list(SMALL).index(name)}
    else:
        grid = {"Columns": LARGE_COLUMNS, "Rows": ROWS // 4,
                "Cell": LARGE_COLUMNS + list(LARGE).index(name)}
    pixels = CELL / 2 if name in ("Mountain", "Hill") else CELL
    return entity(name, [
        thing("dio::SpriteComponent", f"{name}Sprite", Image="Sheet", PixelsPerUnit=float(pixels),
              Pivot=vector((0.5, 0)), **grid, Order=ORDERS.get(name, 0), Filter="Nearest"),
        *components], at=at)


def flat_camera(reach: float, background: str) -> Json:
    lens = {"Mode": "CorrectAspectRatio", "LeftPlane": -reach, "RightPlane": reach,
            "TopPlane": reach, "BottomPlane": -reach, "NearClippingPlane": 1.0,
            "FarClippingPlane": 100.0}
    return entity("Camera", [
        thing("nap::OrthoCameraComponent", "CameraLens", Properties=lens),
        thing("dio::EnvironmentComponent", "Sky", HorizonColor=color(background)),
    ], at=(0, 0, 10))


def row(name: str, y: float, xs: Sequence[float]) -> list[tuple[str, Vector]]:
    return [(name, (x, y, 0)) for x in xs]


def level() -> list[Json]:
    return [
        layout("Column", [*row("Grass", -1, [0]), *row("Dirt", -2, [0]), *row("Dirt", -3, [0])]),
        layout("Bank", row("Column", 0, [-1, 0, 1])),
        layout("Ledge", row("Grass", -1, [-1, 0, 1])),
        layout("Pool", [*row("Water", -1, [-1, 0, 1]), *row("Deep", -2, [-1, 0, 1]),
                        *row("Deep", -3, [-1, 0, 1])]),
        layout("Terrain", [*row("Bank", GROUND, [-7.5, -4.5, -1.5, 4.5]),
                           *row("Pool", GROUND, [1.5]), *row("Bank", GROUND + 1, [7.5]),
                           *row("Dirt", GROUND - 3, [6.5, 7.5, 8.5]),
                           *row("Ledge", 0, [1.5]), *row("Ledge", 1.5, [5.5])]),
        layout("Backdrop", [*row("Mountain", -3, [-2.5]), *row("Mountain", -3.75, [4.25, -7.5]),
                            *row("Hill", -4, [-5.5, 1, 7]), *row("Cloud", 2, [-5.5]),
                            *row("Cloud", 1.25, [-0.5]), *row("Cloud", 3.25, [3.5])]),
        layout("Plants", [*row("Tree", GROUND, [-6.25]), *row("Bush", GROUND, [-4.5, 3.5]),
                          *row("Flower", GROUND, [-7.25, -0.5]), *row("Flower", 0, [2.5])]),
        layout("Pickups", [*row("Coin", 0.25, [0.5, 1.5]), *row("Coin", 1.75, [4.5, 5.5, 6.5]),
                           *row("Crate", GROUND, [-3.25, -2.25]),
                           *row("Crate", GROUND + 1, [-2.75])]),
        layout("Lives", row("Heart", 0, [0, 0.75, 1.5]), at=(-7.25, 3.5, 0)),
    ]


def make(folder: Path) -> None:
    write_sheet(folder / "sheet.png")
    special = [sprite("Coin", [spin("CoinRotate", (0, 1, 0), 0.5)]),
               sprite("Hero", at=(-1.5, -0.5, 0)), sprite("Slime", at=(4.75, GROUND, 0)),
               sprite("Flag", at=(7.25, GROUND + 1, 0))]
    taken = [item["mID"] for item in special]
    write(folder / "sprites.json", [
        thing("nap::ImageFromFile", "Sheet", Usage="Static", ImagePath="sheet.png",
              GenerateLods=False),
        *special, *(sprite(name) for name in [*SMALL, *LARGE] if name not in taken), *level(),
        entity("Score", [thing("dio::TextComponent", "ScoreText", Text="Level 1", Font="Sans Bold",
                               Size=0.55, Color=color("2b2140ff"), Align="Right", Order=4)],
               at=(7.5, 4.05, 0)),
        flat_camera(8.0, "b4e2fa"),
        scene(["Hero", "Slime", "Flag", "Pickups", "Terrain", "Plants", "Backdrop", "Lives",
               "Score", "Camera"]),
    ])
