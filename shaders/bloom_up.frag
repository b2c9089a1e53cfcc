// Blends a level of the bloom pyramid into the next larger.
uniform sampler2D uSource;
uniform int uStep; // the level that is written
in vec2 vUV;
out vec4 oColour;

void main() {
	vec2 texel = 1.0 / vec2(textureSize(uSource, 0));
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 4; i++) sum += textureLod(uSource, vUV + (vec2(i & 1, i >> 1) - 0.5) * 1.4 * texel, 0.0).rgb / 4.0;
	// The first level stands for the half-size one too.
	oColour = vec4(sum, uStep == 1 ? 0.68 * 0.68 : 0.68);
}
