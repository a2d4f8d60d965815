"""The editor, on a temporary copy of a scene."""

import json
import shutil
from pathlib import Path

import dbus

from .paths import SOURCE
from .program import Program
from .waiting import DEADLINE
from .widgets import find_owner, untagged

FIRST_WINDOW = "/org/diorama/Diorama/window/1"


class Editor(Program):
    """`scene` is a path, a list of objects, the text of a file, or None for the welcome page.

    A list makes a file for Diorama, as New does.

    The copy is `path`. An example is copied with its folder. `files` maps further names to text,
    bytes or a path to copy.
    """

    def __init__(self, scene=None, *arguments, files=None, **options):
        super().__init__("diorama", *arguments, **options)
        self.path = self.folder / (scene.name if isinstance(scene, Path) else "scene.json")
        if isinstance(scene, Path) and scene.is_relative_to(SOURCE / "data/examples"):
            shutil.copytree(scene.parent, self.folder, dirs_exist_ok=True)
        elif scene is not None:
            self.add_file(self.path.name, scene)
        if scene is not None:
            self.command.append(str(self.path))
        for name, content in (files or {}).items():
            self.add_file(name, content)

    def start(self):
        def has_opened():
            windows = self.windows()
            if len(windows) == 1:
                return windows[0].title != "Diorama" and self.has_focus()
            return windows and not self.find_all("Progress", role="progress bar")

        super().start()
        if any(word.endswith(".json") for word in self.command):
            self.wait(has_opened, "the file to open")

    def add_file(self, name, content):
        if isinstance(content, list):
            content = json.dumps({"dio::Audience": "Diorama", "Objects": content}, indent=4)
        if isinstance(content, Path):
            content = content.read_bytes()
        path = self.write(name, "")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    @property
    def is_modified(self):
        return self.title.startswith("•")

    def wait_modified(self, modified=True):
        self.wait(lambda: self.is_modified == modified, f"modified to be {modified}")

    def open(self, name):
        """Opens a file as the Recent menu does, which is quicker than the file chooser."""
        path = dbus.ByteArray(bytes(self.folder / name) + b"\0")
        bus = dbus.SessionBus()
        bus.call_blocking(find_owner(bus, bus.list_names(), self.pid), FIRST_WINDOW,
                          "org.gtk.Actions", "Activate", "sava{sv}", ["open-file", [path], {}],
                          DEADLINE)

    def read(self):
        return json.loads(untagged(self.path.read_text()))

    def save(self):
        """Presses Ctrl+S, and returns the file, parsed."""
        self.key("ctrl+s")
        self.wait_modified(False)
        return self.read()

    def save_as(self, name):
        """Saves under a name in the temporary folder, which becomes `path`."""
        self.path = self.folder / name
        self.key("ctrl+shift+s")
        self.choose_file(self.path)
        self.wait(lambda: self.title == self.path.name, "the new title")
        return self.read()
