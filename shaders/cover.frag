// Filters the heights along one axis. Light gets in sideways under a roof, so the solid height becomes the least of
// those nearby, each raised for its distance. The other is averaged.
#include "cover.glsl"

uniform sampler2D uSource;
uniform int uStep; // the axis
out vec2 oHeights;

void main() {
	vec2 uv = gl_FragCoord.xy / float(COVER_SIZE), along = vec2(1 - uStep, uStep) / float(COVER_SIZE);
	vec2 own = texelAt(uSource, uv).xy;
	// Where there is no ground, this stays 0.
	float lowest = own.x;
	float beside = 4.0 * HIGH;
	vec2 sum = vec2(0.0);
	for (int i = -6; i <= 6; i++) {
		vec2 h = texelAt(uSource, uv + float(i) * along).xy;
		float dd = float(i * i) * COVER_TEXEL * COVER_TEXEL;
		if (h.x > 0.0) lowest = min(lowest, h.x + 0.24 * dd);
		if (h.x > 0.0) beside = min(beside, h.x);
		if (h.y > 0.0) sum += vec2(h.y, 1.0) * exp(-dd / 14.0);
	}
	// A bush leaves the ground under it no floor. The ground beside it stands in, and keeps the light from a cave below.
	if (uStep == 1 && lowest == 0.0 && own.y > 0.0 && beside < 4.0 * HIGH) lowest = beside - 3.0;
	oHeights = vec2(lowest, sum.y > 0.0 ? sum.x / sum.y : 0.0);
}
