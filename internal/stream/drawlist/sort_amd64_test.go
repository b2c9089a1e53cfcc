package drawlist

func init() {
	if hasAVX2 {
		sorts["AVX2"] = sortByFours
	}
}
