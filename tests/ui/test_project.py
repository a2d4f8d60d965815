"""A NAP project in the window: its own types, and its dialog."""

import json

import panels
from driver import Editor, find_object
from driver.gallery import POSTER_SOURCE_WITH_SIZE, gallery


def open_gallery():
    editor = Editor(files=gallery())
    editor.path = editor.folder / "gallery/data/hall.json"
    editor.command.append(str(editor.folder / "gallery/app.json"))
    return editor


def read_app(editor):
    return json.loads((editor.folder / "gallery/app.json").read_text())


def choose(editor, keys, text):
    editor.key(keys)
    panels.choose(editor, text)


def test_a_poster_shows_and_moves_and_its_source_is_followed():
    with open_gallery() as editor:
        assert editor.title == "hall.json — Night <Gallery>"
        viewport = editor.find("Viewport")
        editor.wait(lambda: editor.pixel(viewport.at(0.45, 0.45))[:3] == (255, 0, 0), "the poster")
        editor.click(viewport.at(0.45, 0.45))
        editor.fill("Position X", "2")

        choose(editor, "ctrl+shift+n", "nap::Caption")
        editor.fill("Words", "Dawn")
        assert not editor.find_all("Size")
        editor.write("gallery/module/src/poster.cpp", POSTER_SOURCE_WITH_SIZE)
        editor.fill("Size", "20")
        saved = editor.save()
        assert find_object(saved, "PosterPose")["Properties"]["Translate"]["x"] == 2
        assert find_object(saved, "Caption") == {
            "Type": "nap::Caption", "mID": "Caption", "Words": "Dawn", "Size": 20}

        choose(editor, "ctrl+shift+n", "nap::Fog")
        editor.click("Add Module")
        editor.wait(lambda: "napfog" in read_app(editor)["RequiredModules"], "the module")
        editor.save()


def test_the_project_is_changed_in_its_dialog():
    with open_gallery() as editor:
        before = read_app(editor)
        choose(editor, "ctrl+shift+p", "Project")
        editor.click("Make “annex.json” the Default")
        editor.find("Make “hall.json” the Default")
        assert read_app(editor) == before | {"Data": "data/annex.json"}
        editor.key("ctrl+z")
        editor.find("Make “annex.json” the Default")
        assert read_app(editor) == before

        editor.click("Create “config.json”")
        editor.find("Open “config.json”")
        assert read_app(editor)["ServiceConfig"] == "config.json"
        editor.click("Remove “napapp”")
        editor.wait_gone("Remove “napapp”")
        assert read_app(editor)["RequiredModules"] == ["napgallery"]

        editor.click("Open “annex.json”")
        editor.wait(lambda: editor.title == "annex.json — Night <Gallery>", "the other file")
