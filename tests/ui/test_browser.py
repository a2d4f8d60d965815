"""The asset browser, and dropping each kind of file where it fits."""

import io
import json
import re

from PIL import Image

from driver import SOURCE, Editor, entity, find_object, scene, transform, untagged
from driver.gltf import node, write_gltf
from panels import choose, expect_message, panels
from stage import BASICS, BLUE, GREEN, GREY, RED, Stage, block, count

VERTEX = """#version 450 core
uniform nap { mat4 projectionMatrix; mat4 viewMatrix; mat4 modelMatrix; } mvp;
in vec3 in_Position;
void main () {
  gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4 (in_Position, 1);
}
"""
FRAGMENT = "#version 450 core\nout vec4 out_Color;\nvoid main () { out_Color = vec4 (1); }\n"
ALL = ["car.gltf", "leaf.png", "chime.wav", "glow.frag", "parts.json"]


def make_editor(*objects):
    picture = io.BytesIO()
    Image.new("RGB", (100, 100), GREEN).save(picture, "PNG")
    editor = Editor(BASICS + [block("Table", GREY, scale=(9, 1, 7)), *objects], files={
        "art/leaf.png": picture.getvalue(), "glow.vert": VERTEX, "glow.frag": FRAGMENT,
        "sounds/chime.wav": SOURCE / "data/examples/sculpture/chime.wav", "notes.json": "[]",
        "parts.json": [*BASICS, block("Lantern", BLUE)], ".old/leaf.png": ""})
    write_gltf(editor.folder / "art/car.gltf", node("Car", parts=[(-1, 1, "Red")]))
    return editor


def list_cells(editor):
    return editor.find_all("List of Assets")[-1].children


def expect_cells(editor, *names):
    editor.find("List of Assets")
    editor.wait(lambda: [cell.name for cell in list_cells(editor)] == list(names), str(names))


def list_of_type(saved, name):
    return [one for one in saved["Objects"] if one["Type"] == name]


def test_finding_and_adding_with_the_keyboard():
    with make_editor(scene("Eye")) as editor:
        tree, _ = panels(editor)
        editor.key("alt+7")
        expect_cells(editor, *ALL)
        for name, color in (("car.gltf", RED), ("leaf.png", GREEN), ("parts.json", BLUE),
                            ("glow.frag", (0x24, 0x1f, 0x31))):
            editor.wait(lambda: count(editor.screenshot(of=editor.find(name)), color) > 100,
                        f"a picture of {name}")
        editor.type("ART/")
        expect_cells(editor, "car.gltf", "leaf.png")
        editor.key("Down", "ctrl+a", "Return")
        tree.expect_selected("Car", "leaf")
        editor.key("ctrl+z")
        tree.expect("Eye")
        write_gltf(editor.folder / "art/new/bus.gltf", node("Bus", parts=[(-1, 1, "Blue")]))
        (editor.folder / "art/leaf.png").unlink()
        expect_cells(editor, "car.gltf", "bus.gltf")
        editor.fill("Search Assets", "bus")
        tree.expect_selected("Bus")


def test_a_picture_follows_the_files_that_its_model_names():
    editor = Editor([scene()], files={
        "flag.obj": "mtllib flag.mtl\nusemtl Cloth\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                    "f 1/1 2/1 3/1\n",
        "flag.mtl": "newmtl Cloth\nKd 0 0 0\nmap_Ke red.png\n"})
    Image.new("RGB", (2, 2), RED).save(editor.folder / "red.png")
    Image.new("RGB", (2, 2), BLUE).save(editor.folder / "blue.png")

    def expect_color(color):
        editor.wait(lambda: count(editor.screenshot(of=editor.find("flag.obj")), color, 80) > 100,
                    f"a flag in {color}")

    with editor:
        editor.key("alt+7")
        expect_color(RED)
        Image.new("RGB", (2, 2), GREEN).save(editor.folder / "red.png")
        expect_color(GREEN)
        editor.write("flag.mtl", "newmtl Cloth\nKd 0 0 0\nmap_Ke blue.png\n")
        expect_color(BLUE)


def test_each_kind_goes_to_the_viewport():
    with make_editor(scene("Eye", "Table")) as editor:
        tree, _ = panels(editor)
        editor.key("alt+7")
        expect_cells(editor, *ALL)
        editor.click("Viewport")
        stage = Stage(editor)
        stage.look_through_camera()
        editor.drag("glow.frag", stage.at((0, 0.5, 0)))
        editor.wait_modified()
        saved = editor.save()
        shader, = list_of_type(saved, "nap::ShaderFromFile")
        material, = list_of_type(saved, "nap::Material")
        assert (shader["VertShader"], shader["FragShader"]) == ("glow.vert", "glow.frag")
        assert material["Shader"] == shader["mID"]
        assert find_object(saved, "Table")["Components"][1]["MaterialInstance"]["Material"] == (
            material["mID"])
        editor.drag("parts.json", stage.at((2, 0.5, 0)))
        choose(editor, "Lantern")
        tree.expect_selected("Lantern")
        editor.drop_files([editor.folder / "sounds/chime.wav"], stage.at((-2, 0.5, 0)))
        tree.expect_selected("chime")
        saved = editor.save()
        sound, = list_of_type(saved, "nap::audio::AudioFileResource")
        assert sound["AudioFilePath"] == "sounds/chime.wav"
        assert f'"Buffer": "{sound["mID"]}"' in json.dumps(saved)

        editor.key("F5")
        editor.find("Stop")
        (editor.folder / "sounds/chime.wav").write_text("RIFF")
        editor.key("alt+4")
        editor.find(re.compile("chime.wav"), within=editor.find("List of Messages"))
        editor.key("F5")


def test_rows_take_what_fits():
    card = entity("Card", transform("CardTransform"),
                  {"Type": "dio::SpriteComponent", "mID": "Face"})
    with make_editor(card, scene("Table", "Card")) as editor:
        tree, resources = panels(editor)
        editor.key("alt+7")
        expect_cells(editor, *ALL)
        editor.drag("car.gltf", tree.point("Table"))
        tree.expect_selected("Car")
        assert find_object(editor.save(), "Table")["Children"] == ["Car"]
        editor.key("ctrl+z")
        tree.expect("Table", "Card")
        assert "CarModel" not in resources.names()

        tree.click("Card")
        editor.drag("chime.wav", editor.find("Image", role="push button"))
        expect_message(editor, "“chime.wav” does not fit here")
        editor.drag("leaf.png", editor.find("Image", role="push button"))
        editor.wait(lambda: "leafImage" in resources.names(), "the image")
        assert untagged(find_object(editor.save(), "Face")["Image"]) == "leafImage"

        editor.drop_files([editor.folder / "sounds/chime.wav", editor.folder / "glow.vert"],
                          "History")
        editor.wait_modified()
        saved = editor.save()
        assert list_of_type(saved, "nap::audio::AudioFileResource")
        assert list_of_type(saved, "nap::ShaderFromFile") and len(editor.windows()) == 1
