"""Toasts, menus and tooltips that come and go while more input is on its way."""

import contextlib
import os
import re
import signal
from pathlib import Path

from driver import Editor, desktop, example
from panels import cart, panels

RACK = Path(__file__).parent / "cases/rack.json"
MESSAGE = re.compile("its 4 instances")


@contextlib.contextmanager
def all_at_once(editor):
    """The editor gets the input of the body together, as it does after a slow frame."""
    os.kill(editor.pid, signal.SIGSTOP)
    try:
        yield
        desktop.server().sync()
    finally:
        os.kill(editor.pid, signal.SIGCONT)
    editor.sync()


def find_popup(editor):
    return editor.wait(lambda: [one for one in desktop.list_windows(editor.pid) if one.is_popup],
                       "a popup")[-1].box


def wait_for_no_popup(editor):
    editor.wait(lambda: not any(one.is_popup for one in desktop.list_windows(editor.pid)),
                "the popup to close")


def test_messages_in_quick_succession():
    with Editor(RACK, animations=True) as editor:
        _, resources = panels(editor)
        resources.press("Frame", "Expand")
        resources.click("FrameRenderableMesh")
        editor.key("ctrl+d")
        editor.find(MESSAGE, role="label")
        editor.key("ctrl+z")
        resources.click("FrameRenderableMesh")
        with all_at_once(editor):
            desktop.xdotool("key", "--delay", 0, *["ctrl+d"] * 3)
        resources.row("FrameRenderableMesh4")
        editor.wait_gone(MESSAGE, role="label")


def test_input_for_a_menu_that_has_closed():
    with Editor(example("bicycle"), animations=True) as editor:
        tree, resources = panels(editor)
        # test-late-events.c has the order of events that crashed. Here it comes only by chance.
        for _ in range(6):
            resources.click("Camera", button=3)
            menu = find_popup(editor)
            desktop.move_pointer(menu.x - 3, menu.center[1])
            desktop.set_button(1, True)
            for step in range(1, 60):
                desktop.move_pointer(*menu.at(step / 60))
            editor.release()
            wait_for_no_popup(editor)
        tree.click("Camera")
        tree.expect_selected("Camera")
        assert not editor.is_modified


def test_a_press_goes_through_a_tooltip():
    with Editor(cart()) as editor:
        tree, _ = panels(editor)
        rows = [(name, tree.row(name).box) for name in ("Cart", "Wheel:0")]
        editor.move("Show Components")
        find_popup(editor)
        editor.sync()
        tooltip = find_popup(editor)
        x, y = tooltip.at(0.2)
        name = next(name for name, box in rows if box.y <= y < box.y + box.height)
        with all_at_once(editor):
            desktop.move_pointer(x, y)
            desktop.tap_button(1)
        tree.expect_selected(name)


def test_a_click_on_another_row_ends_a_double_click():
    with Editor(cart()) as editor:
        tree, _ = panels(editor)
        first, second = editor.locate(tree.row("Wheel:0")), editor.locate(tree.row("Seat"))
        with all_at_once(editor):
            desktop.xdotool("mousemove", *first, "click", 1, "mousemove", *second,
                            "keydown", "shift", "click", 1, "keyup", "shift",
                            "mousemove", *first, "mousedown", 1)
        tree.expect_selected("Wheel:0", "Wheel:1", "Seat")
        editor.release()


def test_menus_of_what_is_out_of_sight():
    desktop.needs_x11("a window cannot be placed")
    with Editor(example("bicycle")) as editor:
        _, resources = panels(editor)
        window, screen = editor.windows()[0], desktop.root().get_geometry()

        def open_menu(key):
            editor.key(key)
            menu = find_popup(editor)
            assert desktop.Box(0, 0, screen.width, screen.height).contains(menu.center)
            editor.key("Escape")
            wait_for_no_popup(editor)
            return menu

        def move_window(x, y):
            window.handle.configure(x=x, y=y)
            editor.wait(lambda: editor.windows()[0].box[:2] == (x, y), "the window to move")

        move_window(0, 0)
        main_menu = open_menu("F10")
        move_window(screen.width - 400, 0)
        open_menu("F10")
        move_window(0, 0)
        assert open_menu("F10") == main_menu

        resources.click("Camera")
        move_window(-400, 0)
        open_menu("Menu")
