"""Runs the test_* functions of one file in order, and prints TAP.

Usage: with-desktop.sh /usr/bin/python3 run.py test_NAME.py [test_FUNCTION…]
"""

import runpy
import sys
import traceback
from pathlib import Path

import driver


# Now and then a synthetic click does not reach its widget. A test that waited in vain is therefore
# run again, and says so. So is one that leaked, since a small leak comes and goes.
# A crash, a warning or a wrong value fails it at once.
ATTEMPTS = 3


def run(number, name, test):
    driver.Program.evidence_name = name
    for attempt in range(1, ATTEMPTS + 1):
        try:
            test()
        except driver.Skip as reason:
            print(f"ok {number} - {name} # SKIP {reason}")
            return True
        except Exception as problem:
            traceback.print_exc()
            if not isinstance(problem, (TimeoutError, driver.program.Leak)):
                break
        else:
            print(f"ok {number} - {name}" + (f" (at attempt {attempt})" if attempt > 1 else ""))
            return True
    print(f"not ok {number} - {name}")
    return False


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
