// Ambient occlusion, from what rises over each pixel's surface within a couple of cells.
#include "halfsize.glsl"

uniform sampler2D uSurface;
out vec2 oValue;

void main() {
	ivec2 texel = ivec2(gl_FragCoord.xy);
	vec2 uv = ownPixel(), surface = texelAt(uSurface, uv).xy;
	vec3 p = pointAt(uv, surface.x), normal = normalOf(int(surface.y));

	// The reach grows with distance, to stay a few pixels wide. A true section has no cells, so it goes by its size.
	float pixelSize = dot(sightTo(p), uForward.xyz) * uPixel;
	float reach = SMOOTH == 1 ? 0.12 * uReach : 1.5 + 0.01 * pixelSize * uSize.y;
	float pixels = min(reach / (pixelSize + 1e-6), 0.16 * uSize.y);
	float turn = 2.0 * PI * dither(texel), start = dither(texel.yx + ivec2(1, 2)), sum = 0.0;
	vec2 spoke = vec2(cos(turn), sin(turn));
	const int TAPS = 8;
	for (int i = 0; i < TAPS; i++) {
		vec2 at = clamp(uv + round(spoke * (1.0 + pixels * (float(i) + start) / float(TAPS))) * uSize.zw, 0.5 * uSize.zw, 1.0 - 0.5 * uSize.zw);
		vec3 to = pointAt(at, orSky(texelAt(uSurface, at).x)) - p;
		float dd = dot(to, to) + 1e-6;
		sum += saturate(dot(to, normal) * inversesqrt(dd) - 0.08) * saturate(1.3 - dd / (2.0 * reach * reach));
		spoke = GOLDEN_TURN * spoke;
	}
	oValue = vec2(exp((SMOOTH == 1 ? -1.7 : -2.7) * uAOScale * sum / float(TAPS)), orSky(surface.x));
}
