"""The editor is killed with unsaved edits; and large files, which open on another thread."""

import re

from driver import Editor, entity, find_object, scene, transform

LAMP = [entity("Lamp", transform("LampTransform")), scene("Lamp")]
OFFER = "Recover Unsaved Changes?"


def journals(editor):
    return list(editor.folder.glob(".local/state/diorama/journals/*/edits"))


def kill_once_kept(editor, text, count):
    editor.wait(lambda: len(journals(editor)) == count and any(
        text in path.read_bytes() for path in journals(editor)), "the journal")
    editor.process.kill()
    editor.process.wait()


def answer(editor, about, button):
    editor.find(OFFER)
    editor.find(re.compile(about))
    editor.click(button, role="push button")


def test_edits_come_back_after_a_kill():
    with Editor(LAMP) as editor:
        original = editor.path.read_bytes()
        editor.click("Lamp", role="list item")
        editor.fill("Position X", "41,5")
        kill_once_kept(editor, b"41.5", 1)
        assert editor.path.read_bytes() == original

        # A second crash, now with a scene that was never saved.
        editor.start()
        answer(editor, "your changes to “scene.json”", "Not Now")
        editor.wait_gone(OFFER)
        editor.key("ctrl+n")
        editor.wait(lambda: editor.title == "Untitled Scene", "a new scene")
        editor.click("Scene", role="list item", within="Resources")
        editor.key("F2")
        editor.type("Stage")
        editor.key("Return")
        kill_once_kept(editor, b"Stage", 2)

        editor.start()
        answer(editor, "your changes to “scene.json”", "Recover")
        editor.wait_modified()
        answer(editor, "never saved", "Recover")
        editor.wait(lambda: [window.title for window in editor.windows()]
                    == ["• scene.json", "• Untitled Scene"], "both scenes")
        editor.find("Stage", role="list item")
        editor.key("ctrl+w")
        editor.click("Discard", role="push button")
        editor.wait(lambda: len(editor.windows()) == 1, "the second window to close")
        assert find_object(editor.save(), "LampTransform")["Properties"]["Translate"]["x"] == 41.5
        editor.wait(lambda: not journals(editor), "the journals to go")
