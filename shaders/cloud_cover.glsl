// The clouds are solid along x, z and w.
#include "deck.glsl"
#include "noise.glsl"

// solid sums a flat noise over three planes, so that no cut sees it stretched.
vec2 solid(vec3 p) {
	return (signedNoise(p.xy) + signedNoise(p.yz + 0.31) + signedNoise(p.zx + 0.67)) * 0.66;
}

// thicknessAt returns that of the cut's section of them, at a place on the deck.
float thicknessAt(vec2 at) {
	// Each layer drifts a whole number of its periods in one of the clock's.
	vec3 p = (uEye + inWorld(vec3(at.x, 0.0, at.y)) * uDeck).xzw / float(PERIOD) + dice(1, 1).xyz;
	float drift = uClock / float(PERIOD), shape = solid(p - vec3(2.0, 1.0, 0.0) * drift).x;
#if HIGH_QUALITY
	shape += solid(3.0 * p - vec3(9.0, 3.0, 1.0) * drift).y * 0.2 * ramp(4.0, 1.5, length(at));
#endif
	return clamp(shape * (1.0 - 0.45 * uOvercast) - 0.16 + 0.11 * uCloudScale + 0.3 * uOvercast, -0.5, 0.5);
}
