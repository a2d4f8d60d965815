"""Video files through diorama-tool: writing them, playing them back, and what is refused."""

import json
import shutil
import socket
import struct
import tempfile
import wave
from pathlib import Path

from PIL import Image

from driver import BIN, Skip, entity, scene, tool, transform

FOLDER = tempfile.TemporaryDirectory()
HOME = Path(FOLDER.name)
# A bar that is a pixel wide moves by a pixel in each frame, over this color.
SIZE = (96, 32)
BACKGROUND = (204, 102, 51)


def write(name, *objects):
    (HOME / name).write_text(json.dumps({"Objects": objects}))
    return HOME / name


def thing(kind, name, **members):
    return {"Type": kind, "mID": name, **members}


def write_source(*resources, parts=()):
    """At 10 frames a second, the bar covers column n in frame n."""
    keys = [{"Time": 0.0, "Value": 0.5, "Curve": "Linear"}, {"Time": 9.0, "Value": 90.5}]
    return write(
        "source.json", *resources,
        thing("nap::RenderWindow", "Window", Width=SIZE[0], Height=SIZE[1], Samples="One",
              ClearColor={"Values": [*(channel / 255 for channel in BACKGROUND), 1.0]}),
        thing("nap::PlaneMesh", "Strip", Size={"x": 1.0, "y": 200.0}),
        thing("dio::Material", "White", BaseColor={"Values": [1.0, 1.0, 1.0]}, Unlit=True),
        entity("Bar", transform("Pose"), *parts,
               thing("nap::RenderableMeshComponent", "Draw", Mesh="Strip",
                     MaterialInstance={"Material": "White"}),
               thing("dio::TimelineComponent", "Move", Tracks=[
                   thing("dio::Track", "Track", Component="./Pose",
                         Property="Properties/Translate/x", Keys=keys)])),
        entity("Camera", transform("Place", z=5.0), thing("nap::OrthoCameraComponent", "Lens")),
        scene("Bar", "Camera"))


def film(name, *options):
    if not (HOME / name).exists():
        tool("render", write_source(), "--dt", "0.1", *options, "-o", HOME / name)
    return name


def write_screen(*paths, parts=(), **player):
    """Its window shows the video, since the scene draws nothing else."""
    return write(
        "screen.json",
        thing("nap::RenderWindow", "Window", Width=SIZE[0], Height=SIZE[1]),
        thing("nap::VideoPlayer", "Player", **player, VideoFiles=[
            thing("nap::VideoFile", f"File{index}", Path=path)
            for index, path in enumerate(paths)]),
        thing("nap::RenderTexture2D", "Texture", Width=SIZE[0], Height=SIZE[1], Format="RGBA8"),
        entity("Screen", thing("nap::RenderVideoComponent", "Draw", VideoPlayer="Player",
                               OutputTexture="Texture"), *parts),
        scene("Screen"))


def see(path, *options):
    tool("render", path, *options, "-o", HOME / "seen.png")
    return Image.open(HOME / "seen.png").convert("RGB")


