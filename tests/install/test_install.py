"""What "meson install" gives, and the library's symbols. build-aux/distcheck.sh goes further."""

import functools
import re
import sys

from driver import BIN, SOURCE, run

sys.path += [str(SOURCE / "tests/modules"), str(SOURCE / "build-aux")]

import api_reference  # noqa: E402
import guides  # noqa: E402
from building import compile_c, new_folder  # noqa: E402

APP = "org.diorama.Diorama"
PROGRAMS = ("diorama", "diorama-player", "diorama-tool")


@functools.cache
def install():
    """The prefix of an installation that is not where it was configured to be."""
    stage = new_folder()
    run("meson", "install", "-C", BIN.parent, "--no-rebuild", "--destdir", stage)
    return next(stage.rglob("bin/diorama")).parents[1]


def test_everything_is_installed():
    languages = re.sub("#.*", "", (SOURCE / "po/LINGUAS").read_text()).split()
    examples = (SOURCE / "data/examples").glob("*/*.json")
    wanted = [
        *(f"bin/{name}" for name in PROGRAMS),
        *(f"share/man/man1/{name}.1" for name in PROGRAMS),
        *(f"share/bash-completion/completions/{name}" for name in PROGRAMS),
        *(f"share/locale/{language}/LC_MESSAGES/diorama.mo" for language in languages),
        *(f"share/diorama/{path.relative_to(SOURCE / 'data')}" for path in examples),
        *(f"lib*/**/diorama/modules/{path.name}" for path in BIN.parent.glob("modules/**/*.so")),
        "lib*/**/libdiorama.so.0", "lib*/**/pkgconfig/diorama.pc", "include/diorama/diorama.h",
        "lib*/**/diorama/diorama-import", "share/doc/diorama/tutorial.md",
        "share/doc/diorama/html/tutorial.html", "share/doc/diorama/html/editor.png",
        f"share/applications/{APP}.desktop", f"share/metainfo/{APP}.metainfo.xml",
        f"share/glib-2.0/schemas/{APP}.gschema.xml", f"share/icons/hicolor/scalable/apps/{APP}.svg",
    ]
    missing = [name for name in wanted if not any(install().glob(name))]
    assert not missing, missing
    assert not [*install().rglob("*-private.h"), *install().rglob("source-folder.txt")]


def test_the_installed_tool_finds_its_modules_and_its_importer():
    tool = install() / "bin/diorama-tool"
    assert run(tool, "types").stdout == run(BIN / "diorama-tool", "types").stdout
    run(tool, "check", "--strict", install() / "share/diorama/examples/street/street.json")
    assert str(install()) in run("ldd", tool).stdout


def test_a_program_builds_through_pkg_config():
    folder = new_folder()
    # A program's own headers may have the names of ours.
    for name in ("scene/scene.h", "types/base.h"):
        (folder / name).parent.mkdir()
        (folder / name).write_text("#error This is not Diorama's\n")
    steps = compile_c(guides.find_program("steps"), folder / "steps", f"-I{folder}", "-pedantic",
                      prefix=install())
    scene = install() / "share/diorama/examples/sprites/sprites.json"
    assert "triangles" in run(steps, scene).stdout


def test_completion_offers_commands_and_options():
    def complete(*words):
        script = (f'source "$0"; COMP_WORDS=("$@"); COMP_CWORD={len(words) - 1}; '
                  '_diorama "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        completion = install() / "share/bash-completion/completions" / words[0]
        return run("bash", "-c", script, completion, BIN / words[0], *words[1:]).stdout.split()

    assert complete("diorama-tool", "new") == ["new-module"]
    assert complete("diorama-tool", "check", "--st") == ["--strict"]
    assert complete("diorama-tool", "check", "") == []
    assert "--frames" in complete("diorama-player", "--")


def test_the_library_exports_its_public_and_internal_api_and_nothing_else():
    listing = run("nm", "-D", "--defined-only", BIN.parent / "engine/libdiorama.so").stdout
    # Names with an underscore first are the toolchain's.
    exported = set(re.findall(r" \w ([^_\s]\S*)$", listing, re.MULTILINE))
    declared = api_reference.list_symbols(SOURCE)
    promised = set((SOURCE / "engine/symbols.txt").read_text().split())
    assert promised, "The list is empty"
    assert not promised - exported, f"Lost: {promised - exported}"
    assert not declared - promised, (
        f"In a public header, but not in engine/symbols.txt: {declared - promised}. Move what "
        "only our programs need to an internal header, or else decide to promise it.")
    assert not promised - declared, f"Promised, but in no public header: {promised - declared}"
    assert not declared - exported, f"Declared, but not exported: {declared - exported}"
    internal = {name for header in (SOURCE / "engine").rglob("*-internal.h")
                for name in api_reference.FUNCTION.findall(header.read_text())}
    private = exported - declared - internal
    assert not private, f"Private, but exported: {private}"
