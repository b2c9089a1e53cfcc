#include "common.glsl"

in vec3 vPosition;
flat in int vSurface;
out vec4 oColour;

void main() {
	// Lines thin out where they would crowd into solid black.
	float strength = (1.0 - ramp(0.7, 1.0, alongGround(vPosition) / max(min(uFog, uRadius), 1e-3))) / (1.0 + 5.0 * pixelAt(vPosition));
	oColour = vec4(0.0, 0.0, 0.0, 0.95 * strength);
}
