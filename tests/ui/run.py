"""Runs the test_* functions of one file in order, and prints TAP.

Usage: with-desktop.sh /usr/bin/python3 run.py test_NAME.py [test_FUNCTION…]
"""

import runpy
import sys
import traceback
from pathlib import Path

import driver


def run(number, name, test):
    driver.Program.evidence_name = name
    try:
        test()
    except driver.Skip as reason:
        print(f"ok {number} - {name} # SKIP {reason}")
    except Exception:
        traceback.print_exc()
        print(f"not ok {number} - {name}")
        return False
    else:
        print(f"ok {number} - {name}")
    return True


def main(path, *only):
    sys.stdout.reconfigure(line_buffering=True)
    found = Path(path) if Path(path).is_file() else Path(__file__).parent / path
    sys.path.append(str(found.parent))
    members = runpy.run_path(str(found))
    names = only or [name for name in members if name.startswith("test_")]
    if not names:
        sys.exit(f"{path} has no tests")
    print(f"1..{len(names)}")
    results = [run(number, name, members[name]) for number, name in enumerate(names, 1)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
