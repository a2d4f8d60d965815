"""One running program with a window: its life, and what can be seen of it."""

import contextlib
import functools
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from . import desktop, probe, widgets
from .desktop import xdotool
from .gestures import Gestures
from .paths import BIN
from .waiting import wait
from .widgets import Gone, Widget

HERE = Path(__file__).parent
COMPLAINT = re.compile(r"-(WARNING|CRITICAL|ERROR) \*\*|Sanitizer|runtime error:")
LEAK_REPORT = re.compile(r"ERROR: LeakSanitizer: detected.*?allocation\(s\)\.", re.DOTALL)
# GLib's quark_new () leaves its first table behind on purpose, once 2,048 names have filled it.
ONLY_QUARKS = "AddressSanitizer: 16384 byte(s) leaked in 1 allocation(s)."
XCURSOR_IMAGE = 0xFFFD0002
GTK_SETTINGS = """[Settings]
gtk-enable-animations={animations}
gtk-cursor-blink=false
gtk-font-name=Cantarell 11
gtk-decoration-layout=:close
"""
# Under Wayland GTK takes these from GNOME's settings instead.
GNOME_SETTINGS = """[org/gnome/desktop/interface]
enable-animations={animations}
cursor-blink=false
font-name='Cantarell 11'
"""


@functools.cache
def keep_gl_driver_loaded():
    """GTK unloads Mesa's driver, whose globals would then look leaked to LeakSanitizer."""
    drivers = list(Path("/usr/lib").glob("*/dri/swrast_dri.so"))
    if not drivers or b"__asan_init" not in (BIN / "diorama").read_bytes():
        return {}
    options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {"LD_PRELOAD": str(drivers[0]), "ASAN_OPTIONS": options}


