"""Files that use other files."""

import json
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from driver import entity, find_object, scene, tool, transform

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")
X = "Properties/Translate/x"


def write(path, *objects):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"Objects": list(objects)}, indent=4))
    return path


def part(name, *children):
    return entity(name, transform(name + "Xf"), children=children)


def start(*own, writable=True):
    """A town whose cart, from lib/parts.json, has its two wheels at 1 and 2."""
    folder = Path(tempfile.mkdtemp(dir=FOLDER.name)).resolve()
    parts = write(folder / "lib/parts.json", part("Wheel"), part("Seat"), part("Spare"),
                  part("Cart", "Wheel", "Wheel", "Seat"), scene("Cart"))
    if not writable:
        parts.chmod(0o444)
    town = write(folder / "town.json", *own, scene())
    said = tool("edit", town, "use", "lib/parts.json", "Cart", "/").stderr
    assert ("followed by name" in said) != writable
    parts.chmod(0o644)
    tag = "@parts" if own else ""
    tool("edit", town, "override", f"/Cart/Wheel{tag}:0/WheelXf{tag}", X, 1,
         "override", f"/Cart/Wheel{tag}:1/WheelXf{tag}", X, 2)
    return town, parts


def list_instances(path, **options):
    def walk(entities):
        for one in entities:
            yield one
            yield from walk(one.get("children", []))

    return list(walk(json.loads(tool("dump", path, **options).stdout)["entities"]))


def places(path):
    return {one["path"]: one["components"][0]["properties"]["Properties"]["Translate"]["x"]
            for one in list_instances(path)}


def test_only_what_is_needed_is_borrowed_and_nothing_is_copied():
    town, parts = start()
    assert places(town) == {"/Cart": 0, "/Cart/Wheel:0": 1, "/Cart/Wheel:1": 2, "/Cart/Seat": 0}
    assert [one["Type"] for one in json.loads(town.read_text())["Objects"]] == [
        "dio::Library", "nap::Scene"]
    assert "no object has the ID" in tool("edit", town, "set", "SpareXf", X, 1, status=1).stderr
    tool("edit", parts, "set", "SeatXf", X, 5)
    assert places(town)["/Cart/Seat"] == 5
    assert tool("check", "--strict", town).stderr == ""


def test_a_second_use_and_an_undo_leave_the_bytes():
    town, parts = start()
    before = town.read_bytes(), parts.read_bytes()
    tool("edit", town, "use", parts, "Spare", "/Cart/Seat", "undo", "-o", town)
    assert (town.read_bytes(), parts.read_bytes()) == before
    tool("edit", town, "use", parts, "Spare", "/Cart/Wheel:1")
    assert [path for path in places(town) if "Spare" in path] == ["/Cart/Wheel:1/Spare"]


def test_a_closed_file_follows_renames_moves_and_orders():
    town, parts = start()
    before = town.read_bytes()
    tool("edit", parts, "reorder", "/Cart/Wheel:1", 0, "rename", "Wheel", "Tyre")
    tool("edit", parts, "rename", "Seat", "Wheel", "move", "/Cart/Tyre:1", "/Cart/Wheel",
         "rename", "Cart", "Wagon", "rename", "WheelXf", "TyreXf")
    assert places(town) == {"/Wagon": 0, "/Wagon/Tyre": 2, "/Wagon/Wheel": 0,
                            "/Wagon/Wheel/Tyre": 1}
    assert tool("check", "--strict", town).stderr == ""
    assert town.read_bytes() == before


