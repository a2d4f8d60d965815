"""diorama-player: its contract, its picture and its input."""

import base64
import json
import shutil
import subprocess
import tempfile

from PIL import Image

from driver import Program, desktop, entity, probe, scene
from driver.graphics import only_gles, without_gl
from stage import BASICS, BLUE, GREEN, PROBE, RED, Stage, block, pose

PLAYABLE = BASICS + [
    block("Red", RED, (2, 0, 0), {"Type": "test::Probe", "mID": "Probe"}),
    block("Blue", BLUE),
    scene("Eye", "Red"),
    scene("Eye", "Blue", name="Other"),
]


def to_text(objects):
    return json.dumps({"Objects": objects}, indent=4)


def play(text, *arguments, **variables):
    """Runs it to its end, in a folder that holds scene.json."""
    player = Program("diorama-player", *arguments, env=variables)
    player.write("scene.json", text)
    try:
        return subprocess.run(player.command, cwd=player.folder, env=player.environment(),
                              capture_output=True, text=True, timeout=120)
    finally:
        shutil.rmtree(player.folder)


def test_refusals_need_no_display():
    good = to_text(PLAYABLE)
    for status, message, text, arguments in [
        (2, "exactly one file", good, []),
        (2, "exactly one file", good, ["scene.json", "scene.json"]),
        (2, "whole number", good, ["scene.json", "--frames", "-1"]),
        (2, "--fast", good, ["scene.json", "--fast"]),
        (1, "missing.json", good, ["missing.json"]),
        (1, "scene.json:2:", '{"Objects":\n[{"Type', ["scene.json"]),
        (1, "Nobody", to_text([entity("Root", children=["Nobody"]), scene("Root")]),
         ["scene.json"]),
        (1, "Elsewhere", good, ["scene.json", "--scene", "Elsewhere"]),
        (1, "missing.so", good, ["scene.json", "--module", "missing.so"]),
        (1, "scene.json:1:1: error: this is JSON", good, ["scene.json", "--input", "scene.json"]),
        (2, "replace the scene", good, ["scene.json", "--record", "./scene.json"]),
        (1, "no display", good, ["scene.json"]),
    ]:
        result = play(text, *arguments, DISPLAY="", WAYLAND_DISPLAY="absent")
        assert (result.returncode, result.stdout) == (status, ""), result
        assert message in result.stderr and "error: " in result.stderr, result


def test_frames_are_updates():
    for frames, variables in [(0, {"GDK_DEBUG": ""}), (5, only_gles())]:
        result = play(to_text(PLAYABLE), "scene.json", "--frames", str(frames), "--module", PROBE,
                      **variables)
        assert (result.returncode, result.stderr) == (0, ""), result
        assert result.stdout.count("update ") == result.stdout.count("update 0.0167") == frames


def test_without_gl():
    result = play(to_text(PLAYABLE), "scene.json", "--frames", "1", **without_gl())
    assert result.returncode == 1 and "cannot be drawn" in result.stderr, result
    assert "warning: " in result.stderr and "test::Probe" in result.stderr, result


def test_failing_gl():
    player = Program("diorama-player", "scene.json", "--module", PROBE)
    player.write("scene.json", to_text(PLAYABLE))
    with player:
        stage = Stage(player, "Scene")
        stage.wait_color(stage.at((2, 0, 0)), RED)
        probe.ask(player.pid, probe.STARVE)
        player.wait(lambda: "cannot be drawn" in player.log, "a warning")
        probe.ask(player.pid, probe.STARVE)
        stage.wait_color(stage.at((2, 0, 0)), RED)
        updates = player.log.count("update ")
        player.key("shift+w")
        player.wait(lambda: "key-up 119" in player.log and player.log.count("update ") > updates,
                    "it to play on")


def test_picture_and_input():
    player = Program("diorama-player", "scene.json", "--module", PROBE)
    player.write("scene.json", to_text(PLAYABLE))
    with player:
        stage = Stage(player, "Scene")
        stage.wait_color(stage.at((2, 0, 0)), RED)
        point = (stage.box.x + 50, stage.box.y + 70)
        player.click(point, button=3)
        player.scroll(point, 1)
        player.key("shift+w")
        for line in ["down 3 50 70", "up 3 50 70", "scroll 0 0 1", "key-down 119", "key-up 119"]:
            player.wait(lambda: line in player.log, line)


def test_another_scene():
    player = Program("diorama-player", "scene.json", "--scene", "Other")
    player.write("scene.json", to_text(PLAYABLE))
    with player:
        stage = Stage(player, "Scene")
        stage.wait_color(stage.at((0, 0, 0)), BLUE)
        assert stage.find_color(RED) is None


def test_full_screen_and_reload():
    desktop.needs_x11("a window that goes full screen moves without the driver knowing")
    player = Program("diorama-player", "scene.json", "--fullscreen", "--module", PROBE)
    player.write("scene.json", to_text(PLAYABLE))
    with player:
        geometry = subprocess.check_output(["xdotool", "getdisplaygeometry"])
        screen = tuple(map(int, geometry.split()))
        player.wait(lambda: player.find("Scene", role="image").box[2:] == screen, "full screen")
        player.wait(lambda: f"resize 0 {screen[0]} {screen[1]}" in player.log, "the new size")
        player.key("F11")
        player.wait(lambda: player.find("Scene", role="image").box[2:] < screen, "a window")
        stage = Stage(player, "Scene")
        player.write("scene.json", "{")
        player.wait(lambda: "not reloaded" in player.log, "the refusal")
        stage.wait_color(stage.at((2, 0, 0)), RED)
        player.write("scene.json", to_text(PLAYABLE[:-2] + [scene("Eye", "Blue")]))
        stage.wait_color(stage.at((0, 0, 0)), BLUE)

        sheet = player.folder / "sheet.png"
        Image.new("RGB", (4, 4), GREEN).save(sheet)
        sprite = {"Type": "dio::SpriteComponent", "mID": "Sprite", "Image": "Sheet"}
        player.write("scene.json", to_text([
            {"Type": "nap::ImageFromFile", "mID": "Sheet", "ImagePath": sheet.name},
            entity("Card", pose("Card"), sprite), scene("Card")]))
        stage.wait_color(stage.box.center, GREEN)
        Image.new("RGB", (4, 4), RED).save(sheet)
        stage.wait_color(stage.box.center, RED)
        sheet.write_text("no image")
        player.wait(lambda: "sheet.png: warning: not reloaded" in player.log, "the refusal")
        stage.wait_color(stage.box.center, RED)


