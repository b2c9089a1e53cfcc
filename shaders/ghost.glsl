// What is just off the cut is orange if it is ana, and blue if kata, as in the HUD.
#include "daylight.glsl"

// ghostOf takes a colour whose alpha is the ghost's opacity, with the sign of its side.
vec4 ghostOf(vec3 p, vec3 normal, vec4 own) {
	float rim = 1.0 - abs(dot(normal, normalize(sightTo(p))));
	vec3 tint = own.a > 0.0 ? vec3(1.0, 0.5, 0.2) : vec3(0.3, 0.65, 1.0);
	vec3 colour = tint * (0.6 + 0.3 * normal.y + 0.5 * luminance(own.rgb)) / vEye.x * (1.0 - 0.75 * uNight);
	return vec4(colour, 1.0) * abs(own.a) * (0.13 + 0.17 * rim);
}
