//go:build !cgo

package main

import "github.com/hypercut/hypercut/internal/shell/display"

var system display.None
