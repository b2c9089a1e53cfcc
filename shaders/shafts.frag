// How much sunlit air lies along each line of sight.
#include "halfsize.glsl"
#include "shadows.glsl"

uniform sampler2D uSurface;
out vec2 oValue;

void main() {
	vec2 uv = ownPixel();
	float depth = orSky(texelAt(uSurface, uv).x);
	vec3 from = pointAt(uv, uBehind), ray = pointAt(uv, uBehind + 1.0) - from;
	float reach = clamp((depth - uBehind) * length(ray), 0.0, min(SHAFT_REACH, FOG_START * uFog)), start = dither(ivec2(gl_FragCoord.xy)), sum = 0.0;
	const int STEPS = 20;
	for (int i = 0; i < STEPS; i++) sum += sunlitAir(from + normalize(ray) * reach * (float(i) + start) / float(STEPS));
	oValue = vec2(sum / float(STEPS) * (1.0 - exp(-reach / 50.0)), depth);
}
