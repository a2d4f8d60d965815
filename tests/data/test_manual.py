"""The manual's links lead somewhere, and it leaves out no page, folder, command or option."""

import re

from driver import BIN, SOURCE

README, DOCS = SOURCE / "README.md", SOURCE / "docs"
PAGES = sorted(DOCS.glob("*.md"))


def read_prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_has_its_target():
    broken = []
    for page in [README, *PAGES]:
        for link in re.findall(r"\]\((?!https?:)(\S+?)\)", read_prose(page)):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in list_anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert not broken, broken


def test_every_link_and_picture_of_the_built_pages_has_its_target():
    folder, broken = BIN.parent / "data/html", []
    pages = {path.name: path.read_text() for path in folder.glob("*.html")}
    assert {f"{page.stem}.html" for page in PAGES} < set(pages)
    for own, text in pages.items():
        for link in re.findall(r'<\w+ [^>]*?(?:href|src)="(?!https?:)([^"]*)"', text):
            name, _, anchor = link.partition("#")
            if not (folder / (name or own)).exists() or (
                    anchor and f'id="{anchor}"' not in pages[name or own]):
                broken.append(f"{own}: {link}")
    assert not broken, broken


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", README.read_text(), re.MULTILINE)
    assert sorted(listed) == [page.name for page in PAGES]


def test_the_command_line_has_every_command_and_option():
    code = "".join(path.read_text() for folder in ("engine/tool", "editor")
                   for path in (SOURCE / folder).rglob("*.[ch]"))
    options = re.findall(r'"([a-z-]+)", (?:0|\'\w\'), 0, G_OPTION_ARG', code)
    commands = re.findall(r'\{ "([a-z-]+)", N_ \(.*\), dio_command_', code)
    assert options and commands
    text = (DOCS / "command-line.md").read_text()
    wanted = [f"--{name}" for name in options] + [f"diorama-tool {name}" for name in commands]
    missing = [words for words in wanted if words not in text]
    assert not missing, missing
