"""Builds, seeds and runs the libFuzzer targets, one after the other."""
import argparse
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TARGETS = sorted(path.stem.removeprefix("fuzz-") for path in HERE.glob("fuzz-*.c"))
SCRIPT_SIZE = 32
LONGEST_INPUT = 4096
SMOKE_RUNS = 1500


def list_strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, member in value.items():
            yield key
            yield from list_strings(member)
    elif isinstance(value, list):
        for item in value:
            yield from list_strings(item)


def read_examples():
    for path in sorted((ROOT / "data/examples").glob("*/*.json")):
        # A large crowd reaches no other code, and an input with one takes seconds.
        text = re.sub(r'("NumberOfAgents": )\d{2,}', r"\g<1>5", path.read_text())
        yield json.loads(text).get("Objects", [])


def cut_examples():
    """Each object of the examples, with what it names, as a file small enough to mutate."""
    for objects in read_examples():
        by_id = {item["mID"]: item for item in objects}
        for first in objects:
            taken = [first]
            for item in taken:
                for name in dict.fromkeys(list_strings(item)):
                    if name in by_id and by_id[name] not in taken:
                        taken.append(by_id[name])
            if first["Type"] == "nap::Entity":
                entries = [{"Entity": first["mID"]}] * 2
                taken.append({"Type": "nap::Scene", "mID": "S", "Entities": entries})
            yield json.dumps({"Objects": taken}, separators=(",", ":")).encode()


def make_seeds(target):
    if target in ("paths", "source"):
        return []
    own = [path.read_bytes() for path in sorted((HERE / "cases/reader").iterdir())]
    files = [text for text in own + list(cut_examples()) if len(text) < LONGEST_INPUT - 200]
    if target == "reader":
        return files + [own[0].decode(errors="replace").encode("utf-16")]
    # The other targets take scripts of edits before the file: one for each side of a merge.
    script_size = SCRIPT_SIZE * (2 if target == "merge" else 1)
    dice = random.Random(1)
    return [dice.randbytes(script_size) + text for text in files]


def write_dictionary(path):
    """The fixed words, and every type and member that the examples use."""
    words = set()
    for objects in read_examples():
        text = json.dumps(objects)
        words.update(re.findall(r'"\w+::[\w:]+"|"\w+":', text))
    path.write_text((HERE / "words.dict").read_text()
                    + "".join(json.dumps(word) + "\n" for word in sorted(words)))


def run(build, target, seconds):
    folder = build / "fuzz" / target
    seeds, corpus = folder / "seeds", folder / "corpus"
    seeds.mkdir(parents=True, exist_ok=True)
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(make_seeds(target)):
        (seeds / str(number)).write_bytes(seed)
    write_dictionary(folder / "words.dict")
    longest = 200 if target == "paths" else LONGEST_INPUT
    extent = [f"-max_total_time={seconds}", corpus] if seconds else [
        "-seed=1", f"-runs={SMOKE_RUNS}", "-verbosity=0", folder / "smoke"]
    (folder / "smoke").mkdir(exist_ok=True)
    leaks = ROOT / "tests/ui/driver/leaks.txt"
    environment = os.environ | {
        "G_SLICE": "always-malloc",
        "LC_ALL": "C.UTF-8",
        "LSAN_OPTIONS": f"suppressions={leaks}:print_suppressions=0",
        "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
    }
    print(f"Fuzzing {target}", flush=True)
    return subprocess.run(
        [build / f"tests/fuzz/fuzz-{target}", f"-dict={folder}/words.dict", f"-max_len={longest}",
         "-rss_limit_mb=2048", "-timeout=60", "-print_final_stats=1",
         "-entropic=0",  # Its bookkeeping takes half the time in a target this large.
         f"-artifact_prefix={folder}/", *extent, seeds, HERE / "cases" / target],
        env=environment, check=False).returncode == 0


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--seconds", type=int, default=0,
                        help="fuzz each target this long, instead of a short seeded run")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    arguments = parser.parse_intermixed_args()
    targets = arguments.targets or TARGETS
    if not set(targets) <= set(TARGETS):
        parser.error("the targets are " + ", ".join(TARGETS))
    subprocess.run(["ninja", "-C", arguments.build]
                   + [f"tests/fuzz/fuzz-{target}" for target in targets], check=True)
    failed = [name for name in targets if not run(arguments.build, name, arguments.seconds)]
    sys.exit("Failed: " + ", ".join(failed) if failed else 0)


if __name__ == "__main__":
    main()
