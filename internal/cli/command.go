package cli

import (
	"fmt"

	"github.com/hypercut/hypercut/internal/parse"
	"github.com/hypercut/hypercut/internal/shot"
)

// Flags returns the arguments that reproduce a picture exactly. None needs quoting.
func (o *Options) Flags(spec *shot.Spec) []string {
	args := []string{
		"--seed", fmt.Sprint(o.Seed),
		"--pose-4d", fmt.Sprintf("%v,%s,%s", spec.Pose.Eye, parse.Plain(spec.Yaw), parse.Plain(spec.Pitch)),
		"--slice-tilt", parse.FormatAngle(spec.Pose.Angles.ZW),
		"--slice-tilt-xw", parse.FormatAngle(spec.Pose.Angles.XW),
		"--time-of-day", parse.Plain(spec.Hour),
		"--size", fmt.Sprintf("%dx%d", spec.Width, spec.Height),
	}
	usual := shot.Default()
	number := func(name string, v, usual float64) {
		if v != usual {
			args = append(args, "--"+name, parse.Plain(v))
		}
	}
	toggle := func(name string, on bool) {
		if on {
			args = append(args, "--"+name)
		}
	}
	number("radius", float64(spec.Radius), float64(usual.Radius))
	number("fov", spec.Fov, usual.Fov)
	number("screenshot-after", float64(spec.Clock), 0)
	if spec.Quality != usual.Quality {
		args = append(args, "--quality", shot.QualityNames[spec.Quality])
	}
	for e, scale := range spec.Scales {
		if scale.Given {
			args = append(args, "--"+shot.Effects[e].Name, parse.Plain(scale.Value))
		}
	}
	if spec.Weather.Given {
		args = append(args, "--weather", parse.Plain(spec.Weather.Value))
	}
	toggle("cubes", spec.Cubes)
	toggle("wireframe", spec.Wireframe)
	toggle("naive-mesh", o.Naive)
	return args
}
