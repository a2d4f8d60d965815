"""A video from the asset browser to the screen."""

from PIL import Image

from driver import Editor, find_object, scene, tool
from stage import BASICS, BLUE, GREEN, Stage, count


def test_a_dropped_video_is_a_screen_that_follows_its_file():
    editor = Editor([*BASICS, scene("Eye")], files={"studio/still.json": [
        {"Type": "nap::ImageFromFile", "mID": "Still", "ImagePath": "still.png"}, scene()]})

    def film(color):
        Image.new("RGB", (64, 32), color).save(editor.folder / "studio/still.png")
        tool("render", editor.folder / "studio/still.json", "--show", "Still", "--frames", 2,
             "-o", editor.folder / "clip.mov")

    def expect(name, color):
        editor.wait(lambda: count(editor.screenshot(of=editor.find(name)), color) > 100,
                    f"{name} in {color}")

    film(GREEN)
    with editor:
        editor.key("alt+7")
        expect("clip.mov", GREEN)
        editor.click("Viewport")
        stage = Stage(editor)
        stage.look_through_camera()
        editor.drag("clip.mov", stage.at((0, 0, 0)))
        expect("Viewport", GREEN)
        saved = editor.save()
        assert find_object(saved, "clipPlayer")["VideoFiles"][0]["Path"] == "clip.mov"
        film(BLUE)
        expect("Viewport", BLUE)
        editor.key("ctrl+z")
        assert find_object(editor.save(), "clipPlayer") is None
