"""A small window from which the files on the command line can be dragged, once."""

import sys

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

loop = GLib.MainLoop()
uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes.new(uris.encode()))
source = Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY)
source.connect("drag-end", lambda *_: loop.quit())
window = Gtk.Window(child=Gtk.Label(label="Files"), decorated=False)
window.set_default_size(80, 80)
window.get_child().add_controller(source)
window.present()
loop.run()
