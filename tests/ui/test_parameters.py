"""The Parameters panel, in the editor and in the player, and Learn for several things."""

import json
import shutil
import tempfile
from pathlib import Path

from driver import Program, entity, example, find_object, scene, tool, transform
from driver.ports import find_free_port, oscsend
from inspecting import Inspecting

BOARD = "Parameter Controls"


def number(name, value, most=1.0):
    return {"Type": "nap::ParameterFloat", "mID": name, "Name": "", "Value": value,
            "Minimum": 0.0, "Maximum": most}


def look(level, *others):
    return {"Type": "nap::ParameterGroup", "mID": "Look",
            "Parameters": [number("Level", level, 10.0), *others], "Groups": []}


BLENDING = [
    look(2.0, {"Type": "nap::ParameterBool", "mID": "Fog", "Name": "", "Value": False}),
    number("Time", 0.2), {"Type": "nap::ParameterInt", "mID": "Index"},
    {"Type": "nap::ParameterBlendGroup", "mID": "All", "Parameters": [], "RootGroup": "Look",
     "BlendAll": True},
    entity("Desk", {"Type": "nap::ParameterBlendComponent", "mID": "Blender",
                    "EnableBlending": True, "BlendGroup": "All", "PresetIndex": "Index",
                    "PresetBlendTime": "Time"}),
    scene("Desk"),
]
BRIGHT = json.dumps({"Objects": [look(9.0)]})


def shows_level(program, text):
    program.wait_text("Level", text, role="text", within=BOARD)


def test_sliders_and_presets():
    with Inspecting(BLENDING, files={"presets/look/bright.json": BRIGHT}) as editor:
        original = editor.path.read_text()
        editor.key("alt+0")
        slider = editor.find("Level", role="slider")
        editor.drag(slider.at(0.25, 0.5), slider.at(1.2, 0.5))
        shows_level(editor, "10")
        editor.key("ctrl+z")
        shows_level(editor, "2")

        editor.fill("Level", "*=2", role="text", within=BOARD)
        editor.key("shift+Tab", "Right", "Tab", "Tab", "Tab", "space")
        shows_level(editor, "4.1")
        editor.click("Save…")
        editor.fill("Preset Name", "misty")
        editor.find("The preset “misty” is saved.")
        misty = json.loads((editor.folder / "presets/look/misty.json").read_text())
        assert round(find_object(misty, "Level")["Value"], 5) == 4.1
        assert find_object(misty, "Fog")["Value"] is True
        editor.key("ctrl+z", "ctrl+z", "ctrl+z")
        shows_level(editor, "2")

        editor.key("F5")
        editor.click("Crossfade", within=BOARD)
        shows_level(editor, "4.1")
        editor.key("F5")
        shows_level(editor, "2")
        editor.click("Recall")
        shows_level(editor, "4.1")
        editor.key("ctrl+z")
        editor.save()
        assert editor.path.read_text() == original


def test_other_controls():
    others = {"Type": "nap::ParameterGroup", "mID": "Others", "Groups": [], "Parameters": [
        {"Type": "nap::ParameterDropDown", "mID": "Gobo", "Items": ["Dots", "Star"]},
        {"Type": "nap::ParameterString", "mID": "Caption"},
        {"Type": "nap::ParameterIVec2", "mID": "Cell", "Clamp": True, "Maximum": 8},
        {"Type": "nap::ParameterRGBColor8", "mID": "Tint", "Value": {"Values": [0, 0, 0]}},
        {"Type": "nap::ParameterButton", "mID": "Go"},
        {"Type": "nap::ParameterMat4", "mID": "Warp"},
    ]}
    with Inspecting([look(2.0), others, scene()]) as editor:
        editor.select("Others", "Resources")
        editor.find("Its sliders and presets are in the Parameters panel (Alt+0).")
        editor.key("alt+0")
        editor.click("Gobo", role="combo box")
        editor.key("Down", "Return")
        editor.fill("Caption", "<b>", role="text", within=BOARD)
        editor.fill("Cell Y", "99", role="text", within=BOARD)
        swatch = editor.find("Tint", role="push button")
        editor.click(swatch)
        editor.fill(editor.find(role="text", within=swatch), "#ff8000")
        editor.key("Escape")
        saved = editor.save()
        assert find_object(saved, "Gobo")["SelectedIndex"] == 1
        assert find_object(saved, "Caption")["Value"] == "<b>"
        assert find_object(saved, "Cell")["Value"]["y"] == 8
        assert find_object(saved, "Tint")["Value"]["Values"] == [255, 128, 0]


