"""Each kind of row, edited with pointer and keys and checked in the saved file."""

import re

from Xlib import X

from driver import desktop, entity, find_object, scene, transform
from inspecting import Inspecting, translation

NAPKIN_THIRD = 0.3333333432674408


def test_a_long_text_pasted_for_a_number():
    parts = [transform(f"Part{i}") for i in range(150)]
    with Inspecting([entity("Crate", transform("Place")), entity("Heap", *parts),
                     scene("Crate", "Heap")]) as editor:
        editor.select("Heap")
        editor.key("ctrl+c")
        editor.select("Crate")
        editor.press_button("Position X")
        editor.key("ctrl+v", "Tab")
        editor.find(re.compile(r"^“[^\n]*Part149[^\n]*” is not a number"), role="label")
        editor.shows("Position X", "0")


def test_numbers_and_components():
    objects = [entity("Crate", transform("CrateTransform", y=NAPKIN_THIRD)), scene("Crate")]
    with Inspecting(objects) as editor:
        original = editor.path.read_text()
        editor.select("Crate")
        editor.shows("Position Y", "0.333")
        editor.press_button("Position Y")
        editor.shows("Position Y", "0.33333334")
        editor.key("Tab")
        editor.type("many\n")
        editor.find("“many” is not a number.")
        editor.shows("Position Z", "0")
        assert not editor.is_modified

        x, y = editor.locate("Position X")
        with editor.dragging((x, y), (x + 50, y)):
            editor.shows("Position X", "0.5")
            editor.key("Escape")
        editor.shows("Position X", "0")
        assert not editor.is_modified
        editor.drag((x, y), (x - 120, y))
        assert translation(editor.save(), "CrateTransform") == [-1.2, NAPKIN_THIRD, 0]
        editor.key("ctrl+z")
        editor.save()
        assert editor.path.read_text() == original

        editor.enter("Position X", "80,5\t\t360/8", then=None)
        assert translation(editor.save(), "CrateTransform") == [80.5, NAPKIN_THIRD, 45]
        assert editor.field("Position Z").has("focused")

        editor.enter("ID", "Barrel")
        editor.press_button("Add Component")
        editor.find(role="dialog")
        editor.type("nap::RotateComponent\n")
        editor.press_button("Enabled")
        editor.drag("Rotate Section", "Transform Section")
        components = editor.saved("Barrel")["Components"]
        assert [one["Type"] for one in components] == [
            "nap::RotateComponent", "nap::TransformComponent"]
        assert components[0]["Enabled"] is False
        editor.press_button("Transform Menu")
        editor.click("Rename")
        editor.field("Component ID")
        editor.type("Pose\n")
        editor.press_button("Rotate Menu")
        editor.click("Remove Component")
        editor.wait_gone("Rotate Section")
        assert [one["mID"] for one in editor.saved("Barrel")["Components"]] == ["Pose"]

        # A key is not lost with the section that had the focus.
        editor.press_button("Transform Menu")
        editor.click("Remove Component", then="F5")
        editor.click("Stop")
        editor.wait_gone("Transform Section")


