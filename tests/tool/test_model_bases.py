"""Models as bases: what a scene gives their nodes stays there through each export."""

import base64
import io
import json
import math
import os
import random
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from driver import entity, scene, tool, transform
from driver.gltf import node, write_gltf

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")
SIZE = "Properties/UniformScale"
RED, GREEN = (255, 0, 0), (0, 255, 0)
EYE = entity("Eye", transform("EyeXf", z=10), {
    "Type": "nap::OrthoCameraComponent", "mID": "Lens",
    "Properties": {"Mode": "Custom", "LeftPlane": -2, "RightPlane": 2, "BottomPlane": -2,
                   "TopPlane": 2}}, {"Type": "dio::LookAtComponent", "mID": "Gaze"})


def quad(name, width, *children, material="Red", **more):
    return node(name, *children, parts=[(0, width, material)], **more)


def start(*tops, **more):
    folder = Path(tempfile.mkdtemp(dir=FOLDER.name)).resolve()
    town = folder / "town.json"
    town.write_text(json.dumps({"Objects": [EYE, entity("Hat", transform("HatXf")), scene("Eye")]}))
    model = write_gltf(folder / "art/car.gltf", *tops, **more)
    assert tool("edit", town, "import", "art/car.gltf", "/").stderr == ""
    return town, model


def dump(town):
    def walk(entities):
        for one in entities:
            yield one
            yield from walk(one.get("children", []))

    return {one["path"]: one for one in walk(json.loads(tool("dump", town).stdout)["entities"])}


def get_size(instance):
    return instance["components"][0]["properties"]["Properties"].get("UniformScale", 1)


def sizes(town):
    return {path: get_size(one) for path, one in dump(town).items() if get_size(one) != 1}


def get_gaze(town):
    return dump(town)["/Eye"]["components"][2]["properties"]["Target"]


def colors(town, *places):
    tool("render", town, "-o", town.with_suffix(".png"), "--size", "64x64")
    picture = Image.open(town.with_suffix(".png")).convert("RGB")
    return [picture.getpixel((round(32 + 16 * x), 32)) for x in places]


def list_rows(town, kind):
    return {row["ID"] for one in json.loads(town.read_text())["Objects"]
            for row in one.get("dio::Seen", {}).get("Objects", {}).values() if row["Kind"] == kind}


def test_a_model_is_one_object_and_its_nodes_have_their_names():
    town, _ = start(node("Car", quad("Wheel", 1), quad("Wheel", 2), node("rig:Seat/L"),
                         node("Hat")))
    before = town.read_bytes()
    assert [one["Type"] for one in json.loads(before)["Objects"]] == [
        "dio::ImportedModel", "nap::Entity", "nap::Entity", "nap::Scene"]
    assert [one.get("name", one["id"]) for one in dump(town).values()] == [
        "Eye", "Car", "Wheel", "Wheel", "rig:Seat/L", "Hat"]
    assert "comes from the model" in tool("edit", town, "set", "RedMaterial", "Roughness", 0,
                                          status=1).stderr
    tool("edit", town, "import", "art/car.gltf", "/Eye", "undo", "-o", town)
    assert town.read_bytes() == before
    tool("edit", town, "import", "art/car.gltf", "/Car/Wheel")
    assert "/Car/Wheel/Car/Wheel2" in dump(town)
    assert "is missing" in tool("edit", town, "import", "none.glb", "/", status=1).stderr
    tool("edit", town, "remove", "/Car", "delete", "CarModel")
    assert "ImportedModel" not in town.read_text()


def test_all_stays_with_a_node_that_is_renamed_moved_and_reordered():
    town, model = start(quad("Body", 1, node("Seat", at=(0, 1, 0))), quad("Door", 2))
    tool("edit", town, "override", "/car/Door/DoorTransform", SIZE, 2,
         "override", "/car/Body/Seat/SeatTransform", SIZE, 3, "add-own-child", "/car/Body/Seat",
         "Hat", "link", "/Eye/Gaze", "Target", "/car/Door")
    write_gltf(model, quad("Roof", 4), quad("Hull", 1, quad("Gate", 2, at=(5, 0, 0)),
                                            node("Stool", at=(0, 1, 0))))
    for _ in range(2):
        assert tool("check", "--strict", town).stderr == ""
        assert sizes(town) == {"/car/Hull/Gate": 2, "/car/Hull/Stool": 3}
        assert {"/car/Roof", "/car/Hull/Stool/Hat"} <= set(dump(town))
        assert get_gaze(town).endswith("Gate")
        tool("edit", town, "set", "HatXf", "Properties/Translate/x", 1)