def find_bar(picture):
    return max(range(SIZE[0]), key=lambda x: sum(picture.getpixel((x, SIZE[1] // 2))))


def test_a_lossless_range_plays_back_to_the_pixel():
    name = film("range.mov", "--from", 11, "--frames", 15)
    for position, column in ((0.0, 11), (0.3, 14), (9.0, 15)):
        picture = see(write_screen(name, Position=position))
        assert [picture.getpixel((x, 3)) for x in range(SIZE[0])] == [
            (255, 255, 255) if x == column else BACKGROUND for x in range(SIZE[0])]


def test_a_compressed_video_gives_the_same_frame_however_it_is_reached():
    for name in (film("long.webm", "--frames", 80), film("long.mp4", "--frames", 80)):
        # It is drawn in each frame, and so decoded in order, forward and backward.
        for speed, start in ((1.0, 0.0), (-1.0, 7.4)):
            tool("render", write_screen(name, Speed=speed, Position=start), "--dt", "0.1",
                 "--from", 20, "--frames", 37, "-o", HOME / f"copy{speed}.mov")
        jumped = see(write_screen(name, Position=3.7))
        assert find_bar(jumped) == 38
        assert all(abs(a - b) <= 3 for a, b in zip(jumped.getpixel((80, 16)), BACKGROUND))
        for copy in ("copy1.0.mov", "copy-1.0.mov"):
            assert see(write_screen(copy, Position=9.0)).tobytes() == jumped.tobytes()


def test_a_recorded_stream_plays_to_its_end():
    movie = bytearray((HOME / film("long.webm", "--frames", 80)).read_bytes())
    # Its segment has no size and no index, and a Void element lies where its duration would.
    del movie[movie.rindex(bytes.fromhex("1c53bb6b")):]
    del movie[movie.index(bytes.fromhex("114d9b74")):movie.index(bytes.fromhex("1549a96601"))]
    at = movie.index(bytes.fromhex("18538067")) + 4
    movie[at:at + 8] = bytes.fromhex("01ffffffffffffff")
    at = movie.index(bytes.fromhex("448988"))
    movie[at:at + 11] = bytes.fromhex("ec89") + bytes(9)
    (HOME / "stream.webm").write_bytes(movie)
    assert find_bar(see(write_screen("stream.webm", Position=7.9))) == 80


def test_a_file_with_an_index_but_no_duration_loops_at_its_end():
    movie = bytearray((HOME / film("long.webm", "--frames", 80)).read_bytes())
    at = movie.index(bytes.fromhex("448988"))
    movie[at:at + 11] = bytes.fromhex("ec89") + bytes(9)
    (HOME / "endless.webm").write_bytes(movie)
    screen = write_screen("endless.webm", Position=7.85, Loop=True)
    assert [find_bar(see(screen, "--dt", "0.1", "--frames", n)) for n in (1, 3)] == [80, 2]


def test_a_video_that_was_filmed_on_its_side_is_set_upright():
    movie = (HOME / film("range.mov", "--from", 11, "--frames", 15)).read_bytes()
    upright, turned = (struct.pack(">9i", a, b, 0, -b, a, 0, 0, 0, 1 << 30)
                       for a, b in ((1 << 16, 0), (0, 1 << 16)))
    at = movie.index(upright, movie.index(b"tkhd"))
    (HOME / "turned.mov").write_bytes(movie[:at] + turned + movie[at + len(turned):])
    # A quarter turn clockwise takes column 11 of 96 to row 11 of 96.
    picture = see(write_screen("turned.mov"), "--size", "32x96")
    assert [y for y in range(96) if picture.getpixel((16, y)) != BACKGROUND] == [11]


def test_the_scenes_sound_is_written_too():
    if not (BIN.parent / "modules/sound.so").exists():
        raise Skip("the sound module is not built")
    with wave.open(str(HOME / "steps.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes(b"".join(struct.pack("<h", level) * 24000 for level in (4096, 8192, 0)))
    source = write_source(
        thing("nap::audio::AudioFileResource", "Steps", AudioFilePath="steps.wav"),
        parts=[thing("nap::audio::PlaybackComponent", "Play", Buffer="Steps"),
               thing("nap::audio::OutputComponent", "Out", Input="./Play")])
    tool("render", source, "--dt", "0.1", "--from", 4, "--frames", 9, "-o", HOME / "loud.mov")
    screen = write_screen("loud.mov", parts=[
        thing("nap::audio::VideoAudioComponent", "Sound", VideoPlayer="Player"),
        thing("nap::audio::LevelMeterComponent", "Meter", Input="./Sound"), transform("Pose"),
        thing("dio::BindingComponent", "Follow", Meter="./Meter",
              Component="./Pose", Property="Properties/Translate/x", Smoothing=0.0)])
    # The video begins at 0.3 s, so the sound steps up 0.2 s into it.
    for frames, level in ((3, 0.125), (5, 0.25)):
        dumped = json.loads(tool("dump", screen, "--dt", "0.05", "--frames", frames).stdout)
        assert abs(dumped["entities"][0]["world"][12] - level) < 0.005, dumped

    tool("render", source, "--dt", "0.1", "--frames", 50, "-o", HOME / "loud.webm")
    whole = (HOME / "loud.webm").read_bytes()
    (HOME / "cut.webm").write_bytes(whole[:len(whole) // 3])
    result = tool("render", write_screen("cut.webm", Position=4.8), "-o", HOME / "seen.png")
    assert "cannot read the video “cut.webm”" in result.stderr, result.stderr


def test_nothing_but_the_named_file_is_read():
    def box(kind, *parts):
        return struct.pack(">I", 8 + sum(map(len, parts))) + kind + b"".join(parts)

    real = HOME / film("long.webm", "--frames", 80)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.webm"
        files = {}
        for kind, target in (("far", address), ("near", real.as_uri())):
            link = target.encode() + b"\0"
            files |= {
                f"{kind}-hls.mp4": "#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXTINF:8,\n"
                                   f"{target}\n#EXT-X-ENDLIST\n".encode(),
                f"{kind}-dash.mp4": '<?xml version="1.0"?><MPD xmlns="urn:mpeg:dash:schema:mpd:'
                                    '2011" type="static"><Period><AdaptationSet><Representation '
                                    f'mimeType="video/webm"><BaseURL>{target}</BaseURL>'
                                    "</Representation></AdaptationSet></Period></MPD>".encode(),
                f"{kind}-list.mp4": f"ffconcat version 1.0\nfile {target}\n".encode(),
                f"{kind}-reference.mov": box(b"moov", box(b"rmra", box(b"rmda", box(
                    b"rdrf", bytes(4), b"url ", struct.pack(">I", len(link)), link)))),
            }
        for name, content in files.items():
            (HOME / name).write_bytes(content)
        result = tool("render", write_screen(*files, address, real.as_uri()), "--frames", 2,
                      "-o", HOME / "seen.png")
        for name in files:
            assert f"cannot read the video “{name}”" in result.stderr, result.stderr
        assert result.stderr.count("is missing") == 2, result.stderr
        server.setblocking(False)
        try:
            server.accept()
        except BlockingIOError:
            return
    raise AssertionError("the server was asked")


def test_a_missing_codec_and_a_missing_end_are_named():
    whole = (HOME / film("long.webm", "--frames", 80)).read_bytes()
    result = tool("render", write_screen("long.webm"), "-o", HOME / "seen.png",
                  GST_PLUGIN_FEATURE_RANK="vp9dec:0,avdec_vp9:0")
    assert "“long.webm”: no GStreamer plugin for VP9 is installed" in result.stderr
    (HOME / "half.webm").write_bytes(whole[:len(whole) // 2])
    assert find_bar(see(write_screen("half.webm"), "--frames", 60)) == 11
    result = tool("render", write_screen("half.webm", Position=7.5), "-o", HOME / "seen.png")
    assert "cannot read the video “half.webm”" in result.stderr, result.stderr


def test_a_wrong_call_leaves_the_file_alone():
    folder = HOME / "kept"
    folder.mkdir()
    (folder / "old.webm").write_text("old")
    for status, cause, options in (
            (2, "needs --frames", []), (2, "from 1 to 3", ["--frames", 3, "--from", 4]),
            (1, "a frame must last", ["--frames", 3, "--dt", 0]),
            (1, "Nowhere", ["--frames", 3, "--camera", "/Nowhere/Lens"]),
            (1, "must end with", ["--frames", 3, "-o", folder / "new.avi"])):
        assert cause in tool("render", write_source(), "-o", folder / "old.webm", *options,
                             status=status).stderr
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("old.webm", "old")]


def test_an_imported_video_is_a_screen_that_exports():
    shutil.copy(HOME / film("range.mov", "--from", 11, "--frames", 15), HOME / "clip.mov")
    path = write("room.json", scene())
    tool("edit", path, "import", HOME / "clip.mov", "/")
    tool("export", path, "-o", HOME / "exported")
    (HOME / "clip.mov").unlink()
    picture = see(HOME / "exported/room.json", "--size", "64x64")
    assert picture.getpixel((32, 32)) == BACKGROUND
