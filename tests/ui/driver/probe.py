"""Asking a program through probe.c, which is compiled here so that it fits any build."""

import functools
import hashlib
import json
import os
import socket
import subprocess
import tempfile
from pathlib import Path

from . import waiting
from .paths import BIN

SETTLE, REST, SURFACES, CONTROLS, CLOSE = b"s", b"r", b"w", b"c", b"q"
LOSE, STARVE = b"l", b"m"


@functools.cache
def environment():
    """The variables that make a program load the probe."""
    source = Path(__file__).with_name("probe.c")
    folder = BIN.parent / "tests/ui" / f"probe-{hashlib.sha1(source.read_bytes()).hexdigest()[:8]}"
    module = folder / "libprobe.so"
    if not module.exists():
        folder.mkdir(parents=True, exist_ok=True)
        flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "gtk4"], text=True)
        # Tests start side by side.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            subprocess.run(["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", "-o", f"{scratch}/probe",
                            source, *flags.split()], check=True)
            os.replace(f"{scratch}/probe", module)
    return {"GIO_EXTRA_MODULES": str(folder)}


def ask(pid, request):
    """None if the program does not listen yet, or has ended."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(waiting.DEADLINE)
        try:
            connection.connect(f"{os.environ['XDG_RUNTIME_DIR']}/probe-{pid}")
            connection.sendall(request)
            answer = b"".join(iter(lambda: connection.recv(1 << 16), b""))
        except (FileNotFoundError, ConnectionError):
            return None
        except TimeoutError:
            raise TimeoutError("Waited in vain for the program to answer") from None
    return json.loads(answer.decode(errors="replace")) if answer else None
