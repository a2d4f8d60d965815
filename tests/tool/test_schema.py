"""diorama-tool types --schema, through a standard validator."""

import copy
import functools
import json
import os
import subprocess

import jsonschema

from driver import BIN, CORPUS, SOURCE, Skip

ROTATE = {"Type": "nap::RotateComponent", "Properties": {"Speed": 1.0, "Axis": {"x": 0.0}}}


@functools.cache
def get_validator():
    schema = json.loads(subprocess.check_output([BIN / "diorama-tool", "types", "--schema"]))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def list_rejections(paths):
    """The validator is slow, so it sees one object of each type and set of members."""
    seen, rejections = set(), []
    for path in paths:
        data = json.loads(path.read_text(encoding="utf-8-sig"))
        for one in data.get("Objects", []):
            shape = json.dumps(one) if os.environ.get("DIORAMA_THOROUGH") else str(list_types(one))
            if shape not in seen:
                seen.add(shape)
                rejections += [f"{path.name}: {one.get('mID')}: {error.message[:200]}"
                               for error in get_validator().iter_errors({"Objects": [one]})]
    assert seen
    return rejections


def list_types(one):
    return one["Type"], sorted(one), sorted({part["Type"] for part in one.get("Components", [])})


def test_it_accepts_the_examples():
    assert list_rejections(sorted((SOURCE / "data/examples").glob("*/*.json"))) == []


def test_it_accepts_the_corpus():
    if not CORPUS.is_dir():
        raise Skip("there is no corpus")
    paths = sorted(CORPUS.glob("*.json"))
    assert list_rejections(paths if os.environ.get("DIORAMA_THOROUGH") else paths[::8]) == []


def test_it_rejects_a_wrong_value_wherever_the_object_is():
    wrong_speed, no_struct = copy.deepcopy(ROTATE), {"Type": ROTATE["Type"]}
    wrong_speed["Properties"]["Speed"] = "fast"
    for right, wrong in (
        (ROTATE, wrong_speed), (ROTATE, no_struct),
        *(({"Type": name, key: good}, {"Type": name, key: bad}) for name, key, good, bad in (
            ("nap::BoxMesh", "Size", {"x": 2}, {"x": "wide"}),
            ("nap::BoxMesh", "CullMode", "Front", "Sideways"),
            ("nap::PlaneMesh", "Rows", 2, 2.5),
            ("nap::PlaneMesh", "Rows", 2, -1),
            ("nap::Entity", "Children", ["A"], [1]))),
    ):
        for wrap in (lambda one: one, lambda one: {"Type": "nap::Entity", "Components": [one]},
                     lambda one: {"Type": "nap::ResourceGroup", "Members": [one]}):
            assert get_validator().is_valid({"Objects": [wrap(right) | {"mID": "Top"}]}), right
            assert not get_validator().is_valid({"Objects": [wrap(wrong) | {"mID": "Top"}]}), wrong
    assert not get_validator().is_valid({"Objects": [{"Type": "nap::BoxMesh"}]})
