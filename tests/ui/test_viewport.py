"""The viewport in the real window: selecting, moving the view, links, Play, and each kind of GL."""

import re

from driver import Editor, entity, find_object, probe, scene
from driver.graphics import only_gles, without_gl
from panels import panels
from stage import (
    BACK, BASICS, BLUE, GREEN, HOVERED, PROBE, RED, SELECTED, Stage, along, block, count, is_near,
    pose, read_pose,
)

OUTGOING, INCOMING = (77, 227, 242), (237, 140, 250)
PLACES = {"Front": (0, 0, 0), "Behind": along((0, 0, 0), BACK, -4), "Aside": (3, 1, 0)}
SIZES = {"Front": 1, "Behind": 2.5, "Aside": 1}
LAMP = (-4, 1, 1)
WORLD = BASICS + [
    block("Front", RED, PLACES["Front"], {"Type": "test::Probe", "mID": "Probe"}),
    block("Behind", BLUE, PLACES["Behind"], scale=(2.5, 2.5, 2.5)),
    block("Aside", GREEN, PLACES["Aside"],
          {"Type": "dio::LookAtComponent", "mID": "Gaze", "Target": "../Front"}),
    entity("Lamp", pose("Lamp", LAMP),
           {"Type": "nap::PointLightComponent", "mID": "Bulb", "Range": 1.0}),
    scene("Eye", "Front", "Behind", "Aside", "Lamp"),
]


def wait_outlined(editor, stage, *names):
    """Looks at one corner of each block's silhouette, and at the lamp's range."""
    corners = {name: along(PLACES[name], (-0.5, 0.5, 0.5), SIZES[name]) for name in PLACES}
    corners["Lamp"] = along(LAMP, (0, 1, 0))

    def list_outlined():
        picture, reach = stage.picture(), 6 * editor.scale
        for name, corner in corners.items():
            x, y = along(stage.at(corner), stage.box, -1)
            if count(picture.crop((x - reach, y - reach, x + reach, y + reach)), SELECTED, 45):
                yield name

    editor.wait(lambda: set(list_outlined()) == set(names), f"outlines on {names}")


def test_selecting_and_links():
    with Editor(WORLD) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        editor.key("q")
        front, aside = stage.at(PLACES["Front"]), stage.at(PLACES["Aside"])
        for point, hold, expected in [
            (front, [], ["Front"]),
            (front, [], ["Behind"]),
            (aside, ["shift"], ["Behind", "Aside"]),
            (stage.at(LAMP), ["ctrl"], ["Behind", "Aside", "Lamp"]),
            (aside, ["ctrl"], ["Behind", "Lamp"]),
            (stage.box.at(0.5, 0.95), [], []),
        ]:
            editor.click(point, hold=hold)
            wait_outlined(editor, stage, *expected)
        editor.drag(stage.box.at(0.98, 0.9), front)
        panels(editor)[0].expect_selected("Front", "Behind", "Aside")

        editor.click(front)
        stage.wait_count(INCOMING, lambda pixels: pixels > 40)
        editor.key("ctrl+l")
        editor.click(aside)
        stage.wait_count(OUTGOING, lambda pixels: pixels > 40)
        editor.click(front)
        wait_outlined(editor, stage, "Behind")
        editor.key("ctrl+h")
        stage.wait_count(BLUE, lambda pixels: pixels == 0)
        editor.click(aside)
        editor.key("ctrl+i")
        stage.wait_count(RED, lambda pixels: pixels == 0)
        editor.key("ctrl+i")
        stage.wait_count(RED, bool)
        assert not editor.is_modified


def test_eyedropper():
    orbit = {"Type": "nap::OrbitController", "mID": "Orbit", "PerspCameraComponent": "../Eye/Lens"}
    spare = {"Type": "nap::PerspCameraComponent", "mID": "Spare"}
    objects = [block("Rig", RED, (-3, 0, 0), orbit), block("Holder", GREEN, (3, 0, 0), spare)]
    with Editor(BASICS + objects + [scene("Eye", "Rig", "Holder")]) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        rig, holder = stage.at((-3, 0.2, 0.5)), stage.at((3.4, -0.3, 0.5))
        editor.key("q")
        editor.click(rig)
        editor.click(re.compile("^Pick .*Camera"))
        stage.wait_count(RED, lambda pixels: pixels == 0)
        stage.wait_color(holder, GREEN)
        editor.click(rig)
        editor.key("Escape")
        stage.wait_color(rig, RED)
        assert not editor.is_modified

        editor.click(re.compile("^Pick .*Camera"))
        editor.move(holder)
        stage.wait_count(HOVERED, bool)
        editor.click(holder)
        editor.wait_modified()
        editor.save()
        assert '"../Holder/Spare"' in editor.path.read_text()


