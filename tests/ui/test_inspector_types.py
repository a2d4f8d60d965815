"""The inspector and the choosers, for NAP's own types, a project's, and unknown ones."""

import json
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
        uniform("Vec3", "color", Value={"x": 1.0, "y": 1.0, "z": 1.0}), light,
        uniform("Mat4", "warp", Value={})])
    sampler = {"Type": "nap::Sampler2D", "mID": "S", "Name": "paper", "Texture": "Old",
               "MinFilter": "Linear"}
    objects = [
        # Without its files it declares nothing, so the lists show as NAP has them.
        {"Type": "nap::ShaderFromFile", "mID": "Shader"},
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
        editor.enter("warp Row 1 Column 3", "7")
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
            "color", "offset", "light", "warp"]
        assert find_object(saved, "Uwarp")["Value"]["Column3"]["y"] == 7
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


HEADER = """
namespace nap {
    enum class EMood { Calm, Wild };
    /** A poster on a <b>wall</b> & more */
    class Poster : public RenderableMeshComponent {
        RTTI_ENABLE(RenderableMeshComponent)
    };
    class Clock : public Resource {
        RTTI_ENABLE(Resource)
    public:
        double mStart = 0.0;            ///< Property: 'Start' In <i>seconds</i>
        int64_t mTicks = 0;
        uint8_t mLevel = 0;
        float mRate = 2.0f;
        glm::mat4 mWarp;
        EMood mMood = EMood::Calm;
        ResourcePtr<Texture2D> mFace;
    };
}
"""
SOURCE = """
#include "own.h"
RTTI_BEGIN_ENUM(nap::EMood)
    RTTI_ENUM_VALUE(nap::EMood::Calm, "Calm"), RTTI_ENUM_VALUE(nap::EMood::Wild, "Wild")
RTTI_END_ENUM
RTTI_BEGIN_CLASS(nap::Poster)
RTTI_END_CLASS
RTTI_BEGIN_CLASS(nap::Clock)
""" + "".join(
    f'RTTI_PROPERTY("{name}", &nap::Clock::m{name}, nap::rtti::EPropertyMetaData::Default)\n'
    for name in ("Start", "Ticks", "Level", "Rate", "Warp", "Mood", "Face")) + "RTTI_END_CLASS\n"
PROJECT = {
    "app.json": json.dumps({"Type": "nap::ProjectInfo", "mID": "ProjectInfo", "Title": "Wall",
                            "RequiredModules": ["napwall"], "Data": "scene.json"}),
    "module/module.json": json.dumps({"Type": "nap::ModuleInfo", "mID": "ModuleInfo",
                                      "RequiredModules": ["naprender", "napparameter"]}),
    "module/src/own.h": HEADER,
    "module/src/own.cpp": SOURCE,
}


def choices(editor):
    editor.find("Search Choices")
    return [row.name for row in editor.find_all(role="list item", within="Choices")]


