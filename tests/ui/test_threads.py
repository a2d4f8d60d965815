"""Each thing that the editor does on another thread, for `./dev threads`."""

from driver import Editor
from panels import cart, panels
from test_assets import test_export_shows_what_it_copies  # noqa: F401
from test_devices import test_sound_preview  # noqa: F401
from test_merging import Y, answer, expect_field
from test_project import test_a_poster_shows_and_moves_and_its_source_is_followed  # noqa: F401
from test_recovery import test_a_large_file_opens_with_progress_and_cancel  # noqa: F401
from test_recovery import test_edits_come_back_after_a_kill  # noqa: F401
from test_viewport_adding import test_drops  # noqa: F401


def test_a_merge_in_the_background():
    # Thousands of objects would take the sanitizer a minute.
    with Editor([*cart(), {"Type": "test::Ballast", "mID": "Ballast",
                           "Text": ["x" * 4096] * 520}]) as editor:
        assert editor.path.stat().st_size > 2 << 20
        panels(editor)[0].click("Seat")
        answer(editor, "Merge", "2", Y, "7")
        expect_field(editor, "Position Y", 7)
        expect_field(editor, "Position X", 2)
