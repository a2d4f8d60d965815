"""Modules in the editor, and the engine in another program's window."""

import hashlib
import json
import os
import re
import signal
import subprocess
import sys

from driver import BIN, SOURCE, Program, desktop, entity, example, find_object, run, scene, wait
from driver.waiting import DEADLINE
from inspecting import Inspecting
from panels import Panel, choose, expect_message

sys.path.append(str(SOURCE / "tests/modules"))

import guides  # noqa: E402
from building import TOOL, compile_c, compile_module, new_folder  # noqa: E402

QUESTION = "Load This Scene’s Modules?"
TELL = '__attribute__ ((constructor)) static void tell (void) { g_printerr ("it ran\\n"); }\n'
TURN = "states[i].degrees[1] += own->speed * seconds;"


def load_modules(editor):
    editor.key("ctrl+shift+p")
    choose(editor, "load modules")


def change(path, old, new):
    """Returns the line of the change."""
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    return text[:text.index(old)].count("\n") + 1


def test_nothing_is_built_or_run_beyond_what_was_agreed():
    project = new_folder() / "shapes"
    run(TOOL, "new-module", project)
    code = (project / "shapes.c").read_text() + TELL
    module = compile_module(code, project / "shapes.so")
    editor = Inspecting(project / "example.json", files={"shapes.c": code})
    library = editor.add_file("build/shapes.so", module)
    # A single file is trusted by its content, which covers neither its folder nor building.
    digest = hashlib.sha256(module.read_bytes()).hexdigest()
    editor.write(".config/glib-2.0/settings/keyfile",
                 f"{editor.settings}trusted-modules=[(b'{library}', '{digest}')]\n")
    while library.stat().st_ctime_ns <= (editor.folder / "shapes.c").stat().st_ctime_ns:
        os.utime(library)
    with editor:
        editor.select("Shape:1")
        editor.shows("Index", "1")
        changed = module.read_bytes() + b"changed"
        os.replace(editor.add_file("changed", changed), library)
        editor.find(str(editor.folder), role="label")
        editor.key("Return")
        editor.wait_gone(QUESTION)
        editor.wait(editor.has_focus, "the window")
        change(editor.folder / "shapes.c", '"Index"),', '"Chosen"),')
        editor.key("ctrl+F5")
        expect_message(editor, "“shapes.so” has changed since you agreed")
        assert editor.log.count("it ran") == 1 and library.read_bytes() == changed

        load_modules(editor)
        editor.click("Trust and Load", role="push button")
        editor.shows("Chosen", "1")
        assert editor.log.count("it ran") == 2

        editor.key("ctrl+comma")
        editor.click("Modules")
        editor.click(f"Stop Trusting “{editor.folder.name}”", role="push button")
        editor.wait_gone("Chosen")
        editor.wait(lambda: re.search(r"trusted-module-folders=.*\[\]\n", editor.settings),
                    "the trust to go")
        assert re.search(r"trusted-modules=.*\[\]\n", editor.settings)


