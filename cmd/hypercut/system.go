//go:build cgo

package main

import "github.com/hypercut/hypercut/internal/shell/window"

var system window.Desktop
