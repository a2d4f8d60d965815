#!/usr/bin/python3
"""Damages glTF files at random, and checks that each is read or refused with a reason.

It fails if the importer crashes, runs out of time, or passes on what the engine then rejects. Give
it a build with sanitizers, and small models with many features.
"""

import argparse
import copy
import json
import random
import shutil
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

VALUES = [-1, 0, 1, 2, 3, 4, 5, 6, 255, 65536, 2 ** 31, 2 ** 32 - 1, 0.5, 1e-40, 1e30, -3e38, 5120,
          5121, 5122, 5123, 5125, 5126, "", "SCALAR", "VEC3", "VEC4", "MAT4", "CUBICSPLINE",
          "weights", "data:", "data:;base64,", True, None, [], [0], [0, 0], {}]
WORDS = [b"\xff\xff\xff\xff", b"\0\0\0\0", b"\0\0\x80\x7f", b"\0\0\x80\xbf", b"\xff\xff\x7f\x7f"]
FAULTS = ("crashed", "not consistent", "takes longer")
MODELS_AT_ONCE = 50


def list_places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from list_places(value[key])


def read_model(path: Path) -> tuple[Any, bytes]:
    """Its JSON, and the bytes of its first buffer unless they lie in that."""
    data = path.read_bytes()
    if data[:4] == b"glTF":
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        return json.loads(data[20:end]), data[end + 8:]
    tree = json.loads(data)
    if tree["buffers"][0]["uri"].startswith("data:"):
        return tree, b""
    return tree, (path.parent / tree["buffers"][0].pop("uri")).read_bytes()


def damage(tree: Any, binary: bytes, dice: random.Random) -> bytes:
    tree, data = copy.deepcopy(tree), bytearray(binary)
    for _ in range(dice.randint(1, 3)):
        holder, key = dice.choice(list(list_places(tree)))
        way = dice.randrange(5)
        if way == 0:
            del holder[key]
        elif way == 1 and len(data) > 4:
            for at in dice.choices(range(0, len(data) - 4, 4), k=4):
                data[at:at + 4] = dice.choice([*WORDS, dice.randbytes(4)])
        else:
            alike = [value for value in VALUES if isinstance(value, type(holder[key]))]
            holder[key] = copy.deepcopy(dice.choice(alike if way == 2 and alike else VALUES))
    chunks = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk
                      for kind, chunk in ((b"JSON", json.dumps(tree).encode()), (b"BIN", data)))
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def check(tool: Path, folder: Path, models: list[Path]) -> list[str]:
    """The messages about those that were refused."""
    scene = folder / "scene.json"
    scene.write_text(json.dumps({"Objects": [{"Type": "dio::Model", "mID": path.stem,
                                              "Path": path.name} for path in models]}))
    result = subprocess.run([tool, "check", scene], capture_output=True, text=True, check=True)
    return [line for line in (result.stdout + result.stderr).splitlines() if ".glb" in line]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--tool", type=Path, default=Path("build/bin/diorama-tool"))
    parser.add_argument("--rounds", type=int, default=10, help=f"each of {MODELS_AT_ONCE} files")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    dice = random.Random(arguments.seed)
    models = [read_model(path) for path in arguments.models]
    folder = Path(tempfile.mkdtemp(prefix="damaged-"))
    counts: Counter[str] = Counter()
    for number in range(arguments.rounds):
        paths = [folder / f"model-{number}-{index}.glb" for index in range(MODELS_AT_ONCE)]
        for path in paths:
            path.write_bytes(damage(*dice.choice(models), dice))
        refusals = check(arguments.tool, folder, paths)
        faults = [line for line in refusals if any(words in line for words in FAULTS)]
        counts.update(files=len(paths), refused=len(refusals), faults=len(faults))
        for line in faults:
            print(line)
    print(dict(counts))
    if counts["faults"] == 0:
        shutil.rmtree(folder)
    return int(counts["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main())
