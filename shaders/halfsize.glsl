// Effects that are worked out at half size keep each texel's depth beside its value.
#include "common.glsl"

// upsampled returns the value for a pixel at that depth, from the texels around it that lie at about the same.
float upsampled(sampler2D small, float depth) {
	// Texel i was worked out for pixel 2 i.
	ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(small, 0) - 1;
	vec2 sum = vec2(0.0);
	float tolerance = 0.002 * abs(depth) + 0.0002;
	for (int i = 0; i < 4; i++) {
		vec2 texel = texelFetch(small, min(pixel + ivec2(i & 1, i >> 1) >> 1, last), 0).xy;
		sum += vec2(texel.x, 1.0) * (1.0 / (tolerance + abs(texel.y - depth)));
	}
	return sum.x / sum.y;
}

// orSky gives a pixel that sees nothing a depth beyond all that shows.
float orSky(float depth) {
	float sky = max(3000.0, 2.0 * uFog);
	return depth > 0.0 ? min(depth, sky) : sky;
}