def test_a_skeleton_whose_bones_are_all_renamed_raises_no_doubt():
    def rig(prefix, *sides):
        return node("Rig", quad("Skin", 1), node(prefix + "Hips", *(
            node(f"{prefix}Arm{x}", node(f"{prefix}Hand{x}", at=(x, 0, 0)), at=(0, 1, 0))
            for x in sides)))

    town, model = start(rig("", 1, 2))
    tool("edit", town, "add-own-child", "/Rig/Hips/Arm2/Hand2", "Hat")
    write_gltf(model, rig("My", 2, 1))
    assert tool("check", "--strict", town).stderr == ""
    assert "/Rig/MyHips/MyArm2/MyHand2/Hat" in dump(town)


def test_parts_go_by_content_and_not_by_position():
    door, wall = (-1.5, -0.5, "Red"), (0.5, 1.5, "Green")
    town, model = start(node("House", parts=[door]))
    tool("edit", town, "override", "/House/HouseRenderer", "Visible", "false")
    for parts in ([door, wall], [wall, door], [wall, (-1.75, -0.5, "Red")]):
        write_gltf(model, node("House", parts=parts))
        hidden, shown = colors(town, -1, 1)
        assert hidden != RED and shown == GREEN
        tool("edit", town, "repeat", "/Eye", "remove", "/Eye:1")
    tool("edit", town, "revert", "/House/HouseRenderer", "Visible")
    assert colors(town, -1, 1) == [RED, GREEN]


def test_a_second_node_at_the_top_comes_and_goes():
    house = quad("House", 1, quad("Door", 2))
    town, model = start(house)
    tool("edit", town, "override", "/House/HouseTransform", SIZE, 2, "override",
         "/House/Door/DoorTransform", SIZE, 3,
         "override", "/House/HouseRenderer", "Visible", "false")
    for tops in ([house, quad("Tree", 3)], [house], [house, quad("Bush", 4)]):
        write_gltf(model, *tops)
        assert tool("check", "--strict", town).stderr == ""
        assert sizes(town) == {"/car": 2, "/car/House/Door": 3}
        assert not dump(town)["/car/House"]["components"][1]["properties"]["Visible"]
        tool("edit", town, "repeat", "/Eye", "remove", "/Eye:1")


def test_a_doubt_is_reported_and_waits_for_an_answer():
    town, model = start(node("Car", quad("Door", 1, at=(1, 0, 0)), quad("Body", 2), quad("Lid", 3)))
    tool("edit", town, "override", "/Car/Door/DoorTransform", SIZE, 2, "add-own-child", "/Car/Door",
         "Hat", "link", "/Eye/Gaze", "Target", "/Car/Door")
    write_gltf(model, node("Car", quad("Body", 2), quad("Gate", 4), quad("Flap", 5)))
    for _ in range(2):
        said = tool("check", town).stderr.splitlines()
        assert len(said) == 1 and "“Door”" in said[0] and said[0].endswith("Gate, Flap")
        assert sizes(town) == {"/Car/Door": 2} and "/Car/Door/Hat" in dump(town)
        tool("edit", town, "set", "HatXf", "Properties/Translate/x", 1)
    before, gone = town.read_bytes(), town.with_name("gone.json")
    tool("edit", town, "match-node", "Door", "Flap", "undo", "-o", town)
    assert town.read_bytes() == before
    assert "in doubt" in tool("edit", town, "match-node", "Body", "Flap", status=1).stderr
    tool("edit", town, "match-node", "Door", "/", "-o", gone)
    assert "not clear" not in tool("check", gone, status=1).stderr
    tool("edit", town, "match-node", "Door", "Flap")
    assert tool("check", "--strict", town).stderr == ""
    assert sizes(town) == {"/Car/Flap": 2} and "/Car/Flap/Hat" in dump(town)
    assert get_gaze(town).endswith("Flap") and "/Car/Door" not in dump(town)


def test_what_was_added_to_a_removed_node_stays_until_it_returns_or_is_given_up():
    town, model = start(node("Car", quad("Door", 1, at=(1, 0, 0)), quad("Body", 2), quad("Lid", 3)))
    tool("edit", town, "add-own-child", "/Car/Door", "Hat",
         "override", "/Car/Lid/LidTransform", SIZE, 2)
    write_gltf(model, node("Car", quad("Body", 2)))
    said = tool("check", town).stderr
    assert "no longer has the node “Door”" in said and "LidTransform” was removed" in said
    assert list(dump(town))[1:] == ["/Car", "/Car/Body", "/Car/Door", "/Car/Door/Hat"]
    assert dump(town)["/Car/Door"]["world"][12] == 1
    gone = town.with_name("gone.json")
    tool("edit", town, "match-node", "Door", "/", "-o", gone)
    assert "Door" not in tool("check", gone).stderr and len(dump(gone)) == 3
    tool("edit", town, "repeat", "/Eye", "remove", "/Eye:1")
    write_gltf(model, node("Car", quad("Body", 2), quad("Door", 7)))
    assert "Door" not in tool("check", town).stderr and "/Car/Door/Hat" in dump(town)


