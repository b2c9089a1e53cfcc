// Lights what each pixel sees.
#include "direct.glsl"
#include "lighting.glsl"
#include "material.glsl"
#include "medium.glsl"
#include "ripples.glsl"
#include "soft_light.glsl"

uniform sampler2D uSurface, uSoftLight;
in vec2 vUV;
out vec4 oColour;

void main() {
	vec2 surface = texelAt(uSurface, vUV).xy;
	int block = blockOf(int(surface.y)), dir = directionOf(int(surface.y));
	vec3 p = pointAt(vUV, surface.x), normal = faceNormal(dir), view = -normalize(sightTo(p));
	Material m = materialAt(p, normal, block, dir);

	SoftLight soft = softLightAt(uSoftLight, surface.x);
	// Coarse land has no caves, but the true ones end at a black wall of it.
	float open = levelOf(int(surface.y)) > 0 ? float(block != BLACK) : soft.open;
	float corner = soft.corner, lit = reachesIn(open) * soft.direct, far = farness(p, int(surface.y));
#if SHADOWS
	if (far < 1.0) lit *= mix(1.0, sunlit(p, normal), (1.0 - far) * uShadowScale * (STUDIO == 1 ? 0.7 : 1.0));
#elif NEAR_SHADOWS
	lit *= mix(sunlitRoughly(p, normal, open), 1.0, far);
#endif
#if HORIZON
	// The relief is too coarse for the shadows of trees, so their mean stands in: walls are dimmer, and corners deeper.
	lit *= 1.0 - far * (0.12 + 0.2 * m.leafy) * (1.0 - normal.y);
	open *= 1.0 - far * 0.2 * m.leafy * (1.0 - normal.y);
	corner *= mix(1.0, corner, far);
	// Far steps stand for slopes. Lit as such they do not shimmer, and the land keeps its shape.
	normal = normalize(normal + vec3(0.0, 0.5 * ramp(1.2, 4.0, length(p.xz) / uRadius) * step(-0.5, normal.y), 0.0) + 1e-6);
#endif
#if UNDERWATER
	// Where the ripples overhead focus the sun.
	lit *= 0.45 + 1.5 * pow(saturate(1.0 - abs(ripples(p, 0.0).w) * 1.3), 6.0);
#endif
#if WET_GROUND
	vec2 onMap = (p.xz + normal.xz - uCoverMap.xy) * uCoverMap.z;
	float under = heightsAt(uHeights, onMap * 0.5 + 0.5).x - 2.0 * HIGH - p.y;
	float wet = uWet * max(ramp(2.8, 1.2, under), ramp(0.8, 1.0, length(onMap))) * (0.8 + 0.2 * normal.y);
	m.albedo *= mix(vec3(1.0), 0.45 + 0.35 * m.albedo, wet);
	m.gloss = max(m.gloss, 0.4 * wet * saturate(normal.y));
#endif

	vec3 light = lightOn(normal, open, corner, lit, soft.lamps);
	// Leaves glow with the light that comes through them.
	light += vDirect * m.leafy * open * corner * (0.05 + 0.5 * forwardPhase(-dot(view, uLight.xyz), 0.5)) * vec3(1.0, 1.0, 0.5);
#if UNDERWATER
	light *= exp(-3.0 * WATER_ABSORBS);
#endif

	float shine = saturate(4.0 * dot(normal, uLight.xyz)) * cube(cube(square(square(saturate(dot(normal, unit(view + uLight.xyz)))))));
	float fresnel = 0.1 + cube(1.0 - saturate(dot(normal, view)));
	vec3 gloss = (vDirect * lit * shine + vAmbient * open * corner * fresnel) * (m.albedo * 0.8 + 0.08);
	float glow = m.glow * (STUDIO == 1 ? 2.0 : 0.5) * pow(0.9 + dot(normal, vec3(0.16, 0.2, 0.08)), 4.0);
	oColour = seen(m.albedo * (light * (1.0 - 0.6 * m.glow) + glow) + gloss * m.gloss, p, open);
}
