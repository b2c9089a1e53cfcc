//go:build !linux

package speaker

func hush() {}
