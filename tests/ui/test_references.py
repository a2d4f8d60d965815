"""What the window asks before an edit that rests on a guess, or that loses something."""

import re

from driver import Editor, entity, find_object, scene, transform


def test_a_rename_asks_about_guesses():
    objects = [
        entity("Red"),
        entity("Sign", {"Type": "app::Sign", "mID": "S1", "Caption": "Red", "Colour": "Red",
                        "Owner": "Red"}),
        scene("Red", "Sign"),
    ]
    with Editor(objects) as editor:
        editor.click("Red", within="Entities")
        editor.fill("ID", "Lamp")
        editor.click("Cancel")
        editor.wait_gone("Possible Links")
        editor.wait_text("ID", "Red")
        assert not editor.is_modified

        editor.fill("ID", "Lamp")
        editor.click("Colour", within="Possible Links")
        editor.click("Rename", role="push button")
        editor.wait_modified()
        sign = find_object(editor.save(), "S1")
        assert (sign["Caption"], sign["Colour"], sign["Owner"]) == ("Red", "Red", "Lamp")


def test_bake_and_remove_name_what_they_break():
    objects = [
        entity("Player", transform("PlayerTransform")),
        entity("Enemy", transform("EnemyTransform"),
               {"Type": "dio::LookAtComponent", "mID": "Gaze", "Target": "Player"}),
        entity("Nest", transform("NestTransform"),
               {"Type": "dio::SpawnerComponent", "mID": "Spawner", "Template": "Enemy"}),
        entity("Guard", transform("GuardTransform")),
        entity("Crowd", {
            "Type": "dio::AgentGroupComponent", "mID": "Group", "AgentTypes": [{"Entity": "Guard"}],
            "Modules": [{"Type": "dio::GridLayoutModule", "mID": "Grid", "Rows": 1, "Columns": 2},
                        {"Type": "dio::CurveWalkModule", "mID": "Walk"},
                        {"Type": "app::Own", "mID": "Mine"}]},
               {"Type": "dio::BindingComponent", "mID": "Pace", "Signal": "/s",
                "Component": "./Group", "Property": "Modules/1/Speed"}),
        scene("Player", "Nest", "Crowd"),
    ]
    with Editor(objects) as editor:
        editor.click("Player", within="Entities")
        editor.key("Delete")
        editor.find(re.compile("Gaze"), within="References")
        editor.click("Cancel")
        editor.wait_gone("References")

        editor.click("Crowd", within="Entities")
        editor.click("Bake")
        editor.find(re.compile("“Walk”"), within="What Is Lost")
        assert not editor.is_modified
        editor.key("Return")
        editor.wait_modified()
        assert find_object(editor.save(), "Crowd")["Children"] == ["Guard", "Guard"]
