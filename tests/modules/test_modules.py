"""Modules that are built outside the tree, and the code in the guides."""

import functools
import json
import shutil

import guides
from building import TOOL, UNINSTALLED, compile_c, compile_module, new_folder
from driver import example, run, speaking

# Announces itself, and registers FIRST and then SECOND.
TRIAL = """
#include <diorama.h>
#include <stdio.h>
static const DioProperty properties[] = { { "Size", "Size", "How big", DIO_KIND_FLOAT }, { 0 } };
const guint dio_module_abi = DIO_MODULE_ABI + NEWER;
gboolean dio_module_register (GError **error) {
  puts ("ran " FIRST);
#if NEWER
  void dio_function_of_the_future (void);
  dio_function_of_the_future ();
#endif
  return dio_type_register (&(DioType){ FIRST, BASE, "Trial", "Tries", .domain = "trial",
                                        .properties = properties, .properties_size = 4 }, error) &&
         dio_type_register (&(DioType){ SECOND }, error);
}
"""
# Loads a module into an open scene, and prints the vertices that each entity then draws.
COUNTER = """
#include <diorama.h>
int main (int argc, char **argv) {
  dio_init ();
  g_autoptr (DioDocument) document = dio_document_open (argv[1], NULL);
  g_autoptr (DioScene) early = dio_scene_new (document, NULL);
  g_autoptr (DioDocument) other = dio_document_new ();
  g_autoptr (DioScene) bystander = dio_scene_new (other, NULL);
  g_assert_true (dio_module_load (argv[2], NULL));
  dio_document_update_types (document);
  g_assert_false (dio_document_is_modified (document));
  dio_scene_step (bystander, 1);
  g_autoptr (GArray) looks = dio_entity_list_components_below (early, dio_scene_get_root (early),
                                                               DIO_RENDERABLE_MESH_TYPE_NAME);
  for (guint i = 0; i < looks->len; i++)
    g_print ("%u\\n",
             dio_renderable_get_mesh (early, g_array_index (looks, DioInstance, i))->n_vertices);
}
"""


