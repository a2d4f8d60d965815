"""Clicks, drags, scrolls and types at random in the real editor, and fails on a crash or a warning.

Usage: with-desktop.sh /usr/bin/python3 monkey.py [--actions N] [--seed S]

Each round has a seed of its own, one higher than the last, and a fresh editor. A seed fixes every
choice, but what a choice hits also depends on timing.
"""

import argparse
import collections
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from Xlib import X, XK

from driver import BIN, SOURCE, Program, desktop, probe, wait, waiting
from driver.desktop import Box
from driver.program import COMPLAINT

ROUND = 500
# Actions in a dialog or a popover, after which the monkey leaves it.
PATIENCE = 12
# The monkey can make a scene of which software GL draws one frame a minute, so only this long a
# silence counts as a hang. After a shorter one it starts afresh, lest the round take hours.
HANG_SECONDS, SLOW_SECONDS = 500, 30
# These lead out of the scratch folder, or would run a module. They are closed as soon as they show.
FORBIDDEN = re.compile("FileChooser|About|Modules\\?|^New Component$")
# Two warnings come from mistakes within GTK 4.8, which then carries on. When a menu takes the
# pointer during a press, handle_pointing_event() ends the widget's active state, and again at the
# release. gtk_path_bar_size_allocate() allocates the file chooser's arrows before it shows them.
WARNING = r".*Gtk-WARNING \*\*: \S+ {}.*\n(/.*\n)*"
HARMLESS = WARNING.format("Broken accounting of active state")
HARMLESS_IN_CHOOSER = WARNING.format("Trying to snapshot GtkButton")
OWN_FRAME = re.compile(r"^(\S*/(?:lib)?diorama[^/(]*)\(\+(0x\w+)\)", re.MULTILINE)
KEYS = {
    12: "Return Escape Tab Down Up",
    6: "Left Right space Delete ctrl+z ctrl+d",
    3: "shift+Tab shift+Down BackSpace F2 ctrl+shift+z ctrl+c ctrl+x ctrl+v ctrl+a ctrl+k ctrl+e"
       " F5 F6 ctrl+Return b ctrl+shift+t ctrl+shift+r",
    1: "Home End Page_Down Insert Menu F3 F7 shift+F7 F10 ctrl+s ctrl+f ctrl+g ctrl+b ctrl+m ctrl+u"
       " ctrl+t ctrl+j ctrl+h ctrl+l ctrl+i ctrl+shift+h ctrl+shift+n ctrl+shift+e ctrl+shift+p"
       " ctrl+shift+f alt+Up alt+Down alt+Left alt+Right alt+1 alt+2 alt+3 alt+4 alt+5 alt+6"
       " alt+8 F4 shift+F4 ctrl+shift+g ctrl+alt+g"
       " q w e r x y f a shift+a shift+f 0 1 3 5 7 bracketleft bracketright",
    0.15: "ctrl+n ctrl+o ctrl+w ctrl+q ctrl+alt+n ctrl+shift+s ctrl+comma ctrl+question ctrl+F5",
}
# None has a slash or a tilde, so none names a file elsewhere.
TEXTS = ["0", "1", "2", "-1", "0.5", "17", "360", "1e9", "-1e30", "1+2", "nan", "a", "e", "mesh",
         "light", "Wheel", "line", "curve", "agent", "x y", "%s%n", "<b>&", '"', "_", "A:1", "#f80"]
MODIFIERS = {"ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L"}

Surface = collections.namedtuple("Surface", "name box controls window is_dialog is_active")


def install(folder):
    """Copies the editor without the player and the OSC module, so that it can start no other
    program and open no socket. Its examples are those in the folder."""
    build = BIN.parent
    for pattern in ("bin/diorama", "engine/libdiorama.so.?", "engine/diorama-import",
                    "engine/diorama-translate", "modules/midi.so", "modules/sound.so",
                    "modules/physics.so", "modules/video.so", "modules/diorama-video",
                    "data/gschemas.compiled"):
        for path in build.glob(pattern):
            (folder / path.parent.name).mkdir(exist_ok=True)
            shutil.copy(path, folder / path.parent.name)
    (folder / "engine/source-folder.txt").write_text(str(folder))
    shutil.copytree(SOURCE / "data/examples", folder / "pristine",
                    ignore=shutil.ignore_patterns("generate", "meson.build"))
    # With no folder of applications, nothing opens a link or a file.
    (folder / "share").mkdir()
    for name in "icons", "mime", "glib-2.0":
        (folder / "share" / name).symlink_to(Path("/usr/share", name))


