// The layers of a translucent solid that are behind the nearest one. Their mean stands for them all, so their order does
// not matter and faces may cross.
#include "common.glsl"

uniform sampler2D uSource;
out vec4 oColour;

void main() {
	vec4 sum = texelFetch(uSource, ivec2(gl_FragCoord.xy), 0);
	oColour = sum / max(sum.a, 1.0) * (1.0 - pow(max(1.0 - uOpacity, 1e-6), sum.a));
}
