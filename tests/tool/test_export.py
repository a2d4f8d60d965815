"""diorama-tool export, and what else moves a scene or its files."""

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
            copy = tool("export", example(scene.name), "-o", make({})).stdout.splitlines()[-1]
            assert tool("check", "--strict", copy).stderr == ""


def test_the_next_scenes_come_along_and_are_played():
    def level(name, file, *more):
        change = {"Type": "dio::ChangeSceneAction", "mID": "Go", "File": file}
        timer = {"Type": "dio::TimerComponent", "mID": "Soon", "Interval": 0, "Actions": [change]}
        return [*more, {"Type": "nap::Entity", "mID": name, "Components": [timer]},
                {"Type": "nap::Scene", "mID": "Scene", "Entities": [{"Entity": name}]}]

    module = {"Type": "dio::Module", "mID": "Code", "Path": "code.so"}
    project = make({
        "game/first.json": level("First", "levels/second.json"), "art/tile.png": (255, 0, 0),
        "game/levels/second.json": level("Second", "../../far/third.json", module),
        "game/levels/code.so": "no library",
        "far/third.json": level("Third", "../game/first.json", image("Tile", "../art/tile.png")),
    })
    out = make({})
    tool("export", project / "game/first.json", "-o", out)
    shutil.rmtree(project)
    assert list_files(out) == ["external/third.json", "external/tile.png", "first.json",
                               "levels/code.so", "levels/second.json"]
    for frames, name in enumerate(["First", "Second", "Third", "First"]):
        played = tool("dump", out / "first.json", "--frames", str(frames))
        assert [one["id"] for one in json.loads(played.stdout)["entities"]] == [name]
        assert ("This module is not loaded" in played.stderr) == (frames > 0)
        assert "error" not in played.stderr and "tile" not in played.stderr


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
    warnings = tool("export", project / "scenes/scene.json", "-o", out, "--include",
                    "notes.txt").stderr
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


def shader(vertex, fragment):
    return {"Type": "nap::ShaderFromFile", "mID": "Shader", "VertShader": vertex,
            "FragShader": fragment}


def export(scene, *options):
    """The files beside the copy of the scene, and the warnings."""
    out = make({})
    result = tool("export", scene, "-o", out, *options)
    dry = tool("export", scene, "--dry-run", *options)
    assert (result.stdout, result.stderr) == (f"{dry.stdout}{out / scene.name}\n", dry.stderr)
    files = [name for name in list_files(out) if name != scene.name]
    assert len(files) == len(dry.stdout.splitlines()), (files, dry.stdout)
    return files, result.stderr


def test_nothing_leaves_on_a_guess():
    own = {"Type": "app::Own", "mID": "Own", "Settings": "secrets.env", "Directory": "clips",
           "Mode": "notes", "Again": "day.png", "Root": "..", "Address": "/etc"}
    project = make({"secrets.env": "key", "clips/a.txt": "", "clips/.key": "", "notes": "",
                    "day.png": (1, 2, 3), "scene.json": [own, image("Day", "day.png")]})
    files, warnings = export(project / "scene.json")
    assert files == ["day.png"] and "--include" in warnings and warnings.count("\n") == 4
    for name in ("secrets.env", "clips/", "notes"):
        assert f"“{name}” is left out" in warnings, warnings
    files, warnings = export(project / "scene.json", "--include", "clips")
    assert files == ["clips/a.txt", "day.png"] and "“clips/.key” is left out" in warnings
    files, _ = export(project / "scene.json", "--include-all")
    assert files == ["clips/a.txt", "day.png", "notes", "secrets.env"]
    assert "nothing at “typo”" in tool("export", project / "scene.json", "--dry-run", "--include",
                                       "typo", status=1).stderr


