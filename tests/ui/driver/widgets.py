"""A program's widgets, read from the accessibility bus.

The whole tree is fetched in one call. Asking widget by widget, as pyatspi does, takes thousands of
round trips for every search.
"""

import functools
import os
import re
from collections import defaultdict

import dbus

from . import desktop
from .desktop import Box
from .waiting import DEADLINE

ROOT = "/org/a11y/atspi/accessible/root"
WINDOW_COORDINATES = 1
LABELLED_BY = 2
MAX_PADDING = 18
MAX_DIALOG_PADDING = 24
STATE_BITS = {
    "active": 1, "checked": 4, "expanded": 10, "focusable": 11, "focused": 12, "pressed": 20,
    "selected": 23, "sensitive": 24, "showing": 25,
}
# AT-SPI's names, by number. GTK 4.8 answers GetRoleName with names of its own, and has no
# role for toggle buttons.
ROLES = {
    7: "check box", 8: "check menu item", 11: "combo box", 16: "dialog", 20: "filler", 23: "frame",
    27: "image", 29: "label", 31: "list", 32: "list item", 33: "menu", 35: "menu item",
    39: "panel", 42: "progress bar", 43: "push button", 44: "radio button", 45: "radio menu item",
    49: "scroll pane", 51: "slider", 52: "spin button", 61: "text", 62: "push button",
    79: "entry", 98: "list box", 2: "dialog", 130: "check box",
}


class Gone(Exception):
    """The widget, or its window, is no longer there."""


@functools.cache
def bus():
    return dbus.bus.BusConnection(os.environ["AT_SPI_BUS_ADDRESS"])


def call(peer, path, method, signature="", *arguments):
    interface, _, member = f"org.a11y.atspi.{method}".rpartition(".")
    try:
        return bus().call_blocking(peer, path, interface, member, signature, arguments, DEADLINE)
    except dbus.DBusException as problem:
        raise Gone(str(problem)) from problem


def find_owner(connection, names, pid):
    """The one of these names on a bus that belongs to the process, or None."""
    for name in names:
        try:
            if pid == connection.call_blocking(
                "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "GetConnectionUnixProcessID",
                "s", [name],
            ):
                return name
        except dbus.DBusException:
            pass  # It has just ended.
    return None


def find_peer(pid):
    """The program's name on the accessibility bus, once it has registered."""
    programs = call("org.a11y.atspi.Registry", ROOT, "Accessible.GetChildren")
    return find_owner(bus(), [name for name, _ in programs], pid)


@functools.cache
def is_newer_gtk(peer):
    """GTK 4.12 rewrote how it names and places widgets."""
    version = bus().call_blocking(peer, ROOT, "org.freedesktop.DBus.Properties", "Get", "ss",
                                  ["org.a11y.atspi.Application", "Version"], DEADLINE)
    return int(version.split(".")[1]) >= 12


