// Lights a body where it is what the pixel sees.
#include "convex.glsl"
#include "lighting.glsl"
#include "medium.glsl"
#include "soft_light.glsl"

uniform sampler2D uSurface, uSoftLight;
in vec3 vPosition;
out vec4 oColour;

// patchOf returns the way that a curved body's patch faces, which is along its nearest axis, and how far the patch's rim is.
vec4 patchOf(vec4 own, out float toRim) {
	vec4 size = abs(own);
	float most = max(max(size.x, size.y), max(size.z, size.w));
	vec4 isMost = step(most, size), rest = size * (1.0 - isMost);
	toRim = 0.7 * (most - max(max(rest.x, rest.y), max(rest.z, rest.w)));
	return isMost * sign(own);
}

// tinted gives each way that a body faces a hue and a shade of its own, so that a turn through w can be seen.
vec3 tinted(vec3 colour, vec4 facing) {
	vec3 root = sqrt(colour);
	float hue = dot(facing, vec4(0.1, -0.05, -0.16, 0.3)), pale = dot(facing * facing, vec4(0.0, 0.2, 0.07, -0.12));
	root += hue * cross(vec3(0.58), root);
	root = clamp(root + pale * (1.0 - root), 0.02, 1.0);
	return root * root;
}

void main() {
	Hit hit = seenAt(vPosition);
	vec2 surface = texelFetch(uSurface, ivec2(gl_FragCoord.xy), 0).xy;
	if (!hit.met || surface.y >= 0.0 || abs(depthOf(hit.p) - surface.x) > 1e-3 + 1e-5 * surface.x) discard;
	vec3 p = hit.p, normal = hit.normal, view = -unit(sightTo(p));

	float toRim = 1e9, pixel = pixelAt(p) / max(dot(normal, view), 0.25);
	vec3 albedo = vColour.rgb;
	if ((vBounds.z & PLAIN_BODY) == 0) {
		albedo = tinted(albedo, (vBounds.z & ROUND_BODY) != 0 ? patchOf(hit.own, toRim) : hit.facing);
	} else {
		// A broad floor needs some marks to tell how far away it is.
		ivec4 tile = ivec4(floor(hit.own * (1.0 - abs(hit.facing)) + 0.501));
		albedo *= 0.94 + 0.12 * mix(float((tile.x + tile.y + tile.z + tile.w) & 1), 0.5, saturate(3.0 * pixel));
	}
	// Edges are drawn pale, and fade where they would be thinner than a pixel.
	float width = min(0.018 * length(hit.own), 0.02);
	float edge = ramp(width + 0.7 * pixel, width - 0.7 * pixel, min(toEdge(hit), toRim)) * saturate(1.5 * width / pixel);
	albedo = 0.8 * mix(albedo, 0.55 + 0.45 * albedo, 0.7 * edge);

	SoftLight soft = softLightAt(uSoftLight, surface.x);
	float lit = reachesIn(soft.open) * soft.direct;
#if SHADOWS
	lit *= mix(1.0, sunlit(p, normal), uShadowScale * (STUDIO == 1 ? 0.7 : 1.0));
#elif NEAR_SHADOWS
	lit *= sunlitRoughly(p, normal, soft.open);
#endif
	float glint = cube(square(square(square(square(saturate(dot(normal, unit(view + uLight.xyz))))))));
	float fresnel = 0.03 + 0.3 * cube(1.0 - saturate(dot(normal, view)));
	vec3 gloss = vDirect * lit * glint * ((vBounds.z & PLAIN_BODY) == 0 ? 0.3 : 0.04) + vAmbient * soft.open * soft.corner * fresnel * 0.5;
	vec3 colour = albedo * lightOn(normal, soft.open, soft.corner, lit, soft.lamps) + gloss;
	if ((vBounds.z & GLOWING_BODY) != 0) colour = 0.3 * colour + albedo * ((0.9 + 2.4 * square(saturate(dot(normal, view)))) / vEye.x);
	oColour = seen(colour, p, soft.open);
}