def test_learn():
    port = find_free_port()
    objects = [
        {"Type": "nap::OSCReceiver", "mID": "Receiver", "Port": port}, look(2.0),
        entity("Left", transform("LeftPose")), entity("Right", transform("RightPose")),
        scene("Left", "Right"),
    ]
    with Inspecting(objects) as editor:
        editor.click("Parameters", role="push button")
        editor.click("Learn OSC or MIDI for Level")
        editor.find("Move a fader or knob for Level")
        oscsend(port, "/level", "f", "0.5")
        editor.wait_gone("Move a fader or knob for Level")
        binding = editor.saved("ValueBinding")
        assert (binding["Resource"], binding["Maximum"]) == ("Level", 10)

        before = editor.path.read_text()
        editor.select("Left")
        editor.select("Right", hold=["ctrl"])
        editor.click("Position Y", within="Inspector")
        editor.key("alt+Return")
        editor.click("Learn Only Y")
        editor.find("Move a fader or knob for Position Y")
        oscsend(port, "/lift", "f", "0.5")
        editor.find("In Play, Position Y of all that is selected now follows /lift.")
        saved = editor.save()
        for name in ("Left", "Right"):
            assert find_object(saved, name)["Components"][1]["Signal"] == "/lift"
        editor.key("ctrl+z")
        editor.wait_modified()
        editor.save()
        assert editor.path.read_text() == before


def test_a_row_follows_a_new_parameter_and_a_master():
    light = {"Type": "nap::PointLightComponent", "mID": "Light", "Intensity": 3.0}
    with Inspecting([entity("Lamp", transform("Pose"), light), scene("Lamp")]) as editor:
        editor.select("Lamp")
        for way in ("Follow Parameter", "Multiply by Parameter"):
            editor.click(editor.field("Intensity"))
            editor.key("alt+Return")
            editor.click(way)
            editor.click("New Parameter")
        saved = editor.save()
        assert [one["mID"] for one in find_object(saved, "Masters")["Parameters"]] == ["Master"]
        path = editor.write("tried.json", json.dumps(saved))
        for name, value, wanted in (("Master", 1, 3), ("Master", 0.5, 1.5), ("Intensity", 5, 2.5)):
            tool("edit", path, "set", name, "Value", value)
            [lamp] = json.loads(tool("dump", path, "--frames", 1).stdout)["entities"]
            assert lamp["components"][1]["properties"]["Intensity"] == wanted


def test_in_the_player():
    player = Program("diorama-player", "scene.json", "--dump")
    player.write("scene.json", json.dumps({"Objects": BLENDING}))
    player.write("presets/look/bright.json", BRIGHT)
    with player:
        player.key("F2")
        player.click("Recall")
        shows_level(player, "9")
        player.find("The preset has no value for 1 parameter, which stays as it is.")
        changed = [look(1.0, number("Added", 0.5)), *BLENDING[1:]]
        player.write("scene.json", json.dumps({"Objects": changed}))
        player.find("Added", role="slider")
        shows_level(player, "9")
        player.quit()
        assert '"Level": 9.0' in player.log


def test_the_example_goes_dark():
    with tempfile.TemporaryDirectory() as folder:
        show = shutil.copytree(example("show").parent, Path(folder) / "show") / "show.json"
        tool("edit", show, "recall-preset", "Look", "2-ocean", "save-preset", "Look", "5-copy")
        presets = show.with_name("Presets") / "Look"
        assert (json.loads((presets / "5-copy.json").read_text())
                == json.loads((presets / "2-ocean.json").read_text()))
        (presets / "6-odd.json").write_text(json.dumps({"Objects": [look("high")]}))
        assert "no value for 4 parameters" in tool("edit", show, "recall-preset", "Look",
                                                   "6-odd").stderr
        run = Path(folder) / "run.txt"
        run.write_text('1 message ["Receiver", "/preset", 3]\n'
                       '30 message ["Receiver", "/master", 0]\n')
        for frames, is_lit in ((29, True), (30, False), (90, False)):
            dump = json.loads(tool("dump", show, "--input", run, "--frames", frames).stdout)
            ring = next(one for one in dump["entities"] if one["id"] == "Ring")
            beams = [component["properties"]["Intensity"] for fixture in ring["children"]
                     for head in fixture["children"] for component in head["components"]
                     if component["id"] == "Beam"]
            assert len(beams) == 24 and any(beams) == is_lit
            assert dump["parameters"]["Cue"] == 3
