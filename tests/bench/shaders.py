"""Scenes with NAP's shaders, and the time that opening one takes."""
import json
from pathlib import Path
from typing import Any

import models

# Both NAP and GL 3.3 take this text, after a version line of their own.
VERTEX = '''
layout (std140) uniform nap { mat4 projectionMatrix, viewMatrix, modelMatrix, normalMatrix; } mvp;
in vec3 in_Position, in_Normals;
out vec3 normal;
void main () {
  gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4 (in_Position, 1.0);
  normal = mat3 (mvp.normalMatrix) * in_Normals;
}
'''
FRAGMENT = '''
in vec3 normal;
out vec4 result;
void main () { result = vec4 (0.5 + 0.5 * normalize (normal), 1.0); }
'''
LIT_FRAGMENT = '''
#include "maxlights.glslinc"
#include "blinnphongutils.glslinc"
#include "noise.glslinc"
uniform light { Light lights[MAX_LIGHTS]; uint count; } lit;
uniform UBO { vec3 diffuse; float shininess; } ubo;
in vec3 normal;
out vec4 result;
void main () {
  BlinnPhongMaterial material = { vec3 (0), ubo.diffuse, vec3 (1), ubo.shininess };
  result = vec4 (computeLights (lit.lights, lit.count, material, vec3 (0), normal, normal), 1);
  result += simplexd (normal * NUMBER);
}
'''
N_SHADERS = 12


def describe(folder: Path, name: str, fragment: str) -> list[dict[str, Any]]:
    for suffix, text in (('vert', VERTEX), ('frag', fragment)):
        (folder / f'{name}.{suffix}').write_text('#version 450 core' + text)
    return [{'Type': 'nap::ShaderFromFile', 'mID': f'{name}Shader', 'VertShader': f'{name}.vert',
             'FragShader': f'{name}.frag'},
            {'Type': 'nap::Material', 'mID': name, 'Shader': f'{name}Shader'}]


def write_shaded(plain: Path, name: str, materials: list[dict[str, Any]]) -> Path:
    """A copy of a scene whose meshes take turns with these materials."""
    objects = json.loads(plain.read_text())['Objects']
    names = [one['mID'] for one in materials if one['Type'].endswith('Material')]
    renderers = [part for one in objects for part in one.get('Components', []) if 'Mesh' in part]
    for index, part in enumerate(renderers):
        part['MaterialInstance'] = {'Material': names[index % len(names)]}
    path = plain.with_name(name)
    path.write_text(json.dumps({'Objects': materials + objects}))
    return path


def draw(runner: Any, side: str) -> dict[str, Any]:
    path = write_shaded(runner.scene('cubes-10000.json'), 'shaded.json',
                        describe(runner.folder, 'Own', FRAGMENT))
    sample: dict[str, Any] = runner.draw(side, 0, path)
    return sample


def time_opening(runner: Any, with_shaders: bool) -> dict[str, Any]:
    materials = [one for index in range(N_SHADERS) for one in describe(
        runner.folder, f'Lit{index}', LIT_FRAGMENT.replace('NUMBER', str(index)))]
    plain = [{'Type': 'dio::Material', 'mID': f'Lit{index}'} for index in range(N_SHADERS)]
    path = write_shaded(runner.scene('distinct-1000.json'), 'opened.json',
                        materials if with_shaders else plain)
    # The first run fills the cache.
    times = [models.run_timed(runner, runner.tool, 'check', '--strict', path)[0] for _ in range(6)]
    return {'value': sorted(times[1:])[2], 'count': 1000}