def test_a_new_component_changes_while_it_plays_and_is_left_off_after_a_crash():
    with Inspecting([entity("Top"), scene("Top")]) as editor:
        source = editor.folder / "modules/spin-top.c"
        editor.select("Top")
        editor.key("ctrl+shift+k")
        editor.fill("Component Name", "spin top")
        editor.shows("Speed", "90")
        editor.enter("Speed", "45")

        line = change(source, TURN, "mistake;")
        editor.find(re.compile(f"^spin-top.c:{line}: .*mistake"), within="List of Problems")
        # It counts its frames in X, and says so once.
        counts = "if (++states[i].degrees[0] == 1) dio_instance_log (scene, span->instances[i], " \
                 'DIO_LOG_INFO, "first at %g", own->speed);'
        change(source, "mistake;", counts)
        editor.wait_gone(re.compile("^spin-top.c:"))
        editor.key("F5")
        editor.find("Playing")
        editor.click("Log")
        editor.find(re.compile("first at 45"), within="List of Messages")

        wider = source.read_text().replace("float speed;", "float speed, wobble;")
        source.write_text(wider.replace(
            "  { 0 },", '{ "Wobble", .kind = DIO_KIND_FLOAT, .initial = { 3 }, .offset = 4 }, {0}'
        ).replace(counts, "if (states[i].degrees[2]++ == 0) dio_instance_log (scene, "
                  'span->instances[i], DIO_LOG_INFO, "went on: %d", states[i].degrees[0] > 0);'))
        editor.find(re.compile("went on: 1"), within="List of Messages")
        editor.shows("Wobble", "3")
        editor.key("F5")
        editor.wait_gone("Playing")
        Panel(editor, "Entities").expect_selected("Top")
        editor.key("ctrl+z")
        editor.shows("Speed", "90")
        editor.enter("Wobble", "8.5")

        editor.wait(lambda: any(b"8.5" in path.read_bytes() for path in editor.folder.glob(
            ".local/state/diorama/journals/*/edits")), "the journal")
        change(source, "State *states = span->states;", "State *states = span->states; abort ();")
        editor.wait(lambda: b"abort" in (editor.folder / "modules/build/spin-top.so").read_bytes(),
                    "the build")
        desktop.xdotool("key", "F5")
        assert editor.process.wait(DEADLINE) == -signal.SIGABRT
        editor.write(".log", "")
        editor.start()
        editor.click("Recover", role="push button")
        editor.find("The Module “spin-top.so” Crashed Diorama")
        editor.click("Leave Off", role="push button")
        editor.wait(lambda: len(editor.windows()) == 1 and editor.has_focus(), "the window")
        editor.key("F5")
        editor.find("Playing")
        editor.key("F5")
        components = find_object(editor.save(), "Top")["Components"]
        assert [one["Type"] for one in components] == ["nap::TransformComponent", "scene::SpinTop"]
        assert components[1]["Wobble"] == 8.5


def test_a_module_of_the_users_folder_that_crashes_at_the_start_is_left_off():
    editor = Inspecting([entity("A", {"Type": "test::Counter", "mID": "Count"}), scene("A")])
    code = "#include <diorama.h>\nconst guint dio_module_abi = DIO_MODULE_ABI;\n" \
           "gboolean dio_module_register (GError **error) { abort (); }\n"
    library = editor.add_file(".local/share/diorama/modules/own.so",
                              compile_module(code, new_folder() / "own.so"))
    editor.launch()
    assert editor.process.wait(DEADLINE) == -signal.SIGABRT
    editor.write(".log", "")
    library.write_bytes((BIN.parent / "tests/modules/counter2.so").read_bytes())
    with editor:
        editor.find("The Module “own.so” Crashed Diorama")
        editor.click("Turn On", role="push button")
        editor.wait(lambda: len(editor.windows()) == 1 and editor.has_focus(), "the window")
        editor.select("A")
        editor.field("Added")


def test_the_player_takes_a_module_that_is_overwritten():
    builds = [(BIN.parent / f"tests/modules/counter{n}.so").read_bytes() for n in (1, 4, 2)]
    objects = [entity("A", {"Type": "test::Counter", "mID": "Count"}), scene("A")]
    player = Program("diorama-player", "scene.json", "--module", "counter.so", "--dump")
    player.write("scene.json", json.dumps({"Objects": objects}))
    library = player.write("counter.so", "")
    library.write_bytes(builds[0])
    with player:
        library.write_bytes(builds[1])
        player.wait(lambda: "not reloaded" in player.log, "the refusal")
        library.write_bytes(builds[2])
        player.wait(lambda: re.search(r"counter.so: (\w+: )?reloaded", player.log), "the reload")
        player.quit()
        assert '"Added"' in player.log


def test_the_embedding_guides_window_shows_the_scene():
    desktop.needs_x11("a program without GTK cannot say where its window is")
    program = compile_c(guides.find_program("window"), new_folder() / "window", packages=["glfw3"])
    # It leaves GLFW and the GL driver to the end of the process.
    with subprocess.Popen([program, example("bicycle")],
                          env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}) as process:
        try:
            window = wait(lambda: desktop.list_windows(process.pid), "its window")[0]
            wait(lambda: len(set(desktop.capture(window.box).getdata())) > 500, "a picture")
            desktop.send_protocol(window, "WM_DELETE_WINDOW")
            assert process.wait(60) == 0
        finally:
            process.kill()
