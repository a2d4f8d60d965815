"""The rows of the table: what each measures, against what, and what it must reach."""
import functools
import json
import math
import os
from dataclasses import dataclass
from typing import Callable

from PIL import Image, ImageChops, ImageStat

import models
import shaders
import videos
from runner import Failed, Missing

FRAMES = 60
EDITS = ('set', 'override', 'override-listed', 'rename', 'add', 'add-beside-hidden', 'hide',
         'delete', 'delete-template', 'undo', 'pick', 'select', 'select-material')
LIST_WORKS = ('search', 'search-all', 'end-search', 'search-resources', 'search-overrides',
              'scroll', 'expand')
# These reach every entity. Each is measured in the scene where it costs most.
WHOLE_WORKS = {
    'flat': ('set-material', 'select-all', 'list-references', 'list-templates', 'play', 'stop'),
    'nested': (),
    'copies': ('rename-shared',),
}
# For each shape: its scene, and the cast of editor-works.c that suits it.
SHAPES = {'flat': ('flat', 'flat'), 'nested': ('rows', 'nested'), 'copies': ('copies', 'copies'),
          'variants': ('variants', 'copies'), 'nested-variants': ('variantrows', 'nested')}
VARIANT_EDITS = ('set', 'override', 'name', 'add', 'add-beside-named', 'delete', 'undo')
# Each later copy for recovery holds all that they rewrote, so they get a process of their own.
REWRITING_WORKS = ('rename-shared',)
SLICED_WORKS = ('search-overrides', 'play')
FLUID = 0.1  # Seconds: about where a person begins to notice a wait.
GROWTH_SIZES = (10000, 100000, 1000000)


@dataclass
class Row:
    name: str
    work: str
    peer: str
    must: float | None  # The most that ours over the peer's may be. None: for information.
    goal: float | None
    measure: Callable  # Given the number of repeats, returns pairs of samples.
    unit: str = 's'


def same_count(count):
    def check(ours, peer):
        if not ours['count'] == peer['count'] == count:
            raise Failed(f'{ours["count"]} and {peer["count"]} entities, not {count}')
    return check


def same_matrices(count):
    def check(ours, peer):
        same_count(count)(ours, peer)
        if not all(math.isclose(a, b, rel_tol=2e-5, abs_tol=count * 1e-6)
                   for a, b in zip(ours['sums'], peer['sums'], strict=True)):
            raise Failed(f'the world matrices differ: {ours["sums"]} and {peer["sums"]}')
    return check


def like_pictures(tolerance, count=10000):
    """The meshes cover the same pixels, and the colors differ by at most so much of 255."""
    def check(ours, peer):
        same_count(count)(ours, peer)
        pictures = [Image.open(sample['picture']).convert('RGB') for sample in (ours, peer)]
        if pictures[0].size != pictures[1].size:
            raise Failed(f'the pictures measure {pictures[0].size} and {pictures[1].size}')
        masks = [picture.convert('L').point(lambda level: level > 8) for picture in pictures]
        covered = ImageStat.Stat(masks[0]).mean[0]
        apart = ImageStat.Stat(ImageChops.difference(*masks)).mean[0]
        error = max(ImageStat.Stat(ImageChops.difference(*pictures)).mean)
        if covered < 0.2 or apart > 0.1 * covered or error > tolerance:
            raise Failed(f'the pictures differ: {covered:.0%} is covered, {apart:.1%} on one side '
                         f'only, and colors differ by {error:.1f}')
    return check


def in_turn(ours, peer, check):
    def measure(repeats):
        pairs = []
        for repeat in range(repeats):
            # Each side goes first every other time.
            if repeat % 2:
                pairs.append((ours(), peer()))
            else:
                pairs.append((peer(), ours())[::-1])
            check(*pairs[-1])
        return pairs
    return measure