def test_an_override_stays_on_its_item_of_an_array():
    town, parts = start()
    text = json.loads(parts.read_text())
    find_object(text, "Seat")["Components"].append(
        {"Type": "app::Tune", "mID": "Tune", "Notes": [1.5, 2.5, 3.5]})
    parts.write_text(json.dumps(text))
    tool("edit", town, "override", "/Cart/Seat/Tune", "Notes/1", 9.5)
    for notes, expected in (([0.5, 3.5, 1.5, 2.5], [0.5, 3.5, 1.5, 9.5]),
                            ([1.5, 7.5, 3.5], [1.5, 9.5, 3.5]),
                            ([2.5, 3.5], [9.5, 3.5]),
                            ([1.5, 3.5], [1.5, 3.5])):
        tool("edit", parts, "set", "Tune", "Notes", notes)
        assert list_instances(town)[-1]["components"][1]["properties"]["Notes"] == expected


def test_an_older_library_is_followed_back():
    town, parts = start()
    old, expected = parts.read_bytes(), places(town)
    tool("edit", parts, "move", "/Cart/Wheel:0", "/Cart/Seat", "rename", "Seat", "Bench")
    tool("edit", town, "create", "nap::Entity", "Other")
    assert "Bench" in town.read_text()
    parts.write_bytes(old)
    assert places(town) == expected


def test_what_a_library_removes_leaves_an_orphan_or_a_stand_in():
    town, parts = start()
    tool("edit", parts, "remove", "/Cart/Wheel:0")
    assert places(town)["/Cart/Wheel"] == 2
    assert "was removed" in tool("check", town).stderr
    tool("edit", parts, "delete", "Cart")
    assert "no longer has “Cart”" in tool("check", town, status=1).stderr


def test_a_missing_library_keeps_every_override():
    town, parts = start()
    expected, text = places(town), parts.read_bytes()
    parts.unlink()
    said = tool("check", town, status=1).stderr
    assert said.count("\n") == 1 and "lib/parts.json" in said and "town.json:6:" in said
    tool("edit", town, "override", "/Cart/Seat/SeatXf", X, 3,
         "repeat", "/Cart", "remove", "/Cart:0")
    parts.write_text("{")
    assert "parts.json:1:2" in tool("check", town, status=1).stderr
    parts.with_name("moved.json").write_bytes(text)
    tool("edit", town, "set", "PartsLibrary", "Path", '"lib/moved.json"')
    assert places(town) == expected | {"/Cart/Seat": 3}


def test_a_damaged_record_is_no_crash():
    town, _ = start()
    text = json.loads(town.read_text())
    seen = find_object(text, "PartsLibrary")["dio::Seen"]
    seen["Moves"], seen["Objects"]["odd"] = {"a": 1, "b": {"From": "/", "To": "//"}}, [1]
    for row in seen["Objects"].values():
        if "Children" in row:
            row.update(ChildIdentities=[1], Base=2)
    town.write_text(json.dumps(text))
    assert list(places(town).values()) == [0, 1, 2, 0]


def test_a_library_that_cannot_be_written_is_followed_by_name():
    town, parts = start(writable=False)
    assert "dio::Identities" not in parts.read_text()
    tool("edit", parts, "reorder", "/Cart/Seat", 0)
    assert list(places(town).values()) == [0, 0, 1, 2]
    tool("edit", parts, "add-child", "Cart", "Wheel", 0)
    assert "does not say which is which" in tool("check", town).stderr
    assert set(places(town).values()) == {0}


def test_a_library_that_was_edited_by_hand_is_followed_by_name():
    town, parts = start()
    text = json.loads(parts.read_text())
    find_object(text, "Cart")["Children"] = ["Seat", "Wheel", "Spare", "Wheel"]
    for kept in (text, {"Objects": text["Objects"]}):
        parts.write_text(json.dumps(kept))
        assert list(places(town).values()) == [0, 0, 1, 0, 2]
        assert tool("check", "--strict", town).stderr == ""


