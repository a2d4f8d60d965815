"""Measures Diorama against its peers. docs/performance.md has the method."""
import argparse
import fnmatch
import json
import os
import re
import sys
from pathlib import Path
from statistics import median

from rows import list_rows
from runner import Failed, Missing, Runner, say

# Further figures of a sample, which stand in parentheses.
ASIDES = {'middle': '100,000', 'whole': 'in all'}


def compare(pairs, key):
    ratios = [ours[key] / peer[key] for ours, peer in pairs]
    return {'ours': median(ours[key] for ours, _ in pairs),
            'peer': median(peer[key] for _, peer in pairs),
            'ratio': median(ratios), 'spread': [min(ratios), max(ratios)]}


def measure(row, repeats):
    result = {'name': row.name, 'ours': None, 'peer': None, 'ratio': None, 'met': False,
              'work': row.work, 'peer_name': row.peer, 'unit': row.unit, 'must': row.must,
              'goal': row.goal}
    try:
        pairs = row.measure(repeats)
    except (Missing, Failed) as cause:
        return result | {'missing' if isinstance(cause, Missing) else 'failed': str(cause)}
    result |= compare(pairs, 'value')
    worst = result['ratio']
    if 'painted' in pairs[0][0]:
        result['painted'] = compare(pairs, 'painted')
        worst = max(worst, result['painted']['ratio'])
    for key in ASIDES:
        if key in pairs[0][0]:
            result[key] = median(ours[key] for ours, _ in pairs)
    if row.must is None:
        return result | {'met': None}
    return result | {'met': worst <= row.must, 'goal_met': worst <= row.goal}


def spell_number(number):
    return f'{number:.0f}' if number >= 100 else f'{number:.3g}' if number >= 0.01 else \
        f'{number:.6f}'.rstrip('0')


def spell(value, unit):
    scales = ((1e6, 'MB'), (1e3, 'kB'), (1, 'B')) if unit == 'B' else \
        ((1, 's'), (1e-3, 'ms'), (1e-6, 'µs'), (1e-9, 'ns'))
    scale, name = next((each for each in scales if value >= each[0]), scales[-1])
    return f'{spell_number(value / scale)} {name}'


def make_cells(result):
    must, goal, unit = result['must'], result['goal'], result['unit']
    targets = '' if must is None else f'{must:.3g} / {goal:.3g}'
    if result['ratio'] is None:
        trouble = 'missing' if 'missing' in result else 'failed'
        return [result['name'], result['work'], '', result['peer_name'], '', targets,
                f'{trouble}: ' + ' '.join(result[trouble].split())]
    ours = spell(result['ours'], unit)
    if 'painted' in result:
        ours += f' (painted {spell(result["painted"]["ours"], unit)})'
    for key, words in ASIDES.items():
        if key in result:
            ours += f' ({words}: {spell(result[key], unit)})'
    ratio = '{} ({}–{})'.format(*map(spell_number, [result['ratio'], *result['spread']]))
    verdict = '' if must is None else 'goal' if result['goal_met'] else \
        'yes' if result['met'] else 'NO'
    return [result['name'], result['work'], ours,
            f'{spell(result["peer"], unit)}, {result["peer_name"]}', ratio, targets, verdict]


def print_table(results, machine, markdown):
    heading = ['Row', 'Work', 'Ours', 'Peer', 'Ratio (spread)', 'Must / goal', 'Met']
    table = [heading] + [make_cells(result) for result in results]
    if markdown:
        table.insert(1, ['---'] * len(heading))
        print('\n'.join('| ' + ' | '.join(cells) + ' |' for cells in table))
    else:
        table = [cells[:1] + cells[2:] for cells in table]
        widths = [max(map(len, column)) for column in zip(*table)]
        print('\n'.join('  '.join(map(str.ljust, cells, widths)).rstrip() for cells in table))
    print('\n' + '; '.join(f'{key}: {value}' for key, value in machine.items()))


def describe_machine(runner, options):
    model = re.search(r'^model name\s*: (.*)$', Path('/proc/cpuinfo').read_text(), re.MULTILINE)
    machine = {'processor': model[1] if model else os.uname().machine, 'cores': os.cpu_count(),
               **runner.facts, 'clock': options.clock, 'repeats': options.repeats}
    if re.search('llvmpipe|softpipe', machine.get('gl', '')):
        machine['gl'] += ', which is software GL'
    return machine


def is_optimised(build):
    options = {option['name']: option['value'] for option in
               json.loads((build / 'meson-info/intro-buildoptions.json').read_text())}
    return options['optimization'] in ('2', '3') and options['b_sanitize'] in ('none', [])


def main():
    parser = argparse.ArgumentParser(prog='./dev bench', description=__doc__)
    parser.add_argument('build', type=Path, help=argparse.SUPPRESS)
    parser.add_argument('rows', nargs='*', metavar='ROW',
                        help='a name, or its start, or a pattern such as "*-rename"')
    parser.add_argument('--json', action='store_true', help='print one JSON object')
    parser.add_argument('--markdown', action='store_true', help='print a Markdown table')
    parser.add_argument('--list', action='store_true', help='only name the rows')
    parser.add_argument('--repeats', type=int, default=5, choices=range(1, 100), metavar='N')
    parser.add_argument('--clock', choices=('wall', 'cpu'), default='wall',
                        help='cpu is steadier on a busy machine, but adds up all threads')
    options = parser.parse_intermixed_args()
    if not is_optimised(options.build):
        parser.error(f'{options.build} is not an optimized build without sanitizers')

    def is_wanted(name):
        return any(fnmatch.fnmatch(name, pattern + '*') for pattern in options.rows or [''])

    runner = Runner(options.build.resolve(), options.clock)
    rows = [row for row in list_rows(runner, is_wanted) if is_wanted(row.name)]
    if not rows:
        parser.error('there is no such row; --list names them')
    if options.list:
        print('\n'.join(f'{row.name:26}{row.work}' for row in rows))
        return 0
    results = []
    for row in rows:
        say(f'Measuring {row.name}')
        results.append(measure(row, options.repeats))
    machine = describe_machine(runner, options)
    if options.json:
        print(json.dumps({'rows': [one for one in results if one['must'] is not None],
                          'without_target': [one for one in results if one['must'] is None],
                          'machine': machine}, indent=2))
    else:
        print_table(results, machine, options.markdown)
    return int(any('failed' in result for result in results))


if __name__ == '__main__':
    sys.exit(main())
