"""Small scenes with shaders of their own."""

from driver import entity
from stage import BASICS, pose

VERTEX = """#version 450 core
uniform nap { mat4 projectionMatrix, viewMatrix, modelMatrix; } mvp;
in vec3 in_Position;
in vec3 in_UV0;
out vec3 uv;
void main() {
    uv = in_UV0;
    gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4(in_Position, 1.0);
}
"""
DECLARATIONS = """struct Lamp { vec3 tint; };
layout(constant_id = 0) const uint STEPS = 3;
uniform UBO { vec3 color; float gain, time; Lamp lamps[2]; float weights[4]; mat4 warp; } ubo;
uniform sampler2D paper;
"""


def fragment(color, declarations=""):
    return (f"#version 450 core\n{declarations}\nin vec3 uv;\nout vec4 result;\n"
            f"void main() {{ result = vec4({color}, 1.0); }}\n")


FILES = {
    "own.vert": VERTEX,
    "own.frag": fragment("ubo.color + vec3(0, ubo.gain, ubo.weights[1] * STEPS * ubo.time)"
                         " + ubo.warp[3].xyz"
                         " + texture(paper, uv.xy).rgb * ubo.lamps[1].tint", DECLARATIONS),
}


def shader(name, stem):
    return {"Type": "nap::ShaderFromFile", "mID": name, "VertShader": "own.vert",
            "FragShader": f"{stem}.frag"}


def uniform(kind, name, value):
    return {"Type": f"nap::Uniform{kind}", "mID": f"U{name}", "Name": name, "Value": value}


def material(name, shader_name, *uniforms):
    block = {"Type": "nap::UniformStruct", "mID": f"{name}UBO", "Name": "UBO",
             "Uniforms": list(uniforms)}
    return {"Type": "nap::Material", "mID": name, "Shader": shader_name,
            "Uniforms": [block] if uniforms else []}


def wall(name):
    return entity(name, pose(name, scale=(3, 3, 3)), {
        "Type": "nap::RenderableMeshComponent", "mID": f"{name}Renderer", "Mesh": "Cube",
        "MaterialInstance": {"Material": "Paint"},
    })


OBJECTS = BASICS + [
    shader("Shader", "own"),
    material("Paint", "Shader", uniform("Vec3", "color", {"x": 1.0, "y": 0.0, "z": 0.0})),
]
