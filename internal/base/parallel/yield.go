//go:build !js

package parallel

// Yield is for long work to call now and then. It does something only in a browser.
func Yield() {}
