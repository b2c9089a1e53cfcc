// The light of lamps, which was flooded through the lattice in all four axes. See package lamps.
#include "common.glsl"
#include "point_lights.glsl"

uniform usampler2D uLampTable;
uniform sampler3D uLampPages;

// lampLight returns the light on a surface at p, from the middle of the open cell in front of it. That way is front,
// in the world's lattice.
vec3 lampLight(vec3 p, vec4 front) {
	vec4 at = (uLampEye + inWorld(p) + 0.5 * front - 0.5) / float(PAGE_SIDE);
	ivec4 page = clamp(ivec4(floor(at)), 0, TABLE_SIDE - 1);
	int slot = int(textureLod(uLampTable, (vec2(page.xz + TABLE_SIDE * page.yw) + 0.5) / float(TABLE_SIDE * TABLE_SIDE), 0.0).x) - 1;
	if (slot < 0) return vec3(0.0);

	// A page's layers along w are stacked along z. Rounding to the filter's own steps first keeps the result the same
	// whichever slot the page has.
	const float TEXELS = float(PAGE_SIDE + 1);
	vec4 inPage = round(fract(at) * float(PAGE_SIDE * 64)) / 64.0;
	float layer = SMOOTH_LAMPS == 1 ? min(floor(inPage.w), TEXELS - 2.0) : round(inPage.w);
	vec3 texel = inPage.xyz + 0.5 + TEXELS * vec3(slot % ATLAS_ROW, slot / ATLAS_ROW, layer);
	vec3 scale = 1.0 / vec3(textureSize(uLampPages, 0));
	vec4 light = vec4(0.0);
	// Where there is no page, a software renderer still goes round a loop, but only once.
	float share = 1.0;
	int layers = 1 + SMOOTH_LAMPS * int(slot >= 0);
	do {
		light = mix(light, textureLod(uLampPages, texel * scale, 0.0), share);
		texel.z += TEXELS;
		share = inPage.w - layer;
	} while (--layers > 0);

	// Alpha is the share of open cells, so solid ones beside the surface darken it only a little.
	vec3 root = light.rgb / mix(max(light.a, 0.2), 1.0, 0.2);
	return root * root * (1.0 - ramp(0.75, 1.0, length(p) / float(LAMP_RANGE)));
}
