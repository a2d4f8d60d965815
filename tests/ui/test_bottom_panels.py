"""Problems, Overrides and History."""

import re

from driver import Editor, entity, example, find_object, scene, transform
from driver.widgets import is_newer_gtk
from panels import Panel, override


def rows(editor, panel):
    return [row.name for row in editor.find_all(role="list item", within=f"List of {panel}")]


def row(editor, panel, pattern):
    return editor.find(re.compile(pattern), role="list item", within=f"List of {panel}")


def image(name):
    return {"Type": "nap::ImageFromFile", "mID": name, "ImagePath": f"old/{name}.png"}


def test_problems():
    objects = [
        image("bark"), image("leaf"), {"Type": "dio::Material", "mID": "Ours"},
        entity("Tree", transform("TreeTransform", y="tall")), scene("Tree"),
    ]
    picture = example("bicycle").with_name("thumbnail.png")
    with Editor(objects, files={"new/bark.png": picture, "new/leaf.png": picture}) as editor:
        # Errors open the panel by themselves, come first, and keep the scene from playing.
        row(editor, "Problems", "leaf.png")
        assert len(rows(editor, "Problems")) == 3
        editor.click("Show Warnings")
        editor.wait(lambda: len(rows(editor, "Problems")) == 1, "only the error")
        editor.click("Show Warnings")
        editor.click("Show Errors")
        editor.wait(lambda: len(rows(editor, "Problems")) == 2, "only the warnings")
        editor.fill("Search Problems", "nap::imagefromfile LEAF")
        editor.wait(lambda: len(rows(editor, "Problems")) == 1, "one warning")
        row(editor, "Problems", "leaf.png")
        editor.fill("Search Problems", "TreeTransform")
        editor.find("No problem matches the filter")
        editor.click("Show Errors")
        row(editor, "Problems", "TreeTransform")
        editor.fill("Search Problems", " ")
        editor.wait(lambda: len(rows(editor, "Problems")) == 3, "all problems")

        error = editor.find_all(role="list item", within="List of Problems")[0]
        lines = editor.path.read_text().splitlines()
        line = next(number for number, text in enumerate(lines, 1) if '"tall"' in text)
        assert f"Line {line}" in error.labels
        editor.click("Play")
        editor.find(re.compile("cannot play"))

        editor.click(error)
        editor.wait(lambda: editor.find("Position Y").has("focused"), "the property to be focused")
        editor.fill("Position Y", "2")
        editor.wait(lambda: len(rows(editor, "Problems")) == 2, "the error to go")

        editor.click("Locate…", within=row(editor, "Problems", "bark.png"))
        editor.choose_file(editor.folder / "new/bark.png")
        editor.find("No problems")
        saved = editor.save()
        assert find_object(saved, "bark")["ImagePath"] == "new/bark.png"
        assert find_object(saved, "leaf")["ImagePath"] == "new/leaf.png"

        editor.click("NAP Compatibility")
        row(editor, "Problems", "dio::Material")


def test_overrides_and_history():
    entry = {"Entity": "Cart", "InstanceProperties": [
        override("./Wheel:0/WheelTransform", "Front", 1.5),
        override("./Wheel:1/WheelTransform", "Back", -1.5),
        override("./Wheel:2/WheelTransform", "Spare", 7.0),
    ]}
    objects = [
        entity("Wheel", transform("WheelTransform")), entity("Cart", children=["Wheel"] * 3),
        scene(entry),
    ]
    with Editor(objects) as editor:
        original = editor.path.read_text()
        editor.click("Overrides", role="push button")
        editor.click(row(editor, "Overrides", "^/Cart/Wheel:1/WheelTransform, Position X, -1.5$"))
        editor.wait_text("Position X", "-1.5")

        editor.fill("Search Overrides", "wheel:0 position", then=None)
        editor.wait(lambda: len(rows(editor, "Overrides")) == 1, "the search to narrow the list")
        editor.click("Remove Override", within=row(editor, "Overrides", "Wheel:0"))
        editor.find("No override matches the search")
        editor.fill("Search Overrides", " ", then=None)
        assert find_object(editor.save(), "Front") is None

        # Taking out the spare wheel orphans its override, which then goes to the first wheel.
        editor.click("Wheel:2", role="list item")
        editor.key("Delete")
        editor.click("Remove", role="push button")
        editor.click("Retarget Override", within=row(editor, "Overrides", "orphan"))
        editor.find("Click a target here or in a list")
        editor.key("Escape")
        editor.wait_gone("Click a target here or in a list")
        editor.click("Retarget Override")
        editor.click("Wheel:0", role="list item")
        row(editor, "Overrides", "^/Cart/Wheel:0/WheelTransform, Position X, 7$")
        editor.wait_text("Position X", "7")
        editor.save()
        repaired = editor.path.read_text()

        editor.click("History", role="push button")
        editor.click("Original State")
        editor.wait_modified()
        editor.save()
        assert editor.path.read_text() == original
        steps = editor.find_all(role="list item", within="List of Steps")
        assert len({step.name for step in steps}) == 4
        editor.click(steps[-1])
        editor.wait_modified()
        editor.save()
        assert editor.path.read_text() == repaired


def test_tools_go_above_the_tabs_where_both_do_not_fit():
    with Editor([entity("Lamp"), scene("Lamp")], settings={"sidebar-width": 420}) as editor:
        def measure():
            tab = editor.find("Problems", "push button")
            return editor.find("Viewport").box.width, tab.reported_extents

        before, tabs_top = measure(), editor.find("Problems", "push button").box.y
        editor.key("alt+1")
        tool = editor.locate("NAP Compatibility")
        assert measure() == before
        assert tool[1] < tabs_top


def test_long_lists_build_few_rows():
    count = 20000
    entries = [{"Entity": "Post", "InstanceProperties": [
        override("./PostTransform", f"Place{number}", number + 0.5)]}
        for number in range(count)]
    with Editor([entity("Post", transform("PostTransform")), scene(*entries)]) as editor:
        def count_built():
            return sum(widget.name == "Remove Override" for widget in editor.tree().walk())

        editor.find("Viewport")
        assert count_built() == 0
        editor.key("alt+2")
        assert editor.wait(count_built, "the first rows") < 300
        editor.fill("Search Overrides", f"{count - 1}.5", then=None)
        row(editor, "Overrides", f"^/Post:{count - 1}/")

        # A search of so many goes in steps, and again after an edit.
        def expect_found(first):
            found = Panel(editor, "List of Overrides")
            posts = [f"Post:{number}" for number in range(first, count, 1000)]
            # Newer GTK tells only of the rows in view.
            told = slice(5 if is_newer_gtk(editor.peer) else None)
            editor.wait(lambda: re.findall(r"Post:\d+", " ".join(found.names()))[told]
                        == posts[told], posts)

        editor.fill("Search Overrides", "999.5", then=None)
        expect_found(999)
        editor.click("Remove Override", within=row(editor, "Overrides", "^/Post:999/"))
        expect_found(1999)