def list_file_rows(runner):
    distinct = 'distinct-10000.json'
    saved = [runner.folder / name for name in ('saved-ours.json', 'saved-peer.json')]

    def same_files(*_):
        # cJSON respells numbers, and changes the last digit of some.
        ours, peer = (json.loads(path.read_bytes(), parse_float=lambda text: round(float(text), 6))
                      for path in saved)
        if ours != peer or ours['Objects'][2]['Components'][0]['Properties']['UniformScale'] != 2.5:
            raise Failed('the saved files differ, or lack the edit')

    def load():
        return runner.engine('load', distinct)

    work = 'Read, validate and instantiate 10,000 distinct entities'
    yield Row('load-cjson', work, '`cJSON_Parse`', 2, 1.5,
              in_turn(load, lambda: runner.engine('load-cjson', distinct), same_count(10000)))
    yield Row('load-one-core', f'{work}, on one core', '`cJSON_Parse`', 2, 1.5,
              in_turn(lambda: runner.engine_on_one_core('load', distinct),
                      lambda: runner.engine('load-cjson', distinct), same_count(10000)))
    yield Row('load-godot', work, 'Godot', 1, 1 / 2,
              in_turn(load, lambda: runner.godot('load', 'distinct-10000.tscn'),
                      same_matrices(10000)))
    yield Row('save', 'Save that file after one edit', '`cJSON_Print`, same write', 1, 1 / 3,
              in_turn(lambda: runner.engine('save', distinct, saved[0]),
                      lambda: runner.engine('save-cjson', distinct, saved[1]), same_files))
    yield Row('memory', 'Peak memory with it open and instantiated', 'cJSON’s tree', 2.5, 1.5,
              in_turn(lambda: runner.engine('memory', distinct),
                      lambda: runner.engine('memory-cjson', distinct), same_count(10000)), 'B')
    yield Row('learn', 'Learn the types of 1,000 C++ files', '`grep -r`', 5, 3,
              in_turn(lambda: runner.source('learn', 1000), lambda: runner.source('grep', 1000),
                      same_count(2500)))


def list_import_rows(runner):
    for name, words in (('glb', 'GLB'), ('obj', 'OBJ')):
        ours, peer = (functools.partial(side, runner, f'terrain.{name}')
                      for side in (models.time_import, models.time_assimp))
        yield Row(f'import-{name}', f'Import a million triangles from {words}', '`assimp info`',
                  1.5, 1, in_turn(ours, peer, same_count(models.TRIANGLES)))


def list_scene_rows(runner):
    yield Row('instantiate', 'Instantiate 100,000 entities from nested templates', 'Godot', 1 / 5,
              1 / 10, in_turn(lambda: runner.engine('instantiate', 'nested-100000.json'),
                              lambda: runner.godot('instantiate', 'nested-100000.tscn'),
                              same_matrices(100000)))

    def frame(scene, threads):
        return lambda: runner.engine('frame', f'{scene}-100000.json', FRAMES, threads)

    for name, threads, words in (('frame-one-thread', 1, 'one thread'),
                                 ('frame-all-threads', 0, f'all {os.cpu_count()} threads')):
        yield Row(name, f'One frame of 100,000 rotating entities, {words}', 'EnTT with cglm',
                  1 / 1.5, 1 / 3, in_turn(frame('turning', threads),
                                          lambda: runner.entt('turning-100000.txt', FRAMES),
                                          same_matrices(100000)))
    yield Row('frame-idle', 'One frame of 100,000 idle entities', 'the moving frame', 0.01, 0.001,
              in_turn(frame('resting', 0), frame('turning', 0), same_count(100000)))
    yield Row('spawn', 'Spawn and kill 10,000 entities', 'Godot', 1 / 5, 1 / 10,
              in_turn(lambda: runner.engine('spawn', 'yard-100.json', 10000),
                      lambda: runner.godot('spawn', 'yard-100.tscn', 10000), same_matrices(10100)))

    yield Row('timeline', 'One frame of 10,000 animated channels', 'Godot’s AnimationPlayer', 1 / 5,
              1 / 10, in_turn(lambda: runner.engine('frame', 'keyed-10000.json', FRAMES, 1),
                              lambda: runner.godot('animate', 'keyed-10000.json', 10000, FRAMES),
                              same_matrices(10001)))

    def scrub(count):
        return lambda: runner.engine('scrub', f'scrubbed-{count}.json', 600)

    def same_tracks(ours, peer):
        if (ours['count'], peer['count']) != (100001, 1001):
            raise Failed(f'there are {ours["count"]} and {peer["count"]} entities')
        if not ours['sums'][9] == peer['sums'][9] > 0:
            raise Failed(f'the positions add up to {ours["sums"][9]} and {peer["sums"][9]}')

    yield Row('timeline-scrub', 'Scrub 100 tracks among 100,000 entities', 'among 1,000', 1.5, 1.2,
              in_turn(scrub(100000), scrub(1000), same_tracks))

    def drive(what):
        return lambda: runner.engine('drive', 'bare-10000.json', what, FRAMES)

    for name, words, path, check in (
            ('intensity', 'a lamp’s intensity', 'Intensity', same_count),
            ('position', 'an axis of a position', 'Properties/Translate/x', same_matrices),
            ('angle', 'an angle', 'Properties/Rotate/y', same_count)):
        yield Row(f'drive-{name}', f'Drive {words}, for each of 10,000', 'setting a pose', 3, 2,
                  in_turn(drive(path), drive('pose'), check(10000)))


