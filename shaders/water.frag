// The surface of water: what it reflects, and what shows through it.
#include "blend.glsl"
#include "cover.glsl"
#include "direct.glsl"
#include "heavens.glsl"
#include "medium.glsl"
#include "ripples.glsl"
#include "shadows.glsl"

uniform sampler2D uSurface, uHalfDepth, uBeneath, uCover;
in vec3 vPosition;
flat in int vSurface;
out vec4 oColour;

// onScreen returns where a point is in the picture, from 0 to 1 each way, and its depth.
vec3 onScreen(vec3 p) {
	float depth = max(depthOf(p), 1e-4);
	vec2 across = vec2(dot(p, cameraRight()) * uRight.w, dot(p, cameraUp()) * uUp.w);
	return vec3((across / depth - uPicture.zw) * 0.5 + 0.5, depth);
}

float depthAt(vec2 uv) {
	float depth = texelAt(uSurface, uv).x;
	return depth > 0.0 ? depth : 1e6;
}

#if HIGH_QUALITY
// shore follows a reflected ray through the picture, and returns what it hits and how sure that is. The less of it shows,
// the longer the steps.
vec4 shore(vec3 from, vec3 ray, float shown) {
	// The ray is straight on screen too, and there the inverse of depth is linear along it.
	float ahead = dot(ray, uForward.xyz);
	vec3 a = onScreen(from), b = onScreen(from + ray * (ahead < -1e-3 ? min(uFog, 0.9 * a.z / -ahead) : 2.0 * uFog));
	a.z = 1.0 / a.z;
	b.z = 1.0 / b.z;
	vec2 room = abs(step(a.xy, b.xy) - a.xy) / max(abs(b.xy - a.xy), 1e-7);
	b = mix(a, b, min(1.0, min(room.x, room.y)));

	// It takes four steps at a time, whose reads need not wait for each other.
	float stride = 1.0 / mix(8.0, 20.0, saturate(3.0 * shown)), gone = 0.0, near = 0.0, far = 0.0;
	bool hit = false;
	do {
		vec4 shares = min(gone + stride * vec4(1.0, 2.0, 3.0, 4.0), 1.0), ends = 0.5 * shares * (shares + 1.0);
		gone = shares.w;
		float start = far;
		for (int i = 0; i < 4; i++) {
			vec3 at = mix(a, b, ends[i]);
			float depth = texelAt(uHalfDepth, at.xy).x;
			near = hit ? near : start;
			far = hit ? far : ends[i];
			// What is nearer than the step before, by more than a little, merely stands in front of the ray.
			hit = hit || depth * at.z < 1.0 && depth * mix(a.z, b.z, start) > 0.72;
			start = ends[i];
		}
	} while (gone < 1.0 && !hit);
	for (int i = 0; i < 4; i++) {
		float middle = (near + far) / 2.0;
		vec3 at = mix(a, b, middle);
		if (texelAt(uHalfDepth, at.xy).x * at.z < 1.0) far = middle; else near = middle;
	}
	vec2 uv = mix(a.xy, b.xy, far), edge = min(uv, 1.0 - uv);
	return hit ? texelAt(uBeneath, uv) * ramp(0.0, 0.02, edge.x) * ramp(0.0, 0.05, edge.y) : vec4(0.0);
}
#endif

void main() {
	keepOwnShare();
	vec3 p = vPosition, dir = unit(sightTo(p)), level = faceNormal(directionOf(vSurface));
	level *= -sign(dot(level, dir) + 1e-9);
	float distance = length(sightTo(p)), grazing = max(-dot(level, dir), 0.02), open = FAR == 1 ? 1.0 : openness(uCover, p + vec3(0.0, 0.5, 0.0));
	vec4 waves = ripples(p, distance * uPixel / sqrt(grazing));
	vec3 slope = project(vec4(waves.x, 0.0, waves.yz));
#if RAIN
	vec3 rings = dimples(p, distance * uPixel / sqrt(grazing)) * ramp(0.7, 0.9, open);
	slope += 9.0 * vec3(rings.x, 0.0, rings.y);
#endif
	vec3 normal = normalize(level + slope * 0.013 * min(1.0, 0.25 + 2.5 * grazing));

#if UNDERWATER
	// From below, the whole sky shows in a circle overhead, and outside it the surface mirrors the deep.
	normal = normalize(level + slope * 0.07);
	vec3 above = refract(dir, normal, 1.333);
	vec3 colour = deepColour(dir) * (1.25 + 0.3 * waves.w + 1.5 * pow(saturate(-dot(normal, dir) * 1.45), 4.0));
	colour = mix(colour, heavens(normalize(above + vec3(0.0, 1e-3, 0.0)), 0.3) * open * 1.5, ramp(0.0, 0.35, -dot(above, normal)));
#else
	float depth = depthOf(p), stretch = 1.0 / max(dot(dir, uForward.xyz), 1e-6), lit = reachesIn(open) * pastClouds(p);
#if SHADOWS
	lit *= mix(1.0, sunlitAir(p + 0.4 * uLight.xyz + 0.2 * level), uShadowScale);
#elif NEAR_SHADOWS
	lit *= unroofed(p + level);
#endif
#if HORIZON || FAR
	lit = mix(lit, farLight(p), farness(p, vSurface));
#endif
	// Ripples shift the bed, unless that would bring in something that is in front of the water.
	vec2 here = gl_FragCoord.xy * uSize.zw;
	float below = depthAt(here) - depth;
	vec2 shift = vec2(dot(slope, cameraRight()), dot(slope, uForward.xyz)) * (0.035 * min(stretch * below, 2.0) / (depth + 4.0));
	float belowShifted = depthAt(here + shift) - depth;
	float thick = clamp(stretch * (belowShifted > 0.0 ? belowShifted : below), 0.0, 99.0);
	// Light goes down to the bed as well as back up.
	vec4 bed = texelAt(uBeneath, belowShifted > 0.0 ? here + shift : here);
	vec3 through = decay(WATER_ABSORBS * (thick * (0.75 + 1.2 * grazing) + 0.5)) * bed.a;
	vec3 dappled = bed.rgb / max(bed.a, 1e-3) * (1.0 + 0.22 * waves.w * lit * saturate(thick));
	vec3 colour = mix(waterColour() * open * (0.65 + 0.35 * lit), dappled, through);

	// Schlick's Fresnel term, with a gentler power than 5 so that lakes mirror from a hilltop too.
	float fresnel = 0.03 + 0.97 * pow(1.0 - saturate(-dot(normal, dir)), 3.4);
	vec3 mirrored = reflect(dir, normal);
	mirrored.y = abs(mirrored.y);
	vec3 reflection = heavens(mirrored, 0.0) * open;
#if HIGH_QUALITY
	vec4 land = uOrtho > 0.0 ? vec4(0.0) : shore(p, mirrored, fresnel);
	reflection = reflection * (1.0 - land.a) + land.rgb;
#endif
	float off = 1.0 - dot(reflect(dir, normalize(level + slope * 0.05)), uLight.xyz);
	vec3 glint = vDirect * lit * (16.0 * decay(off * 3000.0) + 0.4 * decay(off * 110.0)) * (0.15 + fresnel);
	colour = mix(colour, reflection, fresnel * saturate(0.3 + 3.0 * thick)) + glint;
#if RAIN
	colour += vAmbient * 0.16 * rings.z;
#endif
#endif
	oColour = seen(colour, p, open);
#if NEAR
	gl_FragDepth = nearDepth(gl_FragCoord.w);
#endif
}
