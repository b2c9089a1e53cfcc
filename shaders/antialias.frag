// Smooths stair steps, after Lottes's FXAA: finds each edge's ends, and blends across it by where the pixel lies
// between them.
#include "common.glsl"

uniform sampler2D uSource;
in vec2 vUV;
out vec4 oColour;

float brightness(vec3 c) { return dot(c, vec3(0.3, 0.55, 0.15)); }
float at(vec2 offset) { return brightness(textureLod(uSource, vUV + offset * uSize.zw, 0.0).rgb); }

float near(int x, int y) {
	ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), ivec2(uSize.xy) - 1);
	return brightness(texelFetch(uSource, pixel, 0).rgb);
}

void main() {
	float m = near(0, 0), n = near(0, 1), s = near(0, -1), e = near(1, 0), w = near(-1, 0);
	float ne = near(1, 1), nw = near(-1, 1), se = near(1, -1), sw = near(-1, -1);
	float high = max(m, max(max(n, s), max(e, w))), range = high - min(m, min(min(n, s), min(e, w)));

	bool level = abs(nw + sw - 2.0 * w) + 2.0 * abs(n + s - 2.0 * m) + abs(ne + se - 2.0 * e)
		>= abs(nw + ne - 2.0 * n) + 2.0 * abs(w + e - 2.0 * m) + abs(sw + se - 2.0 * s);
	vec2 sides = level ? vec2(n, s) : vec2(e, w), along = level ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
	bool first = abs(sides.x - m) >= abs(sides.y - m);
	vec2 across = first ? along.yx : -along.yx;
	float other = first ? sides.x : sides.y, edge = (m + other) / 2.0, change = abs(other - m) / 4.0;

	// How far the edge runs each way, and how it ends.
	vec2 reach = vec2(0.0), end = vec2(0.0);
	bool even = range < max(0.03, 0.11 * high);
	float stride = 1.0;
	bvec2 going = bvec2(true);
	do {
		reach += vec2(going) * stride;
		end = mix(end, vec2(at(across / 2.0 + along * reach.x), at(across / 2.0 - along * reach.y)) - edge, going);
		going = lessThanEqual(abs(end), vec2(change));
		stride *= 1.6;
	} while (any(going) && !even && stride < 5.0);
	bool rightWay = ((reach.x < reach.y ? end.x : end.y) < 0.0) != (m < edge);
	float stair = rightWay ? 0.5 - min(reach.x, reach.y) / (reach.x + reach.y) : 0.0;
	// A speck smaller than a pixel has no edge to follow.
	float speck = ramp(0.0, 1.0, abs((2.0 * (n + s + e + w) + ne + nw + se + sw) / 12.0 - m) / (range + 1e-4));
	float blend = even ? 0.0 : max(stair, 0.6 * speck * speck);
	oColour = textureLod(uSource, vUV + across * blend * uSize.zw, 0.0);
}
