"""Crowds as diorama-tool dumps them, against positions that are worked out here."""

import json
import math
import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import driver
from driver import BIN, entity, find_object, scene, transform

FOLDER = tempfile.TemporaryDirectory()
PATH = Path(FOLDER.name) / "crowd.json"
UP = (0, 1, 0)
BEND = [(0, 0, 0), (4, 0, 0), (4, 0, 3), (9, 2, 5)]
SQUARE = [(0, 0, 0), (4, 0, 0), (4, 0, 4), (0, 0, 4)]
LINE = [(0, 0, 0), (10, 0, 0)]


def add(a, b, factor=1):
    return tuple(x + y * factor for x, y in zip(a, b))


def scaled(a, factor):
    return add((0, 0, 0), a, factor)


def unit(a):
    return scaled(a, 1 / math.hypot(*a))


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def xyz(a):
    return dict(zip("xyz", map(float, a)))


def spline(points, u, closed=False):
    """Catmull-Rom by the Barry-Goldman pyramid, with an open curve's ends mirrored."""
    if closed:
        padded = [points[-1], *points, *points[:2]]
    else:
        padded = [add(scaled(points[0], 2), points[1], -1), *points,
                  add(scaled(points[-1], 2), points[-2], -1)]
    first = max(0, min(int(u), len(padded) - 4))
    p, t = padded[first:first + 4], u - first

    def mix(a, b, weight):
        return add(scaled(a, 1 - weight), b, weight)

    a = [mix(p[0], p[1], t + 1), mix(p[1], p[2], t), mix(p[2], p[3], t - 1)]
    return mix(mix(a[0], a[1], (t + 1) / 2), mix(a[1], a[2], t / 2), t)


def spline_tangent(points, u, closed=False):
    return unit(add(spline(points, u + 1e-7, closed), spline(points, u, closed), -1))


def curve(points, **members):
    return {"Type": "dio::Curve", "mID": "Path", "Points": [xyz(p) for p in points], **members}


def layout(**members):
    return {"Type": "dio::CurveLayoutModule", "Curve": "Path", **members}


def group(*modules, name="Group", types=None):
    return {"Type": "dio::AgentGroupComponent", "mID": name, "Modules": list(modules),
            "AgentTypes": [{"Entity": one, "Weight": weight}
                           for one, weight in (types or {"A": 1.0}).items()]}


def write(*objects, entries=("Crowd",)):
    templates = [entity("A", transform("AXf")), entity("B", transform("BXf", y=7.0)), entity("C")]
    PATH.write_text(json.dumps({"Objects": [*templates, *objects, scene(*entries)]}, indent=1))


def tool(command, *arguments, status=0):
    return driver.tool(command, PATH, *arguments, status=status)


def dump(*options):
    return json.loads(tool("dump", *options).stdout)["entities"]


def crowd(resource, *modules, options=(), types=None):
    write(resource, entity("Crowd", group(*modules, types=types)))
    return dump(*options)[0]["children"]


def position(agent):
    return tuple(agent["world"][12:15])


def facing(agent):
    return scaled(agent["world"][8:11], -1)


def assert_near(actual, expected, tolerance=1e-4):
    actual, expected = list(actual), list(expected)
    assert len(actual) == len(expected), (actual, expected)
    for index, (one, other) in enumerate(zip(actual, expected)):
        assert math.dist(one, other) <= tolerance, (index, one, other)


def test_defaults_paths_and_the_groups_space():
    write(curve(BEND), entity("Crowd", transform("Xf", x=100.0), group(layout()), children=["A"]))
    authored, *agents = dump()[0]["children"]
    assert "agent" not in authored
    assert [(a["agent"], a["path"]) for a in agents] == [
        (i, f"/Crowd/A:{i + 1}") for i in range(10)]
    assert_near(map(position, agents), [add(spline(BEND, i / 3), (100, 0, 0)) for i in range(10)])
    assert_near(map(facing, agents), [spline_tangent(BEND, i / 3) for i in range(10)])


