"""diorama-tool export --nap: plain NAP data with the same instances."""

import json
import re
import tempfile
from pathlib import Path

from PIL import Image

from driver import CORPUS, SOURCE, Skip, example, tool

FOLDER = tempfile.TemporaryDirectory(prefix="diorama-")
# Types of an application, with one link of each kind.
TYPES = {"Version": 2, "Classes": {"app::Watcher": {"Base": "nap::Component", "Members": {
    "Entity": {"Kind": "entity"}, "Part": {"Kind": "component"},
    "Template": {"Kind": "resource", "Of": "nap::Entity"}}}}}


def part(kind, name, **members):
    return {"Type": kind if "::" in kind else f"nap::{kind}Component", "mID": name, **members}


def entity(name, *components, children=(), **members):
    return {"Type": "nap::Entity", "mID": name, "Children": list(children), **members,
            "Components": [part("Transform", name + "Transform"), *components]}


def scene(*entries, name="Scene"):
    return {"Type": "nap::Scene", "mID": name, "Entities": [{"Entity": one} for one in entries]}


def override(target, path, value, kind="nap::Float"):
    return {"TargetComponent": target, "TargetAttributes": [
        {"Path": path, "Value": {"Type": kind + "InstancePropertyValue", "Value": value}}]}


def make(*objects, edit="", name="scene.json", folder=None):
    folder = folder or Path(tempfile.mkdtemp(dir=FOLDER.name))
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(json.dumps({"Objects": objects}, indent=4))
    (folder / "diorama-types.json").write_text(json.dumps(TYPES))
    if edit:
        tool("edit", folder / name, *edit.split())
    return folder / name


def describe(path, *options):
    """The instances without their IDs: a link is the position of its target."""
    text = re.sub(r'"mID": "[^"]*"', '"mID": ""', tool("dump", path, *options).stdout)
    entities, positions = json.loads(text)["entities"], {}

    def number(siblings, above):
        for i, one in enumerate(siblings):
            positions[one["path"]] = (*above, i)
            one["components"] = [c for c in one["components"] if not c["type"].startswith("dio::")]
            for j, component in enumerate(one["components"]):
                positions[f"{one['path']}/{component['id']}"] = (*above, i, f"#{j}")
            number(one["children"], (*above, i))

    def strip(one):
        return ([round(n, 3) + 0 for n in one["world"]],
                [(c["type"], {key: value for key, value in c["properties"].items()
                              if key not in c["links"]},
                  {key: [positions[t] for t in targets] for key, targets in c["links"].items()})
                 for c in one["components"]],
                [strip(child) for child in one["children"]])

    number(entities, ())
    return [strip(one) for one in entities]


def list_paths(path):
    return re.findall(r'"path": "([^"]*)"', tool("dump", path).stdout)


def export(path, *options, status=0):
    out = Path(tempfile.mkdtemp(dir=FOLDER.name))
    before = path.read_bytes()
    said = tool("export", path, "-o", out, "--nap", *options, status=status).stderr
    assert path.read_bytes() == before
    return out / path.name, said


def flatten(path, *warnings):
    """Exports, with exactly these warnings, and returns the result's objects and its path."""
    flat, said = export(path)
    assert len(said.splitlines()) == len(warnings), said
    for line, warning in zip(said.splitlines(), warnings):
        assert warning in line, said
    assert "dio::" not in flat.read_text()
    assert "NAP" not in tool("check", "--nap", flat).stderr.replace("none of NAP’s own", "")
    assert describe(flat) == describe(path)
    assert export(flat)[0].read_bytes() == flat.read_bytes()
    return {one["mID"]: one for one in json.loads(flat.read_text())["Objects"]}, flat


COIN = entity("Coin", part("Rotate", "Spin", Properties={}))


def test_plain_files_keep_their_bytes():
    path = make(COIN, entity("Purse", children=["Coin", "Coin"]), entity("Spare"), scene("Purse"),
                edit="override /Purse/Coin:1/Spin Properties/Speed 2")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n").replace(b"Spare", b"Sp\\u0061re"))
    assert flatten(path)[1].read_bytes() == path.read_bytes()


def test_real_files_keep_their_bytes():
    if not CORPUS.is_dir():
        raise Skip("there is no corpus")
    for path in sorted(CORPUS.glob("*.json")):
        assert export(path)[0].read_bytes() == path.read_bytes(), path


