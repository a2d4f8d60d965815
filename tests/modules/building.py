"""Compiling and running things outside the tree, as a user of the library does."""

import os
import shlex
import tempfile
from pathlib import Path

from driver import BIN, run

TOOL = BIN / "diorama-tool"
UNINSTALLED = BIN.parent / "meson-uninstalled"
# A program has to be built with the sanitizers that the library has.
SANITIZE = os.environ.get("DIORAMA_SANITIZE_FLAG", "").split()
FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")


def new_folder():
    return Path(tempfile.mkdtemp(dir=FOLDER.name)).resolve()


def find_pc_files(prefix=None):
    """PKG_CONFIG_PATH for the build tree, or for an installation that was moved to `prefix`."""
    folder = new_folder() if prefix else UNINSTALLED
    if prefix:
        text = next(prefix.rglob("diorama.pc")).read_text()
        (folder / "diorama.pc").write_text(f"prefix={prefix}\n" + text.split("\n", 1)[1])
    return f"{folder}:{os.environ.get('PKG_CONFIG_PATH', '')}"


def compile_c(code, output, *flags, packages=(), prefix=None):
    source = output.with_suffix(".c")
    source.write_text(code)
    found = shlex.split(run("pkg-config", "--cflags", "--libs", "diorama", *packages,
                            PKG_CONFIG_PATH=find_pc_files(prefix)).stdout)
    rpaths = [f"-Wl,-rpath,{flag[2:]}" for flag in found if flag.startswith("-L")]
    run("cc", "-std=c11", "-Wall", "-Werror", *SANITIZE, *flags, source, "-o", output, *found,
        *rpaths)
    return output


def compile_module(code, output, *flags, **options):
    return compile_c(code, output, "-shared", "-fPIC", '-DGETTEXT_PACKAGE="guide"', *flags,
                     **options)
