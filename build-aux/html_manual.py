"""Turns the manual into the pages that Help opens in a browser, with their pictures beside them.

Usage: html_manual.py FOLDER DEPFILE
"""

import html
import os
import re
import shutil
import sys
from pathlib import Path

import markdown  # type: ignore[import]

SOURCE = Path(__file__).resolve().parents[1]
README = SOURCE / "README.md"
STYLE = SOURCE / "build-aux/manual.css"
PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<link rel="stylesheet" href="manual.css">
<nav><a class="home" href="index.html">Diorama</a>
{contents}</nav>
<main>
{body}
</main>
</html>
"""


def name_page(page: Path) -> str:
    return "index.html" if page == README else f"{page.stem.lower()}.html"


def name_anchor(heading: str, separator: str) -> str:
    """As GitHub names them, which is what the manual's links expect."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", separator)


def list_contents(current: Path) -> str:
    """From the README's table of pages."""
    lines = []
    table = README.read_text(encoding="utf-8").split("## Manual")[1]
    for group, title, name in re.findall(r"^\| (?:\*\*(.*?)\*\*|\[(.*?)\]\((.*?)\))", table, re.M):
        if group:
            lines.append(f"<h2>{html.escape(group)}</h2>")
        else:
            mark = ' aria-current="page"' * (SOURCE / name == current)
            lines.append(f'<a href="{name_page(SOURCE / name)}"{mark}>{html.escape(title)}</a>')
    return "\n".join(lines)


def write_page(page: Path, folder: Path) -> list[Path]:
    """Returns the files other than pages that it names, which it has copied."""
    copied = []

    def relink(found: re.Match[str]) -> str:
        target = Path(os.path.normpath(page.parent / found[2]))
        if target.suffix == ".md":
            return f'{found[1]}="{name_page(target)}'
        copied.append(target)
        shutil.copyfile(target, folder / target.name)
        return f'{found[1]}="{target.name}'

    text = page.read_text(encoding="utf-8")
    body = markdown.markdown(text, extensions=["tables", "fenced_code", "toc"],
                             extension_configs={"toc": {"slugify": name_anchor}})
    body = re.sub(r'(<a href|<img alt="[^"]*" src)="(?!https?:)([^"#]+)', relink, body)
    title = html.escape(text.splitlines()[0].lstrip("# "))
    (folder / name_page(page)).write_text(
        PAGE.format(title=title, contents=list_contents(page), body=body), encoding="utf-8")
    return copied


def main(folder: Path, depfile: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copyfile(STYLE, folder / STYLE.name)
    pages = [README, SOURCE / "CHANGELOG.md", *sorted(SOURCE.glob("docs/*.md"))]
    inputs = [STYLE, *pages, *(path for page in pages for path in write_page(page, folder))]
    listed = " ".join(str(path).replace(" ", "\\ ") for path in inputs)
    depfile.write_text(f"{folder}: {listed}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
