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

// ABOVE stores the bits of AX moved down by one, under the top bit of CX.
#define ABOVE(plane) \
	MOVQ CX, BX      \
	SHRQ $63, BX     \
	SHRQ $1, BX, AX  \
	MOVQ AX, plane(DI)

// func classifyAVX2(opaque *uint64, n int, cells *hyper.Block, height int)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-32
	MOVQ     opaque+0(FP), DI
	MOVQ     n+8(FP), DX
	MOVQ     cells+16(FP), SI
	MOVQ     height+24(FP), R8
	VPXOR    Y2, Y2, Y2
	VPCMPEQB Y3, Y3, Y3
	VPABSB   Y3, Y3

column:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MASK(1(SI), 33(SI))
	MOVQ    AX, bitPlanes_same(DI)

	// A difference is negative, and so has its top bit set, if the halo's cell is of that kind.
	MOVBLZX 64(SI), CX
	NEGQ    CX
	MASK(Y2, Y2)
	NOTQ    AX
	MOVQ    AX, bitPlanes_filled(DI)
	ABOVE(bitPlanes_filledAbove)

	// Taking one off makes water air.
	VPSUBUSB Y3, Y0, Y0
	VPSUBUSB Y3, Y1, Y1
	INCQ     CX
	MASK(Y2, Y2)
	NOTQ     AX
	MOVQ     AX, bitPlanes_opaque(DI)
	ABOVE(bitPlanes_opaqueAbove)

	ADDQ $8, DI
	ADDQ R8, SI
	DECQ DX
	JNZ  column
	VZEROUPPER
	RET

#define LIKE(i) (bitPlanes_like+i*8*const_columns)

// func classifyAVX512(opaque *uint64, n int, cells *hyper.Block, height, backZ, backW int)
TEXT ·classifyAVX512(SB), NOSPLIT, $0-48
	MOVQ         opaque+0(FP), DI
	MOVQ         n+8(FP), DX
	MOVQ         cells+16(FP), SI
	MOVQ         height+24(FP), CX
	MOVQ         backZ+32(FP), R8
	MOVQ         backW+40(FP), R9
	MOVL         $0xfe, AX
	VPBROADCASTB AX, Z19           // the bits that water lacks

column:
	VMOVDQU64 (SI), Z16
	VMOVDQU64 1(SI), Z17
	VPTESTMB  Z19, Z16, K1
	KMOVQ     K1, bitPlanes_opaque(DI)
	VPTESTMB  Z16, Z16, K1
	KMOVQ     K1, bitPlanes_filled(DI)
	VPTESTMB  Z19, Z17, K1
	KMOVQ     K1, bitPlanes_opaqueAbove(DI)
	VPTESTMB  Z17, Z17, K1
	KMOVQ     K1, bitPlanes_filledAbove(DI)
	VPCMPEQB  Z17, Z16, K1
	KMOVQ     K1, bitPlanes_same(DI)
	VPCMPEQB  Z18, Z16, K1
	KMOVQ     K1, LIKE(0)(DI)
	VPCMPEQB  (SI)(R8*1), Z16, K1
	KMOVQ     K1, LIKE(1)(DI)
	VPCMPEQB  (SI)(R9*1), Z16, K1
	KMOVQ     K1, LIKE(2)(DI)
	VMOVDQA64 Z16, Z18
	ADDQ      $8, DI
	ADDQ      CX, SI
	DECQ      DX
	JNZ       column
	RET

// func differsAVX2(block hyper.Block, n int, cells *hyper.Block, height int) bool
TEXT ·differsAVX2(SB), NOSPLIT, $0-33
	MOVBLZX      block+0(FP), AX
	MOVQ         n+8(FP), DX
	MOVQ         cells+16(FP), SI
	MOVQ         height+24(FP), R8
	VMOVD        AX, X0
	VPBROADCASTB X0, Y0
	VPXOR        Y1, Y1, Y1

column:
	VPXOR (SI), Y0, Y2
	VPXOR 32(SI), Y0, Y3
	VPOR  Y2, Y3, Y3
	VPXOR 49(SI), X0, X2
	VPOR  Y2, Y3, Y3
	VPOR  Y3, Y1, Y1
	ADDQ  R8, SI
	DECQ  DX
	JNZ   column
	VPTEST Y1, Y1
	SETNE ret+32(FP)
	VZEROUPPER
	RET

// ONE stores four columns' hyperfaces, from opaque and filled cells towards others, and shifts which columns have
// none into the top of idle.
#define ONE(opaque, filled, toOpaque, toFilled, offset, idle) \
	VPANDN    opaque, toOpaque, Y4 \
	VPANDN    filled, toFilled, Y5 \
	VPOR      Y5, Y4, Y4           \
	VMOVDQU   Y4, offset(DI)(CX*1) \
	VPCMPEQQ  Y7, Y4, Y4           \
	VMOVMSKPD Y4, AX               \
	ORQ       AX, idle             \
	RORQ      $4, idle

#define FOUR \
	VMOVDQU bitPlanes_opaque(SI)(CX*1), Y0 \
	VMOVDQU bitPlanes_filled(SI)(CX*1), Y1 \
	VMOVDQU (R8)(CX*1), Y2                 \
	VMOVDQU (R9)(CX*1), Y3                 \
	ONE(Y0, Y1, Y2, Y3, 0, R10)            \
	ONE(Y2, Y3, Y0, Y1, faceSet__size, R11)

// func findFacesAVX2(faces *[2]faceSet, b *bitPlanes, opaque, filled *uint64, layers int)
TEXT ·findFacesAVX2(SB), NOSPLIT, $0-40
	MOVQ  faces+0(FP), DI
	MOVQ  b+8(FP), SI
	MOVQ  opaque+16(FP), R8
	MOVQ  filled+24(FP), R9
	VPXOR Y7, Y7, Y7
	XORL  CX, CX            // the column, in bytes
	XORL  DX, DX            // w

layer:
	XORL R10, R10
	XORL R11, R11
	MOVL $const_side, BX

row:
	FOUR
	ADDQ $32, CX
	FOUR
	ADDQ $(8*const_wide-32), CX
	DECL BX
	JNZ  row

	NOTQ R10
	NOTQ R11
	MOVQ R10, faceSet_busy(DI)(DX*8)
	MOVQ R11, (faceSet__size+faceSet_busy)(DI)(DX*8)
	ADDQ $(8*const_wide), CX
	INCQ DX
	CMPQ DX, layers+32(FP)
	JL   layer
	VZEROUPPER
	RET