def test_nothing_leaves_through_a_symbolic_link():
    project = make({
        "home/key": "secret", "library/wood.png": (1, 2, 3), "data/real.png": (1, 2, 3),
        "data/shape.obj": TRIANGLE, "data/presets/a/one.json": "{}", "data/a.frag": "",
        "data/a.vert": '#include "key.glslinc"', "near/other.png": (1, 2, 3),
        "data/scene.json": [
            image("Key", "key.png"), image("Wood", "library/wood.png"), image("Alias", "alias.png"),
            image("Near", "../near/key.png"), shader("a.vert", "a.frag"),
            {"Type": "nap::GeometryFromFile", "mID": "Shape", "Path": "shape.obj"},
            {"Type": "nap::ParameterGroup", "mID": "A"}],
    })
    leaving = ["key.png", "shape.mtl", "key.glslinc", "presets/a/two.json", "../near/key.png"]
    for name in leaving:
        (project / "data" / name).symlink_to(project / "home/key")
    (project / "data/library").symlink_to("../library")
    (project / "data/presets/home").symlink_to("../../home")
    (project / "data/alias.png").symlink_to("real.png")
    (project / "view").symlink_to("data")
    plain = ["a.frag", "a.vert", "alias.png", "presets/a/one.json", "shape.obj"]
    for folder in ("data", "view"):
        files, warnings = export(project / folder / "scene.json")
        assert files == plain and warnings.count("A symbolic link leads out") == 7, warnings
    files, _ = export(project / "data/scene.json", "--include", "library", "--include", "shape.mtl")
    assert files == sorted(plain + ["library/wood.png", "shape.mtl"])


def test_shaders_presets_and_actions_bring_their_files():
    action = {"Type": "dio::SetAction", "mID": "Dusk", "Resource": "Sky", "Property": "ImagePath",
              "Value": "night.png"}
    project = make({
        "fx/a.vert": '#include "common.glslinc"\n// #include "off.glslinc"\n'
                     '#include "utils.glslinc"',
        "pixels/a.frag": '/*\n#include "off.glslinc" */\n # include "beside.glslinc"\n'
                         '#include "gone.glslinc"',
        "shaders/common.glslinc": '#include "deep/one.glslinc"', "shaders/off.glslinc": "",
        "shaders/deep/one.glslinc": '#include "common.glslinc"\n#include "two.glslinc"',
        "shaders/deep/two.glslinc": "", "fx/beside.glslinc": "", "presets/look/a.json": "{}",
        "sequences/show.json": "{}", "day.png": (1, 2, 3), "night.png": (1, 2, 3), "film.mov": "",
        "scene.json": [
            shader("fx/a.vert", "pixels/a.frag"), image("Sky", "day.png"),
            {"Type": "nap::ParameterGroup", "mID": "Look"},
            {"Type": "nap::SequencePlayer", "mID": "Player", "Default Show": "show.json"},
            {"Type": "nap::VideoFile", "mID": "Film", "Path": "film.mov"},
            {"Type": "nap::Entity", "mID": "Door", "Components": [
                {"Type": "dio::TriggerComponent", "mID": "Mat", "OnEnter": [action]}]}],
    })
    files, warnings = export(project / "scene.json")
    assert files == [name for name in list_files(project)
                     if name not in ("scene.json", "shaders/off.glslinc")]
    assert warnings.count("\n") == 1 and "includes “gone.glslinc”" in warnings


def test_includes_and_folders_are_bounded():
    chain = {f"shaders/{i}.glslinc": f'#include "{i + 1}.glslinc"' for i in range(400)}
    project = make(chain | {
        "a.vert": '#include "0.glslinc"', "a.frag": "", "presets/a.json": "{}",
        "scene.json": [shader("a.vert", "a.frag"), {"Type": "nap::ParameterGroup", "mID": "A"}]})
    for name in ("one", "two"):
        (project / "presets" / name).symlink_to(".")
    files, warnings = export(project / "scene.json")
    assert len(files) == 258 and "at most 256 files" in warnings
    assert "“presets/” is left out" in warnings


