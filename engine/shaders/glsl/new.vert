#version 450 core

// NAP fills this block.
uniform nap
{
	mat4 projectionMatrix;
	mat4 viewMatrix;
	mat4 modelMatrix;
} mvp;

// A mesh may also have in_Normals, in_UV0 and in_Color0.
in vec3 in_Position;

out vec3 passPosition;

void main()
{
	passPosition = in_Position;
	gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4(in_Position, 1.0);
}
