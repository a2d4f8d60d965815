"""Variants and the differences of single instances, through diorama-tool."""

import json
import tempfile
from pathlib import Path

from driver import entity, find_object, scene, tool, transform

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")
X, Y = "Properties/Translate/x", "Properties/Translate/y"
ROTATE = "nap::RotateComponent"


def write(objects, name="yard.json", folder=None):
    path = (folder or Path(tempfile.mkdtemp(dir=FOLDER.name))) / name
    path.write_text(json.dumps({"Objects": objects}, indent=4))
    return path


def parts():
    return [entity("Cart", transform("CartXf"), children=["Wheel", "Wheel"]),
            entity("Flag", transform("FlagXf")), entity("Wheel", transform("WheelXf", y=1.0))]


def yard():
    """Two carts, and a lamp that looks at the last wheel."""
    gaze = {"Type": "dio::LookAtComponent", "mID": "Gaze", "Target": "../Cart:1/Wheel:1"}
    return write(parts() + [entity("Lamp", transform("LampXf"), gaze),
                            scene("Cart", "Cart", "Lamp")])


def variant(name, base, **members):
    return {"Type": "dio::Variant", "mID": name, "Base": base, **members}


def instances(path):
    """By their paths."""
    def walk(entities):
        for one in entities:
            yield one["path"], one
            yield from walk(one["children"])

    return dict(walk(json.loads(tool("dump", path).stdout)["entities"]))


def components(instance):
    return [component["id"] for component in instance["components"]]


def position(instance):
    return instance["world"][12:15]


def gaze(path):
    return instances(path)["/Lamp"]["components"][1]["links"]["Target"]


def edit(path, words):
    """Also checks that undoing it all gives the same bytes."""
    before, operations = path.read_bytes(), [one.split() for one in words.split(";")]
    words = [word for operation in operations for word in operation]
    tool("edit", path, *words, *["undo"] * len(operations))
    assert path.read_bytes() == before
    return tool("edit", path, *words)


def test_one_instance_differs():
    path = yard()
    original, plain = path.read_text(), instances(path)
    edit(path, f"name /Cart:1/Wheel:1 Spare; add-own-component /Cart:1/Wheel:1 {ROTATE} Spin;"
               "add-own-child /Cart:1 Flag; remove-own /Cart:1/Wheel:0")
    now = instances(path)
    assert set(now) == set(plain) - {"/Cart:1/Wheel:0"} | {"/Cart:1/Flag"}
    assert now["/Cart:0"] == plain["/Cart:0"]
    assert components(now["/Cart:1/Wheel:1"]) == ["WheelXf", "Spin"]
    assert now["/Cart:1/Wheel:1"]["name"] == "Spare"
    assert gaze(path) == ["/Cart:1/Wheel:1"]
    assert tool("check", "--strict", path).stderr == ""

    edit(path, "revert-own /Cart:1/Wheel:1; revert-own /Cart:1")
    assert path.read_text() == original


def test_a_link_to_what_is_dropped_mends():
    path = yard()
    assert "Gaze" in edit(path, "remove-own /Cart:1/Wheel:1").stderr
    assert "Gaze" in tool("check", path, status=1).stderr
    tool("edit", path, "revert-own", "/Cart:1")
    assert gaze(path) == ["/Cart:1/Wheel:1"]


def test_a_link_of_a_swapped_child_outlasts_an_override_for_its_equals():
    gaze = {"Type": "dio::LookAtComponent", "mID": "Gaze", "Target": "../Post"}
    aim = {"TargetComponent": "./Gaze", "TargetAttributes": [{"Path": "Target", "Value": {
        "Type": "dio::InstancePropertyValue", "mID": "Aim", "Value": "../Flag"}}]}
    path = write([
        entity("Eye", transform("EyeXf"), gaze), entity("Post", transform("PostXf")),
        entity("Flag", transform("FlagXf")), variant("Squint", "Eye", InstanceProperties=[aim]),
        entity("Cart", children=["Eye", "Post", "Flag"]),
        variant("Van", "Cart", ChangedChildren=[{"Child": "./Eye", "Entity": "Squint"}]),
        entity("Bus", children=["Eye"] * 5 + ["Post"]), scene("Cart", "Cart", "Van", "Bus")])
    edit(path, "make-template /Bus/Post Stop")
    reached = {key: one["components"][1]["links"]["Target"]
               for key, one in instances(path).items() if "Gaze" in components(one)}
    assert reached["/Van/Squint"] == ["/Van/Flag"]
    assert reached["/Cart:1/Eye"] == ["/Cart:1/Post"]
    assert reached["/Bus/Eye:4"] == ["/Bus/Stop/Post"]