def test_exchanged_names_swap_nothing():
    town, model = start(node("Car", quad("Left", 1), quad("Right", 2)))
    tool("edit", town, "override", "/Car/Left/LeftRenderer", "Visible", "false")
    write_gltf(model, node("Car", quad("Right", 1), quad("Left", 2)))
    assert "not clear" in tool("check", town).stderr
    assert [one["components"][1]["properties"]["Visible"] for one in dump(town)["/Car"]["children"]
            ] == [True, True, False]
    tool("edit", town, "repeat", "/Eye", "remove", "/Eye:1")
    write_gltf(model, node("Car", quad("Left", 1), quad("Right", 2)))
    assert tool("check", "--strict", town).stderr == ""
    assert colors(town, 0.5) == [RED] and len(dump(town)) == 4


def test_a_missing_or_broken_model_loses_nothing():
    tops = [node("Car", quad("Door", 1))]
    town, model = start(*tops)
    tool("edit", town, "override", "/Car/Door/DoorTransform", SIZE, 2)
    for spoil, said in ((lambda: model.write_text("{"), "could not be read"),
                        (model.unlink, "is missing")):
        spoil()
        lines = tool("check", town).stderr.splitlines()
        assert len(lines) == 1 and said in lines[0]
        tool("edit", town, "repeat", "/Eye", "remove", "/Eye:1")
    write_gltf(model, *tops)
    assert sizes(town) == {"/Car/Door": 2}


def encode_png(color):
    stream = io.BytesIO()
    Image.new("RGB", (2, 2), color).save(stream, "PNG")
    return stream.getvalue()


def test_models_share_an_image_and_a_material():
    embedded = ["data:image/png;base64," + base64.b64encode(encode_png(color)).decode()
                for color in (RED, GREEN)]
    for red, green in (("red.png", "green.png"), embedded):
        town, first = start(quad("First", 1, material="Blue"))
        first.with_name("red.png").write_bytes(encode_png(RED))
        first.with_name("green.png").write_bytes(encode_png(GREEN))
        write_gltf(first, quad("First", 1, material=red))
        write_gltf(first.with_name("b.gltf"), node("Second", parts=[(-1, 0, red)]))
        tool("edit", town, "import", "art/b.gltf", "/")
        assert len(list_rows(town, "nap::ImageFromFile") | list_rows(town, "dio::ModelImage")) == 1
        assert list_rows(town, "dio::Material") == {"PaintMaterial"}
        write_gltf(first, quad("First", 1, material=green))
        assert colors(town, -0.5, 0.5) == [RED, GREEN]
        assert tool("check", "--strict", town).stderr == ""


def test_cameras_and_lights_become_components():
    lights = [{"type": "spot", "intensity": math.pi, "range": 7, "color": [1, 0, 0],
               "spot": {"innerConeAngle": math.pi / 12, "outerConeAngle": math.pi / 6}},
              {"type": "directional", "intensity": 2 * math.pi}]
    town, _ = start(
        node("Set", quad("Wall", 1), node("View", at=(1, 0, 1), camera=0),
             *(node(name, extensions={"KHR_lights_punctual": {"light": i}})
               for i, name in enumerate(["Lamp", "Sun"]))),
        cameras=[{"type": "perspective", "perspective": {"yfov": math.pi / 6, "znear": 0.5}}],
        extensions={"KHR_lights_punctual": {"lights": lights}})
    view, lamp, sun = (dump(town)[f"/Set/{name}"]["components"][1]["properties"]
                       for name in ("View", "Lamp", "Sun"))
    assert (view["Properties"]["FieldOfView"], view["Properties"]["NearClippingPlane"]) == (30, 0.5)
    assert (lamp["Angle"], lamp["Falloff"], lamp["Range"], sun["Intensity"]) == (60, 0.5, 7, 2)
    tool("edit", town, "reorder", "/Set", 0)
    assert colors(town, 0.5) == [RED], "the scene's own camera still shows it"
    assert abs(lamp["Intensity"] / (1 + lamp["Attenuation"] * 2 ** 2) - 1 / 2 ** 2) < 0.001


