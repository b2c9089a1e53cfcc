// The whole sky: air, clouds, stars, sun and moon.
#include "clear_sky.glsl"
#include "deck.glsl"
#include "noise.glsl"
#include "wonders.glsl"

#if CLOUDS
// clouds returns the deck's colour, and how much it hides. A reflection is too rippled to need its relief.
vec4 clouds(vec3 dir, vec3 clear, bool relief) {
	vec2 at = onDeck(vec3(0.0), dir);
	vec3 light = uSun.y > -0.2 ? uSun.xyz : -uSun.xyz;
	float thick = cloudAt(at), ahead = relief ? cloudAt(at + light.xz * 0.11 - dir.xz * 0.05) : thick;
	float lit = decay(max(ahead + 0.6 * thick, 0.0) * 7.0) * (0.8 + saturate((thick - ahead) * 9.0 + 0.2) * 0.5);
	vec3 ambient = vAmbient;
	vec3 colour = ambient * vec3(0.95, 1.0, 1.12) * (0.88 - 1.1 * clamp(thick, 0.0, 0.3 + 0.2 * uOvercast))
		+ vOnClouds * lit * (0.4 + 0.9 * forwardPhase(dot(dir, light), 0.6));
	float near = ramp(0.0, 0.22, dir.y);
	return vec4(mix(clear, colour, 0.45 + 0.55 * near), ramp(0.0, 0.09, thick) * ramp(0.015, 0.12, dir.y) * saturate(4.0 * uCloudScale));
}
#endif

// arc returns a direction in the frame that turns with the sky: x is towards the sun, and z along the axis.
vec3 arc(vec3 dir) {
	vec3 axis = uSunAxis.xyz;
	return vec3(dot(dir, uSun.xyz), dot(dir, cross(axis, uSun.xyz)), dot(dir, axis));
}

vec3 stars(vec3 dir) {
	const float CELLS = 70.0;
	ivec4 cell = ivec4(floor(dir * CELLS), 0);
	float dice = random(cell);
	vec3 place = fract(dice * vec3(57.0, 913.0, 7919.0));
	// No star is smaller than a pixel, or it would flicker; one that is spread is dimmed to match.
	float size = max(0.0008, 0.65 * uPixel), off = length(dir - normalize(vec3(cell.xyz) + 0.3 + 0.4 * place)) / size;
	float bright = dice > 0.82 ? 0.02 + 0.55 * pow(place.x, 14.0) : 0.0;
	float aside = dot(dir, vec3(0.36, 0.66, -0.66)), band = exp(-14.0 * aside * aside) * noiseAt(dir.xz * 0.7 + dir.y * 0.3).y;
	return mix(vec3(0.7, 0.8, 1.2), vec3(1.2, 0.95, 0.75), place.y) * bright * exp(-off * off) * pow(0.0008 / size, 1.5)
		+ vec3(0.007, 0.009, 0.015) * band * band;
}

vec3 disc(vec3 dir, float radius) { return vec3(dir.yz / radius, saturate((radius - length(dir.yz)) / uPixel + 0.5)); }

// lights returns the sun, the moon and the stars.
vec3 lights(vec3 dir) {
	vec3 turned = arc(dir), moon = disc(turned, 0.03), starlight = vec3(0.0);
	float night = ramp(0.0, -0.16, uSun.y), off = length(turned.yz);
#if STARS
	starlight = stars(turned) * night;
#endif
	if (turned.x > 0.0) return vDirect * step(DUSK, uSun.y) * (26.0 * disc(turned, 0.021).z + 0.9 * decay(off * 30.0)) + starlight;
#if STARS
	float seas = ramp(0.35, 0.65, noiseAt(moon.xy * 0.09 + 0.3).x);
	vec3 face = vec3(0.95, 0.97, 1.0) * (0.3 + 0.34 * seas) * (1.0 - 0.3 * dot(moon.xy, moon.xy));
	starlight = mix(starlight + vec3(0.02, 0.028, 0.045) * exp(-off * 11.0) * night, face, moon.z);
#endif
	return starlight;
}

// heavens returns the sky's colour, with a share of its lights. A reflection has none.
vec3 heavens(vec3 dir, float share) {
#if STUDIO
	return vAmbient * (0.5 + 0.5 * dir.y);
#endif
	vec3 clear = skyColour(dir), bright = share > 0.0 ? lights(dir) * share : vec3(0.0);
#if AURORA
	bright += aurora(dir) + (share > 0.0 ? meteor(dir) * share : vec3(0.0));
#endif
	vec3 colour = clear + bright * ramp(-0.004, 0.035, dir.y) * (1.0 - uOvercast);
#if CLOUDS
	vec4 deck = clouds(dir, clear, share > 0.0);
	colour = mix(colour, deck.rgb, deck.a);
#endif
#if RAINBOW
	colour += rainbow(dir) * share;
#endif
	return colour;
}