def test_spreading():
    agents = crowd(curve(BEND, Degree=1), layout(NumberOfAgents=7))
    assert_near(map(position, agents), [(0, 0, 0), (2, 0, 0), (4, 0, 0), (4, 0, 1.5), (4, 0, 3),
                                        (6.5, 1, 4), (9, 2, 5)])
    assert_near(map(facing, agents), [(1, 0, 0)] * 2 + [(0, 0, 1)] * 2 + [unit((5, 2, 2))] * 3)
    agents = crowd(curve(BEND, Closed=True), layout(NumberOfAgents=6))
    assert_near(map(position, agents), [spline(BEND, i * 4 / 6, True) for i in range(6)])
    assert_near(map(facing, agents), [spline_tangent(BEND, i * 4 / 6, True) for i in range(6)])
    assert_near(map(position, crowd(curve(BEND[1:]), layout(NumberOfAgents=1))), [BEND[1]])
    for closed in (False, True):
        agents = crowd(curve(BEND, Closed=closed), layout(UseCVs=True, NumberOfAgents=-4))
        assert [position(agent) for agent in agents] == BEND
    for points, members in ((BEND, {"NumberOfAgents": 0}), (BEND, {"NumberOfAgents": -1}),
                            (BEND, {"Depth": 0}), (BEND, {"Curve": ""}), ([], {}),
                            (BEND[:1], {"UseCVs": True})):
        assert crowd(curve(points), layout(**members)) == []


def test_rows_and_directions():
    up = unit((0.2, 1, 0.1))
    for kind in ("Tangent", "Normal", "Custom"):
        for sign in (1, -1):
            agents = crowd(curve(BEND), layout(
                NumberOfAgents=5, Depth=4, DepthSpace=0.5, DirectionType=kind, IdOffset=100,
                InvertDirection=sign < 0, UpVector=xyz(scaled(up, 3)), Direction=xyz((0, 0, 2))))
            assert [agent["agent"] for agent in agents] == list(range(100, 120))
            for index, agent in enumerate(agents):
                u, row = index // 4 * 3 / 4, index % 4
                tangent = spline_tangent(BEND, u)
                direction = scaled({"Tangent": tangent, "Normal": unit(cross(tangent, up)),
                                    "Custom": (0, 0, 1)}[kind], sign)
                side = unit(cross(direction, up))
                axis = side if kind == "Tangent" else direction
                assert_near([position(agent), facing(agent), agent["world"][:3]],
                            [add(spline(BEND, u), axis, (row - 1.5) * 0.5), direction, side])


def test_overrides():
    members = {"NumberOfAgents": 3, "IdOffset": 5, "TypeOverrides": [{"Id": 6, "Entity": "B"}],
               "DirectionOverrides": [{"Id": 7, "Direction": xyz((0, 0, 3))}]}
    agents = crowd(curve(LINE), layout(DirectionType="Custom", **members))
    assert [agent["path"] for agent in agents] == ["/Crowd/A:0", "/Crowd/B", "/Crowd/A:1"]
    assert_near(map(position, agents), [(0, 0, 0), (5, 0, 0), (10, 0, 0)])
    assert_near(map(facing, agents), [(1, 0, 0), (1, 0, 0), (0, 0, 1)])
    assert_near(map(facing, crowd(curve(LINE), layout(**members))), [(1, 0, 0)] * 3)


