// Butterflies over green ground in fair daylight. Each is four quads: a fore and a hind wing on either side.
#include "lighting.glsl"
#include "medium.glsl"
#include "palette.glsl"
#include "particles.glsl"

const vec3 COLOURS[4] = vec3[](vec3(0.95, 0.3, 0.02), vec3(0.9, 0.8, 0.1), vec3(0.1, 0.35, 1.0), vec3(0.9, 0.88, 0.8));
// A wing's corners, ahead and aside.
const vec2 WINGS[8] = vec2[](
	vec2(-0.1, 0.0), vec2(0.35, 0.0), vec2(0.85, 1.0), vec2(-0.05, 0.9),
	vec2(-0.35, 0.0), vec2(0.0, 0.0), vec2(-0.1, 0.75), vec2(-0.7, 0.55));

void main() {
	passDaylight();
	int wing = quadNumber() & 3;
	vec4 a = dice(quadNumber() >> 2, 9), b = dice(quadNumber() >> 2, 10);
	vec3 rates = 0.05 + 0.07 * b.xyz, phases = vec3(beat(rates.x, b.y), beat(rates.y, b.z), beat(rates.z, b.x));
	vec3 at = nearEye(a.xyz * 64.0, 64.0);
	float flap = beat(4.0 + 2.0 * b.w, a.x);
	// Its haunt decides whether it is there, so that it does not come and go as it flits.
	bool green = blockNumbered(topBlock(at.xy)).grassy;
	at.xy += inCut(2.0 * sin(phases));
	float floor = skyline(at.xy).x;
	vec3 p = vec3(at.x, above(floor, a.w * 4.0 + 0.25 * sin(beat(0.6, b.w)), 4.0), at.y);
	float size = 0.2 * at.z * ramp(0.2, 0.8, p.y - floor) * ramp(4.0, 3.2, p.y - floor) * (1.0 - uNight);
	size *= 1.0 - saturate(4.0 * (uRain + uSnow));
	p.y -= 0.04 * sin(flap);

	vec2 ahead = normalize(inCut(rates * cos(phases)) + 1e-4), shape = WINGS[(wing & 2) * 2 + (gl_VertexID & 3)];
	float raised = 0.55 + 0.8 * sin(flap);
	vec3 aside = vec3(-ahead.y, 0.0, ahead.x) * cos(raised) * (wing % 2 == 0 ? 1.0 : -1.0) + vec3(0.0, sin(raised), 0.0);
	vec3 colour = COLOURS[int(a.y * 4096.0) & 3] * (shape.y == 0.0 ? 0.25 : 1.0);
	vColour = seen(colour * (vAmbient + 0.55 * vDirect * sunOnSpeck(p, 1.0)), p, 1.0);
	emit(p + (vec3(ahead.x, 0.3, ahead.y) * shape.x + aside * shape.y) * size, size > 0.0 && green);
}