def test_a_variant_is_one_entity():
    path = make(COIN, entity("Glint"), scene("Coin"), edit="""
        variant Coin Gold add-component Gold nap::PointLightComponent Glow
        add-child Gold Glint end variant Gold Rare add-child Scene Rare end add-child Scene Rare end
        override /Rare:1/Spin Properties/Speed 3""")
    objects, flat = flatten(path)
    assert sorted(objects) == ["Coin", "Glint", "Gold", "Rare", "Scene"]
    assert objects["Coin"] == COIN
    assert [c["mID"] for c in objects["Rare"]["Components"]] == ["RareTransform", "RareSpin",
                                                                 "RareGlow"]
    assert list_paths(flat) == list_paths(path)


def test_a_variants_own_overrides_become_its_values():
    gold = {"Type": "dio::Variant", "mID": "Gold", "Base": "Coin",
            "InstanceProperties": [override("./Spin", "Properties/Speed", 4.0)]}
    objects, _ = flatten(make(COIN, gold, scene("Gold", "Coin")))
    assert objects["Gold"]["Components"][1]["Properties"]["Speed"] == 4
    assert objects["Scene"] == scene("Gold", "Coin")


def test_an_instance_that_differs_gets_an_entity():
    path = make(COIN, entity("Purse", children=["Coin"] * 3), scene("Purse", "Purse"), edit="""
        add-own-component /Purse:0/Coin:0 nap::PointLightComponent Glow name /Purse:0/Coin:0 Bonus
        remove-own /Purse:0/Coin:1 name /Purse:1/Coin:2 Last
        override /Purse:0/Coin:2/Spin Properties/Speed 2""")
    _, flat = flatten(path, "the name “Last” is left out")
    assert list_paths(flat) == ["/Purse2", "/Purse2/Bonus", "/Purse2/Coin",
                                "/Purse", "/Purse/Coin:0", "/Purse/Coin:1", "/Purse/Coin:2"]


def test_an_only_instance_keeps_its_path():
    path = make(COIN, scene("Coin"), edit="add-own-component /Coin nap::PointLightComponent Glow")
    assert tool("dump", flatten(path)[1]).stdout == tool("dump", path).stdout


def test_nested_overrides_go_to_the_entries():
    purse = entity("Purse", children=["Coin", "Coin"], InstanceProperties=[
        override("./Coin:1/CoinTransform", "Properties/Translate", {"x": 1, "y": 2}, "nap::Vec3")])
    path = make(COIN, purse, scene("Purse", "Purse"),
                edit="override /Purse:1/Coin:1/CoinTransform Properties/Translate/x 5")
    objects, flat = flatten(path)
    assert "InstanceProperties" not in objects["Purse"]
    assert tool("dump", flat).stdout == tool("dump", path).stdout


def test_a_template_in_no_scene_keeps_its_nested_overrides():
    purse = entity("Purse", children=["Coin", "Coin"],
                   InstanceProperties=[override("./Coin:1/Spin", "Properties/Speed", 7.0)])
    objects, _ = flatten(make(COIN, purse, scene("Coin")))
    assert objects["Purse"]["Children"] == ["Coin", "Coin2"]
    assert objects["Coin2"]["Components"][1]["Properties"]["Speed"] == 7


def test_a_template_that_a_link_names_is_whole_by_itself():
    purse = entity("Purse", children=["Coin"],
                   InstanceProperties=[override("./Coin/Spin", "Properties/Speed", 7.0)])
    mint = entity("Mint", part("app::Watcher", "Spawner", Template="Purse"))
    objects, _ = flatten(make(COIN, purse, mint, scene("Mint", "Purse")))
    assert objects[objects["Purse"]["Children"][0]]["Components"][1]["Properties"]["Speed"] == 7


def test_what_nap_cannot_override_makes_one_copy_for_each_value():
    path = make(entity("Eye", part("OrthoCamera", "Lens")), scene(*["Eye"] * 4), edit="""
        override /Eye:0/Lens Properties/Mode "Custom" override /Eye:2/Lens Properties/Mode "Custom"
        override /Eye:2/Lens Properties/LeftPlane -3""")
    assert list_paths(flatten(path)[1]) == ["/Eye2:0", "/Eye:0", "/Eye2:1", "/Eye:1"]


def test_links_are_spelled_as_nap_reads_them():
    def watcher(name, **links):
        return entity(name, part("app::Watcher", name + "Links", **links))

    path = make(
        COIN, entity("Purse", children=["Coin"] * 3), entity("Lamp"), entity("Tile"),
        watcher("A", Entity="../Purse/Coin:1", Part="Purse/Coin:2/Spin"),
        watcher("B", Entity=".", Part="LampTransform"),
        watcher("C", Entity="Lamp", Part="../Tile:1/TileTransform"),
        scene("Purse", "Lamp", "A", "B", "C", "Tile", "Tile"),
        edit="override /Lamp/LampTransform Properties/UniformScale 2")
    objects, _ = flatten(path)
    assert [(objects[name]["Components"][1]["Entity"], objects[name]["Components"][1]["Part"])
            for name in "ABC"] == [("../Purse/Coin2", "../Purse/Coin:1/Spin"),
                                   ("../B", "../Lamp/LampTransform"),
                                   ("Lamp", "../Tile2/Tile2Transform")]


