"""Walks the accessibility tree: every control has a name, and the keyboard reaches each panel."""

import re

from driver import Editor, example

CONTROLS = {"check box", "check menu item", "combo box", "entry", "list", "menu item",
            "push button", "radio button", "radio menu item", "slider", "spin button", "text"}
# GTK 4.8 falls back on the name of a class.
NO_NAME = re.compile(r"\s*$|(Gtk|Adw|Dio)[A-Z]")


def walk(editor):
    return [widget for window in editor.tree().children for widget in window.walk()]


def check_names(editor, at_least=20):
    controls = [widget for widget in walk(editor) if widget.role in CONTROLS]
    assert len(controls) >= at_least
    unnamed = [widget.lineage()[:5] for widget in controls
               if NO_NAME.match(widget.name) and widget.is_shown()]
    assert not unnamed, unnamed


def test_every_control_has_a_name():
    with Editor() as editor:
        editor.find("Bicycle")
        check_names(editor, 5)
        editor.open(editor.add_file("bicycle.json", example("bicycle")).name)
        for row, shown in (("Wheel:1", "Position X"), ("Sun", "Intensity")):
            editor.click(row, within="Entities")
            editor.find(shown)
            check_names(editor)
        for key in ("alt+1", "alt+2", "alt+3"):
            editor.key(key)
            check_names(editor)
        for key, shown in (("ctrl+k", "Search Choices"), ("ctrl+comma", "Appearance"),
                           ("F10", "About Diorama")):
            editor.key(key)
            editor.find(shown)
            check_names(editor)
            editor.key("Escape")
            editor.wait_gone(shown)


def test_an_edit_is_made_with_keys_alone_also_right_to_left():
    with Editor(example("bicycle"), env={"GTK_DEBUG": "invert-text-dir"}) as editor:
        def tab_to(name, role):
            target = editor.find(name, role)
            for _ in range(120):
                if any(widget.has("focused") for widget in [target, *target.children]):
                    return
                editor.key("Tab")
            raise AssertionError(f"Tab never reaches {name}")

        assert editor.find("Entities", "list").box.x > editor.find("Inspector").box.x
        tab_to("Entities", "list")
        editor.key("Home", "Down")
        tab_to("Position X", None)
        editor.key("ctrl+a")
        editor.type("-3")
        editor.key("Return")
        editor.wait_modified()
        editor.save()
        assert '"x": -3.0' in editor.path.read_text()
