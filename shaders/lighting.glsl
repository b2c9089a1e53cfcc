// The light that falls on a surface, or on a speck in the air.
#include "cover.glsl"
#include "daylight.glsl"
#include "deck.glsl"
#include "lamps.glsl"
#include "shadows.glsl"

uniform sampler2D uCover;

// Enough to find the way in a cave with no lamp.
const vec3 GLOOM = vec3(0.042, 0.044, 0.054);

// inTheOpen returns the share of direct light at p, before shadows.
float inTheOpen(vec3 p, float open) { return reachesIn(open) * pastClouds(p); }

// sunlitRoughly stands in for sunlit with NEAR_SHADOWS. Past their cascade, what has a roof is in shade.
float sunlitRoughly(vec3 p, vec3 normal, float open) { return sunlitNear(p, normal, ramp(0.4, 0.6, open) * unroofed(p + 2.0 * normal)); }

// lightOn takes how open to the sky a surface is, how far from a corner, how much in the sun, and its lamplight.
vec3 lightOn(vec3 normal, float open, float corner, float lit, vec3 lamps) {
	float facing = dot(normal, uLight.xyz);
	// The sky is brighter towards the light, and a wall also takes some from the sunlit ground.
	vec3 around = vAmbient * (0.72 + 0.28 * normal.y + 0.14 * dot(normal.xz, uLight.xz))
		+ vDirect * vec3(0.085, 0.088, 0.055) * (uLight.y + 0.25) * (1.0 - 0.85 * normal.y) * (1.0 + 0.4 * facing);
#if STUDIO
	// A second, soft light on the right.
	around = vAmbient * (0.8 + 0.2 * dot(normal, cameraUp()) + 0.16 * dot(normal, cameraRight()));
#endif
	// Light that comes from no one side still tells faces apart.
	float relief = 0.8 + dot(normal, vec3(0.16, 0.2, 0.08));
	return (around * open + ((GLOOM + (uMedium > WATER ? 0.5 * vAmbient : vec3(0.0))) * (1.0 - 0.8 * open) + 1.3 * lamps) * relief) * corner
		+ vDirect * lit * saturate(facing) * mix(corner, 1.0, 0.65);
}

// sunOnSpeck returns the share of direct light on something too small to have a shadow of its own.
float sunOnSpeck(vec3 p, float open) {
	float lit = inTheOpen(p, open);
#if SHADOWS
	lit *= mix(1.0, sunlitAir(p + 0.25 * uLight.xyz), uShadowScale);
#elif NEAR_SHADOWS
	lit *= sunlitRoughly(p, uLight.xyz, open);
#endif
	return lit;
}
