"""Snapping, lining up, copies, the brush and expressions in the real window."""

import colorsys
import json
import math
import re
import tempfile
from pathlib import Path

from driver import Editor, entity, find_object, scene, tool
from inspecting import Inspecting
from panels import expect_message, panels
from stage import BASICS, BLUE, GREEN, GREY, RED, SELECTED, Stage, along, block, count, pose
from test_audience import PROJECT, add, unmarked


def list_instances(editor, name):
    """Saves, and returns the dumped instances of a template, in the order of the tree."""
    def walk(entities):
        for one in entities:
            if one["id"] == name:
                yield one
            yield from walk(one["children"])

    editor.save()
    return list(walk(json.loads(tool("dump", editor.path).stdout)["entities"]))


def positions(editor, name):
    return [tuple(round(axis, 4) for axis in one["world"][12:15])
            for one in list_instances(editor, name)]


def undo(editor, original):
    editor.key("ctrl+z")
    editor.save()
    assert editor.path.read_text() == original


def arrange(editor, *items):
    for name in ("Arrange", *items):
        editor.click(name)


def snap_to(editor, target):
    editor.click("Snap Options")
    editor.click(f"Snap to {target}")
    editor.key("Escape")
    editor.wait_gone("Move Step")


def test_snapping():
    start = (-2.699, 0, 1.2)
    table = block("Table", GREY, (2, 0.25, -1), scale=(3, 1, 3))
    with Editor(BASICS + [block("Box", RED, start), table, scene("Eye", "Box", "Table")]) as editor:
        original, stage = editor.path.read_text(), Stage(editor)
        tree, resources = panels(editor)
        stage.look_through_camera()
        tree.click("Box")
        grip = stage.on_gizmo(start, (0.8, 0, 0))
        editor.drag(stage.at(grip), stage.at(along(grip, (1.1, 0, 0))), hold=["ctrl"])
        assert positions(editor, "Box") == [(-1.5, 0, 1.2)]
        undo(editor, original)

        snap_to(editor, "Surface")
        editor.drag(stage.at(start), stage.at((2.5, 0.75, -1.5)))
        [(x, y, z)] = positions(editor, "Box")
        assert y == 1.25 and math.dist((x, z), (2.5, -1.5)) < 0.06
        undo(editor, original)

        snap_to(editor, "Vertex")
        corner, goal = along(start, (0.5, -0.5, 0.5)), (3.5, 0.75, 0.5)
        editor.drag(along(stage.at(corner), (3, -2)), along(stage.at(goal), (-4, -3)))
        assert positions(editor, "Box") == [(3, 1.25, 0)]
        undo(editor, original)

        editor.drag(resources.row("Box"), along(stage.at(goal), (-4, -3)))
        assert positions(editor, "Box") == [start, (3.5, 1.25, 0.5)]
        undo(editor, original)
        snap_to(editor, "Grid")
        editor.drag(resources.row("Box"), stage.at((1.4, 0.75, -1.9)))
        assert positions(editor, "Box") == [start, (1.5, 1.25, -2)]
        undo(editor, original)


def test_lining_up():
    objects = [block("A", RED, (-4, 3, 0)), block("B", GREEN, (-2, 2, 1), scale=(2, 2, 2)),
               block("C", BLUE, (4, 5, 0.2)), block("D", RED, (4.2, 8, 0)),
               block("Table", GREY, (4, 0.5, 0), scale=(3, 1, 3))]
    with Editor(BASICS + objects + [scene("A", "B", "C", "D", "Table")]) as editor:
        original, tree = editor.path.read_text(), panels(editor)[0]

        def locate(axis, names):
            return [positions(editor, name)[0][axis] for name in names]

        tree.click("A")
        tree.click("C", hold=["shift"])
        arrange(editor, "Align", "Align Highest Y")
        assert locate(1, "ABC") == [5, 4.5, 5]
        undo(editor, original)
        arrange(editor, "Distribute Along X")
        assert locate(0, "ABC") == [-4, 0, 4]
        undo(editor, original)

        tree.click("D", hold=["ctrl"])
        editor.move(Stage(editor).box.center)
        editor.key("End")
        assert locate(1, "ABCD") == [0.5, 1, 1.5, 2.5]
        editor.key("End")
        undo(editor, original)


