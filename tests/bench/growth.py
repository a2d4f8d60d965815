"""How the time and memory of diorama-tool grow with files of awkward shapes, and how soon it
refuses those past a limit. Times are CPU time, less that for an empty file.

Usage: growth.py TOOL [--size N] [SHAPE…]
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

# Ten times the file may cost this much more; a quadratic step costs a hundred times.
MOST_GROWTH = 20
# Below these, a measurement is mostly noise.
LEAST_SECONDS, LEAST_MEGABYTES = 0.01, 2
REFUSAL_SECONDS, REFUSAL_MEGABYTES = 1, 256


def entity(name, components=(), children=()):
    return {'Type': 'nap::Entity', 'mID': name, 'Components': list(components),
            'Children': list(children)}


def scene(names, name='Scene'):
    return {'Type': 'nap::Scene', 'mID': name, 'Entities': [{'Entity': each} for each in names]}


def own(name, **members):
    return {'Type': 'app::Own', 'mID': name, **members}


def transform(name):
    return {'Type': 'nap::TransformComponent', 'mID': name}


def alone(*components):
    return [entity('E', components), scene(['E'])]


def chain(n, make):
    """Entities in a row, the first of which holds X."""
    names = ['X'] + [f'C{i}' for i in range(1, n)]
    return [entity(f'E{i}', make(i, names)) for i in range(n)] + [
        scene(f'E{i}' for i in range(n))]


def overridden(n):
    sets = [{'TargetComponent': f'./Leaf:{i}/X', 'TargetAttributes': [
        {'Path': 'Gain', 'Value': {'Type': 'nap::FloatInstancePropertyValue', 'mID': f'V{i}',
                                   'Value': i + 0.5}}]} for i in range(n)]
    return [entity('Leaf', [own('X', Gain=1.0)]), entity('E', children=['Leaf'] * n),
            scene([]) | {'Entities': [{'Entity': 'E', 'InstanceProperties': sets}]}]


# Each file has an object X, which the edits are aimed at.
SHAPES = {
    'entities': lambda n: chain(n, lambda i, names: [own(names[i]), transform(f'T{i}')]),
    'numbers': lambda n: alone(own('X', List=[i + 0.5 for i in range(n * 10)])),
    'members': lambda n: alone(own('X', **{f'M{i}': f'text {i}' for i in range(n)})),
    'stock-members': lambda n: alone(transform('X') | {f'M{i}': i for i in range(n)}),
    'link-array': lambda n: [own(f'R{i}') for i in range(n)] + alone(
        own('X', List=[f'R{i}' for i in range(n)])),
    'uses': lambda n: [own('X')] + alone(own('User', List=['X'] * n)),
    'children': lambda n: [entity('X'), entity('Leaf'), entity('E', children=['X', 'Leaf'] * n),
                           scene(['E'])],
    'components': lambda n: alone(own('X'), *(own(f'C{i}', Peer='./X') for i in range(n))),
    'stock-components': lambda n: alone(*(
        {'Type': 'nap::RotateComponent', 'mID': f'C{i}', 'Properties': {}} for i in range(n)),
        transform('X')),
    'resource-chain': lambda n: [own(f'R{i}', Next=f'R{i + 1}' if i + 1 < n else 'X')
                                 for i in range(n)] + [own('X')],
    'component-chain': lambda n: chain(n, lambda i, names: [
        own(names[i], Next=f'../E{(i + 1) % n}/{names[(i + 1) % n]}')]),
    'entity-chain': lambda n: chain(n, lambda i, names: [own(names[i]), transform(f'T{i}'), {
        'Type': 'dio::LookAtComponent', 'mID': f'L{i}', 'Target': f'E{(i + 1) % n}'}]),
    'overrides': overridden,
    'group': lambda n: [{'Type': 'nap::ResourceGroup', 'mID': 'G',
                         'Members': [own('X')] + [own(f'R{i}') for i in range(n)]}],
    'types': lambda n: [own('X')] + [own(f'R{i}') | {'Type': f'app::T{i}'} for i in range(n)],
    'errors': lambda n: [own('X'), entity('E', children=[f'Gone{i}' for i in range(n)])],
    'twins': lambda n: [own('X')] + [own('Twin') for _ in range(n)],
}
COMMANDS = {
    'check': ['check'],
    'dump': ['dump'],
    'edit': ['edit', '-o', 'out.json', 'set', 'X', 'Note', '1', 'duplicate', 'X', 'Copy',
             'rename', 'X', 'Y', 'delete', 'Y'],
}


def nest(n_levels, n_children):
    return [entity(f'E{i}', children=[f'E{i + 1}'] * n_children) for i in range(n_levels)] + [
        entity(f'E{n_levels}'), scene(['E0'])]


def write(path, objects):
    with open(path, 'w') as file:
        json.dump({'Objects': objects}, file)


LIMITS = {
    'file-size': lambda path: os.truncate(path, 513 << 20),
    'json-depth': lambda path: path.write_text('{"Objects": ' + '[' * 10_000_000),
    'entity-depth': lambda path: write(path, nest(20_000, 1)),
    'instances': lambda path: write(path, nest(30, 2)),
}


def measure(tool, path, words):
    """Seconds, megabytes, and what it printed to standard error."""
    usage = path.with_name('usage')
    with open(path.with_name('errors'), 'w+') as errors:
        # A child of Python would count Python's own memory.
        process = subprocess.Popen(
            ['time', '-q', '-o', usage, '-f', '%M', tool, words[0], path.name, *words[1:]],
            cwd=path.parent, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, used = os.wait4(process.pid, 0)
        errors.seek(0)
        said = errors.read(2000)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f'{words[0]} crashed: {said}')
    return used.ru_utime + used.ru_stime, int(usage.read_text()) / 1000, said


def grow(tool, path, shape, size):
    results = []
    for objects in [], SHAPES[shape](size), SHAPES[shape](size * 10):
        write(path, objects)
        results.append({name: measure(tool, path, words) for name, words in COMMANDS.items()})
    cells, linear = [], True
    for name in COMMANDS:
        empty, small, large = (result[name] for result in results)
        ratios = [(large[i] - empty[i]) / max(small[i] - empty[i], least)
                  for i, least in enumerate((LEAST_SECONDS, LEAST_MEGABYTES))]
        linear &= max(ratios) <= MOST_GROWTH
        cells.append(f'{large[0]:.2f} s ({ratios[0]:.0f}×), {large[1]:.0f} MB ({ratios[1]:.0f}×)')
    return cells, linear


def refuse(tool, path, limit):
    LIMITS[limit](path)
    results = [measure(tool, path, [name]) for name in ('check', 'dump')]
    cells = [f'{seconds:.2f} s, {megabytes:.0f} MB' for seconds, megabytes, _ in results]
    return [*cells, ''], all(
        seconds < REFUSAL_SECONDS and megabytes < REFUSAL_MEGABYTES and 'limit' in said
        for seconds, megabytes, said in results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('tool', type=Path)
    parser.add_argument('--size', type=int, default=10_000, help='items in the smaller file')
    parser.add_argument('shapes', nargs='*', default=[*SHAPES, *LIMITS])
    arguments = parser.parse_intermixed_args()
    tool, all_met = arguments.tool.resolve(), True
    print('| File | check | dump | edit | |\n|---|---|---|---|---|')
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / 'scene.json'
        path.touch()
        for name in arguments.shapes:
            cells, met = (refuse(tool, path, name) if name in LIMITS
                          else grow(tool, path, name, arguments.size))
            print('|', ' | '.join([name, *cells, '' if met else 'too much']), '|', flush=True)
            all_met &= met
    return 0 if all_met else 1


if __name__ == '__main__':
    sys.exit(main())
