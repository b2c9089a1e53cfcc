// Notes the height and the block of the highest floor: of solid ones in the left half of the target, and of leafy ones
// in the right.
#include "cover.glsl"
#include "splat.glsl"

flat in int vBlock;
out vec2 oFloor;

void main() {
	float height = clamp(coveredDepth(), -HIGH, HIGH);
	oFloor = vec2(height + 2.0 * HIGH, float(vBlock));
	gl_FragDepth = 0.5 - height / (4.0 * HIGH);
}
