// Lights a true section. Its faces may be seen from either side.
#include "halfsize.glsl"
#include "lighting.glsl"

uniform sampler2D uSurface, uOcclusion;
in vec3 vPosition, vNormal;
flat in vec4 vColour;
out vec4 oColour;

// softlyLit is sunlit for a broad lamp: the mean over a disc of places in the surface's own plane.
float softlyLit(vec3 p, vec3 normal) {
	const int PLACES = 6;
	vec3 q = inLightSpace(p), n = inLightSpace(normal);
	// The plane leaves a curved surface, so the places keep clear of it.
	q += n * (3.0 / (uCascades[0].w * uShadowSize));
	float turn = 2.0 * PI * fract(dither(ivec2(gl_FragCoord.xy)) + 0.38 * float(uSample)), lit = 0.0;
	vec2 spoke = vec2(cos(turn), sin(turn));
	for (int i = 0; i < PLACES; i++) {
		lit += softShadow(q, n, 0, spoke * (0.004 * uShadowSize * sqrt((float(i) + 0.5) / float(PLACES))));
		spoke = GOLDEN_TURN * spoke;
	}
	return lit / float(PLACES);
}

void main() {
	vec3 p = vPosition, normal = unit(gl_FrontFacing ? vNormal : -vNormal), view = -unit(sightTo(p));
	float corner = 1.0, lit = 1.0;
#if AO
	corner -= uOpacity * upsampled(uOcclusion, texelFetch(uSurface, ivec2(gl_FragCoord.xy), 0).x);
#endif
#if SHADOWS
	lit = mix(1.0, softlyLit(p, normal), 0.62 * uShadowScale * uOpacity);
#endif
	// A second lamp, low on the right, tells apart the faces that the first misses.
	vec3 fill = unit(cameraRight() - 0.35 * cameraUp() - 0.45 * uForward.xyz);
	vec3 light = 0.88 * lightOn(normal, 1.0, corner, lit, vec3(0.0)) + vAmbient * (0.22 * corner * saturate(dot(normal, fill)));
	float facing = saturate(dot(normal, unit(view + uLight.xyz)));
	float shine = (0.05 + 0.5 * max(vColour.a, 0.0)) * lit * cube(square(square(square(facing))));
	vec3 colour = vColour.a < 0.0 ? vColour.rgb * (1.2 + 0.4 * light) : vColour.rgb * light + vDirect * shine;
	// The layers behind the nearest are summed, and counted in the alpha.
	oColour = vec4(colour, 1.0) * (HIDDEN_LAYERS == 1 ? 1.0 : uOpacity);
}
