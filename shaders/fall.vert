// Rain, or with uStep set, snow. Neither comes below the highest thing over it.
#include "particles.glsl"

uniform int uStep;
out vec2 vCorner;

void main() {
	passDaylight();
	bool snow = uStep == 1;
	vec4 a = dice(quadNumber(), 5), b = dice(quadNumber(), 6);
	// Half keep near the eye, where they are large, and half fill the distance.
	float side = quadNumber() % 2 == 0 ? 16.0 : 64.0, tall = side / 2.0 + 4.0;
	float fallen = drift(snow ? 1.1 + 0.9 * b.x : 15.0 + 6.0 * b.x, tall), blown = snow ? 0.6 : 2.0;
	vec3 flutter = snow ? 0.35 * sin(vec3(beat(0.1 + 0.2 * b.y, b.z), beat(0.1 + 0.2 * b.z, b.w), beat(0.1 + 0.2 * b.w, b.y))) : vec3(0.0);
	vec3 at = nearEye(a.xyz * side + flutter + vec3(drift(blown, side), drift(blown / 2.0, side), 0.0), side);
	vec3 p = vec3(at.x, above(-0.4 * tall, a.w * tall - fallen, tall), at.y);

	// The highest of the four texels around, so that the map's coarseness errs on the dry side.
	ivec2 texel = ivec2(onGrid(onMap(at.xy)));
	float roof = 0.0;
	for (int i = 0; i < 4; i++) roof = max(roof, texelFetch(uHeights, texel + ivec2(i & 1, i >> 1), 0).y);
	roof -= 2.0 * HIGH;
	float weight = at.z * ramp(0.6, 0.5, p.y / tall) * ramp(-0.4, -0.3, p.y / tall) * ramp(0.5, 1.6, length(p));
	vec3 light = vAmbient * 1.25 + vDirect * 0.12, corner;
	vCorner = quadCorner();
	if (snow) {
		float share;
		corner = speck(p, (0.022 + 0.022 * b.y) * (side > 16.0 ? 2.2 : 1.0), share);
		vColour = vec4(light * 1.5, 1.0) * weight * sqrt(share);
	} else {
		// A streak is the way that the drop came during one exposure.
		vec2 slant = inCut(vec3(blown, blown / 2.0, 0.0)) / 18.0;
		vec3 up = vec3(-slant.x, 1.0, -slant.y);
		float width = max(0.008, 0.95 * pixelAt(p));
		corner = p + up * (vCorner.y + 1.0) * (side > 16.0 ? 0.75 : 0.36) + unit(cross(up, sightTo(p))) * vCorner.x * width;
		vColour = vec4(light, 0.8) * weight * (0.3 + 0.3 * b.y) * pow(0.008 / width, 0.3);
	}
	emit(corner, weight > 0.0 && p.y > roof);
}
