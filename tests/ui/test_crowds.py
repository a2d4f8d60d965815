"""Curves and crowds in the viewport."""

import re

from driver import Editor, entity, find_object, scene
from panels import panels
from stage import BASICS, BLUE, GREEN, RED, Stage, along, block, is_near, vector

POINTS = [(-3, 0, 2), (0, 0, 2), (3, 0, 2)]
CROWD = [
    *BASICS,
    block("Red", RED, (-2, 0, -3)),
    block("Blue", BLUE, (2, 0, -3)),
    {"Type": "dio::Curve", "mID": "Path", "Degree": 1, "Points": list(map(vector, POINTS))},
    entity("Parade", {
        "Type": "dio::AgentGroupComponent", "mID": "Group", "AgentTypes": [{"Entity": "Red"}],
        "Modules": [{"Type": "dio::CurveLayoutModule", "mID": "Layout", "Curve": "Path",
                     "UseCVs": True}]}),
    scene("Eye", "Blue", "Parade"),
]


def top_of(stage, point):
    """A pixel of the cube that stands there, clear of the curve and its knobs."""
    return stage.at(along(point, (0, 0.5, 0)))


def points_of(saved, name="Path"):
    return [tuple(point[axis] for axis in "xyz") for point in find_object(saved, name)["Points"]]


def test_the_crowd_follows_a_dragged_point():
    with Editor(CROWD) as editor:
        original, stage, goal = editor.path.read_text(), Stage(editor), (0, 0, -1)
        stage.look_through_camera()
        stage.wait_color(top_of(stage, POINTS[1]), RED)
        editor.click(stage.at((-1.5, 0, 2)))
        editor.wait_text("ID", "Path")
        with editor.dragging(stage.at(POINTS[1]), stage.at(goal)):
            stage.wait_color(top_of(stage, goal), RED)
            assert not is_near(editor.pixel(top_of(stage, POINTS[1])), RED, 12)
        moved = points_of(editor.save())
        assert is_near(moved[1], goal, 0.05) and moved[1][1] == 0 and moved[::2] == POINTS[::2]

        editor.drag(stage.at((1.5, 0, 0.5)), stage.at((3, 0, -1)))
        stage.wait_color(top_of(stage, (3, 0, -1)), RED)
        editor.click(stage.at(POINTS[0]))
        editor.key("Delete")
        editor.click("Closed", within=editor.find("Curve Tools"))
        saved = editor.save()
        assert find_object(saved, "Path")["Closed"] and points_of(saved)[::2] == moved[1:]
        assert find_object(saved, "Parade")["Children"] == []
        editor.key(*["ctrl+z"] * 4)
        stage.wait_color(top_of(stage, POINTS[1]), RED)
        editor.save()
        assert editor.path.read_text() == original


def test_overriding_an_agent_and_baking():
    with Editor(CROWD) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        editor.click(top_of(stage, POINTS[2]))
        editor.find("Agent 2 of “Parade”")
        editor.key("Delete", "ctrl+d", "ctrl+g")
        editor.click("Pick Agent Type")
        editor.click(top_of(stage, (2, 0, -3)))
        stage.wait_color(top_of(stage, POINTS[2]), BLUE)
        editor.wait_text("ID", "Blue")
        editor.click("Set Direction Type to Custom")
        editor.fill("Agent Direction Z", "1")
        layout = find_object(editor.save(), "Layout")
        assert layout["TypeOverrides"] == [{"Id": 2, "Entity": "Blue"}]
        assert layout["DirectionOverrides"] == [{"Id": 2, "Direction": vector((1, 0, 1))}]

        arrow = stage.on_gizmo(POINTS[2], (0.5, 0, 0.5))
        editor.drag(stage.at(arrow), stage.at(along(POINTS[2], (0, 0, -2))))
        turned = find_object(editor.save(), "Layout")["DirectionOverrides"][0]["Direction"]
        assert is_near(turned.values(), (0, 0, -1), 0.05)
        editor.click("Revert Agent Type")
        stage.wait_color(top_of(stage, POINTS[2]), RED)
        editor.find("Agent 2 of “Parade”")

        editor.click("Bake")
        editor.wait_text("ID", "Parade")
        baked = find_object(editor.save(), "Parade")
        assert baked["Children"] == ["Red"] * 3 and baked["Components"] == []
        editor.key("ctrl+z")
        editor.find("3 Agents")


def test_drawing_a_crowd():
    with Editor([*BASICS, block("Green", GREEN), entity("Figure", children=["Green"]),
                 block("Blue", BLUE, (2, 0, -3)), scene("Eye", "Figure", "Blue")]) as editor:
        stage, clicks = Stage(editor), [(-3, 0, 3), (0, 0, 3.5), (3, 0, 2)]
        stage.look_through_camera()
        editor.click("Add to Scene")
        editor.click("Crowd on a Curve")
        editor.find("Click where the curve begins")
        for point in clicks:
            editor.click(stage.at(point))
        editor.key("Return")
        editor.find(re.compile("^Click each entity"))
        editor.click(top_of(stage, (0, 0, 0)))
        stage.wait_color(top_of(stage, clicks[0]), GREEN)
        editor.click(top_of(stage, (2, 0, -3)))
        editor.click("Choose From List…")
        editor.find("Add Agent Type")
        editor.key("Escape")
        editor.wait_gone("Add Agent Type")
        editor.click("Done")
        editor.find("10 Agents")
        saved = editor.save()
        assert all(is_near(a, b, 0.05)
                   for a, b in zip(points_of(saved, "Curve"), clicks, strict=True))
        assert find_object(saved, "CrowdGroup")["AgentTypes"] == [
            {"Entity": "Figure", "Weight": 1.0}, {"Entity": "Blue", "Weight": 1.0}]
        assert find_object(saved, "CrowdLayout")["Curve"] == "Curve"


def test_a_click_on_an_agent_that_it_makes_anew():
    """The click takes the focus from a field, whose edit then removes the row under the pointer."""
    with Editor(CROWD) as editor:
        tree, resources = panels(editor)
        resources.click("Red")
        editor.key("F2")
        editor.find("New Name")
        editor.type("Rose")
        tree.click("Red:1")
        tree.expect("Eye", "Blue", "Parade", "Rose:0", "Rose:1", "Rose:2")

        resources.click("Rose")
        editor.fill("ID", "Ruby", then=None)
        tree.click("Rose:2")
        tree.expect("Eye", "Blue", "Parade", "Ruby:0", "Ruby:1", "Ruby:2")
        assert find_object(editor.save(), "Group")["AgentTypes"] == [{"Entity": "Ruby"}]
