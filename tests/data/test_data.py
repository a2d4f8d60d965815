"""Checks the desktop file, metainfo, settings schema, icons, manifest and po/POTFILES."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

SOURCE = Path(os.environ["DIORAMA_SOURCE_DIR"])
APP_ID = "org.diorama.Diorama"
DESKTOP_FILE, METAINFO = sys.argv[1:]


def list_sources(*suffixes):
    return {
        str(path.relative_to(SOURCE)): path.read_text()
        for folder in ("engine", "editor", "modules", "data")
        for path in (SOURCE / folder).rglob("*")
        if path.name.endswith(suffixes)
    }


def complaints_of(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    return [result.stdout + result.stderr + f"status {result.returncode}"] * bool(result.returncode)


def desktop_file_is_valid():
    return complaints_of("desktop-file-validate", DESKTOP_FILE)


def metainfo_is_valid():
    return complaints_of("appstreamcli", "validate", "--no-net", METAINFO)


def schema_is_valid():
    return complaints_of("glib-compile-schemas", "--strict", "--dry-run", SOURCE / "data")


def manifest_pins_every_download():
    manifest = json.loads((SOURCE / "flatpak" / f"{APP_ID}.json").read_text())
    sources = [source for module in manifest["modules"] for source in module["sources"]]
    return [
        f"{source['url']} is not pinned"
        for source in sources
        if "url" in source and not re.fullmatch("[0-9a-f]{40,64}", source.get("sha256")
                                                or source.get("commit", ""))
    ]


def manifest_has_each_dependency_and_only_the_documented_permissions():
    manifest = json.loads((SOURCE / "flatpak" / f"{APP_ID}.json").read_text())
    in_runtime = re.compile(r"(glib|gio|gmodule|gdk|gtk|libadwaita|pango|epoxy|openal|sndfile).*|"
                            r"(cairo|gstreamer|librsvg).*|dl|threads|jack|alsa|x11")
    built = [module["name"] for module in manifest["modules"]]
    module_of = {"bullet-float64": "bullet", "libdw": "elfutils", "spirv": "glslang",
                 "spirv-cross-c-shared": "spirv-cross"}
    needed = {
        module_of.get(name, name) for folder in ("engine", "editor", "modules")
        for path in [SOURCE / "meson.build", *(SOURCE / folder).rglob("meson.build")]
        for name in re.findall(r"(?<!_)dependency\(\s*'(.*?)'", path.read_text())
    }
    table = (SOURCE / "docs/installing.md").read_text().split("| Permission |")[1].split("\n\n")[0]
    documented = sorted(name.split("=")[-1] for name in re.findall("`(.*?)`", table))
    asked = sorted(argument.split("=")[1] for argument in manifest["finish-args"])
    return [
        f"{name} is not built" for name in needed
        if not in_runtime.fullmatch(name) and name not in built and name[3:] not in built
    ] + [f"It asks for {asked}"] * (asked != documented) + (
        ["Diorama is not last"] * (built[-1] != manifest["command"] or manifest["id"] != APP_ID))


def every_named_icon_is_bundled():
    bundled = (SOURCE / "data/icons/icons.gresource.xml").read_text()
    return [
        f"{name} names the missing icon {icon}"
        for name, text in list_sources(".c", ".ui", ".css").items()
        for icon in re.findall(r"dio-[a-z-]+-symbolic", text)
        if f"/{icon}.svg" not in bundled
    ]


def potfiles_lists_every_translatable_file():
    marked = re.compile(r'\b(N?C?_|(g_d)?ngettext) ?\(\s*("|GETTEXT|NULL)|translatable="yes"')
    wanted = {name for name, text in list_sources(".c", ".h", ".ui").items() if marked.search(text)}
    wanted |= set(list_sources(".desktop.in", ".metainfo.xml.in", ".gschema.xml"))
    listed = set(re.findall(r"^[^#\s].*", (SOURCE / "po/POTFILES").read_text(), re.MULTILINE))
    return [f"{name} is not listed" for name in sorted(wanted - listed)] + [
        f"{name} is listed but does not exist" for name in listed if not (SOURCE / name).exists()
    ]


CHECKS = [
    desktop_file_is_valid,
    metainfo_is_valid,
    schema_is_valid,
    manifest_pins_every_download,
    manifest_has_each_dependency_and_only_the_documented_permissions,
    every_named_icon_is_bundled,
    potfiles_lists_every_translatable_file,
]

print(f"1..{len(CHECKS)}")
for number, check in enumerate(CHECKS, 1):
    complaints = check()
    print(f"{'not ok' if complaints else 'ok'} {number} - {check.__name__}")
    for complaint in complaints:
        print(complaint, file=sys.stderr)
