// Makes a level of the bloom pyramid by averaging 4 by 4 texels. The first is a quarter of the scene's size, and the rest halve.
#include "daylight.glsl"

uniform sampler2D uSource;
uniform int uStep; // the level that is read
in vec2 vUV;
out vec4 oColour;

void main() {
	vec2 texel = 1.0 / vec2(textureSize(uSource, 0));
	vec3 sum = vec3(0.0);
#if FROM_SCENE
	// The scene is not filtered, which makes it cheaper for the tone map to read.
	for (int i = 0; i < 16; i++) sum += texelAt(uSource, (4.0 * gl_FragCoord.xy + vec2(i & 3, i >> 2) - 1.5) * texel).rgb / 16.0;
#else
	for (int i = 0; i < 4; i++) sum += textureLod(uSource, vUV + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * texel, 0.0).rgb / 4.0;
#endif
	// What the screen cannot show at its true brightness glares the more for it, to an eye that is used to the dark.
	float shown = max(sum.r, max(sum.g, sum.b)) * vEye.x;
	if (uStep == 0) sum *= 1.0 + 9.0 * ramp(0.4, 1.0, shown) * min(1.0, 1.5 / (shown + 1e-6)) * (1.0 - vEye.y * (1.0 - vEye.z));
	oColour = vec4(sum, 1.0);
}
