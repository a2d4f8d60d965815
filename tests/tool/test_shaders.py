"""diorama-tool with a scene's own shaders, its windows and its passes."""

import json
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from PIL import Image

from driver import example, tool

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")


def copy_tides():
    folder = Path(tempfile.mkdtemp(dir=FOLDER.name)) / "tides"
    shutil.copytree(example("tides").parent, folder)
    return folder / "tides.json"


def render(scene, *options):
    result = tool("render", scene, "-o", scene.with_suffix(".png"), *options)
    return Image.open(scene.with_suffix(".png")).convert("RGB"), result.stderr


def paint(scene, color):
    (scene.parent / "shaders/finish.frag").write_text(
        "#version 450\nuniform UBO { float glow, vignette; };\nuniform sampler2D sharp, blurred;\n"
        f"out vec4 result;\nvoid main() {{ result = vec4({color}, 1); }}\n")


def test_render_shows_the_window_unless_told_otherwise():
    scene = copy_tides()
    paint(scene, "0.2, 0.4, 0.6")
    picture, said = render(scene)
    assert (picture.getcolors(), said) == ([(960 * 600, (51, 102, 153))], "")
    assert render(scene, "--show", "Unused")[0].size == (16, 16)
    assert render(scene, "--world", "--size", "64x40")[0].getpixel((1, 1)) != (51, 102, 153)
    refused = tool("render", scene, "-o", scene.with_suffix(".png"), "--show", "SeaMesh", status=1)
    assert "“SeaMesh” is no window and no flat texture" in refused.stderr


def test_check_names_the_line_of_an_include_and_a_loop_of_passes():
    scene = copy_tides()
    with open(scene.parent / "shaders/sea.glslinc", "a") as include:
        include.write("float wrong = nothing;\n")
    scene.write_text(scene.read_text().replace('"InputTexture": "WorldTexture"',
                                               '"InputTexture": "Unused"'))
    said = tool("check", scene).stderr
    assert "shaders/sea.glslinc:9: 'nothing' : undeclared identifier" in said
    assert "these passes form a loop" in said
    for options in ([], ["--frames", "2"]):
        assert render(scene, "--size", "32x20", *options)[1].count("these passes form a loop") == 1


def test_translations_are_kept_and_a_damaged_one_is_made_again():
    scene = copy_tides()
    with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(scene.parent / "cache")):
        tool("check", "--strict", scene)
        kept = {path: path.stat().st_ino for path in scene.parent.glob("cache/diorama/shaders/*")}
        assert len(kept) == 4, "its three shaders, and the one that its bloom copies with"
        damaged = min(kept)
        whole = damaged.read_bytes()
        damaged.write_bytes(whole[:-9])
        tool("check", "--strict", scene)
    assert damaged.read_bytes() == whole
    assert all(path.stat().st_ino == inode for path, inode in kept.items() if path != damaged)


def test_a_projects_own_types_run_by_their_names_and_members():
    scene = copy_tides()
    (scene.parent / "diorama-types.json").write_text(json.dumps({"Version": 2, "Classes": {
        "app::FinishShader": {"Base": "nap::Shader"},
        "app::Haze": {"Base": "nap::RenderableComponent", "Members": {
            name: {"Kind": "resource", "Of": "nap::RenderTexture2D"}
            for name in ("InputTexture", "OutputTexture")}}}}))
    shutil.copy(scene.parent / "shaders/plain.vert", scene.parent / "shaders/finish.vert")
    paint(scene, "0, 0, 1")
    objects = json.loads(scene.read_text())["Objects"]
    for holder in objects:
        for one in holder.get("Members", []) + holder.get("Components", []):
            if one["mID"] == "FinishShader":
                one.clear()
                one.update(Type="app::FinishShader", mID="FinishShader")
            elif one["mID"] == "Glow":
                one["Type"] = "app::Haze"
                del one["PassCount"], one["Kernel"]
    scene.write_text(json.dumps({"Objects": objects}))
    picture, said = render(scene, "--size", "32x20")
    assert picture.getcolors() == [(32 * 20, (0, 0, 255))]
    assert said.count("warning") == 1 and "its input is passed on unchanged" in said
    copied, seen = (render(scene, "--show", name, "--size", "96x60")[0]
                    for name in ("GlowTexture", "WorldTexture"))
    assert copied.tobytes() == seen.tobytes() and seen.getbbox() is not None
