"""Finds the programs and the peers, makes the scenes, and takes single samples."""
import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import scenes
import sources

HERE = Path(__file__).resolve().parent
# What our programs ask of the allocator, which the peer gets too.
KEEP_FREED_MEMORY = {'MALLOC_MMAP_THRESHOLD_': str(32 << 20),
                     'MALLOC_TRIM_THRESHOLD_': str(64 << 20)}
LONGEST_SAMPLE = 1800  # Seconds.


class Missing(Exception):
    """A peer is not installed."""


class Failed(Exception):
    """A side failed, or the two did different work."""


def say(text):
    print(text, file=sys.stderr, flush=True)


class Runner:
    def __init__(self, build, clock):
        self.programs = build / 'tests/bench'
        self.tool = build / 'bin/diorama-tool'
        self.home = build / 'bench'
        makers = [(HERE / name).read_bytes() for name in ('scenes.py', 'characters.py')]
        recipe = hashlib.sha256(b''.join(makers)).hexdigest()[:8]
        self.folder = self.home / f'scenes-{recipe}'
        for outdated in set(self.home.glob('scenes-*')) - {self.folder}:
            shutil.rmtree(outdated)
        shutil.copytree(HERE / 'peers/godot', self.folder, dirs_exist_ok=True)
        self.environment = dict(os.environ, BENCH_CLOCK=clock, GSETTINGS_BACKEND='memory',
                                GSETTINGS_SCHEMA_DIR=str(build / 'data'), LC_ALL='C.UTF-8',
                                LANGUAGE='C')
        for name in ('DATA', 'CONFIG', 'STATE', 'CACHE'):
            self.environment[f'XDG_{name}_HOME'] = str(self.home / 'user')
        self.facts = {}
        self.sources = set()

    def scene(self, name):
        path = self.folder / name
        done = path.with_name(name + '.done')
        if not done.exists():
            say(f'Generating {name}')
            scenes.write(path, self.tool)
            done.touch()
        return path

    def run(self, command, desktop=False, **variables):
        """The JSON objects that the command prints."""
        if desktop:
            command = [HERE.parent / 'ui/with-desktop.sh', *command]
        result = subprocess.run([str(word) for word in command], env=self.environment | variables,
                                capture_output=True, text=True, timeout=LONGEST_SAMPLE)
        samples = [json.loads(line) for line in result.stdout.splitlines() if line[:1] == '{']
        if result.returncode != 0 or not samples:
            raise Failed(f'{Path(command[desktop]).name} ended with {result.returncode}: '
                         f'{result.stderr.strip()[-400:]}')
        return samples

    def engine(self, work, scene, *arguments):
        return self.run([self.programs / 'bench-engine', work, self.scene(scene), *arguments])[0]

    def engine_on_one_core(self, work, scene):
        return self.run(['taskset', '--cpu-list', min(os.sched_getaffinity(0)),
                         self.programs / 'bench-engine', work, self.scene(scene)])[0]

    def source(self, work, n_files):
        folder = self.home / f'source-{n_files}'
        if folder not in self.sources:
            sources.write(folder, n_files)
            self.sources.add(folder)
        catalog = [HERE.parents[1] / 'engine/types/nap-types.json'] if work == 'learn' else []
        return self.run([self.programs / 'bench-source', work, folder, *catalog])[0]

    def draw(self, side, samples, path=None):
        picture = self.folder / f'{side}.ppm'
        sample = self.run([self.programs / 'bench-draw', side,
                           path or self.scene('cubes-10000.json'), samples, picture])[0]
        self.facts['gl'] = sample['gl']
        return sample | {'picture': picture}

    def editor(self, shape, scene, repeats, works):
        return self.run([self.programs / 'bench-editor', shape, self.scene(f'{scene}-1000.json'),
                         self.scene(f'{scene}-100000.json'), repeats, *works], desktop=True)

    def godot(self, work, scene, *arguments):
        draws = work.startswith('draw')
        program = 'godot3' if draws else 'godot3-server'
        if shutil.which(program) is None:
            raise Missing(f'{program} is not installed')
        if 'godot' not in self.facts:
            version = subprocess.run([program, '--version'], capture_output=True, text=True)
            self.facts['godot'] = version.stdout.strip()
        picture = self.folder / 'godot.png'
        words = [work, f'res://{self.scene(scene).name}', *arguments, picture]
        sample = self.run([program, '--path', self.folder, '--audio-driver', 'Dummy',
                           '--fixed-fps', 60, '--script', 'res://peer.gd'], desktop=draws,
                          BENCH_ARGUMENTS='\n'.join(map(str, words)),
                          **(KEEP_FREED_MEMORY if draws else {}))[0]
        return sample | {'picture': picture} if draws else sample

    def find_entt(self):
        """Its include folder. It is fetched from conda-forge if micromamba is at hand."""
        own = self.home / 'entt'
        prefixes = [os.environ.get('ENTT_PREFIX'), os.environ.get('CONDA_PREFIX'), own,
                    '/usr/local', '/usr']
        for prefix in filter(None, prefixes):
            if (Path(prefix) / 'include/entt/entt.hpp').exists():
                return Path(prefix) / 'include'
        if shutil.which('micromamba') is not None and subprocess.run(
                ['micromamba', 'create', '-q', '-y', '-p', own, '-c', 'conda-forge', 'entt'],
                stdout=sys.stderr).returncode == 0:
            return own / 'include'
        raise Missing('EnTT is not installed; set ENTT_PREFIX, or install micromamba')

    def entt(self, scene, frames):
        program, source = self.home / 'bench-entt', HERE / 'peers/entt.cpp'
        if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
            if shutil.which('g++') is None:
                raise Missing('g++ is not installed')
            if subprocess.run(['g++', '-std=c++20', '-O3', '-DNDEBUG', f'-I{self.find_entt()}',
                               source, '-o', program]).returncode != 0:
                raise Failed('the EnTT peer does not compile')
        return self.run([program, self.scene(scene), frames])[0]
