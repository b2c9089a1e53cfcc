uniform sampler2D uGlyphs, uAlbum;
in vec2 vTexel;
in vec4 vColour;
out vec4 oColour;

void main() {
	oColour = vec4(vColour.rgb, vColour.a * texelFetch(uGlyphs, ivec2(max(vTexel, 0.0)), 0).r);
	// This is a loop, not a branch, because a software renderer skips only those.
	for (bool isPicture = vTexel.x < 0.0; isPicture; isPicture = false) oColour = texelFetch(uAlbum, ivec2(-1.0 - vTexel.x, vTexel.y), 0);
}
