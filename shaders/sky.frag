// Blended under what is there already.
#include "heavens.glsl"
#include "medium.glsl"

in vec2 vUV;
out vec4 oColour;

void main() {
	vec3 dir = skyRay(vUV);
#if STUDIO
	vec2 off = (vUV - vec2(0.5, 0.55)) * vec2(1.15, 1.0);
	oColour = vec4(mix(vec3(0.055, 0.066, 0.09), vec3(0.012, 0.015, 0.024), ramp(0.0, 0.85, length(off))), 1.0);
#elif UNDERWATER
	oColour = vec4(deepColour(dir), 1.0);
#else
	oColour = vec4(heavens(dir, 1.0), 1.0);
#endif
}