def build_trial(path, first, second, base=None, newer=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    return compile_module(TRIAL, path, f'-DFIRST="{first}"', f'-DSECOND="{second}"',
                          f"-DBASE={json.dumps(base) if base else 'NULL'}", f"-DNEWER={newer}")


@functools.cache
def new_module():
    project = new_folder() / "shapes"
    assert str(UNINSTALLED) in run(TOOL, "new-module", project).stdout
    run("meson", "setup", "--werror", "build", cwd=project, PKG_CONFIG_PATH=UNINSTALLED)
    run("ninja", "-C", "build", cwd=project)
    return project / "example.json", project / "build/shapes.so"


def test_a_new_module_builds_and_its_property_can_be_overridden():
    scene, module = new_module()
    counter = compile_c(COUNTER, new_folder() / "counter")
    box, sphere = run(counter, scene, module).stdout.split()
    assert int(box) < int(sphere)

    swapped = scene.with_name("swapped.json")
    run(TOOL, "edit", scene, "-o", swapped, "--module", module, "override", "/Shape:0/Selector",
        "Index", "1", "revert", "/Shape:1/Selector", "Index")
    assert run(counter, swapped, module).stdout.split() == [sphere, box]
    assert run(TOOL, "check", "--strict", swapped, "--module", module).stderr == ""

    run(TOOL, "edit", swapped, "--module", module, "set", "Selector", "Index", '"first"', status=1)
    run(TOOL, "edit", swapped, "--module", module, "set", "Selector", "Index", "2")
    assert "less than 2" in run(TOOL, "dump", swapped, "--module", module, status=1).stderr


def test_a_module_is_built_wherever_it_lies_and_its_errors_have_their_lines():
    folder = new_folder() / "it's $(touch x) `a`; \"b\" %s"
    folder.mkdir()
    (code,) = [one for one in guides.list_blocks("modules.md", "c") if "guide::Bob" in one]
    source, library = folder / "-o @b:c.c", folder / "build/-o @b:c.so"
    source.write_text(code)
    assert run(TOOL, "build-module", library, cwd=folder).stderr == ""
    assert "guide::Bob" in run(TOOL, "types", "--module", library).stdout
    good = library.read_bytes()

    source.write_text('#include "part.h"\n' + code)
    (folder / "part.h").write_text("\nint wrong = ;\n")
    errors = run(TOOL, "build-module", library, status=1, **speaking("de")).stderr
    assert errors.startswith(f"{folder}/part.h:2:13: error: expected")
    assert "without a C compiler" in run(TOOL, "build-module", library, status=1, PATH="/-").stderr
    assert "has no source" in run(TOOL, "build-module", folder / "build/x.so", status=1).stderr
    assert library.read_bytes() == good
    assert sorted(path.name for path in folder.rglob("*")) == sorted(
        [source.name, library.name, "part.h", "build", ".gitignore"])


def test_a_copy_of_a_meson_project_is_built_from_its_own_source():
    copy = shutil.copytree(new_module()[0].parent, new_folder() / "a copy")
    with open(copy / "shapes.c", "a") as source:
        source.write("#error refused\n")
    assert f"{copy}/shapes.c:77:2: error: #error refused" in run(
        TOOL, "build-module", copy / "build/shapes.so", status=1).stderr


def test_new_module_refuses_bad_names_and_keeps_what_is_there():
    folder = new_folder()
    for name in ("1st", "two words", "it's", "dio", "größe"):
        run(TOOL, "new-module", name, cwd=folder, status=2)
    assert not list(folder.iterdir())
    (folder / "taken").mkdir()
    (folder / "taken/taken.c").write_text("mine")
    assert "not empty" in run(TOOL, "new-module", "taken", cwd=folder, status=1).stderr
    assert (folder / "taken/taken.c").read_text() == "mine"


def test_a_module_that_a_scene_names_is_not_run_unasked():
    folder = new_folder()
    module = build_trial(folder / "trial.so", "t::A", "t::B")
    scene = folder / "scene.json"
    scene.write_text(json.dumps({"Objects": [
        {"Type": "dio::Module", "mID": "M", "Path": "trial.so"}, {"Type": "t::A", "mID": "A"}]}))
    for command in ("check", "dump"):
        result = run(TOOL, command, scene)
        assert "ran" not in result.stdout and f"--module '{module}'" in result.stderr
    copy = shutil.copy(module, folder / "copy.so")
    result = run(TOOL, "check", "--strict", scene, *("--module", module) * 2, "--module", copy)
    assert result.stdout == "ran t::A\n"


def test_the_headers_of_the_shipped_modules_are_found_in_a_build_tree():
    names = "midi", "osc", "physics", "sound"
    code = "".join(f"#include <diorama-{name}.h>\n" for name in names)
    assert compile_module(code, new_folder() / "all.so").exists()


def test_the_users_folder_loads_and_a_failed_module_leaves_nothing():
    home = new_folder()
    folder = home / "diorama/modules"
    build_trial(folder / "a-derived.so", "t::Derived", "t::Other", base="t::Base")
    build_trial(folder / "z/base.so", "t::Base", "t::Plain")
    taken = build_trial(folder / "taken.so", "t::Half", "nap::BoxMesh")
    newer = build_trial(folder / "newer.so", "t::Newer", "t::Newest", newer=1)
    result = run(TOOL, "types", XDG_DATA_HOME=home)
    names = [line.split()[0] for line in result.stdout.splitlines() if line.startswith("t::")]
    assert names == ["t::Base", "t::Derived", "t::Other", "t::Plain"]
    assert "ran t::Newer" not in result.stdout
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == [str(newer), str(taken)]

    for module, cause in ((taken, "“nap::BoxMesh” is taken"), (newer, "built for ABI 2"),
                          (folder, "not a file"), (folder / "taken.c", "cannot load")):
        message = run(TOOL, "types", "--module", module, status=1).stderr
        assert message.startswith(f"{module}:1:1: error: ") and cause in message


def test_a_module_is_translated_in_its_own_domain():
    folder = new_folder()
    catalog = folder / "de/LC_MESSAGES/trial.mo"
    catalog.parent.mkdir(parents=True)
    (folder / "de.po").write_text(
        'msgid "Tries"\nmsgstr "Probiert"\n\nmsgid "How big"\nmsgstr "Wie gross"\n')
    run("msgfmt", "-o", catalog, folder / "de.po")
    binding = f'#include <libintl.h>\n#define puts(text) bindtextdomain ("trial", "{folder}")\n'
    module = compile_module(TRIAL.replace("#include <stdio.h>\n", binding), folder / "trial.so",
                            '-DFIRST="t::A"', '-DSECOND="t::B"', "-DBASE=NULL", "-DNEWER=0")
    listing = run(TOOL, "types", "--module", module, **speaking("de")).stdout
    assert "t::A  # Probiert\n  Size: float = 0.0  # Wie gross\n" in listing


def test_the_guide_shows_the_module_that_is_written():
    code = new_module()[0].with_name("shapes.c").read_text()
    assert code in guides.list_blocks("modules.md", "c")


def test_the_guides_modules_load():
    for code in guides.list_blocks("modules.md", "c"):
        output = new_folder() / "guide.so"
        if "dio_module_register" in code:
            run(TOOL, "types", "--module", compile_module(code, output))
        else:
            compile_c("#include <diorama.h>\n" + code, output, "-c", "-Wno-unused")


def test_the_guides_component_moves():
    (code,) = [one for one in guides.list_blocks("modules.md", "c") if "guide::Bob" in one]
    module = compile_module(code, new_folder() / "bob.so")
    scene = shutil.copy(example("bicycle"), new_folder())
    run(TOOL, "edit", scene, "--module", module, "create", "nap::Entity", "Buoy", "add-component",
        "Buoy", "guide::Bob", "Bob", "add-child", "Scene", "Buoy", "end")
    dumped = run(TOOL, "dump", scene, "--module", module, "--frames", "1", "--dt", "0.25").stdout
    assert abs(json.loads(dumped)["entities"][-1]["world"][13] - 0.5) < 1e-5


def test_the_guides_layout_makes_a_ring():
    (code,) = [one for one in guides.list_blocks("modules.md", "c") if "guide::RingLayout" in one]
    module = compile_module(code, new_folder() / "ring.so")
    scene = shutil.copy(example("bicycle"), new_folder())
    ring = {"Type": "guide::RingLayout", "Count": 4, "Radius": 2.0, "IdOffset": 10,
            "TypeOverrides": [{"Id": 11, "Entity": "Frame"}]}
    run(TOOL, "edit", scene, "--module", module, "create", "nap::Entity", "Circle", "add-component",
        "Circle", "dio::AgentGroupComponent", "Dancers", "add-child", "Scene", "Circle", "end",
        "set", "Dancers", "AgentTypes", '[{"Entity": "Wheel"}]',
        "set", "Dancers", "Modules", json.dumps([ring]))
    agents = json.loads(run(TOOL, "dump", scene, "--module", module).stdout)["entities"][-1]
    assert [(one["agent"], one["id"], *(round(one["world"][i], 4) for i in (12, 14, 8, 10)))
            for one in agents["children"]] == [
        (10, "Wheel", 2, 0, 1, 0), (11, "Frame", 0, 2, 0, 1), (12, "Wheel", -2, 0, -1, 0),
        (13, "Wheel", 0, -2, 0, -1)]


def test_the_guides_programs_run():
    folder = new_folder()
    steps = compile_c(guides.find_program("steps"), folder / "steps")
    assert "triangles" in run(steps, example("bicycle")).stdout
    assert "missing.json" in run(steps, "missing.json", status=1).stderr
