"""diorama-tool diff and merge, by themselves and as git runs them."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

from driver import BIN, SOURCE, example, find_object, run
from driver.gallery import HALL, gallery

TOOL = BIN / "diorama-tool"
WHEEL = "/Bicycle/Frame/Wheel"
X = "Properties/Translate/x"


class Repository:
    """Has the bicycle, and is set up by the commands in the manual."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.scene = self.folder / "data/bicycle.json"
        # Under a git hook, these would name another repository.
        self.clean = ["env", *(f"--unset={name}" for name in os.environ if name.startswith("GIT_")),
                      f"PATH={BIN}:{os.environ['PATH']}", "GIT_CONFIG_NOSYSTEM=1",
                      f"GIT_CONFIG_GLOBAL={self.folder / '.git/global-config'}"]
        self.git("init", "-q", "-b", "main")
        self.git("config", "user.name", "Test")
        self.git("config", "user.email", "test@example.invalid")
        attributes, commands = re.findall(
            r"```\w*\n(.*?)```", (SOURCE / "docs/teams.md").read_text(), re.DOTALL)[:2]
        (self.folder / ".gitattributes").write_text(attributes)
        run(*self.clean, "sh", "-ec", commands, cwd=self.folder)
        self.scene.parent.mkdir()
        shutil.copy(example("bicycle"), self.scene)
        self.commit("main")

    def git(self, *arguments, status=0):
        return run(*self.clean, "git", *arguments, status=status, cwd=self.folder)

    def commit(self, branch, *operations):
        self.git("checkout", "-q", "-B", branch, *(["main"] if operations else []))
        run(TOOL, "edit", self.scene, *operations)
        self.git("add", "-A")
        self.git("commit", "-q", "-m", branch)


def test_git_merges_through_the_driver():
    ours = ["rename", "Wheel", "Rim", "add-child", "Frame", "Rim", "0",
            "add-component", "Frame", "nap::KeyInputComponent", "Keys"]
    with tempfile.TemporaryDirectory() as folder:
        repository = Repository(folder)
        repository.commit("theirs", "override", f"{WHEEL}:1/WheelTransform", X, "5",
                          "add-component", "Frame", "nap::PointerInputComponent", "Pointer")
        repository.commit("ours", *ours)
        assert "renamed Wheel → Rim\n" in repository.git(
            "difftool", "-y", "-t", "diorama", "main").stdout
        repository.git("merge", "-q", "--no-edit", "theirs")

        both = Path(folder) / "both.json"
        run(TOOL, "edit", example("bicycle"), "-o", both, *ours,
            "override", "/Bicycle/Frame/Rim:2/WheelTransform", X, "5",
            "add-component", "Frame", "nap::PointerInputComponent", "Pointer")
        assert run(TOOL, "diff", both, repository.scene).stdout == ""
        run(TOOL, "check", "--strict", repository.scene)


def test_git_stops_at_a_conflict():
    with tempfile.TemporaryDirectory() as folder:
        repository = Repository(folder)
        repository.commit("theirs", "set", "FrameTransform", X, "4")
        repository.commit("ours", "set", "FrameTransform", X, "3")
        report = repository.git("merge", "theirs", status=1).stderr
        assert re.match(rf"data/bicycle.json:\d+:\d+: error: FrameTransform, {X}: ", report), report
        assert repository.git("status", "--short").stdout == "UU data/bicycle.json\n"
        frame = find_object(json.loads(repository.scene.read_text()), "FrameTransform")
        assert frame["Properties"]["Translate"]["x"] == 3
        assert frame["dio::Conflicts"] == [
            {"Kind": "Value", "Property": X, "Base": 0, "Ours": 3, "Theirs": 4}]
        assert "ours is 3.0, theirs is 4.0" in run(
            TOOL, "check", "--strict", repository.scene, status=1).stderr


