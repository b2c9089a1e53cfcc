module github.com/hypercut/hypercut

go 1.26.0

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587
	github.com/go-gl/mathgl v1.2.0
	github.com/spf13/pflag v1.1.0
	go.uber.org/goleak v1.3.0
	golang.org/x/image v0.48.0
	golang.org/x/sys v0.51.0
	gonum.org/v1/gonum v0.18.0
)

require golang.org/x/text v0.44.0 // indirect
