// The clear sky's colour, by its bearing from the sun and its height. See skyColour for the layout.
#include "scattering.glsl"

in vec2 vUV;
out vec4 oColour;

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
		vec3 direct = transmitted(height, up);
		vec3 bounced = transmitted(height + 14.0, up + 0.02) * vec3(0.014, 0.024, 0.045) * (0.45 + saturate(up));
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
	// The air sees the sun lower than it is, which draws the colours of dawn and dusk out.
	float height = uSun.y > 0.0 ? uSun.y * mix(0.35, 1.0, ramp(0.0, 0.45, uSun.y)) : 0.6 * uSun.y;
	vec3 sun = vec3(sqrt(max(0.0, 1.0 - height * height)), height, 0.0);
	vec3 day = scattered(dir, sun) * 15.0;
	// Single scattering makes a grey sunset. These are the tints that dust and more bounces give it: fire low towards
	// the sun, rose above and opposite, and a deeper blue overhead.
	float twilight = ramp(0.34, 0.06, uSun.y), towards = exp(-3.2 * vUV.x * vUV.x), level = luminance(day);
	vec3 tint = mix(vec3(0.62, 0.88, 1.75), mix(vec3(1.2, 0.85, 1.1), vec3(1.75, 0.86, 0.62), towards), exp(-y * mix(7.0, 3.0, towards)));
	tint = mix(tint, vec3(2.3, 0.78, 0.2), towards * exp(-(y - 0.045) * 11.0));
	day = mix(day, level * tint * 1.15, 0.85 * twilight);
	// With no stars there is no night to work out.
	vec3 night = (STARS == 1 ? scattered(dir, -sun) : vec3(0.0)) * vec3(0.06, 0.085, 0.13) + vec3(0.0014, 0.0034, 0.0095) * (1.6 - vUV.y);
	vec3 clear = day + night * ramp(0.05, -0.12, uSun.y), grey = luminance(clear) * vec3(0.88, 0.95, 1.08) * mix(0.5, 1.0, vUV.y);
	oColour = vec4(mix(clear, grey, 1.0 - pow(saturate(1.0 - uOvercast), 3.5)), 1.0);
}
