"""The operations on shaders and their values, and what becomes of the preview file."""

import json
import tempfile
from pathlib import Path

from driver import entity, find_object, scene, tool
from shading import FILES, OBJECTS, material, uniform, wall

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")
GAIN = {"Version": 1, "Uniforms": {"Paint": {"UBO/gain": [0.5]}}}


def start(objects=OBJECTS, for_nap=False):
    folder = Path(tempfile.mkdtemp(dir=FOLDER.name)).resolve()
    rest = [wall("Wall"), entity("Holder"), scene("Eye", "Wall", "Wall", "Holder")]
    for name, text in (FILES | {"a.json": json.dumps({"Objects": objects + rest})}).items():
        (folder / name).write_text(text)
    if for_nap:
        (folder / "app.json").write_text(json.dumps({
            "Type": "nap::ProjectInfo", "mID": "ProjectInfo", "Title": "A", "Version": "1",
            "RequiredModules": ["napapp", "naprender"], "Data": "a.json"}))
    return folder / "a.json", folder / "a.json.preview"


def read(path):
    return json.loads(path.read_text())


def edit(path, *words, status=0):
    result = tool("edit", path, *words, status=status)
    return result.stderr


def test_uniforms():
    path, _ = start()
    edit(path, "uniform", "Paint", "gain", "0.25", "uniform", "Paint", "UBO/gain", "0.5",
         "uniform", "Paint", "weights", "[1, 2, 3, 4]", "uniform", "Paint", "STEPS", "7",
         "uniform", "/Wall:1/WallRenderer", "lamps[0].tint", '{"x": 1, "y": 0, "z": 0}')
    paint = find_object(read(path), "Paint")
    assert [(one["Type"], one.get("Value", one.get("Values")))
            for one in paint["Uniforms"][0]["Uniforms"][1:]] == [
                ("nap::UniformFloat", 0.5), ("nap::UniformFloatArray", [1, 2, 3, 4])]
    assert paint["Constants"][0]["Value"] == 7
    assert "Uniforms" not in find_object(read(path), "WallRenderer")["MaterialInstance"]
    assert tool("check", path).stderr == ""
    before = path.read_text()
    assert "no “nothing”" in edit(path, "uniform", "Paint", "nothing", "1", status=1)
    assert "no “nap/viewMatrix”" in edit(path, "uniform", "Paint", "nap/viewMatrix", "{}", status=1)
    assert "no material" in edit(path, "uniform", "Cube", "gain", "1", status=1)
    edit(path, "uniform", "Paint", "time", '"now"', status=1)
    assert path.read_text() == before


def test_a_file_for_nap():
    path, _ = start([one for one in OBJECTS if one["mID"] != "Flat"], for_nap=True)
    edit(path, "uniform", "WallRenderer", "lamps[1].tint", '{"x": 1, "y": 0, "z": 0}',
         "new-shader", "Waves")
    assert "NAP has no kind of override" in edit(
        path, "uniform", "/Wall:1/WallRenderer", "gain", "1", status=1)
    tool("check", path, "--nap")
    assert (path.parent / "shaders/waves.frag").exists()
    assert "Waves" not in tool("check", path).stderr


def test_repairs():
    short = {"Type": "nap::UniformFloatArray", "mID": "W", "Name": "weights", "Values": [5.0]}
    misfits = material("Paint", "Shader", uniform("Float", "old", 1.0), short,
                       uniform("Int", "gain", 2))
    path, _ = start(OBJECTS[:-1] + [misfits])
    assert tool("check", path).stderr.count("warning") == 3
    edit(path, "repair", "Paint")
    assert tool("check", path).stderr == ""
    assert find_object(read(path), "PaintUBO")["Uniforms"] == [
        short | {"Values": [5, 0, 0, 0]}, uniform("Float", "gain", 2)]


def test_the_preview_file():
    path, preview = start()
    before = path.read_text()
    edit(path, "preview", "Paint", "gain", "0.5", "delete", "Nothing", status=1)
    assert "vec3" in edit(path, "preview", "Paint", "lamps[0].tint", "1", status=1)
    assert "without a value" in edit(path, "preview", "Paint", "color", "[1, 1, 1]", status=1)
    assert not preview.exists()
    edit(path, "preview", "Paint", "gain", "0.5", "preview", "Paint", "time", "2", "undo")
    assert (read(preview), path.read_text()) == (GAIN, before)

    for name, options in ("all", []), ("nap", ["--nap"]):
        tool("export", path, "-o", path.parent / name, *options)
        assert (path.parent / name / preview.name).exists() == (name == "all")
    edit(path, "rename", "Paint", "Ink", "-o", path.with_name("b.json"))
    assert list(read(path.with_name("b.json.preview"))["Uniforms"]) == ["Ink"]
    assert read(preview) == GAIN
    edit(path, "preview", "Paint", "gain", "null")
    assert not preview.exists()

    preview.write_text("{")
    assert "cannot be read" in edit(path, "preview", "Paint", "gain", "1", status=1)
    edit(path, "rename", "Paint", "Ink")
    assert preview.read_text() == "{"


def test_corrections_follow():
    path, preview = start()
    preview.write_text(json.dumps({
        "Version": 1, "Passes": {"/Wall:1/WallRenderer": {"Camera": "/Eye/Lens"}},
        "Order": ["/Wall:1/WallRenderer", "Gone"]}))
    edit(path, "move", "/Eye", "/Holder", "rename", "Lens", "Glass", "remove", "/Wall:0")
    assert read(preview) == {
        "Version": 1, "Passes": {"/Wall/WallRenderer": {"Camera": "/Holder/Eye/Glass"}},
        "Order": ["/Wall/WallRenderer", "Gone"]}


def test_a_rename_that_was_never_saved():
    path, preview = start()
    preview.write_text(json.dumps({
        "Version": 1, "Uniforms": {"Ink": GAIN["Uniforms"]["Paint"]}, "Renamed": {"Ink": "Paint"}}))
    edit(path, "rename", "Holder", "Box")
    assert read(preview) == GAIN
