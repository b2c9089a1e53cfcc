#include "go_asm.h"
#include "textflag.h"

// HALF classifies 32 cells, into the four bytes at that offset of each mask.
#define HALF(cell, offset) \
	VMOVDQU   cell(SI), Y0                    \
	VPCMPEQB  (cell+1)(SI), Y0, Y1            \
	VPMOVMSKB Y1, AX                          \
	MOVL      AX, (bitColumn_same+offset)(DI) \
	VPCMPEQB  Y2, Y0, Y1                      \
	VPMOVMSKB Y1, AX                          \
	NOTL      AX                              \
	MOVL      AX, (bitColumn_filled+offset)(DI) \
	VPSUBUSB  Y3, Y0, Y0                      \
	VPCMPEQB  Y2, Y0, Y1                      \
	VPMOVMSKB Y1, AX                          \
	NOTL      AX                              \
	MOVL      AX, (bitColumn_opaque+offset)(DI)

// func classifyAVX2(dst *bitColumn, cells *tall)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-16
	MOVQ     dst+0(FP), DI
	MOVQ     cells+8(FP), SI
	VPXOR    Y2, Y2, Y2
	VPCMPEQB Y3, Y3, Y3
	VPABSB   Y3, Y3          // 1 in every byte: Water
	HALF(0, 0)
	HALF(32, 4)
	VZEROUPPER
	RET