def test_copies():
    tile = block("Tile", RED, (1, 0, 2), scale=(2, 0.25, 0.5))
    with Inspecting(BASICS + [tile, scene("Eye", "Tile")]) as editor:
        original, tree = editor.path.read_text(), panels(editor)[0]
        tree.click("Tile")
        arrange(editor, "Grid of Copies")
        editor.fill("Columns", "10", within="Grid of Copies")
        editor.fill("Rows", "10", within="Grid of Copies")
        block_of_tiles = [(1 + 2 * x, 0, 2 + z / 2) for z in range(10) for x in range(10)]
        assert positions(editor, "Tile") == block_of_tiles
        editor.click("Plain Instances")
        assert positions(editor, "Tile") == block_of_tiles
        assert len(find_object(editor.read(), "Scene")["Entities"]) == 101
        editor.click("Done")
        undo(editor, original)

        tree.click("Tile")
        arrange(editor, "Ring of Copies")
        editor.fill("Radius", "3", within="Ring of Copies")
        editor.key("Escape")
        editor.wait_gone("Ring of Copies")
        editor.enter("Number of Agents", "4")
        assert positions(editor, "Tile") == [(1, 0, 5), (4, 0, 2), (1, 0, -1), (-2, 0, 2)]
        editor.key("ctrl+z")
        undo(editor, original)


def test_copies_keep_links():
    gaze = {"Type": "dio::LookAtComponent", "mID": "Gaze", "Target": "../Eye"}
    with Editor(BASICS + [block("Fan", RED, (0, 0, 0), gaze), scene("Eye", "Fan")]) as editor:
        panels(editor)[0].click("Fan")
        arrange(editor, "Row of Copies")
        editor.find("A crowd would lose the links.")
        assert positions(editor, "Fan") == [(x, 0, 0) for x in range(5)]
        tool("check", editor.path)


def test_brush():
    hill = block("Hill", GREY, (0, 0.5, -3), scale=(9, 1, 2))
    objects = BASICS + [block("Tile", RED, (9, 9, 9)), hill, scene("Eye", "Hill")]
    with Editor(objects) as editor:
        original, stage = editor.path.read_text(), Stage(editor)
        stage.look_through_camera()
        editor.click("Brush Tool")
        editor.find(re.compile("^Select up to"))
        panels(editor)[1].click("Tile")
        editor.find("Paint “Tile”")
        for _ in range(2):
            editor.drag(stage.at((-1.2, 0, 1.1)), stage.at((3.2, 0, 0.9)))
        assert positions(editor, "Tile") == [(x, 0.5, 1) for x in range(-1, 4)]
        editor.click(stage.at((1, 1, 1)), hold=["shift"])
        assert positions(editor, "Tile") == [(x, 0.5, 1) for x in (-1, 0, 2, 3)]
        editor.key("ctrl+z")
        undo(editor, original)

        with editor.dragging(stage.at((0, 0, 1)), stage.at((3, 0, 1))):
            stage.wait_count(RED, bool)
            editor.key("Escape")
        assert not editor.is_modified
        editor.move("Entities")
        editor.key("Return")
        assert positions(editor, "Tile") == [(0, 0.5, 0)]
        editor.key("shift+Return")
        assert positions(editor, "Tile") == []

        editor.click("On a Grid")
        editor.fill("Random Turn", "180")
        editor.fill("Random Size", "50")
        editor.drag(stage.at((-3.5, 1, -3)), stage.at((4, 1, -3)))
        painted = [one["world"] for one in list_instances(editor, "Tile")]
        sizes = [world[5] for world in painted]
        assert len(painted) in (7, 8) and len(set(sizes)) > 2 and max(sizes) <= 1.5
        assert len({round(world[0] / world[5], 3) for world in painted}) > 2
        assert all(abs(world[13] - world[5] / 2 - 1) < 1e-3 for world in painted)


