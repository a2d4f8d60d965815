"""Settle, handles, and bodies in Play, in the real window."""

from driver import Editor, find_object, scene
from panels import panels
from stage import BASICS, BLUE, GREY, RED, Stage, block, is_near, read_pose, vector
from test_placement import arrange, undo


def collider(name):
    return {"Type": "dio::ColliderComponent", "mID": f"{name}Collider"}


def test_settling_shaping_and_playing():
    objects = [block("Table", GREY, (0, -1, 0), collider("Table"), scale=(6, 1, 6)),
               block("Crate", RED, (0, 2, 0), collider("Crate"),
                     {"Type": "dio::BodyComponent", "mID": "CrateBody"},
                     {"Type": "dio::SpringComponent", "mID": "Rope", "Stiffness": 0.0,
                      "Damping": 0.0, "Anchor": vector((-2, 0, 0))}),
               block("Book", BLUE, (2, 2, 0), turn=(0, 0, 10))]
    with Editor(BASICS + objects + [scene("Eye", "Table", "Crate", "Book")]) as editor:
        original, tree, stage = editor.path.read_text(), panels(editor)[0], Stage(editor)
        stage.look_through_camera()

        def get_heights():
            saved = editor.save()
            return [read_pose(saved, name, "Translate")[1] for name in ("Crate", "Book")]

        tree.click("Crate")
        tree.click("Book", hold=["ctrl"])
        arrange(editor, "Settle")
        assert get_heights() == [0, 0]
        undo(editor, original)
        tree.click("Book")
        editor.move(stage.box.center)
        editor.key("shift+End")
        assert get_heights() == [2, 0]
        undo(editor, original)

        tree.click("Crate")
        goal = stage.at((-3, 1, 0))
        editor.drag(stage.at((-2, 2, 0)), goal)
        editor.wait_modified()
        x, y, z = find_object(editor.save(), "Rope")["Anchor"].values()
        assert is_near(stage.at((x, y + 2, z)), goal, 3), (x, y, z)
        undo(editor, original)

        tree.click("Table")
        editor.drag(stage.at((3, -1, 0)), stage.at((1.5, -1, 0)))
        size = find_object(editor.save(), "TableCollider")["Size"]
        assert abs(size["x"] - 0.5) < 0.03, size
        undo(editor, original)

        editor.key("F5")
        stage.wait_color(stage.at((0, -0.3, 0.5)), RED)
        editor.key("F5")
        stage.wait_color(stage.at((0, 2, 0.5)), RED)
        assert not editor.is_modified
