"""Makes po/diorama.pot, and brings the translations into line with it."""

import json
import re
import subprocess
from pathlib import Path

TEMPLATE = "po/diorama.pot"
CATALOG = "engine/types/nap-types.json"
KEYWORDS = ["_", "N_", "C_:1c,2", "NC_:1c,2", "g_dngettext:2,3", "g_dpgettext2:2c,3"]
FORMATS = ["g_set_error:4", "g_strdup_printf:1", "g_string_printf:2", "g_string_append_printf:2"]


def list_languages(source: Path) -> list[str]:
    return re.sub("#.*", "", (source / "po/LINGUAS").read_text()).split()


def extract_catalog(source: Path) -> str:
    """The texts of the catalog of NAP's types, as entries of a template."""
    texts = re.findall(r'"(?:Label|Description|Category)": ("(?:[^"\\]|\\.)*")',
                       (source / CATALOG).read_text(encoding="utf-8"))
    quoted = (json.dumps(json.loads(text), ensure_ascii=False) for text in texts)
    return "".join(f'\n#: {CATALOG}\nmsgid {text}\nmsgstr ""\n' for text in quoted)


def make_template(source: Path) -> str:
    """Without a date or line numbers, so that it changes only when a text does."""
    files = sorted(set(re.sub("#.*", "", (source / "po/POTFILES").read_text()).split()))
    template = subprocess.run(
        ["xgettext", "--output=-", "--from-code=UTF-8", "--package-name=diorama", "--foreign-user",
         "--add-comments=Translators", "--add-location=file", "--no-wrap",
         *(f"--keyword={keyword}" for keyword in KEYWORDS),
         *(f"--flag={function}:c-format" for function in FORMATS),
         "--flag=_:1:pass-c-format", "--flag=N_:1:pass-c-format", *files],
        cwd=source, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    template = subprocess.run(
        ["msguniq", "--add-location=file", "--no-wrap"], input=template + extract_catalog(source),
        check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return re.sub(r'"POT-Creation-Date: .*\n', "", template, count=1)


def merge(source: Path) -> None:
    for language in list_languages(source):
        path = source / f"po/{language}.po"
        if not path.exists():
            subprocess.run(["msginit", "--no-translator", f"--locale={language}.UTF-8", "-o", path,
                            "-i", source / TEMPLATE], check=True)
        subprocess.run(["msgmerge", "--quiet", "--update", "--backup=none", "--no-wrap", path,
                        source / TEMPLATE], check=True)
        subprocess.run(["msgattrib", "--no-obsolete", "--no-wrap", "-o", path, path], check=True)
