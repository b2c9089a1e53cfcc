// Waves are solid too: they run through the lattice, so they keep their place as the cut turns.
#include "common.glsl"

// Each has a whole number of crests along x, z and w, and of beats, in one period.
const vec4 WAVES[7] = vec4[](
	vec4(83, 41, -37, 150), vec4(-61, 127, 71, 190), vec4(197, -113, 101, 240), vec4(-151, -283, 173, 290),
	vec4(467, 211, -307, 350), vec4(-389, 613, 431, 420), vec4(919, -557, -661, 500));

// ripples returns the water's slope along x, z and w at p, and how sharply it focuses light. Waves shorter than a
// few times blur are left out.
vec4 ripples(vec3 p, float blur) {
	vec4 at = vec4((vec4(uAnchor) + uEyeInCell + lift(p)).xzw, uClock) / float(PERIOD), sum = vec4(0.0);
	float bend = 0.0;
	for (int i = 0; i < (HIGH_QUALITY == 1 ? 7 : 4); i++) {
		float crests = length(WAVES[i].xyz);
		vec2 wave = swing(dot(WAVES[i], at) + bend + vec3(0.0, 0.25, 0.0)).xy;
		float strength = saturate(1.5 - 4.0 * blur * crests / float(PERIOD));
		// Each wave bends the next, which hides that they are regular.
		bend = 1.35 / (2.0 * PI) * wave.x;
		sum += strength * vec4(WAVES[i].xyz / crests * (0.97 * wave.y), 0.17 * float(min(i, 3)) * wave.x);
	}
	return sum;
}

#if RAIN
// dimples returns the slope along the cut's x and z of the rings that drops make, and how bright their crests are.
// Each cell of two lattices has a drop now and then, whose ring is a section of a growing sphere.
vec3 dimples(vec3 p, float blur) {
	vec3 sum = vec3(0.0), level = (uEye + inWorld(p)).xzw;
	for (int i = 0; i < 2; i++) {
		vec3 at = level + vec3(0.37, 0.61, 0.5) * float(i), off = fract(at) - 0.5;
		float own = random(ivec4(ivec3(floor(at)) & PERIOD - 1, i)), beats = uClock * 1.25 + own * 16.0, age = fract(beats);
		float radius = length(off), ahead = (radius - 0.55 * age) * 26.0;
		// One wavelet about the ring: how steep it is, and its crest.
		vec2 wave = max(1.0 - ahead * ahead / vec2(PI * PI, 2.5), 0.0);
		wave *= wave;
		float strength = (1.0 - age) * ramp(0.5, 0.4, radius) * step(fract(own * 91.0 + floor(beats) * 0.618), uRain + 0.2);
		sum += strength * vec3((vec4(off.x, 0.0, off.yz) * uWorldAxes).xz / (radius + 0.01) * ahead * wave.x * wave.x, wave.y);
	}
	return sum * ramp(0.2, 0.04, blur) * saturate(5.0 * uRain);
}
#endif
