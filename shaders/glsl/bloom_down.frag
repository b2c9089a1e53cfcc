// Halves a level of the bloom pyramid, averaging 4 by 4 texels.
uniform sampler2D uSource;
in vec2 vUV;
out vec3 oColour;

void main() {
	vec2 texel = 1.0 / vec2(textureSize(uSource, 0));
	oColour = vec3(0.0);
	for (int i = 0; i < 4; i++) oColour += textureLod(uSource, vUV + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * texel, 0.0).rgb / 4.0;
}
