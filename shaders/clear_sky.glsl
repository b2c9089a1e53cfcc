#include "common.glsl"

uniform sampler2D uSkyMap;

// skyColour returns the clear sky's, as the scatter pass left it. Below the horizon it is the horizon's.
vec3 skyColour(vec3 dir) {
	float bearing = dot(dir.xz, uSun.xz) * inversesqrt(dot(dir.xz, dir.xz) * dot(uSun.xz, uSun.xz) + 1e-12);
	// All bearings meet straight down.
	bearing *= 1.0 - ramp(0.3, 0.95, -dir.y);
	// The map is fine enough that a little noise will do for a filter, which costs a software renderer four reads.
	vec2 noise = fract(dir * mat2x3(6173.0, 9421.0, 7817.0, -8689.0, 5323.0, 7129.0)) - 0.5;
	return texelAt(uSkyMap, sqrt(clamp(vec2(0.5 - 0.5 * bearing, dir.y), 0.0, 1.0)) + noise / 160.0).rgb;
}