def test_the_editor_lends_its_unsaved_sequence():
    segment = {"Type": "nap::SequenceTrackSegmentColor", "mID": "To", "Start Time": 2 / 60,
               "Color": {"Values": [1.0, 0.0, 0.0, 1.0]}, "BlendMethod": "Linear"}
    track = {"Type": "nap::SequenceTrackColor", "mID": "T", "Output ID": "Out",
             "Segments": [segment]}
    show = to_text([{"Type": "nap::Sequence", "mID": "S", "Duration": 1.0,
                     "Sequence Tracks": [track]}])
    output = {"Type": "nap::SequencePlayerColorOutput", "mID": "Out", "Parameter": "Tint"}
    text = to_text([{"Type": "nap::ParameterRGBAColorFloat", "mID": "Tint"}, scene(), {
        "Type": "nap::SequencePlayer", "mID": "P", "Default Show": "a.json", "Outputs": [output]}])
    with tempfile.NamedTemporaryFile("w") as lent:
        json.dump({"sequences/a.json": {"Now": base64.b64encode(show.encode()).decode(),
                                        "Known": "-"}}, lent)
        lent.flush()
        result = play(text, "scene.json", "--side-files", lent.name, "--frames", "1", "--dump")
    assert json.loads(result.stdout)["parameters"]["Tint"] == {"Values": [0.5, 0, 0, 0.5]}


def window(name, width, clear, **members):
    return {"Type": "nap::RenderWindow", "mID": name, "Title": name, "Width": width, "Height": 200,
            "ClearColor": {"Values": [channel / 255 for channel in clear] + [1.0]}, **members}


def test_several_windows():
    desktop.needs_x11("the driver cannot tell windows that cover each other")
    first, second = window("Wall", 400, RED), window("Floor", 300, GREEN, Borderless=True)
    player = Program("diorama-player", "scene.json")
    player.write("scene.json",
                 to_text([first, second, window("Spare", 100, BLUE, Visible=False), scene()]))

    def shows(**wanted):
        def has_all():
            windows = {one.title: one for one in player.windows()}
            for place, one in enumerate(windows[title] for title in sorted(windows)):
                one.handle.configure(x=500 * place + 50, y=100)
            return wanted == {
                title: (one.box.width, desktop.capture(one.box).getpixel((20, 100)))
                for title, one in windows.items()}

        player.wait(has_all, f"the windows {wanted}")

    with player:
        shows(Wall=(400, RED), Floor=(300, GREEN))
        for one in player.windows():
            has_frame = any(desktop.read_property(one.handle, "_NET_FRAME_EXTENTS"))
            assert has_frame == (one.title == "Wall")
        player.write("scene.json", to_text([first | {"Title": "Front"}, scene()]))
        shows(Front=(400, RED))
        player.write("scene.json", to_text([first, window("Roof", 320, BLUE), scene()]))
        shows(Wall=(400, RED), Roof=(320, BLUE))


def test_kiosk():
    desktop.needs_x11("a window that goes full screen moves without the driver knowing")
    server, screen = desktop.server(), desktop.root().xrandr_get_screen_resources()
    crtc, stamp = screen.crtcs[0], screen.config_timestamp
    monitor = server.xrandr_get_crtc_info(crtc, stamp)
    name = server.xrandr_get_output_info(monitor.outputs[0], stamp).name
    player = Program("diorama-player", "scene.json", "--kiosk", "--monitor", name, "--module",
                     PROBE)
    player.write("scene.json", to_text(PLAYABLE))

    def fills_it():
        return [one.box.width for one in player.windows()] == [monitor.width]

    with player:
        player.wait(fills_it, "full screen")
        player.key("Escape", "F11", "F2", "w")
        player.wait(lambda: "key-up 119" in player.log, "the last key")
        assert fills_it()
        server.xrandr_set_crtc_config(crtc, stamp, 0, 0, 0, 1, [])
        try:
            player.wait(lambda: not player.windows(), "the window to go with its monitor")
            updates = player.log.count("update ")
            player.wait(lambda: player.log.count("update ") > updates + 5, "it to play on")
        finally:
            server.xrandr_set_crtc_config(crtc, stamp, 0, 0, monitor.mode, 1, monitor.outputs)
        player.wait(fills_it, "the window to return")
        stage = Stage(player, "Scene")
        stage.wait_color(stage.at((2, 0, 0)), RED)


def test_a_kiosk_starts_without_its_monitor():
    player = Program("diorama-player", "scene.json", "--kiosk", "--monitor", "Wall", "--module",
                     PROBE, "--json-log")
    player.write("scene.json", to_text(PLAYABLE))
    player.launch()
    try:
        player.wait(lambda: player.log.count("update ") > 5, "frames")
        assert "There is no monitor “Wall” yet" in player.log
        assert desktop.IS_WAYLAND or not player.windows()
    finally:
        player.process.terminate()
        status = player.process.wait()
        shutil.rmtree(player.folder)
    assert status == 0