def test_the_types_of_a_project_come_along():
    def types(name):
        return json.dumps({"Version": 2, "Classes": {
            name: {"Members": {"Source": {"Kind": "file"}}}}})

    project = make({
        "app.json": json.dumps({"Type": "nap::ProjectInfo", "mID": "P", "Data": "data/scene.json",
                                "ServiceConfig": "config.json", "RequiredModules": []}),
        "config.json": [{"Type": "nap::ParameterServiceConfiguration", "mID": "C",
                         "PresetsDirectory": "Looks"}],
        "diorama-types.json": types("app::Outer"), "data/diorama-types.json": types("app::Inner"),
        "data/one": "", "data/two": "", "data/looks/a/0.json": "{}",
        "data/scene.json": [{"Type": "app::Outer", "mID": "One", "Source": "one"},
                            {"Type": "app::Inner", "mID": "Two", "Source": "two"},
                            {"Type": "nap::ParameterGroup", "mID": "A"}]})
    out = make({})
    tool("export", project / "app.json", "-o", out)
    assert list_files(out) == ["Presets/a/0.json", "diorama-types.json", "looks/a/0.json", "one",
                               "scene.json", "two"]
    assert export(out / "scene.json")[1] == ""


def model(name, path, kind="GeometryFromFile"):
    return {"Type": f"nap::{kind}", "mID": name, "Path": path}


def read_paths(path):
    objects = json.loads(path.read_text())["Objects"]
    return [one.get("Path", one.get("ImagePath")) for one in objects]


def test_an_edit_into_another_folder_keeps_its_files():
    project = make({
        "a/car.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "a/day.png": (1, 2, 3), "b/note": "",
        "a/scene.json": [model("Car", "car.mesh", "MeshFromFile"), image("Day", "day.png")]})
    assert tool("edit", project / "a/scene.json", "-o", project / "b/x.json").stderr == ""
    assert read_paths(project / "b/x.json") == ["../a/car.mesh", "../a/day.png"]
    assert tool("check", "--strict", project / "b/x.json").stderr == ""


def test_a_moved_model_takes_its_files_along():
    project = make({
        "shape.obj": TRIANGLE, "shape.mtl": "newmtl paint\nmap_Kd maps/skin.png\n",
        "maps/skin.png": (1, 2, 3),
        "scene.json": [model("Shape", "shape.obj"), model("Stored", "shape.mesh", "MeshFromFile"),
                       image("Skin", "maps/skin.png")]})
    scene, before = project / "scene.json", list_files(project)
    tool("edit", scene, "move-file", "shape.obj", "kit/cone.obj", "delete", "Nothing", status=1)
    tool("edit", scene, "move-file", "shape.obj", "kit/cone.obj", "undo")
    assert list_files(project) == before
    assert tool("edit", scene, "move-file", "shape.obj", "kit/cone.obj").stderr == ""
    assert list_files(project) == ["kit/cone.obj", "kit/maps/skin.png", "kit/shape.mtl",
                                   "scene.json"]
    assert read_paths(scene) == ["kit/cone.obj", "kit/cone.mesh", "kit/maps/skin.png"]
    assert tool("check", "--strict", scene).stderr == ""


def test_a_move_that_would_break_a_model_is_refused():
    project = make({
        "one.obj": TRIANGLE, "two.obj": TRIANGLE, "shape.mtl": "newmtl paint\n",
        "kit/far.obj": TRIANGLE.replace("shape.mtl", "../shape.mtl"),
        "scene.json": [model("One", "one.obj"), model("Two", "two.obj"),
                       model("Far", "kit/far.obj")]})
    before = list_files(project)
    for old, new in (("one.obj", "kit/one.obj"), ("kit/far.obj", "kit/deep/far.obj")):
        result = tool("edit", project / "scene.json", "move-file", old, new, status=1)
        assert "would no longer find “shape.mtl”" in result.stderr, result.stderr
        assert list_files(project) == before


def test_a_move_names_the_scenes_that_it_leaves_behind():
    project = make({"day.png": (1, 2, 3), "one.json": [image("Day", "day.png")],
                    "two.json": [image("Day", "day.png")], "three.json": [image("X", "today.png")]})
    warnings = tool("edit", project / "one.json", "move-file", "day.png", "noon.png").stderr
    assert warnings.count("\n") == 1 and "“two.json” names “day.png” too" in warnings
