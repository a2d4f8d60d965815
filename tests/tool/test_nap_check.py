"""check --nap refuses what NAP refuses, once, and nothing else."""

import json
import tempfile
import wave
from pathlib import Path

import driver
from driver import Skip, entity, scene, transform

FOLDER = tempfile.TemporaryDirectory()
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"


def thing(kind, name, **members):
    return {"Type": f"nap::{kind}", "mID": name, **members}


def staged(*components, overrides=()):
    """An entity in a scene. An override is a component's ID, a path, a kind and a value."""
    sets = [{"TargetComponent": f"./{target}", "TargetAttributes": [
        {"Path": path, "Value": thing(f"{kind}InstancePropertyValue", f"V{target}", Value=value)}]}
        for target, path, kind, value in overrides]
    return [entity("E", transform("Pose"), *components),
            scene({"Entity": "E", "InstanceProperties": sets})]


def write(objects, modules=None, files=()):
    home = Path(tempfile.mkdtemp(dir=FOLDER.name))
    data = home / "data"
    data.mkdir()
    for name, text in dict(files).items():
        if name.endswith(".wav"):
            with wave.open(str(data / name), "wb") as sound:
                sound.setparams((text, 2, 8000, 0, "NONE", ""))
                sound.writeframes(bytes(160 * text))
        else:
            (data / name).write_text(text)
    if modules is not None:
        (home / "app.json").write_text(json.dumps(thing(
            "ProjectInfo", "Info", Title="T", Version="1", Data="data/objects.json",
            PathMapping="cache/path_mapping.json", RequiredModules=modules)))
    (data / "objects.json").write_text(json.dumps({"Objects": objects}, indent=1))
    return data / "objects.json"


def refused(reason, objects, **options):
    """There is one report of that reason, and no other error."""
    lines = driver.tool("check", "--nap", write(objects, **options), status=1).stderr.splitlines()
    errors = [line for line in lines if ": error: " in line]
    assert len(errors) == 1 and reason in errors[0], lines
    place = errors[0].split(": error: ")[0]
    assert sum(line.startswith(place + ":") for line in lines) == 1, lines


def passes(objects, warning=None, **options):
    reports = driver.tool("check", "--nap", write(objects, **options)).stderr
    assert warning in reports if warning else not reports, reports


def drawn(shader, mesh, instance=None, **material):
    return [thing(shader, "S"), thing("Material", "M", Shader="S", **material), mesh,
            *staged(thing("RenderableMeshComponent", "R", Mesh=mesh["mID"],
                          MaterialInstance={"Material": "M", **(instance or {})}))]


def block(kind, name, value):
    return [thing("UniformStruct", f"B{name}", Name="UBO",
                  Uniforms=[thing(f"Uniform{kind}", f"U{name}", Name=name, Value=value)])]


BOX = thing("BoxMesh", "Box")
RED = {"x": 1.0, "y": 0.0, "z": 0.0}


def test_required_members():
    refused("G, Gnomon: this is required", staged(thing("RenderGnomonComponent", "G", Gnomon="")))
    refused("Port: this required member is missing", [thing("OSCReceiver", "R")])
    refused("ColorTexture: this required", [thing("RenderTarget", "T")])
    refused("MaterialInstance: this required", staged(thing("RenderableMeshComponent", "R")))
    passes([thing("OSCReceiver", "R", Port=7000)])


def test_values():
    refused("“Five” is not one of", [thing("RenderWindow", "W", Samples="Five")])
    refused("expected a number", [thing("RenderWindow", "W", Width={})])
    refused("outside the range", staged(thing("MidiInputComponent", "M", Numbers=[40000])))
    refused("at most 15", [thing("ArtNetController", "A", Subnet=16, Universe=0)])
    refused("at least 1", [thing("RenderTexture2D", "T", Width=0, Height=1, Format="R8")])
    refused("empty text", [thing("RenderTag", "T", Name="")])


