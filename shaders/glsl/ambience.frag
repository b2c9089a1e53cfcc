// What is the same for the whole picture. It depends on this frame alone, so that a screenshot is reproducible.
#include "cover.glsl"
#include "daylight.glsl"
#include "scattering.glsl"

uniform sampler2D uCover;
out vec3 oValue;

void main() {
	vec3 ambient = vec3(0.0);
	for (int i = 0; i < 24; i++) {
		float r = sqrt((float(i) + 0.5) / 24.0), turn = float(i) * 2.39996;
		ambient += skyColour(vec3(r * cos(turn), sqrt(1.0 - r * r), r * sin(turn))) / 24.0;
	}
	// Clouds and ground give back some of what the blue takes out.
	ambient = 2.0 * mix(ambient, vec3(luminance(ambient)), 0.38);

	float day = smoothstep(DUSK, DUSK + 0.07, uSun.y), night = smoothstep(DUSK, DUSK - 0.15, uSun.y);
	vec3 direct = vec3(3.3, 3.1, 2.9) * transmitted(0.5, max(uSun.y, 0.0) + 0.035) * day + 4.0 * MOONLIGHT * night;
	vec3 cloud = 3.0 * transmitted(4.0, uSun.y + 0.04) + 1.2 * MOONLIGHT * night;

	// The eye adapts only part of the way, so that night and caves still look dark.
	float open = openness(uCover, vec3(0.0)), outside = luminance(ambient + direct * (0.25 + 0.4 * uLight.y));
	float level = mix(0.07, outside, smoothstep(0.0, 0.5, open)) * (uMedium == WATER ? 0.6 : 1.0);
	vec3 eye = vec3(0.66 * pow(level + 0.012, -0.58), open, night * smoothstep(0.0, 0.5, open));

	int texel = int(gl_FragCoord.x);
	oValue = texel == DIRECT ? direct : texel == AMBIENT ? ambient : texel == CLOUD_LIGHT ? cloud : eye;
}
