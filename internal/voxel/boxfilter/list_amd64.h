// The loops that the vector routines share. Past a list's end an address is nil or stale, which a prefetch ignores.

#define AHEAD (const_meshesAhead*listedMesh__size)

// READ_HEADS starts to read those of a later mesh.
#define READ_HEADS(next) \
	MOVQ       (AHEAD+listedMesh_start)(DI), SI \
next:                                           \
	PREFETCHT0 (SI)                             \
	ADDQ       $(const_chapter*group__size), SI \
	CMPQ       SI, (AHEAD+listedMesh_end)(DI)   \
	JB         next

// While groups are listed, DI is the mesh in hand, DX how many are left, and SI the head. R8 and R9 are the list's groups and
// levels, and CX how many it has.

// BEGIN_LISTING takes the list in DI. The reading starts with no mesh in hand yet.
#define BEGIN_LISTING \
	MOVQ groupList_groups(DI), R8         \
	MOVQ groupList_levels(DI), R9         \
	XORL CX, CX                           \
	LEAQ (groupList_meshes-AHEAD)(DI), DI \
	MOVL $const_meshesAhead, AX           \
first:                                    \
	READ_HEADS(firstHeads)                \
	ADDQ $listedMesh__size, DI            \
	DECL AX                               \
	JNZ  first

// EACH_HEAD and NEXT_HEAD enclose what is done for one. Every lane of a register gets the cut's level there.
#define EACH_HEAD(level) \
mesh:                                        \
	READ_HEADS(laterHeads)                   \
	VPBROADCASTD listedMesh_level(DI), level \
	MOVQ         listedMesh_start(DI), SI    \
	CMPQ         SI, listedMesh_end(DI)      \
	JEQ          listed                      \
head:

#define NEXT_HEAD \
	ADDQ $(const_chapter*group__size), SI \
	CMPQ SI, listedMesh_end(DI)           \
	JB   head                             \
listed:                                   \
	MOVL CX, listedMesh_listed(DI)        \
	ADDQ $listedMesh__size, DI            \
	DECQ DX                               \
	JNZ  mesh

// While boxes are kept, SI is the group in hand, CX its number and DX how many there are. R8, R9 and R10 are the list's groups,
// levels and counts. BX is how many boxes are at DI.

// EACH_GROUP takes the list in AX. With NEXT_GROUP it encloses what is done for one.
#define EACH_GROUP(level) \
	MOVQ         groupList_groups(AX), R8          \
	MOVQ         groupList_levels(AX), R9          \
	MOVQ         groupList_kept(AX), R10           \
	XORL         CX, CX                            \
	XORL         BX, BX                            \
group:                                             \
	MOVQ         (8*const_readAhead)(R8)(CX*8), SI \
	PREFETCHT0   (SI)                              \
	PREFETCHT0   1024(DI)(BX*8)                    \
	MOVQ         (R8)(CX*8), SI                    \
	VPBROADCASTD (R9)(CX*4), level

#define NEXT_GROUP \
	INCQ CX              \
	MOVL BX, (R10)(CX*4) \
	CMPQ CX, DX          \
	JL   group
