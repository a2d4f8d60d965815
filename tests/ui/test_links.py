"""Making, following and repairing links without typing a path."""

import json
import re

from driver import entity, example, find_object, scene, transform
from inspecting import Inspecting


def watcher(target=""):
    return entity("Watcher", transform("WatcherTransform"),
                  {"Type": "dio::LookAtComponent", "mID": "Look", "Target": target})


def test_three_ways_and_a_repair():
    objects = [
        {"Type": "nap::BoxMesh", "mID": "Box"},
        entity("Lamp", transform("LampTransform")),
        watcher("../Lump"),
        scene("Watcher", "Lamp", "Lamp"),
    ]
    with Inspecting(objects) as editor:
        editor.select("Watcher")
        assert not editor.field("Go to Target").has("sensitive")
        editor.press_button("Link to /Lamp:0")
        editor.describes("Target", "/Lamp:0")

        editor.press_button("Target")
        editor.click("/Lamp:1", within="Targets")
        assert editor.saved("Look")["Target"] == "../Lamp:1"
        editor.press_button("Clear Target")
        assert editor.saved("Look")["Target"] == ""

        editor.press_button("Pick Target")
        editor.select("Lamp:0")
        assert editor.saved("Look")["Target"] == "../Lamp:0"

        editor.drag(editor.find("Lamp:1", within="Entities"), "Target")
        assert editor.saved("Look")["Target"] == "../Lamp:1"

        editor.press_button("Go to Target")
        editor.field("/Lamp:1")
        editor.press_button("Used By")
        editor.click(re.compile("Look"), within=editor.find(role="dialog"))
        editor.wait(lambda: editor.field("Target").has("focused"), "the link to get the focus")


def test_resources_and_inferred_links():
    objects = [
        {"Type": "nap::BoxMesh", "mID": "Box"},
        {"Type": "nap::SphereMesh", "mID": "Ball"},
        {"Type": "dio::Material", "mID": "Paint"},
        entity("Thing", transform("ThingTransform"),
               {"Type": "app::Morph", "mID": "Morph", "Shapes": ["Box"], "Label": "Paint",
                "Speed": 1},
               {"Type": "nap::RenderableMeshComponent", "mID": "Draw", "Mesh": "Box",
                "MaterialInstance": {"Material": "Paint"}}),
        scene("Thing"),
    ]
    with Inspecting(objects) as editor:
        editor.select("Thing")
        editor.describes("Shapes 0", "Box (inferred link)")
        editor.press_button("Add to Shapes")
        editor.find("Targets")
        editor.type("bal\n")
        editor.wait(lambda: editor.field("Shapes 1").has("focused"), "the new item")
        editor.key("alt+Up")
        editor.press_button("Kind of Label")
        editor.click("Link to a Resource")
        editor.field("Go to Label")

        editor.press_button("Kind of Speed")
        editor.click("Decimal Number")
        editor.enter("Speed", "3")
        corrections = json.loads((editor.folder / "diorama-types.json").read_text())
        assert corrections["Types"] == {"app::Morph": {"Label": "resource", "Speed": "float"}}

        editor.press_button("Mesh")
        editor.find("Ball", within="Targets")
        assert not editor.find_all("Paint", within="Targets")
        editor.click("New Resource…")
        editor.find(role="dialog")
        editor.type("torus\n")
        saved = editor.save()
        morph = find_object(saved, "Morph")
        assert morph["Shapes"] == ["Ball", "Box"]
        assert morph["Speed"] == 3 and isinstance(morph["Speed"], float)
        assert find_object(saved, find_object(saved, "Draw")["Mesh"])["Type"] == "nap::TorusMesh"
        editor.key("ctrl+z")
        assert len(editor.save()["Objects"]) == len(objects)


def test_picker_among_100000_instances():
    objects = [
        entity("Seat"),
        entity("Row", children=["Seat"] * 100),
        entity("Stand", children=["Row"] * 1000 + ["Exit"]),
        entity("Exit"),
        watcher(),
        scene("Watcher", "Stand"),
    ]
    with Inspecting(objects) as editor:
        editor.select("Watcher")
        editor.press_button("Target")
        editor.find("/Stand/Row:0/Seat:1", within="Targets")
        editor.type("exit\n")
        assert editor.saved("Look")["Target"] == "../Stand/Exit"


def test_a_resource_that_thousands_use():
    things = [{"Type": "dio::Material", "mID": f"Paint{i}", "NormalTexture": "Bark"}
              for i in range(2500)]
    bark = {"Type": "nap::ImageFromFile", "mID": "Bark", "ImagePath": "bark.png"}
    with Inspecting([bark, *things, scene()],
                    files={"bark.png": example("bicycle").with_name("thumbnail.png")}) as editor:
        editor.click("Search Resources", role="push button")
        editor.type("bark\n")
        editor.click("Show All References…", role="list item")
        editor.wait(lambda: "Paint0" in editor.find("Paint0", role="list item").labels,
                    "the first of all references")
        editor.fill("Search Choices", "paint1234")
        editor.wait(lambda: editor.find_all("Paint1234", within="Inspector") or any(
            widget.text == "Paint1234" for widget in editor.find_all(role="text")), "that material")
