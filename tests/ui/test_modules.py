"""A module in the editor, and the engine in another program's window."""

import os
import re
import subprocess
import sys

from driver import SOURCE, Editor, desktop, example, run, wait

sys.path.append(str(SOURCE / "tests/modules"))

import guides  # noqa: E402
from building import TOOL, compile_c, compile_module, new_folder  # noqa: E402

QUESTION = "Load This Scene’s Modules?"


def restart(editor):
    editor.quit()
    editor.start()


def test_a_named_module_loads_only_once_it_is_trusted():
    project = new_folder() / "shapes"
    run(TOOL, "new-module", project)
    code = (project / "shapes.c").read_text() + (
        '__attribute__ ((constructor)) static void tell (void) { g_printerr ("it ran\\n"); }')
    module = compile_module(code, project / "shapes.so")
    with Editor(project / "example.json", files={"build/shapes.so": module}) as editor:
        editor.find(str(editor.folder / "build/shapes.so"))
        editor.key("Return")
        editor.wait_gone(QUESTION)
        editor.click("Shape:1")
        editor.fill("Position Y", "1")
        assert "it ran" not in editor.log

        editor.key("ctrl+shift+p")
        editor.find("Search Choices")
        editor.type("load modules")
        editor.key("Return")
        editor.click("Trust and Load", role="push button")
        editor.wait_gone(QUESTION)
        editor.find("Shape Selector")
        editor.wait_text("Index", "1")
        editor.fill("Index", "0")
        entry = editor.save()["Objects"][-1]["Entities"][1]
        assert {one["Path"]: one["Value"]["Value"] for item in entry["InstanceProperties"]
                for one in item["TargetAttributes"]} == {
            "Properties/Translate/x": 2.5, "Properties/Translate/y": 1, "Index": 0}

        restart(editor)
        editor.wait(lambda: editor.log.count("it ran") == 2, "the trusted module to load")
        editor.quit()
        editor.add_file("build/shapes.so", module.read_bytes() + b"changed")
        editor.start()
        editor.click("Don’t Load", role="push button")
        assert editor.log.count("it ran") == 2

        editor.key("ctrl+comma")
        editor.click("Modules")
        editor.click("Stop Trusting “shapes.so”", role="push button")
        editor.wait(lambda: re.search(r"trusted-modules=.*\[\]\n", editor.settings),
                    "the trust to go")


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
