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

// meanThinning returns the mean of exp(-height) on the way from one height to another.
float meanThinning(vec2 heights) {
	vec2 thin = vec2(decay(heights.x), decay(heights.y));
	float rise = heights.y - heights.x;
	return abs(rise) < 0.01 ? thin.x : (thin.x - thin.y) / rise;
}

#if MIST
// mistBefore returns how much mist hides p. It thins with height above the lakes, and lies in slow, solid banks.
float mistBefore(vec3 p, float distance) {
	vec4 at = vec4((uEye + inWorld(p)).xzw, uClock) / float(PERIOD);
	vec2 banks = swing(vec3(at * mat2x4(13, -7, 9, 11, -11, 23, 17, -19), 0.0)).xy;
	// From afar they would show as stripes.
	if (HORIZON == 1) banks *= ramp(450.0, 200.0, distance);
	vec2 heights = max(vec2(0.0, inWorld(p).y) - uFloor, 0.0) / (3.6 + 1.1 * banks.x + 0.6 * banks.y);
	return 1.0 - decay(0.04 * uMist * meanThinning(heights) * distance * distance / (distance + 12.0));
}
#endif

// airBefore returns how dense the air is on the way to p, when there is a far view. It thins with height, so that peaks stand
// out of the haze, and it is clearer the farther there is to see.
float airBefore(vec3 p) {
	const float HEIGHT = 90.0;
	vec2 heights = max(vec2(0.0, inWorld(p).y) - uFloor, 0.0) / HEIGHT;
	return min(1.0, 17.0 * inversesqrt(max(uFar, 1.0))) * (0.1 + meanThinning(heights)) * (1.0 - 0.6 * uOrtho);
}

// seen returns how a colour at p looks from the eye. Its alpha says how little of the sky is to be drawn behind it,
// so that far terrain melts into whatever the sky has there.
vec4 seen(vec3 colour, vec3 p, float open) {
	float distance = length(p);
	vec3 dir = p / max(distance, 1e-6);
	float far = alongGround(p) / max(uFog, 1e-3);
#if UNDERWATER
	colour = mix(deepColour(dir), colour, exp(-distance * WATER_ABSORBS * 0.8) * (1.0 - ramp(0.55, 1.0, distance / WATER_SIGHT)));
#elif !STUDIO
	// Blue is scattered most. In a cave there is no daylight to scatter.
	float density = HORIZON == 1 ? airBefore(p) : min(1.0, 0.3 + 134.0 / max(uFog, 1.0));
	vec3 clear = decay(distance * distance / (distance + 260.0) * density * vec3(0.0026, 0.0031, 0.0040));
	float dry = 1.0 / (1.0 + distance * (0.004 * uRain + 0.011 * uSnow) * open);
#if MIST
	vec3 mist = vAmbient * vec3(1.0, 1.0, 1.06) + vDirect * (0.13 + 0.35 * forwardPhase(dot(dir, uLight.xyz), 0.45));
	colour = mix(colour, mist, mistBefore(p, distance) * ramp(0.2, 0.6, max(open, vEye.y)) * ramp(0.02, 0.3, open));
#endif
	float edge = ramp(0.66, 1.0, far);
	// From high up, the bearings of the horizon would meet in a point below.
	float plain = HORIZON == 1 ? max(edge, ramp(-0.1, -0.3, dir.y)) : edge;
	vec3 air = skyColour(vec3(dir.x, mix(max(dir.y, 0.0) * 0.6 + 0.05, dir.y, plain), dir.z)) * max(open, vEye.y);
	colour = mix(air, colour, clear * (dry * (1.0 - edge)));
#endif
	return vec4(colour, 1.0) * (1.0 - ramp(FOG_START, 1.0, far));
}
