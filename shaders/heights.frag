// Notes the height and the block of the highest floor: of solid ones in the left half of the target, and of leafy ones
// in the right.
#include "cover.glsl"

in vec3 vPosition;
flat in int vSurface;
flat in int vHalf;
out vec2 oFloor;

void main() {
	if (int(gl_FragCoord.x) / COVER_SIZE != vHalf) discard;
	oFloor = vec2(clamp(vPosition.y, -HIGH, HIGH) + 2.0 * HIGH, float(vSurface & 255));
}
