"""What "./dev generate" writes is current, and the translations are complete."""

import re
import subprocess
import sys

from driver import BIN, SOURCE, speaking

LANGUAGES = ["de", "es", "nl"]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_template_the_references_and_the_manual_pages_are_current():
    run(sys.executable, SOURCE / "build-aux/generate.py", "--check", BIN.parent)


def test_the_translations_are_complete_and_say_that_a_model_made_them():
    assert re.sub("#.*", "", (SOURCE / "po/LINGUAS").read_text()).split() == LANGUAGES
    for language in LANGUAGES:
        path = SOURCE / f"po/{language}.po"
        # It fails for a message that is missing, empty or fuzzy.
        run("msgcmp", path, SOURCE / "po/diorama.pot")
        run("msgfmt", "--check", "-o", "-", path, errors="replace")
        assert "model-made" in path.read_text().split("msgid")[0].lower()


def test_types_and_properties_are_described_in_each_language():
    def describe(language):
        listing = run(BIN / "diorama-tool", "types", env=speaking(language))
        return re.findall("  # (.*)", listing)

    english = describe("en")
    for language in LANGUAGES:
        same = {one for one, other in zip(english, describe(language)) if one == other}
        assert len(same) < len(set(english)) / 50, (language, same)
