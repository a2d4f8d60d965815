#!/usr/bin/python3
"""Reports how many of assimp's test models Diorama loads, against `assimp info`.

It needs Debian's assimp-testmodels and assimp-utils, and fails if assimp loads a file that Diorama
does not, apart from two that should be refused.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

FORMATS = {".gltf": "glTF", ".glb": "glTF", ".obj": "OBJ", ".fbx": "FBX", ".dae": "COLLADA",
           ".zae": "COLLADA", ".ply": "PLY", ".stl": "STL"}
REFUSED = {"BoxTextured-glTF-techniqueWebGL", "IndexOutOfRange"}  # Their folders.


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300)


def check_in_diorama(tool: Path, model: Path, scene: Path) -> subprocess.CompletedProcess[str]:
    """A model or a first mesh that cannot be had is a warning, which --strict makes a failure."""
    scene.write_text(json.dumps({"Objects": [
        {"Type": "dio::Model", "mID": "Model", "Path": str(model)},
        {"Type": "dio::ModelMesh", "mID": "Mesh", "Model": "Model"}]}))
    return run(tool, "check", "--strict", scene)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=Path("build/bin/diorama-tool"))
    parser.add_argument("--models", type=Path, default=Path("/usr/share/assimp/models"))
    arguments = parser.parse_args()
    models = [path for path in sorted(arguments.models.resolve().rglob("*"))
              if path.suffix.lower() in FORMATS and path.is_file() and "invalid" not in path.parts]
    if not models:
        parser.error(f"there are no models in {arguments.models}")

    counts: Counter[tuple[str, str]] = Counter()
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        for model in models:
            theirs = run("assimp", "info", model).returncode == 0
            check = check_in_diorama(arguments.tool, model, Path(folder) / "scene.json")
            ours = check.returncode == 0
            for row in (FORMATS[model.suffix.lower()], "All"):
                counts.update({(row, "files"): 1, (row, "assimp"): theirs, (row, "ours"): ours})
            if ours != theirs:
                missed += theirs and model.parent.name not in REFUSED
                print(f"only {'Diorama' if ours else 'assimp'}: {model} {check.stderr.strip()}")

    print("| Format | Files | `assimp info` | Diorama |\n|---|---|---|---|")
    for row in [*dict.fromkeys(FORMATS.values()), "All"]:
        print("|", row, *(f"| {counts[row, key]}" for key in ("files", "assimp", "ours")), "|")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
