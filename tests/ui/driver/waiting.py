"""Waiting for a condition, however slow the machine is."""

import os
import time

DEADLINE = float(os.environ.get("DIORAMA_TEST_DEADLINE", 40))


class Skip(Exception):
    """Raise it, with the reason, from a test that cannot run here."""


def wait(condition, what="a condition"):
    """Returns the first true result of `condition()`."""
    end = time.monotonic() + DEADLINE
    pause = 0.02
    while not (result := condition()):
        if time.monotonic() > end:
            raise TimeoutError(f"Waited in vain for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.4)
    return result
