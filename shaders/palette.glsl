// What each block looks like. It is all in one texel, since a read costs more than taking one apart.
#include "frame"

uniform isampler2D uPalette;

// Colours are the square roots of their linear values. Those beneath are of the sides and the underside, below a fringe.
struct Block {
	vec3 dark, light, darkBeneath, lightBeneath;
	int pattern;
	float gloss;
	bool glows, leafy, grassy;
};

vec3 rootIn(int word) { return vec3(ivec3(word) >> ivec3(0, 8, 16) & 255) * (1.0 / 255.0); }

Block blockNumbered(int number) {
	ivec4 texel = textureLod(uPalette, vec2((float(number) + 0.5) / 256.0, 0.5), 0.0), last = texel >> 24 & 255;
	return Block(
		rootIn(texel.x), rootIn(texel.y), rootIn(texel.z), rootIn(texel.w), last.x, float(last.y) * (1.0 / 255.0),
		(last.z & GLOWING_BLOCK) != 0, (last.z & LEAFY_BLOCK) != 0, (last.z & GRASSY_BLOCK) != 0);
}
