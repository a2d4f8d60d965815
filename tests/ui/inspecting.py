"""What the tests of the inspector share."""

from driver import Editor, find_object


class Inspecting(Editor):
    def select(self, name, panel="Entities", **options):
        self.click(name, within=panel, **options)

    def type(self, text):
        super().type(text.replace("\n", "\r"))  # Or else xdotool sends Linefeed.

    def field(self, name):
        return self.find(name, within="Inspector")

    def press_button(self, name):
        self.click(name, within="Inspector")

    def enter(self, name, text, then="Return"):
        self.fill(name, text, then, within="Inspector")

    def shows(self, name, text):
        self.wait_text(name, text, within="Inspector")

    def describes(self, name, description):
        self.wait(lambda: self.field(name).description == description,
                  f"{name!r} to show {description!r}")

    def saved(self, name):
        return find_object(self.save(), name)


def overrides(holder):
    """Of a scene entry or a template: {(component path, property): value}."""
    return {
        (target["TargetComponent"].replace(":0", ""), attribute["Path"]):
            attribute["Value"]["Value"]
        for target in holder.get("InstanceProperties", [])
        for attribute in target["TargetAttributes"]
    }


def translation(saved, name):
    return list(find_object(saved, name)["Properties"]["Translate"].values())