class Widget:
    """`name`, `description` and the family are as they were found. The rest is read anew."""

    def __init__(self, program, path, parent):
        self.program, self.path, self.parent = program, path, parent
        self.name = self.description = ""
        self.role_number = self.padding = None
        self.children = []

    def __repr__(self):
        return f"<{self.role} {self.name!r}>"

    def call(self, method, *arguments):
        return call(self.program.peer, self.path, method, *arguments)

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def lineage(self):
        """Itself and its ancestors, up to its window."""
        return [self] + (self.parent.lineage() if self.parent.parent else [])

    @property
    def role(self):
        if self.parent is not None and self.parent.parent is None:
            return "frame" if self.role_number == 23 else "dialog"
        return ROLES.get(self.role_number, "other")

    def has(self, state):
        """One of STATE_BITS."""
        return bool(self.call("Accessible.GetState")[0] >> STATE_BITS[state] & 1)

    @property
    def text(self):
        return untagged(str(self.call("Text.GetText", "ii", 0, 1 << 20)))

    @property
    def labels(self):
        """The texts of the labels inside it."""
        return [one.name for one in self.walk() if one.role == "label" and one.name]

    @property
    def extents(self):
        """Within its window, in GTK's units. None for a page of a stack, which is no widget."""
        if self.name == "GtkStackPage":
            return None
        box = self.reported_extents
        if not is_newer_gtk(self.program.peer):
            return box
        x, y, inner = box.x, box.y, box
        for one in self.lineage()[1:]:
            outer = one.reported_extents
            # What fills its parent is where that is, but a stack's page adds its offset twice.
            across, down = ((outer.x - inner.x, outer.y - inner.y) if inner[2:] == outer[2:]
                            else one.guess_padding())
            x, y, inner = x + across, y + down, outer
        return box._replace(x=x, y=y)

    @property
    def reported_extents(self):
        return Box(*map(int, self.call("Component.GetExtents", "u", WINDOW_COORDINATES)))

    def guess_padding(self):
        """Newer GTK leaves padding out of positions, so all of it shows after the last child."""
        if self.padding is None:
            outer = self.reported_extents
            inner = [one.reported_extents for one in self.children[:2] + self.children[2:][-2:]]
            inner = [box for box in inner if box.width > 0] or [outer]
            in_dialog = any(one.role == "dialog" for one in self.lineage())
            most = MAX_DIALOG_PADDING if in_dialog else MAX_PADDING
            self.padding = []
            for axis in (0, 1):
                before = min(box[axis] for box in inner) - outer[axis]
                after = outer[axis] + outer[axis + 2] - max(
                    box[axis] + box[axis + 2] for box in inner)
                # What begins outside has been scrolled.
                is_padded = before >= 0 and 0 < after - before <= 2 * most
                self.padding.append((after - before) // 2 if is_padded else 0)
            # More room below than at the sides is room that the children have not filled.
            if self.padding[0] > 0 or self.role == "list":
                self.padding[1] = min(self.padding)
        return self.padding

    def is_mapped(self):
        """Whether a hit test finds anything. It misses parts that have no accessible role."""
        if is_newer_gtk(self.program.peer):
            return self.is_shown()
        extents = self.extents
        return any(
            not self.call("Component.GetAccessibleAtPoint", "iiu", *point, WINDOW_COORDINATES)[1]
            .endswith("/null")
            for point in (extents.center, extents.at(0, 0), extents.at(0, 0.5))
        )

    def is_shown(self):
        """GTK 4.8 also lists the hidden pages of stacks, and what a revealer has folded away."""
        if is_newer_gtk(self.program.peer):
            return self.has("showing") and min(self.reported_extents[2:]) > 0
        for one in self.lineage():
            extents = one.extents
            if extents and min(extents.width, extents.height) <= 0:
                return False
            is_page = one.parent.name in ("GtkStackPage", "AdwSqueezer")
            if is_page and one.has("sensitive") and not one.is_mapped():
                return False
        return True

    def find_surface(self):
        """The nearest ancestor with an X window of its own, its extents, and that window.

        GTK 4.8 tells neither where a window is nor where a popover is, so they are matched by size.
        """
        scale = self.program.scale
        windows = desktop.list_windows(self.program.pid)[::-1]
        has_popups = any(window.is_popup for window in windows)
        for one in self.lineage()[0 if has_popups else -1:]:
            extents = one.extents
            if extents is None:
                continue
            for window in windows:
                spare = (window.box.width - extents.width * scale,
                         window.box.height - extents.height * scale)
                if one.parent.parent:
                    padding = 8 if one.name.startswith("GtkPopover") else 2
                    fits = window.is_popup and max(map(abs, spare)) <= padding * scale
                else:
                    fits = not window.is_popup and 0 <= min(spare) <= max(spare) <= 12 * scale and (
                        window.title == one.name or one.role != "frame")
                if fits:
                    return one, extents, window
        raise Gone(f"{self} is in no window")

    @property
    def box(self):
        """Its content area on the screen."""
        _, outer, window = self.find_surface()
        scale, extents = self.program.scale, self.extents
        return Box(
            window.box.x + (window.box.width - outer.width * scale) // 2
            + (extents.x - outer.x) * scale,
            window.box.y + (window.box.height - outer.height * scale) // 2
            + (extents.y - outer.y) * scale,
            extents.width * scale,
            extents.height * scale,
        )

    @property
    def center(self):
        return self.box.center

    def at(self, across, down):
        """A point on the screen, from fractions of its width and height."""
        return self.box.at(across, down)

    def outline(self, depth=0):
        line = f"{'  ' * depth}{self}\n" if self.name else ""
        return line + "".join(child.outline(depth + bool(line)) for child in self.children)


def untagged(text):
    """Without the random tags of generated IDs: "Box_k3f9x" gives "Box"."""
    return re.sub(r"_[a-z]\d[a-z]\d[a-z]\b", "", text)


def spoken(name):
    """GTK 4.8 names a button with a mnemonic twice, as in "_Save Save"."""
    marked, plain = name[:len(name) // 2], name[len(name) // 2 + 1:]
    return plain if "_" in marked and marked.replace("_", "", 1) == plain else name


def read_label(widget):
    """GTK 4.22 gives a menu item no name, only a relation to its label."""
    for kind, targets in widget.call("Accessible.GetRelationSet"):
        if kind == LABELLED_BY:
            return str(call(widget.program.peer, targets[0][1], "Text.GetText", "ii", 0, 1 << 20))
    return ""


def introduce(peer, path):
    """GTK lists a widget only once someone has asked for it."""
    for _, child in call(peer, path, "Accessible.GetChildren"):
        introduce(peer, child)


def read_tree(program):
    peer = program.peer
    # An item is: itself, its program, parent, index, child count, interfaces, name, role, …
    cache = call(peer, "/org/a11y/atspi/cache", "Cache.GetItems")
    items = {str(item[0][1]): item for item in cache}
    listed = defaultdict(list)
    for path, item in sorted(items.items(), key=lambda pair: pair[1][3]):
        if item[3] >= 0:
            listed[str(item[2][1])].append(path)
    strangers = []

    def build(path, parent):
        widget, item = Widget(program, path, parent), items.get(path)
        children = listed[path]
        if item:
            widget.name, widget.description = untagged(spoken(str(item[6]))), str(item[8])
            widget.role_number = item[7]
            if not widget.name and widget.role.endswith("menu item") and is_newer_gtk(peer):
                widget.name = read_label(widget)
        # The one child of a stack's page never changes, but has the index of the page.
        is_page = widget.name == "GtkStackPage" and len(children) == item[4] == 1
        if not is_page and (
                not item or [items[child][3] for child in children] != list(range(item[4]))):
            children = [str(child) for _, child in call(peer, path, "Accessible.GetChildren")]
        strangers.extend(child for child in children if child not in items)
        widget.children = [build(child, widget) for child in children if child in items]
        return widget

    tree = build(ROOT, None)
    for path in strangers:
        introduce(peer, path)
    return tree, not strangers
