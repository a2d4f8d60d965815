#!/usr/bin/python3
"""Writes the examples' scenes, models and sprite sheet, and with --tool their thumbnails."""

import argparse
import subprocess
from pathlib import Path

import arena
import bicycle
import line_blending
import parade
import platformer
import sculpture
import show
import sprites
import street
import terrace
import thousand_sprites
import tides
import town

EXAMPLES = {
    "arena": arena.make,
    "bicycle": bicycle.make,
    "line-blending": line_blending.make,
    "sculpture": sculpture.make,
    "sprites": sprites.make,
    "street": street.make,
    "terrace": terrace.make,
    "thousand-sprites": thousand_sprites.make,
    "tides": tides.make,
}
# These show themselves only in play.
THUMBNAIL_FRAMES = {"line-blending": 40, "parade": 30, "platformer": 60, "show": 1,
                    "thousand-sprites": 30}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent.parent,
                        help="the folder that gets a folder for each example")
    parser.add_argument("--tool", type=Path, required=True, help="the path of diorama-tool")
    arguments = parser.parse_args()
    # Only the tool can write a video, or what a file has borrowed.
    examples = EXAMPLES | {"parade": lambda folder: parade.make(folder, arguments.tool),
                           "platformer": lambda folder: platformer.make(folder, arguments.tool),
                           "show": lambda folder: show.make(folder, arguments.tool),
                           "town": lambda folder: town.make(folder, arguments.tool)}
    for name, make in examples.items():
        folder = arguments.output / name
        folder.mkdir(parents=True, exist_ok=True)
        make(folder)
        frames = ["--frames", str(THUMBNAIL_FRAMES[name])] if name in THUMBNAIL_FRAMES else []
        subprocess.run([arguments.tool, "render", folder / f"{name}.json", "--size", "480x300",
                        *frames, "-o", folder / "thumbnail.png"], check=True)


if __name__ == "__main__":
    main()
