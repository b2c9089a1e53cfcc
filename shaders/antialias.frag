// Smooths stair steps, after Lottes's FXAA: finds each edge's ends, and blends across it by where the pixel lies
// between them. It reads whole texels only, each of which serves as often as it can.
#include "common.glsl"

uniform sampler2D uSource;
in vec2 vUV;
out vec4 oColour;

vec4 near(vec2 offset) { return texelAt(uSource, vUV + offset * uSize.zw); }

// toneOf returns a texel's brightness, which an opaque picture has in place of its opacity.
float toneOf(vec4 c) { return TRANSPARENT == 1 ? brightness(c.rgb) : c.a; }
float at(vec2 offset) { return toneOf(near(offset)); }

void main() {
	vec4 middle = near(vec2(0)), north = near(vec2(0, 1)), south = near(vec2(0, -1)), east = near(vec2(1, 0)), west = near(vec2(-1, 0));
	float m = toneOf(middle), n = toneOf(north), s = toneOf(south), e = toneOf(east), w = toneOf(west);
	float ne = at(vec2(1, 1)), nw = at(vec2(-1, 1)), se = at(vec2(1, -1)), sw = at(vec2(-1, -1));
	float high = max(m, max(max(n, s), max(e, w))), range = high - min(m, min(min(n, s), min(e, w)));
	bool even = range < max(0.03, 0.11 * high);

	bool level = abs(nw + sw - 2.0 * w) + 2.0 * abs(n + s - 2.0 * m) + abs(ne + se - 2.0 * e)
		>= abs(nw + ne - 2.0 * n) + 2.0 * abs(w + e - 2.0 * m) + abs(sw + se - 2.0 * s);
	vec2 sides = level ? vec2(n, s) : vec2(e, w);
	bool first = abs(sides.x - m) >= abs(sides.y - m);
	vec2 along = level ? vec2(1, 0) : vec2(0, 1), across = first ? along.yx : -along.yx;
	float other = first ? sides.x : sides.y, edge = m + other, change = abs(other - m) / 2.0;

	// How far the edge runs each way, and how it ends. These are sums of the texels on its two sides.
	vec2 end = level ? vec2(e, w) + (first ? vec2(ne, nw) : vec2(se, sw)) : vec2(n, s) + (first ? vec2(ne, se) : vec2(nw, sw));
	end -= edge;
	vec2 reach = vec2(1.0);
	bvec2 going = lessThanEqual(abs(end), vec2(even ? -1.0 : change));
	// The steps of a faint edge hardly show, so it is not followed far.
	float distance = 2.0, last = range < 0.07 ? 2.0 : 9.0;
	do {
		vec2 ahead = along * distance;
		end = mix(end, vec2(at(ahead) + at(across + ahead), at(-ahead) + at(across - ahead)) - edge, going);
		reach = mix(reach, vec2(distance), going);
		going = lessThanEqual(abs(end), vec2(even ? -1.0 : change));
		distance += distance == 2.0 ? 3.0 : 4.0;
	} while (distance <= last && any(going));
	bool rightWay = ((reach.x < reach.y ? end.x : end.y) < 0.0) != (m < other);
	float stair = rightWay ? 0.5 - min(reach.x, reach.y) / (reach.x + reach.y) : 0.0;
	// A speck smaller than a pixel has no edge to follow.
	float speck = ramp(0.0, 1.0, abs((2.0 * (n + s + e + w) + ne + nw + se + sw) / 12.0 - m) / (range + 1e-4));
	float blend = even ? 0.0 : max(stair, 0.6 * speck * speck);
	oColour = mix(middle, level ? (first ? north : south) : (first ? east : west), blend);
	if (TRANSPARENT == 0) oColour.a = 1.0;
}
