"""The command search, the preferences, Export, and what the window remembers."""

import subprocess

from driver import BIN, Editor, desktop, entity, example, scene, transform


def search(editor, words, run=False):
    editor.key("ctrl+shift+p")
    editor.find("Search Choices")
    editor.type(words)
    if run:
        editor.key("Return")


def test_commands_are_found_and_run_and_a_scene_is_exported():
    with Editor(example("sprites")) as editor:
        search(editor, "duplicate")
        editor.find("Nothing Found")
        editor.key("Escape")

        search(editor, "add torus", run=True)
        editor.wait_modified()
        search(editor, "duplicate")
        editor.find("Ctrl+D")
        editor.key("Escape")

        search(editor, "export", run=True)
        editor.click("Export…", role="push button")
        editor.choose_file(editor.folder / "out")
        editor.find("Exported 2 files to “out”")
        exported = editor.folder / "out/sprites.json"
        assert "nap::TorusMesh" in exported.read_text() and editor.is_modified
        (editor.folder / "sheet.png").unlink()
        subprocess.run([BIN / "diorama-tool", "check", "--strict", exported], check=True)

        for words, shown in (("about", "0.1.0"), ("keyboard", "Save As")):
            search(editor, words, run=True)
            editor.find(shown)
            editor.key("Escape")
            editor.wait_gone(shown)


def test_a_panel_that_was_taller_fits_the_window():
    settings = {"window-size": "(1100, 600)", "bottom-height": "900"}
    with Editor([scene()], settings=settings) as editor:
        before = editor.windows()[0].box
        editor.key("alt+3")
        editor.wait(lambda: editor.find("History", role="push button").has("pressed"), "the panel")
        editor.sync()
        assert editor.windows()[0].box == before


def test_panels_get_their_size_back_with_the_room():
    desktop.needs_x11("a window cannot be resized")
    settings = {"window-size": "(1500, 900)", "sidebar-width": "360", "inspector-width": "460"}
    with Editor([scene()], settings=settings) as editor:
        window = editor.windows()[0]

        def get_widths():
            return [editor.find(name).box.width for name in ("Entities", "Inspector")]

        before = get_widths()
        window.handle.configure(width=800)
        editor.wait(lambda: all(now < then for now, then in zip(get_widths(), before)), "less room")
        window.handle.configure(width=window.handle.get_geometry().width + 700)
        editor.wait(lambda: get_widths() == before, "the old widths")


def test_preferences_sizes_and_the_last_view_are_remembered():
    objects = [entity("Near", transform("A")), entity("Far", transform("B", x=9)),
               scene("Near"), scene("Far", name="Second")]
    with Editor(objects, "--scene", "Second") as editor:
        editor.key("ctrl+comma")
        editor.fill("Move Step", "2", role="spin button")
        editor.key("Escape")
        editor.wait_gone("Appearance")
        editor.key("alt+3", "7")
        editor.find("Top View · Orthographic")
        before = editor.find("Entities", role="list").box
        edge = before.x + before.width, before.center[1]
        editor.drag(edge, (edge[0] + 60, edge[1]))
        editor.wait(lambda: editor.find("Entities", role="list").box.width > before.width + 40)
        width = editor.find("Entities", role="list").box.width

        editor.quit()
        assert "move-step=2.0" in editor.settings
        editor.command = [editor.command[0], str(editor.path)]
        editor.start()
        editor.find("Far", within="Entities")
        editor.find("Top View · Orthographic")
        editor.wait(lambda: editor.find("History", role="push button").has("pressed"), "the panel")
        assert editor.find("Entities", role="list").box.width == width


def test_help_and_the_tutorial_open_in_the_browser():
    editor = Editor()
    browser = editor.write("browser", '#!/bin/sh\ngrep -h "<title>" "$1" >>"$HOME/shown"\n')
    browser.chmod(0o755)
    editor.write(".local/share/applications/browser.desktop",
                 f"[Desktop Entry]\nType=Application\nName=Browser\nExec={browser} %f\n")
    editor.write(".config/mimeapps.list", "[Default Applications]\ntext/html=browser.desktop\n")
    shown, wanted = editor.write("shown", ""), []

    def expect(title):
        wanted.append(f"<title>{title}</title>")
        editor.wait(lambda: shown.read_text().splitlines() == wanted, title)

    with editor:
        editor.click("Tutorial", role="push button")
        expect("Tutorial: a bicycle")
        editor.click("Help", role="push button")
        expect("The editor")
        editor.key("ctrl+n")
        editor.click("Main Menu")
        editor.click("Tutorial")
        expect("Tutorial: a bicycle")
        editor.key("F1")
        expect("The editor")
