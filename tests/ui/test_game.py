"""Handles in the viewport, text on the screen, and going from scene to scene."""

import json
import re

from driver import Editor, Program, entity, find_object, scene
from stage import BASICS, BLUE, GREEN, HOVERED, RED, Stage, block, pose, vector


def action(kind, name, **members):
    return {"Type": f"dio::{kind}Action", "mID": name, **members}


def test_handles():
    gate = entity("Gate", pose("Gate"), {"Type": "dio::TriggerComponent", "mID": "Range",
                                         "Shape": "Box", "Size": vector((4, 2, 2))})
    lamp = entity("Lamp", pose("Lamp", turn=(-90, 0, 0)),
                  {"Type": "nap::SpotLightComponent", "mID": "Spot", "Range": 3.0, "Angle": 60.0})
    with Editor([*BASICS, gate, lamp, scene("Eye", "Gate", "Gate", "Lamp")]) as editor:
        original, stage = editor.path.read_text(), Stage(editor)
        stage.look_through_camera()
        editor.key("q")
        editor.click("Gate:1", within="Entities")
        side = stage.at((-2, 0, 0))
        editor.move(side)
        stage.wait_color(side, HOVERED)
        with editor.dragging(side, stage.at((-3, 0, 0))):
            editor.find(re.compile(r"Size X +(5\.9|6)"))
            editor.key("Escape")
            editor.wait_gone(re.compile(r"Size X +\d"))
        assert not editor.is_modified

        # One of two instances gets an override, and Ctrl snaps it.
        editor.drag(side, stage.at((-3.3, 0, 0)), hold=["ctrl"])
        editor.wait_modified()
        saved = editor.save()
        assert find_object(saved, "Range")["Size"]["x"] == 4
        [target] = find_object(saved, "Scene")["Entities"][2]["InstanceProperties"]
        [override] = target["TargetAttributes"]
        assert (override["Path"], override["Value"]["Value"]) == ("Size/x", 6.5)
        editor.key("ctrl+z")
        editor.wait_modified()
        editor.save()
        assert editor.path.read_text() == original

        editor.click("Lamp", within="Entities")
        rim = stage.at((1.5, -3 * 0.75 ** 0.5, 0))
        editor.move(rim)
        stage.wait_color(rim, HOVERED)
        editor.drag(rim, stage.at((2, -2, 0)), hold=["ctrl"])
        editor.wait_modified()
        assert find_object(editor.save(), "Spot")["Angle"] == 90


def level(color, key, **members):
    """A badge of that color on the screen, and a key that changes the scene."""
    return [
        *BASICS, {"Type": "nap::ParameterInt", "mID": "Visits"}, block("Floor", (64, 64, 64)),
        entity("Badge", pose("Badge"), {
            "Type": "dio::SpriteComponent", "mID": "Plate", "Screen": "BottomRight",
            "Color": {"Values": [channel / 255 for channel in color] + [1.0]}}),
        entity("Door", pose("Door"), {
            "Type": "dio::SpawnerComponent", "mID": "Bell", "Template": "Leaver", "Key": key}),
        entity("Leaver", {
            "Type": "dio::TimerComponent", "mID": "Leave", "Interval": 0.0,
            "Actions": [action("Add", "Count", Resource="Visits"),
                        action("ChangeScene", "Go", Keep=["Visits"], **members)]}),
        scene("Eye", "Floor", "Badge", "Door"),
    ]


def wait_badge(stage, color):
    inside = round(min(stage.box.width, stage.box.height) * 0.08)
    stage.wait_color((stage.box.x + stage.box.width - inside,
                      stage.box.y + stage.box.height - inside), color)


def test_play_goes_to_another_file_and_back():
    files = {"more/second.json": level(BLUE, "B", File="../scene.json")}
    with Editor(level(RED, "N", File="more/second.json"), files=files) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        wait_badge(stage, RED)
        editor.click("Floor", within="Entities")
        editor.key("Delete")
        editor.wait_modified()
        editor.click("Badge", within="Entities")
        editor.key("F5")
        editor.find("Stop")
        for key, color in ("n", BLUE), ("b", RED), ("n", BLUE):
            editor.key(key)
            wait_badge(stage, color)
            # It comes back to the scene as it is edited, and not as it is saved.
            (editor.wait_gone if color == RED else editor.find)("Floor", within="Entities")
        editor.key("F5")
        editor.wait_gone("Stop")
        wait_badge(stage, RED)
        editor.save()


def test_the_player_changes_the_scene_and_follows_the_new_file():
    player = Program("diorama-player", "scene.json")

    def write(name, objects):
        player.write(name, json.dumps({"Objects": objects}))

    write("scene.json", level(RED, "N", File="second.json"))
    write("second.json", level(GREEN, "B", File="scene.json"))
    with player:
        stage = Stage(player, None)
        wait_badge(stage, RED)
        player.key("n")
        wait_badge(stage, GREEN)
        write("second.json", level(BLUE, "B", File="scene.json"))
        wait_badge(stage, BLUE)
        player.key("b")
        wait_badge(stage, RED)
