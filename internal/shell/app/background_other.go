//go:build !unix

package app

func readInBackground() {}
