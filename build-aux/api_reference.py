"""Reads the public headers, for the API reference and for the test of the exported names."""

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


class Part(NamedTuple):
    """The headers for one kind of reader."""

    title: str
    summary: str
    headers: list[Path]


def list_parts(source: Path) -> list[Part]:
    """In diorama.h, a comment of the form "Title: summary" begins each."""
    parts = []
    for entry in split_text((source / "engine/diorama.h").read_text(encoding="utf-8"))[1:]:
        if entry.text:
            title, summary = entry.text.replace("\n", " ").split(": ", 1)
            parts.append(Part(title, summary[0].upper() + summary[1:], []))
        names = re.findall(r'#include "(.*)"', entry.code)
        parts[-1].headers.extend(source / "engine" / name for name in names)
    return parts


def list_headers(source: Path) -> list[Path]:
    """Those of the library."""
    return [path for part in list_parts(source) for path in part.headers]


def list_module_headers(source: Path) -> list[Path]:
    return sorted(source.glob("modules/*/diorama-*.h"))


def list_names(header: Path) -> list[str]:
    code = COMMENT.sub("", header.read_text(encoding="utf-8"))
    return FUNCTION.findall(code) + VARIABLE.findall(code)


def list_symbols(source: Path) -> set[str]:
    return {name for path in list_headers(source) for name in list_names(path)} - OF_MODULES


def split(header: Path) -> list[Entry]:
    return split_text(SCAFFOLDING.sub("", header.read_text(encoding="utf-8")))


def split_text(body: str) -> list[Entry]:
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
    blocks = [f"### {title}"]
    for entry in split(header):
        if entry.code and not entry.text and blocks[-1].endswith("```"):
            blocks[-1] = f"{blocks[-1][:-3]}\n{entry.code}\n```"
            continue
        blocks += [to_markdown(entry.text)] * bool(entry.text)
        blocks += [f"```c\n{entry.code}\n```"] * bool(entry.code)
    return blocks


def name_header(path: Path, source: Path) -> str:
    engine = source / "engine"
    return str(path.relative_to(engine)) if path.is_relative_to(engine) else path.name


def link(text: str, heading: str) -> str:
    return f"[{text}](#{re.sub('[/.,]', '', heading.lower()).replace(' ', '-')})"


def write_short_part(source: Path) -> str:
    """Links each function that it names. One that is not public is a KeyError."""
    homes = {name: name_header(path, source)
             for path in list_headers(source) for name in list_names(path)}
    text = (source / "build-aux/api-in-short.md").read_text(encoding="utf-8").strip()
    return re.sub(r"`(dio_\w+)`", lambda found: link(found[0], homes[found[1]]), text)


def write(source: Path) -> str:
    parts = list_parts(source)
    # What the device modules offer is for components too.
    parts[1].headers.extend(list_module_headers(source))
    blocks = [
        "# C API",
        "<!-- Written by ./dev generate from the headers and build-aux/api-in-short.md. -->",
        "\n".join(["| Part | Covers |", "|---|---|",
                   *(f"| {link(part.title, part.title)} | {part.summary} |" for part in parts)]),
        write_short_part(source),
        "## Conventions",
        to_markdown(split(source / "engine/diorama.h")[0].text),
        "Below, each text is about the code that follows it.",
    ]
    for part in parts:
        titles = {path: name_header(path, source) for path in part.headers}
        blocks += [f"## {part.title}", part.summary,
                   " ·\n".join(link(title, title) for title in titles.values())]
        for path, title in titles.items():
            blocks += describe(path, title)
    return "\n\n".join(blocks) + "\n"
