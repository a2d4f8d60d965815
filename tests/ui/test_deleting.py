"""What Delete says and asks where instances differ, and where variants follow a template."""

import re

from driver import entity, scene, transform
from inspecting import Inspecting
from panels import expect_message, look_at, override, panels


def carts():
    """The template moves its wheel and looks at its seat. The second cart's flag is moved."""
    cart = entity("Cart", transform("CartTransform"), look_at("Aim", "./Seat"),
                  children=["Wheel", "Seat", "Flag"])
    cart["InstanceProperties"] = [override("./Wheel/WheelTransform", "Near", 1.0)]
    second = {"Entity": "Cart",
              "InstanceProperties": [override("./Flag/FlagTransform", "Far", 2.0)]}
    parts = [entity(name, transform(name + "Transform")) for name in cart["Children"]]
    return parts + [cart, scene("Cart", second)]


def variant(name, base):
    return {"Type": "dio::Variant", "mID": name, "Base": base}


def test_removing_from_one_instance():
    with Inspecting(carts()) as editor:
        tree = panels(editor)[0]
        tree.click(("Wheel", 1))
        editor.key("Delete")
        tree.expect("Cart:0", "Wheel", "Seat", "Flag", "Cart:1", "Seat", "Flag")
        assert "RemovedInstanceProperties" not in str(editor.save())

        for part, consequence in [
            ("Seat", "Links to it break. A scene with a broken link does not play."),
            ("Flag", "Its overrides are kept as orphans."),
        ]:
            tree.click((part, 1))
            editor.key("Delete")
            editor.find(f"There is 1 reference to it. {consequence} "
                        "This reaches this instance alone.")
            editor.click("Remove", role="push button")
            editor.wait(lambda: tree.names().count(part) == 1, "it to go")
        assert "RemovedInstanceProperties" in str(editor.save())


def test_an_instance_stays_unfolded():
    """In a scene that is too large to open unfolded."""
    *templates, _ = carts()
    with Inspecting(templates + [scene(*["Cart"] * 11)]) as editor:
        tree, others = panels(editor)[0], [f"Cart:{i}" for i in range(1, 11)]
        tree.press("Cart:0", "Expand")
        tree.click("Wheel")
        editor.key("Delete")
        tree.expect("Cart:0", "Seat", "Flag", *others)
        editor.key("ctrl+z")
        tree.expect("Cart:0", "Wheel", "Seat", "Flag", *others)


def test_removing_from_a_variant():
    with Inspecting(carts() + [variant("Racer", "Cart")]) as editor:
        tree, resources = panels(editor)
        resources.click("Racer")
        editor.key("ctrl+Return")
        tree.expect("Racer", "Wheel", "Seat", "Flag")
        tree.click("Wheel")
        editor.key("Delete")
        tree.expect("Racer", "Seat", "Flag")
        assert "RemovedInstanceProperties" not in str(editor.save())


def test_deleting_a_base():
    with Inspecting([variant("Racer", "Cart"), variant("Rocket", "Racer")] + carts()) as editor:
        resources = panels(editor)[1]
        resources.click("Cart")
        editor.key("Delete")
        expect_message(editor, "^To delete “Cart”, first delete its variants “Racer”, “Rocket”$")
        assert not editor.find_all(re.compile("^Delete .*[?]$")) and not editor.is_modified

        resources.click("Racer")
        resources.click("Rocket", hold=["ctrl"])
        editor.key("Delete")
        editor.wait_modified()
        assert "dio::Variant" not in str(editor.save())
