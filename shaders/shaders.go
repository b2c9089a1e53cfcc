// Package shaders holds hypercut's GLSL.
package shaders

import "embed"

// FS holds the shaders that are built into the program. Their names and contents may change in any release.
//
//go:embed *.vert *.frag *.glsl
var FS embed.FS
