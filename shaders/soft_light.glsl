// The light that is worked out at half size. A texel has a depth, and three floats that hold two shares of 12 bits each.
#include "halfsize.glsl"

struct SoftLight {
	float corner; // how far from one
	float open;   // to the sky
	float direct; // the share that gets past clouds and far mountains
	vec3 lamps;
};

const float STEPS_IN_12_BITS = 4095.0, BRIGHTEST_LAMP = 2.0;

vec4 packSoftLight(SoftLight l, float depth) {
	// The texels of the sky are left zero, which must be the light of an open place.
	vec3 whole = round(clamp(1.0 - vec3(l.corner, l.open, l.direct), 0.0, 1.0) * STEPS_IN_12_BITS);
	// Their roots keep dim lamps from showing bands.
	vec3 fraction = min(sqrt(l.lamps) / BRIGHTEST_LAMP, 0.999);
	return vec4(whole + fraction, depth);
}

// softLightAt returns that of the pixel in hand, given its depth.
SoftLight softLightAt(sampler2D small, float depth) {
	vec3 whole = vec3(0.0), fraction = vec3(0.0);
	float total = 0.0;
	// Only one pixel in four has more than two texels around it, and two that are opposite have about the mean of all.
	for (int i = 0; i < 4; i += 3) {
		vec4 texel = texelAround(small, i);
		float weight = weightOf(texel.w, depth);
		vec3 steps = floor(texel.xyz);
		whole += weight * steps;
		fraction += weight * (texel.xyz - steps);
		total += weight;
	}
	whole = 1.0 - whole * (1.0 / (total * STEPS_IN_12_BITS));
	fraction *= BRIGHTEST_LAMP / total;
	return SoftLight(whole.x, whole.y, whole.z, fraction * fraction);
}
