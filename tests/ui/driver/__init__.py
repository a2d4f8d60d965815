"""Drives the real editor with pointer and keys, and finds widgets as a screen reader does.

    def test_moving():
        with Editor(example("bicycle")) as editor:
            editor.click("Frame")
            editor.fill("Position X", "2")
            saved = editor.save()
            assert find_object(saved, "FrameTransform")["Properties"]["Translate"]["x"] == 2

Never sleep. A gesture returns once the program has handled it and drawn the result, and `find` and
`wait` poll until a generous deadline.
"""

from .commands import run, tool
from .editor import Editor
from .languages import speaking
from .paths import BIN, CORPUS, SOURCE, example
from .program import Program
from .scenes import entity, find_object, scene, transform
from .waiting import Skip, wait
from .widgets import untagged

__all__ = [
    "BIN", "CORPUS", "SOURCE", "Editor", "Program", "Skip", "entity", "example", "find_object",
    "run", "scene", "speaking", "tool", "transform", "untagged", "wait",
]
