// Curtains of aurora, in a map of the half of the sky that faces away from the sun's path: by bearing and height.
#include "common.glsl"
#include "noise.glsl"

in vec2 vUV;
out vec4 oColour;

void main() {
	float bearing = (vUV.x - 0.5) * PI, rise = vUV.y * vUV.y, slope = rise * inversesqrt(1.0001 - rise * rise), t = uClock / float(PERIOD);
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 3; i++) {
		vec4 own = dice(i, 2);
		// Each hangs along a winding line on the ground. Where that runs towards the eye, the curtain is bunched and bright.
		float fold = bearing * (5.0 + 3.0 * own.x) + 2.0 * PI * (own.y + 13.0 * t);
		float curl = bearing * 15.0 + 2.0 * PI * (own.z - 37.0 * t) + 1.5 * sin(fold);
		float winding = 1.0 + 0.22 * sin(fold) + 0.055 * sin(curl);
		float distance = (2.0 + 1.7 * float(i)) * winding / (0.3 + 0.7 * cos(bearing + 0.5 * (own.w - 0.5)));
		float along = bearing + 0.1 * sin(2.0 * fold) + 0.03 * sin(2.0 * curl), height = distance * slope - 1.0;
		float rays = noiseAt(vec2(along * 1.3 + 5.0 * t, own.x + 11.0 * t)).y;
		float patches = ramp(0.3, 0.62, noiseAt(vec2(along * 0.13 - 3.0 * t, own.y + 2.0 * t)).x);
		float glow = ramp(-0.07, 0.04, height) * exp(-max(height, 0.0) / (0.13 + 0.7 * rays * rays)) + 0.06 * exp(-2.0 * height * height);
		vec3 colour = mix(vec3(0.08, 1.0, 0.36), vec3(0.9, 0.2, 1.3), ramp(0.15, 1.1, height));
		sum += colour * glow * patches * (0.3 + 1.2 * rays) * (0.6 + 0.5 * abs(cos(fold))) / (1.0 + 0.3 * float(i));
	}
	sum *= 0.15 * uAuroraScale * ramp(0.5, 0.36, abs(vUV.x - 0.5)) * ramp(1.0, 0.85, vUV.y);
	oColour = vec4(sum, 1.0);
}
