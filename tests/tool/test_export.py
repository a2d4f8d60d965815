"""diorama-tool export."""

import json
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from driver import SOURCE, example, find_object, tool

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")
TRIANGLE = "mtllib shape.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n"


def make(files):
    """A value is text, a list of objects, or the color of an image."""
    folder = Path(tempfile.mkdtemp(dir=FOLDER.name)).resolve()
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, tuple):
            Image.new("RGB", (1, 1), content).save(path)
        else:
            text = content if isinstance(content, str) else json.dumps({"Objects": content})
            path.write_text(text.replace("HERE", str(folder)))
    return folder


def image(name, path):
    return {"Type": "nap::ImageFromFile", "mID": name, "ImagePath": path}


def list_files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_an_example_is_copied_to_the_byte():
    out = make({}) / "new"
    assert tool("export", example("street"), "-o", out).stderr == ""
    assert list_files(out) == ["car.glb", "house.glb", "street.json"]
    assert (out / "street.json").read_bytes() == example("street").read_bytes()


def test_every_example_loads_after_its_export():
    for scene in sorted((SOURCE / "data/examples").glob("*/")):
        if example(scene.name).exists():
            copy = tool("export", example(scene.name), "-o", make({})).stdout.strip()
            assert tool("check", "--strict", copy).stderr == ""


def test_outside_files_come_along_and_do_not_collide():
    red, green, blue = (255, 0, 0), (0, 255, 0), (0, 0, 255)
    project = make({
        "a/skin.png": red, "b/skin.png": green, "scenes/external/skin.png": blue,
        "scenes/bilder/größe.png": red, "scenes/unused.png": red, "scenes/notes.txt": "kept",
        "scenes/diorama-types.json": '{"Version": 1, "Types": {}}',
        "scenes/scene.json": [
            image("Red", "../a/skin.png"), image("Green", "HERE/b/skin.png"),
            image("Blue", "external/skin.png"), image("Near", "bilder\\größe.png"),
            image("Lost", "lost.png"), {"Type": "app::Reader", "mID": "Own", "File": "notes.txt"}],
    })
    out = make({})
    warnings = tool("export", project / "scenes/scene.json", "-o", out).stderr
    assert "“lost.png” is missing" in warnings and "a/skin.png” lies outside" in warnings
    shutil.rmtree(project)
    saved = json.loads((out / "scene.json").read_text())
    for name, color in (("Red", red), ("Green", green), ("Blue", blue)):
        written = find_object(saved, name)["ImagePath"]
        assert written[0] not in "./" and Image.open(out / written).getpixel((0, 0)) == color
    assert find_object(saved, "Near")["ImagePath"] == "bilder\\größe.png"
    assert {"notes.txt", "diorama-types.json", "bilder/größe.png"} < set(list_files(out))
    assert "unused.png" not in list_files(out)


def test_a_model_brings_the_files_that_it_names():
    project = make({
        "far/glow.png": (1, 2, 3), "kit/maps/skin.png": (4, 5, 6), "kit/models/shape.obj": TRIANGLE,
        "kit/models/shape.mtl": "newmtl paint\nmap_Kd ../maps/skin.png\nmap_Ke HERE/far/glow.png\n",
        "scenes/stored.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        "scenes/scene.json": [
            {"Type": "nap::GeometryFromFile", "mID": "Shape", "Path": "../kit/models/shape.obj"},
            {"Type": "nap::MeshFromFile", "mID": "Stored", "Path": "stored.mesh"}],
    })
    out = make({})
    tool("export", project / "scenes/scene.json", "-o", out)
    shutil.rmtree(project)
    assert tool("check", "--strict", out / "scene.json").stderr == ""
    model = out / find_object(json.loads((out / "scene.json").read_text()), "Shape")["Path"]
    for name in ("shape.mtl", "../maps/skin.png", "glow.png"):
        assert (model.parent / name).exists(), name


def test_a_folder_with_files_is_left_alone():
    out = make({"street.json": "mine"})
    assert "not empty" in tool("export", example("street"), "-o", out, status=1).stderr
    tool("export", example("street"), "-o", out / "street.json", status=1)
    tool("export", example("street"), status=2)
    assert list_files(out) == ["street.json"] and (out / "street.json").read_text() == "mine"
