"""The generated scenes. Each is described once, and written for Diorama, Godot and EnTT."""
import gc
import itertools
import json
import math
import random
import struct
import subprocess
from dataclasses import dataclass, field

import characters
import timelines

BLOCK = 1000  # Entities that stand together. The editor's view shows the first block only.


def single(number):
    """As Napkin writes a float: widened to a double."""
    return struct.unpack('f', struct.pack('f', number))[0]


@dataclass(eq=False)
class Template:
    name: str
    position: tuple = (0.0, 0.0, 0.0)
    degrees: tuple = (0.0, 0.0, 0.0)
    scale: float = 1.0
    drawn: bool = True
    speed: float = 0.0  # Turns a second about AXIS.
    children: list = field(default_factory=list)  # A template and its position here, or None.


AXIS = (0.0, 1.0, 0.0)


def make_tree(speed=0.0, drawn=True):
    """Ten entities: a trunk, three boughs, and two leaves on each."""
    def part(name, number, position, children=()):
        return Template(name, position, (10.0 * number, 25.0 * number, 0.0), 0.8, drawn,
                        speed * (1 + number / 10), [(child, None) for child in children])

    boughs = [part(f'Bough{i}', 1 + i, (i - 1.0, 1.5, 0.0),
                   [part(f'Leaf{i}{j}', 4 + 2 * i + j, (0.0, 1.0, j - 0.5)) for j in range(2)])
              for i in range(3)]
    return part('Tree', 0, (0.0, 0.0, 0.0), boughs)


