"""A crowd of walking characters, described once, and written for Diorama and Godot."""
import json
import math
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / 'data/examples/generate'))
from gltf import Surface  # noqa: E402
from skinning import KEYS, Clip, Figure, Joint, Vertex, swing, write_figure  # noqa: E402

SIDES, RINGS_A_JOINT, COLUMNS = 8, 3, 50
# Each is a tube along a chain of joints: its parent joint, its ends, its joints and its radius.
LIMBS = {'Spine': (None, (0, 1.8), (0, 3.8), 4, 0.42),
         'LeftArm': (2, (-0.4, 3.2), (-1.1, 1.7), 3, 0.2),
         'RightArm': (2, (0.4, 3.2), (1.1, 1.7), 3, 0.2),
         'LeftLeg': (0, (-0.25, 1.9), (-0.45, 0), 3, 0.24),
         'RightLeg': (0, (0.25, 1.9), (0.45, 0), 3, 0.24)}


def make_tube(start, end, chain, radius):
    """`chain` has each joint with its place along the tube. All within two joints have weight."""
    length = math.dist(start, end)
    across = ((end[1] - start[1]) / length, (start[0] - end[0]) / length)
    n_joints = max(place for _, place in chain) + 1
    n_rings = RINGS_A_JOINT * n_joints

    def vertex(ring, side):
        share, angle = ring / n_rings, math.tau * (side % SIDES) / SIDES
        normal = (across[0] * math.cos(angle), across[1] * math.cos(angle), -math.sin(angle))
        centre = (*(a + (b - a) * share for a, b in zip(start, end)), 0)
        pulls = [(joint, (2 - abs(share * n_joints - place - 0.5)) ** 3) for joint, place in chain]
        total = sum(pull for _, pull in pulls if pull > 0)
        return Vertex(tuple(c + radius * n for c, n in zip(centre, normal)), normal,
                      tuple((joint, pull / total) for joint, pull in pulls if pull > 0))

    return [vertex(ring + up, side + along) for ring in range(n_rings) for side in range(SIDES)
            for up, along in ((0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0))]


def make_figure():
    """16 joints that all turn, and 768 triangles whose vertices have up to four weights."""
    joints, corners = [], []
    for name, (parent, start, end, count, radius) in LIMBS.items():
        chain = [] if parent is None else [(parent, -1)]
        for place in range(count):
            at = (*(a + (b - a) * place / count for a, b in zip(start, end)), 0)
            joints.append(Joint(f'{name}{place}', at, chain[-1][0] if chain else None))
            chain.append((len(joints) - 1, place))
        corners += make_tube(start, end, chain, radius)

    def make_swing(index):
        reach = 5 if index < 4 else 22
        return lambda share: reach * math.sin(math.tau * share + (index - 4) // 3 * math.pi)

    walk = Clip('Walk', 1.0, {index: make_swing(index) for index in range(len(joints))},
                {0: lambda share: 0.1 * math.cos(2 * math.tau * share)})
    return Figure('Walker', Surface('Paint', 'cc804d', 0.8), joints, corners, [walk])


def list_walkers(count):
    """The position and the phase of each."""
    return [(((i % COLUMNS - 24.5) * 2.9, (i // COLUMNS - 10) * 4.1, 0.0), round(i * 0.618 % 1, 3))
            for i in range(count)]


def write_diorama(path, count, tool, sun, describe_entry):
    write_figure(path.with_name('walker.glb'), make_figure())
    scene = {'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [{'Entity': sun['mID']}]}
    path.write_text(json.dumps({'Objects': [sun, scene]}))
    subprocess.run([tool, 'edit', path, 'import', path.with_name('walker.glb'), '/'], check=True)
    objects = json.loads(path.read_text())['Objects']
    [entries] = [one['Entities'] for one in objects if one['Type'] == 'nap::Scene']
    entries.pop()
    for index, (position, phase) in enumerate(list_walkers(count)):
        entries.append(describe_entry(index, position))
        entries[-1]['InstanceProperties'].append({
            'TargetComponent': './WalkerAnimator', 'TargetAttributes': [
                {'Path': name, 'Value': {'Type': f'nap::{kind}InstancePropertyValue',
                                         'mID': f'{name}{index}', 'Value': value}}
                for name, kind, value in (('Clip', 'String', 'Walk'), ('Phase', 'Float', phase))]})
    path.write_text(json.dumps({'Objects': objects}))


def write_godot(path, count):
    """Godot imports models only in its editor, so peer.gd builds the character from this."""
    figure = make_figure()
    vertices, indices = figure.index_vertices()
    [clip] = figure.clips
    shares = [key / (KEYS - 1) for key in range(KEYS)]
    path.write_text(json.dumps({
        'vertices': [{'position': one.position, 'normal': one.normal,
                      'weights': [*one.weights, *[(0, 0)] * 3][:4]} for one in vertices],
        'indices': indices,
        'joints': [{'name': joint.name, 'parent': -1 if joint.parent is None else joint.parent,
                    'rest': figure.locate(index),
                    'keys': [{'time': share, 'rotation': swing(clip.swings[index](share)),
                              'lift': clip.lifts.get(index, lambda _: 0)(share)}
                             for share in shares]}
                   for index, joint in enumerate(figure.joints)],
        'walkers': list_walkers(count)}))