def test_expressions_and_many_icons():
    lamp = entity("Lamp", pose("Lamp"),
                  {"Type": "nap::PointLightComponent", "mID": "Bulb", "Range": 3.0})
    with Inspecting(BASICS + [lamp, scene("Eye", *["Lamp"] * 24)]) as editor:
        original, stage, tree = editor.path.read_text(), Stage(editor), panels(editor)[0]
        stage.look_through_camera()
        editor.key("q")
        tree.click("Lamp:0")
        stage.wait_count(SELECTED, bool, 45)
        one_lamp = count(stage.picture(), SELECTED, 45)
        # The order is the tree's, whichever way they were selected.
        editor.key("End", "shift+Home", "shift+Down")
        editor.enter("Position X", "3*sin(360*i/n)")
        editor.enter("Position Y", "+=i/8")
        editor.enter("Color", "hsv(360*i/n)")
        lamps = list_instances(editor, "Lamp")
        assert len(lamps) == 24
        for i, one in enumerate(lamps):
            assert math.dist(one["world"][12:15], (3 * math.sin(math.pi * i / 12), i / 8, 0)) < 1e-5
            color = one["components"][1]["properties"]["Color"]["Values"]
            assert math.dist(color[:3], colorsys.hsv_to_rgb(i / 24, 1, 1)) < 1e-3
        assert count(stage.picture(), SELECTED, 45) < 3 * one_lamp

        editor.enter("Position Z", "1/(i-5)")
        expect_message(editor, "is not a number where i is 5")
        editor.click("Template", within="Inspector")
        editor.enter("Position Z", "i")
        expect_message(editor, "Switch to Instance")
        assert not editor.is_modified
        editor.key("ctrl+z", "ctrl+z")
        undo(editor, original)


def test_a_file_for_nap_stays_one():
    with Editor(unmarked(scene()), files={"app.json": PROJECT}) as editor:
        editor.find("For NAP")
        add(editor, "Box")
        arrange(editor, "Ring of Copies")
        editor.find("NAP has no crowds.")
        editor.click("Done")
        editor.key("b")
        editor.fill("Random Size", "50")
        editor.click(Stage(editor).box.center)
        assert len(find_object(editor.save(), "Scene")["Entities"]) == 9
        tool("check", "--nap", editor.path)


def test_placing_in_play():
    with Inspecting(BASICS + [block("Box", RED, (0, 3, 0)), scene("Eye", "Box", "Box")]) as editor:
        tree = panels(editor)[0]
        editor.key("F5", "F6")
        editor.find("Playing", role="label")
        tree.click("Box:0")
        tree.click("Box:1", hold=["shift"])
        editor.enter("Position X", "2*i + 1")
        arrange(editor, "Drop to Floor")
        tree.click("Box:1")
        editor.shows("Position X", "3")
        editor.shows("Position Y", "0.5")
        editor.key("ctrl+z", "ctrl+z")
        editor.shows("Position X", "0")
        assert not editor.is_modified


def test_an_instance_with_a_name_of_its_own():
    objects = BASICS + [block("Tile", RED, (0, 0.5, 0)), scene("Eye", "Tile")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "named.json")
        path.write_text(json.dumps({"Objects": objects}))
        tool("edit", path, "name", "/Tile", "Start")
        text = path.read_text()
    with Editor(text) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        editor.click(stage.at((0, 1, 0)))
        arrange(editor, "Row of Copies")
        editor.find("A crowd would lose the overrides.")
        editor.key("Escape", "b")
        editor.find("Paint “Tile”")
        editor.drag(stage.at((-1, 0, 0)), stage.at((1, 0, 0)))
        editor.click(stage.at((2, 1, 0)), hold=["shift"])
        assert [(one["world"][12], one.get("name")) for one in list_instances(editor, "Tile")] == [
            (0, "Start"), (1, "Start"), (3, "Start"), (4, "Start"), (-1, None)]
