#include "textflag.h"

#define SPLAT(v, z) \
	MOVQ         $(v), AX \
	VPBROADCASTQ AX, z

// READ_AHEAD fetches what later calls will read and write, which drawing the last frame has pushed out of the cache.
#define READ_AHEAD \
	PREFETCHT0 1024(SI) \
	PREFETCHT0 512(DI)  \
	PREFETCHT0 512(R8)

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
	READ_AHEAD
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

#define SPLAT4(v, y) \
	MOVQ         $(v), AX \
	VMOVQ        AX, X0   \
	VPBROADCASTQ X0, y

// PACK4 appends the boxes of Y0 that m marks to the list at to.
#define PACK4(m, to) \
	VPMOVZXBD (R9)(m*8), Y1 \
	VPERMD    Y0, Y1, Y1    \
	VMOVDQU   Y1, (to)      \
	POPCNTL   m, m          \
	LEAQ      (to)(m*8), to

// func sortAVX2(walls, floors, boxes *hyper.Box, n int, wanted *[8]uint64, slot hyper.Box, orders *[16][8]uint8) (w, f int, wet bool)
TEXT ·sortAVX2(SB), NOSPLIT, $0-73
	MOVQ         walls+0(FP), DI
	MOVQ         floors+8(FP), R8
	MOVQ         boxes+16(FP), SI
	MOVQ         n+24(FP), CX
	MOVQ         wanted+32(FP), AX
	VMOVDQU      (AX), Y7
	VMOVDQU      32(AX), Y8
	VPBROADCASTQ slot+40(FP), Y9
	MOVQ         orders+48(FP), R9
	SPLAT4(63, Y10)
	SPLAT4(1, Y11)
	SPLAT4(2, Y12)
	SPLAT4(254<<33, Y13)
	SPLAT4(6, Y14)
	SPLAT4(1<<32, Y6)
	VPXOR        Y5, Y5, Y5
	XORL         R10, R10

four:
	VMOVDQU (SI), Y0
	VPSRLQ  $24, Y0, Y1
	VPSRLQ  $9, Y0, Y2
	VPAND   Y10, Y1, Y1
	VPAND   Y10, Y2, Y2
	VPSLLVQ Y1, Y12, Y1
	VPSLLVQ Y2, Y11, Y2
	VPSUBQ  Y2, Y1, Y1

	// Twice the axis picks the two halves of a word of wanted, and the sign picks between two such words.
	VPSRLQ    $29, Y0, Y2
	VPAND     Y14, Y2, Y2
	VPCMPEQQ  Y12, Y2, Y3
	VMOVMSKPD Y3, BX
	VPSHUFD   $0xa0, Y2, Y2
	VPOR      Y6, Y2, Y2
	VPERMD    Y7, Y2, Y3
	VPERMD    Y8, Y2, Y4
	VPSLLQ    $31, Y0, Y2
	VBLENDVPD Y2, Y4, Y3, Y3
	VPAND     Y3, Y1, Y1
	VPCMPEQQ  Y5, Y1, Y1
	VMOVMSKPD Y1, AX

	VPAND     Y13, Y0, Y1
	VPCMPEQQ  Y5, Y1, Y1
	VMOVMSKPD Y1, DX
	ORL       DX, R10
	ORL       DX, AX
	XORL      $15, AX
	ANDL      AX, BX
	XORL      BX, AX
	VPOR      Y9, Y0, Y0
	READ_AHEAD
	PACK4(AX, DI)
	PACK4(BX, R8)
	ADDQ      $32, SI
	SUBQ      $4, CX
	JG        four

	SUBQ  walls+0(FP), DI
	SUBQ  floors+8(FP), R8
	SHRQ  $3, DI
	SHRQ  $3, R8
	MOVQ  DI, w+56(FP)
	MOVQ  R8, f+64(FP)
	TESTL R10, R10
	SETNE wet+72(FP)
	VZEROUPPER
	RET
