"""diorama-tool on a file for NAP."""

import json
import tempfile
from pathlib import Path

from driver import entity, find_object, scene, tool, transform

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")


def make(in_project=True):
    folder = Path(tempfile.mkdtemp(dir=FOLDER.name))
    if in_project:
        (folder / "app.json").write_text(json.dumps({
            "Type": "nap::ProjectInfo", "mID": "Info", "Title": "Yard", "Version": "1",
            "PathMapping": "", "Data": "data/yard.json", "RequiredModules": ["naprender"],
        }))
    path = folder / "data/yard.json"
    path.parent.mkdir()
    path.write_text(json.dumps({"Objects": [entity("Post", transform("Xf")), scene("Post")]}))
    return path


def test_an_edit_beyond_nap_needs_the_option():
    path = make()
    original = path.read_text()
    edit = ["rename", "Post", "Pole", "create", "dio::Material", "Own"]
    refusal = tool("edit", path, *edit, status=1).stderr
    assert "dio::Material" in refusal and "--beyond-nap" in refusal
    assert path.read_text() == original
    assert "warning" in tool("edit", path, "--beyond-nap", *edit).stderr

    assert tool("check", path).stderr.count("warning: ") == 1
    assert tool("check", "--nap", path, status=1).stderr.count(": error: ") == 1
    assert tool("dump", path).stderr == ""
    assert tool("edit", path, "set", "Own", "Opacity", "0.5", "repair", "Own").stderr == ""
    assert find_object(json.loads(path.read_text()), "Own")["BlendMode"] == "AlphaBlend"
    assert tool("check", "--nap", "--strict", path).stderr == ""


def test_outside_a_project_anything_goes():
    path = make(in_project=False)
    assert tool("edit", path, "make", "box", "Crate").stderr == ""
    assert '"dio::Material"' in path.read_text() and "dio::Audience" not in path.read_text()
    assert tool("check", path).stderr == ""
    tool("check", "--nap", path, status=1)


def test_leaving_nap():
    path = make()
    assert tool("edit", path, "leave-nap", "make", "text", "Sign").stderr == ""
    assert tool("check", path).stderr == ""
    tool("edit", path, "return-to-nap")
    assert "dio::TextComponent" in tool("check", path).stderr


def test_a_shape_is_one_that_nap_loads():
    path = make()
    tool("edit", path, "make", "box", "Crate", "add-child", "Scene", "Crate", "end")
    assert "nap::ConstantShader" in path.read_text()
    assert tool("check", "--nap", "--strict", path).stderr == ""
    assert "box, sphere" in tool("edit", path, "make", "cone", "Hat", status=1).stderr
