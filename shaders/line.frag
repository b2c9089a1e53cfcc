// Draws a line over the finished picture, so that it is crisp and keeps its colour.
#include "common.glsl"

uniform sampler2D uSurface;
flat in vec4 vEnds;
flat in vec2 vDepths;
flat in vec4 vColour;
flat in vec3 vStyle;
out vec4 oColour;

// isHidden reports whether a point of the picture, at some depth, is behind all the surfaces that are seen about it. An edge
// lies in the faces on its two sides, so each is judged by its own plane.
bool isHidden(vec2 at, float depth) {
	vec2 uv = at * uPicture.xy;
	vec3 p = pointAt(uv, depth);
	ivec2 corner = ivec2(floor(uv * uSize.xy - 0.5));
	bool hidden = true;
	for (int i = 0; i < 4; i++) {
		ivec2 texel = clamp(corner + ivec2(i & 1, i >> 1), ivec2(0), ivec2(uSize.xy) - 1);
		vec2 seen = texelFetch(uSurface, texel, 0).xy;
		float behind = dot(pointAt((vec2(texel) + 0.5) * uSize.zw, seen.x) - p, normalOf(int(seen.y)));
		hidden = hidden && seen.x > 0.0 && seen.x < depth && behind > 0.15 * pixelAt(p);
	}
	return hidden;
}

void main() {
	vec2 way = vEnds.zw - vEnds.xy;
	float share = saturate(dot(gl_FragCoord.xy - vEnds.xy, way) / max(dot(way, way), 1e-6)), width = max(vStyle.x, 1.0);
	vec2 nearest = vEnds.xy + share * way;
	float depth = mix(vDepths.x, vDepths.y, share);
	// A line thinner than a pixel is fainter instead.
	float cover = saturate(0.5 * width + 0.5 - distance(gl_FragCoord.xy, nearest)) * min(vStyle.x, 1.0);
	if (isHidden(nearest, uOrtho > 0.0 ? depth : 1.0 / depth)) {
		float period = DASH * width, fromMiddle = abs(mod(share * length(way), period) - 0.5 * DASH_INK * period);
		cover *= vStyle.y * mix(1.0, saturate(0.5 * DASH_INK * period + 0.5 - fromMiddle), vStyle.z);
	}
	oColour = vec4(vColour.rgb, vColour.a * cover);
}
