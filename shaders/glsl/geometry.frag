// Notes what each pixel sees. It is shaded once, later, however many polygons cover it.
#include "frame"

in vec3 vPosition;
flat in int vSurface;
out vec2 oSurface; // depth along the view axis, and vSurface

void main() {
	oSurface = vec2(1.0 / gl_FragCoord.w, float(vSurface));
}
