// Sky light, from a map of heights drawn from above.
#include "common.glsl"

// Heights are from the eye, within HIGH of it, plus 2 HIGH; so 0 means that there is no ground.
const float HIGH = 2000.0;

// This is the map before it is filtered.
uniform sampler2D uHeights;

// onGrid returns a place of the map, from 0 to 1 each way, in texels from the middle of the first.
vec2 onGrid(vec2 uv) { return clamp(uv * float(COVER_SIZE) - 0.5, 0.0, float(COVER_SIZE) - 1.001); }

// heightsAt filters two heights by hand. They need 32-bit floats, which not every GPU can filter.
vec2 heightsAt(sampler2D map, vec2 uv) {
	vec2 at = onGrid(uv), share = fract(at);
	vec2 low = (floor(at) + 0.5) / float(COVER_SIZE), high = low + 1.0 / float(COVER_SIZE);
	vec2 lower = mix(texelAt(map, low).xy, texelAt(map, vec2(high.x, low.y)).xy, share.x);
	vec2 upper = mix(texelAt(map, vec2(low.x, high.y)).xy, texelAt(map, high).xy, share.x);
	return mix(lower, upper, share.y);
}

// openness returns how much of the sky's light reaches p, given the filtered map: 1 in the open, and 0 in a cave.
float openness(sampler2D cover, vec3 p) {
	vec2 at = (p.xz - uCoverMap.xy) * uCoverMap.z;
	vec2 depth = max(heightsAt(cover, at * 0.5 + 0.5) - 2.0 * HIGH - max(p.y, -HIGH), 0.0);
	// Rock shuts the light out, and leaves only dim it.
	float open = decay(depth.x * 0.26) * mix(0.6, 1.0, decay(depth.y * 0.2));
	return mix(open, 1.0, ramp(0.72, 0.97, length(at)));
}

// unroofed returns 0 if a solid floor lies well over p and 1 if none does. Unlike openness, it does not leak through walls.
float unroofed(vec3 p) {
	vec2 at = (p.xz - uCoverMap.xy) * uCoverMap.z;
	float over = texelAt(uHeights, at * 0.5 + 0.5).x - 2.0 * HIGH - p.y;
	return max(ramp(1.0, 0.4, over), ramp(0.72, 0.97, length(at)));
}

// reachesIn returns the share of direct light that may reach so open a place. The shadow maps hold nothing deep underground,
// so there the sky light stands in for them.
float reachesIn(float open) { return ramp(0.02, 0.25, open); }
