// Joins the halves that heights.frag drew: the height of the highest solid floor, that of the highest of any kind, and
// that one's block.
#include "frame"

uniform sampler2D uSource;
out vec4 oHeights;

void main() {
	ivec2 texel = ivec2(gl_FragCoord.xy);
	vec2 solid = texelFetch(uSource, texel, 0).xy, leafy = texelFetch(uSource, texel + ivec2(COVER_SIZE, 0), 0).xy;
	oHeights = vec4(solid.x, leafy.x > solid.x ? leafy : solid, 0.0);
}
