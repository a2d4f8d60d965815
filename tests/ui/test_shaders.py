"""Shaders in the window: their values, their files, picking, and opening after a crash."""

import json
import os
import re

from driver import Program, entity, find_object, scene
from driver.ports import find_free_port, oscsend
from inspecting import Inspecting, overrides
from shading import FILES, OBJECTS, fragment, material, shader, uniform, wall
from stage import BASICS, BLUE, GREEN, RED, Stage, pose

YELLOW = (255, 255, 0)
TEXT_EDITOR = {
    ".local/share/applications/pad.desktop":
        "[Desktop Entry]\nType=Application\nName=Pad\nMimeType=text/plain;\n"
        "Exec=cp %f opened\n",
    ".config/mimeapps.list": "[Default Applications]\ntext/plain=pad.desktop\n",
}


def read_preview(editor):
    path = editor.path.with_name(editor.path.name + ".preview")
    return json.loads(path.read_text()) if path.exists() else None


def look(editor):
    stage = Stage(editor)
    stage.look_through_camera()
    return stage, stage.at((0, 0, 0))


def test_values_and_previews():
    with Inspecting(OBJECTS + [wall("Wall"), scene("Eye", "Wall")], files=FILES) as editor:
        stage, middle = look(editor)
        stage.wait_color(middle, RED)
        original = editor.path.read_text()
        editor.select("Paint", "Resources")
        editor.field("Preview: follows the time")
        editor.field("gain Has a Preview Value")
        assert not editor.find_all(re.compile("projectionMatrix"), within="Inspector")

        editor.enter("gain", "1")
        stage.wait_color(middle, YELLOW)
        editor.wait(lambda: read_preview(editor) == {
            "Version": 1, "Uniforms": {"Paint": {"UBO/gain": [1]}}}, "the preview file")
        assert not editor.is_modified
        editor.key("ctrl+z")
        stage.wait_color(middle, RED)
        editor.wait(lambda: read_preview(editor) is None, "the preview file to go")
        gain = editor.field("gain")
        editor.drag(gain.at(0.1, 0.5), (gain.at(0.1, 0.5)[0] + 120, gain.center[1]))
        stage.wait_color(middle, YELLOW)
        editor.press_button("Reset gain")
        stage.wait_color(middle, RED)
        editor.key("ctrl+z", "ctrl+z")
        assert not editor.find("Undo", role="push button").has("sensitive")

        editor.enter("gain", "1")
        editor.press_button("Give gain a Value")
        editor.press_button("Give lamps[1].tint a Value")
        editor.enter("lamps[1].tint", "#000")
        editor.press_button("Give STEPS a Value")
        saved = editor.saved("Paint")
        _, given, lamps = saved["Uniforms"][0]["Uniforms"]
        assert (given["Type"], given["Name"], given["Value"]) == ("nap::UniformFloat", "gain", 1)
        assert re.fullmatch("gain_[0-9a-f]{8}", given["mID"])
        assert [[one["Name"] for one in lamp["Uniforms"]] for lamp in lamps["Structs"]] == [
            [], ["tint"]]
        assert saved["Constants"][0]["Value"] == 3
        editor.key(*["ctrl+z"] * 4)
        editor.save()
        assert editor.path.read_text() == original

        editor.fill("ID", "Ink", within="Inspector")
        editor.wait(lambda: "Ink" in read_preview(editor)["Uniforms"], "it to follow the rename")
        editor.save_as("other.json")
        assert read_preview(editor) == {"Version": 1, "Uniforms": {"Ink": {"UBO/gain": [1]}}}
        editor.key("F5")
        editor.find("Playing")
        stage.wait_color(middle, YELLOW)
        editor.enter("gain", "0")
        stage.wait_color(middle, RED)
        editor.write("other.json.preview",
                     '{"Version": 1, "Uniforms": {"Ink": {"UBO/gain": [1]}}}')
        stage.wait_color(middle, YELLOW)


