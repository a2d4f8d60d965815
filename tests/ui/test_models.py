"""A model that is exported again while the editor or the player shows it."""

import re

from driver import Editor, Program, find_object, scene, tool
from driver.gltf import node, write_gltf
from panels import choose, expect_message, panels
from stage import BASICS, BLUE, GREEN, RED, Stage


def panel(name, color, at, width=1):
    return node(name, at=at, parts=[(-width / 2, width / 2, color)])


def start(program, *nodes):
    model = write_gltf(program.folder / "car.gltf", node("Car", *nodes))
    tool("edit", program.folder / "scene.json", "import", model, "/")
    return model


def test_an_export_shows_at_once_and_keeps_what_was_changed():
    editor = Editor(BASICS + [scene("Eye")])
    model = start(editor, panel("Door", "Red", (-2, 0, 0)))
    with editor:
        tree, resources = panels(editor)
        stage = Stage(editor)
        stage.look_through_camera()
        assert resources.names().count("CarModel") == 1 and "Door" not in resources.names()
        tree.click("Door")
        editor.fill("Position Y", "2")
        editor.save()

        write_gltf(model, node("Car", panel("Roof", "Blue", (2, 0, 0), 2),
                               panel("Gate", "Green", (-2, 0, 0))))
        expect_message(editor, "“car.gltf” has changed")
        tree.expect_selected("Gate")
        assert not editor.is_modified
        tree.click("Eye")
        stage.wait_color(stage.at((-2, 2, 0)), GREEN)
        stage.wait_color(stage.at((2, 0.2, 0)), BLUE)
        editor.key("ctrl+z")
        tree.click("Eye")
        stage.wait_color(stage.at((-2, 0.2, 0)), GREEN)
        editor.key("ctrl+shift+z")

        model.write_text(model.read_text()[:200])
        expect_message(editor, "cannot be read now")
        editor.key("F5")
        editor.find("Stop")
        stage.wait_color(stage.at((-2, 2, 0)), GREEN)
        write_gltf(model, node("Car", panel("Gate", "Red", (-2, 0, 0))))
        stage.wait_color(stage.at((-2, 2, 0)), RED)
        tree.expect("Eye", "Car", "Gate")
        editor.key("F5")
        editor.wait_gone("Stop")

        write_gltf(model, node("Car", panel("Lid", "Blue", (2, 0, 0), 2),
                               panel("Flap", "Green", (0, 0, 0), 1.5)))
        expect_message(editor, "become of the node “Gate”")
        editor.click("Match…")
        editor.find("What Has Become of “Gate”?")
        choose(editor, "Flap")
        tree.expect("Eye", "Car", "Lid", "Flap")
        stage.wait_color(stage.at((0, 2, 0)), GREEN)
        editor.key("ctrl+z")
        tree.expect("Eye", "Car", "Lid", "Flap", "Door")
        editor.key("alt+1")
        editor.click("Match…", within=editor.find("List of Problems"))
        choose(editor, "gone")
        tree.expect("Eye", "Car", "Lid", "Flap")


def test_what_is_not_shown_is_named_and_a_material_can_be_edited():
    with Editor(BASICS + [scene("Eye")]) as editor:
        model = write_gltf(editor.folder / "car.gltf", panel("Car", "Red", (0, 0, 0)),
                           extensions={"VENDOR_fur": {}})
        assert "VENDOR_fur" in tool("edit", editor.path, "import", model, "/", "-o",
                                    editor.folder / "other.json").stderr
        editor.drop_files([model], "Viewport")
        editor.find(re.compile("car.gltf: .*VENDOR_fur"))
        editor.key("Escape")
        editor.wait_gone("Not Everything Is Shown")
        panels(editor)[1].click("CarModel")
        editor.find(re.compile("Triangles: 2 .*VENDOR_fur", re.DOTALL))
        editor.key("Right")
        panels(editor)[1].click("RedMaterial")
        editor.click("Make Material Editable")
        editor.fill("Roughness", "0.25")
        saved = editor.save()
        own = find_object(saved, "CarModel")["Materials"][0]["Material"]
        assert find_object(saved, own)["Roughness"] == 0.25


def test_a_model_is_located_and_given_another_file():
    editor = Editor(BASICS + [scene("Eye")])
    model = start(editor, panel("Door", "Red", (0, 0, 0)))
    moved = model.rename(editor.folder / "moved.gltf")
    write_gltf(editor.folder / "van.gltf", node("Car", panel("Door", "Blue", (0, 0, 0))))
    with editor:
        editor.key("alt+1")
        editor.click("Locate…", within=editor.find("List of Problems"))
        editor.choose_file(moved)
        editor.wait_modified()
        editor.click("Viewport")
        stage = Stage(editor)
        stage.look_through_camera()
        stage.wait_color(stage.at((0.3, 0.3, 0)), RED)
        panels(editor)[1].click("CarModel")
        editor.fill("File", "van.gltf", role="text")
        stage.wait_color(stage.at((0.3, 0.3, 0)), BLUE)
        editor.key("ctrl+z")
        stage.wait_color(stage.at((0.3, 0.3, 0)), RED)
        assert find_object(editor.save(), "CarModel")["Path"] == "moved.gltf"


def test_the_player_follows_an_export():
    player = Program("diorama-player", "scene.json")
    Editor.add_file(player, "scene.json", BASICS + [scene("Eye")])
    model = start(player, panel("Door", "Red", (0, 0, 0)))
    with player:
        stage = Stage(player, "Scene")
        stage.wait_color(stage.at((0, 0, 0)), RED)
        model.write_text("{")
        player.wait(lambda: "car.gltf: warning: not reloaded" in player.log, "the refusal")
        write_gltf(model, node("Car", panel("Door", "Red", (0, 0, 0)),
                               panel("Roof", "Blue", (2, 0, 0))))
        stage.wait_color(stage.at((2, 0, 0)), BLUE)
