// Effects that are worked out at half size keep each texel's depth beside its value.
#include "common.glsl"

// halfTexel returns the size of one of their texels.
vec2 halfTexel() { return 1.0 / ceil(0.5 * uSize.xy); }

// ownPixel returns the place of the pixel that the texel in hand is worked out for: texel i is for pixel 2 i.
vec2 ownPixel() { return (2.0 * gl_FragCoord.xy - 0.5) * uSize.zw; }

// texelAround returns one of the four texels around the pixel in hand.
vec4 texelAround(sampler2D small, int which) {
	return texelAt(small, (gl_FragCoord.xy + vec2(which & 1, which >> 1)) * (0.5 * halfTexel()));
}

// weightOf favours the texels that lie at about a pixel's own depth.
float weightOf(float texel, float depth) { return 1.0 / (0.002 * abs(depth) + 0.0002 + abs(texel - depth)); }

// upsampled returns a value for a pixel at that depth.
float upsampled(sampler2D small, float depth) {
	vec2 sum = vec2(0.0);
	for (int i = 0; i < 4; i++) {
		vec2 texel = texelAround(small, i).xy;
		sum += vec2(texel.x, 1.0) * weightOf(texel.y, depth);
	}
	return sum.x / sum.y;
}

// orSky gives a pixel that sees nothing a depth beyond all that shows.
float orSky(float depth) {
	float sky = max(3000.0, 2.0 * uFog);
	return depth > 0.0 ? min(depth, sky) : sky;
}
