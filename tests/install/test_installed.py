"""Uses the installation in $DIORAMA_PREFIX, which has no checkout or build behind it."""

import json
import os
import sys
from pathlib import Path

from driver import BIN, SOURCE, Editor, find_object, run

sys.path.append(str(SOURCE / "tests/modules"))

import guides  # noqa: E402
from building import compile_c, new_folder  # noqa: E402

PREFIX = Path(os.environ["DIORAMA_PREFIX"])
EXAMPLES = PREFIX / "share/diorama/examples"


def test_it_opens_edits_and_plays_an_example():
    with Editor() as editor:
        editor.click("Bicycle", role="push button")
        editor.click("Frame")
        editor.fill("Position X", "2")
        editor.key("F5")
        editor.find("Stop", role="push button")
        editor.key("F5")
        editor.find("Play", role="push button")
        saved = editor.save_as("mine.json")
        assert saved != json.loads((EXAMPLES / "bicycle/bicycle.json").read_text())
        assert find_object(saved, "Frame")
        run(BIN / "diorama-player", editor.path, "--frames", "5")


def test_every_example_loads_with_all_its_types_and_assets():
    run(BIN / "diorama-tool", "check", "--strict", *(
        folder / f"{folder.name}.json" for folder in EXAMPLES.iterdir()))


def test_a_program_and_a_module_build_against_it():
    steps = compile_c(guides.find_program("steps"), new_folder() / "steps", prefix=PREFIX)
    assert "triangles" in run(steps, EXAMPLES / "street/street.json").stdout

    project = new_folder() / "shapes"
    assert "export PKG_CONFIG_PATH=" in run(BIN / "diorama-tool", "new-module", project).stdout
    run(BIN / "diorama-tool", "build-module", "build/shapes.so", cwd=project)
    run(BIN / "diorama-tool", "check", "--strict", "example.json", "--module", "build/shapes.so",
        cwd=project)
