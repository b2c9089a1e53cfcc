// Notes what each pixel sees of a true section.
#include "common.glsl"

in vec3 vPosition, vNormal;
out vec2 oSurface;

void main() {
	float depth = ORTHO == 1 ? (2.0 * gl_FragCoord.z - 1.0) * uBehind + uBehind : 1.0 / gl_FragCoord.w;
	oSurface = vec2(depth, float(packNormal(gl_FrontFacing ? vNormal : -vNormal)));
}
