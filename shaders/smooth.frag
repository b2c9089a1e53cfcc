// Averages a half-size effect along one axis of a tile of its dither, but not across a step in depth.
#include "halfsize.glsl"

uniform sampler2D uSource;
uniform int uStep; // the axis
in vec2 vUV;
out vec2 oValue;

void main() {
	vec2 along = vec2(1 - uStep, uStep) * halfTexel();
	vec2 own = texelAt(uSource, vUV).xy, sum = vec2(own.x, 1.0);
	float tolerance = 1.0 / (0.04 * own.y + 1e-9);
	const vec3 OTHERS = vec3(-1, 1, 2);
	for (int i = 0; i < 3; i++) {
		vec2 texel = texelAt(uSource, vUV + OTHERS[i] * along).xy;
		sum += vec2(texel.x, 1.0) * clamp(1.5 - abs(texel.y - own.y) * tolerance, 0.0, 1.0);
	}
	oValue = vec2(sum.x / sum.y, own.y);
}