def set_key(name, down):
    symbol = XK.string_to_keysym(MODIFIERS.get(name, name)) or ord(name)
    code, level = next(iter(desktop.server().keysym_to_keycodes(symbol)))
    if level == 1:
        set_key("shift", down)
    desktop.send_input(X.KeyPress if down else X.KeyRelease, code)


def tap_keys(*names):
    for name in names:
        set_key(name, True)
    for name in reversed(names):
        set_key(name, False)


class Monkey(Program):
    """One round. The editor is started again whenever the monkey has closed it."""

    def __init__(self, folder, seed):
        super().__init__("diorama", animations=True, settings={"window-size": "(960, 600)"}, env={
            "DBUS_SESSION_BUS_ADDRESS": "disabled:", "GTK_A11Y": "none", "PATH": "/nonexistent",
            "G_DEBUG": "fatal-criticals", "G_SLICE": "always-malloc", "MALLOC_PERTURB_": "165",
            "LD_LIBRARY_PATH": str(folder / "engine"), "XDG_DATA_DIRS": str(folder / "share"),
            "LP_NUM_THREADS": "0",
            # Whether the file chooser shows, which leaks, is up to chance.
            "LSAN_OPTIONS": "detect_leaks=0",
        })
        self.random = random.Random(seed)
        self.examples, self.pristine = folder / "data/examples", folder / "pristine"
        self.restore_examples()
        scenes = sorted(path for path in self.examples.glob("*/*.json")
                        if path.stem == path.parent.name)
        self.command = [folder / "bin/diorama", scenes[seed % len(scenes)]]
        self.harmless = {HARMLESS}
        self.history = collections.deque(["start"], maxlen=40)
        self.surfaces, self.n_detours, self.last_action = [], 0, None

    @property
    def log(self):
        return re.sub("|".join(self.harmless), "", super().log)

    def restore_examples(self):
        shutil.rmtree(self.examples, ignore_errors=True)
        shutil.copytree(self.pristine, self.examples)

    def start(self):
        self.launch()
        self.wait(lambda: self.look() and self.front.is_active, "a window")
        if self.random.random() < 0.4:
            self.wait_until_ready()
            self.note("press F5 and F6, to edit while the scene plays")
            tap_keys("F5")
            self.wait_until_ready()
            tap_keys("F6")

    def keep_evidence(self):
        screen = desktop.root().get_geometry()
        desktop.capture(Box(0, 0, screen.width, screen.height)).save(self.name_evidence(".png"))
        # An editor that hangs prints its stack too.
        self.process.send_signal(signal.SIGABRT)
        self.process.wait()
        log = self.log[-8000:]
        print(log, file=sys.stderr)
        # The probe prints offsets, which mean nothing once the copy of the program is gone.
        for path, offset in OWN_FRAME.findall(log):
            subprocess.run(["addr2line", "-pfs", "-e", path, offset], stdout=sys.stderr)
        print("The last actions:", *self.history, sep="\n  ", file=sys.stderr)

    # Looking.

    def look(self):
        """Waits for a frame, and finds the surfaces with their controls."""
        desktop.server().sync()
        self.surfaces = []
        found = probe.ask(self.pid, probe.CONTROLS)
        for one, corner, window in desktop.place_surfaces(self.pid, found):
            if one["type"] == "GtkTooltipWindow":
                continue
            if "FileChooser" in one["type"]:
                self.harmless.add(HARMLESS_IN_CHOOSER)
            controls = collections.defaultdict(list)
            for kind, x, y, *size in one["controls"]:
                controls[kind].append(Box(corner[0] + x, corner[1] + y, *size))
            self.surfaces.append(Surface(f"{one['type']} {window.title}", window.box, controls,
                                         window, one["type"] != "DioWindow", one.get("active", 1)))
        return self.surfaces

    @property
    def front(self):
        return max(reversed(self.surfaces),
                   key=lambda one: (one.window.is_popup, one.is_dialog, one.is_active))

    def leave(self, surface):
        self.history.append(f"leave {surface.name}")
        if surface.window.is_popup:
            tap_keys("Escape")
            desktop.move_pointer(desktop.root().get_geometry().width - 1, 0)
            desktop.tap_button(1)
        else:
            desktop.send_protocol(surface.window, "WM_DELETE_WINDOW")

    def check(self):
        assert self.process.poll() in (None, 0), f"It ended with status {self.process.returncode}"
        assert not COMPLAINT.search(self.log), "It logged a warning"

    def is_ready(self):
        """Otherwise it does something about it."""
        self.look()
        self.check()
        if not self.surfaces:
            if self.process.poll() is not None:
                self.start()
            # The monkey may have minimized it.
            for number in desktop.read_property(desktop.root(), "_NET_CLIENT_LIST"):
                desktop.find_handle(number).map()
            desktop.server().flush()
            return False
        self.n_detours = self.n_detours + 1 if self.front.is_dialog else 0
        is_astray = any(FORBIDDEN.search(one.name) for one in self.surfaces)
        if is_astray or self.n_detours > PATIENCE:
            # The file chooser stays for as long as its own question is open, which is newer.
            newest = max(reversed(self.surfaces), key=lambda one: one.is_dialog)
            self.leave(newest if is_astray else self.front)
            self.n_detours = PATIENCE // 2
            return False
        return True

    def pick_point(self):
        """Mostly on a control, each kind of which is about as likely. Sometimes beside a popup."""
        surface = self.front
        if surface.window.is_popup and self.random.random() < 0.15:
            surface = self.random.choice(self.surfaces)
        kinds = sorted(kind for kind, boxes in surface.controls.items() if boxes)
        if not kinds or self.random.random() < 0.1:
            kind, box = "anywhere", surface.box
        else:
            weights = [len(surface.controls[kind]) ** 0.6 for kind in kinds]
            kind = self.random.choices(kinds, weights)[0]
            box = self.random.choice(surface.controls[kind])
        point = box.at(self.random.random(), self.random.random())
        return point, f"{kind} at {point[0] - surface.box.x},{point[1] - surface.box.y}"

    # Acting. Each action is noted before it is done.

    def note(self, text):
        self.history.append(f"{text}  (in {self.front.name})")

    def pick_modifiers(self):
        return self.random.choices([(), ("ctrl",), ("shift",), ("alt",)], [20, 2, 2, 1])[0]

    def click_at_random(self):
        (point, where), held = self.pick_point(), self.pick_modifiers()
        button, count = self.random.choices([(1, 1), (1, 2), (3, 1), (2, 1)], [20, 3, 4, 0.3])[0]
        self.note(f"click {count} × button {button} {'+'.join(held)} on {where}")
        desktop.move_pointer(*point)
        for name in held:
            set_key(name, True)
        desktop.tap_button(button, count)
        for name in held:
            set_key(name, False)

    def drag_at_random(self):
        (start, source), (end, target) = self.pick_point(), self.pick_point()
        if any(box.contains(start) for one in self.surfaces
               for box in one.controls["GtkWindowHandle"]):
            start, source = self.front.box.center, "the center"
        self.drag_between(start, end, f"from {source} to {target}")

    def drag_gizmo_at_random(self):
        """Chance alone rarely hits a gizmo. This frames what it clicks, and drags from there."""
        if not self.front.controls["DioSceneArea"]:
            return self.drag_at_random()
        picture, tool = self.front.controls["DioSceneArea"][0], self.random.choice("wwer")
        target, start, end = (picture.at(*(0.5 + self.random.uniform(-reach, reach) for _ in "xy"))
                              for reach in (0.25, self.random.choice([0.01, 0.15]), 0.4))
        self.note(f"click in the picture at {target}, and press {tool} and f")
        desktop.move_pointer(*target)
        desktop.tap_button(1)
        tap_keys(tool)
        tap_keys("f")
        self.wait_until_ready()
        self.drag_between(start, end, f"in the picture from {start} to {end}")

    def drag_between(self, start, end, way):
        button = self.random.choices([1, 2, 3], [10, 1, 1])[0]
        is_hasty = self.random.random() < 0.3
        key = self.pick_key() if self.random.random() < 0.15 else None
        self.note(f"drag button {button} {way}" + " hastily" * is_hasty
                  + (f", with {key} on the way" if key else ""))
        desktop.move_pointer(*start)
        desktop.set_button(button, True)
        for share in 0.3, 0.97, 1:
            desktop.move_pointer(*(round(a + (b - a) * share) for a, b in zip(start, end)))
            if not is_hasty:
                self.sync()
        if key:
            tap_keys(*key.split("+"))
        desktop.set_button(button, False)

    def scroll_at_random(self):
        point, where = self.pick_point()
        button, count = self.random.choice([4, 5]), self.random.randint(1, 6)
        self.note(f"scroll {count} × button {button} on {where}")
        desktop.move_pointer(*point)
        desktop.tap_button(button, count)

    def move_window_at_random(self):
        """Partly off the screen, or back onto it."""
        x, y = (self.random.choice([0, 0, -250, 250]) for _ in "xy")
        self.wait_until_ready()
        if not self.front.window.is_popup and not desktop.IS_WAYLAND:
            self.note(f"move the window to {x},{y}")
            self.front.window.handle.configure(x=x, y=y)
            self.wait_until_ready()

    def pick_key(self):
        keys = [(key, weight) for weight, names in KEYS.items() for key in names.split()]
        return self.random.choices(*zip(*keys))[0]

    def press_at_random(self):
        key = self.pick_key()
        self.note(f"press {key}")
        tap_keys(*key.split("+"))

    def type_at_random(self):
        text = self.random.choice(TEXTS)
        then = self.random.choice(["Return", "Return", "Tab", None])
        self.note(f"type {text!r}, then {then}")
        for key in [*text, *filter(None, [then])]:
            tap_keys(key)

    def play(self, n_actions):
        actions = {self.click_at_random: 48, self.press_at_random: 30, self.drag_at_random: 9,
                   self.type_at_random: 9, self.scroll_at_random: 4,
                   self.drag_gizmo_at_random: 3, self.move_window_at_random: 1}
        drags = {self.drag_at_random, self.drag_gizmo_at_random}
        for _ in range(n_actions):
            # Half of the actions follow at once, as they do while a frame is slow. A drag may
            # wait for frames, and so has to know what is in front.
            action = self.random.choices(*zip(*actions.items()))[0]
            if self.random.random() < 0.5 or drags & {action, self.last_action}:
                self.wait_until_ready()
            action()
            self.last_action = action

    def wait_until_ready(self):
        start = time.monotonic()
        wait(self.is_ready, "a window that takes input")
        if time.monotonic() - start > SLOW_SECONDS:
            print(f"# Starting afresh, since the editor was slow after: {self.history[-1]}")
            self.process.kill()
            self.process.wait()
            shutil.rmtree(self.folder / ".local/state", ignore_errors=True)
            self.restore_examples()
            self.start()

    def quit(self):
        def has_ended():
            if self.look():
                if self.front.is_dialog and not FORBIDDEN.search(self.front.name):
                    tap_keys("alt", "d")  # Discard.
                    time.sleep(0.3)  # A button acts a quarter of a second after its mnemonic.
                    self.look()
                if self.surfaces:
                    self.leave(self.front)
            return self.process.poll() is not None

        self.wait_until_ready()
        # A drag that began only after its release holds the keyboard until the next click.
        desktop.move_pointer(0, 0)
        desktop.tap_button(1)
        wait(has_ended, "the editor to end")
        self.check()


