"""Instances and templates: what an edit goes to, reverting, applying, and several at once."""

from driver import entity, find_object, scene, transform
from inspecting import Inspecting, overrides, translation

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