def on_grid(index, columns, gap):
    return (gap * (index % columns), 0.0, gap * (index // columns))


def make_distinct(count, drawn=True):
    """As many templates as entities, each listed by the scene."""
    rng = random.Random(1)
    entries = []
    for i in range(count):
        x, _, z = on_grid(i % BLOCK, 40, 2.0)
        position = (single(x + 500 * (i // BLOCK) + rng.random() / 4), single(rng.random()),
                    single(z + rng.random() / 4))
        entries.append((Template(f'Thing{i}', position, (0.0, single(360 * rng.random()), 0.0),
                                 drawn=drawn), None))
    return entries


def make_nested(count):
    """Rows of a thousand, which place their trees by overrides. Only the first has signs."""
    tree = make_tree()

    def row(name, extra):
        trees = [(tree, on_grid(i, 12, 6.0)) for i in range(99)]
        return Template(name, drawn=False, children=trees + [(extra, None)] * 9)

    first, other = row('FirstRow', Template('Sign')), row('Row', Template('Post'))
    return [(other if i else first, (500.0 * i, 0.0, 0.0)) for i in range(count // BLOCK)]


def make_copies(count):
    """One template, placed by an override in each entry, after a few signs."""
    sign, cube = Template('Sign'), Template('Cube')
    return [(sign, None)] * 9 + [(cube, thing.position) for thing, _ in make_distinct(count)[9:]]


def make_forest(count, speed):
    tree = make_tree(speed, drawn=False)
    return [(tree, on_grid(i, 100, 4.0)) for i in range(count // 10)]


def make_cubes():
    cube = Template('Cube', degrees=(20.0, 30.0, 0.0), scale=0.6)
    return [(cube, (i % 125 - 62.0, i // 125 - 39.5, 0.0)) for i in range(10000)]


def make_yard():
    """A hundred parents to spawn under, since Godot's time grows with a node's siblings."""
    pen = Template('Pen', drawn=False)
    return [(pen, on_grid(i, 10, 100.0)) for i in range(100)]


def list_templates(entries, found=None):
    """As the keys of a dictionary, children before their parents."""
    found = {} if found is None else found
    for template, _ in entries:
        if template not in found:
            list_templates(template.children, found)
            found[template] = None
    return found


def to_quaternion(degrees):
    (sx, cx), (sy, cy), (sz, cz) = [(math.sin(h), math.cos(h))
                                    for h in (math.radians(d) / 2 for d in degrees)]
    return (sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz)


def vector(axes):
    return {'x': axes[0], 'y': axes[1], 'z': axes[2]}


def override_position(target, name, position):
    value = {'Type': 'nap::Vec3InstancePropertyValue', 'mID': name, 'Value': vector(position)}
    return {'TargetComponent': target,
            'TargetAttributes': [{'Path': 'Properties/Translate', 'Value': value}]}


def describe_entity(template):
    name = template.name
    components = [{'Type': 'nap::TransformComponent', 'mID': f'{name}Transform', 'Properties': {
        'Translate': vector(template.position), 'Rotate': vector(template.degrees),
        'Scale': vector((1.0, 1.0, 1.0)), 'UniformScale': template.scale}}]
    if template.drawn:
        components.append({'Type': 'nap::RenderableMeshComponent', 'mID': f'{name}Look',
                           'Visible': True, 'Mesh': 'Box',
                           'MaterialInstance': {'Material': 'Paint'}})
    if template.speed:
        components.append({'Type': 'nap::RotateComponent', 'mID': f'{name}Spin',
                           'Properties': {'Axis': vector(AXIS), 'Speed': template.speed}})
    entity = {'Type': 'nap::Entity', 'mID': name, 'Components': components,
              'Children': [child.name for child, _ in template.children]}
    seen = {}
    for i, (child, position) in enumerate(template.children):
        seen[child] = seen.get(child, -1) + 1
        if position is not None:
            entity.setdefault('InstanceProperties', []).append(override_position(
                f'./{child.name}:{seen[child]}/{child.name}Transform', f'{name}Place{i}', position))
    return entity


def describe_entry(index, template, position):
    overrides = [] if position is None else [
        override_position(f'./{template.name}Transform', f'Place{index}', position)]
    return {'Entity': template.name, 'InstanceProperties': overrides}


def describe_sun():
    sun = describe_entity(Template('Sun', degrees=(-40.0, -25.0, 0.0), drawn=False))
    black = {'Values': [0.0, 0.0, 0.0]}
    sun['Components'] += [
        {'Type': 'nap::DirectionalLightComponent', 'mID': 'SunLight', 'CastShadows': False},
        {'Type': 'dio::EnvironmentComponent', 'mID': 'Night', 'SkyColor': black,
         'HorizonColor': black, 'GroundColor': black, 'AmbientIntensity': 0.1}]
    return sun


def list_resources():
    yield {'Type': 'nap::BoxMesh', 'mID': 'Box'}
    yield {'Type': 'dio::Material', 'mID': 'Paint', 'Roughness': 0.8,
           'BaseColor': {'Values': [0.8, 0.5, 0.3, 1.0]}}


def list_objects(entries, lit, borrowed):
    if not borrowed:
        yield from list_resources()
    templates = [Template('Bullet'), *list_templates(entries)]
    yield from (describe_entity(template) for template in templates if template not in borrowed)
    listed = [describe_entry(i, *entry) for i, entry in enumerate(entries)]
    if lit:
        yield describe_sun()
        # Most real files have a warning, whose line the editor has to keep track of.
        yield {'Type': 'app::Unknown', 'mID': 'Stranger'}
        listed.append({'Entity': 'Sun', 'InstanceProperties': []})
    yield {'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': listed}


def describe_variants(template):
    """The same entity, as a variant that sets the size, of one that sets the turn, of one that
    adds what is drawn."""
    name, entity = template.name, describe_entity(template)
    transform, *others = entity['Components']
    numbers = transform['Properties']

    def override(path, kind, value):
        held = {'Type': f'nap::{kind}InstancePropertyValue', 'mID': name + path, 'Value': value}
        return [{'TargetComponent': f'./{name}Transform',
                 'TargetAttributes': [{'Path': f'Properties/{path}', 'Value': held}]}]

    plain = transform | {'Properties': {'Translate': numbers['Translate']}}
    yield entity | {'mID': f'{name}Base', 'Components': [plain]}
    yield {'Type': 'dio::Variant', 'mID': f'{name}Drawn', 'Base': f'{name}Base',
           'Components': others}
    yield {'Type': 'dio::Variant', 'mID': f'{name}Turned', 'Base': f'{name}Drawn',
           'InstanceProperties': override('Rotate', 'Vec3', numbers['Rotate'])}
    yield {'Type': 'dio::Variant', 'mID': name, 'Base': f'{name}Turned',
           'InstanceProperties': override('UniformScale', 'Float', numbers['UniformScale'])}


def write_library(path, entries, name, tool):
    """Puts a template, and all below it, into a library beside `path`. Returns those templates,
    and the objects by which a scene uses them."""
    [top] = [template for template in list_templates(entries) if template.name == name]
    templates = list_templates([(top, None)])
    library = path.with_name(f'{path.stem}-library.json')
    variants = [one for template in templates for one in describe_variants(template)]
    library.write_text(json.dumps({'Objects': [*list_resources(), *variants]}))
    path.write_text('{"Objects": [{"Type": "nap::Scene", "mID": "Scene"}]}')
    subprocess.run([tool, 'edit', path, 'use', library, name, '/'], check=True)
    written = json.loads(path.read_text())['Objects']
    return templates, [one for one in written if one['Type'] != 'nap::Scene']


def write_diorama(path, entries, lit, indented, borrowed=(), libraries=()):
    objects = itertools.chain(libraries, list_objects(entries, lit, borrowed))
    if indented:
        path.write_text(json.dumps({'Objects': list(objects)}, indent=2))
    else:
        encode = json.JSONEncoder(separators=(',', ':'), check_circular=False).encode
        path.write_text('{"Objects":[\n' + ',\n'.join(map(encode, objects)) + '\n]}')


def spell_transform(template, position):
    x, y, z, w = to_quaternion(template.degrees)
    rows = (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w),
            2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w),
            2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y))
    numbers = [number * template.scale for number in rows] + list(position or template.position)
    return 'transform = Transform( ' + ', '.join(f'{number:.7g}' for number in numbers) + ' )'


def write_godot(path, children, root=Template('Scene', drawn=False)):
    """A template that is placed by an override is a scene of its own, as in a Godot project."""
    packed = {}
    nodes = []

    def add(template, position, name, parent):
        where = f' parent="{parent}"' if parent else ''
        if position is not None:
            number = packed.setdefault(template, len(packed) + 2)
            nodes.append(f'[node name="{name}"{where} instance=ExtResource( {number} )]')
        else:
            kind = 'MeshInstance' if template.drawn else 'Spatial'
            nodes.append(f'[node name="{name}" type="{kind}"{where}]')
        nodes.append(spell_transform(template, position))
        if position is None:
            nodes.append('mesh = ExtResource( 1 )\n' if template.drawn else '')
            below = '.' if not parent else name if parent == '.' else f'{parent}/{name}'
            for i, (child, placed) in enumerate(template.children if parent else children):
                add(child, placed, f'{child.name}_{i}', below)

    add(root, None, root.name, None)
    lines = ['[gd_scene format=2]\n', '[ext_resource path="res://box.tres" type="CubeMesh" id=1]']
    for template, number in packed.items():
        write_godot(path.with_name(f'{template.name}.tscn'), template.children, template)
        lines.append(
            f'[ext_resource path="res://{template.name}.tscn" type="PackedScene" id={number}]')
    path.write_text('\n'.join(lines + [''] + nodes) + '\n')


def write_table(path, entries):
    """A line for each entity, parents first: parent, position, rotation, scale, axis, speed."""
    lines = []

    def add(template, position, parent):
        numbers = (*(position or template.position), *to_quaternion(template.degrees),
                   template.scale, *AXIS, template.speed)
        index = len(lines)
        lines.append(f'{parent} ' + ' '.join(f'{number:.9g}' for number in numbers))
        for child, placed in template.children:
            add(child, placed, index)

    for entry in entries:
        add(*entry, -1)
    path.write_text('\n'.join(lines) + '\n')


MAKERS = {
    'distinct': make_distinct,
    'bare': lambda count: make_distinct(count, drawn=False),
    'flat': make_distinct,
    'nested': make_nested,
    'rows': make_nested,
    'copies': make_copies,
    'turning': lambda count: make_forest(count, 0.25),
    'resting': lambda count: make_forest(count, 0.0),
    'cubes': lambda count: make_cubes(),
    'yard': lambda count: make_yard(),
}


# The same instances as in a plain scene, nearly all of them through this template of a library.
VARIED = {'variants': ('copies', 'Cube'), 'variantrows': ('rows', 'Tree')}


def write_characters(path, count, tool):
    if path.suffix == '.txt':
        characters.write_godot(path, count)
    else:
        characters.write_diorama(path, count, tool, describe_sun(), lambda index, position:
                                 describe_entry(index, Template('Walker'), position))


def write(path, tool):
    """Writes the scene that a name such as nested-1000.json or .tscn or .txt stands for."""
    gc.disable()  # It would take half the time, and there are no cycles to find.
    kind, count = path.stem.split('-')
    if kind == 'characters':
        write_characters(path, int(count), tool)
        return
    if kind in ('keyed', 'scrubbed'):
        timelines.write(path, int(count),
                        int(count) if kind == 'keyed' else timelines.SCRUBBED_TRACKS)
        return
    kind, borrowed = VARIED.get(kind, (kind, None))
    entries = MAKERS[kind](int(count))
    if path.suffix == '.tscn':
        write_godot(path, entries)
    elif path.suffix == '.txt':
        write_table(path, entries)
    else:
        # A million distinct entities fit the limit on a file's size only without indentation.
        write_diorama(path, entries, kind in ('cubes', 'flat', 'rows', 'copies'),
                      kind in ('distinct', 'nested', 'rows'),
                      *(write_library(path, entries, borrowed, tool) if borrowed else ()))
