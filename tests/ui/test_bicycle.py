"""Builds the bicycle of docs/tutorial.md from an empty document, with pointer and keys alone.

With DIORAMA_SCREENSHOTS=1 it also writes the tutorial's pictures to docs/images.
"""

import contextlib
import os
import subprocess
import time

from driver import BIN, SOURCE, Editor, find_object
from inspecting import overrides, translation
from panels import children, choose, give_name, panels


class CountingEditor(Editor):
    presses = 0

    def press(self, button=1, count=1):
        self.presses += count
        super().press(button, count)

    @contextlib.contextmanager
    def taking_clicks(self, count):
        before = self.presses
        yield
        assert self.presses - before == count, f"It took {self.presses - before} clicks"

    def illustrate(self, name, zoom=False):
        if os.environ.get("DIORAMA_SCREENSHOTS"):
            if zoom:
                self.scroll(self.find("Viewport", role="image").at(0.5, 0.48), -7)
            time.sleep(2)  # For the thumbnails.
            picture = self.screenshot().quantize(255, method=2, dither=0)
            picture.save(SOURCE / f"docs/images/tutorial-{name}.png", optimize=True)


def create_torus(editor, name, fields):
    editor.click("Create Resource")
    choose(editor, "torus")
    give_name(editor, name)
    for field, value in fields.items():
        editor.fill(field, value)


def add_entity(editor, tree, keys, name):
    editor.key(keys)
    choose(editor, name)
    tree.expect_selected(name)


def add_component(editor, name):
    editor.key("ctrl+k")
    choose(editor, name)


def show_mesh(editor, resources, mesh):
    add_component(editor, "renderable mesh")
    with editor.taking_clicks(1):
        editor.drag(resources.row(mesh), editor.find("Mesh", role="push button"))


def overrides_of(saved):
    return {
        target["TargetComponent"]: {one["Path"]: one["Value"]["Value"]
                                    for one in target["TargetAttributes"]}
        for target in find_object(saved, "Bicycle")["InstanceProperties"]
    }


def test_building_the_bicycle():
    with CountingEditor() as editor:
        tree, resources = panels(editor)
        editor.key("ctrl+n")
        create_torus(editor, "Tyre", {"Radius": "0.33", "Tube Radius": "0.03"})
        create_torus(editor, "Tubes", {"Radius": "0.42", "Tube Radius": "0.03", "Segments": "3"})
        editor.illustrate("meshes")

        add_entity(editor, tree, "ctrl+e", "Bicycle")
        add_entity(editor, tree, "ctrl+shift+e", "Frame")
        editor.fill("Position Y", "0.75")
        editor.fill("Rotation Z", "30")
        show_mesh(editor, resources, "Tubes")
        tree.click("Bicycle")
        add_entity(editor, tree, "ctrl+shift+e", "Wheel")
        editor.fill("Position Y", "0.36")
        show_mesh(editor, resources, "Tyre")

        editor.key("ctrl+d")
        tree.expect("Bicycle", "Frame", "Wheel:0", "Wheel:1")
        for wheel, x in ("Wheel:0", "-0.55"), ("Wheel:1", "0.55"):
            tree.click(wheel)
            tree.expect_selected(wheel)
            with editor.taking_clicks(1):  # The one into the field.
                editor.fill("Position X", x)
                tree.expect_marks(wheel, "Overridden")
        editor.illustrate("override", zoom=True)

        add_entity(editor, tree, "ctrl+e", "Camera")
        editor.fill("Position Y", "1")
        editor.fill("Position Z", "3")
        add_component(editor, "perspective")
        add_component(editor, "look at")
        with editor.taking_clicks(2):
            editor.click("Pick Target")
            editor.wait(lambda: tree.row("Frame").description == "Can be picked", "the eyedropper")
            assert resources.row("Tyre").description == "Cannot be picked"
            editor.illustrate("eyedropper")
            tree.click("Frame")
        tree.expect_selected("Camera")

        editor.drag(resources.row("Bicycle"), editor.find("Viewport", role="image").at(0.25, 0.6))
        tree.expect_selected("Bicycle:1")
        tree.expect_marks("Bicycle:1")
        tree.expect_marks(("Wheel:1", 1), "Inherits Overrides")
        tree.click(("Wheel:1", 1))
        editor.wait_text("Position X", "0.55")
        editor.find("From “Bicycle” · Template: 0, 0.36, 0")
        editor.illustrate("second")

        tree.click(("Frame", 1))
        editor.fill("Color", "red", within="Inspector")
        tree.click("Bicycle:1")
        editor.key("ctrl+shift+t")
        give_name(editor, "Racer")
        tree.expect_selected("Racer")
        editor.drag(resources.row("Racer"), editor.find("Viewport", role="image").at(0.75, 0.45))
        tree.expect_selected("Racer:1")
        resources.click("Bicycle")
        editor.fill("Uniform Scale", "0.8")
        tree.click(("Frame", 2))
        editor.wait_text("Color", "#ff0000", within="Inspector")
        tree.click("Racer:1")
        editor.wait_text("Uniform Scale", "0.8")
        editor.illustrate("variant")

        saved = editor.save_as("bicycle.json")
        assert children(saved, "Scene") == ["Bicycle", "Camera", "Racer", "Racer"]
        racer = find_object(saved, "Racer")
        assert racer["Base"] == "Bicycle"
        assert {target for target, _ in overrides(racer)} == {"./Frame/FrameRenderableMesh"}
        assert translation(saved, "BicycleTransform") == [0, 0, 0]
        assert children(saved, "Bicycle") == ["Frame", "Wheel", "Wheel"]
        assert find_object(saved, "Wheel")["Components"][1]["Mesh"] == "Tyre"
        assert find_object(saved, "Frame")["Components"][1]["Mesh"] == "Tubes"
        assert find_object(saved, "Camera")["Components"][2]["Target"] == "../Bicycle:0/Frame"
        assert list(overrides_of(saved).values()) == [
            {"Properties/Translate/x": -0.55}, {"Properties/Translate/x": 0.55}]
        subprocess.run([BIN / "diorama-player", editor.path, "--frames", "3"],
                       env=editor.environment(), check=True, timeout=120)
