// Sky light, from a map of heights drawn from above.
#include "common.glsl"

// Heights are from the eye, within HIGH of it, plus 2 HIGH; so 0 means that there is no ground.
const float HIGH = 2000.0;

// openness returns how much of the sky's light reaches p, given the filtered map: 1 in the open, and 0 in a cave.
float openness(sampler2D cover, vec3 p) {
	vec2 at = (p.xz - uCoverMap.xy) * uCoverMap.z;
	vec2 depth = max(textureLod(cover, at * 0.5 + 0.5, 0.0).xy - 2.0 * HIGH - max(p.y, -HIGH), 0.0);
	// Rock shuts the light out, and leaves only dim it.
	float open = exp(-depth.x * 0.26) * mix(0.6, 1.0, exp(-depth.y * 0.2));
	return mix(open, 1.0, ramp(0.72, 0.97, length(at)));
}
