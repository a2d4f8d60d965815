"""Counts the TAP cases in Meson's test logs, and names each that was skipped."""

import json
import sys
from collections import Counter
from pathlib import Path


def count_program(result: str, output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in output.splitlines():
        if line.startswith("not ok "):
            counts["failed"] += 1
        elif line.startswith("ok ") and "# SKIP" in line:
            counts["skipped"] += 1
            print(f"skipped: {line.removeprefix('ok ')}")
        elif line.startswith("ok "):
            counts["passed"] += 1
    # A crash, a leak or a timeout fails a program without failing any of its cases.
    if result not in ("OK", "SKIP") and counts["failed"] == 0:
        counts["failed"] = 1
    return counts


def main(paths: list[str]) -> int:
    counts: Counter[str] = Counter()
    for path in map(Path, paths):
        if not path.exists():
            print(f"{path} is missing: that build's tests did not run")
            counts["failed"] += 1
            continue
        for line in path.read_text().splitlines():
            program = json.loads(line)
            counts += count_program(program["result"], program.get("stdout", ""))
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