def test_what_holds_and_what_is_linked():
    loose = [thing("UniformVec3", "U", Name="color", Value=RED)]
    refused("expected a nap::UniformStruct", drawn("ConstantShader", BOX, Uniforms=loose))
    refused("expected a nap::UniformStruct", drawn("ConstantShader", BOX, {"Uniforms": loose}))
    refused("takes only a nap::Parameter", [thing("ParameterGroup", "G", Parameters=[BOX])])
    refused("takes only a nap::RenderTag", [thing("RenderTagGroup", "G", Members=[BOX])])
    refused("takes only a nap::ParameterGroup",
            [thing("ParameterGroup", "G", Groups=[thing("ResourceGroup", "H")])])
    refused("nap::RenderTexture2D", [BOX, thing("RenderTarget", "T", ColorTexture="Box")])
    refused("Gone", [thing("RenderTarget", "T", ColorTexture="Gone")])
    cube = thing("RenderTextureCube", "C", Width=1, Height=1, Format="R8")
    refused("NAP needs a nap::Texture2D", [cube, *drawn("ConstantShader", BOX, Samplers=[
        thing("Sampler2D", "Sm", Name="other", Texture="C")])])


def test_a_link_must_resolve_from_each_instance():
    refused("Cam", [entity("Far", transform("FarPose"), thing("OrthoCameraComponent", "Cam")),
                    *staged(thing("PointerInputComponent", "P"),
                            thing("OrthoController", "O", OrthoCameraComponent="./Cam"))])
    refused("needs a nap::PointerInputComponent", staged(thing("OrthoController", "O")))


def test_override_kinds():
    light, midi = thing("PointLightComponent", "L"), thing("MidiInputComponent", "M", Channels=[1])
    for component, path, right, wrong in [
        (light, "ShadowMapSize", "UInt32", "Int32"),
        (light, "Intensity", "Float", "Double"),
        (midi, "Channels/0", "Int16", "Int32"),
        (thing("ArtNetInputComponent", "A"), "Net", "UInt8", "Int8"),
    ]:
        name = component["mID"]
        passes(staged(component, overrides=[(name, path, right, 64)]))
        refused(f"only with a nap::{right}Inst",
                staged(component, overrides=[(name, path, wrong, 64)]))
        file = write(staged(component))
        driver.tool("edit", file, "override", f"/E/{name}", path, "100")
        assert f"nap::{right}InstancePropertyValue" in file.read_text()
    refused("outside the range", staged(midi, overrides=[("M", "Channels/0", "Int16", 70000)]))
    refused("no property “Range”", staged(light, overrides=[("L", "Range", "Float", 1.0)]))


def test_types_and_modules():
    lamp = staged(thing("PointLightComponent", "L"), thing("SpotLightComponent", "K"))
    refused("module “naprenderadvanced”", lamp, modules=["napapp", "napcameracontrol"])
    passes([BOX, *lamp], modules=["naprenderadvanced"])
    passes(lamp, "not at hand", modules=["napapp", "napelsewhere"])
    lines = [thing("Circle", "C"), *staged(thing("LineSelectionComponent", "S", Lines=["C"]))]
    refused("does not know the type “nap::LineSelectionComponent”", lines, modules=["naprender"])
    passes(lines, "the application must have it")
    refused("have a type “nap::Invention”", [thing("Invention", "I")], modules=["napapp"])
    passes([thing("Invention", "I")], "unknown type")
    refused("only a base", [thing("IMesh", "I")])


def test_plain_check_warns_in_a_file_for_nap():
    broken = [thing("OSCReceiver", "R")]
    assert not driver.tool("check", write(broken)).stderr
    reports = driver.tool("check", write(broken, modules=["naposc"])).stderr
    assert reports.count("warning: R, Port: this required member is missing") == 1, reports


