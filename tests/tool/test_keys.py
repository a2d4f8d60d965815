"""diorama-tool edit key: what it plays, what it refuses, and how its tracks merge."""

import json
import tempfile
from pathlib import Path

from PIL import Image

from driver import entity, find_object, scene, tool, transform

FOLDER = tempfile.TemporaryDirectory()
X, Y = "Properties/Translate/x", "Properties/Translate/y"


def write(name):
    path = Path(FOLDER.name) / name
    light = {"Type": "nap::PointLightComponent", "mID": "Light"}
    path.write_text(json.dumps({"Objects": [
        entity("Lamp", transform("Pose"), light), entity("Rig"), scene("Lamp", "Lamp", "Rig")]}))
    return path


def play(path, frames):
    return json.loads(tool("dump", path, "--frames", frames).stdout)["entities"]


def test_keys_of_one_instance_are_joined_by_lines_and_the_last_holds():
    path = write("lines.json")
    tool("edit", path, "key", "/Lamp:1/Pose", X, 3, 8, "key", "/Lamp:1/Pose", X, 1, 4,
         "key", "/Lamp:1/Light", "Color", 0, '{"Values": [0, 0, 1]}',
         "key", "/Lamp:1/Light", "Color", 4, '{"Values": [1, 0, 0]}',
         "key", "/Lamp:1/Light", "Enabled", 0, "true",
         "key", "/Lamp:1/Light", "Enabled", 2, "false")
    for frames, x, red, enabled in ((30, 4, 0.125, True), (90, 5, 0.375, True), (600, 8, 1, False)):
        first, second, *_ = play(path, frames)
        light = second["components"][1]["properties"]
        assert (first["world"][12], second["world"][12]) == (0, x)
        assert (light["Color"]["Values"], light["Enabled"]) == ([red, 0, 1 - red], enabled)
    assert path.read_text().count("dio::TimelineComponent") == 1


def test_a_wrong_key_changes_nothing():
    path = write("wrong.json")
    before = path.read_bytes()
    for words, cause in (((X, -1, 0), "from 0 to"), ((X, "nan", 0), "from 0 to"),
                         ((X, "1s", 0), "number of seconds"), ((X, 0, '"far"'), "a number"),
                         (("Nothing", 0, 0), "no property")):
        assert cause in tool("edit", path, "key", "/Lamp:0/Pose", *words, status=1).stderr
    assert path.read_bytes() == before


def test_a_track_follows_its_instance_through_a_merge():
    base = write("base.json")
    tool("edit", base, "key", "/Lamp:0/Pose", X, 0, 1)
    ours, theirs, merged = (base.with_stem(name) for name in ("ours", "theirs", "merged"))
    tool("edit", base, "-o", ours, "key", "/Lamp:1/Pose", Y, 0, 5, "key", "/Lamp:0/Pose", X, 2, 3)
    tool("edit", base, "-o", theirs, "move", "/Lamp:0", "/Rig", "rename", "Pose", "Place")
    tool("merge", base, ours, theirs, "-o", merged)
    lamp, rig, _ = play(merged, 60)
    assert lamp["world"][12:14] == [0, 5] and rig["children"][0]["world"][12:14] == [2, 0]
    assert find_object(json.loads(merged.read_text()), "Place")


def test_two_tracks_for_one_property_are_a_conflict():
    base = write("twins.json")
    tool("edit", base, "key", "/Lamp:0/Pose", X, 0, 1)
    ours, theirs, merged = (base.with_stem(name) for name in ("left", "right", "both"))
    tool("edit", base, "-o", ours, "key", "/Lamp:0/Pose", Y, 0, 5)
    tool("edit", base, "-o", theirs, "key", "/Lamp:1/Pose", Y, 1, 6)
    tool("merge", base, ours, theirs, "-o", merged)
    tool("edit", base, "-o", theirs, "key", "/Lamp:0/Pose", Y, 1, 6)
    assert "the same “Property”" in tool("merge", base, ours, theirs, "-o", merged, status=1).stderr
    assert "an earlier track drives the same" in tool("check", merged).stderr


def test_keys_of_links_and_files_follow_them():
    folder = Path(FOLDER.name) / "links"
    folder.mkdir()
    for name in ("a.png", "b.png", "c.png"):
        Image.new("RGB", (1, 1)).save(folder / name)
    path = folder / "scene.json"
    path.write_text(json.dumps({"Objects": [
        {"Type": "nap::ImageFromFile", "mID": "Day", "ImagePath": "a.png"},
        {"Type": "nap::ImageFromFile", "mID": "Night", "ImagePath": "b.png"},
        entity("Card", transform("Pose"),
               {"Type": "dio::SpriteComponent", "mID": "Sprite", "Image": "Day"}),
        scene("Card")]}))
    tool("edit", path, "key", "/Card/Sprite", "Image", 0, '"Day"',
         "key", "/Card/Sprite", "Image", 1, '"Night"', "key", "Night", "ImagePath", 2, '"c.png"',
         "rename", "Night", "Dusk")
    for frames, image in ((59, "Day"), (61, "Dusk")):
        assert play(path, frames)[0]["components"][1]["properties"]["Image"] == image
    tool("export", path, "-o", folder / "export")
    assert (folder / "export/c.png").exists()
    tool("edit", path, "-o", folder / "export/moved.json")
    assert '"File": "../c.png"' in (folder / "export/moved.json").read_text()
