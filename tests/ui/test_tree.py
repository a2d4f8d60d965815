"""The entity tree: its rows, marks, keyboard and search, small and at 100,000 rows."""

from driver import Editor, entity, scene, transform
from panels import cart, children, choose, expect_message, give_name, look_at, panels

CART = ["Cart", "Wheel:0", "Wheel:1", "Seat", "Lamp"]


def use_keyboard(editor, tree):
    tree.click("Cart")
    editor.key("Left")
    tree.expect("Cart", "Lamp")
    editor.key("Right", "Right", "Down")
    tree.expect_selected("Wheel:1")
    editor.key("shift+Down")
    tree.expect_selected("Wheel:1", "Seat")
    tree.click("Lamp", hold=["ctrl"])
    tree.click("Seat", hold=["ctrl"])
    tree.expect_selected("Wheel:1", "Lamp")
    editor.key("Left")
    tree.expect_selected("Cart")


def search(editor, tree):
    editor.key("Left", "s")
    editor.type("EA")
    tree.expect("Cart", "Seat")
    editor.key("Return")
    tree.expect_selected("Seat")
    editor.key("Escape")
    tree.expect(*CART)


def rename(editor, tree):
    editor.key("F2")
    give_name(editor, "Lamp")
    expect_message(editor, "“Lamp”")
    give_name(editor, "<b>Bench & Co")
    tree.expect_selected("<b>Bench & Co")
    editor.key("ctrl+z")
    tree.expect(*CART)

    tree.click("Lamp", count=2)
    editor.find("New Name")
    editor.type("Torch")
    tree.click("Seat")
    tree.expect(*CART[:-1], "Torch")
    editor.key("ctrl+z")
    tree.expect(*CART)
    tree.expect_selected("Seat")


def hide_and_lock(editor, tree):
    tree.press("Cart", "Hide")
    editor.find("Show", within=tree.row("Cart"))
    tree.expect_selected("Seat")
    editor.key("ctrl+l", "ctrl+shift+h", "ctrl+i")
    editor.find("Unlock", within=tree.row("Seat"))
    editor.find("Hide", within=tree.row("Cart"))
    editor.wait(lambda: editor.find("Isolate").has("pressed"), "isolation")
    editor.key("ctrl+i")
    assert not editor.is_modified


def add_and_remove(editor, tree):
    editor.click("Show Components")
    tree.click("Wheel:0")
    editor.click("Edit Template")
    editor.key("ctrl+k")
    expect_message(editor, "“Wheel” and its 2 instances")
    choose(editor, "rotate")
    editor.wait(lambda: tree.names().count("WheelRotate") == 2, "both wheels to show it")
    editor.click("Show Components")

    tree.click("Wheel:0", button=3)
    editor.click("Add Child…")
    choose(editor, "Hub")
    tree.expect("Cart", "Wheel:0", "Hub", "Wheel:1", "Hub", "Seat", "Lamp")
    tree.expect_selected("Hub")
    editor.click("Edit Template")
    editor.key("ctrl+shift+e")
    choose(editor, "Cart")
    expect_message(editor, "Cart.*Wheel.*Hub")
    assert children(editor.save(), "Wheel") == ["Hub"]

    tree.click("Hub")
    editor.key("Delete")
    tree.expect(*CART)
    expect_message(editor, "“Wheel” and its 2 instances")


def test_editing_in_the_tree():
    with Editor(cart()) as editor:
        tree, _ = panels(editor)
        tree.expect(*CART)
        tree.expect_marks("Wheel:1", "Overridden")
        tree.expect_marks("Wheel:0")
        for step in use_keyboard, search, rename, hide_and_lock, add_and_remove:
            step(editor, tree)


def test_broken_things_among_100000_rows():
    objects = [
        entity("Bolt", transform("BoltTransform")),
        entity("Crate", children=["Bolt"] * 249),
        entity("Needle", transform("NeedleTransform"), look_at("NeedleAim", "../Nowhere")),
        entity("Last", children=["Bolt", "Ghost", "Needle"]),
        entity("Depot", children=["Crate"] * 400 + ["Last"]),
        scene("Depot"),
    ]
    with Editor(objects) as editor:
        tree, _ = panels(editor)
        tree.click("Depot")
        editor.key("shift+Right", "End")
        tree.expect_selected("Needle")
        tree.expect_marks("Needle", "Has a broken link")
        tree.expect_marks("Ghost", "Names no entity that can be here")
        editor.key("Up", "Delete")
        editor.wait(lambda: tree.names()[-4:] == ["Bolt:248", "Last", "Bolt", "Needle"], "removal")
        assert children(editor.save(), "Last") == ["Bolt", "Needle"]

        editor.key("Home", "shift+Left")
        tree.expect("Depot")
        editor.key("n")
        editor.type("eedle")
        tree.expect("Depot", "Last", "Needle")
        editor.key("Return", "Escape")
        editor.wait(lambda: "Crate:399" in tree.names(), "the search to end")
        view = editor.find("Entities", role="list").box
        editor.wait(lambda: view.y < tree.row("Needle").center[1] < view.y + view.height,
                    "the selection to scroll into view")
        tree.expect_marks("Needle", "Has a broken link")

        # Rows are filled as they come into view, and only then.
        def list_filled():
            return [row.name for row in tree.rows() if row.name in row.labels]

        assert "Crate:399" in list_filled() and "Crate:380" not in list_filled()
        editor.key(*["Up"] * 23)
        editor.wait(lambda: "Crate:380" in list_filled(), "the row to be filled")
        assert len(list_filled()) < 50

        # A search starts from the top, for the keyboard too, and no row keeps another's selection.
        editor.key("Home", "Down", "Down")
        tree.expect_selected("Crate:1")
        editor.type("bolt")
        editor.wait(lambda: tree.names()[:3] == ["Depot", "Crate:0", "Bolt:0"], "the finds")
        tree.expect_selected()
        editor.key(*["Tab"] * 5)
        editor.wait(lambda: tree.row("Depot").has("focused"), "the first row to get the focus")
