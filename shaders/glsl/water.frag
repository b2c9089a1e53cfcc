#include "air.glsl"

uniform sampler2D uSurface, uBehind;
in vec3 vPosition;
flat in int vSurface;
out vec3 oColour;

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	float depth = texelFetch(uSurface, pixel, 0).x;
	float thickness = depth > 0.0 ? length(vPosition) * (depth * gl_FragCoord.w - 1.0) : 99.0;
	vec3 colour = mix(vec3(0.02, 0.13, 0.25), texelFetch(uBehind, pixel, 0).rgb, 0.8 * exp(-thickness * vec3(0.3, 0.12, 0.09)));
	oColour = throughAir(colour, vPosition);
}
