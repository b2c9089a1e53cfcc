package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/stream/field"
)

var (
	// volumeSettings mean nothing for any other world.
	volumeSettings = keys(
		config.Axes, config.Spacing, config.Channel, config.Volume, config.Range, config.Colormap, config.Threshold, config.ThresholdAbs,
		config.ValuesAre, config.Mask, config.Label, config.CutawayPlane, config.Crosshair, config.SliceFile,
	)
	// OfValues are the settings that suit one array's values, and not another's.
	OfValues = keys(config.Threshold, config.ThresholdAbs, config.ValuesAre, config.Range, config.Label, config.Mask)
	// fieldSettings are for drawing a volume's own values.
	fieldSettings = keys(config.Volume, config.Mask, config.Crosshair)
)

// asksSurface reports whether some settings say how a surface is to be drawn.
func asksSurface(s config.Values) bool {
	return asksSmooth(s) || config.Cubes.Get(s) || config.Wireframe.Get(s)
}

// isDrawn reports whether a run may draw a volume in one of some modes. A window or a script can switch to any.
func isDrawn(s config.Values, modes ...config.VolumeMode) bool {
	return slices.Contains(modes, config.Volume.Get(s)) || !IsBatch(s) || config.Script.Given(s)
}

func volumeNeeds(s config.Values, src catalog.Source) []need {
	source, isVolume := src.(catalog.Sampled)
	if !isVolume {
		return nil
	}
	isContinuous := source.Volume().Survey.Values == config.Continuous
	return []need{
		{keys(config.Range, config.Colormap), "continuous values, or --volume mip", isContinuous || isDrawn(s, config.Maximum)},
		{keys(config.Mask), "--volume mip or planes", isDrawn(s, config.Maximum, config.Planes)},
		{keys(config.Crosshair), "--volume planes", isDrawn(s, config.Planes)},
	}
}

// CrosshairOf returns the point of a volume that some settings put the crosshair at, or says why that is not in it.
func CrosshairOf(v *volume.Volume, settings config.Values) (hyper.Point, error) {
	index := config.Crosshair.Get(settings)
	point := field.Crosshair(v, index)
	if _, inside := v.Element(point); !inside || index.Rank != 0 && index.Rank != v.Array.Rank {
		return hyper.Point{}, fmt.Errorf("%s is no element of an array whose shape is %v",
			config.Crosshair.Text(settings), v.Array.Shape[:v.Array.Rank])
	}
	return hyper.Point{}.Add(point), nil
}

// startVolume does what is left of a start once the pose is settled.
func (o *Options) startVolume(s *Start, source catalog.Sampled, framed bool) error {
	v := source.Volume()
	if AsksMask(o.Typed) && !config.Mask.Given(o.Typed) {
		s.Settings = config.Mask.With(s.Settings, true)
	}
	if config.Crosshair.Given(o.Typed) {
		point, err := CrosshairOf(v, o.Typed)
		if err != nil {
			return usagef("--crosshair: %w", err)
		}
		if !o.Typed.HasAny(placers...) && !config.Depth.Given(o.Typed) {
			s.Pose = clip.Carry(s.Pose, point.Sub(s.Pose.Eye).Dot(s.Pose.Angles.Frame().N))
		}
	}
	if v.Array.IsChunked() && v.Array.Bytes() > mostMeshed && onlyLooks(s.Settings) && !s.Smooth {
		s.Smooth = true
		o.Notes = append(o.Notes, "the volume is too large to mesh quickly, so its isosurface is drawn; --smooth=false draws its cells")
	}
	o.Notes = append(o.Notes, v.Array.Notes...)
	if v.Array.LooksLikeTZYX() && !config.Axes.Given(s.Settings) {
		o.Notes = append(o.Notes, fmt.Sprintf("the shape %v looks like TZYX; if it is, --axes wzyx puts time along w", v.Array.Shape))
	}
	if framed {
		o.closeIn(s, source)
	}
	return nil
}

// mostMeshed is the most bytes of chunks whose cells are drawn unless they are asked for. A brick needs ten layers of them.
const mostMeshed = 1 << 30

// onlyLooks reports whether a run would mesh cells for nothing but pictures, and has not been told how to draw those.
func onlyLooks(s config.Values) bool {
	return s.HasAny(config.ShotFile, config.ClipFile) && config.Volume.Get(s) == config.Surface &&
		!s.HasAny(config.Smooth, config.Cubes, config.Wireframe, config.From, config.Save, config.Script, config.Export, config.DepthFile)
}

// AsksMask reports whether some settings choose a threshold, which then hides the rest of a projection or a slice.
func AsksMask(s config.Values) bool {
	return config.ThresholdAbs.Given(s) || config.Threshold.Get(s) != config.Interval{}
}

// countsOwnFrames reports whether a clip has one for each of a volume's layers.
func countsOwnFrames(s config.Values) bool {
	return config.Clip.Get(s) == config.SweepPlay && !config.Frames.Given(s)
}

// countFrames refuses a clip that its world cannot have, and gives one that plays a volume its frames.
func countFrames(s *Start, src catalog.Source) error {
	if config.Clip.Get(s.Settings) != config.SweepPlay {
		return nil
	}
	sweep, err := clip.SweepOf(s.Settings, config.Clip, src, s.Pose)
	if err != nil {
		return usagef("--clip: %w", err)
	}
	if countsOwnFrames(s.Settings) {
		s.Settings = config.Frames.With(s.Settings, sweep.Stops())
	}
	if !config.FPS.Given(s.Settings) {
		s.Settings = config.FPS.With(s.Settings, player.LayersPerSecond)
	}
	return checkFrameRange(s.Settings)
}

// fieldFov is narrow, so that what is near is not much larger than what is seen behind it. A window has it for every mode.
const fieldFov = 30

// closeIn makes a volume fill the picture. It has been framed so that all of it would, however the cut turned.
func (o *Options) closeIn(s *Start, source catalog.Sampled) {
	if config.Projection.Get(s.Settings) {
		return
	}
	mode := config.Volume.Get(s.Settings)
	if (mode != config.Surface || !IsBatch(s.Settings)) && !config.Fov.Given(o.Typed.Over(o.Stored)) {
		s.Settings = config.Fov.With(s.Settings, fieldFov)
	}
	c, aspect := camera.Camera{Viewpoint: s.Viewpoint, Lens: scene.LensOf(s.Settings)}, aspectOf(s.Settings)
	fit, meets := source.Fit(c, aspect)
	isStill := IsBatch(s.Settings) && !s.Settings.HasAny(config.Script, config.Clip, config.Sheet)
	if isStill && (mode == config.Surface || mode == config.Blend && source.Volume().Picked == nil) {
		fit, meets = source.FitSolid(c, aspect)
	}
	for _, use := range sweepUses {
		sweep, err := clip.SweepOf(s.Settings, use, source, s.Pose)
		const tries = 96
		for i := 0; i <= tries && use.Given(s.Settings) && err == nil && sweep.Kind != config.SweepWalk; i++ {
			own, _ := source.Fit(sweep.At(scene.Shot{Camera: c}, sweep.From+(sweep.To-sweep.From)*float64(i)/tries).Camera, aspect)
			fit = fit.Union(own)
		}
	}
	switch {
	case !meets:
	case !c.Ortho():
		s.Pose = source.Subject().Approach(s.Viewpoint, fit.Distance)
	case !config.OrthoSpan.Given(o.Typed):
		s.Settings = config.OrthoSpan.With(s.Settings, min(math.Ceil(fit.Span), camera.MaxSpan))
	}
}
