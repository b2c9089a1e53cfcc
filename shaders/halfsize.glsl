// Effects that are worked out at half size keep each texel's depth beside its value.
#include "common.glsl"

// texelAround returns one of the four texels around the pixel in hand. Texel i was worked out for pixel 2 i.
vec4 texelAround(sampler2D small, int which) {
	return texelFetch(small, min(ivec2(gl_FragCoord.xy) + ivec2(which & 1, which >> 1) >> 1, textureSize(small, 0) - 1), 0);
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
