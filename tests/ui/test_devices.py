"""Learn, the monitor, the network preference and the sound preview."""

import re

from driver import entity, example, find_object, scene, transform
from driver.ports import find_free_port, list_bound, oscsend
from inspecting import Inspecting


def monitored(editor, pattern):
    return editor.find(re.compile(pattern), role="list item", within="List of Ports and Signals")


def test_learn_and_monitor():
    port = find_free_port()
    objects = [
        {"Type": "nap::OSCReceiver", "mID": "Receiver", "Port": port},
        entity("Lamp", transform("LampTransform")), scene("Lamp"),
    ]
    with Inspecting(objects) as editor:
        def learn():
            editor.click("Position Y", within="Inspector")
            editor.key("alt+Return")
            editor.click("Learn Only Y")
            editor.find("Move a fader or knob for Position Y")

        original = editor.path.read_text()
        editor.select("Lamp")
        assert list_bound(port) == []
        learn()
        editor.find(re.compile(f"UDP port {port} hears only this computer"))
        assert list_bound(port) == ["0100007F"]
        editor.fill("ID", "Receiver", within="Inspector")
        toast = editor.find("The ID “Receiver” is taken")
        banner = editor.find("Move a fader or knob for Position Y")
        editor.wait(lambda: toast.box.y + toast.box.height < banner.box.y,
                    "the toast to keep off the banner")
        editor.click("Cancel")
        editor.wait(lambda: list_bound(port) == [], "the port to close")

        learn()
        oscsend(port, "/ping")
        oscsend(port, "/fader", "f", "0.5")
        editor.describes("Component", "/Lamp/LampTransform")
        assert list_bound(port) == []
        editor.press_button("Choose Property")
        editor.click("Position Z")
        binding = editor.saved("PositionYBinding")
        assert (binding["Signal"], binding["Property"]) == ("/fader", "Properties/Translate/z")

        editor.click("Monitor", role="push button")
        monitored(editor, "^/fader, 0.5$")
        editor.key("F5")
        monitored(editor, f"^OSC port {port}, .*only this computer")
        oscsend(port, "/fader", "fs", "0.25", "<b>")
        monitored(editor, '^/fader, 0.25 "<b>"$')
        editor.key("F5")
        editor.wait(lambda: list_bound(port) == [], "the port to close")

        editor.key("ctrl+comma")
        editor.click(editor.find(re.compile("^Allow the Network"), role="check box"))
        editor.key("Escape")
        editor.wait_gone("Allow the Network")
        editor.key("F5")
        monitored(editor, "is open to the network")
        assert list_bound(port) == ["00000000"]
        editor.key("F5")

        editor.key("ctrl+z", "ctrl+z")
        editor.wait_modified()
        assert find_object(editor.save(), "PositionYBinding") is None
        assert editor.path.read_text() == original


def test_sound_preview():
    objects = [
        {"Type": "nap::audio::AudioFileResource", "mID": "Bell", "AudioFilePath": "chime.wav"},
        {"Type": "nap::MidiInputPort", "mID": "Desk"}, scene(),
    ]
    files = {"chime.wav": example("sculpture").with_name("chime.wav")}
    with Inspecting(objects, files=files) as editor:
        editor.select("Bell", "Resources")
        editor.find("4.00 s, 22.05 kHz, 1 channel")
        assert len(editor.screenshot(of=editor.field("Waveform")).getcolors(1 << 16)) > 2
        editor.press_button("Play Sound")
        editor.press_button("Stop Sound")
        editor.click(editor.field("Waveform").at(0.8, 0.5))
        editor.field("Play Sound")

        editor.select("Desk", "Resources")
        editor.press_button("Choose Devices")
        editor.find("Nothing Found")