def main():
    parser = argparse.ArgumentParser(prog="./dev monkey", description=__doc__.splitlines()[0])
    parser.add_argument("--actions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    options = parser.parse_args()
    waiting.DEADLINE = max(waiting.DEADLINE, HANG_SECONDS)
    sys.stdout.reconfigure(line_buffering=True)
    sizes = [min(ROUND, options.actions - done) for done in range(0, options.actions, ROUND)]
    print(f"1..{len(sizes)}")
    n_failed, start = 0, time.monotonic()
    with tempfile.TemporaryDirectory(prefix="diorama-monkey-") as name:
        install(Path(name))
        for index, size in enumerate(sizes):
            seed = options.seed + index
            Program.evidence_name = f"monkey-{seed}"
            try:
                with Monkey(Path(name), seed) as monkey:
                    monkey.play(size)
            except (AssertionError, TimeoutError) as problem:
                n_failed += 1
                again = f"./dev monkey --seed {seed} --actions {size}"
                print(f"not ok {index + 1} - {problem}: {again}")
            else:
                print(f"ok {index + 1} - {size} actions with seed {seed}")
    print(f"# {options.actions / (time.monotonic() - start):.0f} actions a second")
    return 1 if n_failed else 0


if __name__ == "__main__":
    sys.exit(main())
