"""The editor is killed with unsaved edits; and large files, which open on another thread."""

import re

from driver import BIN, Editor, entity, find_object, scene, transform
from panels import choose

LAMP = [entity("Lamp", transform("LampTransform")), scene("Lamp")]
OFFER = "Recover Unsaved Changes?"
ODD_ID = "<b>&%s_x"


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


def test_a_large_file_opens_with_progress_and_cancel():
    # The module holds the opening thread for as long as the file "gate" exists.
    gated = [{"Type": "test::Gate", "mID": "Gate"}, entity(ODD_ID, transform(ODD_ID + "X")),
             entity("Holder", children=[ODD_ID, ODD_ID + "?"]), scene(ODD_ID)]
    with Editor(LAMP, "--module", BIN.parent / "tests/ui/libgate.so",
                files={"gate": "", "<i>&%n.json": gated}) as editor:
        def start_opening():
            editor.open("<i>&%n.json")
            editor.find("Opening “<i>&%n.json”")
            editor.find("Making the entities…")

        start_opening()
        editor.click("Cancel", role="push button")
        editor.wait_gone("Progress")
        editor.click("Lamp", role="list item")
        editor.find("Position X")
        assert editor.title == "scene.json"

        start_opening()
        (editor.folder / "gate").unlink()
        editor.wait(lambda: [window.title for window in editor.windows()] == ["<i>&%n.json"],
                    "the file to open")

        # Names are shown as typed, and GTK would warn of any that it took for markup.
        editor.find(re.compile(re.escape(f"no object has the ID “{ODD_ID}?”")))
        editor.click(ODD_ID, role="list item", within="Entities")
        editor.fill("Position X", "2")
        editor.key("alt+3")
        editor.find(re.compile(f"^Override .* of {re.escape(ODD_ID)}X"))
        editor.click(ODD_ID, role="list item", within="Resources")
        editor.key("Delete")
        editor.find(re.compile(re.escape(f"“{ODD_ID}”")))
        editor.key("Escape")


def test_a_large_scene_starts_to_play_with_progress_and_cancel():
    objects = [{"Type": "test::Gate", "mID": "Gate"}, entity("Bolt"),
               entity("Crate", children=["Bolt"] * 100), entity("Depot", children=["Crate"] * 100),
               scene("Depot")]
    with Editor(objects, "--module", BIN.parent / "tests/ui/libgate.so") as editor:
        editor.find("Depot", role="list item")
        (editor.folder / "gate").touch()
        editor.key("F5")
        editor.find("Starting to Play")
        editor.click("Cancel", role="push button")
        editor.wait_gone("Progress")

        # Step goes on to pause, once the scene is there.
        editor.click("Step")
        editor.find("Making the entities…")
        (editor.folder / "gate").unlink()
        editor.wait_gone("Progress")
        editor.wait(lambda: editor.find("Pause").has("pressed"), "Play to be paused")
        editor.click("Stop")

        editor.click("Bolt", role="list item", within="Resources")
        editor.key("ctrl+k")
        choose(editor, "Renderable Gnomon")
        editor.click("Transform Menu")
        editor.click(re.compile("^Remove From All"))
        editor.key("F5")
        editor.find(re.compile("cannot play"))
