// Grass and flowers, on each unit floor of the lawn. Every blade is a triangle.
#include "lighting.glsl"
#include "medium.glsl"
#include "palette.glsl"
#include "section.glsl"
#include "wind.glsl"

out vec4 vColour;

const vec3 PETALS[4] = vec3[](vec3(0.9, 0.88, 0.8), vec3(0.95, 0.65, 0.04), vec3(0.8, 0.06, 0.04), vec3(0.3, 0.25, 0.9));

void main() {
	passDaylight();
	int blade = gl_VertexID / 3 % BLADES, vertex = gl_VertexID % 3;
	Corner floor = findCorner(gl_VertexID / (3 * BLADES), 0);
	ivec4 cell = uAnchor + ivec4(floor.start + floor.axes * vec3(0.5) - 0.5 + vec4(0.0, 0.5, 0.0, 0.0));
	int number = int(random(cell & PERIOD - 1) * 1e6);
	vec4 a = dice(number, 14), b = dice(number * BLADES + blade, 15);

	// A tuft has a spot in its cell, and stands at about the nearest point of the cell's section. It shrinks away
	// before the cut leaves the cell.
	vec4 spot = uEyeInCell - floor.start, normal = vec4(uNormal) / 1e6;
	vec3 rise = normal * floor.axes, at = 0.2 + 0.6 * a.xyz;
	float level = dot(spot, normal), total = rise.x + rise.y + rise.z;
	for (int i = 0; i < 3; i++) at = clamp(at + rise * (level - dot(at, rise)) / max(dot(rise, rise), 1e-6), 0.0, 1.0);
	vec3 p = project(floor.axes * at - spot);
	float room = (min(level, total - level) + 1e-5) / (total - max(rise.x, max(rise.y, rise.z)) + 1e-6);
	float size = ramp(0.05, 0.5, room) * ramp(LAWN_REACH, 0.7 * LAWN_REACH, length(p)) * (0.55 + 0.6 * fract(a.w * 64.0));

	// Flowers come in drifts of one colour.
	float bed = random(cell >> 3 & PERIOD / 8 - 1);
	bool flower = fract(a.w * 512.0) < 0.5 * fract(bed * 16.0) - 0.08, petal = flower && blade > BLADES - 4;
	float turn = 2.4 * float(blade) + 6.0 * a.x, tall = 0.3 + 0.3 * b.x;
	vec3 outward = vec3(cos(turn), 0.0, sin(turn)), across = normalize(cross(sightTo(p), vec3(0.0, 1.0, 0.0)) + 1e-6), offset;
	Block turf = blockNumbered(floor.block);
	vec3 root = turf.dark * 0.72, tip = turf.light * (0.95 + 0.25 * b.y);
	vec3 colour = mix(root, tip, float(vertex == 2));
	colour *= colour;
	if (petal) {
		// Two triangles make a star, and the third its eye.
		int layer = blade - (BLADES - 3);
		turn = 2.0 * PI * (float(vertex) / 3.0 + float(layer) / 6.0 + a.z);
		vec3 toEye = normalize(vec3(0.0, 0.9, 0.0) - unit(sightTo(p)));
		vec3 spoke = across * cos(turn) + cross(across, toEye) * sin(turn);
		offset = vec3(0.0, 0.6, 0.0) + spoke * (layer == 2 ? 0.06 : 0.15) + toEye * 0.02 * float(layer + 1);
		colour = layer == 2 ? vec3(0.9, 0.5, 0.03) : PETALS[int(bed * 4.0)];
	} else if (flower && blade == 0) {
		offset = vertex == 2 ? vec3(0.0, 0.64, 0.0) : across * (float(vertex) - 0.5) * 0.05;
	} else if (vertex == 2) {
		offset = outward * (0.12 + 0.22 * b.z) + vec3(0.0, tall, 0.0);
	} else {
		offset = outward * (0.03 + 0.12 * b.z) + across * (float(vertex) - 0.5) * 0.1;
	}
	offset.xz += windAt(p) * offset.y * offset.y * 0.55;

	vec3 middle = p + vec3(0.0, 0.2, 0.0), up = vec3(0.0, 1.0, 0.0);
	float open = openness(uCover, middle + 0.5 * up);
	vec3 lamps = lampLight(p, inWorld(up)) + pointLight(p, up);
	vec3 light = lightOn(normalize(up + 0.3 * uLight.xyz), open, 1.0, sunOnSpeck(middle, open), lamps);
	vColour = seen(colour * light * (1.0 - 0.3 * uWet), p, open);
	gl_Position = a.w < 0.6 * uGrassScale && size > 0.0 ? uViewProjection * vec4(p + offset * size, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