def test_learned_types():
    objects = [
        {"Type": "nap::Clock", "mID": "Clock", "Start": 1234567.125, "Ticks": 2**62 + 1,
         "Level": 254, "Rate": "fast", "Mood": "Sleepy", "Face": ""},
        {"Type": "nap::ImageFromFile", "mID": "Dial", "ImagePath": "dial.png"},
        {"Type": "nap::ParameterFloat", "mID": "Speed", "Name": "Speed"},
        entity("Wall", transform("Pose"), {"Type": "nap::Poster", "mID": "Bill"}), scene("Wall"),
    ]
    with Inspecting(json.dumps({"Objects": objects}), files=PROJECT) as editor:
        editor.select("Wall")
        editor.field("Acts as “Renderable Mesh” here")
        editor.field(re.compile("Ignored by NAP"))
        editor.select("Clock", panel="Resources")
        editor.field(re.compile("^Only edited here"))
        editor.field(re.compile(r"^Learned from own\.cpp:\d+$"))

        editor.shows("Start", "1234567.125")
        editor.enter("Start", "0.1000000000000001")
        editor.enter("Ticks", "+=2")
        editor.enter("Level", "256")
        editor.find(re.compile("outside the range"))
        editor.click("Level", within="Inspector")
        editor.key("Up", "Up", "Up")
        editor.shows("Level", "255")
        editor.field("NAP does not read a matrix from a file")

        # What does not fit is shown as it is, and can be repaired.
        editor.shows("Rate", '"fast"')
        editor.field(re.compile("(?i)expected a number"))
        editor.press_button("Reset Rate")
        editor.shows("Rate", "2")
        # The rows below move up when a warning goes.
        editor.wait_gone(re.compile("(?i)expected a number"), within="Inspector")
        editor.field(re.compile("is not one of"))
        editor.describes("Mood", "Sleepy")
        editor.press_button("Mood")
        editor.click("Wild")
        editor.wait_gone(re.compile("is not one of"), within="Inspector")

        editor.press_button("Pick Face")
        editor.wait(lambda: panels(editor)[1].row("Speed").description == "Cannot be picked",
                    "the parameter to be ruled out")
        editor.key("Escape")
        editor.press_button("Face")
        editor.find("Dial", within="Inspector")
        assert not editor.find_all("Speed", within="Inspector")
        editor.click("Dial", within="Inspector")

        clock = editor.saved("Clock")
        assert (clock["Start"], clock["Ticks"]) == (0.1000000000000001, 2**62 + 3)
        assert (clock["Rate"], clock["Mood"], clock["Face"]) == (2, "Wild", "Dial")

        editor.click("Create Resource")
        editor.wait(lambda: choices(editor)[:2] == ["napwall", "Clock"], "its own types first")
        editor.key("Return")
        editor.wait_gone("Search Choices")
        editor.key("Escape")
        assert sum(item["Type"] == "nap::Clock" for item in editor.save()["Objects"]) == 2


def test_unknown_types():
    gadget = {"Type": "my::Gadget", "mID": "Gadget", "Levels": [], "Shapes": [], "Parts": [],
              "Body": "Crate", "Core": {"Type": "nap::ParameterFloat", "mID": "Core"}}
    objects = [
        gadget, {"Type": "nap::BoxMesh", "mID": "Crate"},
        entity("Thing", transform("Pose"), {"Type": "my::Eye", "mID": "Eye"}), scene("Thing"),
    ]
    with Inspecting(objects) as editor:
        editor.select("Gadget", panel="Resources")
        editor.press_button("Add to Levels")
        editor.click("Decimal Number")
        editor.press_button("Remove Levels 0")
        editor.wait_gone("Levels 0")
        editor.press_button("Add to Levels")
        editor.enter("Levels 0", "3")
        editor.press_button("Add to Shapes")
        editor.click("Link to a Resource…")
        editor.find("New Resource…")
        editor.type("Crate\n")
        editor.describes("Shapes 0", "Crate")
        editor.press_button("Add to Parts")
        editor.click("Object…")
        choose(editor, "nap::ParameterInt")
        editor.press_button("Clear Body")
        editor.press_button("Clear Core")
        editor.describes("Core", "None")
        saved = editor.saved("Gadget")
        assert saved["Levels"] == [3] and isinstance(saved["Levels"][0], float)
        assert (saved["Shapes"], saved["Body"], saved["Core"]) == (["Crate"], "", "")
        assert saved["Parts"][0]["Type"] == "nap::ParameterInt"

        editor.quit()
        editor.start()
        editor.select("Gadget", panel="Resources")
        editor.field("Pick Body")
        editor.describes("Core", "None")

        editor.select("Thing")
        editor.press_button("Treat As…")
        choose(editor, "nap::PerspCameraComponent")
        editor.field("Treated as nap::PerspCameraComponent")
        editor.field("Field of View")
        editor.press_button("Stop Treating")
        editor.field("Unknown type")
        editor.wait_gone("Field of View")
        assert not editor.is_modified