def list_variant_rows(runner):
    for shape, plain in (('variants', 'copies'), ('nested-variants', 'rows')):
        for work, words, unit in (('load', 'Load', 's'), ('memory', 'Memory of', 'B')):
            ours, peer = (functools.partial(runner.engine, work, f'{scene}-100000.json')
                          for scene in (SHAPES[shape][0], plain))
            yield Row(f'{shape}-{work}',
                      f'{words} 100,000 {shape.replace("-", " ")}, three deep, from a library',
                      'the plain scene', 1.3, 1.1, in_turn(ours, peer, same_matrices(100001)), unit)


def list_draw_rows(runner):
    for suffix, samples, words in (('', 0, 'no antialiasing'), ('-msaa', 4, '4 samples')):
        work = f'Draw 10,000 lit cubes, {words}'
        ours = functools.partial(runner.draw, 'ours', samples)
        bare = functools.partial(runner.draw, 'bare', samples)
        godot = functools.partial(runner.godot, 'draw', 'cubes-10000.tscn', samples)
        yield Row(f'draw-bare{suffix}', work, 'one instanced GL call', 1.25, 1.1,
                  in_turn(ours, bare, like_pictures(0.1)))
        yield Row(f'draw-godot{suffix}', work, 'Godot GLES3', 1 / 3, 1 / 4,
                  in_turn(ours, godot, like_pictures(12)))
    yield Row('draw-multimesh', 'Draw 10,000 lit cubes, no antialiasing', 'Godot, as one MultiMesh',
              None, None, in_turn(lambda: runner.draw('ours', 0),
                                  lambda: runner.godot('draw-multimesh', 'cubes-10000.tscn', 0),
                                  like_pictures(12)))
    yield Row('characters', 'Animate and draw 1,000 skinned characters', 'Godot GLES3',
              1 / 3, 1 / 4,
              in_turn(lambda: runner.draw('playing', 0, runner.scene('characters-1000.json')),
                      lambda: runner.godot('draw-characters', 'characters-1000.txt', 0),
                      like_pictures(12, 1000)))


def list_shader_rows(runner):
    yield Row('shader-draw', 'Draw 10,000 cubes with one NAP shader', 'a bare GL loop', 1.25, 1 / 2,
              in_turn(lambda: shaders.draw(runner, 'ours'), lambda: shaders.draw(runner, 'loop'),
                      like_pictures(0.1)))
    yield Row('shader-reopen', f'Check 1,000 entities with {shaders.N_SHADERS} shaders again',
              'the same without shaders', 1.2, 1.1,
              in_turn(lambda: shaders.time_opening(runner, True),
                      lambda: shaders.time_opening(runner, False), same_count(1000)))


def list_video_rows(runner):
    yield Row('video', 'Play a frame of 1080p video, in CPU time',
              'GStreamer’s decoding and upload', 1.5, 1.2,
              in_turn(lambda: videos.play_ours(runner), lambda: videos.play_peer(runner),
                      same_count(videos.FRAMES)))


def list_module_rows(runner):
    def measure(repeats):
        samples = runner.run([runner.programs / 'bench-reload', runner.scene('flat-1000.json'),
                              repeats], desktop=True)
        return [(sample, {'value': sample['build']}) for sample in samples]

    yield Row('reload', 'From the end of a module’s build to its first frame in Play', 'the build',
              1 / 2, 1 / 4, measure)


