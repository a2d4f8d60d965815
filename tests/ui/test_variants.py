"""Instances with a name, components and children of their own, and variants."""

from driver import entity, find_object, scene
from inspecting import Inspecting, overrides
from panels import children, choose, give_name, override, panels
from stage import BASICS, GREEN, RED, block, pose, read_pose

ROBOT = [block("Arm", GREEN, (1, 0.25, 0), scale=(1, 0.5, 0.5)), block("Body", RED),
         entity("Robot", pose("Robot"), children=["Body", "Arm"])]
DIFFERS = "Differs From Its Template"
X, Y = "Properties/Translate/x", "Properties/Translate/y"


def robots():
    second = {"Entity": "Robot", "InstanceProperties": [override("./RobotTransform", "Far", -3.0)]}
    return BASICS + ROBOT + [scene("Robot", second)]


def variants(saved):
    return [one for one in saved["Objects"] if one["Type"] == "dio::Variant"]


def types(template):
    return [component["Type"] for component in template.get("Components", [])]


def add_rotate(editor):
    editor.press_button("Add Component")
    choose(editor, "nap::RotateComponent")
    editor.field("Rotate Section")


def test_an_instance_differs():
    with Inspecting(robots()) as editor:
        original, tree = editor.path.read_text(), panels(editor)[0]
        tree.click("Robot:1")
        editor.key("F2")
        give_name(editor, "Guard")
        tree.expect_selected("Guard")
        add_rotate(editor)
        tree.click("Guard")
        editor.key("ctrl+shift+e")
        choose(editor, "Eye")
        tree.click(("Body", 1))
        editor.key("Delete")
        tree.expect("Robot:0", "Body", "Arm", "Guard", "Arm", "Eye")
        tree.expect_marks("Guard", DIFFERS, "Overridden")
        saved = editor.save()
        assert children(saved, "Robot") == ["Body", "Arm"]
        assert types(find_object(saved, "Robot")) == ["nap::TransformComponent"]
        [own] = variants(saved)
        assert (own["Name"], own["Children"]) == ("Guard", ["Eye"])
        assert types(own) == ["nap::RotateComponent"]

        tree.click("Guard")
        editor.field("Has the child “Eye”")
        editor.press_button("Revert: Lacks the child “Body”")
        tree.expect("Robot:0", "Body", "Arm", "Guard", "Body", "Arm", "Eye")
        editor.press_button("Apply: Has the child “Eye”")
        editor.find("Search Choices")
        choose(editor, "Robot")
        assert children(editor.save(), "Robot") == ["Body", "Arm", "Eye"]
        editor.press_button("Revert All Differences")
        tree.expect_selected("Robot:1")
        assert variants(editor.save()) == []

        editor.key(*["ctrl+z"] * 7)
        editor.save()
        assert editor.path.read_text() == original


def test_components_of_one_instance():
    with Inspecting(robots()) as editor:
        tree = panels(editor)[0]
        tree.click(("Arm", 1))
        add_rotate(editor)
        editor.enter("Speed", "4")
        editor.press_button("Renderable Mesh Menu")
        editor.click("Remove From This Instance")
        editor.wait_gone("Renderable Mesh Section")
        editor.key("ctrl+d")
        tree.expect("Robot:0", "Body", "Arm", "Robot:1", "Body", "Arm:0", "Arm:1")
        editor.field("Lacks the component “ArmRenderer”")
        editor.shows("Speed", "4")
        tree.click(("Arm", 0))
        editor.field("Renderable Mesh Section")
        editor.wait_gone("Rotate Section")

        tree.click("Arm:0")
        editor.press_button("Apply All Differences")
        choose(editor, "Arm")
        arm = editor.saved("Arm")
        assert types(arm) == ["nap::TransformComponent", "nap::RotateComponent"]
        assert arm["Components"][1]["Properties"]["Speed"] == 4


def test_dragging_in_one_instance():
    with Inspecting(robots()) as editor:
        tree = panels(editor)[0]
        editor.drag(tree.row(("Arm", 1)), tree.point(("Body", 1)))
        tree.expect_selected("Arm")
        saved = editor.save()
        assert (children(saved, "Robot"), children(saved, "Body")) == (["Body", "Arm"], [])
        assert sorted(one.get("Children", []) for one in variants(saved)) == [[], ["Arm"]]

        editor.key("ctrl+z")
        tree.click(("Arm", 1))
        editor.press_button("Edit Template")
        editor.key("alt+Right")
        saved = editor.save()
        assert (children(saved, "Robot"), children(saved, "Body")) == (["Body"], ["Arm"])
        assert variants(saved) == []


def test_variants_follow_their_base():
    with Inspecting(robots()) as editor:
        tree, resources = panels(editor)
        tree.click("Robot:1")
        add_rotate(editor)
        tree.click("Robot:1")
        editor.key("ctrl+shift+t")
        give_name(editor, "Sentry")
        tree.expect_selected("Sentry")
        editor.shows("Position X", "-3")

        resources.click("Sentry")
        editor.field("Variant of “Robot”")
        editor.key("ctrl+shift+t")
        give_name(editor, "Chief")
        editor.field("Variant of “Sentry”")
        editor.enter("Speed", "9")
        saved = editor.save()
        sentry, chief = find_object(saved, "Sentry"), find_object(saved, "Chief")
        assert sentry["Components"][0]["Properties"]["Speed"] == 1
        assert list(overrides(chief).values()) == [9]

        tree.click(("Arm", 0))
        editor.enter("Position Y", "2")
        tree.click("Robot")
        editor.key("ctrl+shift+r")
        choose(editor, "Chief")
        tree.expect("Chief", "Body", "Arm", "Sentry", "Body", "Arm")
        editor.shows("Speed", "9")
        tree.click(("Arm", 0))
        editor.shows("Position Y", "2")

        resources.click("Robot")
        editor.enter("Uniform Scale", "3")
        tree.click("Chief")
        editor.shows("Uniform Scale", "3")
        saved = editor.save()
        assert read_pose(saved, "Arm", "Translate")[1] == 0.25
        assert [overrides(entry) for entry in find_object(saved, "Scene")["Entities"]] == [
            {("./Arm/ArmTransform", Y): 2}, {("./RobotTransform", X): -3}]


def test_a_named_instance_names_its_variant():
    with Inspecting(robots()) as editor:
        tree = panels(editor)[0]
        tree.click("Robot:1")
        editor.key("F2")
        give_name(editor, "Guard")
        tree.expect_selected("Guard")
        editor.key("ctrl+shift+t")
        editor.field("Variant of “Robot”")
        [guard] = variants(editor.save())
        assert guard["mID"] == "Guard" and "Name" not in guard
