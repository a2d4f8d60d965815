"""The Add menu, and drops from the resource panel and from a file manager."""

import io
import json
import math
import re

from PIL import Image

from driver import Editor, find_object, scene, tool
from panels import panels
from stage import BASICS, BLUE, GREEN, GREY, RED, SELECTED, Stage, block, is_near, read_pose

# A pyramid whose base lies one unit below its origin.
PYRAMID = """v -0.5 -1 -0.5\nv 0.5 -1 -0.5\nv 0.5 -1 0.5\nv -0.5 -1 0.5\nv 0 0 0
f 4 3 5\nf 3 2 5\nf 2 1 5\nf 1 4 5\n"""
TABLE_TOP = 0.5


def make_png(color):
    data = io.BytesIO()
    Image.new("RGB", (100, 100), color).save(data, "PNG")
    return data.getvalue()


def make_slow_model(corners=200_000):
    """One polygon, whose triangulation takes a time that grows with the square of its corners."""
    angles = (2 * math.pi * corner / corners for corner in range(corners))
    points = "".join(f"v {math.cos(a) * 1e3:.4f} {math.sin(a) * 1e3:.4f} 0\n" for a in angles)
    return points + "f " + " ".join(map(str, range(1, corners + 1))) + "\n"


def last_entry(saved):
    return find_object(saved, find_object(saved, "Scene")["Entities"][-1]["Entity"])


def position_of(entity):
    translate = entity["Components"][0]["Properties"]["Translate"]
    return tuple(translate[axis] for axis in "xyz")


def test_add_menu():
    with Editor([]) as editor:
        original, stage = editor.path.read_text(), Stage(editor)
        editor.find(re.compile("^Press Add"))
        editor.key("q")

        for mnemonic, type_name in [
            (None, "nap::BoxMesh"), ("s", "nap::SphereMesh"), ("p", "nap::PlaneMesh"),
            ("l", "nap::PointLightComponent"), ("c", "nap::PerspCameraComponent"),
            ("r", "dio::SpriteComponent"), ("t", "dio::TextComponent"),
        ]:
            if mnemonic is None:
                editor.click("Add to Scene")
                editor.click("Box")
            else:
                editor.key("shift+a")
                editor.find("Sphere")
                editor.key(mnemonic)
            stage.wait_count(SELECTED, lambda pixels: pixels > 30)
            editor.wait_modified()
            saved = editor.save()
            assert f'"{type_name}"' in editor.path.read_text()
            if mnemonic is None:
                assert read_pose(saved, "Box", "Translate") == (0, 0.5, 0)
            elif mnemonic == "c":
                assert math.isclose(math.hypot(*position_of(last_entry(saved))), 5, abs_tol=0.1)
            editor.key("ctrl+z")
            stage.wait_count(SELECTED, lambda pixels: pixels == 0)
            editor.wait_modified()
            editor.save()
            assert editor.path.read_text() == original


def test_drops():
    objects = BASICS + [
        block("Table", GREY, scale=(9, 1, 7)), block("Crate", RED, (50, 50, 50)),
        {"Type": "nap::SphereMesh", "mID": "BallMesh", "Radius": 0.25}, scene("Eye", "Table"),
    ]
    files = {"pyramid.obj": PYRAMID, "art/leaf.png": make_png(GREEN), "broken.glb": "glTF?",
             "slow.obj": make_slow_model(),
             "other.json": BASICS + [block("Box", BLUE), scene("Box")]}
    with Editor(objects, files=files) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        editor.key("q")

        def check_rests_at(x, height, z):
            editor.wait_modified()
            entity = last_entry(editor.save())
            world = json.loads(tool("dump", editor.path).stdout)["entities"][-1]["world"]
            assert is_near(world[12:15], (x, TABLE_TOP + height, z), 0.05), entity
            return entity

        def drop_resource(name, x, z):
            editor.drag(panels(editor)[1].row(name), stage.at((x, TABLE_TOP, z)))

        drop_resource("Crate", -3, 2)
        crate = check_rests_at(-3, 0.5, 2)
        assert (crate["mID"], position_of(crate)) == ("Crate", (50, 50, 50))
        drop_resource("BallMesh", 3, 2)
        assert check_rests_at(3, 0.25, 2)["Components"][1]["Mesh"] == "BallMesh"

        editor.drop_files([editor.folder / "art/leaf.png"], stage.at((0, TABLE_TOP, 2)))
        check_rests_at(0, 0.5, 2)
        assert '"art/leaf.png"' in editor.path.read_text()
        stage.wait_color(stage.at((0, 1, 2)), GREEN)
        before = editor.path.read_text()
        # Files that come together go side by side, in one undo step.
        editor.drop_files([editor.folder / "art/leaf.png", editor.folder / "pyramid.obj"],
                          stage.at((0.5, TABLE_TOP, -2)))
        assert check_rests_at(2, 1, -2) is None, "a model stays in its file"
        editor.key("ctrl+z")
        editor.wait_modified()
        editor.save()
        assert editor.path.read_text() == before

        editor.drop_files([editor.folder / "slow.obj"], stage.at((-2, TABLE_TOP, -2)))
        editor.find("Importing “slow.obj”")
        editor.find("Import Progress")
        editor.click("Cancel")
        editor.wait_gone("Import Progress")
        assert not editor.is_modified

        editor.drop_files([editor.folder / "broken.glb"], stage.at((-2, TABLE_TOP, -2)))
        editor.find(re.compile("broken.glb.* (read|model)"))
        check_rests_at(-2, 0.5, -2)

        editor.drop_files([editor.folder / "other.json"], stage.box.center)
        editor.wait(lambda: "other.json" in [window.title for window in editor.windows()])
