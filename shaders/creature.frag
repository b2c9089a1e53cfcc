#include "lighting.glsl"
#include "medium.glsl"

in vec3 vPosition;
flat in vec4 vColour;
out vec4 oColour;

void main() {
	vec3 p = vPosition, normal = unit(cross(dFdx(p), dFdy(p)));
	float open = openness(uCover, p + vec3(0.0, 0.5, 0.0)), lit = inTheOpen(p, open);
#if SHADOWS
	lit *= mix(1.0, sunlit(p, normal), uShadowScale);
#elif NEAR_SHADOWS
	lit *= sunlitRoughly(p, normal, open);
#endif
	oColour = seen(vColour.rgb * lightOn(normal, open, 0.9, lit, lampLight(p, inWorld(normal)) + pointLight(p, normal)), p, open);
}
