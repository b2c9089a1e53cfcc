uniform sampler2D uGlyphs, uAlbum;
in vec2 vTexel;
in vec4 vColour;
out vec4 oColour;

void main() {
	oColour = vec4(vColour.rgb, vColour.a * texelFetch(uGlyphs, ivec2(max(vTexel, 0.0)), 0).r);
	if (vTexel.x < 0.0) oColour = texelFetch(uAlbum, ivec2(-1.0 - vTexel.x, vTexel.y), 0);
}
