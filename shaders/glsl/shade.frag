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
const vec3 GLOOM = vec3(0.014, 0.016, 0.023);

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
	lit *= 0.55 + 1.3 * pow(saturate(1.0 - abs(ripples(p, 0.0).w) * 1.6), 5.0);
#endif
	vec3 direct = directLight(), ambient = ambientLight();

	// A wall takes some of its light from the sky that it faces, and some from the sunlit ground.
	vec3 around = mix(ambient, skyColour(vec3(normal.x, 0.3, normal.z)), 0.25 * (1.0 - abs(normal.y))) * (0.72 + 0.28 * normal.y)
		+ direct * vec3(0.075, 0.07, 0.04) * (uLight.y + 0.25) * (1.0 - 0.85 * normal.y) * (1.0 + 0.4 * facing);
	// Light that comes from no one side still tells faces apart.
	float relief = 0.8 + dot(normal, vec3(0.16, 0.2, 0.08));
	vec3 light = (around * open + (GLOOM + 1.5 * lampLight(p, normal, dir)) * relief) * corner
		+ direct * lit * saturate(facing) * mix(corner, 1.0, 0.65);
	// Leaves glow with the light that comes through them.
	light += direct * m.leafy * open * corner * (0.05 + 0.5 * forwardPhase(-dot(view, uLight.xyz), 0.5)) * vec3(1.0, 1.0, 0.5);

	float shine = pow(saturate(dot(normal, normalize(view + uLight.xyz))), 36.0);
	vec3 gloss = (direct * lit * saturate(4.0 * facing) * shine + skyColour(reflect(-view, normal)) * open * corner * 0.25) * (m.albedo * 0.8 + 0.08);
	vec3 colour = m.albedo * (light + m.glow * (1.6 + 1.2 * relief * relief)) + gloss * m.gloss;
	oColour = seen(colour, p, open);
}
