"""The windows' pictures in the viewport, and the Passes panel."""

import json
import re

from driver import entity, scene
from inspecting import Inspecting
from shading import FILES, OBJECTS, fragment, material, shader, wall
from stage import GREEN, RED, Stage, count, pose

CYAN = (0, 255, 255)
POST_FILES = FILES | {
    "invert.frag": fragment("1.0 - texture(source, uv.xy).rgb", "uniform sampler2D source;"),
    "diorama-types.json": json.dumps({"Version": 2, "Classes": {"my::Haze": {
        "Base": "nap::Component",
        "Members": {"InputTarget": {"Kind": "resource"}, "OutputTexture": {"Kind": "resource"}},
    }}}),
}


def texture(name):
    return {"Type": "nap::RenderTexture2D", "mID": name, "Width": 160, "Height": 90}


POST = OBJECTS + [
    {"Type": "nap::RenderWindow", "mID": "Window", "Title": "Show", "Width": 320, "Height": 180},
    {"Type": "nap::RenderTag", "mID": "Rare", "Name": "Rare"},
    texture("First"), texture("Second"), texture("Last"),
    {"Type": "nap::RenderTarget", "mID": "Target", "ColorTexture": "First",
     "ClearColor": {"Values": [0.0, 1.0, 0.0, 1.0]}},
    shader("Inverter", "invert"),
    material("Negative", "Inverter") | {"Samplers": [
        {"Type": "nap::Sampler2D", "mID": "Source", "Name": "source", "Texture": "Second"}]},
    entity("Post",
           {"Type": "nap::RenderToTextureComponent", "mID": "Invert", "OutputTexture": "Last",
            "MaterialInstance": {"Material": "Negative"}},
           {"Type": "my::Haze", "mID": "Haze", "InputTarget": "Target",
            "OutputTexture": "Second"}),
    entity("Away", pose("Away", (0, 50, 0)), {"Type": "nap::PerspCameraComponent", "mID": "Far"}),
    wall("Wall"), scene("Eye", "Wall", "Post", "Away"),
]


def test_pictures_and_corrections():
    with Inspecting(POST, files=POST_FILES) as editor:
        def names():
            return [row.name.split(",")[0]
                    for row in editor.find_all(role="list item", within="List of Passes")]

        def corrections():
            path = editor.folder / "scene.json.preview"
            return json.loads(path.read_text()) if path.exists() else {}

        def choose(control, choice):
            editor.click(control)
            editor.find("Automatic")
            editor.click(choice)

        editor.key("alt+8")
        editor.wait(lambda: names() == ["Target", "Haze", "Window", "Invert"], "the passes")
        editor.find(re.compile("^Haze, Stand-in"))
        editor.find("Window, Off, since another pass fills the window")
        stage = Stage(editor)
        middle = stage.box.center
        editor.key("F4")
        editor.find("320 × 180")
        stage.wait_color(middle, CYAN)
        editor.click("Show the World")
        editor.wait_gone("320 × 180")
        editor.wait(lambda: count(editor.screenshot(of="Picture of Target"), GREEN) > 100,
                    "the small picture")
        editor.click("Picture of Target")
        editor.find("160 × 90")
        stage.wait_color(middle, RED)

        choose("Camera of Target", "Away")
        stage.wait_color(middle, GREEN)
        stage.wait_color(editor.find("Picture of Target").center, GREEN)
        choose("Tag of Target", "Rare")
        editor.select("Away")
        editor.fill("ID", "Above", within="Inspector")
        editor.wait(lambda: corrections()["Passes"] == {
            "Target": {"Camera": "/Above/Far", "Tag": "Rare"}}, "it to follow the rename")
        editor.click("Reset Target")
        stage.wait_color(middle, RED)

        editor.click("Show the Picture of “Show”")
        editor.click("Draw Target Later")
        editor.wait(lambda: names()[:2] == ["Haze", "Target"], "the order")
        editor.key("space")
        editor.wait(lambda: names()[:3] == ["Haze", "Window", "Target"], "the order by a key")
        editor.click("Reset the Passes")
        editor.wait(lambda: corrections() == {}, "the corrections to go")

        editor.select("Post")
        editor.press_button("Give source a Value")
        editor.describes("source", "Second")
        assert len(editor.find_all(re.compile("^Only edited here"))) == 1, "Only Haze is"
        editor.key("ctrl+z")
        editor.field("Give source a Value")

        editor.key("F5")
        editor.find("Playing")
        stage.wait_color(middle, CYAN)
        choose("Output of Target", "Window")
        editor.click("Draw Invert")
        stage.wait_color(middle, RED)
        assert corrections()["Passes"]["Target"] == {"Output": "Window"}
        editor.key("F4")
        editor.wait_gone("320 × 180")
        editor.key("F5", "ctrl+z", "ctrl+z")
        editor.wait(lambda: corrections() == {}, "Undo")
        stage.wait_color(middle, CYAN)


def test_what_drawing_finds_is_a_problem():
    with Inspecting(POST, files=POST_FILES) as editor:
        editor.key("alt+1")
        editor.write("scene.json.preview",
                     '{"Version": 1, "Passes": {"Target": {"Camera": "/Nobody/Lens"}}}')
        editor.find(re.compile("/Nobody/Lens"), role="list item", within="List of Problems")
        (editor.folder / "scene.json.preview").unlink()
        editor.wait_gone(re.compile("/Nobody/Lens"))