class Program(Gestures):
    """Use it in a `with`, which fails if the program crashes, leaks or logs a warning.

    `settings` are initial GSettings values in GVariant text, such as {"style": "'dark'"}.
    """

    evidence_name = "failure"

    def __init__(self, name, *arguments, scale=1, settings=None, env=None, animations=False):
        if scale != 1:
            desktop.needs_x11("the compositor chooses the scale")
        self.command = [str(BIN / name), *map(str, arguments)]
        self.scale, self.extra_env = scale, env or {}
        self.folder = Path(tempfile.mkdtemp(prefix="diorama-")).resolve()
        self.process = self.pid = self.peer = None
        self.clicks = []
        # GTK 4.8 leaks in its file chooser and on a drop from another program. Without frame
        # pointers those leaks cannot be told from ours, so such a run is not checked for leaks.
        self.gtk_has_leaked = False
        flag = str(animations).lower()
        self.write(".config/gtk-4.0/settings.ini", GTK_SETTINGS.format(animations=flag))
        lines = [f"{key}={value}\n" for key, value in (settings or {}).items()]
        self.write(".config/glib-2.0/settings/keyfile", "".join(
            [GNOME_SETTINGS.format(animations=flag), "[org/diorama/Diorama]\n", *lines]))
        if desktop.IS_WAYLAND:
            self.hide_pointer()

    def hide_pointer(self):
        """Weston draws it into the picture, so the program gets a theme of empty cursors."""
        empty = b"Xcur" + struct.pack("<16I", 16, 0x10000, 1, XCURSOR_IMAGE, 24, 28,
                                      36, XCURSOR_IMAGE, 24, 1, 1, 1, 0, 0, 0, 0)
        for cursor in Path("/usr/share/icons/Adwaita/cursors").iterdir():
            for theme in "Adwaita", "default":
                self.write(f".icons/{theme}/cursors/{cursor.name}", "").write_bytes(empty)

    def write(self, name, text):
        """Makes a file in the program's folder, which is also its home."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    # Its life.

    def environment(self):
        inherited = {key: value for key, value in os.environ.items()
                     if not re.fullmatch("XDG_.*_HOME|GSK_RENDERER|GTK_THEME", key)}
        return inherited | {
            "HOME": str(self.folder),
            "GSETTINGS_BACKEND": "keyfile",
            "GDK_BACKEND": "wayland" if desktop.IS_WAYLAND else "x11",
            "GDK_SCALE": str(self.scale),
            "GIO_USE_VFS": "local",
            "GTK_USE_PORTAL": "0",
            "ADW_DISABLE_PORTAL": "1",
            "LC_ALL": "C.UTF-8",
            "LSAN_OPTIONS": f"suppressions={HERE / 'leaks.txt'}:print_suppressions=0",
            # Shaders are compiled once for all tests.
            "MESA_SHADER_CACHE_DIR": str(BIN.parent / "shader-cache"),
        } | probe.environment() | keep_gl_driver_loaded() | self.extra_env

    def launch(self):
        desktop.move_pointer(0, 0)
        with open(self.folder / ".log", "a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.environment(), stdout=log, stderr=log)
        self.pid = self.process.pid

    def start(self):
        self.launch()
        self.peer = self.wait(lambda: widgets.find_peer(self.pid), "the program to start")
        self.wait(lambda: any(map(desktop.has_focus, self.windows())), "a window")
        self.wait(lambda: probe.ask(self.pid, probe.SETTLE) is not None, "the probe")

    def quit(self):
        """Closes every window as a person would, discarding changes, and checks the log."""
        def has_ended():
            with contextlib.suppress(Gone):
                if discard := self.find_all("Discard", role="push button"):
                    xdotool("mousemove", *discard[0].center, "click", 1)
                elif windows := desktop.list_windows(self.pid):
                    if windows[-1].is_popup:
                        xdotool("mousemove", 0, 0, "key", "Escape")
                    else:
                        desktop.send_protocol(windows[-1], "WM_DELETE_WINDOW")
                self.sync()
            return self.process.poll() is not None

        wait(lambda: self.process.poll() is not None or has_ended(), "the program to end")
        log, status = self.log, self.process.returncode
        if LEAK_REPORT.search(log) and (self.gtk_has_leaked or ONLY_QUARKS in log):
            log, status = LEAK_REPORT.sub("", log), 0
        assert not LEAK_REPORT.search(log), "It leaked memory"
        assert status == 0, f"It ended with status {status}"
        assert not COMPLAINT.search(log), "It logged a warning"

    @property
    def log(self):
        return (self.folder / ".log").read_text(errors="replace")

    @property
    def settings(self):
        """The text of its settings file."""
        return (self.folder / ".config/glib-2.0/settings/keyfile").read_text()

    def __enter__(self):
        with contextlib.ExitStack() as failure:
            failure.push(self.clean_up)
            self.start()
            failure.pop_all()
        return self

    def __exit__(self, *problem):
        with contextlib.ExitStack() as stack:
            stack.push(self.clean_up)
            if problem[1] is not None:
                raise problem[1]
            self.quit()

    def clean_up(self, kind, problem, trace):
        if problem is not None and self.process is not None:
            # A program that hangs can tell nothing more.
            with contextlib.suppress(TimeoutError):
                self.keep_evidence()
            self.process.kill()
            self.process.wait()
            xdotool("mouseup", 1, "mouseup", 2, "mouseup", 3, "keyup", "shift", "ctrl", "alt")
        shutil.rmtree(self.folder, ignore_errors=True)

    def name_evidence(self, suffix):
        path = BIN.parent / "tests/ui/failures" / f"{self.evidence_name}{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        print(f"See {path}", file=sys.stderr)
        return path

    def keep_evidence(self):
        print(self.log[-20000:], file=sys.stderr)
        if self.windows():
            self.screenshot(self.name_evidence(".png"))
            with contextlib.suppress(Gone):
                self.name_evidence(".txt").write_text(self.tree().outline())

    # Looking.

    def wait(self, condition, what="a condition"):
        """Returns the first true result of `condition()`. Fails at once if the program ends."""
        def check():
            was_running = self.process.poll() is None
            try:
                result = condition()
            except Gone:
                result = None
            assert result or was_running, f"It ended before {what}"
            return result

        return wait(check, what)

    def sync(self):
        """Returns once the program has handled all input so far, and has drawn the result."""
        desktop.server().sync()
        probe.ask(self.pid, probe.SETTLE)

    def windows(self):
        """From the bottom up, without popups."""
        return desktop.list_windows(self.pid, popups=False)

    @property
    def title(self):
        windows = self.windows()
        return windows[0].title if windows else ""

    def tree(self):
        for _ in range(4):
            # A widget may come or go while the tree is read.
            with contextlib.suppress(Gone):
                tree, complete = widgets.read_tree(self)
                if complete:
                    return tree
        return widgets.read_tree(self)[0]

    def find_all(self, name=None, role=None, within=None):
        """What is shown now, or can be scrolled to, in reading order. It does not wait."""
        role = "push button" if role == "toggle button" else role

        def matches(widget, wanted):
            if isinstance(wanted, Widget):
                return widget.path == wanted.path
            return wanted.search(widget.name) if hasattr(wanted, "search") else (
                wanted in (None, widget.name))

        def is_shown(widget):
            try:
                return widget.is_shown()
            except Gone:
                return False

        return [
            widget for window in self.tree().children for widget in window.walk()
            if matches(widget, name) and role in (None, widget.role)
            and (within is None or any(matches(outer, within) for outer in widget.lineage()[1:]))
            and is_shown(widget)
        ]

    def find(self, name=None, role=None, within=None):
        """Waits for a widget. Of several, a popover or dialog wins, and a control beats a label."""
        def rank(widget):
            surface, _, window = widget.find_surface()
            # Newer GTK lists tooltips, which are popups with nothing but a label.
            if window.is_popup and widgets.is_newer_gtk(self.peer) and (
                    [one.role for one in surface.walk() if one.name] == ["label"]):
                return (True,) * 5
            # It also calls a stack's hidden page shown, under the name of its tab, but empty.
            if widget.role == "panel" and not widget.children and widgets.is_newer_gtk(self.peer):
                return (True,) * 4
            in_dialog = any(one.role == "dialog" for one in widget.lineage())
            return (not window.is_popup, not desktop.has_focus(window), not in_dialog,
                    widget.role == "label")

        return self.wait(lambda: min(self.find_all(name, role, within), key=rank, default=None),
                         f"{name!r} ({role or 'any role'}) to show")

    def wait_gone(self, name=None, role=None, within=None):
        self.wait(lambda: not self.find_all(name, role, within), f"{name!r} to go")

    def wait_text(self, name, text, **narrow):
        self.wait(lambda: self.find(name, **narrow).text == text, f"{name!r} to read {text!r}")

    def screenshot(self, path=None, of=None):
        """A PIL image of the main window with what covers it, or of a widget."""
        if of is None:
            box = self.windows()[0].box
        else:
            box = (of if isinstance(of, Widget) else self.find(of)).box
        image = desktop.capture(box)
        if path:
            image.save(path)
        return image

    def pixel(self, point):
        return desktop.capture(desktop.Box(*point, 1, 1)).getpixel((0, 0))
