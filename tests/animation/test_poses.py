"""Imported clips as diorama-tool dumps them, against poses that are worked out here."""

import json
import math
import tempfile
from pathlib import Path

from driver import entity, scene, tool, transform
from driver.clips import add_clips, channel
from driver.gltf import node, write_gltf

FOLDER = tempfile.TemporaryDirectory()
PATH, MODEL = Path(FOLDER.name) / "scene.json", Path(FOLDER.name) / "crane.gltf"
ANIMATOR = "/Crane/CraneAnimator"
QUAD = [(0, 1, "Green")]


def about_z(degrees, sign=1):
    half = math.radians(degrees) / 2
    return [0, 0, sign * math.sin(half), sign * math.cos(half)]


def write_crane(boom="Boom", *others):
    """In two seconds Swing turns the boom by 120°, to a quaternion that is spelled the long way."""
    write_gltf(MODEL, node("Crane", *others, node(boom, node("Hook", at=(2, 0, 0), parts=QUAD),
                                                  at=(0, 3, 0), parts=QUAD)))
    add_clips(
        MODEL, Swing=[channel(boom, "rotation", {0: about_z(0), 2: about_z(120, -1)})],
        Steps=[channel("Hook", "scale", {0.1: [1] * 3, 0.3: [2] * 3, 0.5: [3] * 3}, "STEP")],
        Curve=[channel("Hook", "translation", {1: [(9, 9, 9), (0, 0, 0), (3, 0, 0)],
                                               3: [(0, -3, 0), (1, 1, 1), (9, 9, 9)]},
                       "CUBICSPLINE")])


def edit(*words):
    tool("edit", PATH, *words)


def start(clip, *objects):
    write_crane()
    PATH.write_text(json.dumps({"Objects": [*objects, scene()]}))
    edit("import", MODEL, "/", "override", ANIMATOR, "Clip", json.dumps(clip))


def walk(entities):
    for one in entities:
        yield one
        yield from walk(one["children"])


def dump(frames, name):
    """The entities of that name or ID."""
    played = [] if frames is None else ["--frames", frames]
    found = walk(json.loads(tool("dump", PATH, *played).stdout)["entities"])
    return [one for one in found if name in (one["id"], one.get("name"))]


def assert_near(actual, expected):
    assert all(abs(a - b) < 1e-4 for a, b in zip(actual, expected, strict=True)), (actual, expected)


def assert_swung(frames, degrees, name="Hook", reach=2, origin=0):
    [found] = dump(frames, name)
    angle = math.radians(degrees)
    assert_near(found["world"][12:15],
                (origin + reach * math.cos(angle), 3 + reach * math.sin(angle), 0))


def test_a_clip_plays_loops_and_leaves_the_root_where_it_was_put():
    start("Swing")
    edit("override", "/Crane/CraneTransform", "Properties/Translate/x", "10")
    for frames, degrees in ((None, 0), (30, 30), (119, 119), (120, 0), (165, 45)):
        assert_swung(frames, degrees, origin=10)
    [boom] = dump(30, "Boom")
    assert_near(boom["components"][0]["properties"]["Properties"]["Rotate"].values(), (0, 0, 30))
    edit("override", ANIMATOR, "Speed", "-2", "override", ANIMATOR, "Loop", "false")
    assert_swung(15, 90, origin=10)
    assert_swung(500, 0, origin=10)


def test_steps_come_on_their_frame():
    start("Steps")
    edit("override", ANIMATOR, "Loop", "false")
    sizes = [dump(frames, "Hook")[0]["world"][0] for frames in (1, 17, 18, 29, 30, 99)]
    assert sizes == [1, 1, 2, 2, 3, 3]


