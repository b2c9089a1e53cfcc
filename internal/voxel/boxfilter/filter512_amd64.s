#include "go_asm.h"
#include "textflag.h"

// A group's shapes fill one of these registers. The steps are those of the AVX2 routines.

// LEVEL adds to sum the normal times the x, z and w of the packed cells in g. VPERMD reads four bits of each lane
// here, so the tables are there twice.
#define LEVEL(g, sum) \
	VPERMD Z8, g, Z6    \
	VPADDD Z6, sum, sum \
	VPSRLD $3, g, Z6    \
	VPERMD Z9, Z6, Z6   \
	VPADDD Z6, sum, sum \
	VPSRLD $6, g, Z6    \
	VPERMD Z10, Z6, Z6  \
	VPADDD Z6, sum, sum

// func markLevelAVX512(visits *visit, n int, r *reach)
TEXT ·markLevelAVX512(SB), NOSPLIT, $0-24
	MOVQ visits+0(FP), DI
	MOVQ n+8(FP), DX
	MOVQ r+16(FP), AX

	VBROADCASTI64X4 reach_steps(AX), Z8
	VBROADCASTI64X4 reach_steps+32(AX), Z9
	VBROADCASTI64X4 reach_steps+64(AX), Z10
	VBROADCASTI64X4 reach_axisLow(AX), Z11
	VBROADCASTI64X4 reach_axisHigh(AX), Z12
	VPBROADCASTD    reach_rising(AX), Z14

next:
	MOVQ         (const_readAhead*visit__size)(DI), SI
	PREFETCHT0   (SI)
	PREFETCHT0   42(SI)
	PREFETCHT0   (group__size-1)(SI)
	MOVQ         visit_group(DI), SI
	VPBROADCASTD visit_level(DI), Z7
	VMOVDQU32    (SI), Z2
	VPSRLD       $30, Z2, Z3
	VPERMD       Z11, Z3, Z4
	VPERMD       Z12, Z3, Z5
	VPSRLD       $15, Z2, Z3
	VPXORD       Z2, Z3, Z6
	VPTERNLOGD   $0x78, Z14, Z6, Z3  // Z3 ^= Z6 & Z14
	VPTERNLOGD   $0x78, Z14, Z6, Z2
	LEVEL(Z3, Z4)
	LEVEL(Z2, Z5)
	VPCMPD       $2, Z7, Z4, K1      // low <= level
	VPCMPGTD     Z7, Z5, K1, K1
	KMOVW        K1, visit_met(DI)
	ADDQ         $visit__size, DI
	DECQ         DX
	JNZ          next
	VZEROUPPER
	RET

// func copyAVX512(dst *hyper.Box, visits *visit, n int)
TEXT ·copyAVX512(SB), NOSPLIT, $0-24
	MOVQ         dst+0(FP), DI
	MOVQ         visits+8(FP), CX
	MOVQ         n+16(FP), DX
	MOVL         $1, AX
	VPBROADCASTD AX, Z7
	VPMOVZXBD    pairs<>(SB), Z8
	VPMOVZXBD    pairs<>+16(SB), Z9

next:
	MOVQ          visit_group(CX), SI
	MOVWLZX       visit_met(CX), AX
	KMOVW         AX, K1
	KMOVW         group_negative(SI), K2
	VMOVDQU32     (SI), Z0
	VPMOVZXBD     group_blocks(SI), Z1
	VPADDD        Z1, Z1, Z1
	VPORD         Z7, Z1, K2, Z1
	VPCOMPRESSD   Z0, K1, Z0
	VPCOMPRESSD   Z1, K1, Z1
	VMOVDQA32     Z8, Z2
	VPERMI2D      Z1, Z0, Z2
	VMOVDQU32     Z2, (DI)
	VPERMT2D      Z1, Z9, Z0
	VMOVDQU32     Z0, 64(DI)
	POPCNTL       AX, AX
	LEAQ          (DI)(AX*8), DI
	ADDQ          $visit__size, CX
	DECQ          DX
	JNZ           next
	VZEROUPPER
	RET

// pairs interleaves the lanes of two registers: 0, 16, 1, 17 and so on.
DATA  pairs<>+0(SB)/8, $0x1303120211011000
DATA  pairs<>+8(SB)/8, $0x1707160615051404
DATA  pairs<>+16(SB)/8, $0x1b0b1a0a19091808
DATA  pairs<>+24(SB)/8, $0x1f0f1e0e1d0d1c0c
GLOBL pairs<>(SB), RODATA|NOPTR, $32
