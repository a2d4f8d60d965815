"""Reads the public headers, for the API reference and for the list of symbols."""

import re
from pathlib import Path
from typing import NamedTuple

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
FUNCTION = re.compile(r"^(?!typedef|static|#)\w[^(){};]*?\b(dio_\w+) \(", re.MULTILINE)
VARIABLE = re.compile(r"^extern .*?\b(dio_\w+)", re.MULTILINE)
SCAFFOLDING = re.compile(r"^(#pragma|#include|DIO_BEGIN_PUBLIC|DIO_END_PUBLIC).*\n", re.MULTILINE)
# Declared here, but each module defines them.
OF_MODULES = {"dio_module_abi", "dio_module_register"}


class Entry(NamedTuple):
    """A comment at the margin, and the declarations between it and the next one or a gap."""

    text: str
    code: str


def list_headers(source: Path) -> list[Path]:
    """Those of the library."""
    umbrella = source / "engine/diorama.h"
    names = re.findall(r'#include "(.*)"', umbrella.read_text(encoding="utf-8"))
    return [umbrella.parent / name for name in names]


def list_module_headers(source: Path) -> list[Path]:
    return sorted(source.glob("modules/*/diorama-*.h"))


def list_symbols(source: Path) -> set[str]:
    code = "".join(COMMENT.sub("", path.read_text(encoding="utf-8"))
                   for path in list_headers(source))
    return set(FUNCTION.findall(code) + VARIABLE.findall(code)) - OF_MODULES


def split(header: Path) -> list[Entry]:
    body = SCAFFOLDING.sub("", header.read_text(encoding="utf-8"))
    entries = []
    # An indented line after a gap is still inside a struct.
    for part in re.split(r"\n\n+(?! )|\n(?=/\*)", body.strip()):
        comment = COMMENT.match(part)
        text = re.sub(r"^(/\*| \*/| \*) ?| ?\*/$", "", comment[0], flags=re.M) if comment else ""
        entries.append(Entry(text.strip(), part[comment.end() if comment else 0:].strip()))
    return entries


def to_markdown(text: str) -> str:
    """Outside backquotes, C's stars and angle brackets are not markup."""
    parts = text.split("`")
    parts[::2] = [re.sub(r"([*<])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts)


def describe(header: Path, title: str) -> list[str]:
    blocks = [f"## {title}"]
    for entry in split(header):
        if entry.code and not entry.text and blocks[-1].endswith("```"):
            blocks[-1] = f"{blocks[-1][:-3]}\n{entry.code}\n```"
            continue
        blocks += [to_markdown(entry.text)] * bool(entry.text)
        blocks += [f"```c\n{entry.code}\n```"] * bool(entry.code)
    return blocks


def write(source: Path) -> str:
    titles = {path: str(path.relative_to(source / "engine")) for path in list_headers(source)}
    titles |= {path: path.name for path in list_module_headers(source)}
    blocks = [
        "# C API",
        "Written by `./dev generate` from the headers. Each text is about the code below it.",
        to_markdown(split(source / "engine/diorama.h")[0].text),
        " ·\n".join(f"[{title}](#{re.sub('[/.]', '', title)})" for title in titles.values()),
    ]
    for path, title in titles.items():
        blocks += describe(path, title)
    return "\n\n".join(blocks) + "\n"
