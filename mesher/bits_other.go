//go:build !amd64

package mesher

func classify(dst *bitColumn, cells *tall) { classifyPortable(dst, cells) }
