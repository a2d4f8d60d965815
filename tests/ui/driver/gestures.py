"""What a person can do to a program with the pointer and the keys.

A `target` is an accessible name (a string, or a compiled pattern to search for), a Widget, or a
point on the screen. `role` and `within` narrow a name; `within` is itself a name or a Widget.
"""

import contextlib
import subprocess
import sys
import time
from pathlib import Path

from . import desktop, probe, widgets
from .desktop import xdotool
from .waiting import wait
from .widgets import Widget

HERE = Path(__file__).parent
DOUBLE_CLICK_SECONDS, DOUBLE_CLICK_PIXELS = 0.41, 12


class Gestures:
    """A base of Program, which does the finding and the waiting."""

    # Pointing.

    def scroll_towards(self, widget):
        """Turns the wheel if the widget is out of view, and says whether it was."""
        surface, extents = widget.find_surface()[0], widget.extents
        lineage = widget.lineage()
        for pane in lineage[1:lineage.index(surface)]:
            if pane.role != "scroll pane":
                continue
            view, y = pane.extents, extents.center[1]
            distance = y - min(max(y, view.y + 4), view.y + view.height - 4)
            if distance:
                # Over the edge, where no field takes the wheel for itself.
                box, clicks = pane.box, 1 + int(abs(distance) / view.height ** (2 / 3))
                xdotool("mousemove", box.x + 2, box.center[1],
                        "click", "--repeat", clicks, "--delay", 5, 5 if distance > 0 else 4)
                return True
        return False

    def locate(self, target, **narrow):
        """Where to point: scrolls the target into view, and waits until it holds still."""
        if isinstance(target, tuple):
            return tuple(map(round, target))

        def settled():
            desktop.server().sync()
            widget = target if isinstance(target, Widget) else self.find(target, **narrow)
            window = widget.find_surface()[2]
            if not window.is_popup and not desktop.has_focus(window):
                if desktop.IS_WAYLAND:
                    self.has_focus()
                else:
                    xdotool("windowactivate", window.handle.id)
                return None
            probe.ask(self.pid, probe.REST)
            if self.scroll_towards(widget):
                return None
            before = widget.center
            self.sync()
            return before if widget.center == before else None

        return self.wait(settled, f"{target!r} to hold still")

    def move(self, target, **narrow):
        point = self.locate(target, **narrow)
        desktop.move_pointer(*point)
        self.sync()
        return point

    @contextlib.contextmanager
    def holding(self, *keys):
        """Keeps keys such as "shift" or "w" down."""
        for key in keys:
            xdotool("keydown", key)
        try:
            yield
        finally:
            for key in keys:
                xdotool("keyup", key)

    def end_series_of_clicks(self):
        """A widget counts a press as a double click until its timer runs out, even if another
        widget was clicked in between."""
        x, y = desktop.find_pointer()
        near = [when for (left, top), when in self.clicks
                if max(abs(x - left), abs(y - top)) < DOUBLE_CLICK_PIXELS]
        if near and (rest := near[-1] + DOUBLE_CLICK_SECONDS - time.monotonic()) > 0:
            time.sleep(rest)
            self.sync()

    def click(self, target, button=1, count=1, hold=(), then=None, **narrow):
        """`then` is a key that follows at once, before the program can draw again."""
        self.move(target, **narrow)
        with self.holding(*hold):
            self.press(button, count)
            if then:
                xdotool("mouseup", button, "key", "--delay", 0, then)
            else:
                desktop.set_button(button, False)
        self.sync()

    def press(self, button=1, count=1):
        """As a person does, it stays down until the program has drawn the press."""
        self.end_series_of_clicks()
        desktop.tap_button(button, count - 1)
        desktop.set_button(button, True)
        self.sync()
        self.clicks.append((desktop.find_pointer(), time.monotonic()))

    def release(self, button=1):
        desktop.set_button(button, False)
        self.sync()

    def glide(self, start, end, steps=8):
        for step in range(1, steps + 1):
            self.move(tuple(a + (b - a) * step / steps for a, b in zip(start, end)))

    @contextlib.contextmanager
    def dragging(self, source, target, button=1, hold=()):
        """The body runs over the target, before the button is let go."""
        end = self.locate(target)
        start = self.move(source)
        with self.holding(*hold):
            self.press(button)
            # A newer GtkDragSource ignores motion in its first 100 ms.
            time.sleep(0.12)
            self.glide(start, end)
            self.glide((end[0] + 1, end[1]), end, steps=2)
            yield
            self.release(button)

    def drag(self, source, target, button=1, hold=()):
        with self.dragging(source, target, button, hold):
            pass

    def scroll(self, target, clicks, hold=()):
        """Positive is down."""
        self.move(target)
        with self.holding(*hold):
            xdotool("click", "--repeat", abs(clicks), "--delay", 10, 5 if clicks > 0 else 4)
        self.sync()

    def drop_files(self, paths, target):
        """Drags files onto the target from another program, as from a file manager."""
        desktop.needs_x11("two programs cannot be placed side by side")
        self.gtk_has_leaked = True
        end = self.locate(target)
        command = [sys.executable, HERE / "file_source.py", *paths]
        env = self.environment() | {"GSK_RENDERER": "cairo", "GTK_A11Y": "none"}
        with subprocess.Popen(command, env=env) as source:
            try:
                window = wait(lambda: desktop.list_windows(source.pid), "the file source")[0]
                xdotool("windowmove", "--sync", window.handle.id, 1, 1)
                start = desktop.list_windows(source.pid)[0].box.center
                with self.dragging(start, end):
                    # A drop counts only once both programs have heard of each other.
                    for _ in range(3):
                        probe.ask(source.pid, probe.SETTLE)
                        self.glide((end[0] + 2, end[1]), end, steps=2)
                wait(lambda: source.poll() is not None, "the drop to finish")
            finally:
                source.kill()
        self.wait(self.has_focus, "the focus to return")

    # Typing.

    def has_focus(self):
        windows = self.windows()
        if any(map(desktop.has_focus, windows)):
            return True
        if desktop.IS_WAYLAND and windows and not desktop.is_button_down():
            # After a drop, Weston gives the keyboard back only on a click.
            self.sync()
            pointer = desktop.find_pointer()
            desktop.move_pointer(*windows[-1].box.at(0.62, 0.005))
            desktop.tap_button(1)
            desktop.move_pointer(*pointer)
            self.sync()
        return False

    def key(self, *keys):
        """In xdotool's spelling, such as "ctrl+s" or "Return"."""
        for key in keys:
            self.wait(self.has_focus, "the focus")
            if desktop.IS_WAYLAND:
                # Weston refuses a menu that is asked for after its key has come up.
                with self.holding(key):
                    self.sync()
            else:
                xdotool("key", "--delay", 0, key)
            self.sync()

    def type(self, text):
        self.wait(self.has_focus, "the focus")
        xdotool("type", "--delay", 4, "--", text)
        self.sync()

    def fill(self, target, text, then="Return", **narrow):
        """Replaces the text of a field. With `then=None` it is left unconfirmed."""
        self.click(target, **narrow)
        self.key("ctrl+a")
        self.type(text)
        if then:
            self.key(then)

    def choose_file(self, path):
        """Answers the file chooser that is opening, whether to open or to save."""
        self.gtk_has_leaked = True
        landmark = "Grid View" if widgets.is_newer_gtk(self.peer) else "GtkFileChooserWidget"
        chooser = self.wait(self.find(landmark).find_surface)[2]
        self.wait(lambda: desktop.has_focus(chooser), "the file chooser")
        self.key("ctrl+l", "ctrl+a")
        if widgets.is_newer_gtk(self.peer):
            # GTK 4.22 logs criticals when its completion goes through one folder after another.
            field = self.wait(lambda: [one for one in self.find_all(role="text")
                                       if one.has("focused")], "the chooser's field")[-1]
            field.call("EditableText.SetTextContents", "s", str(path))
        else:
            self.type(str(path))

        def has_closed():
            if all(window.handle.id != chooser.handle.id for window in self.windows()):
                return True
            # The chooser ignores Return until it has looked at the folder.
            if desktop.has_focus(chooser):
                xdotool("key", "Return")
                self.sync()
            time.sleep(0.3)
            return False

        self.wait(has_closed, "the file chooser to close")
