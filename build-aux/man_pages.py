"""Writes a program's manual page from what its --help prints."""

import re
from collections.abc import Callable

PROGRAMS = {
    "diorama": "edit scenes in NAP's file format",
    "diorama-player": "play a scene without the editor",
    "diorama-tool": "check, show, edit and export scenes without a display",
}
ENDING = """.SH EXIT STATUS
0 for success, 1 for a problem in the input, and 2 for a wrong call.
.SH FILES
.TP
.I ~/.local/share/diorama/modules
The user's own modules, which always load.
A module that a scene names never loads unasked.
.SH SEE ALSO
"""


def escape(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-")
    text = re.sub(r"[^\x00-\x7f]", lambda found: f"\\[u{ord(found[0]):04X}]", text)
    return "\\&" + text if text.startswith((".", "'")) else text


def convert(help_text: str, name: str) -> list[str]:
    """GOption prints the usage, a summary, the options and a description, with gaps between."""
    lines = []
    for block in help_text.strip().split("\n\n"):
        first, *rest = block.split("\n")
        if first == "Usage:":
            lines += [".B " + escape(re.sub(r"^\S+", name, rest[0].strip()))]
        elif first == "Application Options:":
            for option in rest:
                term, _, meaning = option.strip().partition("  ")
                lines += [".TP", ".B " + escape(term), escape(meaning.strip())]
        elif first != "Help Options:":
            text = [escape(line) for line in block.split("\n")]
            is_table = any(line.startswith(" ") for line in rest)
            lines += [".PP", *([".nf", *text, ".fi"] if is_table else text)]
    return lines


def write(name: str, get_help: Callable[..., str]) -> str:
    lines = ['.\\" Written by "./dev generate" from the output of --help.',
             f'.TH {escape(name.upper())} 1 "" Diorama', ".SH NAME",
             escape(f"{name} - {PROGRAMS[name]}"), ".SH SYNOPSIS"]
    if name == "diorama-tool":
        lines += [f".B {escape(name)}", escape("COMMAND [ARGUMENT…]"), ".SH COMMANDS"]
        for command in re.findall(r"^  (\S+) ", get_help(), re.MULTILINE):
            lines += [f".SS {escape(command)}", *convert(get_help(command), name)]
    else:
        usage, *description = convert(get_help(), name)
        lines += [usage, ".SH DESCRIPTION", *description[1:]]
    others = ",\n".join(f".BR {escape(other)} (1)" for other in PROGRAMS if other != name)
    return "\n".join(lines) + "\n" + ENDING + others + "\n"
