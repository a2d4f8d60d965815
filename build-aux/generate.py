"""Writes the files that are made from the code, or with --check names those that are out of date.

Usage: generate.py [--check] BUILD_FOLDER
"""

import os
import subprocess
import sys
from pathlib import Path

import api_reference
import man_pages
import translations

SOURCE = Path(__file__).resolve().parents[1]


def run(*command: str | Path) -> str:
    """In English, and without the user's own modules."""
    neutral = {"LC_ALL": "C.UTF-8", "LANGUAGE": "C", "XDG_DATA_HOME": os.devnull}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8",
                          env=os.environ | neutral).stdout


def read(name: str) -> str:
    path = SOURCE / name
    return path.read_text(encoding="utf-8") if path.exists() else ""


def make_files(programs: Path) -> dict[str, str]:
    files = {
        "docs/api.md": api_reference.write(SOURCE),
        "docs/components.md": run(programs / "diorama-tool", "types", "--markdown"),
        translations.TEMPLATE: translations.make_template(SOURCE),
    }
    for name in man_pages.PROGRAMS:
        files[f"data/man/{name}.1"] = man_pages.write(
            name, lambda *words: run(programs / name, *words, "--help"))
    return files


def main(arguments: list[str]) -> int:
    files = make_files(Path(arguments[-1]) / "bin")
    stale = [name for name, text in files.items() if read(name) != text]
    if "--check" in arguments:
        for name in stale:
            print(f"{name} is out of date: run ./dev generate", file=sys.stderr)
        return 1 if stale else 0
    for name in stale:
        (SOURCE / name).write_text(files[name], encoding="utf-8")
        print(f"Wrote {name}")
    translations.merge(SOURCE)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
