"""The command-line contract of diorama-tool."""

import json
import os
import re
import tempfile
from pathlib import Path

import driver
from driver import SOURCE, tool

MODULE = os.environ["DIORAMA_PROBE_MODULE"]
BICYCLE = SOURCE / "data/examples/bicycle/bicycle.json"
FOLDER = tempfile.TemporaryDirectory()
WHEEL = "/Bicycle/Frame/Wheel:1"


def write(text, name="scene.json"):
    path = Path(FOLDER.name) / name
    path.write_text(text)
    return path


def build(*operations):
    path = write('{"Objects": []}')
    tool("edit", path, "--module", MODULE, "create", "nap::Scene", "Scene", *operations)
    return path


def dump(path, *options):
    def walk(entities):
        for entity in entities:
            yield entity["path"], entity
            for component in entity["components"]:
                yield f"{entity['path']}/{component['id']}", component
            yield from walk(entity["children"])

    return dict(walk(json.loads(tool("dump", path, *options).stdout)["entities"]))


def test_wrong_calls_exit_with_2():
    for call in (
        [],
        ["frobnicate"],
        ["check"],
        ["check", "--nope", BICYCLE],
        ["dump", BICYCLE, BICYCLE],
        ["dump", BICYCLE, "--frames", "-1"],
        ["dump", BICYCLE, "--dt", "soon"],
        ["dump", BICYCLE, "--dt", "1/0"],
        ["edit", BICYCLE, "set", "Wheel"],
        ["edit", BICYCLE, "paint", "Wheel"],
    ):
        assert tool(*call, status=2).stderr


def test_bad_files_exit_with_1_and_a_place():
    looping = '{"Objects": [\n{"Type": "nap::Entity", "mID": "A", "Children": ["A"]}]}'
    for path, report in (
        (Path(FOLDER.name) / "missing.json", ":1:1: error: cannot read the file"),
        (Path(FOLDER.name), ":1:1: error: cannot read the file: it is a folder"),
        (write("", "empty.json"), ":1:1: error: the file is empty"),
        (write('{\n"Objects": [', "cut.json"), ":2:13: error: the text ends too early"),
        (write(looping, "loop.json"), ":2:50: error: A, Children/0: the entity contains itself"),
    ):
        for command in ("check", "dump"):
            result = tool(command, path, status=1)
            assert result.stderr.startswith(f"{path}{report}") and not result.stdout, result


def test_a_huge_file_is_refused_unread():
    path = write("", "huge.json")
    os.truncate(path, 513 << 20)
    assert "larger than the limit of 512 MiB" in tool("check", path, status=1).stderr


def test_strict_makes_warnings_errors():
    path = write('{"Objects": [{"Type": "app::Lamp", "mID": "Lämpchen"}]}')
    assert ":1:23: warning: Lämpchen, Type: unknown type “app::Lamp”" in tool(
        "check", path, LC_ALL="C"
    ).stderr
    assert ":1:23: error: " in tool("check", BICYCLE, path, "--strict", status=1).stderr
    assert dump(path) == {}


def test_nap_check():
    assert not tool("check", "--strict", BICYCLE).stderr
    reports = tool("check", "--nap", BICYCLE, status=1).stderr
    assert re.search(r"warning: Frame, InstanceProperties: NAP ignores overrides inside", reports)
    assert re.search(r"error: .*NAP does not know the type “dio::", reports)
    path = build(
        *("create", "nap::Entity", "A", "add-child", "Scene", "A", "end"),
        *("add-component", "A", "nap::RenderableMeshComponent", "Look"),
    )
    assert "Material: this is required, but empty" in tool("check", "--nap", path, status=1).stderr


def test_dump_shows_instances_and_plays():
    still, played = dump(BICYCLE), dump(BICYCLE, "--frames", "6", "--dt", "0.05")
    assert dump(BICYCLE, "--frames", "6", "--dt", "1/20") == played
    assert still["/Bicycle/Frame/Wheel:0"]["world"][12] != still[WHEEL]["world"][12]
    assert still[WHEEL]["id"] == "Wheel"
    assert played[WHEEL]["world"][:3] != still[WHEEL]["world"][:3]
    assert played[WHEEL]["world"][12:] == still[WHEEL]["world"][12:]


