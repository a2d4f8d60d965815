"""A terrain of a million triangles, and the time that importing it takes."""
import json
import math
import re
import resource
import shutil
import struct
import subprocess
import time
from array import array

from runner import Failed, Missing, say

COLUMNS, ROWS = 1000, 500
TRIANGLES = 2 * COLUMNS * ROWS


def list_vertices():
    """The position, the normal and the texture coordinates of each."""
    for row in range(ROWS + 1):
        for column in range(COLUMNS + 1):
            x, z = column / 10, row / 10
            normal = (-math.cos(x) * math.cos(z), 1, math.sin(x) * math.sin(z))
            length = math.hypot(*normal)
            yield (x, math.sin(x) * math.cos(z), z, *(axis / length for axis in normal),
                   column / COLUMNS, row / ROWS)


def list_triangles():
    for row in range(ROWS):
        for near in range(row * (COLUMNS + 1), row * (COLUMNS + 1) + COLUMNS):
            far = near + COLUMNS + 1
            yield from ((near, far, near + 1), (near + 1, far, far + 1))


def make_obj():
    lines = ['v %.5f %.5f %.5f\nvn %.4f %.4f %.4f\nvt %.4f %.4f' % each for each in list_vertices()]
    lines += ['f ' + ' '.join('{0}/{0}/{0}'.format(corner + 1) for corner in corners)
              for corners in list_triangles()]
    return '\n'.join(lines).encode() + b'\n'


def make_glb():
    vertices = array('f', (number for each in list_vertices() for number in each)).tobytes()
    indices = array('I', (corner for each in list_triangles() for corner in each)).tobytes()
    accessors = [{'bufferView': 0, 'byteOffset': offset, 'componentType': 5126, 'type': kind,
                  'count': len(vertices) // 32}
                 for offset, kind in ((0, 'VEC3'), (12, 'VEC3'), (24, 'VEC2'))]
    accessors[0] |= {'min': [0, -1, 0], 'max': [COLUMNS / 10, 1, ROWS / 10]}
    text = json.dumps({
        'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],
        'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2},
                                    'indices': 3}]}],
        'accessors': [*accessors, {'bufferView': 1, 'componentType': 5125, 'type': 'SCALAR',
                                   'count': 3 * TRIANGLES}],
        'bufferViews': [{'buffer': 0, 'byteLength': len(vertices), 'byteStride': 32},
                        {'buffer': 0, 'byteOffset': len(vertices), 'byteLength': len(indices)}],
        'buffers': [{'byteLength': len(vertices + indices)}]}).encode()
    chunks = b''.join(struct.pack('<I4s', len(data), kind) + data for kind, data in (
        (b'JSON', text + b' ' * (-len(text) % 4)), (b'BIN', vertices + indices)))
    return struct.pack('<4sII', b'glTF', 2, 12 + len(chunks)) + chunks


def find_model(runner, name):
    path = runner.folder / name
    if not path.exists():
        say(f'Generating {name}')
        path.write_bytes(make_obj() if path.suffix == '.obj' else make_glb())
    return path


def run_timed(runner, *command):
    """The seconds that a whole process takes, with its children, and what it prints."""
    def read_clock():
        if runner.environment['BENCH_CLOCK'] == 'cpu':
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        return time.perf_counter()

    start = read_clock()
    result = subprocess.run(command, env=runner.environment, capture_output=True, text=True)
    if result.returncode != 0:
        raise Failed(f'{command[0]} ended with {result.returncode}: {result.stderr[-400:]}')
    return read_clock() - start, result.stdout


def time_import(runner, name):
    scene = runner.folder / 'imported.json'
    scene.write_text('{"Objects": [{"Type": "nap::Scene", "mID": "Scene", "Entities": []}]}')
    seconds, _ = run_timed(runner, runner.tool, 'edit', scene, 'import', find_model(runner, name),
                           '/')
    _, stats = run_timed(runner, runner.tool, 'render', scene, '-o', scene.with_suffix('.png'),
                         '--size', '16x16', '--stats')
    return {'value': seconds, 'count': json.loads(stats)['triangles']}


def time_assimp(runner, name):
    if shutil.which('assimp') is None:
        raise Missing('assimp is not installed')
    seconds, text = run_timed(runner, 'assimp', 'info', find_model(runner, name))
    return {'value': seconds, 'count': int(re.findall(r'^Faces:\s*(\d+)', text, re.MULTILINE)[0])}
