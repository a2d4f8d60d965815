"""Searching the tree, while editing and in a long list."""

from driver import Editor, entity, scene
from panels import cart, panels


def start_search(editor, text):
    editor.key("ctrl+f")
    editor.type(text)


def test_renaming_a_row_out_of_the_search():
    with Editor(cart()) as editor:
        tree, _ = panels(editor)
        tree.click("Lamp")
        start_search(editor, "wheel:1")
        tree.expect("Cart", "Wheel:1")

        # The name is taken while the focus leaves the row.
        start_search(editor, "sea")
        tree.expect("Cart", "Seat")
        tree.click("Seat")
        editor.key("F2")
        editor.find("New Name")
        editor.type("Bench")
        editor.key("Tab")
        tree.expect()
        editor.key("ctrl+z")
        tree.expect("Cart", "Seat")

        # And while it enters the row.
        editor.fill("ID", "Stool", then=None)
        tree.click("Seat")
        tree.expect()
        assert "Stool" in [one["mID"] for one in editor.save()["Objects"]]


def test_the_view_stays_with_the_work():
    names = [f"Thing{number}" for number in range(400)]
    with Editor([*map(entity, names), scene(*names)]) as editor:
        tree, _ = panels(editor)
        view = editor.find("Entities", role="list").box

        def expect_in_view(name):
            editor.wait(lambda: name in tree.row(name).labels
                        and view.y < tree.row(name).center[1] < view.y + view.height,
                        f"{name} to be in view")

        tree.click("Thing0")
        editor.key("Delete")
        editor.wait(lambda: tree.names()[0] == "Thing1", "the row to go")
        editor.key("ctrl+z")
        expect_in_view("Thing0")

        tree.click("Thing3")
        editor.key("End")
        tree.expect_selected("Thing399")
        start_search(editor, "zz")
        editor.find("Nothing found")
        editor.key("Escape")
        expect_in_view("Thing399")
        expect_in_view("Thing395")

        editor.key("ctrl+f", "Escape", "Up")
        tree.expect_selected("Thing398")