def test_applying_to_each_level():
    for level, spinning in [("Cart", ["/Cart:0/Wheel:1", "/Cart:1/Wheel:1"]),
                            ("Wheel", [f"/Cart:{i}/Wheel:{j}" for i in (0, 1) for j in (0, 1)])]:
        path = yard()
        edit(path, f"add-own-component /Cart:1/Wheel:1 {ROTATE} Spin;"
                   f"apply-own /Cart:1/Wheel:1 {level}")
        found = [key for key, one in instances(path).items() if "Spin" in components(one)]
        assert found == spinning
        assert find_object(json.loads(path.read_text()), "Scene") == scene("Cart", "Cart", "Lamp")


def test_moving_in_one_instance():
    path = yard()
    original, plain = path.read_text(), instances(path)
    edit(path, f"override /Cart:0/CartXf {X} 3; move-own /Cart:1/Wheel:1 /Cart:0/Wheel:0")
    now = instances(path)
    assert set(now) == set(plain) - {"/Cart:1/Wheel:1"} | {"/Cart:0/Wheel:0/Wheel"}
    assert position(now["/Cart:0/Wheel:0/Wheel"]) == [0, 1, 0]
    assert gaze(path) == ["/Cart:0/Wheel:0/Wheel"]

    path.write_text(original)
    edit(path, "add-own-child /Cart:0 Flag; move-own /Cart:0/Flag /Cart:1")
    assert set(instances(path)) == set(plain) | {"/Cart:1/Flag"}
    assert path.read_text().count("dio::Variant") == 1


def test_own_parts_outlast_their_instance():
    for words in ["remove /Cart:0/Wheel:0", "switch /Cart:1 Flag"]:
        path = write(parts() + [scene("Cart", "Cart")])
        edit(path, f"add-own-component /Cart:1/Wheel:0 {ROTATE} Spin")
        assert "is kept as this variant" in edit(path, words).stderr
        kept = [one for one in json.loads(path.read_text())["Objects"] if find_object(one, "Spin")]
        assert [(one["Base"], "Unnamed" in one) for one in kept] == [("Wheel", False)]

    path = write(parts() + [scene("Cart", "Cart")])
    edit(path, f"add-own-component /Cart:1/Wheel:0 {ROTATE} Spin; remove-own /Cart:1/Wheel:0")
    assert "Spin" not in path.read_text()


def test_variants_follow_their_base():
    path = yard()
    edit(path, f"add-own-child /Cart:1 Flag; override /Cart:1/Wheel:0/WheelXf {X} 2;"
               f"override /Cart:1/CartXf {X} 10; keep-as-variant /Cart:1 Float;"
               "variant Float Royal; add-child Royal Flag end; add-child Scene Royal end")
    assert gaze(path) == ["/Float/Wheel:1"]
    edit(path, f"set WheelXf {Y} 5; add-child Cart Wheel 0; rename Wheel Hoop")
    now = instances(path)
    assert [child["path"] for child in now["/Royal"]["children"]] == [
        f"/Royal/{step}" for step in ("Hoop:0", "Hoop:1", "Hoop:2", "Flag:0", "Flag:1")]
    assert position(now["/Royal/Hoop:1"]) == [2, 5, 0]
    assert position(now["/Float/Hoop:1"]) == [12, 5, 0]
    assert gaze(path) == ["/Float/Hoop:2"]
    assert "Float" in tool("edit", path, "delete", "Cart", status=1).stderr

    edit(path, "make-unique /Royal Plain")
    plain = find_object(json.loads(path.read_text()), "Plain")
    assert plain["Type"] == "nap::Entity"
    assert position(instances(path)["/Plain/Hoop:1"]) == [2, 5, 0]


def test_switching_keeps_what_fits():
    path = yard()
    edit(path, f"override /Cart:1/CartXf {X} 3; override /Cart:1/Wheel:1/WheelXf {X} 4;"
               "variant Cart Wagon; switch /Cart:1 Wagon")
    assert position(instances(path)["/Wagon/Wheel:1"]) == [7, 1, 0]
    assert gaze(path) == ["/Wagon/Wheel:1"]

    edit(path, "remove /Lamp; switch /Wagon Flag")
    assert position(instances(path)["/Flag"]) == [3, 0, 0]
    assert "WheelXf" in tool("check", path).stderr


