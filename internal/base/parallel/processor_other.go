//go:build !linux

package parallel

func processor() int { return 0 }

func keepOff(int) {}
