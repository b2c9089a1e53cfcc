// The wind is solid: its gusts run through the lattice, so they keep their place as the eye moves and the cut turns.
#include "common.glsl"

// windAt returns how far the wind pushes at p, along the cut's x and z. Each wave has a whole number of crests along
// x, z and w, and of beats, in one period.
vec2 windAt(vec3 p) {
	vec4 at = vec4((uEye + inWorld(p)).xzw, uClock) / float(PERIOD);
	vec3 waves = swing(at * mat3x4(11, 7, -5, -83, 29, -19, 23, -331, -43, 53, 37, 467));
	return uWindScale * (0.7 + 0.3 * waves.x + 0.5 * uOvercast) * (waves.y * vec2(0.9, 0.45) + waves.z * vec2(-0.2, 0.4));
}

// sway returns how far foliage at p is from its place. It dies away before it would be less than a pixel.
vec3 sway(vec3 p) {
	vec2 push = windAt(p) * 0.14 * (1.0 - ramp(0.6, 1.0, length(p.xz) / SWAY_REACH));
	return vec3(push.x, 0.0, push.y);
}
