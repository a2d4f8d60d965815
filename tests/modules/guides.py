"""The code in the manual's guides. As a program, it writes the embedding project into a folder."""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]


def list_blocks(page, language):
    text = (SOURCE / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def find_program(name):
    """A program in the embedding guide begins with a comment that names its file."""
    (code,) = [one for one in list_blocks("embedding.md", "c") if one.startswith(f"/* {name}.c")]
    return code


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "steps.c").write_text(find_program("steps"))
    (folder / "meson.build").write_text(list_blocks("embedding.md", "meson")[0])
