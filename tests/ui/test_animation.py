"""Previewing a clip in the inspector, and attaching an entity to a node that moves."""

import json

from driver import Editor, entity, scene, tool
from driver.clips import add_clips, channel
from driver.gltf import node, write_gltf
from panels import panels
from stage import BASICS, BLUE, GREEN, Stage, block, is_near

START, END = (-3, 0, 0), (3, 0, 0)


def prepare(*objects):
    """In Go, the green car takes ten minutes from START to END. In Jump it is at (0, 2, 0)."""
    editor = Editor([*BASICS, *objects, block("Load", BLUE, (-3, 1.5, 0)), scene("Eye", "Load")])
    model = write_gltf(editor.folder / "rail.gltf",
                       node("Rail", node("Car", at=START, parts=[(-0.5, 0.5, "Green")])))
    add_clips(model, Go=[channel("Car", "translation", {0: START, 600: END})],
              Jump=[channel("Car", "translation", {0: (0, 2, 0), 1: (0, 2, 0)})])
    tool("edit", editor.path, "import", model, "/")
    return editor


def beside(stage, point):
    """Clear of the gizmo."""
    return stage.at((point[0] - 0.3, point[1] - 0.3, point[2]))


def test_scrubbing_and_playing_leave_the_document_alone():
    with prepare() as editor:
        stage, tree = Stage(editor), panels(editor)[0]
        stage.look_through_camera()
        tree.click("Rail")
        editor.click("Time in Clip")
        editor.key("End")
        editor.find("600.00 / 600.00 s")
        stage.wait_color(beside(stage, END), GREEN)
        assert not is_near(editor.pixel(beside(stage, START)), GREEN, 12)
        editor.click("End Preview")
        stage.wait_color(beside(stage, START), GREEN)

        editor.click("Clip to Preview")
        editor.key("Down", "Return")
        editor.click("Preview Clip")
        editor.find("Pause Clip")
        stage.wait_color(beside(stage, (0, 2, 0)), GREEN)
        tree.click("Load")
        stage.wait_color(beside(stage, START), GREEN)
        assert not editor.is_modified


def test_an_entity_that_is_dragged_onto_a_node_plays_along():
    with prepare() as editor:
        stage, tree = Stage(editor), panels(editor)[0]
        stage.look_through_camera()
        tree.click("Rail")
        editor.click("Choose Clip")
        editor.click("Jump", role="menu item")
        editor.key("Escape")
        editor.drag(tree.point("Load"), tree.point("Car"))
        assert '"Jump"' in json.dumps(editor.save())
        editor.key("F5")
        stage.wait_color(stage.at((0, 3.5, 0.5)), BLUE)


def test_a_template_that_only_a_crowd_uses_is_previewed_on_the_selected_agent():
    editor = prepare(entity("Crowd", {
        "Type": "dio::AgentGroupComponent", "mID": "Group", "AgentTypes": [{"Entity": "Busy"}],
        "Modules": [{"Type": "dio::GridLayoutModule", "mID": "Grid", "Columns": 1, "Rows": 1,
                     "Direction": {"x": 0, "y": 0, "z": -1}}]}))
    tool("edit", editor.path, "variant", "Rail", "Busy", "remove", "/Rail",
         "add-child", "Scene", "Crowd", "end")
    with editor:
        stage, tree = Stage(editor), panels(editor)[0]
        stage.look_through_camera()
        tree.click("Busy")
        editor.click("Time in Clip")
        editor.key("End")
        stage.wait_color(beside(stage, END), GREEN)
        editor.click("Choose Clip")
        editor.click("Jump", role="menu item")
        stage.wait_color(beside(stage, (0, 2, 0)), GREEN)
