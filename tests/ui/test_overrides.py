"""Instances and templates: what an edit goes to, reverting, applying, and several at once."""

from driver import entity, find_object, scene, transform
from inspecting import Inspecting, overrides, translation
from panels import cart, children, choose, give_name, override, panels

X, Y = "Properties/Translate/x", "Properties/Translate/y"


def wheel():
    return entity("Wheel", transform("WheelTransform", y=1.0),
                  {"Type": "nap::RenderableMeshComponent", "mID": "Tyre", "Mesh": "Torus",
                   "MaterialInstance": {"Material": "Rubber"}})


RESOURCES = [{"Type": "nap::TorusMesh", "mID": "Torus"}, {"Type": "dio::Material", "mID": "Rubber"}]


def entries(saved):
    return [overrides(entry) for entry in find_object(saved, "Scene")["Entities"]]


def test_override_revert_and_apply():
    objects = RESOURCES + [wheel(), entity("Cart", children=["Wheel"]), scene("Cart", "Cart")]
    target = "./Wheel/WheelTransform"
    with Inspecting(objects) as editor:
        editor.select("Cart:1")
        editor.key("Down")
        editor.field("Changes override 1 of 2 instances of “Wheel”.")
        editor.enter("Position X", "2\t3")
        editor.field("Template: 0, 1, 0")
        saved = editor.save()
        assert entries(saved) == [{}, {(target, X): 2, (target, Y): 3}]
        assert translation(saved, "WheelTransform") == [0, 1, 0]

        editor.press_button("Apply Position")
        editor.click("Revert Only Y")
        editor.shows("Position Y", "1")
        editor.press_button("Apply Position")
        editor.click("Apply to “Cart” (2 Instances)")
        saved = editor.save()
        assert entries(saved) == [{}, {}]
        assert overrides(find_object(saved, "Cart")) == {(target, X): 2}

        editor.press_button("Apply Position")
        editor.click("Apply to “Wheel” (2 Instances)")
        saved = editor.save()
        assert overrides(find_object(saved, "Cart")) == {}
        assert translation(saved, "WheelTransform") == [2, 1, 0]

        editor.press_button("Edit Template")
        editor.field("Changes go to “Wheel” and reach all 2 instances.")
        editor.enter("Position Z", "5")
        editor.press_button("Edit Instance")
        editor.enter("Color", "red")
        saved = editor.save()
        assert translation(saved, "WheelTransform") == [2, 1, 5]
        assert entries(saved)[0] == {} and entries(saved)[1]
        assert all(path.startswith("Color") for _, path in entries(saved)[1])
        editor.shows("Color", "#ff0000")
        editor.press_button("Revert Color")
        assert entries(editor.save()) == [{}, {}]

        # A colour that is tried shows at once, and Escape takes it back.
        editor.press_button("Choose Color")
        editor.click("Saturation and value")
        editor.field("Revert Color")
        editor.key("Escape")
        editor.shows("Color", "None")
        assert not editor.is_modified


def test_several_at_once():
    objects = RESOURCES + [wheel(), entity("Post", transform("PostTransform", x=4.0, y=1.0)),
                           scene("Wheel", "Wheel", "Post")]
    with Inspecting(objects) as editor:
        editor.select("Wheel:1")
        editor.select("Post", hold=["ctrl"])
        editor.describes("Position X", "Mixed")
        editor.shows("Position Y", "1")
        assert not editor.find_all("Mesh", within="Inspector")
        editor.enter("Position X", "+=2\t*=0.5")
        saved = editor.save()
        assert translation(saved, "PostTransform") == [6, 0.5, 0]
        assert entries(saved) == [
            {}, {("./WheelTransform", X): 2, ("./WheelTransform", Y): 0.5}, {}]
        editor.key("ctrl+z")
        saved = editor.save()
        assert translation(saved, "PostTransform") == [6, 1, 0]
        assert entries(saved) == [{}, {("./WheelTransform", X): 2}, {}]
        editor.press_button("Revert All Overrides")
        assert entries(editor.save()) == [{}, {}, {}]

        # Two instances of one template add to it once.
        editor.select("Wheel:0")
        editor.select("Wheel:1", hold=["ctrl"])
        editor.press_button("Edit Template")
        editor.enter("Position Y", "+=1")
        assert translation(editor.save(), "WheelTransform") == [0, 2, 0]

        editor.select("Wheel", panel="Resources")
        editor.field("Preview")
        editor.press_button("Edit Instance")
        editor.field("/Wheel:0")


def nested():
    """Each of two vans has a cart, which moves its wheel. The second van moves that further."""
    inner = entity("Cart", children=["Wheel"])
    inner["InstanceProperties"] = [override("./Wheel/WheelTransform", "Near", 2.0)]
    far = {"Entity": "Van",
           "InstanceProperties": [override("./Cart/Wheel/WheelTransform", "Far", 5.0)]}
    return RESOURCES + [wheel(), inner, entity("Van", children=["Cart"]), scene("Van", far)]


