"""Running a program in another language."""

import tempfile
from pathlib import Path

LOCALES = tempfile.TemporaryDirectory(prefix="diorama-")


def speaking(language):
    """Variables for its environment. Few machines have the locale, so C.UTF-8 gets its name."""
    name = f"{language}_{language.upper()}.UTF-8"
    link = Path(LOCALES.name) / name
    if not link.is_symlink():
        link.symlink_to("/usr/lib/locale/C.utf8")
    return {"LOCPATH": LOCALES.name, "LC_ALL": name, "LANGUAGE": language}
