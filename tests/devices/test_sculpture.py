"""The Sculpture example in diorama-tool, with and without --devices."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from driver import BIN, example, wait
from driver.ports import find_free_port, list_bound, oscsend

TOOL = BIN / "diorama-tool"


def tool(*arguments):
    return subprocess.run([TOOL, *map(str, arguments)], capture_output=True, text=True)


def read_core(dump):
    core = json.loads(dump)["entities"][0]["children"][0]
    return {component["id"]: component["properties"] for component in core["components"]}


def test_chime_starts_as_the_camera_comes_near():
    scene = example("sculpture")
    assert tool("check", "--strict", scene).returncode == 0
    for seconds, near in ((2, False), (10, True), (19, False)):
        result = tool("dump", scene, "--frames", seconds * 10, "--dt", 0.1)
        assert "warning" not in result.stderr and "UDP" not in result.stderr, result.stderr
        core = read_core(result.stdout)
        assert core["Chime"]["Play"] == near
        assert (core["CoreTransform"]["Properties"]["UniformScale"] > 1.01) == near


def test_devices_flag():
    assert tool("dump", example("sculpture"), "--devices").returncode == 2
    port = find_free_port()
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(shutil.copytree(example("sculpture").parent, f"{folder}/a")) / "sculpture.json"
        tool("edit", scene, "set", "Receiver", "Port", port)
        with subprocess.Popen([TOOL, "dump", scene, "--devices", "--frames", "30", "--dt", "0.1"],
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
            assert wait(lambda: list_bound(port), "the port to open") == ["0100007F"]
            oscsend(port, "/brightness", "f", "1")
            dump, messages = run.communicate()
    assert run.returncode == 0 and "warning: Controllers: There is no MIDI system" in messages
    assert read_core(dump)["CoreLight"]["Intensity"] > 7
