#include "go_asm.h"
#include "textflag.h"
#include "list_amd64.h"

// A group's shapes fill one of these registers. R13 is the normal's y, of which a level cut has no need, and K7 marks
// the lanes that are shapes.

#define SET_UP(r) \
	VMOVDQU32       reach_fives(r), Z16     \
	VMOVDQU32       reach_fives+64(r), Z17  \
	VMOVDQU32       reach_fives+128(r), Z18 \
	VMOVDQU32       reach_fives+192(r), Z19 \
	VMOVDQU32       reach_fives+256(r), Z20 \
	VMOVDQU32       reach_fives+320(r), Z21 \
	VBROADCASTI64X4 reach_axisLow(r), Z11   \
	VBROADCASTI64X4 reach_axisHigh(r), Z12  \
	VPBROADCASTD    reach_rising(r), Z14    \
	MOVL            reach_normal+4(r), R13  \
	MOVL            $(1<<const_groupSize-1), r \
	KMOVW           r, K7

// LEVEL adds to sum the normal times the first ten bits of the packed cells in g, five at a time. It writes over g.
#define LEVEL(g, sum) \
	VPSRLD   $5, g, Z6    \
	VPERMI2D Z17, Z16, g  \
	VPERMI2D Z19, Z18, Z6 \
	VPADDD   g, sum, sum  \
	VPADDD   Z6, sum, sum

// UPRIGHT does the same for the rest, which are all of y.
#define UPRIGHT(g, sum) \
	VPSRLD   $10, g, Z6   \
	VPERMI2D Z21, Z20, Z6 \
	VPADDD   Z6, sum, sum

// MEET loads the shapes at SI into Z0, and sets a bit of K1 for each with low <= level < high. The level is in Z7, and 0xd8
// takes the bits that Z14 marks from the other corner.
#define MEET(flat) \
	VMOVDQU32  (SI), Z0           \
	VPSRLD     $30, Z0, Z3        \
	VPERMD     Z11, Z3, Z4        \
	VPERMD     Z12, Z3, Z5        \
	VPSRLD     $15, Z0, Z3        \
	VMOVDQA32  Z0, Z2             \
	VPTERNLOGD $0xd8, Z14, Z3, Z2 \
	VPTERNLOGD $0xd8, Z14, Z0, Z3 \
	TESTL      R13, R13           \
	JZ         flat               \
	UPRIGHT(Z3, Z4)               \
	UPRIGHT(Z2, Z5)               \
flat:                             \
	LEVEL(Z3, Z4)                 \
	LEVEL(Z2, Z5)                 \
	VPCMPD     $2, Z7, Z4, K7, K1 \
	VPCMPGTD   Z7, Z5, K1, K1

// func listAVX512(list *groupList, n int, r *reach, offsets *[lanes]uintptr)
TEXT ·listAVX512(SB), NOSPLIT, $0-32
	MOVQ      list+0(FP), DI
	MOVQ      n+8(FP), DX
	MOVQ      r+16(FP), AX
	SET_UP(AX)
	MOVQ      offsets+24(FP), AX
	VMOVDQU64 (AX), Z8
	VMOVDQU64 64(AX), Z9
	BEGIN_LISTING

	EACH_HEAD(Z7)
	MEET(flat)
	VMOVDQU32 Z7, (R9)(CX*4)

	// A register holds the addresses of half of the groups.
	VPBROADCASTQ SI, Z1
	VPADDQ       Z8, Z1, Z2
	VPADDQ       Z9, Z1, Z3
	KSHIFTRW     $8, K1, K2
	VPCOMPRESSQ  Z2, K1, Z2
	VPCOMPRESSQ  Z3, K2, Z3
	KMOVW        K1, AX
	MOVBLZX      AX, BX
	POPCNTL      AX, AX
	POPCNTL      BX, BX
	ADDQ         CX, BX
	VMOVDQU64    Z2, (R8)(CX*8)
	VMOVDQU64    Y3, (R8)(BX*8)
	ADDQ         AX, CX
	NEXT_HEAD
	VZEROUPPER
	RET

// func keepAVX512(dst *hyper.Box, list *groupList, n int, r *reach)
TEXT ·keepAVX512(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         n+16(FP), DX
	MOVQ         r+24(FP), AX
	SET_UP(AX)
	MOVL         $1, AX
	VPBROADCASTD AX, Z13
	VPMOVZXBD    pairs<>(SB), Z8
	VPMOVZXBD    pairs<>+16(SB), Z9
	MOVQ         list+8(FP), AX

	EACH_GROUP(Z7)
	MEET(flat)
	KMOVW        K1, AX
	KMOVW        group_negative(SI), K2
	VPMOVZXBD    group_blocks(SI), Z1
	VPADDD       Z1, Z1, Z1
	VPORD        Z13, Z1, K2, Z1
	VPCOMPRESSD  Z0, K1, Z0
	VPCOMPRESSD  Z1, K1, Z1
	VMOVDQA32    Z8, Z2
	VPERMI2D     Z1, Z0, Z2
	VMOVDQU32    Z2, (DI)(BX*8)
	VPERMT2D     Z1, Z9, Z0
	VMOVDQU32    Y0, 64(DI)(BX*8)
	POPCNTL      AX, AX
	ADDQ         AX, BX
	NEXT_GROUP
	VZEROUPPER
	RET

// pairs interleaves the lanes of two registers: 0, 16, 1, 17 and so on.
DATA  pairs<>+0(SB)/8, $0x1303120211011000
DATA  pairs<>+8(SB)/8, $0x1707160615051404
DATA  pairs<>+16(SB)/8, $0x1b0b1a0a19091808
DATA  pairs<>+24(SB)/8, $0x1f0f1e0e1d0d1c0c
GLOBL pairs<>(SB), RODATA|NOPTR, $32
