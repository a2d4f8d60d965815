"""Files as people really have them: in other forms, with mistakes, and past the limits."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import driver
from driver import BIN, entity, example, scene, transform

FOLDER = tempfile.TemporaryDirectory()
HERE = Path(FOLDER.name)
NAME = "<b>&%s Ü 車輪 عجلة 🚲"
OBJECTS = [
    entity(NAME, transform("Pose", x=1.0, y=0.25),
           {"Type": "app::Own", "mID": "Own", "Seed": 2**64 - 1, "Least": -2**63}),
    scene(NAME),
]
CLEAN = json.dumps({"Objects": OBJECTS}, indent=4, ensure_ascii=False)


def tool(*arguments, **options):
    return driver.tool(*arguments, cwd=HERE, **options)


def write(content, name="scene.json"):
    if isinstance(content, list):
        content = json.dumps({"Objects": content})
    path = HERE / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def list_forms(text):
    data = json.loads(text)
    return {
        "byte order mark": text.encode("utf-8-sig"),
        "UTF-16 from Notepad": text.replace("\n", "\r\n").encode("utf-16"),
        "UTF-16 without a mark": ("\n" + text).encode("utf-16-be"),
        "CRLF": text.replace("\n", "\r\n"),
        "tabs": text.replace("    ", "\t"),
        "one line": json.dumps(data, separators=(",", ":"), ensure_ascii=False),
        "key order and escapes": json.dumps(data, indent=2, sort_keys=True),
        "1 for 1.0": re.sub(r"(\d)\.0\b", r"\1", text),
        "exponents": text.replace('"x": 1.0', '"x": 10E-1'),
        "by hand": "// Mine\n" + text.replace('"Pose",', '"Pose", /* , */')[:-2] + ",\n}",
    }


def test_other_forms_read_alike_and_stay():
    expected = tool("dump", write(CLEAN)).stdout
    own = json.loads(expected)["entities"][0]
    assert own["id"] == NAME and own["components"][1]["properties"]["Seed"] == 2**64 - 1
    edited = list_forms(CLEAN.replace("0.25", "80.5"))
    for form, content in list_forms(CLEAN).items():
        path = write(content)
        result = tool("dump", path)
        assert json.loads(result.stdout) == json.loads(expected), form
        assert result.stderr.count("NAP refuses") == (2 if form == "by hand" else 0), form
        tool("edit", path, "set", "Pose", "Properties/Translate/y", "80.5")
        assert path.read_bytes() == write(edited[form], "expected.json").read_bytes(), form


def test_a_locale_changes_no_byte():
    path = write(CLEAN)
    words = ["set", "Pose", "Properties/Scale/x", "1234.5", "rename", NAME, "Ü", "create",
             "nap::SphereMesh", "Ball"]
    tool("edit", path, "-o", "plain.json", *words)
    # The decimal mark of Pashto takes two bytes.
    for name, charset, mark in (("fr_FR", "ISO-8859-15", ","), ("ps_AF", "UTF-8", "٫")):
        subprocess.run(["localedef", "-i", name, "-f", charset, HERE / name], check=True)
        local = {"LOCPATH": str(HERE), "LC_ALL": name}
        assert subprocess.check_output(["locale", "decimal_point"],
                                       env=os.environ | local).decode() == mark + "\n"
        tool("edit", path, "-o", "local.json", *words, **local)
        assert (HERE / "local.json").read_bytes() == (HERE / "plain.json").read_bytes()
        assert tool("dump", path, **local).stdout == tool("dump", path).stdout


def test_only_check_reads_a_file_that_nothing_uses():
    write("This is no picture.", "text.png")
    path = write([{"Type": "nap::ImageFromFile", "mID": "Image", "ImagePath": "text.png"}, scene()])
    assert tool("dump", path).stderr == ""
    assert "“text.png” could not be read" in tool("check", path).stderr
    assert "“text.png” could not be read" in tool("check", "--scene", "Scene", path).stderr


def test_mistakes_get_their_cause_and_fix():
    def member(text):
        return '{"Objects": [{"Type": "app::Own", "mID": "A",\n' + text + "}]}"

    for name, content, report in (
        ("a.json", member("<<<<<<< HEAD"), "2:1: error: .*git conflict marker; keep one side"),
        ("a.json", member('"X": NaN'), "2:6: error: .*NaN or infinity"),
        ("a.json", member('"X": -Infinity'), "2:7: error: .*NaN or infinity"),
        ("a.json", member('"X": 80,5'), "2:9: error: .*decimal point"),
        ("a.json", member('"X": True'), "2:6: error: .*small letters"),
        ("a.json", member('“X”: 1'), "2:1: error: .*straight double quotes"),
        ("a.json", member("/* to do"), "2:1: error: .*comment is not closed"),
        ("a.json", CLEAN.encode("utf-32"), "1:1: error: .*save the file as UTF-8"),
        ("a.json", member('"X": "é"').encode("cp1252"), "2:7: error: .*save the file as UTF-8"),
        ("a.json", '{"objects": []}', "1:2: error: .*did you mean “Objects”"),
        ("a.json", '{"Objects": [{"type": "nap::Entity"}]}', "1:23: warning: type: .*“Type”"),
        ("a.json", '{"Objects": [{"Type": "nap::Entity", "mid": "A"}]}', ".*did you mean “mID”"),
        ("a.json", "version https://git-lfs.github.com/spec/v1\n", "1:1: error: .*git lfs pull"),
        ("car.glb", example("street").with_name("car.glb").read_bytes(), "1:1: .* is a model"),
        ("car.GLTF", '{"asset": {"version": "2.0"}}', "1:1: error: .* is a model.*viewport"),
        ("a.png", example("street").with_name("thumbnail.png").read_bytes(), ".* is an image"),
    ):
        said = tool("check", write(content, name).name, status=1).stderr
        assert re.search(f"^{name}:{report}", said, re.MULTILINE), said
    assert "it is a folder; choose the JSON file" in tool("check", ".", status=1).stderr

    pose = {"Type": "nap::TransformComponent", "mID": "Pose",
            "Properties": {"translate": {}, "Scale": {"X": 2}}}
    said = tool("check", write([entity("A", pose), {"Type": "nap::entity", "mID": "B"}])).stderr
    assert re.findall("did you mean “(.*)”", said) == ["Translate", "x", "nap::Entity"], said


def test_what_is_no_number_stays_out():
    path = write(CLEAN)
    for subject in ("Pose", "Properties/UniformScale"), ("Own", "Seed"):
        for value in "NaN", "1e999", "[-1e999]", "Infinity":
            tool("edit", path, "set", *subject, value, status=1)
    assert path.read_text() == CLEAN
    assert "too large" in tool("check", write(CLEAN.replace(str(2**64 - 1), "1e999"))).stderr


def test_asset_paths_from_other_systems():
    picture = write(b"", "project/Art/tile é.png")
    shutil.copy(example("street").with_name("thumbnail.png"), picture)
    written = ["Art/tile é.png", "Art\\tile é.png", "art/TILE É.PNG", "Art/tile e\u0301.png",
               "Art\tile é.png", "Art/other.png"]
    path = write([{"Type": "nap::ImageFromFile", "mID": f"I{number}", "ImagePath": each}
                  for number, each in enumerate(written)], "project/scene.json")
    reports = re.findall(r"warning: I(\d), ImagePath: (.*)", tool("check", path).stderr)
    assert [number for number, _ in reports] == list("12345"), reports
    assert all(cause.endswith("write “Art/tile é.png”") for _, cause in reports[:-1]), reports
    assert "backslash" in reports[0][1] and "letter case" in reports[1][1]
    assert reports[-1][1] == "the file “Art/other.png” is missing"


def test_corrections_of_a_later_version_are_left_alone():
    write('{"Version": 3, "Types": {}}', "later/diorama-types.json")
    assert "later version" in tool("check", write(CLEAN, "later/scene.json")).stderr


def test_limits_are_refused_before_memory_is_spent():
    def nest(n_levels, n_children, *components):
        return [entity(f"E{i}", children=[f"E{i + 1}"] * n_children) for i in range(n_levels)] + [
            entity(f"E{n_levels}", *components), scene("E0")]

    parts = [{"Type": "app::Own", "mID": f"C{i}"} for i in range(100)]
    huge = write("", "huge.json")
    os.truncate(huge, 513 << 20)
    for path, limit in (
        (huge, "512 MiB"),
        (write('{"Objects": ' + "[" * 1_000_000, "deep.json"), "500 levels"),
        (write(nest(1000, 1), "tall.json"), "1000 levels"),
        (write(nest(30, 2), "wide.json"), "instances than the limit of 5000000"),
        (write(nest(20, 2, *parts), "full.json"), "components than the limit of 20000000"),
    ):
        for command in "check", "dump":
            with subprocess.Popen([BIN / "diorama-tool", command, path], text=True,
                                  stderr=subprocess.PIPE) as process:
                assert limit in process.stderr.read()
                _, status, usage = os.wait4(process.pid, 0)
            assert os.waitstatus_to_exitcode(status) == 1 and usage.ru_maxrss < 256_000
    tool("check", write(nest(999, 1)))
