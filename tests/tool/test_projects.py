"""A project's own types, types from diorama-types.json, and changes to the project itself."""

import json
import re
import tempfile
from pathlib import Path

from PIL import Image

from driver import entity, find_object, scene, tool, transform
from driver.gallery import APP, HALL, POSTER_SOURCE_WITH_SIZE, gallery, module

FOLDER = tempfile.TemporaryDirectory()


def write(root, files):
    for name, content in files.items():
        if isinstance(content, list):
            content = {"Objects": content}
        if isinstance(content, dict):
            content = json.dumps(content, indent=4)
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def new_folder(files):
    """Deep enough that no other test's modules lie near it."""
    return write(Path(tempfile.mkdtemp(dir=FOLDER.name)) / "a/b/c", files)


def new_gallery(more=None):
    return new_folder(gallery() | (more or {})) / "gallery"


def read(path):
    return json.loads(path.read_text())


def describe(path, name):
    found = re.search(rf"^{name}\b.*\n(  .*\n)*", tool("types", path).stdout, re.MULTILINE)
    return found[0] if found else ""


def test_types_belong_to_their_project():
    project = new_gallery()
    poster = describe(project / "app.json", "nap::PosterComponent")
    for part in ("Hangs a picture on the wall", "acts as nap::RenderableMeshComponent",
                 "in the module napgallery", "learned from module/src/poster.cpp:8",
                 'Frame: enum (None|Oak|Steel) = "Oak"', "Age: double = 0.1", "Copies: uint8 = 3",
                 "Color: pointer → nap::ParameterFloat"):
        assert part in poster, poster
    assert describe(project / "data/annex.json", "nap::Dimmer")
    assert "nap::PosterComponent" not in tool("types").stdout
    assert tool("check", "--strict", "--nap", project / "app.json").stderr == ""
    # Two files in one process, of which only one lies in the project.
    outside = new_folder({"hall.json": HALL}) / "hall.json"
    lines = tool("check", project / "app.json", outside).stderr.splitlines()
    assert len(lines) == 1 and lines[0].startswith(str(outside)) and "nap::Poster" in lines[0]


def test_a_subclass_draws_as_its_base():
    project = new_gallery()
    tool("render", project / "app.json", "-o", project / "shot.png", "--size", "64x64")
    assert Image.open(project / "shot.png").getpixel((32, 32))[:3] == (255, 0, 0)


def test_a_mesh_that_only_its_own_code_can_make_hides_nothing():
    cloud = entity("Cloud", transform("CloudPose", z=1.0),
                   {"Type": "nap::RenderableMeshComponent", "mID": "CloudLook", "Mesh": "Dust"})
    project = new_gallery({"gallery/diorama-types.json": {
        "Version": 2, "Classes": {"app::Dust": {"Base": "nap::IMesh"}}}})
    hall = project / "data/hall.json"
    tool("render", hall, "-o", project / "before.png", "--size", "64x64")
    write(project, {"data/hall.json": read(hall)["Objects"] + [
        cloud, {"Type": "app::Dust", "mID": "Dust"}]})
    tool("edit", hall, "add-child", "Scene", "Cloud", "end")
    tool("render", hall, "-o", project / "after.png", "--size", "64x64")
    before, after = (Image.open(project / name) for name in ("before.png", "after.png"))
    assert after.getpixel((32, 32))[:3] == (255, 0, 0)
    assert after.tobytes() != before.tobytes()


def test_new_objects_have_the_learned_defaults_and_overrides_the_exact_kind():
    hall = new_gallery() / "data/hall.json"
    tool("edit", hall, "create", "nap::Caption", "Label", "override", "/Poster/Sheet", "Age",
         "0.30000000000000004", "override", "/Poster/Sheet", "Copies", "200")
    assert find_object(read(hall), "Label") == {
        "Type": "nap::Caption", "mID": "Label", "Words": "Untitled"}
    entry = find_object(read(hall), "Scene")["Entities"][0]
    assert [(one["Value"]["Type"], one["Value"]["Value"])
            for one in entry["InstanceProperties"][0]["TargetAttributes"]] == [
        ("nap::DoubleInstancePropertyValue", 0.30000000000000004),
        ("nap::UInt8InstancePropertyValue", 200)]
    assert tool("check", "--strict", "--nap", hall).stderr == ""


