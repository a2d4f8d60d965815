"""No limit on memory or on the size of a file ends a program in a signal."""

import json
import os
import resource
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from driver import BIN, Skip, entity, example, scene, transform

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")
MIB = 1024 * 1024
SPHERES = [{"Type": "nap::SphereMesh", "mID": f"Ball{i}", "Rings": 2048, "Sectors": 2048}
           for i in range(20)]


def write(objects):
    path = Path(tempfile.mkdtemp(dir=FOLDER.name)) / "scene.json"
    path.write_text(json.dumps({"Objects": objects}))
    return path


def limited(limit, size, *arguments, program="diorama-tool"):
    """The status, the errors, and the most memory that it had in MiB."""
    if limit == resource.RLIMIT_AS and b"libasan" in (BIN / program).read_bytes():
        raise Skip("AddressSanitizer needs terabytes of addresses")
    process = subprocess.Popen([BIN / program, *map(str, arguments)], stdout=subprocess.DEVNULL,
                               stderr=subprocess.PIPE, encoding="utf-8",
                               preexec_fn=lambda: resource.setrlimit(limit, (size, size)))
    errors = process.stderr.read().replace("\N{NO-BREAK SPACE}", " ")
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, errors, usage.ru_maxrss // 1024


def within(mebibytes, *arguments):
    return limited(resource.RLIMIT_AS, mebibytes * MIB, *arguments)


def showing(meshes):
    shown = [entity(
        f"Shows{mesh['mID']}", transform(f"At{mesh['mID']}"),
        {"Type": "nap::RenderableMeshComponent", "mID": f"Draws{mesh['mID']}", "Mesh": mesh["mID"]},
    ) for mesh in meshes]
    return [*shown, scene(*(one["mID"] for one in shown))]


def tree(levels):
    """Ten times as many instances on each level."""
    return [*(entity(f"L{i}", transform(f"T{i}"), children=[f"L{i + 1}"] * 10 if i < levels else [])
              for i in range(levels + 1)), scene("L0")]


def test_a_write_past_the_limit_is_an_error():
    path = write([])
    path.write_bytes(example("bicycle").read_bytes())
    out = path.parent / "out"
    for call in (["edit", path, "rename", "Wheel", "Hoop"], ["export", path, "-o", out],
                 ["render", path, "-o", out, "--size", "200x200"]):
        status, errors, _ = limited(resource.RLIMIT_FSIZE, 512, *call)
        assert status == 1 and "File too large" in errors, (call, status, errors)
        assert os.listdir(path.parent) == ["scene.json"], call
    assert path.read_bytes() == example("bicycle").read_bytes()


def test_meshes_that_nothing_draws_are_free():
    others = [{"Type": "nap::Circle", "mID": f"Ring{i}", "Segments": 1000000} for i in range(20)]
    others += [{"Type": "nap::VisualizeNormalsMesh", "mID": "Hair", "ReferenceMesh": "Ball0"}]
    status, errors, memory = within(4000, "check", "--strict", write([*SPHERES, *others, scene()]))
    assert (status, errors) == (0, "") and memory < 100, (status, errors, memory)


def test_a_scene_that_draws_too_much_is_refused_unmade():
    path = write([*SPHERES, *showing(SPHERES)])
    for call in (["check", path], ["render", path, "-o", path.parent / "out.png"]):
        status, errors, memory = within(4000, *call)
        assert status == 1 and "would take more than 1.3 GiB" in errors, (status, errors)
        assert "may use 3.9 GiB" in errors and memory < 100, (errors, memory)


def test_an_image_too_large_for_the_memory_is_refused_unread():
    path = write([{"Type": "nap::ImageFromFile", "mID": "Huge", "ImagePath": "huge.png"}])
    Image.new("1", (7000, 7000)).save(path.parent / "huge.png")
    status, errors, memory = within(500, "check", "--strict", path)
    assert status == 1 and "would take more than 166.7 MiB" in errors and memory < 100, errors


def test_too_many_instances_for_the_memory_are_refused_unmade():
    grid = {"Type": "dio::ScatterLayoutModule", "mID": "Many", "Mesh": "Floor",
            "NumberOfAgents": 3000000}
    group = {"Type": "dio::AgentGroupComponent", "mID": "Group",
             "AgentTypes": [{"Entity": "Agent"}], "Modules": [grid]}
    crowd = [{"Type": "nap::PlaneMesh", "mID": "Floor"}, entity("Agent"),
             entity("Crowd", transform("At"), group), scene("Crowd")]
    for objects in (tree(6), crowd):
        status, errors, memory = within(500, "check", write(objects))
        assert status == 1 and "more instances than the limit of 682666" in errors, errors
        assert memory < 100, memory
    assert within(500, "check", write(tree(5)))[:2] == (0, "")


def test_memory_that_runs_out_all_the_same_is_an_error():
    """A value takes thirty times the memory of these two bytes of its text."""
    path = write([])
    path.write_text('{"Objects": [{"Type": "app::Table", "mID": "T", "Cells": [0'
                    + ",0" * 8000000 + "]}]}")
    for mebibytes in (200, 300, 400):
        status, errors, _ = within(mebibytes, "edit", path, "set", "T", "Cells/0", "1")
        assert (status, errors) == (1, "diorama-tool: error: out of memory\n"), (status, errors)
