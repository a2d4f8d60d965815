"""The resource panel: creating, grouping and deleting, templates, and thumbnails."""

from driver import Editor, entity, find_object, scene, transform
from panels import children, choose, give_name, panels


def paint(name, *channels):
    return {"Type": "dio::Material", "mID": name, "Unlit": True, "BaseColor": {"Values": channels}}


OBJECTS = [
    {"Type": "nap::BoxMesh", "mID": "Box"},
    paint("Red", 1.0, 0.0, 0.0, 1.0),
    paint("Blue", 0.0, 0.0, 1.0, 1.0),
    entity("Lid"),
    entity("Crate", transform("CrateTransform"),
           {"Type": "nap::RenderableMeshComponent", "mID": "CrateLook", "Mesh": "Box",
            "MaterialInstance": {"Material": "Red"}}),
    scene("Crate"),
]
ROWS = ["Templates", "Lid", "Crate", "Meshes", "Box", "Materials", "Red", "Blue", "Scenes", "Scene"]
TALL_PANEL = {"tree-height": 130}


def expect_thumbnail(editor, resources, name, channel):
    def shows_colour():
        pixels = editor.screenshot(of=resources.row(name)).getdata()
        return sum(pixel[channel] > 200 and sum(pixel) < 330 for pixel in pixels) > 60

    editor.wait(shows_colour, f"the thumbnail of {name}")


def members(saved, group):
    return [member["mID"] for member in find_object(saved, group)["Members"]]


def delete_with_replacement(editor, resources):
    expect_thumbnail(editor, resources, "Crate", 0)
    expect_thumbnail(editor, resources, "Blue", 2)
    resources.click("Red")
    editor.key("Delete")
    editor.find("CrateLook", within="References")
    editor.click("Point Links Elsewhere…")
    editor.click("Blue", within="Choices")
    expect_thumbnail(editor, resources, "Crate", 2)
    saved = editor.save()
    assert find_object(saved, "CrateLook")["MaterialInstance"]["Material"] == "Blue"
    assert not find_object(saved, "Red")
    editor.key("ctrl+z")
    resources.expect(*ROWS)
    expect_thumbnail(editor, resources, "Crate", 0)


def create_and_group(editor, resources):
    editor.click("Create Resource")
    choose(editor, "sphere")
    give_name(editor, "Ball")
    resources.expect_selected("Ball")
    resources.click("Box", hold=["ctrl"])
    editor.key("ctrl+g")
    give_name(editor, "Shapes")
    resources.expect_selected("Shapes")
    editor.drag(resources.row("Red"), resources.point("Shapes"))
    resources.expect_selected("Red")
    assert sorted(members(editor.save(), "Shapes")) == ["Ball", "Box", "Red"]
    editor.drag(resources.row("Red"), resources.point("Materials"))
    editor.wait_modified()
    assert sorted(members(editor.save(), "Shapes")) == ["Ball", "Box"]

    resources.click("Ball")
    editor.key("ctrl+d")
    editor.wait_modified()
    assert len(members(editor.save(), "Shapes")) == 3
    editor.key("Delete")
    editor.wait_modified()
    assert sorted(members(editor.save(), "Shapes")) == ["Ball", "Box"]
    resources.press("Shapes", "Collapse")


def edit_template(editor, resources):
    editor.drag(resources.row("Lid"), resources.point("Crate"))
    resources.expect_selected("Lid")
    editor.key("ctrl+d")
    editor.drag(resources.row("CrateLook"), resources.point("CrateTransform", "before"))
    resources.expect_selected("CrateLook")
    saved = editor.save()
    assert children(saved, "Crate") == ["Lid", "Lid"]
    assert [component["mID"] for component in find_object(saved, "Crate")["Components"]] == [
        "CrateLook", "CrateTransform"]
    resources.click(("Lid", 2))
    editor.key("Delete")
    editor.wait_modified()
    saved = editor.save()
    assert children(saved, "Crate") == ["Lid"] and find_object(saved, "Lid")


def find_uses(editor, resources):
    editor.click("Search Resources")
    editor.type("box")
    resources.expect("Groups", "Shapes", "Box")
    editor.key("Return", "Escape", "ctrl+b")
    editor.click("CrateLook", within="Choices")
    resources.expect_selected("CrateLook")


def test_resources():
    with Editor(OBJECTS, settings=TALL_PANEL) as editor:
        _, resources = panels(editor)
        resources.expect(*ROWS)
        for step in delete_with_replacement, create_and_group, edit_template, find_uses:
            step(editor, resources)
