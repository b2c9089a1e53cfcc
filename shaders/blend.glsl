// Where two levels of the far view blend, they share the pixels out between them.
#include "common.glsl"

#if FAR
flat in int vBlend;

void keepOwnShare() {
	// A pixel's samples take the numbers in turn, so that their mean is a true blend.
	int number = (int(dither(ivec2(gl_FragCoord.xy)) * float(SHARES)) + uSample) % SHARES;
	if (number < vBlend >> BLEND_BITS || number >= (vBlend & (1 << BLEND_BITS) - 1)) discard;
}
#else
void keepOwnShare() {}
#endif
