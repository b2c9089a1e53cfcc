// Averages a half-size effect along one axis of a tile of its dither, but not across a step in depth.
uniform sampler2D uSource;
uniform int uStep; // the axis
out vec2 oValue;

void main() {
	ivec2 here = ivec2(gl_FragCoord.xy), last = textureSize(uSource, 0) - 1, along = ivec2(1 - uStep, uStep);
	vec2 own = texelFetch(uSource, here, 0).xy, sum = vec2(own.x, 1.0);
	float tolerance = 1.0 / (0.04 * own.y);
	const ivec3 OTHERS = ivec3(-1, 1, 2);
	for (int i = 0; i < 3; i++) {
		vec2 texel = texelFetch(uSource, clamp(here + OTHERS[i] * along, ivec2(0), last), 0).xy;
		sum += vec2(texel.x, 1.0) * clamp(1.5 - abs(texel.y - own.y) * tolerance, 0.0, 1.0);
	}
	oValue = vec2(sum.x / sum.y, own.y);
}