def test_a_shared_template_links_into_each_variant():
    eye = entity("Eye", part("app::Watcher", "Links", Part="../CoinTransform"))
    path = make(dict(COIN, Children=["Eye"]), eye, scene("Coin"),
                edit="variant Coin Gold add-child Scene Gold end")
    objects, flat = flatten(path)
    assert objects["Eye"] == eye and list_paths(flat) == list_paths(path)


def test_a_long_chain_of_entity_links_settles():
    def link(i):
        return entity(f"L{i}", part("app::Watcher", f"W{i}", Entity=f"../L{i - 1}"))

    chain = entity("Chain", children=[f"L{i}" for i in range(14)])
    flatten(make(entity("L0"), *map(link, range(1, 14)), chain, scene("Chain", "Chain"),
                 edit="add-own-component /Chain:1/L0 nap::PointLightComponent Glow"))


def test_every_scene_is_flattened():
    gold = {"Type": "dio::Variant", "mID": "Gold", "Base": "Coin", "DroppedComponents": ["Spin"]}
    path = make(COIN, gold, scene("Coin"), scene("Gold", "Coin", name="Later"))
    assert describe(flatten(path)[1], "--scene", "Later") == describe(path, "--scene", "Later")


def crowd(*modules, agent="Coin"):
    return entity("Crowd", part("dio::AgentGroupComponent", "Group", Modules=list(modules),
                                AgentTypes=[{"Entity": agent, "Weight": 1.0}]))


def list_worlds(path):
    return [[round(n, 3) + 0 for n in json.loads(world)]
            for world in re.findall(r'"world": (\[.*?\])', tool("dump", path).stdout)]


def test_a_static_crowd_becomes_children():
    curve = {"Type": "dio::Curve", "mID": "Way", "Points": [{"x": 0.0}, {"x": 3.0, "z": 4.0}]}
    layouts = (part("dio::RingLayoutModule", "Ring", NumberOfAgents=5),
               part("dio::CurveLayoutModule", "Row", Curve="Way", NumberOfAgents=3, IdOffset=9))
    for agent in (COIN, {"Type": "nap::Entity", "mID": "Coin"}):
        path = make(agent, curve, crowd(*layouts), scene("Crowd", "Crowd"))
        flat, said = export(path, "--strict")
        assert said == "" == tool("check", "--nap", "--strict", flat).stderr
        assert list_paths(flat) == list_paths(path) and len(list_paths(flat)) == 18
        assert list_worlds(flat) == list_worlds(path)


def test_libraries_come_along_with_their_assets():
    town = make(entity("Lamp"), scene("Lamp"))
    picture = {"Type": "nap::ImageFromFile", "mID": "Picture", "ImagePath": "wall.png"}
    library = make(picture, entity("Lamp", part("app::Skin", "Skin", Texture="Picture")),
                   entity("House", children=["Lamp"]), entity("Unused"),
                   name="parts.json", folder=town.parent / "parts")
    Image.new("RGB", (1, 1)).save(library.parent / "wall.png")
    tool("edit", town, "use", library, "House", "/", "variant", "House", "Villa",
         "add-child", "Scene", "Villa", "end")
    flat, said = export(town)
    assert said == "" and describe(flat) == describe(town) and list_paths(flat) == list_paths(town)
    assert sorted(one.name for one in (flat.parent / "parts").iterdir()) == ["wall.png"]
    assert "dio::" not in flat.read_text() and "Unused" not in flat.read_text()
    tool("check", "--nap", flat)
    assert "dio::" not in export(library)[0].read_text()
    library.unlink()
    assert "parts.json" in export(town, status=1)[1]