def test_photometric_lights_are_as_bright_as_they_were_made():
    sun = {"type": "directional", "intensity": 683 * 2 * math.pi}
    town, _ = start(
        node("Set", quad("Wall", 1), node("Sun", extensions={"KHR_lights_punctual": {"light": 0}})),
        extensions={"KHR_lights_punctual": {"lights": [sun]}})
    assert abs(dump(town)["/Set/Sun"]["components"][1]["properties"]["Intensity"] - 2) < 1e-5


def test_save_as_move_file_and_export():
    town, model = start(quad("Car", 1, material="Blue"))
    model.with_name("red.png").write_bytes(encode_png(RED))
    write_gltf(model, quad("Car", 1, material="red.png"))
    moved = town.parent / "levels/moved.json"
    moved.parent.mkdir()
    assert tool("edit", town, "-o", moved).stderr == ""
    assert tool("edit", moved, "move-file", "../art/car.gltf", "../art/van.gltf").stderr == ""
    assert "would no longer find" in tool("edit", moved, "move-file", "../art/red.png", "red.png",
                                          status=1).stderr
    tool("export", moved, "-o", town.parent / "out")
    shutil.rmtree(model.parent)
    assert tool("check", "--strict", town.parent / "out/moved.json").stderr == ""
    assert colors(town.parent / "out/moved.json", 0.5) == [RED]


def test_export_for_nap_writes_the_meshes_and_textures():
    red = "data:image/png;base64," + base64.b64encode(encode_png(RED)).decode()
    town, model = start(node("Car", node("Door", at=(-2, 0, 0), parts=[(0.5, 1.5, red)]),
                             quad("Door", 1.5, material="Green")))
    out = town.parent / "out"
    said = tool("export", town, "-o", out, "--nap").stderr
    assert "NAP has no dio::Model" not in said and "missing" not in said, said
    shutil.rmtree(model.parent)
    assert "dio::" not in (out / "town.json").read_text()
    tool("check", "--nap", out / "town.json")
    assert colors(out / "town.json", -1, 1) == [RED, GREEN]


def test_a_material_of_its_own_stays_through_exports():
    town, model = start(node("Car", quad("Door", 1)))
    tool("edit", town, "own-material", "RedMaterial", "Mine", "set", "Mine", "BaseColor",
         '{"Values": [0, 1, 0]}', "rename", "Mine", "Paint")
    write_gltf(model, node("Car", quad("Gate", 1), node("Lid", parts=[(-1, 0, "Red")])))
    assert colors(town, -0.5, 0.5) == [GREEN, GREEN]
    assert tool("check", "--strict", town).stderr == ""
    tool("edit", town, "delete", "Paint", "set", "CarModel", "Materials", "[]", "-o",
         town.with_name("back.json"))
    assert colors(town.with_name("back.json"), 0.5) == [RED]
    write_gltf(model, node("Car", quad("Gate", 1, material="Blue")))
    assert "no “RedMaterial” for “Paint” to replace" in tool("check", town).stderr


def test_a_model_can_be_copied_and_moved_between_files():
    town, model = start(node("Car", quad("Door", 1)))
    tool("edit", town, "variant", "Car", "Taxi", "add-child", "Scene", "Taxi", "end", "override",
         "/Taxi/Door/DoorTransform", SIZE, 2, "make-unique", "/Car", "Mine",
         "move-to-library", "Taxi", "parts.json")
    write_gltf(model, node("Car", quad("Gate", 1), quad("Lid", 2)))
    assert tool("check", "--strict", town).stderr == ""
    assert [path.split("/")[2].split("@")[0] for path in sizes(town)] == ["Gate"]


def test_a_library_brings_its_models():
    parts, model = start(node("Car", quad("Door", 1), quad("Lid", 2)))
    town = parts.with_name("user.json")
    town.write_text(json.dumps({"Objects": [scene()]}))
    tool("edit", parts, "variant", "Car", "Taxi")
    tool("edit", town, "use", "town.json", "Taxi", "/",
         "override", "/Taxi/Door/DoorTransform", SIZE, 2)
    write_gltf(model, node("Car", quad("Lid", 2, quad("Gate", 1))))
    assert sizes(town) == {"/Taxi/Lid/Gate": 2}
    model.unlink()
    assert "is missing" in tool("check", town).stderr


