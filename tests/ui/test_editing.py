"""The way from opening a scene to playing the saved file, with pointer and keys."""

import re
import subprocess

from PIL import ImageChops

from driver import BIN, Editor, entity, example, find_object, scene, transform
from panels import panels


def count_changed(editor, before):
    """How many of the viewport's pixels differ clearly."""
    difference = ImageChops.difference(before, editor.screenshot(of="Viewport")).convert("L")
    return sum(difference.histogram()[24:])


def red_box():
    return [
        {"Type": "nap::BoxMesh", "mID": "Cube"},
        {"Type": "dio::Material", "mID": "Red", "Unlit": True,
         "BaseColor": {"Values": [1.0, 0.0, 0.0]}},
        entity("Crate", transform("CrateTransform"), {
            "Type": "nap::RenderableMeshComponent", "mID": "CrateLook", "Mesh": "Cube",
            "MaterialInstance": {"Material": "Red"}}),
        scene("Crate"),
    ]


def find_red(editor):
    """The middle row of the viewport's pure red pixels, or None."""
    red, green, _ = editor.screenshot(of="Viewport").split()
    box = ImageChops.subtract(red, green).point(lambda level: 255 * (level > 235)).getbbox()
    return box and (box[1] + box[3]) / 2


def test_select_change_see_save_undo():
    with Editor(red_box()) as editor:
        original = editor.path.read_text()
        editor.click("Crate", role="list item")
        editor.wait_text("Position Y", "0")
        low = editor.wait(lambda: find_red(editor), "the box to be drawn")

        editor.fill("Position Y", "0.5")
        editor.wait_modified()
        editor.wait(lambda: (find_red(editor) or low) < low - 20, "the box to rise")
        editor.save()
        lines = zip(original.splitlines(), editor.path.read_text().splitlines(), strict=True)
        assert [new.strip() for old, new in lines if old != new] == ['"y": 0.5,']

        editor.key("ctrl+z")
        editor.wait_modified()
        editor.wait_text("Position Y", "0")
        editor.wait(lambda: find_red(editor) == low, "the box to come back")
        editor.save()
        assert editor.path.read_text() == original

        editor.click("Redo")
        editor.wait_text("Position Y", "0.5")

        # Saving takes what is typed, and letters that are shortcuts elsewhere stay text.
        editor.fill("Position X", "3", then=None)
        assert find_object(editor.save(), "CrateTransform")["Properties"]["Translate"]["x"] == 3
        editor.fill("ID", "qwerxyfa137")
        assert find_object(editor.save(), "qwerxyfa137")["Type"] == "nap::Entity"


def test_welcome_example_play_and_dialogs():
    with Editor() as editor:
        editor.click("Bicycle", role="push button")
        editor.wait(lambda: editor.title == "bicycle.json", "the example to open")
        editor.click("Play")
        editor.find("Stop")
        still = editor.screenshot(of="Viewport")
        editor.wait(lambda: count_changed(editor, still) > 200, "the wheels to turn")
        editor.key("F5")
        editor.find("Play")
        assert not editor.is_modified

        editor.save_as("copy.json")
        assert editor.path.read_bytes() == example("bicycle").read_bytes()
        subprocess.run([BIN / "diorama-player", editor.path, "--frames", "2"], check=True,
                       env=editor.environment())

        editor.click("Edit")
        editor.find(re.compile("^Duplicate"), role="menu item")
        editor.key("Escape", "ctrl+question")
        editor.find("Play or Stop")
        editor.key("Escape")
        editor.click("Main Menu")
        editor.click("About Diorama")
        editor.find("Legal")


def test_an_added_light_changes_only_a_blank_icon():
    def lit(name, base):
        light = {"Type": "nap::PointLightComponent", "mID": name + "Light"}
        return {"Type": "dio::Variant", "mID": name, "Base": base, "Components": [light]}

    objects = [entity("Spot", transform("SpotTransform")), lit("Lamp", "Spot"),
               entity("Robot", transform("RobotTransform"), children=["Spot"]),
               lit("Glowing", "Robot"),
               entity("Torch", {"Type": "nap::PointLightComponent", "mID": "Flame"}),
               {"Type": "dio::Variant", "mID": "Dark", "Base": "Robot"},
               scene("Lamp", "Torch", "Glowing", "Dark")]
    with Editor(objects) as editor:
        tree = panels(editor)[0]

        def icon(name):
            row = tree.row(name)
            start = editor.find(name, role="label", within=row).box.x - row.box.x
            picture = editor.screenshot(of=row)
            return picture.crop((start - 24, 0, start - 2, picture.height)).tobytes()

        assert icon("Glowing") == icon("Dark") != icon("Lamp") == icon("Torch")
