"""Each folder depends only on those that docs/architecture.md allows."""

import os
import re
from graphlib import TopologicalSorter
from pathlib import Path

from driver import SOURCE

ENGINE, EDITOR = SOURCE / "engine", SOURCE / "editor"


def list_includes(folder):
    """Pairs of a file and one of our headers that it includes."""
    pairs = []
    for path in sorted(folder.rglob("*.[ch]")):
        for name in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.MULTILINE):
            starts = (path.parent, ENGINE, EDITOR)
            places = (Path(os.path.normpath(start / name)) for start in starts)
            pairs += [(path, one) for one in places if one.exists()][:1]
    assert pairs, f"{folder} includes nothing"
    return pairs


def get_folder(path, top):
    parts = path.relative_to(top).parts if path.is_relative_to(top) else ()
    return parts[0] if len(parts) > 1 else None


def list_public_headers():
    umbrella = ENGINE / "diorama.h"
    return {umbrella} | {header for path, header in list_includes(ENGINE) if path == umbrella}


def forbid(folder, is_wrong):
    wrong = [f"{path.relative_to(SOURCE)} includes {header.relative_to(SOURCE)}"
             for path, header in list_includes(folder) if is_wrong(path, header)]
    assert not wrong, "\n".join(["", *wrong])


def read_order(heading, top):
    """The folders of a table in the manual, from the first row down."""
    table = (SOURCE / "docs/architecture.md").read_text().split(f"| {heading} | Holds |")[1]
    order = re.findall(r"^\| `(\w+)` \|", table.split("\n\n")[0], re.MULTILINE)
    assert all((top / name).is_dir() for name in order)
    return order


def test_an_engine_folder_uses_only_those_above_it():
    order = read_order("Folder", ENGINE)
    assert sorted(order) == sorted(path.name for path in ENGINE.glob("*/"))

    def rank(path):
        folder = get_folder(path, ENGINE)
        # diorama.h is the whole public API, for the stock types: those of crowds, and the rest.
        return order.index(folder or "crowds") if path.is_relative_to(ENGINE) else len(order)

    forbid(ENGINE, lambda path, header: path.name != "diorama.h" and rank(header) > rank(path))


def test_the_engine_and_the_modules_never_include_gtk():
    paths = [*ENGINE.rglob("*.[ch]"), *(SOURCE / "modules").rglob("*.[ch]")]
    assert not [path for path in paths
                if re.search(r"#include <(gtk/|gdk/|gsk/|adwaita)", path.read_text())]


def test_public_headers_include_only_each_other():
    public = list_public_headers()
    forbid(ENGINE, lambda path, header: path in public and header not in public)


def test_components_modules_and_programs_use_no_private_header():
    public = list_public_headers()

    def is_private(path, header):
        if header.name.endswith("-internal.h") and not path.is_relative_to(SOURCE / "modules"):
            return False
        # dio_init () is what starts the engine, and no component.
        return (header.is_relative_to(ENGINE) and header not in public
                and get_folder(header, ENGINE) != get_folder(path, ENGINE)
                and path.name != "stock.c")

    for folder in (ENGINE / "components", ENGINE / "tool", SOURCE / "modules", EDITOR):
        forbid(folder, is_private)


def test_an_editor_folder_uses_only_the_shared_ones_above_it():
    shared, panels = read_order("Shared folder", EDITOR), read_order("Panel", EDITOR)
    assert sorted([*shared, *panels, "app", "precompiled"]) == sorted(
        path.name for path in EDITOR.iterdir() if path.is_dir())

    def is_wrong(path, header):
        own, other = get_folder(path, EDITOR), get_folder(header, EDITOR)
        if own == "app" or other in (None, own):
            return False
        return other not in (shared[:shared.index(own)] if own in shared else shared)

    forbid(EDITOR, is_wrong)


def test_the_viewport_names_no_stock_type():
    """Types draw their own guides. Entities, scenes and transforms are what it works on."""
    structure = {"nap::Entity", "nap::Scene", "nap::TransformComponent", "DIO_TRANSFORM_TYPE_NAME"}
    named = {(path.name, name) for path in (EDITOR / "viewport").iterdir() if path.is_file()
             for name in re.findall(r'(?<=")(?:nap|dio)::[\w:]*|\w+_TYPE_NAME', path.read_text())}
    assert named and not [pair for pair in named if pair[1] not in structure], named


def test_the_files_of_the_application_form_no_circle():
    """A header stands for the C file of its name, so there must be one: a header that several
    files share would hide their calls to each other."""
    for folder in (EDITOR / "app", EDITOR / "files"):
        assert not [path for path in folder.glob("*.h") if not path.with_suffix(".c").exists()]
        order = TopologicalSorter()
        for path, header in list_includes(folder):
            if header.parent == folder and header.stem != path.stem:
                order.add(path.stem, header.stem)
        assert list(order.static_order())
