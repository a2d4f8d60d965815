"""Who the file is for: the button, refusals, repairs, and the question about an undecided file."""

import json
import re

from driver import Editor, entity, find_object, scene, tool, transform
from stage import GREEN, Stage
from test_viewport_adding import make_png

PROJECT = json.dumps({
    "Type": "nap::ProjectInfo", "mID": "Info", "Title": "Yard", "Version": "1", "PathMapping": "",
    "Data": "scene.json", "RequiredModules": ["napapp", "naprenderadvanced"],
})
MARKER = "dio::Audience"


def unmarked(*objects):
    return json.dumps({"Objects": objects}, indent=4)


def add(editor, name):
    editor.click("Add to Scene")
    editor.click(name)


def test_a_file_for_nap():
    files = {"app.json": PROJECT, "leaf.png": make_png(GREEN)}
    with Editor(unmarked(scene()), files=files) as editor:
        stage = Stage(editor)
        editor.find("For NAP")
        editor.drop_files([editor.folder / "leaf.png"], stage.box.center)
        stage.wait_count(GREEN, lambda pixels: pixels > 100)
        add(editor, "Box")
        editor.find("BoxMaterial")
        assert find_object(editor.save(), "BoxMaterial")["Type"] == "nap::Material"
        assert tool("check", "--nap", "--strict", editor.path).stderr == ""

        editor.click("Add to Scene")
        assert editor.find("Sprite").box.y > editor.find("Model, Image or Sound…").box.y
        editor.click("Sprite")
        editor.find(re.compile("dio::SpriteComponent.*This file is for NAP"))
        assert not editor.is_modified

        editor.click("For NAP")
        editor.find(re.compile("project “Yard”"))
        editor.click("Leave NAP")
        editor.find("For Diorama")
        add(editor, "Sphere")
        editor.find("SphereMaterial")
        assert editor.save()[MARKER] == "Diorama"

        editor.key("ctrl+shift+p")
        editor.find("Search Choices")
        editor.type("return to nap")
        editor.key("Return")
        editor.find("For NAP")
        editor.key("alt+1")
        editor.click("Convert")
        editor.find("No problems")
        assert MARKER not in editor.save()
        assert tool("check", "--nap", "--strict", editor.path).stderr == ""


def test_an_undecided_file_is_asked_about():
    original = unmarked(entity("Post", transform("PostTransform")), scene("Post"))
    with Editor(original) as editor:
        editor.find("Undecided")
        add(editor, "Box")
        editor.find(re.compile("Add “Box” goes beyond NAP.*dio::Material"))
        assert not editor.find_all("BoxMaterial")
        editor.click("Cancel")
        editor.wait_gone("Leave NAP?")
        assert not editor.is_modified

        add(editor, "Box")
        editor.click("Leave NAP")
        editor.find("For Diorama")
        editor.find("BoxRenderer")
        assert find_object(editor.save(), "BoxMaterial")["Type"] == "dio::Material"
        editor.key("ctrl+z")
        editor.find("Undecided")
        editor.save()
        assert editor.path.read_text() == original

        editor.key("ctrl+n")
        editor.find("For Diorama")
