// From light to the screen's colours.
#include "daylight.glsl"
#include "halfsize.glsl"

uniform sampler2D uScene, uBloom1, uShafts, uSurface;
in vec2 vUV;
out vec4 oColour;

// filmic is an S-curve with a long shoulder. What is too bright for its hue runs to white.
vec3 filmic(vec3 c) {
	c = mix(c, vec3(luminance(c)), 0.06) + 0.04 * max(vec3(0.0), max(c.r, max(c.g, c.b)) - 1.0);
	return clamp(c * (2.4 * c + 0.12) / (c * (2.35 * c + 0.75) + 0.19), 0.0, 1.0);
}

// encoded returns sRGB, within a sixteenth of a step of eight bits, without the cost of its power.
vec3 encoded(vec3 c) {
	vec3 root = sqrt(c);
	vec3 curve = (-0.01065837 + root * (0.35728425 + root * (0.96761774 - 0.06663917 * root))) / (0.24779347 + root);
	return mix(curve, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec4 scene = texelAt(uScene, vUV);
	float alpha = TRANSPARENT == 1 ? saturate(scene.a) : 1.0;
	vec3 colour = scene.rgb / max(alpha, 1e-3), eye = vEye;
#if BLOOM
	colour = mix(colour, textureLod(uBloom1, vUV, 0.0).rgb, 0.085 * uBloomScale);
#endif
#if GODRAYS
	float air = upsampled(uShafts, orSky(texelAt(uSurface, vUV).x)) * ramp(0.02, 0.25, eye.y);
	vec3 tint = uMedium == WATER ? vec3(0.1, 0.5, 0.6) : vec3(1.0);
	colour += vDirect * tint * air * uGodrayScale * (0.005 + 0.2 * forwardPhase(dot(skyRay(vUV), uLight.xyz), 0.62));
#endif
	colour *= eye.x;
	// By night, dim things lose their colour and turn blue.
	float level = luminance(colour);
	colour = mix(colour, level * vec3(0.66, 0.95, 1.55), 0.45 * eye.z * (1.0 - ramp(0.05, 0.4, level)));

	// In a studio, colours may stand for values, so they are kept as they are.
	colour = STUDIO == 1 ? min(colour, 0.8) + 0.2 * (1.0 - exp(-5.0 * max(colour - 0.8, 0.0))) : filmic(colour);
	colour = encoded(max(colour, 0.0));
	oColour = vec4(min(colour + (random(ivec4(pixel, 0, 0)) - 0.5) / 255.0, 1.0), 1.0) * alpha;
#if TRANSPARENT
	oColour += uBackground * (1.0 - alpha);
#elif ANTIALIAS
	// The next pass reads this a dozen times.
	oColour.a = brightness(oColour.rgb);
#endif
}