def test_a_member_takes_only_what_fits():
    hall = new_gallery() / "data/hall.json"
    before = hall.read_bytes()
    for *words, cause in (
        ("set", "Sheet", "Frame", '"Gold"', "not one of"),
        ("set", "Window", "Samples", '"Many"', "not one of"),
        ("set", "Sheet", "Copies", "256", "outside the range"),
        ("set", "Sheet", "Mask", '"Glow"', "nap::Texture2D is needed"),
        ("link", "/Poster/Sheet", "Mask", "Glow", "nap::Texture2D is needed"),
        ("override", "/Poster/Sheet", "Mask", '"Glow"', "nap::Texture2D is needed"),
        ("set", "Red", "Shader", '"Window"', "nap::Shader is needed"),
    ):
        assert cause in tool("edit", hall, *words, status=1).stderr, words
    assert hall.read_bytes() == before


def test_a_value_that_does_not_fit_is_kept_with_a_warning():
    objects = json.loads(json.dumps(HALL))
    find_object(objects, "Sheet").update(Frame="Gold", Copies="many", Mask="Gone", Stale=1)
    hall = new_gallery({"gallery/data/hall.json": objects}) / "data/hall.json"
    dumped = tool("dump", hall)
    assert len(dumped.stderr.splitlines()) == 4 and "error" not in dumped.stderr, dumped.stderr
    tool("edit", hall, "set", "Sheet", "Age", "2")
    assert find_object(read(hall), "Sheet") == find_object(objects, "Sheet") | {"Age": 2.0}


def test_changed_source_is_learned_again():
    project = new_gallery()
    assert "Size" not in describe(project / "app.json", "nap::Caption")
    write(project, {"module/src/poster.cpp": POSTER_SOURCE_WITH_SIZE})
    assert "Size: int = 12" in describe(project / "app.json", "nap::Caption")


def test_bad_source_gives_a_warning_and_the_other_types():
    project = new_gallery({
        "gallery/module/src/half.cpp": 'RTTI_BEGIN_CLASS(nap::Half)\n RTTI_PROPERTY("A", &nap::',
        "gallery/module/src/junk.h": bytes(range(256)) * 64})
    (project / "module/src/loop").symlink_to(project / "module/src")
    result = tool("check", project / "app.json")
    assert "module/src/half.cpp:" in result.stderr and "unknown type" not in result.stderr


def test_add_ons_are_found_beside_the_project_above_a_demo_and_in_a_named_folder():
    uses = [{"Type": "nap::Haze", "mID": "Haze"}]
    needs = APP | {"RequiredModules": ["naphaze"]}
    for project, add_on in (("apps/show", "modules/naphaze"), ("naphaze/demo/show", "naphaze"),
                            ("show", "naphaze-main")):
        root = new_folder({f"{project}/app.json": needs, f"{project}/data/hall.json": uses,
                           **module(add_on, [], "Haze")})
        assert tool("check", "--strict", "--nap", root / project / "app.json").stderr == ""
    root = new_folder({"show/app.json": needs, "show/data/hall.json": uses})
    far = new_folder(module("naphaze", [], "Haze"))
    assert "not found: naphaze" in tool("check", root / "show/app.json").stderr
    tool("project", root / "show/app.json", "add-source", far)
    assert tool("check", "--strict", root / "show/data/hall.json").stderr == ""
    tool("project", root / "show/app.json", "remove-source", far)
    assert "nap::Haze" in tool("check", root / "show/app.json").stderr


def test_a_project_file_is_known_by_its_content():
    files = gallery()
    files["gallery/Gallery Project.json"] = files.pop("gallery/app.json").encode("utf-16")
    assert describe(new_folder(files) / "gallery/data/hall.json", "nap::Caption")


def test_a_project_and_its_add_on_are_found_in_crowded_folders():
    files = {"show/Show.json": APP | {"RequiredModules": ["naphaze"]},
             "show/data/hall.json": [{"Type": "nap::Haze", "mID": "Haze"}],
             **module("naphaze-main", [], "Haze")}
    crowd = {f"{folder}{i}.txt": "" for folder in ("", "show/") for i in range(3000)}
    assert describe(new_folder(crowd | files) / "show/data/hall.json", "nap::Haze")


def test_unknown_types_make_one_problem():
    objects = [{"Type": f"app::T{i % 3}", "mID": f"O{i}"} for i in range(6)]
    lines = tool("check", new_folder({"s.json": objects}) / "s.json").stderr.splitlines()
    assert len(lines) == 1 and "3 unknown types" in lines[0] and "“app::T2”" in lines[0]
    hall = new_gallery({"gallery/data/hall.json": objects}) / "data/hall.json"
    assert len(tool("check", hall).stderr.splitlines()) == 1
    assert tool("check", "--nap", hall, status=1).stderr.count(": error: ") == len(objects)


