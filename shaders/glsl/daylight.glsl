// The light of the hour, as the scatter and ambience passes left it.
#include "common.glsl"

uniform sampler2D uScatter, uAmbience;

// skyColour returns the clear sky's. Below the horizon it is the horizon's.
vec3 skyColour(vec3 dir) {
	float bearing = dot(dir.xz, uSun.xz) * inversesqrt(dot(dir.xz, dir.xz) * dot(uSun.xz, uSun.xz) + 1e-12);
	return textureLod(uScatter, sqrt(clamp(vec2(0.5 - 0.5 * bearing, dir.y), 0.0, 1.0)), 0.0).rgb;
}

// The texels of uAmbience.
const int DIRECT = 0, AMBIENT = 1, CLOUD_LIGHT = 2, EYE = 3;

// directLight is that of sun or moon on a surface that faces it.
vec3 directLight() { return texelFetch(uAmbience, ivec2(DIRECT, 0), 0).rgb; }
vec3 ambientLight() { return texelFetch(uAmbience, ivec2(AMBIENT, 0), 0).rgb; }
vec3 cloudLight() { return texelFetch(uAmbience, ivec2(CLOUD_LIGHT, 0), 0).rgb; }
// eyeState returns the exposure, how open to the sky the eye is, and how far its sight has turned to night vision.
vec3 eyeState() { return texelFetch(uAmbience, ivec2(EYE, 0), 0).rgb; }
