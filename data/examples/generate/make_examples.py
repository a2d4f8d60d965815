#!/usr/bin/python3
"""Writes the examples' scenes, models and sprite sheet, and with --tool their thumbnails."""

import argparse
import subprocess
from pathlib import Path

import bicycle
import parade
import sprites
import street

EXAMPLES = {"bicycle": bicycle.make, "parade": parade.make, "sprites": sprites.make,
            "street": street.make}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent.parent,
                        help="the folder that gets a folder for each example")
    parser.add_argument("--tool", type=Path, help="the path of diorama-tool")
    arguments = parser.parse_args()
    for name, make in EXAMPLES.items():
        folder = arguments.output / name
        folder.mkdir(parents=True, exist_ok=True)
        make(folder)
        if arguments.tool:
            subprocess.run([arguments.tool, "render", folder / f"{name}.json", "--size", "480x300",
                            "-o", folder / "thumbnail.png"], check=True)


if __name__ == "__main__":
    main()