def test_resources_and_unknown_types():
    objects = [
        {"Type": "nap::BoxMesh", "mID": "Box", "Size": "large"},
        {"Type": "nap::ImageFromFile", "mID": "Picture", "ImagePath": "gone.png"},
        {"Type": "app::Laser", "mID": "Laser", "Serial": 18446744073709551614, "Note": "a_b",
         "Gains": [1.5, 2.5, 3.5], "Samples": list(range(50000)),
         "Filter": {"Type": "app::Filter", "mID": "LowPass", "Cutoff": 0.5}},
        {"Type": "nap::Material", "mID": "Paint"},
    ]
    with Inspecting(objects, files={"art/wood.png": b""}) as editor:
        # A click on a problem goes to its row, which says the same.
        editor.click(re.compile("Size"), within="List of Problems")
        editor.wait(lambda: editor.field("Size").has("focused"), "the row to get the focus")
        editor.shows("Size", '"large"')
        editor.field("Preview")
        editor.press_button("Reset Size")
        editor.enter("Size Y", "2")
        editor.enter(re.compile("^Colou?r$"), "#ff0000")
        editor.press_button("Cull Mode")
        editor.click("Front")

        editor.select("Picture", panel="Resources")
        editor.field(re.compile("gone.png"))
        editor.enter("File", f"{editor.folder}/art/wood.png")
        editor.select("Laser", panel="Resources")
        editor.enter("Serial", "+=1\tnew text")
        editor.drag("Move Gains 2", "Move Gains 0")
        editor.press_button("Remove Gains 1")
        editor.press_button("Add to Gains")
        editor.wait(lambda: editor.field("Gains 2").has("focused"), "the new item")
        editor.type("7\n")
        editor.enter("Cutoff", "0.25")
        editor.press_button("Contents of Samples")
        editor.press_button("Next Page of Samples")
        editor.enter("Samples 21", "-1")
        assert len(editor.find_all(re.compile(r"^Samples \d+$"))) == 20

        editor.select("Paint", panel="Resources")
        editor.press_button("Add to Samplers")
        editor.find(role="dialog")
        editor.type("nap::Sampler2D\n")
        editor.enter("Name", "colorTexture")

        saved = editor.save()
        sampler, = find_object(saved, "Paint")["Samplers"]
        assert (sampler["Type"], sampler["Name"]) == ("nap::Sampler2D", "colorTexture")
        box, laser = find_object(saved, "Box"), find_object(saved, "Laser")
        assert box["Size"] == {"x": 1, "y": 2, "z": 1}
        assert (box["Color"], box["CullMode"]) == ({"Values": [1, 0, 0, 1]}, "Front")
        assert find_object(saved, "Picture")["ImagePath"] == "art/wood.png"
        assert (laser["Serial"], laser["Note"]) == (18446744073709551615, "new text")
        assert laser["Gains"] == [3.5, 2.5, 7] and isinstance(laser["Gains"][2], float)
        assert laser["Samples"][20:23] == [20, -1, 22]
        assert laser["Filter"]["Cutoff"] == 0.25


def test_white_is_a_color():
    card = {"Type": "nap::RenderableMeshComponent", "mID": "Look", "Mesh": "Plane",
            "MaterialInstance": {"Material": "Lime"}}
    objects = [
        {"Type": "nap::PlaneMesh", "mID": "Plane"},
        {"Type": "dio::Material", "mID": "Lime", "Unlit": True, "BaseColor": {"Values": [0, 1, 0]}},
        entity("Card", transform("CardTransform"), card), scene("Card"),
    ]
    with Inspecting(objects) as editor:
        def wait_for_color(color):
            point = editor.find("Viewport").at(0.44, 0.55)
            editor.wait(lambda: editor.pixel(point) == color, f"the card to be {color}")

        name = re.compile("^Colou?r$")
        editor.select("Card")
        editor.shows(name, "None")
        wait_for_color((0, 255, 0))
        editor.enter(name, "white")
        wait_for_color((255, 255, 255))
        editor.shows(name, "#ffffff")
        editor.key("ctrl+z")
        wait_for_color((0, 255, 0))


def test_palette_that_cannot_open():
    """It must not leave a drag behind, in which the window neither edits, saves nor closes."""
    desktop.needs_x11("only there can another program hold the pointer")
    with Inspecting([{"Type": "dio::Material", "mID": "Paint"}, scene()]) as editor:
        editor.select("Paint", "Resources")
        editor.press_button("Base Color")
        editor.key("shift+Tab")
        editor.sync()
        assert desktop.root().grab_pointer(False, 0, X.GrabModeAsync, X.GrabModeAsync, X.NONE,
                                           X.NONE, X.CurrentTime) == X.GrabSuccess
        editor.key("space")
        # GTK's present_popup () drops its GdkPopupLayout, of 56 bytes, where the grab fails.
        editor.gtk_has_leaked = True
        editor.sync()
        desktop.server().ungrab_pointer(X.CurrentTime)
        desktop.server().sync()
        editor.enter("Base Color", "#ff0000")
        editor.shows("Base Color", "#ff0000")
        assert editor.saved("Paint")["BaseColor"]["Values"][:3] == [1, 0, 0]