def test_what_nap_cannot_hold_is_named_at_its_line():
    tube = {"Type": "dio::TubeMesh", "mID": "Tube"}
    paint = {"Type": "dio::Material", "mID": "Paint", "Metallic": 0.5}
    shape = part("RenderableMesh", "Shape", Mesh="Tube", MaterialInstance={"Material": "Paint"},
                 Color={"Values": [1.0, 0.0, 0.0, 1.0]})
    path = make(tube, paint, entity("Coin", shape, part("dio::SpawnerComponent", "Mint")),
                crowd(part("dio::GridLayoutModule", "Later", Dynamic=True),
                      part("dio::CurveWalkModule", "Walk")),
                scene("Coin", "Crowd"), edit="override /Coin/Shape Color/Values/1 0.5")
    path.write_text("// Mine.\n" + path.read_text())
    flat, said = export(path)
    lines = path.read_text().splitlines()
    found = [(" ".join(lines[int(line) - 1:int(line) + 1]), cause)
             for line, cause in re.findall(r"scene.json:(\d+):\d+: warning: (.*)", said)]
    expected = [("Mine", "comments"), ("TubeMesh", "no dio::TubeMesh"),
                ("dio::Material", "Metallic"), ("dio::Material", "nap::Material"),
                ('"Mesh"', "emptied"), ('"Color"', "Remove Value"), ("Spawner", "no dio::Spawner"),
                ("GridLayout", "dynamic"), ("CurveWalk", "no dio::CurveWalk"),
                ("InstancePropertyValue", "no property “Color/Values/1”")]
    assert len(found) == len(expected), said
    for (text, cause), (near, words) in zip(found, expected):
        assert near in text and words in cause, said
    assert tool("check", "--nap", "--strict", flat).stderr == ""
    refused, errors = export(path, "--strict", status=1)
    assert errors == said.replace(" warning: ", " error: ") and not refused.exists()


def test_what_nap_would_still_refuse_is_named():
    path = make(entity("Coin", part("RenderableMesh", "Shape")), scene("Coin"))
    flat, said = export(path)
    assert len(said.splitlines()) == 1 and "warning: Shape, MaterialInstance" in said
    assert flat.read_bytes() == path.read_bytes()


def test_a_mesh_without_a_material_stays_white():
    flat, said = export(make(entity("Coin", part("RenderableMesh", "Shape")), scene("Coin"),
                             edit="variant Coin Gold"))
    assert len(said.splitlines()) == 1 and "gets a white one" in said
    assert tool("check", "--nap", "--strict", flat).stderr == ""


def test_a_material_is_lit_if_there_is_a_light():
    shape = part("RenderableMesh", "Shape", Mesh="Box", MaterialInstance={"Material": "Paint"})
    resources = {"Type": "nap::BoxMesh", "mID": "Box"}, {"Type": "dio::Material", "mID": "Paint"}
    for lights, shader in (((), "Constant"), ([part("PointLight", "Glow")], "BlinnPhongColor")):
        flat, _ = export(make(*resources, entity("Coin", shape, *lights), scene("Coin")))
        assert re.findall(r'"nap::(\w+)Shader"', flat.read_text()) == [shader]
        tool("check", "--nap", "--strict", flat)


def test_what_requires_something_that_is_left_out_goes_too():
    model = {"Type": "dio::Model", "mID": "Car", "Path": "car.glb"}
    skin = {"Type": "dio::ModelImage", "mID": "Skin", "Model": "Car"}
    shader = {"Type": "nap::TextureShader", "mID": "Shader"}
    paint = {"Type": "nap::Material", "mID": "Paint", "Shader": "Shader", "Samplers": [
        {"Type": "nap::Sampler2D", "mID": "Reader", "Name": "colorTexture", "Texture": "Skin"}]}
    flat, said = export(make(model, skin, shader, paint))
    assert "Reader: it cannot do without “Skin”" in said
    assert json.loads(flat.read_text())["Objects"] == [shader, dict(paint, Samplers=[])]


def test_orphans_are_named_and_the_text_becomes_what_nap_reads():
    path = make(COIN, scene("Coin"), edit="override /Coin/Spin Properties/Speed 2 delete Spin")
    flat, said = export(path)
    assert "“./Spin” has no target" in said and "dio::" not in flat.read_text()
    path.write_text(path.read_text().replace('"Coin",', '"Coin", /* “ */').replace("]\n}", "],\n}"),
                    encoding="utf-16")
    again, said = export(path)
    assert again.read_bytes() == flat.read_bytes() and "UTF-16" in said and "comments" in said


def test_a_file_with_an_error_is_refused():
    flat, said = export(make({"Type": "dio::Variant", "mID": "Gold", "Base": "Gone"}), status=1)
    assert "error: Gold, Base" in said and not flat.exists()
    tool("export", example("street"), "--dry-run", "--strict", status=2)


def test_every_example_becomes_a_file_for_nap():
    for folder in sorted((SOURCE / "data/examples").glob("*/")):
        if example(folder.name).exists():
            flat, _ = export(example(folder.name))
            tool("check", "--nap", flat)
            assert len(list_paths(flat)) == len(list_paths(example(folder.name)))
