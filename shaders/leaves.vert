// Leaves that fall from the crowns, in the crowns' own colours.
#include "lighting.glsl"
#include "medium.glsl"
#include "palette.glsl"
#include "particles.glsl"

void main() {
	passDaylight();
	vec4 a = dice(quadNumber(), 7), b = dice(quadNumber(), 8);
	vec3 at = nearEye(a.xyz * 64.0, 64.0);
	vec2 under = skyline(at.xy);
	int block = topBlock(at.xy);
	float swing = beat(0.25 + 0.25 * b.x, b.y), spin = beat(0.1 + 0.3 * b.z, b.w);
	vec3 p = vec3(at.x, above(under.x, a.w * 16.0 - drift(0.7 + 0.5 * b.z, 16.0), 16.0), at.y);
	float size = 0.15 * at.z * saturate(under.y - 1.5 - p.y) * saturate(2.0 * (p.y - under.x));
	p.xz += inCut(vec3(sin(swing), cos(spin), cos(swing + spin))) * 0.5;

	vec3 along = vec3(cos(spin), 0.6 * cos(swing), sin(spin)), across = vec3(-sin(spin), 0.9 * sin(swing + spin), cos(spin));
	vec2 c = quadCorner();
	Block crown = blockNumbered(block);
	vec3 colour = mix(crown.light, vec3(0.8, 0.65, 0.2), 0.4 * b.x * b.x);
	float open = openness(uCover, p);
	vec3 light = lightOn(vec3(0.0, 1.0, 0.0), open, 1.0, sunOnSpeck(p, open), vec3(0.0)) + 0.12 * vDirect * open;
	vColour = seen(colour * colour * light * (0.8 + 0.25 * sin(swing)), p, open);
	emit(p + (along * (c.x + c.y) * 0.5 + across * (c.x - c.y) * 0.3) * size, size > 0.0 && crown.leafy);
}
