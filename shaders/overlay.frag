uniform sampler2D uGlyphs;
in vec2 vTexel;
in vec4 vColour;
out vec4 oColour;

void main() {
	oColour = vec4(vColour.rgb, vColour.a * texelFetch(uGlyphs, ivec2(vTexel), 0).r);
}
