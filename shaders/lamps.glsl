// The light of lamps, which was flooded through the lattice in all four axes. See package lamps.
#include "common.glsl"
#include "point_lights.glsl"

uniform usampler2D uLampTable;
uniform sampler3D uLampPages;

// frontOf returns the way that a surface faces in the world's lattice, given what the geometry pass has noted.
vec4 frontOf(int surface) {
	int dir = directionOf(surface);
	// Cubes and bodies do not face along the lattice's axes.
	bool isAskew = uCubes != 0 || BODIES == 1 && surface < 0;
	return isAskew ? inWorld(normalOf(surface)) : axisOf(dir) * (dir < 4 ? 1.0 : -1.0);
}

// inPages returns the middle of the open cell in front of a surface at p, in pages from the table's corner.
vec4 inPages(vec3 p, vec4 front) { return (uLampEye + inWorld(p) + 0.5 * front - 0.5) / float(PAGE_SIDE); }

// lampSlot returns where the page of such a place is kept, or -1 if it is dark.
int lampSlot(vec4 at) {
	vec4 page = clamp(floor(at), 0.0, float(TABLE_SIDE - 1));
	return int(textureLod(uLampTable, (page.xz + float(TABLE_SIDE) * page.yw + 0.5) / float(TABLE_SIDE * TABLE_SIDE), 0.0).x) - 1;
}

// lampLight returns the light on a surface at p that faces some way.
vec3 lampLight(vec3 p, vec4 front) {
	vec4 at = inPages(p, front);
	int slot = lampSlot(at);
	if (slot < 0) return vec3(0.0);

	// A page's layers along w are stacked along z. Rounding to the filter's own steps first keeps the result the same
	// whichever slot the page has.
	const float TEXELS = float(PAGE_SIDE + 1);
	vec4 inPage = round(fract(at) * float(PAGE_SIDE * 64)) / 64.0;
	float layer = SMOOTH_LAMPS == 1 ? min(floor(inPage.w), TEXELS - 2.0) : round(inPage.w);
	vec3 texel = inPage.xyz + 0.5 + TEXELS * vec3(slot % ATLAS_ROW, slot / ATLAS_ROW, layer);
	vec3 scale = 1.0 / vec3(textureSize(uLampPages, 0));
	vec4 light = textureLod(uLampPages, texel * scale, 0.0);
	if (SMOOTH_LAMPS == 1) light = mix(light, textureLod(uLampPages, (texel + vec3(0.0, 0.0, TEXELS)) * scale, 0.0), inPage.w - layer);

	// Alpha is the share of open cells, so solid ones beside the surface darken it only a little.
	vec3 root = light.rgb / mix(max(light.a, 0.2), 1.0, 0.2);
	return root * root * (1.0 - ramp(0.75, 1.0, length(p) / float(LAMP_RANGE)));
}
