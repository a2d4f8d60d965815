"""The variables that make GTK draw with less than the machine has. GTK 4.16 renamed them."""

import functools
import re
from pathlib import Path

from .commands import run
from .paths import BIN


@functools.cache
def knows_gdk_disable():
    library = re.search(r"=> (.*/libgtk-4\S*)", run("ldd", BIN / "diorama").stdout)[1]
    return b"GDK_DISABLE" in Path(library).read_bytes()


def only_gles():
    return {"GDK_DISABLE": "gl-api"} if knows_gdk_disable() else {"GDK_DEBUG": "gl-gles"}


def without_gl():
    return {"GDK_DISABLE": "gl"} if knows_gdk_disable() else {"GDK_DEBUG": "gl-disable"}
