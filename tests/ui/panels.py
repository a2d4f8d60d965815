"""The rows of the entity tree and the resource panel, for the tests of both."""

import re

from driver import entity, find_object, scene, transform


class Panel:
    """A row is given by its text, or by its text and which of the rows with that text it is."""

    def __init__(self, editor, name):
        self.editor, self.name = editor, name

    def rows(self):
        lists = [widget for window in self.editor.tree().children for widget in window.walk()
                 if widget.name == self.name and widget.role == "list"]
        return lists[0].children if lists else []

    def names(self):
        return [row.name for row in self.rows()]

    def row(self, name):
        name, index = name if isinstance(name, tuple) else (name, 0)

        def laid_out():
            rows = self.rows()
            found = [row for row in rows if row.name == name][index:index + 1]
            # A row has no size until the next frame, and those after it are not yet in place.
            # A long list gives none to the rows that are out of view.
            checked = rows if len(rows) < 12 else found
            return all(row.extents.height > 0 for row in checked) and found

        return self.editor.wait(laid_out, f"the row {name}")[0]

    def expect(self, *names):
        """Waits until these are all the rows."""
        self.editor.wait(lambda: self.names() == list(names), f"the rows {names}")

    def expect_selected(self, *names):
        self.editor.wait(
            lambda: [row.name for row in self.rows() if row.has("selected")] == list(names),
            f"the selection {names}")

    def marks(self, name):
        return [part.name for part in self.row(name).walk()
                if part.role == "image" and part.name and part.is_shown()]

    def expect_marks(self, name, *marks):
        self.editor.wait(lambda: self.marks(name) == list(marks), f"the marks {marks} on {name}")

    def click(self, name, **options):
        self.editor.click(self.row(name), **options)

    def press(self, name, button):
        """Clicks a part of a row, such as "Expand"."""
        self.editor.click(button, role="push button", within=self.row(name))

    def point(self, name, part="into"):
        """Where to drop: "before", "into" or "after" the row."""
        row = self.row(name)
        self.editor.locate(row)
        return row.at(0.5, {"before": 0.1, "into": 0.5, "after": 0.9}[part])


def panels(editor):
    return Panel(editor, "Entities"), Panel(editor, "Resources")


def choose(editor, text):
    """Searches in the chooser that is opening, and takes the first result."""
    editor.find("Search Choices")
    editor.key("ctrl+a")
    editor.type(text)
    editor.key("Return")
    editor.wait_gone("Search Choices")


def give_name(editor, name):
    """Answers the name field that is opening."""
    editor.find("New Name")
    editor.key("ctrl+a")
    editor.type(name)
    editor.key("Return")


def expect_message(editor, pattern):
    editor.find(re.compile(pattern), role="label")


def children(saved, name):
    found = find_object(saved, name)
    return found["Children"] if "Entities" not in found else [
        entry["Entity"] for entry in found["Entities"]]


def look_at(name, target):
    return {"Type": "dio::LookAtComponent", "mID": name, "Target": target}


def override(target, name, x):
    value = {"Type": "nap::FloatInstancePropertyValue", "mID": name, "Value": x}
    return {"TargetComponent": target,
            "TargetAttributes": [{"Path": "Properties/Translate/x", "Value": value}]}


def cart():
    """A lamp looks at the second of a cart's wheels, which an override has moved."""
    return [
        entity("Wheel", transform("WheelTransform")),
        entity("Seat", transform("SeatTransform", y=1.0)),
        entity("Cart", transform("CartTransform"), children=["Wheel", "Wheel", "Seat"]),
        entity("Lamp", transform("LampTransform", z=5.0), look_at("LampAim", "../Cart/Wheel:1")),
        scene({"Entity": "Cart",
               "InstanceProperties": [override("./Wheel:1/WheelTransform", "Far", 2.0)]}, "Lamp"),
    ]
