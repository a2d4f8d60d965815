"""What a click in the viewport means, and a template that is open by itself."""

from driver import Editor, entity, find_object, scene
from inspecting import Inspecting, overrides
from panels import children, look_at, override, panels
from stage import BASICS, BLUE, GREEN, GREY, RED, Stage, block, count, pose, read_pose

ROBOT = [block("Arm", GREEN, (1, 0.25, 0), scale=(1, 0.5, 0.5)), block("Body", RED),
         entity("Robot", pose("Robot", (-2, 0, 0)), children=["Body", "Arm"])]
ARM, BODY = (-1, 0.25, 0.25), (-2.2, 0.2, 0.5)


def test_wholes_and_parts():
    ground = block("Ground", GREY, (0, -1, 0), scale=(10, 0.2, 10))
    level = entity("Level", children=["Ground", "Robot", "Pile"])
    objects = ROBOT + [ground, block("Coin", BLUE, (3, 0, 0)), level,
                       entity("Pile", children=["Coin", "Coin"]), scene("Eye", "Level")]
    with Editor(BASICS + objects) as editor:
        stage, tree = Stage(editor), panels(editor)[0]
        stage.look_through_camera()
        editor.key("q")
        for point, clicks, expected in [
            (ARM, 1, "Robot"),
            (BODY, 1, "Robot"),
            (ARM, 2, "Arm"),
            (BODY, 1, "Body"),  # A click stays among the parts until it leaves the robot.
            ((3, 0, 0), 1, "Coin:0"),
            (ARM, 1, "Robot"),
        ]:
            editor.click(stage.at(point), count=clicks)
            tree.expect_selected(expected)


def test_opening_a_template():
    wall = block("Wall", BLUE, (-2, 0, -1.5), scale=(3, 3, 0.5))
    objects = BASICS + ROBOT + [wall, scene("Eye", "Wall", "Robot", "Robot")]
    with Inspecting(objects) as editor:
        original, stage, tree = editor.path.read_text(), Stage(editor), panels(editor)[0]
        stage.wait_count(BLUE, bool)
        tree.click("Robot:1")
        editor.key("ctrl+Return")
        editor.find("Back to “Scene”")
        tree.expect_selected("Robot")
        stage.wait_count(BLUE, lambda pixels: pixels == 0)
        stage.wait_count(GREEN, bool)
        left, top, right, bottom = stage.find_color(GREEN)
        arm, wall = ((left + right) // 2, (top + bottom) // 2), (right, top - 30)
        dimmed = editor.pixel(wall)
        assert dimmed[2] > dimmed[0]
        editor.click(wall)
        tree.expect_selected()
        editor.click("Show Scene Around")
        editor.wait(lambda: editor.pixel(wall) != dimmed, "the wall to go")

        editor.click(arm)
        tree.expect_selected("Arm")
        editor.enter("Position Y", "2")
        saved = editor.save()
        assert not any(map(overrides, find_object(saved, "Scene")["Entities"]))
        assert read_pose(saved, "Arm", "Translate")[1] == 2

        tree.click("Arm")
        editor.key("ctrl+Return")
        editor.find("Back to “Robot”")
        editor.key("ctrl+BackSpace")
        tree.expect_selected("Arm")
        editor.click("Back to “Scene”")
        tree.expect_selected("Robot:1")
        assert count(stage.picture(), BLUE) > 0
        editor.key("ctrl+z")
        editor.save()
        assert editor.path.read_text() == original

        panels(editor)[1].click("Robot")
        editor.key("ctrl+Return")
        editor.find("Back to “Scene”")
        editor.key("F5")
        editor.find("Playing", role="label")
        editor.wait_gone("Back to “Scene”")


def test_restructuring_an_open_template():
    placed = {"Entity": "Robot", "InstanceProperties": [override("./Arm/ArmTransform", "Far", 4.0)]}
    with Inspecting(BASICS + ROBOT + [scene(placed, "Robot")]) as editor:
        tree = panels(editor)[0]
        tree.click("Robot:1")
        editor.key("ctrl+Return")
        tree.expect("Robot", "Body", "Arm")
        tree.click("Arm")
        editor.key("alt+Right")
        tree.expect_selected("Arm")
        editor.click("Add to Scene")
        editor.click("Sphere")
        tree.expect_selected("Sphere")
        saved = editor.save()
        assert (children(saved, "Robot"), children(saved, "Body")) == (["Body", "Sphere"], ["Arm"])
        entry, _ = find_object(saved, "Scene")["Entities"]
        assert overrides(entry) == {("./Body/Arm/ArmTransform", "Properties/Translate/x"): 4}

        editor.key("ctrl+Return")
        editor.find("Back to “Robot”")
        editor.key("ctrl+z")
        tree.expect("Robot", "Body", "Arm")
        editor.wait_gone("Back to “Robot”")


def test_links_that_lead_out():
    robot = entity("Robot", pose("Robot"), look_at("Aim", "Flag"), children=["Head", "Tail"])
    objects = BASICS + [
        robot, entity("Flag", pose("Flag")), entity("Spare", pose("Spare")),
        entity("Head", pose("Head"), look_at("Gaze", "../../Flag")),
        entity("Tail", pose("Tail"), look_at("Wag", "Spare")),
        {"Type": "dio::Variant", "mID": "Guard", "Base": "Robot"}, scene("Flag", "Robot")]
    with Inspecting(objects) as editor:
        tree, resources = panels(editor)
        resources.click("Guard")
        editor.describes("Target", "Flag")

        tree.click("Robot")
        editor.describes("Target", "/Flag")
        editor.key("ctrl+Return")
        tree.expect("Robot", "Head", "Tail")
        editor.describes("Target", "/Flag")
        tree.expect_marks("Tail", "Has a broken link")
        assert "Has a broken link" not in tree.marks("Robot") + tree.marks("Head")
        tree.click("Tail")
        editor.describes("Target", "Broken link: “Spare” has no instance in the scene")
        problem, = editor.find_all(role="list item", within="List of Problems")
        assert "Spare" in problem.name
        editor.press_button("Link to /Robot/Head")
        editor.describes("Target", "/Head")
        tree.click("Head")
        editor.describes("Target", "/Flag")
        editor.press_button("Go to Target")
        tree.expect_selected("Flag")
