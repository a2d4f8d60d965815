"""Restructuring in the window, after which links and overrides reach what they reached."""

import json
import subprocess

from driver import BIN, Editor, find_object, scene, untagged
from panels import cart, children, choose, give_name, panels

CART = ["Cart", "Wheel:0", "Wheel:1", "Seat", "Lamp"]


def dump(editor):
    """Saves, and returns the instances by their paths."""
    editor.wait_modified()
    editor.save()
    found = {}
    text = subprocess.check_output([BIN / "diorama-tool", "dump", editor.path])
    pending = json.loads(untagged(text.decode()))["entities"]
    while pending:
        instance = pending.pop()
        found[instance["path"]] = instance
        pending += instance["children"]
    return found


def expect_far_wheel_at(editor, path):
    """It is the one that the lamp looks at, and that stands where its override put it."""
    instances = dump(editor)
    assert instances["/Lamp"]["components"][1]["links"]["Target"] == [path]
    assert instances[path]["world"][12:15] == [2, 0, 0]
    return instances


def undo(editor, tree):
    """One step brings the cart back."""
    editor.key("ctrl+z")
    tree.expect(*CART)


def drag_rows(editor, tree, resources):
    gap = tree.point("Wheel:0", "before")
    with editor.dragging(tree.row("Wheel:1"), gap):
        def shows_line():
            pixels = (editor.pixel((gap[0] - 20, gap[1] - up)) for up in range(6))
            return any(blue > red + 100 for red, _, blue in pixels)

        editor.wait(shows_line, "the drop indicator")
    expect_far_wheel_at(editor, "/Cart/Wheel:0")
    undo(editor, tree)

    tree.click("Wheel:0")
    tree.click("Wheel:1", hold=["shift"])
    editor.drag(tree.row("Wheel:0"), tree.point("Seat"))
    expect_far_wheel_at(editor, "/Cart/Seat/Wheel:1")
    undo(editor, tree)

    editor.drag(resources.row("Wheel"), tree.point("Wheel:0", "before"))
    expect_far_wheel_at(editor, "/Cart/Wheel:2")
    undo(editor, tree)


def move_by_keys(editor, tree, resources):
    tree.click("Wheel:1")
    editor.key("alt+Down", "alt+Right")
    expect_far_wheel_at(editor, "/Cart/Seat/Wheel")
    editor.key("ctrl+m")
    choose(editor, "Lamp")
    expect_far_wheel_at(editor, "/Lamp/Wheel")
    editor.key("ctrl+z", "ctrl+z")
    undo(editor, tree)


def cut_and_paste(editor, tree, resources):
    tree.click("Wheel:1")
    editor.key("ctrl+x")
    editor.wait(lambda: tree.row("Wheel:1").description == "Cut", "the row to dim")
    tree.click("Seat")
    editor.key("ctrl+v")
    expect_far_wheel_at(editor, "/Cart/Seat/Wheel")
    undo(editor, tree)


def change_templates(editor, tree, resources):
    tree.click("Wheel:1", button=3)
    editor.click("Template")
    editor.click("Make Unique")
    editor.wait(lambda: "Wheel:1" not in tree.names(), "its own template")
    expect_far_wheel_at(editor, "/Cart/" + editor.wait(tree.names)[2])
    undo(editor, tree)

    tree.click("Wheel:0")
    editor.key("shift+Down", "ctrl+t")
    give_name(editor, "Axle")
    expect_far_wheel_at(editor, "/Cart/Axle/Wheel:1")
    editor.key("ctrl+d")
    assert expect_far_wheel_at(editor, "/Cart/Axle:0/Wheel:1")["/Cart/Axle:1/Wheel:1"][
        "world"][12] == 2
    editor.key("ctrl+z", "ctrl+z")
    undo(editor, tree)

    tree.click("Wheel:1", button=3)
    editor.click("Revert Overrides")
    assert dump(editor)["/Cart/Wheel:1"]["world"][12] == 0
    undo(editor, tree)


def remove_what_is_linked(editor, tree, resources):
    tree.click("Wheel:1")
    editor.key("Delete")
    editor.find("LampAim", within="References")
    editor.click("Cancel")
    tree.expect(*CART)
    editor.key("Delete")
    editor.click("Point Links Elsewhere…")
    choose(editor, "Seat")
    instances = dump(editor)
    assert instances["/Lamp"]["components"][1]["links"]["Target"] == ["/Cart/Seat"]
    assert instances["/Cart/Wheel"]["world"][12] == 0
    undo(editor, tree)


def test_restructuring():
    with Editor(cart()) as editor:
        original = editor.path.read_bytes()
        tree, resources = panels(editor)
        tree.expect(*CART)
        for step in drag_rows, move_by_keys, cut_and_paste, change_templates, remove_what_is_linked:
            step(editor, tree, resources)
        editor.save()
        assert editor.path.read_bytes() == original


def test_copying_between_programs():
    with Editor(cart()) as editor:
        tree, _ = panels(editor)
        tree.click("Cart")
        tree.click("Lamp", hold=["ctrl"])
        editor.key("ctrl+c")
        with Editor([{"Type": "nap::Scene", "mID": "Other", "Entities": []}]) as other:
            # GTK 4.8 leaks on both sides of a paste between programs, also of a plain entry's text.
            editor.gtk_has_leaked = other.gtk_has_leaked = True
            other.key("ctrl+v")
            other.wait_modified()
            saved = other.save()
            pasted_cart, pasted_lamp = children(saved, "Other")
            wheel = children(saved, pasted_cart)[1]
            aim = find_object(saved, pasted_lamp)["Components"][1]
            assert aim["Target"] == f"../{pasted_cart}/{wheel}:1"


def test_cutting_between_windows():
    with Editor(cart(), files={"other.json": [scene(name="Other")]}) as editor:
        tree, _ = panels(editor)
        editor.click("Show Components")
        editor.drag(tree.row("LampAim"), tree.point("Cart"))
        aim = dump(editor)["/Cart"]["components"][1]
        assert aim["id"] == "LampAim" and aim["links"]["Target"] == ["/Cart/Wheel:1"]

        tree.click("Seat")
        editor.key("ctrl+x", "ctrl+alt+n")
        editor.wait(lambda: len(editor.windows()) == 2, "a second window")
        editor.key("ctrl+o")
        editor.choose_file(editor.folder / "other.json")
        editor.wait(lambda: editor.windows()[-1].title == "other.json", "the other document")
        editor.key("ctrl+v")
        editor.wait(lambda: all(window.title.startswith("•") for window in editor.windows()),
                    "both documents to change")
        editor.key("ctrl+s")
        editor.wait(lambda: "SeatTransform" in (editor.folder / "other.json").read_text(), "a save")
        editor.key("ctrl+w")
        editor.wait(lambda: len(editor.windows()) == 1, "the second window to close")
        assert children(editor.save(), "Cart") == ["Wheel", "Wheel"]
