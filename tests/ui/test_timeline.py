"""The Timeline panel: keys from the inspector and the gizmo, curves, scrubbing, NAP's files."""

import base64
import json
import re

from driver import Program, find_object, scene, tool
from inspecting import Inspecting
from stage import BASICS, GREEN, Stage, block

SHEET = "Tracks and Keys"
LEFT, HEAD, ROW = 186, 40, 22  # In pixels: time 0, the ruler with the markers, and a track.


def list_keys(saved, ending):
    [track] = [track for one in saved["Objects"] for part in one.get("Components", [])
               for track in part.get("Tracks", []) if track["Property"].endswith(ending)]
    return track["Keys"]


def list_points(saved, ending):
    return [(key["Time"], key["Value"]) for key in list_keys(saved, ending)]


def at(editor, seconds, down):
    """While ten seconds are in view."""
    box = editor.find(SHEET).box
    return round(box.x + LEFT + seconds * (box.width - LEFT - 28) / 10), round(box.y + down)


def beside(stage, x):
    """Clear of the gizmo."""
    return stage.at((x - 0.3, -0.3, 0))


def test_keys_a_tangent_scrubbing_and_undo_to_the_byte():
    with Inspecting([*BASICS, block("Box", GREEN, (-2, 0, 0)), scene("Eye", "Box")]) as editor:
        original = editor.path.read_bytes()
        editor.key("alt+9")
        editor.select("Box")
        editor.press_button("Set a Key for Position")
        editor.describes("Set a Key for Position", "It has keys. Click to set one at the playhead.")
        editor.fill("Playhead in Seconds", "6")
        editor.enter("Position X", "4")
        assert list_points(editor.save(), "/x") == [(0, -2), (6, 4)]

        editor.drag(at(editor, 1, 6), at(editor, 3, 6))
        editor.shows("Position X", "1")
        stage = Stage(editor)
        stage.look_through_camera()
        stage.wait_color(beside(stage, 1), GREEN)
        assert not editor.is_modified

        # The first key's handle is flat and two seconds long. Its value is a tenth from the bottom.
        editor.click(at(editor, 0, HEAD + ROW / 2))
        editor.key("s", "c")
        height = editor.find(SHEET).box.height - HEAD
        down = HEAD + height * 1.15 / 1.3
        editor.drag(at(editor, 2, down), at(editor, 2, down - height / 1.3 / 2))
        handle = list_keys(editor.save(), "/x")[0]["Out"]
        assert abs(handle["x"] - 2) < 0.05 and abs(handle["y"] - 3) < 0.15, handle
        editor.wait(lambda: abs(float(editor.field("Position X").text) - 1 - 3 / 8 * handle["y"])
                    < 0.05, "the curve's value in the middle")
        editor.click("Show Saved Values")
        editor.shows("Position X", "-2")
        stage.wait_color(beside(stage, -2), GREEN)

        editor.key(*["ctrl+z"] * 4)
        editor.wait_modified()
        editor.save()
        assert editor.path.read_bytes() == original


def test_recording_a_gizmo_and_editing_by_keyboard():
    with Inspecting([*BASICS, block("Box", GREEN), scene("Eye", "Box")]) as editor:
        editor.key("alt+9")
        editor.select("Box")
        editor.fill("Playhead in Seconds", "2")
        editor.click("Record Keys")
        stage = Stage(editor)
        stage.look_through_camera()
        editor.key("w")
        start = stage.at(stage.on_gizmo((0, 0, 0), (0.7, 0, 0)))
        editor.drag(start, (start[0] + 40, start[1]))
        saved = editor.save()
        [(time, x)] = list_points(saved, "/x")
        assert time == 2 and x > 0.1 and list_points(saved, "/z") == [(2, 0)]
        assert find_object(saved, "Box")["Components"][0]["Properties"]["Translate"]["x"] == 0

        editor.drag(at(editor, 1, HEAD + 2), at(editor, 3, HEAD + ROW - 2))
        editor.key("ctrl+c")
        editor.fill("Playhead in Seconds", "5")
        editor.key("ctrl+v", "Return")
        editor.fill("Key Value", "7")
        editor.wait_gone("Key Value")
        editor.drag(at(editor, 5, HEAD + ROW / 2), at(editor, 6, HEAD + ROW / 2))
        editor.key("o", "m", "Down", "ctrl+Left", "Delete")
        saved = editor.save()
        assert list_points(saved, "/x") == [(2, x), (6, 7)] and not list_keys(saved, "/y")
        [timeline] = [one["Components"][0] for one in saved["Objects"] if "Show" in one["mID"]]
        assert timeline["Loop"] and timeline["LoopEnd"] == timeline["Markers"][0]["Time"] == 5


