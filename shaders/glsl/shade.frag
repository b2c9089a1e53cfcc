// Lights what each pixel sees.
#include "cover.glsl"
#include "halfsize.glsl"
#include "lamps.glsl"
#include "material.glsl"
#include "medium.glsl"
#include "ripples.glsl"
#include "shadows.glsl"

uniform sampler2D uSurface, uCover, uOcclusion;
in vec2 vUV;
out vec4 oColour;

// Enough to find the way in a cave with no lamp.
const vec3 GLOOM = vec3(0.042, 0.044, 0.054);

void main() {
	vec2 surface = texelFetch(uSurface, ivec2(gl_FragCoord.xy), 0).xy;
	int block = int(surface.y) & 255, dir = int(surface.y) >> 8;
	vec3 p = viewRay(vUV) * surface.x, normal = faceNormal(dir), view = -normalize(p);
	Material m = materialAt(p, normal, block, dir);

	float open = openness(uCover, p + normal * 0.7), corner = 1.0;
#if AO
	corner = upsampled(uOcclusion, surface.x);
#endif
	// The shadow maps hold nothing deep underground, so there the sky light stands in for them.
	float facing = dot(normal, uLight.xyz), lit = smoothstep(0.02, 0.25, open);
#if SHADOWS
	lit *= mix(1.0, sunlit(p, normal), uShadowScale);
#endif
#if UNDERWATER
	// Where the ripples overhead focus the sun.
	lit *= 0.45 + 1.5 * pow(saturate(1.0 - abs(ripples(p, 0.0).w) * 1.3), 6.0);
#endif

	// The sky is brighter towards the light, and a wall also takes some from the sunlit ground.
	vec3 around = vAmbient * (0.72 + 0.28 * normal.y + 0.14 * dot(normal.xz, uLight.xz))
		+ vDirect * vec3(0.085, 0.088, 0.055) * (uLight.y + 0.25) * (1.0 - 0.85 * normal.y) * (1.0 + 0.4 * facing);
	// Light that comes from no one side still tells faces apart.
	float relief = 0.8 + dot(normal, vec3(0.16, 0.2, 0.08));
	vec3 light = (around * open + ((GLOOM + (uMedium > WATER ? 0.5 * vAmbient : vec3(0.0))) * (1.0 - 0.8 * open) + 1.3 * lampLight(p, normal, dir)) * relief) * corner
		+ vDirect * lit * saturate(facing) * mix(corner, 1.0, 0.65);
	// Leaves glow with the light that comes through them.
	light += vDirect * m.leafy * open * corner * (0.05 + 0.5 * forwardPhase(-dot(view, uLight.xyz), 0.5)) * vec3(1.0, 1.0, 0.5);

	float shine = pow(saturate(dot(normal, normalize(view + uLight.xyz))), 36.0);
#if UNDERWATER
	light *= exp(-3.0 * WATER_ABSORBS);
#endif
	vec3 gloss = (vDirect * lit * saturate(4.0 * facing) * shine + vAmbient * open * corner * (0.1 + pow(1.0 - saturate(dot(normal, view)), 3.0))) * (m.albedo * 0.8 + 0.08);
	vec3 colour = m.albedo * (light * (1.0 - 0.6 * m.glow) + m.glow * 0.5 * pow(relief + 0.1, 4.0)) + gloss * m.gloss;
	oColour = seen(colour, p, open);
}