def test_instances_repairs_and_learn():
    port = find_free_port()
    misfits = material("Paint", "Shader", uniform("Vec2", "color", {"x": 1.0, "y": 0.0}),
                       uniform("Float", "old", 1.0))
    objects = [{"Type": "nap::OSCReceiver", "mID": "Receiver", "Port": port}, *BASICS,
               shader("Shader", "own"), misfits, wall("Wall"), scene("Eye", "Wall", "Wall")]
    with Inspecting(objects, files=FILES) as editor:
        editor.select("Paint", "Resources")
        editor.press_button("Repair color")
        editor.key("alt+1")
        editor.click("Remove Value", within="List of Problems")
        editor.find("No problems")
        editor.key("alt+1")
        (color,) = editor.saved("Paint")["Uniforms"][0]["Uniforms"]
        assert (color["Type"], color["Value"]) == ("nap::UniformVec3", {"x": 1, "y": 0, "z": 1})
        editor.enter("color", "red")

        editor.click(editor.find_all(re.compile("^Wall"), "list item", "Entities")[1])
        editor.press_button("Give color a Value")
        editor.enter("color", "blue")
        editor.press_button("Give gain a Value")
        editor.press_button("Revert gain")
        editor.field("Give gain a Value")
        (values,) = overrides(editor.saved("Scene")["Entities"][2]).values()
        assert [one["Name"] for one in values[0]["Uniforms"]] == ["color"]
        editor.press_button("Remove the Value of color")
        assert not overrides(editor.saved("Scene")["Entities"][2])

        editor.select("Paint", "Resources")
        editor.click("gain", within="Inspector")
        editor.key("alt+Return")
        editor.click("Learn OSC or MIDI")
        editor.find("Move a fader or knob for gain")
        oscsend(port, "/fader", "f", "0.5")
        editor.field("Remove the Value of gain")
        assert editor.saved("gainBinding")["Property"] == "Uniforms/0/Uniforms/1/Value"
        editor.click("warp Row 0 Column 0", within="Inspector")
        editor.key("alt+Return")
        editor.click("Learn OSC or MIDI")
        editor.click("warp Row 2 Column 3")
        editor.find(re.compile("^Move a fader or knob for warp"))
        oscsend(port, "/knob", "f", "0.5")
        editor.field("Remove the Value of warp")
        stage = Stage(editor)
        editor.key("F5")
        editor.find("Playing")
        stage.wait_color(stage.at((0, 0, 0)), RED)
        oscsend(port, "/fader", "f", "1")
        stage.wait_color(stage.at((0, 0, 0)), YELLOW)
        oscsend(port, "/knob", "f", "1")
        stage.wait_color(stage.at((0, 0, 0)), (255, 255, 255))
        editor.key("F5", "ctrl+z", "ctrl+z")
        editor.field("Give gain a Value")


