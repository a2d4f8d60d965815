"""Opening, saving and closing, and what can go wrong on the way."""

import re
import shutil
import subprocess

from driver import BIN, Editor, entity, example, find_object, scene, transform

LAMP = [entity("Lamp", transform("LampTransform")), scene("Lamp")]


def move_lamp(editor, x):
    editor.click("Lamp", role="list item")
    editor.fill("Position X", str(x))
    editor.wait_modified()


def lamp_x(saved):
    return find_object(saved, "LampTransform")["Properties"]["Translate"]["x"]


def answer(editor, button):
    editor.find("Save Changes?")
    editor.click(button, role="push button")
    editor.wait_gone("Save Changes?")


def test_unsaved_changes_are_asked_about():
    with Editor(LAMP) as editor:
        move_lamp(editor, 1)
        editor.key("ctrl+w")
        answer(editor, "Cancel")
        assert editor.is_modified and lamp_x(editor.read()) == 0

        editor.key("ctrl+n")
        answer(editor, "Discard")
        editor.wait(lambda: editor.title == "Untitled Scene", "a new scene")
        assert lamp_x(editor.read()) == 0

        editor.click("Recent Files")
        editor.click(re.compile("^scene.json"), role="menu item")
        # Text that is typed but not entered is a change too.
        editor.click("Lamp", role="list item")
        editor.fill("Position X", "2", then=None)
        editor.key("ctrl+q")
        editor.find("Save Changes?")
        editor.key("Return")
        editor.wait(lambda: editor.process.poll() is not None, "the editor to end")
        assert lamp_x(editor.read()) == 2


def test_failed_save_says_why_and_loses_nothing():
    picture = {"Type": "nap::ImageFromFile", "mID": "Picture", "ImagePath": "../picture.png"}
    files = {"gone/lamp.json": LAMP + [picture],
             "picture.png": example("bicycle").with_name("thumbnail.png")}
    with Editor(None, "gone/lamp.json", files=files) as editor:
        move_lamp(editor, 1)
        shutil.rmtree(editor.folder / "gone")
        editor.key("ctrl+s")
        editor.find(re.compile("lamp.json.*No such file or directory"))
        editor.click("Cancel")
        editor.wait_gone("Could Not Save")
        assert editor.is_modified

        # Saving on the way out must not close the window when it fails.
        editor.key("ctrl+w")
        answer(editor, "Save")
        editor.click("Save As…", role="push button")
        editor.wait(lambda: editor.windows()[-1].title == "Save Scene As", "the file chooser")
        editor.click("Cancel", role="push button")
        editor.wait(lambda: len(editor.windows()) == 1, "the file chooser to close")
        assert editor.is_modified

        editor.key("ctrl+w")
        answer(editor, "Save")
        editor.click("Save As…", role="push button")
        editor.path = editor.folder / "rescued.json"
        editor.choose_file(editor.path)
        editor.wait(lambda: editor.process.poll() is not None, "the editor to end")
        assert lamp_x(editor.read()) == 1
        assert find_object(editor.read(), "Picture")["ImagePath"] == "picture.png"


def test_bad_files_get_file_line_and_cause():
    files = {
        "empty.json": "",
        "cut.json": '{"Objects": [\n{"Type": "nap::Entity",\n',
        "<b>text.json": "\n\nDear reader",
    }
    with Editor(LAMP, files=files) as editor:
        def refused(name, message):
            editor.find(f"Could Not Open “{name}”")
            editor.find(re.compile(re.escape(name) + message))
            editor.key("Escape")
            editor.wait(lambda: len(editor.windows()) == 1, "the message to close")
            assert editor.title == "scene.json"

        editor.open("empty.json")
        refused("empty.json", r":1:1: error: .*empty")
        editor.open("missing.json")
        refused("missing.json", r".*No such file")
        editor.key("ctrl+o")
        editor.choose_file(editor.folder / "cut.json")
        refused("cut.json", r":[23]:\d+: error: \w+")
        editor.drop_files([editor.folder / "<b>text.json"], "History")
        refused("<b>text.json", r":3:1: error: \w+")


def test_scenes_windows_and_drops():
    stages = [entity("Sun"), entity("Moon"), scene("Sun", name="Day"), scene("Moon", name="Night")]
    with Editor(stages, "--scene", "Night", files={"lamp.json": LAMP}) as editor:
        def shows(name):
            editor.find(name, role="list item", within="Entities")

        shows("Moon")
        editor.click("Shown Scene")
        editor.click("Day", within="Shown Scene")
        shows("Sun")

        editor.drop_files([editor.folder / "lamp.json"], "Viewport")
        shows("Lamp")
        assert editor.title == "lamp.json" and not editor.find_all("Shown Scene")

        # A file that is open already brings its window forward.
        editor.key("ctrl+alt+n")
        editor.click("lamp.json", role="list item")
        editor.wait(lambda: [window.title for window in editor.windows()]
                    == ["Diorama", "lamp.json"], "the first window to come forward")


def test_wrong_calls():
    def call(*arguments):
        result = subprocess.run([BIN / "diorama", *arguments], capture_output=True, text=True)
        return result.returncode, result.stderr

    status, message = call("--no-such-option")
    assert status == 2 and "--no-such-option" in message
    status, message = call("--module", "no-such-module.so")
    assert status == 1 and "no-such-module.so" in message
