"""The X server's side: windows, pixels and input.

Under Wayland all of them go through Weston's one X window, and the probe says what lies in it.
"""

import functools
import math
import os
import subprocess
from collections import defaultdict, namedtuple

from PIL import Image
from Xlib import X, display, error
from Xlib.ext import xtest
from Xlib.protocol import event

from . import probe
from .waiting import Skip, wait

IS_WAYLAND = bool(os.environ.get("DIORAMA_WAYLAND"))


class Box(namedtuple("Box", "x y width height")):
    """A rectangle on the screen, in pixels."""

    def at(self, across=0.5, down=0.5):
        return round(self.x + self.width * across), round(self.y + self.height * down)

    def contains(self, point):
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height

    @property
    def center(self):
        return self.at()


Window = namedtuple("Window", "handle box title is_popup")
WaylandHandle = namedtuple("WaylandHandle", "id pid")
wayland_corners = defaultdict(dict)  # By process, then by surface.


def needs_x11(reason):
    if IS_WAYLAND:
        raise Skip(f"under Wayland, {reason}")


@functools.cache
def server():
    connection = display.Display()
    connection.set_error_handler(lambda *_: None)  # A window may vanish at any moment.
    return connection


def root():
    return server().screen().root


def atom(name):
    return server().get_atom(name)


def read_property(handle, name):
    found = handle.get_full_property(atom(name), X.AnyPropertyType)
    return found.value if found else []


def find_handle(number):
    return server().create_resource_object("window", number)


def find_corner(handle):
    """None if the window has gone."""
    try:
        corner = root().translate_coords(handle, 0, 0)
    except error.XError:
        return None
    return corner.x, corner.y


def describe(handle, pid):
    try:
        attributes = handle.get_attributes()
        if attributes.map_state != X.IsViewable or pid not in read_property(handle, "_NET_WM_PID"):
            return None
        size, corner = handle.get_geometry(), root().translate_coords(handle, 0, 0)
        title = bytes(read_property(handle, "_NET_WM_NAME")).decode()
    except error.XError:
        return None
    box = Box(corner.x, corner.y, size.width, size.height)
    return Window(handle, box, title, bool(attributes.override_redirect))


def client_of(number):
    """A window's number begins with that of the connection that made it."""
    return number & ~server().display.info.resource_id_mask


@functools.cache
def window_manager():
    return client_of(read_property(root(), "_NET_SUPPORTING_WM_CHECK")[0])


@functools.cache
def find_weston():
    handle = find_handle(wait(lambda: list(read_property(root(), "_NET_CLIENT_LIST")), "Weston")[0])
    wait(lambda: handle.get_attributes().map_state == X.IsViewable, "Weston's window")
    size = handle.get_geometry()
    return Box(*find_corner(handle), size.width, size.height)


def feel_for_corner(pid, surface, point):
    """Puts the pointer at the point, and asks the surface where it sees it, if at all."""
    move_pointer(*point)
    server().sync()
    probe.ask(pid, probe.SETTLE)
    return next(((point[0] - one["pointer"][0], point[1] - one["pointer"][1])
                 for one in probe.ask(pid, probe.SURFACES) or []
                 if one["id"] == surface and "pointer" in one), None)


def find_wayland_corner(pid, surface):
    """No program is told where its window is, so the pointer searches the output for it."""
    output, start = find_weston(), find_pointer()
    points = sorted(((output.x + x, output.y + y) for x in range(200, output.width, 280)
                     for y in range(100, output.height, 130)),
                    key=lambda point: math.dist(point, output.center))
    try:
        for x, y in points:
            corner = feel_for_corner(pid, surface, (x, y))
            if corner and corner == feel_for_corner(pid, surface, (x + 2, y + 3)):
                return corner
    finally:
        move_pointer(*start)


def place_surfaces(pid, surfaces):
    """For each of the probe's surfaces that is still there: it, its corner and its Window."""
    corners = wayland_corners[pid]
    for gone in corners.keys() - {one["id"] for one in surfaces or []}:
        del corners[gone]
    for one in surfaces or []:
        if not IS_WAYLAND:
            handle = find_handle(one["x11"])
            if (corner := find_corner(handle)) is None:
                continue
            box = Box(*corner, *one["size"])
        else:
            handle, corner = WaylandHandle(one["id"], pid), corners.get(one["id"])
            if one.get("parent") in corners:
                corner = [a + b for a, b in zip(corners[one["parent"]], one["position"])]
            elif not corner and "parent" not in one and any(s.get("active") for s in surfaces):
                corner = find_wayland_corner(pid, one["id"])
            if corner is None:
                continue
            corners[one["id"]] = corner
            box = Box(corner[0] + one["inset"][0], corner[1] + one["inset"][1], *one["content"])
        yield one, corner, Window(handle, box, one.get("title", ""), "parent" in one)


def list_windows(pid, popups=True):
    """The visible windows of a process, then its popups, each from the bottom up."""
    if IS_WAYLAND:
        found = [window for *_, window in place_surfaces(pid, probe.ask(pid, probe.SURFACES))]
        return sorted((window for window in found if popups or not window.is_popup),
                      key=lambda window: window.is_popup)
    handles = list(map(find_handle, read_property(root(), "_NET_CLIENT_LIST_STACKING")))
    if popups:
        handles += [handle for handle in root().query_tree().children
                    if client_of(handle.id) != window_manager()]
    found = (describe(handle, pid) for handle in handles)
    # A finished drag leaves a window of one pixel behind.
    return [window for window in found if window and window.box.width > 1]


def has_focus(window):
    if IS_WAYLAND:
        return any(one["id"] == window.handle.id and one.get("active")
                   for one in probe.ask(window.handle.pid, probe.SURFACES) or [])
    return window.handle.id in read_property(root(), "_NET_ACTIVE_WINDOW")


def send_protocol(window, name):
    if IS_WAYLAND:
        assert name == "WM_DELETE_WINDOW"
        probe.ask(window.handle.pid, probe.CLOSE)
        return
    data = (32, [atom(name), 0, window.handle.id, 0, 0])
    window.handle.send_event(
        event.ClientMessage(window=window.handle, client_type=atom("WM_PROTOCOLS"), data=data)
    )
    server().flush()


def send_input(kind, detail=0, **position):
    xtest.fake_input(server(), kind, detail, **position)
    server().flush()


def move_pointer(x, y):
    send_input(X.MotionNotify, x=x, y=y)


def set_button(button, down):
    send_input(X.ButtonPress if down else X.ButtonRelease, button)


def tap_button(button, count=1):
    for down in [True, False] * count:
        set_button(button, down)


def find_pointer():
    pointer = root().query_pointer()
    return pointer.root_x, pointer.root_y


def is_button_down():
    return bool(root().query_pointer().mask & (X.Button1Mask | X.Button2Mask | X.Button3Mask))


def capture(box):
    pixels = root().get_image(*box, X.ZPixmap, 0xFFFFFFFF).data
    return Image.frombytes("RGB", (box.width, box.height), pixels, "raw", "BGRX")


def xdotool(*words):
    server().sync()
    subprocess.run(["xdotool", *map(str, words)], check=True)