def test_saving_a_shader():
    files = FILES | TEXT_EDITOR | {"own.frag": fragment("INK", '#include "ink.glslinc"'),
                                   "ink.glslinc": "#define INK vec3(1, 0, 0)\n"}
    objects = [*BASICS, shader("Shader", "own"), material("Paint", "Shader"), wall("Wall"),
               scene("Eye", "Wall")]
    with Inspecting(objects, files=files) as editor:
        def was_opened(text):
            opened = editor.folder / "opened"
            editor.wait(lambda: opened.exists() and text in opened.read_text(), "the text editor")
            opened.unlink()

        editor.key("alt+1")
        stage, middle = look(editor)
        stage.wait_color(middle, RED)
        editor.write("new", "#define INK vec3(0, 1, 0)\n").replace(editor.folder / "ink.glslinc")
        stage.wait_color(middle, GREEN)
        editor.write("ink.glslinc", "#define INK vec3(0, 0, 1)\n\nfloat broken = nothing;\n")
        editor.click("ink.glslinc:3", within="List of Problems")
        was_opened("float broken")
        stage.wait_color(middle, GREEN)
        editor.press_button("Edit Frag Shader")
        was_opened("#include")
        assert not editor.find_all(re.compile("^Only edited here"))

        editor.key("F5")
        editor.find("Playing")
        stage.wait_color(stage.at((0, 0, 0)), GREEN)
        os.unlink(editor.folder / "own.frag")
        editor.find(re.compile("own.frag"), role="list item", within="List of Problems")
        editor.write("own.frag", fragment("vec3(0, 0, 1)"))
        stage.wait_color(middle, BLUE)
        editor.key("F5")
        editor.find("No problems")

        editor.write("shaders/stripes.frag", "mine")
        editor.select("Wall")
        editor.key("ctrl+shift+g")
        editor.field("stripes")
        editor.key("ctrl+alt+g")
        was_opened("ubo.stripes")
        saved = editor.save()
        assert find_object(saved, "WallRenderer")["MaterialInstance"]["Material"] == "Stripes"
        assert find_object(saved, "Stripes2Shader")["FragShader"] == "shaders/stripes2.frag"
        assert (editor.folder / "shaders/stripes.frag").read_text() == "mine"
        editor.find("No problems")
        still = editor.pixel(stage.at((0, 1, 1)))
        editor.click("Animate Shaders")
        editor.wait(lambda: editor.pixel(stage.at((0, 1, 1))) != still, "the stripes to move")


def test_picking_and_a_crash():
    files = FILES | {"own.vert": FILES["own.vert"].replace(
        "vec4(in_Position, 1.0)", "vec4(in_Position + vec3(3, 0, 0), 1.0)")}
    moved = entity("Moved", pose("Moved"), wall("Moved")["Components"][1])
    with Inspecting(OBJECTS + [moved, scene("Eye", "Moved")], files=files) as editor:
        stage, middle = look(editor)
        there = stage.at((3, 0, 0))
        stage.wait_color(there, RED)
        editor.click(there)
        editor.shows("ID", "Moved")
        editor.key("q")
        editor.click(middle)
        editor.wait_gone("ID", within="Inspector")
        editor.drag((there[0] - 60, there[1] - 60), there)
        editor.shows("ID", "Moved")

        editor.click("Animate Shaders")
        editor.process.kill()
        editor.process.wait()
        editor.start()
        editor.find(re.compile("^Diorama ended last time"))
        stage, middle = look(editor)
        stage.wait_count(RED, lambda amount: amount == 0, tolerance=2)
        editor.click("Turn Shaders On")
        stage = Stage(editor)
        stage.wait_color(stage.at((3, 0, 0)), RED)
        editor.quit()
        assert not list(editor.folder.glob(".local/state/diorama/drawing/*"))


def test_the_player_follows():
    window = {"Type": "nap::RenderWindow", "mID": "Window", "Title": "Wall <1>", "Width": 320,
              "Height": 200, "ClearColor": {"Values": [0.0, 0.0, 1.0, 1.0]}}
    player = Program("diorama-player", "scene.json")
    objects = OBJECTS + [window, wall("Wall"), scene("Eye", "Wall")]
    for name, text in (FILES | {"scene.json": json.dumps({"Objects": objects})}).items():
        player.write(name, text)
    with player:
        stage = Stage(player, "Scene")
        assert (player.title, stage.box.width, stage.box.height) == ("Wall <1>", 320, 200)
        stage.wait_color(stage.box.at(0.02, 0.02), BLUE)
        stage.wait_color(stage.box.center, RED)
        player.write("scene.json.preview",
                     '{"Version": 1, "Uniforms": {"Paint": {"UBO/gain": [1]}}}')
        stage.wait_color(stage.box.center, YELLOW)
        player.write("new", fragment("vec3(0, 1, 0)")).replace(player.folder / "own.frag")
        stage.wait_color(stage.box.center, GREEN)