def test_ids_that_clash_stay_apart():
    town, parts = start(entity("Wheel", transform("WheelXf", x=9.0)))
    other = shutil.copy(parts, parts.with_name("other.json"))
    tool("edit", other, "set", "WheelXf", X, 7)
    tool("edit", town, "add-child", "Scene", "Wheel", "end", "use", other, "Cart", "/",
         "create", "nap::Entity", "Bench")
    tool("edit", parts, "rename", "Seat", "Bench")
    assert places(town) == {
        "/Cart": 0, "/Cart/Wheel@parts:0": 1, "/Cart/Wheel@parts:1": 2, "/Cart/Bench@parts": 0,
        "/Wheel": 9, "/Cart@other": 0, "/Cart@other/Wheel@other:0": 7,
        "/Cart@other/Wheel@other:1": 7, "/Cart@other/Seat@other": 0}
    assert tool("check", "--strict", town).stderr == ""


def test_a_librarys_object_is_changed_only_there():
    town, parts = start()
    before = town.read_bytes()
    for words in (["set", "SeatXf", X, 1], ["rename", "Seat", "Bench"], ["delete", "Seat"],
                  ["remove", "/Cart/Seat"], ["add-child", "Cart", "Seat", 0],
                  ["apply", "/Cart/Wheel:0/WheelXf", X]):
        assert "belongs to the library “parts.json”" in tool("edit", town, *words, status=1).stderr
    assert "still uses" in tool("edit", town, "delete", "PartsLibrary", status=1).stderr
    assert "uses as a library" in tool("edit", town, "-o", parts, status=1).stderr
    assert town.read_bytes() == before
    tool("edit", town, "remove", "/Cart", "delete", "Cart")
    assert "Wheel" not in town.read_text()


def test_a_loop_of_files_is_refused_by_name():
    town, parts = start()
    tool("edit", town, "create", "nap::Entity", "Square")
    said = tool("edit", parts, "use", town, "Square", "/", status=1).stderr
    assert "parts.json → town.json → parts.json" in said
    said = tool("edit", town, "use", town, "Square", "/", status=1).stderr
    assert "town.json → town.json" in said
    tool("edit", parts, "create", "dio::Library", "Back", "set", "Back", "Path", '"../town.json"')
    assert "town.json → parts.json → town.json" in tool("check", town, status=1).stderr


def test_libraries_nest_to_a_limit_and_are_borrowed_once():
    town, parts = start()
    yard = write(town.with_name("yard.json"), part("Yard"), scene("Yard"))
    tool("edit", yard, "use", parts, "Cart", "/Yard")
    tool("edit", town, "use", yard, "Yard", "/", "override", "/Yard/Cart/Wheel:0/WheelXf", X, 4)
    tool("edit", parts, "reorder", "/Cart/Wheel:0", 1, "rename", "Wheel", "Tyre")
    assert places(town)["/Yard/Cart/Tyre:1"] == 4 and places(town)["/Cart/Tyre:1"] == 1
    inner, name = parts, "Cart"
    for level in range(17):
        outer = write(town.with_name(f"{level}.json"), part(f"L{level}"), scene(f"L{level}"))
        tool("edit", outer, "use", inner, name, f"/L{level}")
        inner, name = outer, f"L{level}"
    assert "more than 16 levels deep" in tool("check", inner, status=1).stderr


def test_files_are_found_from_the_library_and_exported_with_it():
    town, parts = start()
    Image.new("RGB", (1, 1)).save(town.with_name("paint.png"))
    tool("edit", parts, "create", "nap::ImageFromFile", "Paint",
         "set", "Paint", "ImagePath", '"../paint.png"')
    deep = town.parent / "maps/deep/town.json"
    deep.parent.mkdir(parents=True)
    tool("edit", town, "borrow", parts, "Paint", "-o", deep)
    assert tool("check", "--strict", deep).stderr == ""
    assert "Save As" in tool("edit", deep, "move-file", parts, "parts.json", status=1).stderr
    tool("edit", deep, "move-file", parts, parts.with_name("kit.json"))
    out, expected = Path(tempfile.mkdtemp(dir=FOLDER.name)), places(deep)
    tool("export", deep, "-o", out)
    shutil.rmtree(town.parent)
    assert len(list(out.rglob("*.png"))) == 1
    assert tool("check", "--strict", out / "town.json").stderr == ""
    assert places(out / "town.json") == expected


