"""A file that changes under the editor, and choosing in a merge's conflicts."""

import json
import os
import re
import subprocess

from driver import BIN, Editor, entity, find_object, transform
from panels import cart, expect_message, give_name, panels

X, Y = "Properties/Translate/x", "Properties/Translate/y"


def change_file(editor, *operations):
    """As another program would that keeps the timestamp."""
    before = editor.path.stat()
    subprocess.run([BIN / "diorama-tool", "edit", editor.path, *operations], check=True)
    os.utime(editor.path, ns=(before.st_atime_ns, before.st_mtime_ns))


def seat_position(saved):
    translate = find_object(saved, "SeatTransform")["Properties"]["Translate"]
    return translate["x"], translate["y"]


def expect_field(editor, name, number):
    editor.wait(lambda: float(editor.find(name).text) == number, f"{name} to be {number}")


def reload_clean_document(editor, tree):
    tree.click("Seat")
    change_file(editor, "set", "SeatTransform", X, "1", "rename", "Wheel", "Rim")
    expect_field(editor, "Position X", 1)
    tree.row("Rim:1")
    # Every line changes, so every instance is made anew.
    editor.path.write_text(json.dumps(editor.read(), indent="\t").replace("Rim", "Wheel"))
    tree.row("Wheel:1")
    tree.expect_selected("Seat")
    assert not editor.is_modified


def lose_the_file(editor):
    text = editor.path.read_text()
    editor.path.unlink()
    expect_message(editor, "no longer on disk")
    editor.wait_modified()
    editor.save()
    assert editor.path.read_text() == text

    editor.path.write_text(text[:100])
    expect_message(editor, "cannot be read")
    editor.key("ctrl+s")
    editor.click("Overwrite")
    editor.wait_modified(False)
    assert editor.path.read_text() == text


def answer(editor, response, mine, *theirs):
    editor.fill("Position X", mine)
    editor.wait_modified()
    change_file(editor, "set", "SeatTransform", *theirs)
    editor.click(response)
    editor.wait_gone(response)


def choose_among_changes(editor):
    answer(editor, "Merge", "2", Y, "7")
    assert seat_position(editor.save()) == (2, 7)
    answer(editor, "Keep Mine", "3", Y, "8")
    assert seat_position(editor.save()) == (3, 7)
    answer(editor, "Reload", "4", Y, "9")
    editor.wait_modified(False)
    expect_field(editor, "Position X", 3)
    editor.key("ctrl+z")
    expect_field(editor, "Position X", 4)

    # A question that was put off comes back with the save.
    answer(editor, "Decide Later", "5", X, "6")
    editor.key("ctrl+s")
    editor.click("Merge")
    editor.find("Ours: 5.0")
    assert seat_position(editor.read()) == (6, 9)


def choose_in_the_conflict(editor):
    editor.click("Theirs: 6.0")
    expect_field(editor, "Position X", 6)
    editor.find("All conflicts are resolved")
    editor.key("ctrl+z")
    editor.find(re.compile("Both sides changed it from 3"))
    editor.click("All Ours")
    editor.find("All conflicts are resolved")
    assert seat_position(editor.save()) == (5, 7)
    assert "dio::Conflicts" not in editor.path.read_text()


def test_outside_changes():
    with Editor(cart()) as editor:
        reload_clean_document(editor, panels(editor)[0])
        lose_the_file(editor)
        choose_among_changes(editor)
        choose_in_the_conflict(editor)


def test_two_names_for_one_instance():
    with Editor(cart()) as editor:
        tree = panels(editor)[0]
        change_file(editor, "name", "/Cart/Wheel:1", "Rear")
        tree.click("Rear")
        editor.key("F2")
        give_name(editor, "Mine")
        change_file(editor, "name", "/Cart/Wheel:1", "Yours", "name", "/Cart/Wheel:0", "Front")
        editor.click("Merge")
        tree.row("Front")
        tree.click("Seat")
        editor.click(re.compile("Both sides changed it"))
        tree.expect_selected("Mine")
        editor.click('Theirs: "Yours"')
        editor.find("All conflicts are resolved")
        tree.expect_selected("Yours")


def test_a_large_file_is_merged_behind_a_dialog():
    with Editor([*cart(), *(entity(f"Spare{i}", transform(f"SpareTransform{i}"))
                            for i in range(8000))]) as editor:
        assert editor.path.stat().st_size > 2 << 20
        tree = panels(editor)[0]
        tree.click("Seat")
        answer(editor, "Merge", "2", Y, "7")
        expect_message(editor, "were merged with yours")
        tree.expect_selected("Seat")
        expect_field(editor, "Position Y", 7)
        editor.key("ctrl+z")
        expect_field(editor, "Position Y", 1)
        editor.key("ctrl+shift+z")
        assert seat_position(editor.save()) == (2, 7)

        # A save that asked goes on after a clean merge, and stops at a conflict.
        answer(editor, "Decide Later", "3", Y, "8")
        editor.key("ctrl+s")
        editor.click("Merge")
        editor.wait_modified(False)
        assert seat_position(editor.read()) == (3, 8)
        answer(editor, "Decide Later", "5", X, "6")
        editor.key("ctrl+s")
        editor.click("Merge")
        editor.find("Ours: 5.0")
        assert seat_position(editor.read()) == (6, 8)


def test_a_reload_closes_the_dialogs_about_what_was_there():
    with Editor(cart()) as editor:
        tree, _ = panels(editor)
        for keys, shown, x in ("ctrl+shift+e", "Choices", "1"), ("Delete", "References", "2"):
            tree.click("Seat")
            tree.click("Wheel:1")
            editor.key(keys)
            editor.find(shown)
            change_file(editor, "set", "SeatTransform", X, x)
            editor.wait_gone(shown)
        tree.row("Wheel:1")
        assert not editor.is_modified
