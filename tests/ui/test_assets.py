"""Assets on the disk: reading them again, moving them, and choosing which to export."""

import os
import re

from PIL import Image

from driver import Editor, entity, find_object, scene, transform

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
POSTER = [
    {"Type": "nap::ImageFromFile", "mID": "Picture", "ImagePath": "picture.png"},
    entity("Poster", transform("PosterTransform"),
           {"Type": "dio::SpriteComponent", "mID": "Sprite", "Image": "Picture"}),
    scene("Poster"),
]


def paint(path, color):
    Image.new("RGB", (64, 64), color).save(path)


def wait_for_color(editor, color):
    point = editor.find("Viewport").at(0.46, 0.46)
    editor.wait(lambda: editor.pixel(point) == color, f"the poster to be {color}")


def answer_move(editor, text):
    editor.find("New Path")
    editor.type(text)
    editor.key("Return")
    editor.wait_gone("New Path")


def test_an_image_that_changes_shows_at_once():
    with Editor(POSTER) as editor:
        picture = editor.folder / "picture.png"
        paint(picture, RED)
        wait_for_color(editor, RED)
        paint(picture, GREEN)
        wait_for_color(editor, GREEN)
        editor.key("F5")
        editor.find("Stop")
        paint(picture, BLUE)
        wait_for_color(editor, BLUE)
        editor.key("F5")
        editor.wait_gone("Stop")
        wait_for_color(editor, BLUE)
        assert not editor.is_modified


def test_a_file_is_renamed_and_moved_with_undo():
    with Editor(POSTER) as editor:
        old, new = editor.folder / "picture.png", editor.folder / "poster.png"
        paint(old, RED)
        wait_for_color(editor, RED)
        editor.click("Picture", within="Resources")
        editor.key("shift+F2")
        answer_move(editor, "poster")
        assert find_object(editor.save(), "Picture")["ImagePath"] == "poster.png"
        assert new.exists() and not old.exists()
        paint(new, GREEN)
        wait_for_color(editor, GREEN)

        old.write_text("another file")
        editor.key("ctrl+z")
        editor.find(re.compile("since another file is there"))
        old.unlink()
        editor.key("ctrl+z")
        editor.wait(lambda: old.exists() and not new.exists(), "the file to move back")

        editor.click(editor.find("File", within="Inspector").at(-0.4, 0.5), button=3)
        editor.click("Rename or Move File…")
        answer_move(editor, "art/tile")
        editor.wait((editor.folder / "art/tile.png").exists, "the file to move")
        # The saved scene names poster.png.
        editor.key("ctrl+n")
        editor.click("Discard", role="push button")
        editor.wait(new.exists, "the file to be put back")


def test_undo_after_save_as_keeps_the_paths():
    with Editor(POSTER) as editor:
        paint(editor.folder / "picture.png", RED)
        editor.click("Poster", within="Entities")
        editor.fill("Position Z", "1")
        (editor.folder / "far").mkdir()
        editor.save_as("far/scene.json")
        editor.key("ctrl+z")
        editor.wait_modified()
        saved = editor.save()
        assert find_object(saved, "PosterTransform")["Properties"]["Translate"]["z"] == 0
        assert find_object(saved, "Picture")["ImagePath"] == "../picture.png"
        wait_for_color(editor, RED)


def test_export_flattens_for_nap():
    coin = {"Type": "nap::Entity", "mID": "Coin", "Components": [
        {"Type": "nap::TransformComponent", "mID": "CoinTransform"},
        {"Type": "dio::LifetimeComponent", "mID": "Fade"}]}
    gold = {"Type": "dio::Variant", "mID": "Gold", "Base": "Coin"}
    scene = {"Type": "nap::Scene", "mID": "Scene", "Entities": [{"Entity": "Gold"}]}
    loss = "Fade: NAP has no dio::LifetimeComponent, so this is left out"
    with Editor([coin, gold, scene]) as editor:
        editor.click("Main Menu")
        editor.click("Export…")
        editor.click("As plain NAP data", role="check box")
        editor.find(loss, within="What NAP Cannot Hold")
        editor.key("alt+n")
        editor.wait_gone(loss)
        editor.key("alt+n")
        editor.find(loss)
        editor.click("Export…", role="push button")
        editor.choose_file(editor.folder / "out")
        editor.find("Exported 1 file to “out”")
        text = (editor.folder / "out/scene.json").read_text()
        assert "GoldTransform" in text and "dio::" not in text


def test_export_flattens_no_scene_with_an_error():
    scene = {"Type": "nap::Scene", "mID": "Scene", "Entities": [{"Entity": "Gone"}]}
    with Editor([scene]) as editor:
        editor.click("Main Menu")
        editor.click("Export…")
        editor.click("As plain NAP data", role="check box")
        editor.find("Only a scene without errors can be flattened.")
        editor.find(re.compile("Gone"), within="Errors")
        editor.click("As plain NAP data", role="check box")
        editor.click("Export…", role="push button")
        editor.choose_file(editor.folder / "out")
        editor.find("Exported 1 file to “out”")


def test_export_shows_what_it_copies():
    own = {"Type": "app::Own", "mID": "Own", "Settings": "secrets.env", "Directory": "clips"}
    lost = {"Type": "nap::ImageFromFile", "mID": "Lost", "ImagePath": "lost.png"}
    files = {"secrets.env": "key", "clips/a.txt": "a", "clips/b.txt": "b"}
    with Editor([own, lost, *POSTER], files=files) as editor:
        paint(editor.folder / "picture.png", RED)
        editor.click("Main Menu")
        editor.click("Export…")
        editor.find(re.compile("^The scene and 1 more file "))
        editor.find("picture.png", within="Copied")
        editor.find("lost.png", within="Left Out")
        editor.find("secrets.env", role="check box")
        editor.click("clips/", role="check box")
        editor.find(re.compile("^The scene and 3 more files "))
        editor.click("Export…", role="push button")
        editor.choose_file(editor.folder / "out")
        editor.find("Exported 4 files to “out”")
        assert sorted(os.listdir(editor.folder / "out")) == ["clips", "picture.png", "scene.json"]
