// The cascades lie side by side in one texture.
#include "common.glsl"

uniform sampler2DShadow uShadowMap;

// cascadeOf returns one of uCascades. A software renderer would look an index up for each pixel apart.
vec4 cascadeOf(int i) { return i == 0 ? uCascades[0] : i == 1 ? uCascades[1] : uCascades[2]; }

// inCascade returns a point of light space as texels of a cascade, and a depth.
vec3 inCascade(vec3 q, int i) {
	vec3 at = inCube(q, cascadeOf(i)) * 0.5 + 0.5;
	return vec3((clamp(at.xy, 0.003, 0.997) + vec2(i, 0)) * uShadowSize, at.z);
}

float tap(vec3 at) { return textureLod(uShadowMap, at * vec3(vec2(1.0 / float(CASCADES), 1.0) * (1.0 / uShadowSize), 1.0), 0.0); }

// leaving returns how far a cascade has given way to the next, at a share of its radius.
float leaving(float share) { return ramp(CASCADE_CORE, 0.98, share); }

// cascadeAt returns the first cascade that holds a point of light space, plus how far it has blended into the next.
float cascadeAt(vec3 q) {
	float sum = 0.0;
	for (int i = 0; i < CASCADES - 1; i++) sum += leaving(length(q - uCascades[i].xyz) * uCascades[i].w);
	return sum;
}

// softShadow filters a cascade with a tent three texels wide, in four taps, some texels to one side.
// Each tap's depth follows the surface's own plane, which is what keeps slanted walls free of acne.
float softShadow(vec3 q, vec3 normal, int i, vec2 shift) {
	float texel = 2.0 / (cascadeOf(i).w * uShadowSize);
	vec3 at = inCascade(q + normal * (texel * 1.25 + 0.004), i);
	vec2 slope = clamp(normal.xy / max(normal.z, 0.05), -4.0, 4.0) * (perDepth(cascadeOf(i)) / uShadowSize);
	at += vec3(shift, dot(shift, slope));
	vec2 corner = floor(at.xy + 0.5), f = at.xy + 0.5 - corner;
	vec2 w0 = 3.0 - 2.0 * f, w1 = 1.0 + 2.0 * f;
	vec2 p0 = corner - 1.5 + (2.0 - f) / w0 - at.xy, p1 = corner + 0.5 + f / w1 - at.xy;
	float sum = 0.0;
	for (int k = 0; k < 4; k++) {
		bvec2 second = bvec2(k & 1, k & 2);
		vec2 off = mix(p0, p1, second), w = mix(w0, w1, second);
		sum += w.x * w.y * tap(at + vec3(off, dot(off, slope)));
	}
	return sum / 16.0;
}

// sunlit returns how much of the direct light reaches a surface.
float sunlit(vec3 p, vec3 normal) {
	vec3 q = inLightSpace(p), n = inLightSpace(normal);
	float cascade = cascadeAt(q);
	// A studio has one cascade, fine enough to look hard, so it is filtered at four places.
	// A software renderer takes both sides of a branch, but leaves a loop that tests at its end.
	const int PLACES = STUDIO == 1 ? 4 : 1;
	int i = int(cascade), place = 0;
	float lit = 0.0;
	do {
		vec2 off = STUDIO == 1 ? vec2(place & 1, place >> 1) * 2.0 - 1.0 : vec2(0.0);
		lit += softShadow(q, n, i, off) * (1.0 - abs(cascade - float(i))) / float(PLACES);
		place = (place + 1) % PLACES;
		if (place == 0) i++;
	} while (float(i - 1) < cascade);
	return lit;
}

// sunlitNear is sunlit for one small cascade, in one tap. Past that it gives the caller's guess.
float sunlitNear(vec3 p, vec3 normal, float guess) {
	float texel = 2.0 / (uCascades[0].w * uShadowSize);
	vec3 at = inCube(inLightSpace(p + normal * (1.5 * texel)), uCascades[0]) * 0.5 + 0.5;
	at.x *= uShadowSize / float(textureSize(uShadowMap, 0).x);
	return mix(textureLod(uShadowMap, at, 0.0), guess, leaving(length(p) * uCascades[0].w));
}

// sunlitAir is sunlit in one tap, for a point that is on no surface.
float sunlitAir(vec3 p) {
	vec3 q = inLightSpace(p);
	return tap(inCascade(q, int(cascadeAt(q) + 0.5)));
}
