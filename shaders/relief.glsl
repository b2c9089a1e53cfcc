// The relief of the far land is a polar grid about the eye: rings across its texture, and spokes up it.
#include "common.glsl"

// onRelief returns the texture's coordinates for a place along the cut's x and z.
vec2 onRelief(vec2 at) {
	float ring = (0.5 * log2(max(dot(at, at), 1.0)) - uRings.x) * uRings.y;
	return vec2((clamp(ring, 0.0, float(RINGS - 1)) + 0.5) / float(RINGS), atan(at.y, at.x == 0.0 ? 1e-6 : at.x) / (2.0 * PI));
}

// fromRelief undoes onRelief.
vec2 fromRelief(vec2 uv) {
	float bearing = 2.0 * PI * uv.y;
	return vec2(cos(bearing), sin(bearing)) * exp2(uRings.x + (uv.x * float(RINGS) - 0.5) / uRings.y);
}