OWN_TYPES = {
    "Version": 2,
    "Types": {"app::Other": {"Words": "text"}},
    "Enums": {"app::Gait": ["Walk", "Run"]},
    "Structs": {"app::Range": {"Members": {"Low": {"Kind": "float"},
                                           "High": {"Kind": "float", "Default": 1}}}},
    "Classes": {
        "app::Walker": {"Base": "nap::Component", "Members": {
            "Gait": {"Kind": "enum", "Of": "app::Gait", "Default": "Run"},
            "Pace": {"Kind": "struct", "Of": "app::Range", "Default": {"Low": 0.5}},
            "Seed": {"Kind": "uint64", "Default": 2**64 - 1},
            "Steps": {"Kind": "int16", "Array": True, "Default": [1, 2]},
            "Goal": {"Kind": "entity"}}},
        "app::Lamp": {"Base": "nap::PointLightComponent"}},
}


def test_the_types_file_describes_whole_types():
    objects = [entity("A", transform("Pose")), entity("B"), scene("A", "B"),
               {"Type": "app::Other", "mID": "Other", "Words": "B"}]
    path = new_folder({"s.json": objects, "diorama-types.json": OWN_TYPES}) / "s.json"
    tool("edit", path, "add-component", "A", "app::Walker", "W", "link", "/A/W", "Goal", "/B",
         "rename", "B", "C")
    assert find_object(read(path), "W") == {
        "Type": "app::Walker", "mID": "W", "Gait": "Run", "Pace": {"Low": 0.5, "High": 1.0},
        "Seed": 2**64 - 1, "Steps": [1, 2], "Goal": "../C"}
    assert find_object(read(path), "Other")["Words"] == "B"
    assert "64 bits" in tool("edit", path, "set", "W", "Seed", str(2**64), status=1).stderr
    assert "acts as nap::PointLightComponent" in describe(path, "app::Lamp")


def test_a_subclass_of_a_camera_looks_and_one_of_a_light_shines():
    def render(camera, light):
        objects = [
            entity("Eye", transform("EyePose", 0.5, 0.5, 3.0), {"Type": camera, "mID": "Lens"}),
            entity("Lamp", transform("LampPose", 0.0, 2.0, 2.0),
                   {"Type": light, "mID": "Bulb", "Color": {"Values": [0.0, 1.0, 0.0]}}),
            entity("Box", transform("BoxPose"), {"Type": "nap::RenderableMeshComponent",
                                                 "mID": "Shown", "Mesh": "Cube"}),
            {"Type": "nap::BoxMesh", "mID": "Cube"}, scene("Eye", "Lamp", "Box")]
        root = new_folder({"s.json": objects, "diorama-types.json": {"Version": 2, "Classes": {
            "app::Eye": {"Base": "nap::PerspCameraComponent"},
            "app::BareEye": {"Base": "nap::CameraComponent"},
            "app::Lamp": {"Base": "nap::PointLightComponent"}}}})
        tool("render", root / "s.json", "-o", root / "s.png", "--size", "48x48")
        return Image.open(root / "s.png").tobytes()

    stock = render("nap::PerspCameraComponent", "nap::PointLightComponent")
    assert render("app::Eye", "app::Lamp") == stock
    assert render("app::Eye", "app::Unknown") != stock
    assert render("app::BareEye", "app::Lamp") == render("app::Unknown", "app::Lamp") != stock


def test_a_link_by_id_may_name_a_component():
    types = {"Version": 2, "Classes": {"app::Note": {"Members": {
        "About": {"Kind": "resource", "Of": "nap::TransformComponent"}}}}}
    objects = [entity("A", transform("Pose")), scene("A", "A"),
               {"Type": "app::Note", "mID": "Note", "About": ""}]
    path = new_folder({"s.json": objects, "diorama-types.json": types}) / "s.json"
    tool("edit", path, "set", "Note", "About", '"A"', status=1)
    tool("edit", path, "set", "Note", "About", '"Pose"', "rename", "Pose", "Place")
    assert find_object(read(path), "Note")["About"] == "Place"
    assert tool("check", "--strict", "--nap", path).stderr == ""


