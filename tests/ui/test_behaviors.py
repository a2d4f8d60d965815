"""A designer wires up behaviors with pointer and keys alone, and plays them."""

import re

from driver import entity, find_object, scene
from inspecting import Inspecting
from panels import choose
from stage import BASICS, BLUE, RED, SELECTED, Stage, block, pose


def test_a_trigger_paints_the_player():
    objects = [
        *BASICS,
        entity("Gate", pose("Gate", (2, 0, 0))),
        block("Hero", RED, (-3, 0, 0), {"Type": "dio::PlayerControllerComponent", "mID": "Input"}),
        entity("Ghost", pose("Ghost"), {"Type": "dio::MoveToTargetComponent", "mID": "Go"}),
        scene("Gate", "Hero", "Eye"),
    ]
    with Inspecting(objects) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        editor.select("Gate")
        editor.key("ctrl+k")
        choose(editor, "trigger")
        editor.enter("Size X", "8")
        stage.wait_count(SELECTED, lambda pixels: pixels > 300, tolerance=60)

        editor.press_button("Add to On Enter")
        choose(editor, "set property")
        editor.press_button("Component")
        editor.find("Targets")
        editor.type("HeroRenderer\n")
        # These hints come a moment after each edit, and move the rows below them.
        editor.field(re.compile("^The properties of “HeroRenderer”"))
        editor.press_button("Choose Property")
        editor.click("Color")
        editor.shows("Property", "Color")
        editor.field(re.compile("^“Color” needs a value"))
        editor.enter("Value", "#0000ff")

        # A template that is only spawned links by the bare ID.
        editor.select("Ghost", panel="Resources")
        editor.press_button("Pick Target")
        editor.select("Hero")
        assert find_object(editor.save(), "Go")["Target"] == "Hero"

        editor.key("F5")
        editor.find("Stop")
        stage.wait_count(RED, lambda pixels: pixels > 100)
        with editor.holding("d"):
            stage.wait_count(BLUE, lambda pixels: pixels > 100)
        editor.key("alt+4")
        editor.find("“Hero” entered “Gate”", within="List of Messages")
