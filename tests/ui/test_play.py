"""Play in the real window: live panels, kept changes, the log, the player, and resting."""

import json
import re
import subprocess
import time
from pathlib import Path

from driver import BIN, desktop, entity, find_object, scene, tool, transform
from inspecting import Inspecting, overrides
from panels import Panel, expect_message, give_name, override
from stage import BASICS, BLUE, HOVERED, RED, SELECTED, Stage, block, pose, read_pose
from test_gizmos import DIAGONAL, moving, turning

WALKER = BIN.parent / "tests/play/walker.so"
FIELD = BASICS + [
    block("Pup", BLUE, (0, 0, 2), {"Type": "test::Walker", "mID": "Trot", "Speed": 0.1}),
    block("Hero", RED, (0, 0, 0),
          {"Type": "test::Walker", "mID": "Walk", "Speed": 0.2, "Template": "Pup"}),
    entity("Pack", children=["Pup", "Pup"]),
    scene("Eye", "Hero", "Pack"),
]
AUTHORED = ["Eye", "Hero", "Pack", "Pup:0", "Pup:1"]


def wait_until_asleep(program):
    """Until no thread runs at all for a whole second, so that it cannot have drawn either."""
    def count_wakeups():
        tasks = Path(f"/proc/{program.pid}/task").glob("*/status")
        return [re.findall(r"ctxt_switches:\s*(\d+)", task.read_text()) for task in tasks]

    def sleeps():
        try:
            before = count_wakeups()
            time.sleep(1)
            return count_wakeups() == before
        except (FileNotFoundError, ProcessLookupError):  # A thread has just ended.
            return False

    program.wait(sleeps, "a second without a wake-up")


def paused_frame(editor):
    return int(editor.find(re.compile("^Paused at Frame")).name.split()[-1])


def choose_from_play_menu(editor, item):
    editor.wait(editor.has_focus, "the window")
    editor.sync()
    editor.click("More Ways to Play")
    editor.click(item)


def test_live_changes():
    with Inspecting(FIELD, "--module", WALKER) as editor:
        tree, authored = Panel(editor, "Entities"), editor.read()
        tree.click("Hero")
        wait_until_asleep(editor)
        editor.key("F5", "s", "l", "a")
        tree.expect(*AUTHORED, "Pup")
        with editor.holding("w"):
            editor.wait(lambda: editor.field("Position X").text != "0", "the live position")
            editor.key("F7")
        frame = paused_frame(editor)
        editor.click("Step")
        editor.find(f"Paused at Frame {frame + 1}")
        wait_until_asleep(editor)

        editor.enter("Drag", "2")
        editor.shows("Drag", "2")
        editor.press_button("Remove Velocity")
        editor.enter("Speed", "7")
        editor.enter("Position Y", "2")
        editor.enter("Scale Z", "3")
        editor.key("ctrl+z")
        editor.shows("Scale Z", "1")
        editor.press_button("Remove Walker")
        editor.wait_gone("Speed", within="Inspector")
        tree.click("Pup:1")
        editor.enter("Speed", "+= 4")
        editor.shows("Speed", "4.1")
        tree.click("Pack")
        editor.press_button("Enabled")
        editor.wait(lambda: tree.row("Pup:0").description == "Disabled", "the pack to be off")
        tree.click("Pup")
        editor.key("Delete")
        tree.expect(*AUTHORED)
        assert Stage(editor).find_color(BLUE) is None
        assert editor.save() == authored

        editor.key("alt+5")
        editor.find("Walker", within="Time by Type")
        editor.key("alt+4")
        editor.find("Speed 0.2", within="List of Messages")
        editor.fill("Search Messages", "tired hero", then=None)
        editor.wait_gone("Speed 0.2")
        editor.click("Tired <b>&%s", within="List of Messages")
        tree.expect_selected("Hero")

        editor.click("Stop")
        editor.find("Speed: 0.2 → 7", role="check box")
        editor.click("Position Y: 0 → 2", role="check box")
        editor.click("Keep")
        editor.wait_modified()
        saved = editor.save()
        assert find_object(saved, "Walk")["Speed"] == 7
        assert find_object(saved, "HeroTransform") == find_object(authored, "HeroTransform")
        assert overrides(find_object(saved, "Pack")) == {("./Pup:1/Trot", "Speed"): 4.1}
        editor.key("ctrl+z")
        editor.wait_modified()
        assert editor.save() == authored