def test_variants_of_a_library():
    library = write(parts() + [scene()], "parts.json")
    path = write([scene()], folder=library.parent)
    tool("edit", library, "variant", "Cart", "Wagon", "add-child", "Scene", "Wagon", "end",
         "name", "/Wagon/Wheel:0", "Front", "apply-own", "/Wagon/Wheel:0", "Wagon")
    tool("edit", path, "use", "parts.json", "Wagon", "/", "use", "parts.json", "Wagon", "/")
    shared = library.read_bytes()
    edit(path, f"remove-own /Wagon:0/Wheel:1; add-own-component /Wagon:0/Wheel:0 {ROTATE} Spin;"
               f"override /Wagon:0/Wheel:0/WheelXf {X} 2; keep-as-variant /Wagon:0 Barrow")
    assert "parts.json" in tool("edit", path, "name", "/Wagon/Wheel:1", "Back",
                                "apply-own", "/Wagon/Wheel:1", "Wagon", status=1).stderr
    assert library.read_bytes() == shared

    tool("edit", library, "add-child", "Cart", "Wheel", "0", "rename", "Wheel", "Hoop",
         "rename", "Wagon", "Van", "rename", "WheelXf", "HoopXf")
    now = instances(path)
    assert list(now) == ["/Barrow", "/Barrow/Hoop:0", "/Barrow/Hoop:1",
                         "/Van", "/Van/Hoop:0", "/Van/Hoop:1", "/Van/Hoop:2"]
    front = now["/Barrow/Hoop:1"]
    assert (front["name"], position(front)) == ("Front", [2, 1, 0])
    assert components(front) == ["HoopXf", "Spin"]


def test_a_library_restructures():
    library = write(parts() + [scene("Cart")], "parts.json")
    tool("edit", library, "add-child", "Cart", "Flag", "end", "set", "FlagXf", X, "4")
    path = write([scene()], folder=library.parent)
    tool("edit", path, "use", "parts.json", "Cart", "/", "name", "/Cart/Wheel:1", "Back",
         "override", "/Cart/Wheel:1/WheelXf", "Properties/Translate/z", "2",
         "add-own-component", "/Cart/Wheel:0", ROTATE, "Spin")
    tool("edit", library, "move", "/Cart/Wheel:1", "/Cart/Flag",
         "make-unique", "/Cart/Flag/Wheel", "Spare")
    spare = instances(path)["/Cart/Flag/Spare"]
    assert (spare["name"], position(spare)) == ("Back", [0, 1, 2])

    tool("edit", library, "remove", "/Cart/Wheel")
    assert "is kept as this variant" in tool("check", path).stderr
    tool("edit", path, "name", "/Cart", "Mine")
    assert "Spin" in path.read_text()


def test_a_library_deletes_what_was_dropped():
    library = write(parts() + [scene()], "parts.json")
    path = write([scene()], folder=library.parent)
    tool("edit", library, "add-component", "Cart", ROTATE, "Spin")
    tool("edit", path, "use", "parts.json", "Cart", "/",
         "remove-own", "/Cart/Spin", "remove-own", "/Cart/Wheel:1", "name", "/Cart/Wheel:0", "Left")
    tool("edit", library, "delete", "Spin", "delete", "Wheel")
    assert tool("check", "--strict", path).stderr == ""
    assert list(instances(path)) == ["/Cart"]


def test_broken_variants_are_named():
    chain = [variant(f"V{i}", f"V{i - 1}" if i else "Cart") for i in range(70)]
    for objects, words in [
        ([variant("Odd", "Gone")], ["Odd", "Gone"]),
        ([variant("Odd", "Even"), variant("Even", "Odd")], ["Odd", "Base"]),
        ([variant("Odd", "CartXf")], ["Odd", "CartXf"]),
        ([variant("Odd", "Cart", Children=["Odd"])], ["Odd"]),
        ([variant("Odd", "Cart", ChangedChildren=[{"Child": "./Wheel:1", "Entity": "Odd"}])],
         ["Odd"]),
        ([variant("Odd", "Cart", DroppedComponents=["Horn"])], ["Odd", "Horn"]),
        ([variant("Odd", "Cart", ChangedChildren=[{"Child": "./Wheel:2", "Entity": ""}])],
         ["Odd", "Wheel:2"]),
        (chain + [variant("Odd", "V69")], ["Odd", "64"]),
    ]:
        path = write(parts() + objects + [scene("Odd")])
        text, errors = path.read_text(), tool("check", path, status=1).stderr
        assert all(word in errors for word in words), errors
        assert tool("dump", path, status=1).stdout == ""
        tool("edit", path, "rename", "Flag", "Pole", "undo")
        assert path.read_text() == text


def test_a_file_for_nap_has_none():
    path = write(parts() + [scene("Cart", "Cart")])
    project = {"Type": "nap::ProjectInfo", "mID": "Info", "Title": "Yard", "Version": "1",
               "PathMapping": "", "Data": path.name, "RequiredModules": ["napscene"]}
    (path.parent / "app.json").write_text(json.dumps(project))
    text = path.read_text()
    for words in ["variant Cart Wagon", "name /Cart:0 First", "remove-own /Cart:0/Wheel:0"]:
        assert "--beyond-nap" in tool("edit", path, *words.split(), status=1).stderr
    assert path.read_text() == text
    edit(path, "switch /Cart:0 Flag")
    assert tool("check", "--nap", path).stderr == ""