def test_a_part_moves_out_into_a_library():
    town, parts = start()
    Image.new("RGB", (1, 1)).save(town.with_name("paint.png"))
    tool("edit", town, "make-template", "/Cart", "Stall", "make", "box", "Spare",
         "add-child", "Stall", "Spare", "end", "create", "nap::ImageFromFile", "Paint",
         "set", "Paint", "ImagePath", '"paint.png"')
    before, expected = town.read_bytes(), tool("dump", town).stdout
    tool("edit", town, "move-to-library", "Stall", "lib/stalls.json", "undo", "-o", town)
    assert town.read_bytes() == before
    stalls = parts.with_name("stalls.json")
    assert "/Stall/Cart/Seat" in places(stalls)
    # The library has a “Spare” already.
    tool("edit", town, "move-to-library", "Stall", parts, "move-to-library", "Paint", parts)
    assert tool("dump", town).stdout == expected
    assert {one["Type"] for one in json.loads(town.read_text())["Objects"]} == {
        "dio::Library", "nap::Scene"}
    assert find_object(json.loads(parts.read_text()), "Paint")["ImagePath"] == "../paint.png"
    assert tool("check", "--strict", town).stderr + tool("check", "--strict", parts).stderr == ""


def branch(path, name, *words):
    copy = shutil.copy(path, path.with_name(name))
    tool("edit", copy, *words)
    return copy


def test_a_merge_does_not_depend_on_the_library_on_the_disk():
    town, parts = start()
    old = parts.read_bytes()
    ours = branch(town, "ours.json", "override", "/Cart/Wheel:0/WheelXf", X, 5)
    tool("edit", parts, "add-child", "Cart", "Wheel", 0, "rename", "Wheel", "Tyre")
    theirs = branch(town, "theirs.json", "override", "/Cart/Tyre:0/WheelXf", X, 6)
    new = parts.read_bytes()
    parts.write_bytes(old)
    tool("merge", town, ours, theirs, "-o", ours)
    parts.write_bytes(new)
    assert list(places(ours).values()) == [0, 6, 5, 2, 0]
    lines = tool("diff", theirs, ours, status=1).stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["changed"]


def test_a_merged_library_keeps_the_identities_of_both_sides():
    town, parts = start()
    ours = branch(parts, "ours.json", "rename", "Wheel", "Tyre", "add-child", "Cart", "Spare", 0)
    theirs = branch(parts, "theirs.json", "rename", "Cart", "Wagon", "rename", "WheelXf", "Pose")
    tool("merge", parts, ours, theirs, "-o", parts)
    assert places(town) == {"/Wagon": 0, "/Wagon/Spare": 0, "/Wagon/Tyre:0": 1, "/Wagon/Tyre:1": 2,
                            "/Wagon/Seat": 0}


def test_a_change_to_what_the_other_side_moved_out_is_a_conflict():
    town, _ = start(part("Wheel"))
    ours = branch(town, "ours.json", "move-to-library", "Wheel", "wheels.json")
    theirs = branch(town, "theirs.json", "add-component", "Wheel", "nap::RotateComponent", "Spin")
    tool("merge", town, ours, theirs, "-o", ours, status=1)
    assert "Spin" in ours.read_text()


def test_a_file_for_nap_takes_no_library():
    town, parts = start()
    write(town.with_name("data.json"), scene())
    town.with_name("app.json").write_text(json.dumps(
        {"Type": "nap::ProjectInfo", "mID": "Project", "Data": "data.json"}))
    said = tool("edit", town.with_name("data.json"), "use", parts, "Cart", "/", status=1).stderr
    assert "for NAP" in said
