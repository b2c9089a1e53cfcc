// Averages a half-size effect over one tile of its dither, but not across a step in depth.
uniform sampler2D uSource;
out vec2 oValue;

void main() {
	ivec2 here = ivec2(gl_FragCoord.xy), last = textureSize(uSource, 0) - 1;
	float depth = texelFetch(uSource, here, 0).y;
	vec2 sum = vec2(0.0);
	for (int i = 0; i < 16; i++) {
		vec2 texel = texelFetch(uSource, clamp(here + ivec2(i & 3, i >> 2) - 1, ivec2(0), last), 0).xy;
		sum += vec2(texel.x, 1.0) * clamp(1.5 - abs(texel.y - depth) / (0.04 * depth), 0.0, 1.0);
	}
	oValue = vec2(sum.x / sum.y, depth);
}
