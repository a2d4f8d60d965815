"""Using a library in the window."""

import json

from driver import Editor, Program, entity, find_object, scene, tool, transform
from panels import cart, choose, expect_message, panels

X = "Properties/Translate/x"
PARTS = json.dumps({"Objects": [
    entity("Lantern", transform("LanternTransform"), children=["Bulb", "Bulb"]),
    entity("Bulb", transform("BulbTransform")),
    scene("Lantern"),
]}, indent=4)


def expect_field(editor, name, number):
    editor.wait(lambda: float(editor.find(name).text) == number, f"{name} to be {number}")


def use_lamp(editor):
    editor.key("ctrl+shift+l")
    editor.choose_file(editor.folder / "parts.json")
    editor.find("Use From “parts.json”")
    choose(editor, "Lantern")
    tree, _ = panels(editor)
    tree.expect_selected("Lantern")
    return tree


def test_a_library_shows_its_changes_at_once():
    with Editor(cart(), files={"parts.json": PARTS}) as editor:
        parts = editor.folder / "parts.json"
        tree = use_lamp(editor)
        tree.click("Lantern")
        editor.key("Right")
        tree.click("Bulb:1")
        editor.fill("Position X", "2")
        assert "BulbTransform" not in [one["mID"] for one in editor.save()["Objects"]]
        assert find_object(json.loads(parts.read_text()), "BulbTransform") == transform(
            "BulbTransform")

        tool("edit", parts, "reorder", "/Lantern/Bulb:1", 0, "rename", "Bulb", "Light",
             "set", "BulbTransform", "Properties/Translate/y", 3)
        expect_message(editor, "“parts.json” has changed")
        tree.expect_selected("Light:0")
        expect_field(editor, "Position X", 2)
        expect_field(editor, "Position Y", 3)
        assert not editor.is_modified
        editor.key("ctrl+z")
        expect_field(editor, "Position X", 0)
        expect_field(editor, "Position Y", 3)
        editor.key("ctrl+shift+z")
        expect_field(editor, "Position X", 2)

        text = parts.read_text()
        parts.unlink()
        expect_message(editor, "no longer on disk")
        mark = "Stands in for what its library or model lacks"
        editor.wait(lambda: mark in tree.marks("Lantern"))
        expect_field(editor, "Position X", 2)
        parts.write_text(text)
        expect_field(editor, "Position Y", 3)


def test_a_refused_change_offers_the_library():
    with Editor(cart(), files={"parts.json": PARTS}) as editor:
        use_lamp(editor)
        _, resources = panels(editor)
        resources.click("PartsLibrary")
        resources.click("Bulb")
        editor.fill("Position X", "2")
        expect_message(editor, "belongs to the library “parts.json”")
        editor.click("Open Library")
        editor.find("parts.json")
        editor.wait(lambda: len(editor.windows()) == 2, "a second window")
        editor.key("ctrl+w")
        editor.wait(lambda: len(editor.windows()) == 1, "it to close")
        editor.save()


def test_a_part_moves_out_and_back():
    with Editor(cart(), files={"parts.json": PARTS}) as editor:
        before = editor.path.read_bytes()
        tree, resources = panels(editor)
        tree.click("Cart")
        editor.key("ctrl+shift+p")
        editor.find("Search Choices")
        editor.type("Move to Library")
        editor.key("Return")
        editor.find("Another File…")
        choose(editor, "Another")
        editor.choose_file(editor.folder / "parts.json")
        resources.row("PartsLibrary")
        tree.expect_selected("Cart")
        assert [one["mID"] for one in editor.save()["Objects"]] == ["Lamp", "Scene", "PartsLibrary"]
        assert find_object(json.loads((editor.folder / "parts.json").read_text()), "Wheel")
        editor.key("ctrl+z")
        editor.wait_modified()
        editor.save()
        assert editor.path.read_bytes() == before


def test_the_player_reloads_with_a_library():
    player = Program("diorama-player", "scene.json")
    player.write("parts.json", PARTS)
    player.write("scene.json", json.dumps({"Objects": [scene()]}))
    parts = player.folder / "parts.json"
    tool("edit", player.folder / "scene.json", "use", parts, "Lantern", "/")
    tool("edit", parts, "rename", "Bulb", "Light")
    with player:
        player.find("Scene", role="image")
        tool("edit", parts, "rename", "Lantern", "Torch")
        player.wait(lambda: "parts.json" in player.log, "the reload")
        # What it has followed is no change of the scene's own file.
        assert "not reloaded" not in player.log and "scene.json" not in player.log
