// Point lights, which are listed by the clusters of the view that they reach: tiles of the picture, in slices of depth.
#include "common.glsl"

#if POINT_LIGHTS
// uClusters has where each cluster's list starts, and then the lists. uLights is as packLight says.
uniform sampler2D uClusters;
uniform isampler2D uLights;

int clusterWord(int i) { return int(texelFetch(uClusters, inArray(i), 0).x); }

// pointLight returns their light on a surface.
vec3 pointLight(vec3 p, vec3 normal) {
	float depth = dot(p, uForward.xyz);
	vec2 across = vec2(dot(p, cameraRight()) * uRight.w, dot(p, cameraUp()) * uUp.w) / (uOrtho > 0.0 ? 1.0 : max(depth, 1e-3));
	const vec3 COUNTS = vec3(CLUSTERS_ACROSS, CLUSTERS_UP, CLUSTERS_DEEP);
	ivec3 at = ivec3(clamp(vec3((0.5 + 0.5 * across) * COUNTS.xy, log2(max(depth, 1.0)) * float(SLICES_PER_DOUBLING)), vec3(0.0), COUNTS - 1.0));
	int cluster = at.x + CLUSTERS_ACROSS * (at.y + CLUSTERS_UP * at.z), end = clusterWord(cluster + 1);
	vec3 sum = vec3(0.0);
	for (int i = clusterWord(cluster); i < end; i++) {
		ivec4 light = texelFetch(uLights, inArray(clusterWord(i)), 0);
		vec3 root = vec3(light.xyz & 255) * (1.0 / 255.0);
		vec2 lengths = vec2(light.w & 0x7fff, light.w >> 15) * (1.0 / float(LIGHT_STEPS));
		vec4 to = vec4(vec3(light.xyz >> 8) * (1.0 / float(LIGHT_STEPS)) - p, lengths.x);
		float squared = dot(to, to) + 1e-4, share = min(squared / square(lengths.y), 1.0);
		// Light from ana or kata falls on a surface whichever way that faces in the cut.
		float facing = saturate(0.15 + (0.85 * dot(to.xyz, normal) + 0.6 * to.w) * inversesqrt(squared));
		sum += root * root * (facing * square(1.0 - share) / (0.7 + 2.2 * share));
	}
	return sum;
}
#else
vec3 pointLight(vec3 p, vec3 normal) { return vec3(0.0); }
#endif