def test_dump_shows_defaults_and_links():
    path = build(
        *("create", "nap::Entity", "A", "add-component", "A", "test::Probe", "P"),
        *("add-child", "Scene", "A", "0", "add-child", "Scene", "A", "end"),
        *("link", "/A:0/P", "Target", "/A:1/P", "link", "/A:0/P", "Entities", "/A:1"),
        *("link", "/A:0/P", "Entities", "/A:0", "override", "/A:1/P", "Value", "-1.5"),
    )
    found = dump(path, "--module", MODULE)
    assert found["/A:0/P"]["links"] == {
        "Target": ["/A:1/P"],
        "Targets": [],
        "Entity": [],
        "Entities": ["/A:1", "/A:0"],
    }
    assert found["/A:1/P"]["links"]["Target"] == []
    assert found["/A:1/P"]["properties"]["Value"] == -1.5
    assert found["/A:1/P"]["properties"]["Color"] == {"Values": [1, 1, 1]}
    tool("--module", MODULE, "edit", path, "set", "P", "Fail", "true")
    assert "told to fail" in tool("dump", path, "--module", MODULE, status=1).stderr
    assert "cannot load the module" in tool("types", "--module", path, status=1).stderr


def test_one_value_changes_one_line():
    out = Path(FOLDER.name) / "out.json"
    tool("edit", BICYCLE, "-o", out)
    assert out.read_bytes() == BICYCLE.read_bytes()
    tool("edit", BICYCLE, "-o", out, "set", "WheelTransform", "Properties/UniformScale", "2")
    lines = zip(BICYCLE.read_text().split("\n"), out.read_text().split("\n"), strict=True)
    assert [new.strip() for old, new in lines if old != new] == ['"UniformScale": 2.0']


def test_every_operation_undoes_to_the_byte():
    part = WHEEL + "/WheelTransform"
    operations = [
        ("create", "nap::Entity", "Bell"),
        ("add-component", "Bell", "dio::LookAtComponent", "Gaze"),
        ("set", "Gaze", "Target", '""'),
        ("add-child", "Frame", "Bell", "0"),
        ("link", "/Bicycle/Frame/Bell/Gaze", "Target", WHEEL),
        ("override", part, "Properties/Scale/y", "2"),
        ("apply", part, "Properties/Scale/y"),
        ("override", part, "Properties/Scale/z", "3"),
        ("revert", part, "Properties/Scale/z"),
        ("repeat", "/Bicycle/Frame/Wheel:0"),
        ("remove", "/Bicycle/Frame/Wheel:0"),
        ("reorder", WHEEL, "0"),
        ("make-unique", "/Bicycle/Frame/Wheel:0", "Front"),
        ("move", "/Bicycle/Frame/Front", "/"),
        ("make-template", "/Front", "Stand"),
        ("rename", "Front", "Spare"),
        ("duplicate", "Stand", "Rack"),
        ("create", "nap::ResourceGroup", "Attic"),
        ("group", "Rack", "Attic"),
        ("delete", "Wheel"),
    ]
    words = [word for operation in operations for word in operation]
    done, again = Path(FOLDER.name) / "done.json", Path(FOLDER.name) / "again.json"
    tool("edit", BICYCLE, "-o", done, *words)
    found = dump(done)
    assert found["/Bicycle/Frame/Bell/Gaze"]["links"] == {"Target": ["/Stand/Spare"]}
    assert found["/Stand/Spare"]["world"][12:] == dump(BICYCLE)[WHEEL]["world"][12:]
    tool("edit", BICYCLE, "-o", again, *words, *["undo"] * len(operations))
    assert again.read_bytes() == BICYCLE.read_bytes()
    tool("edit", BICYCLE, "-o", again, *words, *["undo"] * 9, *["redo"] * 9)
    assert dump(again).keys() == found.keys()


def test_a_failed_operation_writes_nothing():
    path = write(BICYCLE.read_text())
    for operation, cause in (
        (("set", "Nobody", "Size", "1"), "no object has the ID “Nobody”"),
        (("set", "WheelTransform", "Properties/UniformScale", "big"), "is not JSON"),
        (("set", "WheelTransform", "Properties/UniformScale", '"2"'), "expected a number"),
        (("add-child", "Wheel", "Bicycle", "end"), "Wheel → Bicycle → Frame → Wheel"),
        (("add-child", "Wheel", "Ground", "7"), "must be from 0 to"),
        (("remove", "/Bicycle/Frame/Wheel"), "needs an index"),
        (("redo",), "nothing to redo"),
    ):
        result = tool("edit", path, "rename", "Sun", "Moon", *operation, status=1)
        assert re.match(rf"{re.escape(str(path))}:\d+:\d+: error: ", result.stderr), result
        assert cause in result.stderr, result
        assert path.read_bytes() == BICYCLE.read_bytes()
    assert "cannot save" in tool("edit", path, "-o", "/nowhere/a.json", status=1).stderr