def test_gizmos_in_play():
    home, above = (0, 0, 0), (0, 1, 0)
    with Inspecting(FIELD, "--module", WALKER) as editor:
        tree, stage, authored = Panel(editor, "Entities"), Stage(editor), editor.read()
        editor.key("F5")
        editor.find("Playing")
        editor.click(stage.at((0.3, 0.2, 0)))
        editor.key("s")
        tree.expect(*AUTHORED, "Pup")
        tree.expect_selected()

        editor.key("F6")
        editor.find(re.compile("^Editing: F6"))
        editor.click(stage.at((0.3, 0.2, 0)))
        tree.expect_selected("Hero")
        stage.wait_count(SELECTED, bool)
        with moving(editor, stage, home, (0, 0.8, 0), (0, 1.1, 0), hold=["ctrl"]):
            editor.find(re.compile(r"Move +Y \+1$"))
            editor.shows("Position Y", "1")
        with moving(editor, stage, above, (0.8, 0, 0), (-2, 0, 0)):
            stage.wait_color(stage.at((-2.3, 0.7, 0)), RED)
            editor.key("Escape")
            stage.wait_color(stage.at((-0.5, 0.9, 0)), RED)
        editor.shows("Position X", "0")

        editor.key("s", "e")
        with turning(editor, stage, above, (DIAGONAL, 0, DIAGONAL), (DIAGONAL, 0, -DIAGONAL)):
            editor.find(re.compile(r"Rotate +Y \+90°"))
        editor.shows("Rotation Y", "90°")
        editor.key("r")
        x, y = stage.at(above)
        editor.drag((x, y), (x - 90, y))
        editor.shows("Uniform Scale", "0.5")
        editor.key("ctrl+z")
        editor.shows("Uniform Scale", "1")
        editor.key("ctrl+z")
        editor.shows("Rotation Y", "0°")
        editor.key("ctrl+y")
        editor.shows("Rotation Y", "90°")
        tree.expect(*AUTHORED, "Pup")
        assert not editor.is_modified

        # Looking around leaves the scene's camera, and Interact goes back to it.
        editor.drag(stage.at(home), stage.at((2, 0, 0)), button=2)
        editor.find("Perspective")
        editor.click("Interact in Play")
        editor.find("Through “Eye”")
        stage.wait_count(SELECTED, lambda pixels: pixels == 0)
        editor.key("s")
        tree.expect(*AUTHORED, "Pup:0", "Pup:1")
        editor.click("Move Tool")
        editor.find(re.compile("^Editing: F6"))

        editor.key("F5")
        editor.find("Rotation Y: 0 → 90", role="check box")
        editor.click("Keep")
        editor.wait_modified()
        saved = editor.save()
        assert find_object(saved, "HeroTransform") == pose("Hero", above, (0, 90, 0))
        editor.key("ctrl+z")
        editor.wait_modified()
        assert editor.save() == authored


def test_pointing_at_instances_after_a_kill():
    posts = [block("Post", BLUE), entity("Row", children=["Post"] * 3)]
    places = [override(f"./Post:{index}/PostTransform", f"At{index}", x)
              for index, x in enumerate((-2.0, 0.0, 2.0))]
    hero = block("Hero", RED, (0, 0, -3), {"Type": "test::Walker", "mID": "Walk", "Friend": ""})
    objects = BASICS + posts + [
        hero, scene("Eye", "Hero", {"Entity": "Row", "InstanceProperties": places})]
    with Inspecting(objects, "--module", WALKER) as editor:
        tree, stage = Panel(editor, "Entities"), Stage(editor)
        editor.key("shift+F7")
        editor.find("Paused at Frame 1")
        editor.click(stage.at((-2, 0, 0)))
        tree.expect_selected("Post:0")
        tree.click("Post:0")
        editor.key("Delete")
        tree.expect("Eye", "Hero", "Row", "Post:0", "Post:1")
        editor.click(stage.at((0.3, 0.2, 0)))
        tree.expect_selected("Post:0")
        with moving(editor, stage, (0, 0, 0), (0, 0.8, 0), (0, 2.1, 0), hold=["ctrl"]):
            editor.shows("Position Y", "2")

        editor.key("F7")
        editor.find("Playing")
        tree.click("Hero")
        editor.press_button("Pick Friend")
        editor.find("Cancel")
        editor.key("Escape")
        editor.wait_gone("Cancel")
        editor.press_button("Pick Friend")
        editor.move(stage.at((0, 2, 0)))
        stage.wait_count(HOVERED, bool)
        editor.click(stage.at((0, 2, 0)))
        editor.describes("Friend", "/Row/Post:1")
        editor.key("ctrl+z")
        editor.describes("Friend", "None")
        editor.key("ctrl+y")
        editor.describes("Friend", "/Row/Post:1")

        editor.click("Stop")
        editor.click("Keep")
        editor.wait_modified()
        saved = editor.save()
        assert find_object(saved, "Walk")["Friend"] == "../Row/Post:1"
        kept = overrides(find_object(saved, "Row"))
        assert kept["./Post:1/PostTransform", "Properties/Translate/y"] == 2
        assert read_pose(saved, "Post", "Translate") == (0, 0, 0)


