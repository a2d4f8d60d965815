"""The inspector and the choosers, for NAP's own types, a project's, and unknown ones."""

import re

from driver import entity, find_object, scene, transform
from inspecting import Inspecting
from panels import choose, panels


def uniform(kind, name, **members):
    return {"Type": f"nap::Uniform{kind}", "mID": f"U{name}", "Name": name, **members}


def test_uniforms_in_one_row():
    light = uniform("Struct", "light", Uniforms=[uniform("Float", "power", Value=1.0)])
    block = uniform("Struct", "UBO", Uniforms=[
        uniform("Vec2", "offset", Value={"x": 0.0, "y": 0.0}), uniform("Int", "steps", Value=2),
        uniform("Vec3", "color", Value={"x": 1.0, "y": 1.0, "z": 1.0}), light])
    sampler = {"Type": "nap::Sampler2D", "mID": "S", "Name": "paper", "Texture": "Old",
               "MinFilter": "Linear"}
    objects = [
        {"Type": "nap::ConstantShader", "mID": "Shader"},
        {"Type": "nap::Material", "mID": "Paint", "Shader": "Shader", "Uniforms": [block],
         "Samplers": [sampler]},
        *({"Type": "nap::ImageFromFile", "mID": name, "ImagePath": "a.png"}
          for name in ("Old", "New")),
        entity("Thing", transform("Pose")), scene("Thing"),
    ]
    with Inspecting(objects) as editor:
        editor.select("Paint", panel="Resources")
        editor.enter("power", "2.5")
        editor.enter("offset Y", "3")
        editor.enter("color", "red")
        assert not editor.find_all("Name", within="Inspector")
        editor.press_button("paper")
        editor.type("New\n")
        editor.describes("paper", "New")

        # The rest is one click away, and what is rare one more.
        editor.press_button("Contents of paper")
        editor.field("nap::Sampler2D")
        editor.enter("Name", "ink")
        editor.describes("ink", "New")
        assert not editor.find_all("Reducing Filter", within="Inspector")
        editor.press_button("Contents of ink, Advanced")
        editor.field("Reducing Filter")

        editor.drag("Move color", "Move offset")
        editor.press_button("Move steps")
        editor.click("Remove")
        editor.wait_gone("steps", within="Inspector")
        saved = editor.save()
        assert [item["Name"] for item in find_object(saved, "UUBO")["Uniforms"]] == [
            "color", "offset", "light"]
        assert find_object(saved, "Upower")["Value"] == 2.5
        assert find_object(saved, "Uoffset")["Value"] == {"x": 0, "y": 3}
        assert find_object(saved, "Ucolor")["Value"] == {"x": 1, "y": 0, "z": 0}
        assert find_object(saved, "S") == sampler | {"Name": "ink", "Texture": "New"}

        # A new one has no name yet, so it shows where to type it.
        editor.press_button("Contents of ink")
        editor.press_button("Add to light")
        choose(editor, "UniformFloat")
        editor.enter("Name", "gain")
        editor.enter("gain", "4")
        added = editor.saved("Ulight")["Uniforms"][1]
        assert (added["Type"], added["Name"], added["Value"]) == ("nap::UniformFloat", "gain", 4)


def test_type_names():
    objects = [
        {"Type": "nap::BoxMesh", "mID": "Crate"}, {"Type": "nap::SphereMesh", "mID": "Ball"},
        entity("Eye", transform("Pose"), {"Type": "nap::PerspCameraComponent", "mID": "Lens"}),
        entity("Other", transform("OtherPose")), scene("Eye", "Other"),
    ]
    with Inspecting(objects) as editor:
        tree, resources = panels(editor)
        tree.click("Eye")
        editor.field("nap::PerspCameraComponent")
        editor.key("ctrl+f")
        editor.type("nap::PerspCameraComponent")
        tree.expect("Eye", "Lens")
        resources.click("Ball")
        editor.field("nap::SphereMesh")
        editor.key("ctrl+f")
        editor.type("nap::BoxMesh")
        resources.expect("Meshes", "Crate")
        editor.click("Create Resource")
        editor.fill("Search Choices", "nap::Torus", then="End")
        editor.find("nap::TorusMesh", within="Choices")
        editor.key("Return")
        editor.find(re.compile("nap::TorusMesh"), within="Inspector")