def test_sides_that_have_seen_different_exports_merge():
    base, model = start(node("Car", quad("Door", 1), quad("Lid", 2)))
    ours, theirs = base.with_name("ours.json"), base.with_name("theirs.json")
    tool("edit", base, "override", "/Car/Door/DoorTransform", SIZE, 2, "-o", ours)
    write_gltf(model, node("Car", quad("Roof", 3), quad("Lid", 2, quad("Gate", 1))))
    tool("edit", base, "override", "/Car/Roof/RoofTransform", SIZE, 3, "-o", theirs)
    for first, second in ((ours, theirs), (theirs, ours)):
        merged = base.with_name("merged.json")
        tool("merge", base, first, second, "-o", merged)
        assert sizes(merged) == {"/Car/Lid/Gate": 2, "/Car/Roof": 3}
        assert tool("check", "--strict", merged).stderr == ""


def test_a_roster_that_was_spoiled_by_hand_does_no_harm():
    town, model = start(node("Car", quad("Body", 1, quad("Door", 2)), quad("Lid", 3)))
    tool("edit", town, "add-own-child", "/Car/Body/Door", "Hat")
    write_gltf(model, node("Car", quad("Lid", 3, quad("Gate", 4))))
    luck, text = random.Random(1), town.read_text()
    for _ in range(8):
        whole = json.loads(text)
        rows = whole["Objects"][0]["dio::Seen"]["Objects"]
        ids, identities = [row["ID"] for row in rows.values()], list(rows)
        for row in luck.sample(list(rows.values()), 6):
            key = luck.choice(["Children", "Components", "Doubt", "Answer", "Root", "Kind", "Pose"])
            row[key] = luck.choice([luck.sample(ids, 3), luck.sample(identities, 2), True, "nan x",
                                    luck.choice(identities), "nap::Entity", "nap::Component"])
        town.write_text(json.dumps(whole))
        tool("edit", town)


def list_nodes(top):
    return [top] + [one for child in top["children"] for one in list_nodes(child)]


def change_at_random(luck, top, number):
    nodes = list_nodes(top)
    one = luck.choice(nodes[1:])
    parent = next(other for other in nodes if any(child is one for child in other["children"]))
    what = luck.choice(["rename", "move", "reshape", "reparent", "reorder", "add", "repaint"])
    if what == "rename":
        one["name"] = f"New{number}"
    elif what == "move":
        one["at"] = (one["at"][0], number, 0)
    elif what == "reshape":
        one["parts"] = [(-number, 1, "Red")]
    elif what == "repaint":
        one["parts"] = [(-number, 0, "Blue")] + one["parts"]
    elif what == "reorder":
        luck.shuffle(parent["children"])
    elif what == "add":
        parent["children"].insert(0, quad(f"Added{number}", number, at=(-1, number, 0)))
    else:
        parent["children"] = [child for child in parent["children"] if child is not one]
        luck.choice(list_nodes(top))["children"].append(one)


def test_random_exports_never_move_anything_to_another_node():
    """Each node is known by its x, and has a size to match and a hat."""
    first, count = map(int, os.environ.get("DIORAMA_SEEDS", "1:3").split(":"))
    n_followed = n_doubted = 0
    for seed in range(first, first + count):
        luck = random.Random(seed)
        top = quad("Car", 50)
        for x in range(2, 9):
            luck.choice(list_nodes(top))["children"].append(
                node(luck.choice(["Wheel", f"N{x}", f"N{x}"]), at=(x, 0, 0),
                     parts=luck.choice([[], [(0, 1, "Red")], [(0, x, "Green")]])))
        town, model = start(top)

        def list_marked():
            found = [(path, one, one["components"][0]["properties"]["Properties"]["Translate"]["x"])
                     for path, one in dump(town).items() if path.startswith("/Car/")]
            return [each for each in found if each[1]["id"] != "Hat"]

        tool("edit", town, *(word for path, one, x in list_marked() for word in (
            "override", f"{path}/{one['components'][0]['id']}", SIZE, x,
            "add-own-child", path, "Hat")))
        for export in range(3):
            for step in range(3):
                change_at_random(luck, top, 100 + 3 * export + step)
            write_gltf(model, top)
            said = tool("check", town).stderr
            kept = []
            for path, one, x in list_marked():
                has_hat = any(child["id"] == "Hat" for child in one.get("children", []))
                assert (get_size(one), has_hat) in ((x, True), (1, False)), (seed, export, path)
                kept += [x] * has_hat
            assert sorted(kept) == list(range(2, 9)) or "warning" in said, (seed, export)
            n_doubted += said.count("\n")
            n_followed += len(kept)
            tool("edit", town, "repeat", "/Eye", "remove", "/Eye:1")
    assert n_doubted < n_followed / 5, (n_doubted, n_followed)
