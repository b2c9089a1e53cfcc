// The clear sky's colour, by its bearing from the sun and its height. See skyColour for the layout.
#include "scattering.glsl"

in vec2 vUV;
out vec3 oColour;

vec3 scattered(vec3 dir, vec3 light) {
	float cosine = dot(dir, light);
	float airPhase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine), hazePhase = forwardPhase(cosine, 0.76);
	float b = PLANET * dir.y, reach = sqrt(b * b + 2.0 * PLANET * 70.0) - b;
	vec3 sum = vec3(0.0), through = vec3(1.0);
	const int STEPS = 20;
	for (int i = 0; i < STEPS; i++) {
		float from = float(i * i) / float(STEPS * STEPS) * reach, span = float(2 * i + 1) / float(STEPS * STEPS) * reach;
		vec3 p = vec3(0.0, PLANET + 0.3, 0.0) + dir * (from + span / 2.0);
		float height = length(p) - PLANET, up = dot(normalize(p), light);
		float air = exp(-height / AIR_HEIGHT) * span, haze = exp(-height / HAZE_HEIGHT) * span;
		// Light that has bounced more than once is taken as a share of what reaches the air higher up.
		vec3 direct = transmitted(height, up), bounced = transmitted(height + 14.0, up + 0.02) * vec3(0.014, 0.024, 0.045) * (0.45 + saturate(up));
		vec3 lost = extinction(air, haze), kept = exp(-lost);
		vec3 gained = AIR_SCATTERS * air * (direct * airPhase + bounced) + HAZE_SCATTERS * haze * (direct * hazePhase + bounced);
		sum += through * gained * (1.0 - kept) / max(lost, 1e-7);
		through *= kept;
	}
	return sum;
}

void main() {
	// The lowest few degrees are left out: there the real sky is a dull band, which makes poor fog.
	float y = mix(0.045, 1.0, vUV.y * vUV.y), bearing = 2.0 * asin(vUV.x);
	vec3 dir = vec3(vec2(cos(bearing), sin(bearing)) * sqrt(1.0 - y * y), y).xzy;
	vec3 sun = vec3(sqrt(max(0.0, 1.0 - uSun.y * uSun.y)), uSun.y, 0.0);
	vec3 day = scattered(dir, sun) * 15.0;
	vec3 night = scattered(dir, -sun) * vec3(0.075, 0.075, 0.085) + vec3(0.0012, 0.002, 0.0048) * (1.6 - vUV.y);
	oColour = day + night * smoothstep(0.05, -0.12, uSun.y);
}
