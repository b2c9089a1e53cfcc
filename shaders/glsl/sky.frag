// Blended under what is there already.
#include "heavens.glsl"
#include "medium.glsl"

in vec2 vUV;
out vec4 oColour;

void main() {
	vec3 dir = skyRay(vUV);
#if UNDERWATER
	oColour = vec4(deepColour(dir), 1.0);
#else
	oColour = vec4(heavens(dir, 1.0), 1.0);
#endif
}