def test_changes_and_the_selection_follow_instances():
    x, y = "Properties/Translate/x", "Properties/Translate/y"
    posts = [{"Entity": "Post", "InstanceProperties": [override("./Pose", name, place)]}
             for name, place in (("Left", -9.0), ("Right", 9.0))]
    with Inspecting([entity("Post", transform("Pose")), scene(*posts)]) as editor:
        def edit_outside(*operations):
            tool("edit", editor.path, *operations)

        tree = Panel(editor, "Entities")
        editor.key("shift+F7")
        editor.find("Stop")
        for name, height in (("Post:0", "3"), ("Post:1", "5")):
            tree.click(name)
            editor.shows("Position Y", "0")
            editor.enter("Position Y", height)
        edit_outside("remove", "/Post:0", *["add-child", "Scene", "Post", "0"] * 2)
        expect_message(editor, "reloaded")
        editor.click("Stop")
        editor.wait(lambda: editor.find("Position Y: 0 → 5", role="check box").description
                    == "/Post:2/Pose", "the new path")
        editor.find("/Post:0/Pose can no longer be found")
        editor.click("Keep")
        editor.wait_modified()
        entries = find_object(editor.save(), "Scene")["Entities"]
        assert [overrides(entry) for entry in entries if overrides(entry)] == [
            {("./Pose", x): 9, ("./Pose", y): 5}]
        tree.expect_selected("Post:2")
        edit_outside("remove", "/Post:2")
        expect_message(editor, "What was selected is gone")
        tree.expect_selected()


def test_closing_asks_about_live_changes():
    with Inspecting(FIELD, "--module", WALKER) as editor:
        def change_and_leave(speed, keys):
            editor.wait(editor.has_focus, "the window")
            editor.key("shift+F7")
            editor.find("Stop")
            editor.enter("Speed", speed)
            editor.key(keys)
            editor.find(f"Speed: 0.2 → {speed}", role="check box")

        editor.select("Hero")
        change_and_leave("5", "ctrl+w")
        editor.click("Cancel")
        editor.shows("Speed", "0.2")
        change_and_leave("7", "ctrl+n")
        editor.click("Keep")
        editor.find("Save Changes?", role="label")
        editor.click("Save")
        editor.wait(lambda: editor.title == "Untitled Scene", "the new document")
        assert find_object(editor.read(), "Walk")["Speed"] == 7


def test_the_player_and_the_tool_reach_the_same_state():
    solid = {"Type": "dio::ColliderComponent"}
    field = FIELD[:-1] + [
        block("Floor", BLUE, (0, -2, 0), solid | {"mID": "Ground"}, scale=(9, 1, 9)),
        block("Die", RED, (3, -0.8, 0), solid | {"mID": "Faces"},
              {"Type": "dio::BodyComponent", "mID": "Weight"}, turn=(10, 20, 30)),
        scene("Eye", "Hero", "Floor", "Die", "Pack")]
    with Inspecting(field, "--module", WALKER) as editor:
        editor.click("Speed")
        editor.click("2×")
        editor.key("F5")
        with editor.holding("w"):
            editor.key("s")
            Panel(editor, "Entities").expect(*AUTHORED[:2], "Floor", "Die", *AUTHORED[2:], "Pup")
        editor.key("F7")
        frames = paused_frame(editor)
        for item, name in [("Save State…", "state.json"), ("Save Recorded Input…", "input.txt")]:
            choose_from_play_menu(editor, item)
            editor.choose_file(editor.folder / name)
            editor.wait((editor.folder / name).exists, name)
        editor.sync()
        state = (editor.folder / "state.json").read_text()
        assert json.loads(state)["entities"][1]["world"][12] > 0
        assert " resize " in (editor.folder / "input.txt").read_text()

        def run(program, *arguments):
            return subprocess.run(
                [BIN / program, *arguments, editor.path, "--module", WALKER], check=True, text=True,
                cwd=editor.folder, env=editor.environment(), stdout=subprocess.PIPE).stdout

        assert run("diorama-player", "--input", "input.txt", "--frames", str(frames), "--dump",
                   "--record", "again.txt") == state
        assert run("diorama-tool", "dump", "--input", "again.txt") == state


def test_run_in_player():
    note = {"Type": "test::Note", "mID": "Memo", "Path": "missing.txt"}
    files = {"notes/note.txt": "unsaved"}
    with Inspecting(FIELD + [note], "--module", WALKER, files=files) as editor:
        editor.select("Memo", panel="Resources")
        editor.enter("Path", "notes/note.txt")
        editor.select("Hero")
        editor.key("ctrl+F5")
        editor.find("Note: unsaved", within="List of Messages")
        desktop.needs_x11("the editor cannot be raised above the player")
        editor.write("notes/note.txt", "changed")
        editor.click("Note: changed", within="List of Messages")
        Panel(editor, "Resources").expect_selected("Memo")
        assert editor.is_modified


def test_kept_changes_name_the_instance():
    robot = entity("Robot", pose("Robot"), children=["Arm", "Arm"])
    with Inspecting([entity("Arm", pose("Arm")), robot, scene("Robot", "Robot")]) as editor:
        Panel(editor, "Entities").click("Robot:1")
        editor.key("F2")
        give_name(editor, "Boss")
        editor.key("F5")
        editor.find("Playing")
        Panel(editor, "Entities").click(("Arm:1", 1))
        editor.enter("Position Y", "2")
        editor.key("F5")
        change = editor.find("Position Y: 0 → 2", role="check box")
        assert change.description == "/Boss/Arm:1/ArmTransform"
        editor.click("Discard")