def test_other_files_merge_as_text():
    text = '{\n"Title": "%s",\n"A": 1,\n"B": 2,\n"Data": "%s"\n}\n'
    with tempfile.TemporaryDirectory() as folder:
        repository = Repository(folder)
        project = repository.scene.with_name("app; $(x).json")

        def commit(branch, title, data):
            repository.git("checkout", "-q", "-B", branch, "main")
            project.write_text(text % (title, data))
            repository.git("add", "-A")
            repository.git("commit", "-q", "-m", branch)

        commit("main", "Old", "old.json")
        commit("data", "Old", "new.json")
        commit("title", "Theirs", "old.json")
        commit("ours", "Ours", "old.json")
        repository.git("merge", "-q", "--no-edit", "data")
        assert project.read_text() == text % ("Ours", "new.json")
        assert "merged as text" in repository.git("merge", "title", status=1).stderr
        assert ('<<<<<<< ours\n"Title": "Ours",\n=======\n"Title": "Theirs",\n>>>>>>> theirs\n'
                in project.read_text())


def test_calls_and_odd_files():
    with tempfile.TemporaryDirectory() as folder:
        base, ours, theirs, empty, broken = (
            Path(folder) / name for name in ("base", "ours", "theirs", "empty", "broken"))
        text = '{"Objects": [{"Type": "app::A", "mID": "Ä", "x": %s, "y": %s}]}'
        base.write_text(text % (1, 1))
        ours.write_bytes((text % (2, 1)).encode("utf-16"))
        theirs.write_text(text % (1, "3e0"))
        empty.write_text("")
        broken.write_text("{")
        for call in (["diff", base], ["merge", base, ours, theirs],
                     ["merge", base, ours, "-o", ours]):
            run(TOOL, *call, status=2)
        assert run("sh", "-c", 'cat "$2" | "$0" diff "$1" /dev/stdin', TOOL, base, theirs,
                   status=1).stdout == "changed Ä, y: 1 → 3e0\n"

        before = ours.read_bytes()
        assert run(TOOL, "merge", base, ours, broken, "-o", ours,
                   status=1).stderr.startswith(f"{broken}:1:")
        assert ours.read_bytes() == before
        assert "Ä, x" in run(TOOL, "merge", empty, ours, theirs, "-o", broken, status=1).stderr
        run(TOOL, "merge", base, ours, theirs, "-o", ours)
        assert ours.read_bytes() == (text % (2, "3e0")).encode("utf-16")


def test_copies_have_the_types_of_the_named_project():
    with tempfile.TemporaryDirectory() as project, tempfile.TemporaryDirectory() as folder:
        for name, text in gallery().items():
            (Path(project) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(project) / name).write_text(text)
        hall = Path(project) / "gallery/data/hall.json"

        def copy(name, **values):
            document = json.loads(json.dumps({"Objects": HALL}))
            find_object(document, "Sheet").update(values)
            (Path(folder) / name).write_text(json.dumps(document, indent=4))
            return Path(folder) / name

        # Only the project's source says that three copies are the default.
        base, ours, theirs = copy("base"), copy("ours", Copies=3), copy("theirs", Copies=5)
        assert "Copies" in run(TOOL, "diff", base, ours, status=1).stdout
        assert run(TOOL, "diff", "--name", hall, base, ours).stdout == ""
        assert run(TOOL, "diff", theirs, hall, status=1).stdout == "changed Sheet, Copies: 5 → 3\n"

        merged = Path(folder) / "merged"
        assert "Sheet, Copies" in run(TOOL, "merge", base, ours, theirs, "-o", merged,
                                      status=1).stderr
        run(TOOL, "merge", "--name", hall, base, ours, theirs, "-o", merged)
        assert find_object(json.loads(merged.read_text()), "Sheet")["Copies"] == 5


def test_check_and_dump_read_pipes():
    scene = example("bicycle")
    for command in ("check", "dump"):
        assert run("bash", "-c", '"$0" "$1" <(cat "$2")', TOOL, command,
                   scene).stdout == run(TOOL, command, scene).stdout
    assert ":1:2: error:" in run("bash", "-c", '"$0" check <(printf {)', TOOL, status=1).stderr
    assert "too large" in run("bash", "-c", '"$0" check <(yes)', TOOL, status=1, LC_ALL="C").stderr
