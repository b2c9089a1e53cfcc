// What lies between the eye and a surface: air or water.
#include "clear_sky.glsl"
#include "daylight.glsl"

// Water takes red first.
const vec3 WATER_ABSORBS = vec3(0.24, 0.075, 0.055);
const float WATER_SIGHT = 34.0;

// waterColour is what deep water gives back of the light that falls on it.
vec3 waterColour() { return vec3(0.006, 0.046, 0.066) * (vAmbient * 1.3 + vDirect * uLight.y); }

// deepColour is the water's own, seen from within it.
vec3 deepColour(vec3 dir) { return waterColour() * vec3(0.5, 0.85, 1.15) * (1.25 + 1.1 * dir.y) * vEye.y; }

// seen returns how a colour at p looks from the eye. Its alpha says how little of the sky is to be drawn behind it,
// so that far terrain melts into whatever the sky has there.
vec4 seen(vec3 colour, vec3 p, float open) {
	float distance = length(p);
	vec3 dir = p / max(distance, 1e-6);
	float far = length(p.xz) / max(uFog, 1e-3);
#if UNDERWATER
	colour = mix(deepColour(dir), colour, exp(-distance * WATER_ABSORBS * 0.8) * (1.0 - smoothstep(0.55, 1.0, distance / WATER_SIGHT)));
#else
	// Blue is scattered most. In a cave there is no daylight to scatter.
	vec3 haze = 1.0 - exp(-distance * distance / (distance + 260.0) * vec3(0.0026, 0.0031, 0.0040) * min(1.0, 0.3 + 134.0 / max(uFog, 1.0)));
	float edge = smoothstep(0.66, 1.0, far);
	vec3 air = skyColour(vec3(dir.x, mix(max(dir.y, 0.0) * 0.6 + 0.05, dir.y, edge), dir.z)) * max(open, vEye.y);
	colour = mix(colour, air, 1.0 - (1.0 - haze) * (1.0 - edge));
#endif
	return vec4(colour, 1.0) * (1.0 - smoothstep(FOG_START, 1.0, far));
}
