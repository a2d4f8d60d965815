"""Running programs that have no window."""

import os
import subprocess

from .paths import BIN


def run(*command, status=0, cwd=None, **environment):
    """Fails on another exit status, or on a sanitizer's report."""
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", cwd=cwd,
                            env=os.environ | {key: str(one) for key, one in environment.items()})
    assert result.returncode == status and "Sanitizer" not in result.stderr, result
    return result


def tool(*arguments, **options):
    return run(BIN / "diorama-tool", *arguments, **options)