def test_moving_the_view():
    with Editor(BASICS + [block("Box", RED), block("Far", GREEN, (4, 2, 0)),
                          scene("Eye", "Box", "Far")]) as editor:
        stage = Stage(editor)

        def wait_red(condition):
            def check():
                found = stage.find_color(RED)
                if not found:
                    return None
                left, top, right, bottom = found
                shape = ((left + right) / 2, (top + bottom) / 2), right - left, bottom - top
                return shape if condition(*shape) else None

            return editor.wait(check, "the red box to move")

        editor.click("Front View")
        editor.find("Front View · Orthographic")
        centre, size, _ = wait_red(lambda _, width, height: abs(width - height) <= 2)
        editor.scroll(centre, 3)
        _, size, _ = wait_red(lambda at, width, _: is_near(at, centre, 2) and width < size * 0.65)
        editor.drag(centre, along(centre, (60, -40)), button=2, hold=["shift"])
        centre, _, _ = wait_red(lambda at, *_: is_near(at, along(centre, (60, -40)), 2))
        editor.key("q")
        panels(editor)[0].click("Box")
        editor.move(centre)
        editor.key("f")
        _, size, _ = wait_red(lambda at, width, _: is_near(at, stage.box.center, 2) and width > 300)

        editor.drag(stage.box.center, along(stage.box.center, (80, 0)), button=2)
        editor.find("Perspective")
        editor.move(stage.box.center)
        editor.press(3)
        with editor.holding("s"):
            wait_red(lambda _, width, __: width < size * 0.7)
        editor.release(3)
        editor.key("7", "a")
        editor.find("Top View · Orthographic")
        stage.wait_count(GREEN, bool)
        assert not editor.is_modified

        editor.key("ctrl+shift+f")
        editor.find("Through “Eye”")
        # Keys go on working after a choice from a submenu.
        for name in ("View Menu", "Look Through", "Editor View"):
            editor.click(name)
        editor.wait_gone("Through “Eye”")
        stage.look_through_camera()
        saved = editor.save()
        x, y, z = read_pose(saved, "Eye", "Translate")
        assert is_near((x, z), (2, 0), 0.01) and y > 3
        assert is_near(read_pose(saved, "Eye", "Rotate")[:1], [-90], 0.1)


def test_play():
    spin = {"Type": "nap::RotateComponent", "mID": "Spin", "Properties": {"Speed": 0.1}}
    probe = {"Type": "test::Probe", "mID": "Probe"}
    hub = entity("Hub", pose("Hub"), spin, probe, children=["Box"])
    objects = BASICS + [hub, block("Box", RED, (3, 0, 0)), scene("Eye", "Hub")]
    with Editor(objects, "--module", PROBE) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        start = stage.at((3, 0, 0))
        stage.wait_color(start, RED)
        assert "update" not in editor.log
        editor.key("F5")
        editor.find("Playing", role="label")
        editor.wait(lambda: not is_near(editor.pixel(start), RED, 12), "the box to move")
        editor.click((stage.box.x + 50, stage.box.y + 90))
        editor.key("e")
        editor.wait(lambda: "down 1 50 90" in editor.log and "key-up 101" in editor.log, "input")
        editor.key("F5")
        editor.wait_gone("Playing", role="label")
        stage.wait_color(start, RED)
        assert not editor.is_modified


def test_gles_at_scale_2():
    env = only_gles() | {"G_MESSAGES_DEBUG": "Diorama"}
    with Editor(WORLD, scale=2, env=env, settings={"window-size": "(1100, 500)"}) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        assert "Drawing with OpenGL ES" in editor.log
        editor.click(stage.at(PLACES["Aside"]))
        stage.wait_count(SELECTED, bool)
        grip = stage.on_gizmo(PLACES["Aside"], (0, 0.8, 0))
        editor.drag(stage.at(grip), stage.at(along(grip, (0, -2, 0))), hold=["ctrl"])
        editor.wait_modified()
        assert read_pose(editor.save(), "Aside", "Translate") == (3, -1, 0)
        editor.key("F3")
        editor.find(re.compile(r"ms\nInstances: 3 of 3\nTriangles: 36\nDraw calls: 1$"))


def test_failing_gl():
    with Editor(WORLD, env={"G_MESSAGES_DEBUG": "Diorama"}) as editor:
        stage = Stage(editor)
        stage.look_through_camera()
        editor.click(stage.at(PLACES["Aside"]))
        stage.wait_count(SELECTED, bool)
        contexts = editor.log.count("Drawing with")
        probe.ask(editor.pid, probe.LOSE)
        editor.wait(lambda: editor.log.count("Drawing with") == contexts + 1, "a new context")
        stage.wait_count(SELECTED, bool)

        probe.ask(editor.pid, probe.STARVE)
        editor.wait(lambda: editor.log.count("Drawing with") > contexts + 4, "more tries")
        probe.ask(editor.pid, probe.STARVE)
        stage.wait_count(SELECTED, bool)
        editor.key("F3")
        editor.find(re.compile("Instances: 3 of 3"))


def test_a_lamp_and_the_default_sun():
    def is_kept(editor):
        editor.wait_modified()
        return find_object(editor.save(), "Front")["Components"][-1].get("KeepDefaultLight")

    with Editor(BASICS + [block("Front", RED, (0, 0, 0)), scene("Eye", "Front")]) as editor:
        editor.click("Front")
        editor.click("Add Component", role="push button")
        editor.find(role="dialog")
        editor.type("nap::PointLightComponent")
        editor.click("Point Light", within=editor.find(role="dialog"))
        editor.find(re.compile("default sun has gone out"))
        editor.click("Keep the Sun")
        assert is_kept(editor)
        editor.key("ctrl+z")
        assert not is_kept(editor)


def test_without_gl():
    (variable,) = without_gl()
    with Editor(WORLD, env=without_gl()) as editor:
        editor.find("The Scene Cannot Be Drawn")
        editor.find(re.compile(f"needs OpenGL 3.3.*{variable}", re.DOTALL))
        editor.key("F5", "F5")
        editor.click("Aside")
        editor.fill("Position X", "7")
        editor.wait_modified()
        assert read_pose(editor.save(), "Aside", "Translate") == (7, 1, 0)
