// Effects that are worked out at half size keep each texel's depth beside its value.
#include "common.glsl"

// upsampled returns the value for a pixel at that depth, from the texels around it that lie at about the same.
float upsampled(sampler2D small, float depth) {
	// Texel i was worked out for pixel 2 i.
	vec2 at = floor(gl_FragCoord.xy) * 0.5, corner = (floor(at) + 1.0) / vec2(textureSize(small, 0)), f = fract(at) * 0.9 + 0.05;
	vec4 weights = vec4(1.0 - f.x, f.x, f.x, 1.0 - f.x) * vec4(f.y, f.y, 1.0 - f.y, 1.0 - f.y);
	weights /= 0.02 + abs(textureGather(small, corner, 1) - depth) / (0.1 * depth + 0.01);
	return dot(weights, textureGather(small, corner, 0)) / dot(weights, vec4(1.0));
}

// SKY_DEPTH stands for the depth of a pixel that sees nothing.
const float SKY_DEPTH = 3000.0;
float orSky(float depth) { return depth > 0.0 ? min(depth, SKY_DEPTH) : SKY_DEPTH; }
