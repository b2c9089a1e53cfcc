// Ambient occlusion, from what rises over each pixel's surface within a couple of cells.
#include "halfsize.glsl"

uniform sampler2D uSurface;
out vec2 oValue;

void main() {
	ivec2 texel = ivec2(gl_FragCoord.xy), pixel = texel * 2;
	vec2 surface = texelFetch(uSurface, pixel, 0).xy;
	vec3 p = pointAt((vec2(pixel) + 0.5) * uSize.zw, surface.x), normal = normalOf(int(surface.y));

	// The reach grows with distance, to stay a few pixels wide. A true section has no cells, so it goes by its size.
	float pixelSize = dot(sightTo(p), uForward.xyz) * uPixel;
	float reach = SMOOTH == 1 ? 0.12 * uReach : 1.5 + 0.01 * pixelSize * uSize.y;
	float pixels = min(reach / (pixelSize + 1e-6), 0.16 * uSize.y);
	float turn = 2.0 * PI * dither(texel), start = dither(texel.yx + ivec2(1, 2)), sum = 0.0;
	vec2 spoke = vec2(cos(turn), sin(turn));
	const int TAPS = 8;
	for (int i = 0; i < TAPS; i++) {
		ivec2 at = clamp(pixel + ivec2(round(spoke * (1.0 + pixels * (float(i) + start) / float(TAPS)))), ivec2(0), ivec2(uSize.xy) - 1);
		vec3 to = pointAt((vec2(at) + 0.5) * uSize.zw, orSky(texelFetch(uSurface, at, 0).x)) - p;
		float dd = dot(to, to) + 1e-6;
		sum += saturate(dot(to, normal) * inversesqrt(dd) - 0.08) * saturate(1.3 - dd / (2.0 * reach * reach));
		spoke = GOLDEN_TURN * spoke;
	}
	oValue = vec2(exp((SMOOTH == 1 ? -1.7 : -2.7) * uAOScale * sum / float(TAPS)), orSky(surface.x));
}
