// A creature just off the cut: orange if it is ana, and blue if kata, as in the HUD.
#include "daylight.glsl"

in vec3 vPosition;
flat in vec4 vColour;
out vec4 oColour;

void main() {
	vec3 normal = unit(cross(dFdx(vPosition), dFdy(vPosition)));
	float rim = 1.0 - abs(dot(normal, normalize(sightTo(vPosition))));
	vec3 tint = vColour.a > 0.0 ? vec3(1.0, 0.5, 0.2) : vec3(0.3, 0.65, 1.0);
	vec3 colour = tint * (0.6 + 0.3 * normal.y + 0.5 * luminance(vColour.rgb)) / vEye.x * (1.0 - 0.75 * uNight);
	oColour = vec4(colour, 1.0) * abs(vColour.a) * (0.13 + 0.17 * rim);
}
