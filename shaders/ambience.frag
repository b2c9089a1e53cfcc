// What daylight.glsl hands on. It depends on this frame alone, so that a screenshot is reproducible.
#include "clear_sky.glsl"
#include "cover.glsl"
#include "scattering.glsl"

uniform sampler2D uCover;
out vec4 oValue;

void main() {
	vec3 ambient = vec3(0.0);
	for (int i = 0; i < 24; i++) {
		float r = sqrt((float(i) + 0.5) / 24.0), turn = float(i) * 2.39996;
		ambient += skyColour(vec3(r * cos(turn), sqrt(1.0 - r * r), r * sin(turn))) / 24.0;
	}
	// Clouds and ground give back some of what the blue takes out.
	ambient = 2.45 * mix(ambient, luminance(ambient) * vec3(0.92, 1.03, 0.96), 0.5);

	float day = ramp(DUSK, DUSK + 0.07, uSun.y), night = ramp(DUSK, DUSK - 0.15, uSun.y);
	vec3 direct = vec3(3.55, 3.4, 2.9) * transmitted(0.5, max(uSun.y, 0.0) * 0.8 + 0.03) * day + 8.0 * MOONLIGHT * night;
	vec3 rosy = mix(vec3(1.0), vec3(1.15, 0.8, 0.8), ramp(0.25, 0.0, uSun.y));
	vec3 cloud = 3.3 * transmitted(1.2, uSun.y * 0.7 + 0.025) * rosy + 1.5 * MOONLIGHT * night;

	direct *= 1.0 - 0.93 * ramp(0.0, 0.9, uOvercast);
	cloud *= 1.0 - 0.8 * ramp(0.0, 0.8, uOvercast);
	ambient += vec3(0.008, 0.014, 0.026) * night;

	// The eye adapts only part of the way, so that night and caves still look dark.
	float open = openness(uCover, vec3(0.0)), outside = luminance(ambient + direct * (0.25 + 0.4 * uLight.y));
	// From inside the ground the sky shows through it.
	if (uMedium > WATER || uOrtho > 0.0) open = 1.0;
	float level = mix(0.06, outside, ramp(0.0, 0.5, open)) * (uMedium == WATER ? 0.6 : 1.0 + 0.7 * uOvercast);
	vec3 eye = vec3((uMedium > WATER ? 0.4 : 0.635) * pow(level + 0.008, -0.58), open, night * ramp(0.0, 0.5, open));

#if STUDIO
	direct = vec3(0.74, 0.72, 0.67);
	ambient = vec3(0.5, 0.52, 0.56);
	eye = vec3(1.0, 1.0, 0.0);
#endif
	int texel = int(gl_FragCoord.x);
	oValue = vec4(texel == 0 ? direct : texel == 1 ? ambient : texel == 2 ? cloud : eye, 1.0);
}
