// A creature just off the cut.
#include "ghost.glsl"

in vec3 vPosition;
flat in vec4 vColour;
out vec4 oColour;

void main() { oColour = ghostOf(vPosition, unit(cross(dFdx(vPosition), dFdy(vPosition))), vColour); }
