// Package render draws 3D cross-sections of 4D voxel worlds with OpenGL.
//
// [Picture] draws any [hyper.Source] to an image, with no window and no GPU:
//
//	img, err := render.Picture(ctx, source, render.Options{Width: 640, Height: 360, Bounds: region, Angles: angles})
//
// [Mesh] returns the same cross-section as a closed surface of triangles, and needs no OpenGL.
//
// [Renderer], [NewRenderer] and [Headless] serve the hypercut program. They take its internal types, so they are not
// part of the stable API and may change in any release.
package render
