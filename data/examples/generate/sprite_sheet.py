"""Draws the sheet of the Sprites example: cells of 16 by 16 pixels."""

import math
import struct
import zlib
from pathlib import Path
from typing import Callable

CELL, COLUMNS = 16, 8
PALETTE = {
    ".": "00000000", "k": "2b2140ff", "w": "ffffffff", "c": "d8ecfbff", "g": "62c046ff",
    "G": "3b8f42ff", "l": "a2e45cff", "d": "a56a40ff", "D": "84502fff", "t": "c88d54ff",
    "y": "ffd93bff", "Y": "e89a1cff", "r": "e8443aff", "R": "a92a3aff", "s": "ffcfa0ff",
    "p": "b06ae8ff", "P": "7a40bcff", "a": "4fb4eeff",
    "h": "8fd4b0ff", "m": "a3c4ecff",
}

# A letter of the palette for each pixel, from the top left.
Painter = Callable[[int, int], str]


def drawn(picture: str) -> Painter:
    """Centred, and standing on the bottom of the cell."""
    rows = picture.split()
    rows = [""] * (CELL - len(rows)) + rows
    return lambda x, y: rows[y].center(CELL, ".")[x]


def dirt(x: int, y: int) -> str:
    return {0: "D", 1: "D", 2: "t"}.get(zlib.crc32(bytes([x // 2, y])) % 23, "d")


def grass(x: int, y: int) -> str:
    depth = 4 + (0, 1, 1, 0, 0, 1, 2, 1)[x % 8]
    return "l" if y < 1 else "g" if y < depth else "G" if y == depth else dirt(x, y)


def water(x: int, y: int) -> str:
    crest = 5 + round(math.sin(x * math.tau / 8))
    return "." if y < crest else "w" if y == crest else "a"


def crate(x: int, y: int) -> str:
    edge = min(x, y, CELL - 1 - x, CELL - 1 - y)
    if edge == 0:
        return "k"
    return "t" if edge < 3 or abs(x - y) < 2 else "D" if edge == 3 or x % 4 == 0 else "d"


def coin(x: int, y: int) -> str:
    radius = math.hypot(x - 7.5, y - 7.5)
    if radius > 4.4:
        return "Y" if radius < 5.6 else "."
    return "Y" if x == 8 and 5 <= y <= 10 else "w" if x == 5 and 5 <= y <= 7 else "y"


def blobs(circles: list[tuple[float, float, float]], shades: str) -> Painter:
    """Overlapping discs, lit from above: `shades` is the top, the body and the underside."""
    def inside(x: int, y: int) -> bool:
        return any(math.hypot(x - cx, y - cy) < radius for cx, cy, radius in circles)

    def paint(x: int, y: int) -> str:
        if not inside(x, y):
            return "."
        return shades[0 if not inside(x - 1, y - 2) else 2 if not inside(x + 1, y + 3) else 1]
    return paint


def mountain(x: int, y: int) -> str:
    if y < abs(x - 31.5):
        return "."
    return "w" if y < 7 + abs(x % 6 - 3) else "m"


HERO = drawn("""
    .kk.....kk.. kYYk...kYYk. kYsYkkkYsYk. kYYYYYYYYYk. kYYYkYYYkYk. kYYYkYYYkYkk kYYwwwwwwwkk
    .kYwwwwwwwk. kaaaaaaaaak. akkYYwwwYkYk .kYYYwwwYkk. kYkYYwwwYk.. kwkYYYYYYk.. .kkYkkkkYYk.
    ..kDk...kDDk ..kkk...kkkk""")
SLIME = drawn("""
    ....kkkkkk.... ..kkppppppkk.. .kppwwppppppk. .kpwppppppppk. kppkwppkwppppk kppkkppkkppppk
    kpppppppppppPk kPpppkkppppPPk kPPPPPPPPPPPPk .kkkkkkkkkkkk.""")
FLOWER = drawn("..w.w.. .wwwww. ..wyw.. .wwwww. ..wGw.. .g.G... .ggG.g. ...Ggg. ...G...")
HEART = drawn("""
    .kkk.kkk. krrrkrrrk krwrrrrrk krrrrrrRk .krrrrRk. ..krrRk.. ...kRk... ....k.... . . . .""")
FLAG = drawn("yy............ wwrrrrr....... wcrrrrrrrrrr.. wcrrwwrrrrrrrr wcrrwwrrrrrr.. "
             "wcRRRRRRRRR... wcRRRR........ " + "wc............ " * 9)

SMALL: dict[str, Painter] = {
    "Grass": grass, "Dirt": dirt, "Water": water, "Deep": lambda x, y: "a", "Crate": crate,
    "Coin": coin, "Hero": HERO, "Slime": SLIME, "Flower": FLOWER, "Heart": HEART, "Flag": FLAG,
    "Bush": blobs([(4, 14, 4.5), (8, 11, 4.5), (12, 14, 4)], "lgG"),
}
LEAVES = blobs([(32, 28, 11), (22, 38, 9), (42, 38, 9), (32, 40, 9)], "lgG")
# These take four cells by four, and start at the fifth row.
LARGE: dict[str, Painter] = {
    "Tree": lambda x, y: (LEAVES(x, y) if LEAVES(x, y) != "." or y < 40 or not 29 <= x <= 34
                          else "d" if x < 33 else "D"),
    "Cloud": lambda x, y: blobs([(16, 58, 7), (27, 53, 10), (39, 56, 8), (48, 59, 6)],
                                "wwc")(x, y) if y < 63 else ".",
    "Hill": blobs([(31.5, 72, 33)], "hhh"),
    "Mountain": lambda x, y: mountain(x, y - 32),
}
LARGE_COLUMNS = 2
ROWS = 12


def paint_sheet(x: int, y: int) -> str:
    large = 4 * CELL
    if y >= large:
        index = (y // large - 1) * LARGE_COLUMNS + x // large
        return list(LARGE.values())[index](x % large, y % large)
    index = y // CELL * COLUMNS + x // CELL
    return list(SMALL.values())[index](x % CELL, y % CELL) if index < len(SMALL) else "."


def write_sheet(path: Path) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    width, height = COLUMNS * CELL, ROWS * CELL
    rows = ["00" + "".join(PALETTE[paint_sheet(x, y)] for x in range(width)) for y in range(height)]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" +
                     chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)) +
                     chunk(b"IDAT", zlib.compress(bytes.fromhex("".join(rows)), 9)) +
                     chunk(b"IEND", b""))
