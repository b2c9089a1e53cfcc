// What the sky shows now and then: aurora, meteors and the rainbow.
#include "daylight.glsl"

#if AURORA
uniform sampler2D uAurora;

vec3 aurora(vec3 dir) {
	return textureLod(uAurora, vec2(0.5 + atan(dir.x, -dir.z - 1e-9) / PI, sqrt(max(dir.y, 0.0))), 0.0).rgb;
}

// meteor draws the one of this moment, whose head and tail come in the frame's block.
vec3 meteor(vec3 dir) {
	vec3 path = uMeteor[0].xyz - uMeteor[1].xyz, from = dir - uMeteor[1].xyz;
	float along = saturate(dot(from, path) / (dot(path, path) + 1e-9));
	float size = max(0.0009, 0.7 * uPixel);
	float off = length(from - path * along) / size;
	return mix(vec3(1.0, 0.6, 0.4), vec3(0.8, 1.0, 1.1), along) * uMeteor[0].w * along * along * exp(-off * off) * (0.0009 / size);
}
#endif

#if RAINBOW
// rainbow returns the light that drops send back, by the angle from the point opposite the sun.
vec3 rainbow(vec3 dir) {
	float angle = degrees(acos(clamp(-dot(dir, uSun.xyz), -1.0, 1.0)));
	vec3 first = (angle - vec3(42.4, 41.25, 40.1)) / 0.72, second = (angle - vec3(50.4, 51.9, 53.4)) / 1.15;
	// Light is thrown inside the first bow and outside the second, which leaves the band between them dark.
	vec3 light = vec3(1.0, 0.72, 1.15) * (exp(-first * first) + 0.24 * exp(-second * second))
		+ 0.2 * ramp(41.0, 38.5, angle) * ramp(18.0, 42.0, angle) + 0.05 * ramp(53.0, 56.0, angle) * ramp(70.0, 54.0, angle);
	float sunshine = ramp(0.0, 0.05, uSun.y) * ramp(SUNLESS, 0.3, uOvercast);
	return light * mix(vDirect, vec3(luminance(vDirect)), 0.6) * 0.14 * sunshine * ramp(0.0, 0.2, uRain) * ramp(-0.03, 0.03, dir.y);
}
#endif
