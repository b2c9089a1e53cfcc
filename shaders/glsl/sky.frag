#include "air.glsl"

in vec2 vUV;
out vec3 oColour;

void main() {
	oColour = skyColour(normalize(viewRay(vUV)));
}