def test_a_file_for_nap_gets_a_sequence():
    project = {"Type": "nap::ProjectInfo", "mID": "P", "Data": "scene.json",
               "RequiredModules": ["napsequence", "napscene"]}
    level = {"Type": "nap::ParameterFloat", "mID": "Level", "Name": "Level", "Value": 1.0,
             "Minimum": 0.0, "Maximum": 4.0}
    with Inspecting(json.dumps({"Objects": [level, scene()]}),
                    files={"app.json": json.dumps(project)}) as editor:
        editor.key("alt+9")
        editor.select("Level", "Resources")
        editor.press_button("Set a Key for Value")
        editor.fill("Playhead in Seconds", "8")
        editor.enter("Value", "3")
        editor.fill("Playhead in Seconds", "4")
        editor.shows("Value", "2")

        # The sequence is in no file yet.
        def is_kept():
            kept = list(editor.folder.glob(".local/state/diorama/journals/*/side-files"))
            changes = json.loads(kept[0].read_text()).values() if kept else []
            return kept and kept[0].with_name("edits").exists() and any(
                b"0.75" in base64.b64decode(change["Now"]) for change in changes)

        editor.wait(is_kept, "the journal")
        editor.process.kill()
        editor.process.wait()
        editor.start()
        editor.click("Recover", role="push button")
        editor.wait_modified()
        assert "dio::" not in json.dumps(editor.save())
        [path] = (editor.folder / "sequences").iterdir()
        sequence, curve = json.loads(path.read_text())["Objects"]
        [segment] = sequence["Sequence Tracks"][0]["Segments"]
        assert (segment["Start Time"], segment["Duration"], sequence["Duration"]) == (0, 8, 8)
        assert [point["Position"] for point in curve["Points"]] == [
            {"Time": 0, "Value": 0.25}, {"Time": 1, "Value": 0.75}]
        tool("check", editor.path, "--nap")


def test_a_reload_keeps_the_position_and_the_recording():
    def show(**members):
        keys = [{"Time": 0, "Value": -2}, {"Time": 0.25, "Value": 2}]
        track = {"Type": "dio::Track", "mID": "Slide", "Component": "./" + pose,
                 "Property": "Properties/Translate/x", "Keys": keys}
        timeline = {"Type": "dio::TimelineComponent", "mID": "Show", "Tracks": [track], **members}
        return json.dumps({"Objects": [
            *BASICS, box | {"Components": [*box["Components"], timeline]}, scene("Eye", "Box")]})

    box = block("Box", GREEN)
    pose = box["Components"][0]["mID"]
    player = Program("diorama-player", "scene.json", "--record", "run.txt", "--dump")
    player.write("scene.json", show())
    with player:
        stage = Stage(player, "Scene")
        stage.wait_color(stage.at((2.3, 0, 0)), GREEN)
        # One that started again would now stay at 0.
        player.write("scene.json", show(Speed=0.0, Markers=[]))
        player.wait(lambda: "the recording goes on" in player.log, "the reload")
        player.quit()
        position = re.search(r'"Position": ([\d.]+)', player.log)
        assert position and 0.2 < float(position[1]) <= 0.25, player.log
