"""Where the programs and their inputs are."""

import os
from pathlib import Path

SOURCE = Path(os.environ.get("DIORAMA_SOURCE_DIR") or Path(__file__).resolve().parents[3])
BIN = Path(os.environ.get("DIORAMA_BIN_DIR") or SOURCE / "build/bin")
CORPUS = SOURCE.parent / "shared/corpus/nap"


def example(name):
    return SOURCE / "data/examples" / name / f"{name}.json"
