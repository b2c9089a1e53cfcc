#include "go_asm.h"
#include "textflag.h"
#include "keep_amd64.h"

// A group's shapes fill one of these registers. The steps are those of the AVX2 routines.

#define SET_UP(r) \
	VMOVDQU32       reach_fives(r), Z16     \
	VMOVDQU32       reach_fives+64(r), Z17  \
	VMOVDQU32       reach_fives+128(r), Z18 \
	VMOVDQU32       reach_fives+192(r), Z19 \
	VMOVDQU32       reach_fives+256(r), Z20 \
	VMOVDQU32       reach_fives+320(r), Z21 \
	VBROADCASTI64X4 reach_axisLow(r), Z11   \
	VBROADCASTI64X4 reach_axisHigh(r), Z12  \
	VPBROADCASTD    reach_rising(r), Z14

// LEVEL adds to sum the normal times the packed cells in g, five bits at a time. It writes over g.
#define LEVEL(g, sum) \
	VPSRLD   $5, g, Z6    \
	VPSRLD   $10, g, Z1   \
	VPERMI2D Z17, Z16, g  \
	VPERMI2D Z19, Z18, Z6 \
	VPERMI2D Z21, Z20, Z1 \
	VPADDD   g, sum, sum  \
	VPADDD   Z6, Z1, Z1   \
	VPADDD   Z1, sum, sum

// MEET loads the shapes at SI into Z0, and sets a bit of K1 for each with low <= level < high. Its 0x78 is a ^= b & c.
#define MEET \
	VMOVDQU32  (SI), Z0           \
	VPSRLD     $30, Z0, Z3        \
	VPERMD     Z11, Z3, Z4        \
	VPERMD     Z12, Z3, Z5        \
	VPSRLD     $15, Z0, Z3        \
	VPXORD     Z0, Z3, Z6         \
	VMOVDQA32  Z0, Z2             \
	VPTERNLOGD $0x78, Z14, Z6, Z3 \
	VPTERNLOGD $0x78, Z14, Z6, Z2 \
	LEVEL(Z3, Z4)                 \
	LEVEL(Z2, Z5)                 \
	VPCMPD     $2, Z7, Z4, K1     \
	VPCMPGTD   Z7, Z5, K1, K1

// func markAVX512(visits *visit, n int, r *reach)
TEXT ·markAVX512(SB), NOSPLIT, $0-24
	MOVQ visits+0(FP), DI
	MOVQ n+8(FP), DX
	MOVQ r+16(FP), AX
	SET_UP(AX)

next:
	READ_VISIT_AHEAD(DI)
	MOVQ         visit_group(DI), SI
	VPBROADCASTD visit_level(DI), Z7
	MEET
	KMOVW        K1, visit_met(DI)
	ADDQ         $visit__size, DI
	DECQ         DX
	JNZ          next
	VZEROUPPER
	RET

// func keepAVX512(dst *hyper.Box, heads *visit, n int, r *reach)
TEXT ·keepAVX512(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         heads+8(FP), CX
	MOVQ         n+16(FP), DX
	MOVQ         r+24(FP), AX
	SET_UP(AX)
	MOVL         $1, AX
	VPBROADCASTD AX, Z13
	VPMOVZXBD    pairs<>(SB), Z8
	VPMOVZXBD    pairs<>+16(SB), Z9

head:
	VPBROADCASTD visit_level(CX), Z7
	BEGIN_HEAD(rest)

group:
	NEXT_GROUP
	MEET
	KMOVW       K1, AX
	KMOVW       group_negative(SI), K2
	VPMOVZXBD   group_blocks(SI), Z1
	VPADDD      Z1, Z1, Z1
	VPORD       Z13, Z1, K2, Z1
	VPCOMPRESSD Z0, K1, Z0
	VPCOMPRESSD Z1, K1, Z1
	VMOVDQA32   Z8, Z2
	VPERMI2D    Z1, Z0, Z2
	VMOVDQU32   Z2, (DI)
	VPERMT2D    Z1, Z9, Z0
	VMOVDQU32   Z0, 64(DI)
	POPCNTL     AX, AX
	LEAQ        (DI)(AX*8), DI
	BLSRL       R9, R9
	JNZ         group

rest:
	END_HEAD(rest, done, head)
	VZEROUPPER
	RET

// pairs interleaves the lanes of two registers: 0, 16, 1, 17 and so on.
DATA  pairs<>+0(SB)/8, $0x1303120211011000
DATA  pairs<>+8(SB)/8, $0x1707160615051404
DATA  pairs<>+16(SB)/8, $0x1b0b1a0a19091808
DATA  pairs<>+24(SB)/8, $0x1f0f1e0e1d0d1c0c
GLOBL pairs<>(SB), RODATA|NOPTR, $32