def test_a_spline_is_the_bezier_curve_of_its_tangents():
    start("Curve")
    for frames in (30, 90, 150):
        points, share = [(0, 0, 0), (2, 0, 0), (1, 3, 1), (1, 1, 1)], max(frames / 60 - 1, 0) / 2
        while len(points) > 1:
            points = [[a + (b - a) * share for a, b in zip(*pair)]
                      for pair in zip(points, points[1:])]
        x, y, z = points[0]
        assert_near(dump(frames, "Hook")[0]["world"][12:15], (x, y + 3, z))


def test_an_unknown_clip_is_a_warning():
    start("Swim")
    assert "no clip named “Swim”" in tool("check", PATH).stderr
    assert_swung(30, 0)


def test_what_is_attached_follows_through_names_variants_and_exports():
    start("Swing", entity("Load", transform("LoadTransform", x=1.0)))
    edit("add-own-child", "/Crane/Boom/Hook", "Load", "name", "/Crane/Boom", "Jib",
         "name", "/Crane", "Tall")
    assert_swung(45, 45, "Load", 3)
    write_crane("Arm", node("Cabin", at=(0, 1, 0), parts=[(0, 2, "Red")]))
    assert_swung(45, 45, "Load", 3)

    start("")
    edit("variant", "Crane", "Busy", "remove", "/Crane", "add-child", "Scene", "Busy", "end",
         "override", "/Busy/CraneAnimator", "Clip", '"Swing"')
    assert_swung(20, 20)


def test_the_clip_stays_when_an_export_gains_or_loses_a_second_top_node():
    def export(*others):
        boom = node("Boom", node("Hook", at=(2, 0, 0), parts=QUAD), at=(0, 3, 0), parts=QUAD)
        write_gltf(MODEL, node("Crane", boom), *others)
        add_clips(MODEL, Swing=[channel("Boom", "rotation", {0: about_z(0), 2: about_z(120)})])

    ground = node("Ground", parts=[(0, 9, "Red")])
    start("Swing")
    export(ground)
    assert_swung(30, 30)

    PATH.write_text(json.dumps({"Objects": [scene()]}))
    edit("import", MODEL, "/", "override", "/crane/craneAnimator", "Clip", '"Swing"')
    export()
    assert_swung(30, 30)
    assert tool("check", PATH).stderr == ""


def test_a_copy_of_its_own_still_moves():
    start("Swing")
    edit("repeat", "/Crane", "make-unique", "/Crane:1", "Mine", "remove", "/Crane")
    assert_swung(30, 30)


def test_a_model_inside_its_own_kind_has_its_own_clip():
    start("Swing")
    edit("add-own-child", "/Crane/Boom/Hook", "Crane")
    outer, inner = dump(90, "Boom")
    assert_near(outer["world"][:2], (0, 1))
    assert_near(inner["world"][:2], (0, 1))


def test_agents_have_their_own_phases():
    start("Swing", entity("Crowd", {
        "Type": "dio::AgentGroupComponent", "mID": "Group", "AgentTypes": [{"Entity": "Busy"}],
        "Modules": [{"Type": "dio::GridLayoutModule", "mID": "Grid", "Columns": 8, "Rows": 5}]}))
    edit("variant", "Crane", "Busy", "add-child", "Scene", "Crowd", "end")
    whole = json.loads(PATH.read_text())
    [busy] = [one for one in whole["Objects"] if one["mID"] == "Busy"]
    [entries] = [one["Entities"] for one in whole["Objects"] if one["mID"] == "Scene"]
    busy["InstanceProperties"] = entries.pop(0)["InstanceProperties"]
    PATH.write_text(json.dumps(whole))

    def list_angles(frames):
        return [boom["components"][0]["properties"]["Properties"]["Rotate"]["z"]
                for boom in dump(frames, "Boom")]

    first, later = list_angles(1), list_angles(11)
    assert len(set(first)) == 40 and {angle // 30 for angle in first} == {0, 1, 2, 3}
    assert all(abs((b - a) % 120 - 10) < 0.01 for a, b in zip(first, later))
    assert "play their clips in step" in tool("edit", PATH, "bake", "/Crowd").stderr
