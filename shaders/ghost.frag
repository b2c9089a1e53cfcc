// A creature just off the cut.
#include "ghost.glsl"

in vec3 vPosition;
flat in vec4 vColour;
out vec4 oColour;

void main() {
	vec3 normal = unit(cross(dFdx(vPosition), dFdy(vPosition)));
	oColour = ghostOf(vPosition, normal, vColour);
}
