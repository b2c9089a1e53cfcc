// How much of the direct light reaches a surface: by the shadow maps near the eye, and by the relief beyond them.
#include "deck.glsl"
#include "relief.glsl"

uniform sampler2D uFarShade;

// farness returns how far the relief has taken over at p, on a surface that the geometry pass has noted.
float farness(vec3 p, int surface) {
	// The shadow maps hold the world's own cells, which would mottle a level that stands in for them.
	if (levelOf(surface) > 0) return 1.0;
	return HORIZON == 1 ? ramp(0.8, 0.95, length(p.xz) / uRadius) : 0.0;
}

// farLight returns the share of direct light at p, past mountains and clouds.
float farLight(vec3 p) {
	float lit = 1.0;
#if HORIZON
	vec2 shade = textureLod(uFarShade, onRelief(p.xz), 0.0).xy;
	float distance = length(p.xz), soft = 2.0 + 0.004 * distance;
	lit = mix(1.0, ramp(-soft, soft, uRings.z + lift(p).y + 1.0 - shade.x), uShadowScale);
	// Within the relief's first ring there are only stand-ins.
	lit = mix(pastClouds(p), lit * throughCloud(shade.y), ramp(0.7, 0.8, distance / uRadius));
#endif
	return lit;
}