def test_own_and_inherited():
    target = "./Cart/Wheel/WheelTransform"
    with Inspecting(nested()) as editor:
        tree, _ = panels(editor)
        tree.expect_marks(("Wheel", 0), "Inherits Overrides")
        tree.expect_marks(("Wheel", 1), "Overridden")
        tree.click(("Wheel", 1))
        editor.field("In “Cart”: 2, 1, 0")
        editor.enter("Position Y", "3")
        editor.press_button("Apply Position")
        editor.click("Only Y")
        editor.click("Apply to “Van” (2 Instances)")
        saved = editor.save()
        assert overrides(find_object(saved, "Van")) == {(target, Y): 3}
        assert entries(saved) == [{}, {(target, X): 5}]

        editor.field("In “Van”: 2, 3, 0")
        editor.press_button("Revert Position")
        editor.shows("Position X", "2")
        editor.field("From “Van” · In “Cart”: 2, 1, 0")
        tree.expect_marks(("Wheel", 1), "Inherits Overrides")
        editor.press_button("Revert Position")
        editor.click("Revert in “Van” (2 Instances)")
        editor.shows("Position Y", "1")

        editor.key("ctrl+z", "ctrl+z")
        editor.shows("Position X", "5")
        editor.press_button("Apply All Overrides")
        choose(editor, "wheel")
        saved = editor.save()
        assert translation(saved, "WheelTransform") == [5, 3, 0]
        assert entries(saved) == [{}, {}]
        tree.expect_marks(("Wheel", 0))


def test_applying_from_the_panel():
    with Inspecting(nested()) as editor:
        editor.click("Overrides")
        editor.fill("Search Overrides", "Van:1", then=None)
        editor.wait(lambda: len(editor.find_all("Apply Override…")) == 1, "one row")
        editor.click("Apply Override…")
        choose(editor, "cart")
        saved = editor.save()
        assert overrides(find_object(saved, "Cart")) == {("./Wheel/WheelTransform", X): 5}
        assert entries(saved) == [{}, {}]

        editor.key("ctrl+z")
        editor.fill("Search Overrides", "Position", then=None)
        editor.wait(lambda: len(editor.find_all("Apply Override…")) == 2, "both rows")
        editor.click("Apply All Listed…")
        choose(editor, "wheel")
        assert translation(editor.save(), "WheelTransform") == [5, 1, 0]
        editor.key("ctrl+z")
        editor.wait(lambda: len(editor.find_all("Apply Override…")) == 2, "both rows")
        editor.click("Remove All Listed")
        saved = editor.save()
        assert entries(saved) == [{}, {}] and not overrides(find_object(saved, "Cart"))


def test_applying_all_leaves_a_placement():
    with Inspecting(cart()) as editor:
        tree, resources = panels(editor)
        editor.drag(resources.row("Cart"), editor.find("Viewport", role="image").at(0.25, 0.6))
        editor.click("Overrides")
        editor.wait(lambda: len(editor.find_all("Apply Override…")) == 2, "both rows")
        editor.click("Apply All Listed…")
        choose(editor, "cart")
        tree.expect_marks(("Wheel:1", 1), "Inherits Overrides")
        saved = editor.save()
        assert translation(saved, "CartTransform") == [0, 0, 0]
        assert [len(entry) for entry in entries(saved)] == [0, 0, 1]
        editor.click("List Placements")
        editor.wait(lambda: len(editor.find_all("Apply Override…")) == 1, "one row")


def test_using_a_template_again():
    far = {("./Wheel:1/WheelTransform", X): 2}
    with Inspecting(cart()) as editor:
        tree, _ = panels(editor)
        editor.key("ctrl+e")
        choose(editor, "cart")
        editor.find("“/Cart:0” has overrides that the new instance lacks.")
        editor.click("Copy Overrides", role="label")
        tree.expect_marks(("Wheel:1", 1), "Overridden")
        assert entries(editor.save()) == [far, {}, far]

        tree.click("Cart:0")
        editor.key("ctrl+c")
        tree.click("Cart:1")
        editor.key("ctrl+v")
        tree.expect_selected("Cart:2")
        saved = editor.save()
        assert children(saved, "Scene") == ["Cart", "Lamp", "Cart", "Cart"]
        assert entries(saved) == [far, {}, far, far]


def test_pivot_and_names_of_a_new_template():
    with Inspecting(cart()) as editor:
        tree, _ = panels(editor)
        tree.click("Lamp")
        editor.key("ctrl+t")
        give_name(editor, "Post")
        tree.expect_selected("Post")
        tree.expect_marks("Post")
        editor.shows("Position Z", "5")
        saved = editor.save()
        assert translation(saved, "PostTransform") == [0, 0, 0]
        assert translation(saved, "LampTransform") == [0, 0, 0]

        # The transform's ID has a tag, which only the file shows.
        assert '"PostTransform_' in editor.path.read_text()
        label = editor.field("PostTransform")
        assert label.call("Text.GetText", "ii", 0, 100) == "PostTransform"
