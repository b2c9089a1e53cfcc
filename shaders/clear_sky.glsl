#include "common.glsl"

uniform sampler2D uScatter;

// skyColour returns the clear sky's, as the scatter pass left it. Below the horizon it is the horizon's.
vec3 skyColour(vec3 dir) {
	float bearing = dot(dir.xz, uSun.xz) * inversesqrt(dot(dir.xz, dir.xz) * dot(uSun.xz, uSun.xz) + 1e-12);
	// All bearings meet straight down.
	bearing *= 1.0 - ramp(0.3, 0.95, -dir.y);
	return textureLod(uScatter, sqrt(clamp(vec2(0.5 - 0.5 * bearing, dir.y), 0.0, 1.0)), 0.0).rgb;
}
