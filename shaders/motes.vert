// Fireflies by night, and by day a few of them as dust in the sun.
#include "lighting.glsl"
#include "particles.glsl"

out vec2 vCorner;

void main() {
	passDaylight();
	vec4 a = dice(quadNumber(), 3), b = dice(quadNumber(), 4);
	vec3 wander = sin(vec3(beat(0.04 + 0.07 * b.x, b.y), beat(0.04 + 0.07 * b.y, b.z), beat(0.04 + 0.07 * b.z, b.x)));
	vec3 at = nearEye(a.xyz * 128.0 + 1.3 * wander, quadNumber() % 2 == 0 ? 64.0 : 128.0);
	float ground = skyline(at.xy).x, floor = max(ground, uFloor);
	vec3 p = vec3(at.x, above(floor, a.w * 4.0 + 0.5 * wander.x * wander.y, 4.0), at.y);
	float weight = at.z * ramp(0.0, 0.6, p.y - floor) * ramp(4.0, 2.0, p.y - floor) * ramp(0.6, 2.0, length(p))
		* ramp(1.0, 0.7, length(p.xz) / max(uFog, 1e-3)) * (1.0 - saturate(3.0 * (uRain + uSnow))) * ramp(3.0, 0.5, floor - ground);

	float flash = ramp(0.1, 0.9, sin(beat(0.16 + 0.2 * b.w, a.x))), share;
	vec3 corner = speck(p, mix(0.02, 0.05, uNight), share);
	vec3 dust = vDirect * sunOnSpeck(p, 1.0) * (0.22 + 1.5 * forwardPhase(dot(unit(p), uLight.xyz), 0.5));
	vColour = vec4(mix(dust, vec3(0.85, 1.0, 0.14) * (0.015 + 1.1 * flash), uNight) * weight * mix(share, sqrt(share), uNight), 0.0);
	vCorner = quadCorner();
	emit(corner, weight > 0.0);
}
