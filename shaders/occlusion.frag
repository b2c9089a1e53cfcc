// Ambient occlusion, from what rises over each pixel's surface within a couple of cells.
#include "halfsize.glsl"

uniform sampler2D uSurface, uHalfDepth;
out vec2 oValue;

// inView is pointAt along the camera's own axes, for the pixel of a texel, and with its depth as it is.
vec3 inView(vec2 texel, float depth) {
	vec2 uv = (2.0 * texel - 0.5) * uSize.zw;
#if SMOOTH
	uv.x = fract(uv.x * uPanelCount);
#endif
	vec2 spread = 1.0 / vec2(uRight.w, uUp.w);
	return vec3((uv * (2.0 * spread) + (uPicture.zw - 1.0) * spread) * (uOrtho > 0.0 ? 1.0 : depth), depth);
}

void main() {
	ivec2 texel = ivec2(gl_FragCoord.xy);
	vec2 surface = texelAt(uSurface, ownPixel()).xy;
	vec3 p = inView(gl_FragCoord.xy, surface.x), normal = normalOf(int(surface.y)) * mat3(cameraRight(), cameraUp(), uForward.xyz);

	// The reach grows with distance, to stay a few pixels wide. A true section has no cells, so it goes by its size.
	float pixelSize = (uOrtho > 0.0 ? 1.0 : p.z) * uPixel;
	float reach = SMOOTH == 1 ? 0.12 * uReach : 1.5 + 0.01 * pixelSize * uSize.y;
	float texels = 0.5 * min(reach / (pixelSize + 1e-6), 0.16 * uSize.y);
	float start = dither(texel.yx + ivec2(1, 2)), sum = 0.0;
	vec2 spoke = normalize(swing(dither(texel) + vec3(0.25, 0.0, 0.0)).xy), last = ceil(0.5 * uSize.xy) - 0.5;
	// A plain surface shows what a textured one hides.
	const int TAPS = SMOOTH == 1 ? 8 : 6;
	for (int i = 0; i < TAPS; i++) {
		vec2 at = clamp(gl_FragCoord.xy + round(spoke * (0.6 + texels * (float(i) + start) / float(TAPS))), vec2(0.5), last);
		vec3 to = inView(at, texelAt(uHalfDepth, at * halfTexel()).x) - p;
		float dd = dot(to, to) + 1e-6;
		sum += saturate(dot(to, normal) * inversesqrt(dd) - 0.08) * saturate(1.3 - dd * (0.5 / (reach * reach)));
		spoke = GOLDEN_TURN * spoke;
	}
	oValue = vec2(1.0 - exp((SMOOTH == 1 ? -1.7 : -2.7) * uAOScale * sum / float(TAPS)), orSky(surface.x));
}
