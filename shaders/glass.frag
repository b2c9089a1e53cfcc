// A pane of glass: a faint tint, the sky's sheen, and a frame round each cell.
#include "cover.glsl"
#include "medium.glsl"

uniform sampler2D uCover;
in vec3 vPosition;
flat in int vSurface;
out vec4 oColour;

void main() {
	int dir = directionOf(vSurface);
	vec3 p = vPosition, normal = faceNormal(dir), view = -unit(sightTo(p));
	float open = openness(uCover, p + 0.7 * normal), facing = abs(dot(normal, view));

	// An axis that does not vary across the pane has no frame.
	vec4 inCell = fract(uEyeInCell + lift(p)), rate = vec4(0.0);
	for (int a = 0; a < 4; a++) rate[a] = length(cross(project(axisOf(a)), normal));
	vec4 toFrame = (min(inCell, 1.0 - inCell) + 1e-3 + axisOf(dir)) / (rate + 1e-5);
	float pixel = pixelAt(p) / max(facing, 0.3), nearest = min(min(toFrame.x, toFrame.y), min(toFrame.z, toFrame.w));
	float frame = ramp(0.025 + pixel, 0.025 - pixel, nearest) * saturate(0.04 / pixel);
	float streak = ramp(0.5, 1.0, swing(vec3(dot(inCell, vec4(1.0) - axisOf(dir)))).x) * ramp(0.12, 0.03, pixel);

	float alpha = 0.09 + 0.05 * streak + 0.5 * cube(1.0 - facing) + 0.5 * frame;
	float glint = cube(cube(square(square(square(saturate(dot(normal, unit(view + uLight.xyz))))))));
	vec3 light = (1.1 * vAmbient + 0.25 * vDirect) * open + 0.08;
	vec4 colour = seen(vec3(0.62, 0.8, 0.88) * light + vDirect * open * glint, p, open);
	oColour = colour * saturate(alpha);
}
