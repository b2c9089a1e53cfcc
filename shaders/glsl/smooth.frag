// Averages a half-size effect over one tile of its dither, but not across a step in depth.
uniform sampler2D uSource;
out vec2 oValue;

void main() {
	vec2 texel = 1.0 / vec2(textureSize(uSource, 0)), sum = vec2(0.0);
	float depth = texelFetch(uSource, ivec2(gl_FragCoord.xy), 0).y;
	for (int i = 0; i < 4; i++) {
		vec2 corner = (floor(gl_FragCoord.xy) + vec2(i & 1, i >> 1) * 2.0) * texel;
		vec4 weights = clamp(1.5 - abs(textureGather(uSource, corner, 1) - depth) / (0.04 * depth), 0.0, 1.0);
		sum += vec2(dot(weights, textureGather(uSource, corner, 0)), dot(weights, vec4(1.0)));
	}
	oValue = vec2(sum.x / max(sum.y, 1e-3), depth);
}
