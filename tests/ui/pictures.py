"""Takes the manual's pictures of the examples. It is no test; see docs/developing.md."""

import re
import time

from driver import SOURCE, Editor, example
from panels import panels

DARK = {"style": "'dark'"}


def take(editor, name):
    window = editor.windows()[0].box
    editor.move((window.x + 420, window.y + 28))  # On the title bar, where nothing lights up.
    time.sleep(3)  # For the thumbnails.
    editor.screenshot().save(SOURCE / f"docs/images/{name}.png", optimize=True)


def test_editor():
    with Editor(example("bicycle")) as editor:
        editor.click("Overrides", role="push button")
        panels(editor)[0].click("Wheel:1")
        take(editor, "editor")


def test_street():
    with Editor(example("street"), settings=DARK) as editor:
        panels(editor)[0].click("Car")
        take(editor, "street")


def test_terrace():
    with Editor(example("terrace"), settings=DARK) as editor:
        panels(editor)[0].click("Evening")
        take(editor, "terrace")


def test_playing():
    with Editor(example("arena")) as editor:
        tree = panels(editor)[0]
        tree.press("Slimes", "Expand")
        tree.click("Slime:1")
        editor.click("Timing", role="push button")
        editor.key(*["shift+F7"] * 30)
        editor.find("Paused at Frame 30")
        take(editor, "playing")


def test_parade():
    with Editor(example("parade"), settings=DARK) as editor:
        editor.click(editor.find("Viewport", role="image").at(0.7, 0.7), count=2)
        editor.find(re.compile("^Agent [0-9,]+ of"))
        take(editor, "parade")
