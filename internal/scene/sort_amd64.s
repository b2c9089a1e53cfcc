#include "textflag.h"

#define SPLAT(v, z) \
	MOVQ         $(v), AX \
	VPBROADCASTQ AX, z

// PACK appends the boxes of Z0 that k marks to the list at to.
#define PACK(k, to) \
	VPCOMPRESSQ.Z Z0, k, Z1 \
	VMOVDQU64     Z1, (to)  \
	KMOVW         k, AX     \
	POPCNTL       AX, AX    \
	LEAQ          (to)(AX*8), to

// func sortAVX512(walls, floors, boxes *hyper.Box, n int, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool)
TEXT ·sortAVX512(SB), NOSPLIT, $0-65
	MOVQ         walls+0(FP), DI
	MOVQ         floors+8(FP), R8
	MOVQ         boxes+16(FP), SI
	MOVQ         n+24(FP), CX
	MOVQ         wanted+32(FP), AX
	VMOVDQU64    (AX), Z8
	VPBROADCASTQ slot+40(FP), Z9
	SPLAT(63, Z10)
	SPLAT(1, Z11)
	SPLAT(2, Z12)
	SPLAT(254<<33, Z13)          // the bits of a block that only opaque ones have
	SPLAT(3<<30, Z14)            // the axis
	SPLAT(1<<30, Z15)            // y
	KXORW        K6, K6, K6

eight:
	// K1 is the lanes that hold a box.
	MOVL  $0xff, AX
	CMPQ  CX, $8
	JGE   load
	SHLL  CX, AX
	NOTL  AX
	ANDL  $0xff, AX

load:
	KMOVW       AX, K1
	VMOVDQU64.Z (SI), K1, Z0
	VPTESTMQ    Z13, Z0, K1, K2
	KXORW       K1, K2, K3
	KORW        K3, K6, K6

	// The box's heights, against those wanted for its direction.
	VPSRLQ   $24, Z0, Z1
	VPSRLQ   $9, Z0, Z2
	VPANDQ   Z10, Z1, Z1
	VPANDQ   Z10, Z2, Z2
	VPSLLVQ  Z1, Z12, Z1
	VPSLLVQ  Z2, Z11, Z2
	VPSUBQ   Z2, Z1, Z1
	VPSRLQ   $30, Z0, Z2
	VPERMQ   Z8, Z2, Z2
	VPTESTMQ Z1, Z2, K2, K2

	VPANDQ   Z14, Z0, Z1
	VPCMPEQQ Z15, Z1, K2, K3
	KXORW    K3, K2, K2
	VPORQ    Z9, Z0, Z0
	PACK(K2, DI)
	PACK(K3, R8)
	ADDQ     $64, SI
	SUBQ     $8, CX
	JG       eight

	SUBQ     walls+0(FP), DI
	SUBQ     floors+8(FP), R8
	SHRQ     $3, DI
	SHRQ     $3, R8
	MOVQ     DI, w+48(FP)
	MOVQ     R8, f+56(FP)
	KORTESTW K6, K6
	SETNE    wet+64(FP)
	VZEROUPPER
	RET
