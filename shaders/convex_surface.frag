// Notes what each pixel sees of a body, for the camera or for the sun.
#include "convex.glsl"

in vec3 vPosition;
#if FROM_SUN
uniform int uStep;
#else
out vec2 oSurface;
#endif

void main() {
#if FROM_SUN
	Hit hit = follow(vPosition, -uLight.xyz);
	gl_FragDepth = 0.5 + 0.5 * fromSun(hit.p, uStep).z;
#else
	Hit hit = seenAt(vPosition);
	oSurface = vec2(depthOf(hit.p), -float(packNormal(hit.normal)));
	gl_FragDepth = depthInBuffer(hit.p);
#endif
	if (!hit.met) discard;
}