def test_files():
    refused("“gone.png” is missing", [thing("ImageFromFile", "I", ImagePath="gone.png")])
    refused("“a.frag” is missing", files={"a.vert": ""},
            objects=[thing("ShaderFromFile", "S", VertShader="a.vert", FragShader="a.frag")])
    refused("only its own .mesh", [thing("MeshFromFile", "M", Path="t.obj")],
            files={"t.obj": TRIANGLE})
    refused("“t.mesh” is missing", [thing("MeshFromFile", "M", Path="t.mesh")],
            files={"t.obj": TRIANGLE})
    refused("not the kind of file", [thing("Font", "F", Font="t.obj", Properties={})],
            files={"t.obj": TRIANGLE})


def test_built_in_shaders():
    wide = block("Vec4", "color", {**RED, "w": 1.0})
    refused("takes a nap::UniformVec3 for “color”", drawn("ConstantShader", BOX, Uniforms=wide))
    refused("takes a nap::UniformFloat for “alpha”",
            drawn("TextureShader", BOX, {"Uniforms": block("Int", "alpha", 1)}))
    passes(drawn("ConstantShader", BOX, Uniforms=block("Vec3", "color", RED)))
    passes(drawn("ConstantShader", BOX, Uniforms=block("Int", "undeclared", 1)), "does nothing")
    passes(drawn("BlinnPhongColorShader", BOX, Uniforms=block("Vec4", "ambient", RED)), "newer")
    cube = thing("RenderTextureCube", "C", Width=1, Height=1, Format="R8")
    refused("takes a nap::Sampler2D", [cube, *drawn("TextureShader", BOX, Samplers=[
        thing("SamplerCube", "Sm", Name="colorTexture", Texture="C")])])


def test_vertex_attributes():
    model = thing("GeometryFromFile", "G", Path="t.obj")
    bare = {"t.obj": TRIANGLE + "f 1 2 3\n"}
    refused("attribute “Normal”", drawn("BlinnPhongColorShader", model), files=bare)
    refused("attribute “UV0”", drawn("TextureShader", model), files=bare)
    passes(drawn("BlinnPhongColorShader", {**model, "GenerateNormals": True}), files=bare)
    passes(drawn("BlinnPhongTextureShader", model),
           files={"t.obj": TRIANGLE + "vn 0 0 1\nvt 1 1\nf 1/1/1 2/1/1 3/1/1\n"})
    refused("attribute “Normal”", drawn("BlinnPhongColorShader", thing("GnomonMesh", "G")))
    refused("“in_UV0”", drawn("TextureShader", BOX, VertexAttributeBindings=[
        {"MeshAttributeID": "Position", "ShaderAttributeID": "in_Position"}]))


def test_audio_routing():
    if not (driver.BIN.parent / "modules/sound.so").exists():
        raise Skip("the sound module is not built")

    def played(*listeners, **playback):
        player = thing("audio::PlaybackComponent", "P", Buffer="Snd", **playback)
        return [thing("audio::AudioFileResource", "Snd", AudioFilePath="s.wav"),
                *staged(player, *listeners)]

    both = thing("audio::OutputComponent", "Out", Input="./P", Routing=[0, 1])
    refused("“P” has 1 channel", played(both), files={"s.wav": 1})
    passes(played(both), files={"s.wav": 2})
    passes(played(both, ChannelRouting=[0, 0]), files={"s.wav": 1})
    refused("“Snd” has 2 channels", played(ChannelRouting=[2]), files={"s.wav": 2})
    refused("“P” has 2 channels", files={"s.wav": 2},
            objects=played(thing("audio::LevelMeterComponent", "M", Input="./P", Channel=2)))


def test_what_only_works_here():
    passes([{**BOX, "FlipNormals": True}], "set the cull mode to Front")
    passes([{**BOX, "FlipNormals": True, "CullMode": "Front"}])
    passes([thing("MidiInputPort", "P", Ports=["Keys:Keys MIDI 1"])], "whole name")
    passes([thing("MidiInputPort", "P", Ports=["Keys:Keys MIDI 1 24:0"])])


def test_an_older_light_passes():
    passes(staged(thing("PointLightComponent", "L", **{
        "Enable Shadows": True,
        "Intensity": thing("ParameterEntryFloat", "I", Parameter="", Default=1.0)})))