def list_editor_rows(runner, is_wanted):
    def list_works(shape):
        if 'variants' in shape:
            return VARIANT_EDITS
        # The flat scene has no overrides to search.
        return [work for work in EDITS + LIST_WORKS + WHOLE_WORKS[shape]
                if (shape, work) != ('flat', 'search-overrides')]

    @functools.cache
    def run(shape, repeats, apart):
        works = [work for work in list_works(shape)
                 if is_wanted(f'{shape}-{work}') and (work in REWRITING_WORKS) == apart]
        try:
            scene, cast = SHAPES[shape]
            return runner.editor(cast, scene, repeats, works)
        except Failed as failure:
            return failure

    def measure(shape, work, repeats):
        samples = run(shape, repeats, work in REWRITING_WORKS)
        if isinstance(samples, Failed):
            raise samples
        ours, peer = ([sample for sample in samples if (sample['work'], sample['side']) == key]
                      for key in ((work, 'ours'), (work, 'peer')))
        if work in SLICED_WORKS:
            return [({'value': sample['longest'], 'whole': sample['value']}, {'value': FLUID})
                    for sample in ours]
        if work not in EDITS + VARIANT_EDITS:
            return [({'value': sample['value']}, {'value': FLUID}) for sample in ours]
        steps = {'undo': -1, 'hide': 0, 'pick': 0, 'select': 0, 'select-material': 0}.get(work, 1)
        for large, small in zip(ours, peer, strict=True):
            if large['effect'] != small['effect'] or large['effect']['steps'] != steps:
                raise Failed(f'the edits did {large["effect"]} and {small["effect"]}')
        return list(zip(ours, peer))

    for shape in SHAPES:
        for work in list_works(shape):
            against = (('the same at 1,000', 2, 1.5) if 'variants' in shape else
                       ('the same at 1,000', 3, 1.5) if work in EDITS else
                       ('a budget', 1, 1 / 6) if work in LIST_WORKS else ('a budget', None, None))
            words = f'{work.capitalize()}, 100,000 {shape}'.replace('-', ' ')
            yield Row(f'{shape}-{work}', words, *against, functools.partial(measure, shape, work))


def list_growth_rows(runner):
    def measure(sample, repeats):
        pairs = []
        for _ in range(min(repeats, 3)):
            each = {size: sample(size)['value'] / size for size in GROWTH_SIZES}
            pairs.append(({'value': each[1000000], 'middle': each[100000]}, {'value': each[10000]}))
        return pairs

    for name, words, unit, sample in (
            ('load', 'Load distinct entities', 's',
             lambda size: runner.engine('load', f'bare-{size}.json')),
            ('instantiate', 'Instantiate', 's',
             lambda size: runner.engine('instantiate', f'nested-{size}.json')),
            ('memory', 'Memory', 'B', lambda size: runner.engine('memory', f'nested-{size}.json')),
            ('frame', 'One frame', 's',
             lambda size: runner.engine('frame', f'turning-{size}.json', 15, 1)),
            ('spawn', 'Spawn and kill', 's',
             lambda size: runner.engine('spawn', 'yard-100.json', size)),
            ('collect', 'Make the draw list, and pick', 's',
             lambda size: runner.engine('collect', f'nested-{size}.json'))):
        # A million instances outgrow the caches that hold 10,000, which may cost up to twice.
        yield Row(f'growth-{name}', f'{words}: for each of 1,000,000', 'for each of 10,000',
                  2, 1.25, functools.partial(measure, sample), unit)


def list_physics_rows(runner):
    def measure(work, repeats):
        program = runner.programs / 'bench-physics'
        if not program.exists():
            raise Missing('Bullet is not installed')
        pairs = [runner.run([program, work]) for _ in range(repeats)]
        for ours, peer in pairs:
            if not math.isclose(ours['sums'][0], peer['sums'][0], rel_tol=0.01):
                raise Failed(f'the heights add up to {ours["sums"][0]} and {peer["sums"][0]}')
        return pairs

    yield Row('physics-pile', 'One frame of 2,000 bodies in piles', 'a step of Bullet alone',
              1.15, 1.05, functools.partial(measure, 'pile'))
    yield Row('physics-fall', 'One frame of 2,000 bodies in the air', 'a step of Bullet alone',
              1.15, 1.05, functools.partial(measure, 'fall'))
    yield Row('physics-idle', 'One frame of 20,000 turning colliders, no body',
              'the same without colliders', 1.05, 1.02, functools.partial(measure, 'idle'))


def list_rows(runner, is_wanted):
    return [*list_file_rows(runner), *list_scene_rows(runner), *list_draw_rows(runner),
            *list_shader_rows(runner), *list_video_rows(runner), *list_module_rows(runner),
            *list_physics_rows(runner),
            *list_editor_rows(runner, is_wanted), *list_variant_rows(runner),
            *list_import_rows(runner), *list_growth_rows(runner)]
