// A body just off the cut.
#include "convex.glsl"
#include "ghost.glsl"

in vec3 vPosition;
out vec4 oColour;

void main() {
	Hit hit = seenAt(vPosition);
	if (!hit.met) discard;
	gl_FragDepth = depthInBuffer(hit.p);
	float pixel = pixelAt(hit.p), edge = ramp(2.0 * pixel, 0.5 * pixel, toEdge(hit));
	// Its edges are darker and hide more, so that they show against the sky too.
	vec4 ghost = (vBounds.z & PLAIN_BODY) == 0 ? ghostOf(hit.p, hit.normal, vColour) : vec4(vColour.rgb / vEye.x, 1.0) * vColour.a;
	oColour = ghost * (1.0 + edge * vec4(1.2, 1.2, 1.2, 2.6));
	oColour.a = min(oColour.a, 1.0);
}