def splitmix(state, count):
    bits = (state + (count + 1) * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def draw(seed, index, purpose):
    return (splitmix(splitmix(splitmix(seed, 0), index), purpose) >> 11) / 2**53


def test_chance_is_fixed_by_the_seed():
    """Saved scenes depend on these very numbers."""
    jittered = layout(NumberOfAgents=401, Seed=7, RandomSpace=xyz((0.1, 0.2, 0.4)))
    types = {"A": 3.0, "B": 0.0, "C": 1.0}
    write(curve(LINE), entity("Other", group(layout(Seed=7), name="OtherGroup")),
          entity("Crowd", group(jittered, types=types)), entries=["Other", "Crowd"])
    agents = dump()[1]["children"]
    strays = [[(2 * draw(7, i, 1000001 + axis) - 1) * reach
               for axis, reach in enumerate((0.1, 0.2, 0.4))] for i in range(401)]
    assert_near(map(position, agents), [add((i / 40, 0, 0), s) for i, s in enumerate(strays)])
    assert [a["id"] for a in agents] == ["AC"[draw(7, i, 1000000) >= 0.75] for i in range(401)]
    assert 75 < Counter(agent["id"] for agent in agents)["C"] < 125
    assert min(stray[2] for stray in strays) < -0.38 < 0.38 < max(stray[2] for stray in strays)


def test_degenerate_input_is_finite():
    cases = [([(0, 0, 0), (0, 5, 0)], {"DirectionType": kind}) for kind in ("Tangent", "Normal")]
    cases += [([(1, 1, 1)] * 3, {}), ([(0, 0, 0), (0, 0, 0), (2, 0, 0), (2, 0, 0)], {}),
              (LINE, {"DirectionType": "Custom", "Direction": xyz((0, 0, 0))}),
              (LINE, {"UpVector": xyz((0, 0, 0))}), ([(-3e38, 0, 0), (3e38, 0, 0)], {})]
    for points, members in cases:
        for degree in (1, 3):
            agents = crowd(curve(points, Degree=degree), layout(Depth=2, **members),
                           {"Type": "dio::CurveWalkModule"}, options=("--frames", 1))
            assert len(agents) == 20
            for agent in agents:
                assert all(map(math.isfinite, agent["world"])), (points, members)
                assert_near([agent["world"][8:11]],
                            [cross(agent["world"][:3], agent["world"][4:7])])
    agents = crowd(curve(cases[3][0], Degree=1), layout(UseCVs=True))
    assert_near(map(facing, agents), [(1, 0, 0)] * 4)


def test_dynamic_batches():
    def batches(frames, step=0.1, **members):
        options = ("--frames", frames, "--dt", step) if frames is not None else ()
        return crowd(curve(LINE), layout(
            NumberOfAgents=4, Depth=2, Dynamic=True, IdOffset=10, RandomSpace=xyz((1, 1, 1)),
            **members), options=options, types={"A": 1.0, "C": 1.0})

    timed = {"StartTime": 0.3, "Interval": 0.2, "EndTime": 0.7}
    assert batches(None) == [] and len(batches(0)) == 8
    assert [len(batches(frames, **timed)) // 8 for frames in (2, 3, 4, 5, 7, 30)] == [
        0, 1, 1, 2, 3, 3]
    assert len(batches(1, step=5, **timed)) == 24 and len(batches(5, Interval=0.0)) == 8
    assert len(batches(60, step=1 / 60, Interval=0.1)) == 88
    varied, constant = batches(10), batches(10, ConstantPattern=True, TypeOverrides=[
        {"Id": 11, "Entity": "B"}])
    assert [a["agent"] for a in varied] == [a["agent"] for a in constant] == list(range(10, 26))
    looks = [(agent["id"], agent["world"]) for agent in constant]
    assert looks[:8] == looks[8:] and looks[9][0] == "B"
    assert all(position(a) != position(b) for a, b in zip(varied, varied[8:]))


def test_grid_scatter_and_several_layouts():
    grid = {"Type": "dio::GridLayoutModule", "Columns": 3, "Rows": 2, "IdOffset": 2,
            "Spacing": {"x": 2.0, "y": 5.0}}
    agents = crowd(curve(LINE), grid, layout(NumberOfAgents=2))
    assert [agent["agent"] for agent in agents] == list(range(8))
    assert_near(map(position, agents),
                LINE + [(x, 0, z) for z in (-2.5, 2.5) for x in (-2, 0, 2)])
    write(curve(LINE), entity("Crowd", group(layout(), layout())))
    assert "several agents have the ID 0" in tool("check").stderr

    agents = crowd({"Type": "nap::BoxMesh", "mID": "Box", "Size": xyz((2, 2, 8))}, {
        "Type": "dio::ScatterLayoutModule", "Mesh": "Box", "NumberOfAgents": 900,
        "ScaleRange": {"x": 1.0, "y": 2.0}})
    faces = Counter()
    for agent in agents:
        reach = [axis / half for axis, half in zip(position(agent), (1, 1, 4))]
        face = max(range(3), key=lambda axis: abs(reach[axis]))
        assert_near([unit(agent["world"][4:7])], [[reach[i] * (i == face) for i in range(3)]])
        assert 0.999 < math.hypot(*agent["world"][:3]) < 2.001
        faces[face] += 1
    assert 350 < faces[0] < 450 and 350 < faces[1] < 450 and 70 < faces[2] < 130


def point_after(points, distance, closed=False):
    """By adding up short chords."""
    previous = points[0]
    for step in range(1, 100000):
        point = spline(points, step / 5000, closed)
        distance -= math.dist(previous, point)
        if distance <= 0:
            return add(point, unit(add(point, previous, -1)), distance)
        previous = point


def test_even_spacing():
    agents = crowd(curve([(0, 0, 0), (1, 0, 0), (1, 0, 7)], Degree=1),
                   layout(NumberOfAgents=5, EvenSpacing=True))
    assert_near(map(position, agents), [(0, 0, 0), (1, 0, 1), (1, 0, 3), (1, 0, 5), (1, 0, 7)])
    for closed in (False, True):
        points = [spline(BEND, i / 1000, closed) for i in range(4001 if closed else 3001)]
        gap = sum(map(math.dist, points, points[1:])) / (5 if closed else 4)
        agents = crowd(curve(BEND, Closed=closed), layout(NumberOfAgents=5, EvenSpacing=True))
        assert_near(map(position, agents[1:4]),
                    [point_after(BEND, i * gap, closed) for i in (1, 2, 3)], 2e-3)
    agents = crowd(curve([(1, 2, 3)] * 3), layout(NumberOfAgents=3, EvenSpacing=True))
    assert_near(map(position, agents), [(1, 2, 3)] * 3)


def test_rings_and_grids_from_a_corner():
    ring = {"Type": "dio::RingLayoutModule", "NumberOfAgents": 4, "Radius": 3.0,
            "Direction": xyz((0, 0, -1))}
    around = [(0, 0, 3), (3, 0, 0), (0, 0, -3), (-3, 0, 0)]
    agents = crowd(curve([]), ring)
    assert_near(map(position, agents), around)
    assert_near(map(facing, agents), [scaled(point, -1 / 3) for point in around])
    agents = crowd(curve([]), ring | {"NumberOfAgents": 3, "Arc": 180.0, "TurnAlong": False})
    assert_near(map(position, agents), around[:3])
    assert_near(map(facing, agents), [(0, 0, -1)] * 3)
    agents = crowd(curve([]), ring | {"NumberOfAgents": 1, "Arc": 90.0})
    assert_near(map(position, agents), around[:1])
    assert crowd(curve([]), ring | {"NumberOfAgents": -1}) == []

    agents = crowd(curve([]), {"Type": "dio::GridLayoutModule", "Columns": 2, "Rows": 2,
                               "Centered": False, "UpVector": xyz((0, -1, 0))})
    assert_near(map(position, agents), [(x, 0, z) for z in (0, 1) for x in (0, 1)])
    assert_near([agent["world"][4:7] for agent in agents], [(0, -1, 0)] * 4)


def test_following_at_a_steady_speed():
    def follow(resource, frames, **members):
        write(resource, entity("Crowd", transform("Xf", y=9.0), {
            "Type": "dio::FollowCurveComponent", "Curve": "Path", "Speed": 2.0, **members}))
        return dump("--frames", frames, "--dt", 0.25)[0]

    for frames in (1, 7, 13, 24):
        assert_near([position(follow(curve(BEND), frames))], [point_after(BEND, frames / 2)], 1e-3)
    square = curve(SQUARE, Degree=1, Closed=True)
    follower = follow(square, 40, Offset=1.0)
    assert_near([position(follower), facing(follower)], [(4, 0, 1), (0, 0, 1)])
    follower = follow(square, 2, Speed=-2.0)
    assert_near([position(follower), facing(follower)], [(0, 0, 1), (0, 0, 1)])
    assert_near([position(follow(curve(LINE), 30, Loop=False))], [LINE[1]])
    assert position(dump()[0]) == (0, 9, 0)


def test_walking():
    def walk(resource, frames, first, **members):
        return crowd(resource, first, {"Type": "dio::CurveWalkModule", "Speed": 2.0, **members},
                     options=("--frames", frames, "--dt", 0.5))

    agents = walk(curve(SQUARE, Degree=1, Closed=True), 5, layout(NumberOfAgents=2, Depth=2))
    assert_near(map(position, agents), [(4.5, 0, 1), (3.5, 0, 1), (-0.5, 0, 3), (0.5, 0, 3)])
    assert_near(map(facing, agents), [(0, 0, 1)] * 2 + [(0, 0, -1)] * 2)
    three = layout(NumberOfAgents=3)
    for at_end, expected in (("Loop", [6, 1, 6]), ("Stop", [6, 10, 10]), ("Vanish", [6])):
        agents = walk(curve(LINE), 6, three, AtEnd=at_end)
        assert_near(map(position, agents), [(x, 0, 0) for x in expected])
    stream = walk(curve(LINE), 41, layout(NumberOfAgents=1, Dynamic=True), AtEnd="Vanish")
    assert [agent["agent"] for agent in stream] == [16, 17, 18, 19, 20]
    assert_near(map(position, stream), [(x, 0, 0) for x in (9, 7, 5, 3, 1)])
    grid = {"Type": "dio::GridLayoutModule", "Columns": 1, "Rows": 2}
    assert_near(map(position, walk(curve([(-5, 0, 0), (5, 0, 0)]), 2, grid, Curve="Path")),
                [(2, 0, -0.5), (2, 0, 0.5)])


def assert_refused_cheaply(message, *options):
    """Five million entities would take gigabytes."""
    process = subprocess.Popen([BIN / "diorama-tool", "dump", PATH, *options],
                               stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    report = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert f"{PATH}:" in report and message in report, report
    assert usage.ru_maxrss < 250_000 and (options or process.returncode == 1), (usage, status)


def test_too_many_are_refused_before_memory_is_spent():
    for members in ({"NumberOfAgents": 5_000_000},
                    {"NumberOfAgents": 2**31 - 1, "Depth": 2**31 - 1}):
        write(curve(LINE), entity("Crowd", group(layout(**members))))
        assert_refused_cheaply("limit of 5000000")
    write(curve(LINE), entity("Big", children=["A"] * 99),
          entity("Crowd", group(layout(NumberOfAgents=50_001), types={"Big": 1.0})))
    assert_refused_cheaply("limit of 5000000")
    write(curve(LINE), entity("Crowd", group(layout(NumberOfAgents=10_000))),
          entries=["Crowd"] * 501)
    assert_refused_cheaply("crowds together")
    write(curve(LINE), entity("Inner", group(layout(NumberOfAgents=3000), name="InnerGroup")),
          entity("Crowd", group(layout(NumberOfAgents=3000), types={"Inner": 1.0})))
    assert_refused_cheaply("limit of 5000000")
    for dynamic in (False, True):
        write(curve(LINE), entity("Holder", children=["Crowd"]),
              entity("Crowd", group(layout(Dynamic=dynamic), types={"Holder": 1.0})))
        assert_refused_cheaply("hold their own crowd")
    write(curve(LINE), entity("Crowd", group(layout(
        Dynamic=True, TypeOverrides=[{"Id": 3, "Entity": "Crowd"}]))))
    assert_refused_cheaply("hold their own crowd")
    write(curve(LINE), entity("Crowd", group(layout(Dynamic=True, NumberOfAgents=6000000))))
    assert_refused_cheaply("limit of 5000000")
    write(curve(LINE), entity("Crowd", group(layout(Dynamic=True, Interval=1e-12))))
    assert_refused_cheaply("no more agents are made", "--frames", "3")
    write(curve(LINE, Degree=2), entity("Crowd", group(layout())))
    assert_refused_cheaply("Degree must be 1 or 3")


def test_baking():
    scatter = {"Type": "dio::ScatterLayoutModule", "Mesh": "Ball", "IdOffset": 50,
               "ScaleRange": {"x": 0.5, "y": 2.0}}
    write(curve(BEND), {"Type": "nap::SphereMesh", "mID": "Ball"}, entity(
        "Crowd", transform("Xf", z=3.0),
        group(layout(Depth=3), scatter, types={"A": 1.0, "B": 1.0, "C": 1.0}), children=["B"]),
        entries=["Crowd", "Crowd"])
    original, before = PATH.read_text(), dump()
    tool("edit", "bake", "/Crowd:1", "undo")
    assert PATH.read_text() == original
    assert "is not a crowd" in tool("edit", "bake", "/Crowd:1/B", status=1).stderr
    tool("edit", "bake", "/Crowd:1/Group")
    tool("check", "--strict")
    live, baked = dump()
    assert [a.get("agent") for a in live["children"]] == [
        a.get("agent") for a in before[0]["children"]]
    assert [a["id"] for a in baked["children"]] == [a["id"] for a in before[1]["children"]]
    assert_near([a["world"] for a in baked["children"]],
                [a["world"] for a in before[1]["children"]])
    assert not any("agent" in agent for agent in baked["children"])
    assert len(baked["components"]) == 1

    write(curve(LINE), entity("Crowd", group(layout(), layout(Dynamic=True))))
    tool("edit", "bake", "/Crowd")
    saved = json.loads(PATH.read_text())
    assert find_object(saved, "Crowd")["Children"] == ["A"] * 10
    assert find_object(saved, "Group")["Modules"] == [layout(Dynamic=True)]
    assert "no agents to bake" in tool("edit", "bake", "/Crowd", status=1).stderr