def test_delete_warns_of_each_broken_link():
    path = build(
        *("create", "test::Thing", "A", "create", "test::Thing", "B", "create", "test::Thing", "C"),
        *("set", "B", "Next", '"A"', "set", "C", "Next", '"A"'),
    )
    warnings = tool("edit", path, "--module", MODULE, "delete", "A").stderr
    assert len(re.findall(r"warning: [BC], Next: the link to “A” is now broken", warnings)) == 2


def test_a_link_in_an_action_or_an_override_is_named_once():
    path = build(
        *("create", "nap::Entity", "Door", "create", "nap::Entity", "Pad"),
        *("add-component", "Pad", "nap::TransformComponent", "Pose"),
        *("add-component", "Pad", "dio::TriggerComponent", "Range"),
        *("add-component", "Pad", "dio::LookAtComponent", "Gaze"),
        *("add-child", "Scene", "Door", "end"), *("add-child", "Scene", "Pad", "end") * 2,
        *("link", "/Pad:1/Gaze", "Target", "/Door", "set", "Range", "OnEnter"),
        '[{"Type": "dio::KillAction", "mID": "Kill", "Entity": "../Door"}]',
    )
    warnings = tool("edit", path, "delete", "Door").stderr
    assert sorted(re.findall("warning: (.*?):", warnings)) == ["Gaze, Target", "Kill, Entity"]


def test_delete_and_remove_name_the_instances_that_they_affect():
    def list_affected(*operations):
        printed = tool("edit", write(BICYCLE.read_text()), *operations).stderr
        return re.findall(r"^  affects (.*)", printed, re.MULTILINE)

    rim = "Frame/Wheel:0/WheelRim, MaterialInstance/Material"
    assert list_affected("delete", "RearColor") == [rim]
    assert f"/Bicycle/{rim}" in list_affected("remove", "/Bicycle/Frame/Wheel:0")
    assert list_affected("remove", "/Bicycle") == ["/Camera/CameraFollow, Target"]
    assert not list_affected("remove", "/Camera")


def test_new_errors_are_never_silent():
    path = write(BICYCLE.read_text())
    warnings = tool("edit", path, "delete", "WheelTransform").stderr
    assert "warning: WheelRotate: it needs a nap::TransformComponent" in warnings
    assert not tool("edit", path, "rename", "WheelRotate", "Spin").stderr


def test_the_same_edit_gives_the_same_bytes():
    paths = [write(BICYCLE.read_text(), name) for name in ("a.json", "b.json")]
    for path in paths:
        tool("edit", path, "override", WHEEL + "/WheelTransform", "Properties/UniformScale", "2")
    assert paths[0].read_bytes() == paths[1].read_bytes() != BICYCLE.read_bytes()


def test_setting_inside_an_item_leaves_the_others():
    text = '{"Objects": [{"Type": "dio::Curve", "mID": "C", "Points": [{"x": 1}, {"x": 2%s}]}]}'
    path = write(text % "")
    tool("edit", path, "set", "C", "Points/1/y", "4")
    assert path.read_text() == text % ', "y": 4.0'


def test_check_looks_at_later_scenes():
    path = build(
        *("create", "nap::Entity", "A", "add-component", "A", "dio::LookAtComponent", "Gaze"),
        *("create", "nap::Scene", "Second", "add-child", "Second", "A", "end"),
        *("set", "Gaze", "Target", '"../../A"'),
    )
    assert "warning: in the scene “Second”: Gaze, Target" in tool("check", path).stderr
    tool("check", path, "--scene", "Second", status=1)


def test_files_of_older_releases_load():
    uniform = {"Type": "nap::UniformFloat", "Name": "gain", "Value": 1.0}
    objects = [
        {"Type": "nap::Shader", "mID": "Shader", "mVertShader": "a.vert"},
        {"Type": "nap::Material", "mID": "Paint", "Shader": "Shader", "Uniforms": [uniform]},
    ]
    path = write(json.dumps({"Objects": objects}))
    assert "unknown type “nap::Shader”" in tool("check", path).stderr


def test_types():
    listing = tool("types", "--module", MODULE).stdout
    assert "\ntest::Probe\n  Value: float = 0.0\n" in listing


def test_corpus_checks_without_errors():
    paths = sorted(driver.CORPUS.glob("*.json"))
    if not paths:
        raise driver.Skip("there is no corpus")
    assert ": error: " not in tool("check", *paths).stderr
