"""Playing 1080p video, in CPU time of all the processes that take part. Each side runs to the end
and to an early frame, and the difference leaves out its start."""
import json
import resource
import shutil
import subprocess

from PIL import Image

from runner import Failed, Missing

FRAMES, EARLY = 120, 10
CAPS = 'video/x-raw,format=I420,width=1920,height=1080,framerate=30/1'


def spend(runner, *command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True,
                            env=runner.environment | {'GST_GL_WINDOW': 'egl-device'})
    if result.returncode != 0 or 'warning' in result.stderr:
        raise Failed(f'{command[0]} ended with {result.returncode}: {result.stderr[-400:]}')
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def make_clip(runner, n_frames):
    clip = runner.folder / f'video-{n_frames}.webm'
    if shutil.which('gst-launch-1.0') is None:
        raise Missing('gst-launch-1.0 is not installed')
    if not clip.exists():
        spend(runner, 'gst-launch-1.0', 'videotestsrc', f'num-buffers={n_frames}',
              'horizontal-speed=7', '!', CAPS, '!', 'vp8enc', 'deadline=1', 'cpu-used=8',
              'target-bitrate=8000000', '!', 'webmmux', '!', 'filesink', f'location={clip}')
    return clip


def per_frame(play):
    return {'value': (play(FRAMES) - play(EARLY)) / (FRAMES - EARLY), 'count': FRAMES}


def play_ours(runner):
    """The screen that dropping the file makes, drawn in each frame. The picture is small, since
    the peer draws none."""
    scene = runner.folder / 'video.json'
    scene.write_text(json.dumps({'Objects': [{'Type': 'nap::Scene', 'mID': 'Scene',
                                              'Entities': []}]}))
    spend(runner, runner.tool, 'edit', scene, 'import', make_clip(runner, FRAMES), '/')

    def render(n_frames, output):
        return spend(runner, runner.tool, 'render', scene, '--size', '64x36', '--dt', '1/30',
                     '--frames', n_frames, '-o', runner.folder / output)

    pictures = set()
    for frame in (EARLY, EARLY + 1):
        render(frame, 'video.png')
        pictures.add(Image.open(runner.folder / 'video.png').tobytes())
    if len(pictures) == 1:
        raise Failed('the video does not move')
    return per_frame(lambda n_frames: render(n_frames, 'video.mov'))


def play_peer(runner):
    """An upload alone is put off until something reads the texture, so it is converted too."""
    clips = {n_frames: make_clip(runner, n_frames) for n_frames in (FRAMES, EARLY)}
    return per_frame(lambda n_frames: spend(
        runner, 'gst-launch-1.0', 'filesrc', f'location={clips[n_frames]}', '!', 'decodebin', '!',
        'glupload', '!', 'glcolorconvert', '!', 'video/x-raw(memory:GLMemory),format=RGBA', '!',
        'fakesink'))
