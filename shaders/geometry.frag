// Notes what each pixel sees. It is shaded once, later, however many polygons cover it.
#include "blend.glsl"

in vec3 vPosition;
flat in int vSurface;
out vec2 oSurface; // depth along the view axis, and vSurface

void main() {
	keepOwnShare();
	oSurface = vec2(uOrtho > 0.0 ? depthOf(vPosition) : 1.0 / gl_FragCoord.w, float(vSurface));
#if NEAR
	gl_FragDepth = nearDepth(gl_FragCoord.w);
#endif
}
