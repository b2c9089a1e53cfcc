// The air of an Earth-like planet. Lengths are in kilometres.
#include "common.glsl"

const float PLANET = 6360.0, AIR_HEIGHT = 8.0, HAZE_HEIGHT = 1.2;
const vec3 AIR_SCATTERS = vec3(5.2e-3, 13.0e-3, 33.1e-3);
const vec3 OZONE_ABSORBS = vec3(1.5e-3, 1.9e-3, 0.1e-3);
const float HAZE_SCATTERS = 3.2e-3;
const vec3 MOONLIGHT = vec3(0.010, 0.016, 0.030);

// column returns how much of a gas with that scale height lies between a height and space, towards a zenith cosine.
// It is an approximation of Chapman's function.
float column(float scale, float height, float up) {
	float c = sqrt(PI / 2.0 * (PLANET + height) / scale), here = scale * exp(-height / scale) * c / ((c - 1.0) * abs(up) + 1.0);
	if (up >= 0.0) return here;
	float lowest = (PLANET + height) * sqrt(max(1.0 - up * up, 0.0)) - PLANET;
	return 2.0 * scale * c * exp(min(-lowest / scale, 20.0)) - here;
}

vec3 extinction(float air, float haze) { return (AIR_SCATTERS + OZONE_ABSORBS) * air + 1.1 * HAZE_SCATTERS * haze; }

// transmitted returns the share of a light, at that zenith cosine, that reaches a height.
vec3 transmitted(float height, float up) {
	return exp(-extinction(column(AIR_HEIGHT, height, up), column(HAZE_HEIGHT, height, up)));
}
