"""Real NAP files, where they are present: each opens in the editor and saves to the same bytes."""

from driver import CORPUS, Editor, Skip


def test_every_corpus_file_opens_and_saves():
    paths = sorted(CORPUS.glob("*.json"))
    if not paths:
        raise Skip(f"there is no corpus at {CORPUS}")
    with Editor(files={path.name: path for path in paths}) as editor:
        for path in paths:
            copy = editor.folder / path.name
            editor.open(copy)
            editor.wait(lambda: editor.title == path.name, f"{path.name} to open")
            editor.wait(lambda: editor.find("Viewport").is_mapped(), "the viewport")
            copy.unlink()
            editor.key("ctrl+s")
            editor.wait(copy.exists, f"{path.name} to be saved")
            assert copy.read_bytes() == path.read_bytes(), path.name
