#include "go_asm.h"
#include "textflag.h"

// MASK leaves in AX a bit for each of the 64 bytes of Y0 and Y1 that equals its byte of a or b.
#define MASK(a, b) \
	VPCMPEQB  a, Y0, Y4 \
	VPCMPEQB  b, Y1, Y5 \
	VPMOVMSKB Y4, AX    \
	VPMOVMSKB Y5, BX    \
	SHLQ      $32, BX   \
	ORQ       BX, AX

// func classifyAVX2(dst *bitColumn, cells *tall)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-16
	MOVQ    dst+0(FP), DI
	MOVQ    cells+8(FP), SI
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MASK(1(SI), 33(SI))
	MOVQ    AX, bitColumn_same(DI)

	VPXOR Y2, Y2, Y2
	MASK(Y2, Y2)
	NOTQ  AX
	MOVQ  AX, bitColumn_filled(DI)

	// Taking one off makes water air.
	VPCMPEQB Y3, Y3, Y3
	VPABSB   Y3, Y3
	VPSUBUSB Y3, Y0, Y0
	VPSUBUSB Y3, Y1, Y1
	MASK(Y2, Y2)
	NOTQ     AX
	MOVQ     AX, bitColumn_opaque(DI)
	VZEROUPPER
	RET
