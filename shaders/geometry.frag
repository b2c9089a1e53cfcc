// Notes what each pixel sees. It is shaded once, later, however many polygons cover it.
#include "blend.glsl"

#if ORTHO
in vec3 vPosition;
#endif
flat in int vSurface;
out vec2 oSurface; // depth along the view axis, and vSurface

void main() {
	keepOwnShare();
#if ORTHO
	oSurface = vec2(depthOf(vPosition), float(vSurface));
#else
	oSurface = vec2(1.0 / gl_FragCoord.w, float(vSurface));
#endif
#if NEAR
	gl_FragDepth = nearDepth(gl_FragCoord.w);
#endif
}
