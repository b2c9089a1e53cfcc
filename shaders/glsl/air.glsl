#include "common.glsl"

vec3 skyColour(vec3 dir) {
	return mix(vec3(0.62, 0.76, 0.95), vec3(0.13, 0.3, 0.75), sqrt(saturate(dir.y)));
}

// throughAir returns how a colour at p looks from the eye.
vec3 throughAir(vec3 colour, vec3 p) {
	float fog = smoothstep(0.55, 1.0, length(p.xz) / max(uFog, 1e-3));
	return mix(colour, skyColour(normalize(p)), fog);
}
