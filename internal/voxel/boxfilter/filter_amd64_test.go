package boxfilter

import "testing"

func TestNarrowerInstructionSetsFilterAlike(t *testing.T) {
	defer func(avx2, avx512 bool) { hasAVX2, hasAVX512 = avx2, avx512 }(hasAVX2, hasAVX512)
	hasAVX512 = false
	t.Run("without AVX-512", TestFiltersEqualMeets)
	hasAVX2 = false
	t.Run("without AVX2", TestFiltersEqualMeets)
}