def test_mistakes_in_the_types_file_are_named():
    path = new_folder({"s.json": [{"Type": "A", "mID": "A", "X": 1}], "diorama-types.json": {
        "Version": 2,
        "Structs": {"S": {"Members": {name: {"Kind": "struct", "Of": "S"} for name in "abcdefgh"}}},
        "Classes": {"A": {"Base": "B", "Members": {"X": {"Kind": "real"}, "Y": {"Kind": "enum"},
                                                   "S": {"Kind": "struct", "Of": "S"}}},
                    "B": {"Base": "A", "Member": {}}, "C": 1,
                    "D": {"Members": {"L": {"Kind": "resource", "Of": "Nothing"}}}}}}) / "s.json"
    report = tool("check", path).stderr
    for part in ("Classes/A: it is its own base", "Classes/A/Members/X: there is no kind “real”",
                 "Classes/A/Members/Y: it needs", "Classes/B: “Member” means nothing",
                 "Classes/C: this is ignored", "“Nothing” is not defined"):
        assert part in report, report
    tool("edit", path, "create", "A", "Second")
    write(path.parent, {"diorama-types.json": '{"Version": 2,\n "Classes": {'})
    assert "diorama-types.json is not used: line 2" in tool("check", path).stderr


def test_a_change_of_the_project_keeps_the_rest_of_its_file():
    for spell in (lambda app: json.dumps(app, indent=4).encode(),
                  lambda app: json.dumps(app, indent="\t").replace("\n", "\r\n").encode("utf-16"),
                  lambda app: json.dumps(app).encode("utf-8-sig")):
        project = new_gallery({"gallery/app.json": spell(APP)})
        tool("project", project / "app.json", "default", project / "data/annex.json", "add-module",
             "napfog", "remove-module", "napapp", "title", 'A "B"')
        assert (project / "app.json").read_bytes() == spell(APP | {
            "Title": 'A "B"', "Data": "data/annex.json",
            "RequiredModules": ["napgallery", "napfog"]})
    shown = json.loads(tool("project", project / "data/hall.json").stdout)
    assert [Path(one).name for one in shown["dataFiles"]] == ["annex.json", "hall.json"]


def test_a_failed_change_of_the_project_changes_nothing():
    project = new_gallery()
    before = (project / "app.json").read_bytes()
    for words in (("default", project / "module/module.json"), ("default", project / "none.json"),
                  ("remove-module", "napfog"), ("add-module", "a/b"),
                  ("service-config", project / "no/such.json")):
        tool("project", project / "app.json", "title", "New", *words, status=1)
        assert (project / "app.json").read_bytes() == before, words
    tool("project", project / "app.json", "title", status=2)


def test_a_new_service_configuration_has_the_services_of_the_modules():
    app = {key: value for key, value in APP.items() if key != "ServiceConfig"}
    project = new_gallery({"gallery/app.json": app})
    assert json.loads(tool("project", project / "app.json").stdout)["serviceConfig"] == ""
    tool("project", project / "app.json", "service-config", project / "config.json")
    assert read(project / "app.json") == app | {"ServiceConfig": "config.json"}
    types = {one["Type"] for one in read(project / "config.json")["Objects"]}
    assert "nap::RenderServiceConfiguration" in types
    assert "nap::audio::AudioServiceConfiguration" not in types
    assert tool("check", "--strict", "--nap", project / "config.json").stderr == ""


def test_a_new_service_configuration_has_only_the_audio_service_of_today():
    modules = APP["RequiredModules"] + ["napaudio", "napportaudio"]
    project = new_gallery({"gallery/app.json": APP | {"RequiredModules": modules}})
    tool("project", project / "app.json", "service-config", project / "config.json")
    types = [one["Type"] for one in read(project / "config.json")["Objects"]]
    assert [one for one in types if "Audio" in one] == ["nap::audio::PortAudioServiceConfiguration"]


def test_a_service_configuration_takes_nothing_else():
    project = new_gallery()
    config = project / "config.json"
    tool("project", project / "app.json", "service-config", config)
    before = config.read_bytes()
    assert "settings of services" in tool("edit", config, "make", "box", "Box", status=1).stderr
    assert config.read_bytes() == before
    tool("edit", config, "--beyond-nap", "create", "nap::BoxMesh", "Box",
         "create", "nap::RenderServiceConfiguration", "Again")
    errors = tool("check", "--nap", config, status=1).stderr
    assert "settings of services" in errors
    assert "a second nap::RenderServiceConfiguration" in errors


def test_a_broken_module_file_is_named():
    project = new_gallery({"gallery/module/module.json": '{"RequiredModules": ['})
    assert "module/module.json" in tool("check", project / "app.json").stderr
