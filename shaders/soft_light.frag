// Works out at half size the light that changes slowly across a surface: all but the shadow maps'.
#include "cover.glsl"
#include "direct.glsl"
#include "lamps.glsl"
#include "soft_light.glsl"

uniform sampler2D uSurface, uOcclusion, uCover;
in vec2 vUV;
out vec4 oLight;

void main() {
	vec2 uv = ownPixel(), surface = texelAt(uSurface, uv).xy;
	vec3 p = pointAt(uv, surface.x), normal = normalOf(int(surface.y));

	SoftLight light = SoftLight(1.0, openness(uCover, p + normal * 0.7), pastClouds(p), vec3(0.0));
#if AO
	light.corner -= texelAt(uOcclusion, vUV).x;
#endif
	light.direct = mix(light.direct, farLight(p), farness(p, int(surface.y)));
	light.lamps = pointLight(p, normal);
#if LAMPS
	light.lamps += lampLight(p, frontOf(int(surface.y)));
#endif
	oLight = packSoftLight(light, orSky(surface.x));
}
