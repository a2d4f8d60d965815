"""Drags each gizmo in the real window, and checks the numbers that are saved."""

import re

from driver import Editor, entity, find_object, scene
from stage import (
    BASICS, BLUE, GREEN, HOVERED, RED, SELECTED, Stage, along, block, is_near, pose, read_pose,
)

X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
DIAGONAL = 0.85 / 2 ** 0.5
TYPED = (0.1234567, 0.1, -0.3)


def select(editor, stage, point, **options):
    editor.key("q")
    editor.click(stage.at(point), **options)
    stage.wait_count(SELECTED, bool)


def moving(editor, stage, origin, grip, way, hold=()):
    start = stage.on_gizmo(origin, grip)
    return editor.dragging(stage.at(start), stage.at(along(start, way)), hold=hold)


def turning(editor, stage, origin, start, end):
    points = (stage.at(stage.on_gizmo(origin, spoke)) for spoke in (start, end))
    return editor.dragging(*points, hold=["ctrl"])


def save_and_undo(editor, original):
    """Returns the saved file and how many lines changed, and checks that it was one step."""
    editor.wait_modified()
    saved = editor.save()
    changed = set(editor.path.read_text().splitlines()) - set(original.splitlines())
    editor.key("ctrl+z")
    editor.wait_modified()
    editor.save()
    assert editor.path.read_text() == original
    return saved, len(changed)


def test_each_gizmo():
    box = block("Box", RED, TYPED, turn=(0, 120, 0))
    with Editor(BASICS + [box, scene("Eye", "Box")]) as editor:
        original, stage = editor.path.read_text(), Stage(editor)
        stage.look_through_camera()
        select(editor, stage, TYPED)
        editor.click("Move Tool")
        tip = stage.at(stage.on_gizmo(TYPED, (0, 0.9, 0)))
        editor.move(tip)
        stage.wait_color(tip, HOVERED)

        with moving(editor, stage, TYPED, (0, 0.8, 0), (0, 1.3, 0)):
            editor.find(re.compile(r"Move +Y \+1\.[23]"))
            stage.wait_color(stage.at(along(TYPED, (0.3, 1.3, 0))), RED)
        saved, lines = save_and_undo(editor, original)
        x, y, z = read_pose(saved, "Box", "Translate")
        assert (x, z, lines) == (TYPED[0], TYPED[2], 1) and abs(y - 1.4) < 0.04

        with moving(editor, stage, TYPED, (0, 0.4, 0.4), (0, -1.1, 1.9), hold=["ctrl"]):
            editor.find(re.compile(r"Move +Y -1\.1 +Z \+1\.8$"))
        saved, lines = save_and_undo(editor, original)
        assert read_pose(saved, "Box", "Translate") == (TYPED[0], -1, 1.5)

        with moving(editor, stage, TYPED, (0.8, 0, 0), (2, 0, 0)):
            editor.find(re.compile(r"Move +X"))
            editor.key("Escape")
            stage.wait_color(stage.at(along(TYPED, (-0.3, 0, 0))), RED)
        assert not editor.is_modified

        editor.key("e")
        with turning(editor, stage, TYPED, (DIAGONAL, 0, DIAGONAL), (DIAGONAL, 0, -DIAGONAL)):
            editor.find(re.compile(r"Rotate +Y \+90°"))
        saved, lines = save_and_undo(editor, original)
        assert (read_pose(saved, "Box", "Rotate"), lines) == ((0, 210, 0), 1)

        editor.key("r")
        with moving(editor, stage, TYPED, Y, stage.on_gizmo((0, 0, 0), Y), hold=["ctrl"]):
            editor.find(re.compile(r"Scale +Y ×2"))
        x, y = stage.at(TYPED)
        editor.drag((x, y), (x - 90, y))
        editor.wait_modified()
        saved = editor.save()
        assert is_near(read_pose(saved, "Box", "Scale"), (1, 2, 1), 0.11)
        assert read_pose(saved, "Box", "UniformScale") == 0.5
        assert read_pose(saved, "Box", "Translate") == TYPED


def test_parents_and_instances():
    mirror = entity("Mirror", pose("Mirror", (-2, -1, 0), (0, 90, 0), (-2, 2, 2)), children=["Kid"])
    kid = block("Kid", GREEN, (0, 0.5, 0), scale=(0.5, 0.5, 0.5))
    holder = entity("Holder", pose("Holder", (0, 3, -2)), children=["Twin"])
    flat = entity("Flat Land", pose("Land", (-3, 2, 0), scale=(1, 0, 1)), children=["Stuck"])
    objects = [mirror, kid, holder, block("Twin", BLUE, (2, 0, 0)), flat, entity("Stuck"),
               entity("Bare"), scene("Eye", "Mirror", "Twin", "Holder", "Flat Land", "Bare")]
    with Editor(BASICS + objects) as editor:
        original, stage = editor.path.read_text(), Stage(editor)
        stage.look_through_camera()
        kid_at, twin_at = (-2, 0, 0), (2, 0, 0)
        select(editor, stage, kid_at, count=2)
        editor.key("y", "w", "x")
        # The parent's X runs along the world's +Z, twice as long.
        with moving(editor, stage, kid_at, (0, 0, 0.8), Z):
            editor.find(re.compile(r"Move +X \+1$"))
        assert read_pose(save_and_undo(editor, original)[0], "Kid", "Translate") == (0.5, 0.5, 0)

        select(editor, stage, twin_at, hold=["shift"])
        editor.key("w", "x")
        with moving(editor, stage, (0, 0, 0), (0.8, 0, 0), X):
            editor.find(re.compile(r"Move +X \+1$"))
        saved, _ = save_and_undo(editor, original)
        assert read_pose(saved, "Kid", "Translate") == (0, 0.5, 0.5)
        assert read_pose(saved, "Twin", "Translate") == (2, 0, 0)
        [override] = find_object(saved, "Scene")["Entities"][2]["InstanceProperties"]
        [attribute] = override["TargetAttributes"]
        assert attribute["Path"] == "Properties/Translate"
        assert attribute["Value"]["Value"] == {"x": 3, "y": 0, "z": 0}

        editor.key("y", "e")
        with turning(editor, stage, (0, 0, 0), (DIAGONAL, 0, DIAGONAL), (DIAGONAL, 0, -DIAGONAL)):
            stage.wait_color(stage.at((0, 0, 2)), GREEN)
            stage.wait_color(stage.at((0.2, 0.5, -2.2)), BLUE)
        saved, _ = save_and_undo(editor, original)
        assert read_pose(saved, "Kid", "Rotate") == (0, -90, 0)
        assert read_pose(saved, "Kid", "Translate") == (1, 0.5, 1)

        select(editor, stage, (0, 0, 0))
        editor.key("w")
        with moving(editor, stage, (0, 0, 0), (0, 0.8, 0), Y, hold=["ctrl"]):
            pass
        [added] = find_object(save_and_undo(editor, original)[0], "Bare")["Components"]
        assert added["Properties"]["Translate"] == {"x": 0, "y": 1, "z": 0}

        select(editor, stage, (-3, 2, 0))
        editor.key("w")
        with moving(editor, stage, (-3, 2, 0), (0.8, 0, 0), X):
            editor.find(re.compile("“Stuck” cannot follow"))
        assert not editor.is_modified
