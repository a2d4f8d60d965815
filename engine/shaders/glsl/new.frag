#version 450 core

// Each member gets a row in the inspector.
uniform UBO
{
	vec3 color;
	float stripes;
	float time; // A NAP application sets this from C++. Diorama does so by its name.
} ubo;

in vec3 passPosition;

out vec4 out_Color;

void main()
{
	float wave = sin(6.2832 * ubo.stripes * (passPosition.x + passPosition.y) - 2.0 * ubo.time);
	out_Color = vec4(ubo.color * (0.7 + 0.3 * wave), 1.0);
}
