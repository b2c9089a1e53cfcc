package mesher

import "golang.org/x/sys/cpu"

func classify(dst *bitColumn, cells *tall) {
	if cpu.X86.HasAVX2 {
		classifyAVX2(dst, cells)
	} else {
		classifyPortable(dst, cells)
	}
}

//go:noescape
func classifyAVX2(dst *bitColumn, cells *tall)
