// Works out at half size the light that changes slowly across a surface: all but the shadow maps'.
#include "cover.glsl"
#include "direct.glsl"
#include "lamps.glsl"
#include "soft_light.glsl"

uniform sampler2D uSurface, uOcclusion, uCover;
out vec4 oLight;

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy) * 2;
	vec2 surface = texelFetch(uSurface, pixel, 0).xy;
	int dir = directionOf(int(surface.y));
	vec3 p = pointAt((vec2(pixel) + 0.5) * uSize.zw, surface.x), normal = normalOf(int(surface.y));

	SoftLight light = SoftLight(1.0, openness(uCover, p + normal * 0.7), pastClouds(p), vec3(0.0));
#if AO
	light.corner = texelFetch(uOcclusion, ivec2(gl_FragCoord.xy), 0).x;
#endif
	light.direct = mix(light.direct, farLight(p), farness(p, int(surface.y)));
	// Cubes and bodies do not face along the lattice's axes.
	bool isAskew = uCubes != 0 || BODIES == 1 && surface.y < 0.0;
	light.lamps = pointLight(p, normal) + lampLight(p, isAskew ? inWorld(normal) : axisOf(dir) * (dir < 4 ? 1.0 : -1.0));
	oLight = packSoftLight(light, orSky(surface.x));
}
