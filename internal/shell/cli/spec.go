package cli

import (
	"cmp"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
)

// Spec changes a picture's settings as the flags say. Unless they are resumed from a save, they start from a named
// view, in which find puts the eye if that is needed.
func (o *Options) Spec(spec shot.Spec, resumed bool, find func(*places.View, *shot.Spec)) (shot.Spec, error) {
	given := cmp.Or(o.poseAt, o.pose4D)
	if !resumed || o.View != nil {
		view := cmp.Or(o.View, &places.All[0])
		if view.Set(&spec); given == nil {
			find(view, &spec)
		}
	}
	for _, edit := range o.edits {
		edit(&spec)
	}
	if given != nil {
		spec.Pose.Eye, spec.Pose.Angles, spec.Yaw, spec.Pitch = given.at, o.stored.angles, given.yaw, given.pitch
	}

	// An object's cut turns about its centre, unless the eye was just typed.
	typed := o.poseAt != nil || o.given["pose-4d"]
	if angles := o.anglesOver(spec.Pose.Angles); typed {
		spec.Pose.Angles = angles
	} else {
		spec.Pose = spec.Turned(angles.Sub(spec.Pose.Angles))
	}
	if o.poseAt != nil {
		f, at := spec.Pose.Angles.Frame(), o.poseAt.at
		spec.Pose.Eye = hyper.Point{}.Add(f.U.Scale(at[0].Float()).Add(f.Up.Scale(at[1].Float())).Add(f.V.Scale(at[2].Float())).Add(f.N.Scale(o.depth.Float())))
	}
	if o.look != nil {
		if spec.InStudio() {
			spec.Orbit(o.look.yaw-spec.Yaw, o.look.pitch-spec.Pitch)
		}
		spec.Yaw, spec.Pitch = o.look.yaw, o.look.pitch
	}
	if spec.InStudio() {
		o.frame(&spec, typed, resumed || o.stored.pose)
	}
	if o.poseAt == nil {
		spec.Pose = spec.Pose.Travel(o.depth)
	}
	if !spec.Pose.Eye.InBounds() {
		return spec, usagef("--pose-at, --pose-4d or --slice-w puts the eye at %v, more than %d cells from the origin along an axis",
			spec.Pose.Eye, int64(hyper.MaxCoord))
	}
	return spec, o.checkPicture(&spec)
}

// anglesOver returns some angles with those that were typed in their places.
func (o *Options) anglesOver(angles hyper.Angles) hyper.Angles {
	if o.ThreeD {
		return hyper.Angles{}
	}
	for i, angle := range [...]*hyper.Angle{&angles.ZW, &angles.XW, &angles.YW} {
		if o.angles[i] != nil {
			*angle = *o.angles[i]
		}
	}
	return angles
}

// frame fits an object in the picture, or in each tile of a sheet. A pose that was typed stays, and so does one that
// was kept from before, unless the object or the tiles are no longer what it was for.
func (o *Options) frame(spec *shot.Spec, typed, kept bool) {
	changed := o.OtherObject || slices.ContainsFunc([]string{"resolution", "axes", "spacing", "array", "sheet", "grid"}, func(name string) bool { return o.given[name] })
	tile := *spec
	if sheet := o.Sheet(spec); sheet != nil && sheet.Check(spec) == nil {
		tile.Width, tile.Height = sheet.TileSize(spec)
	}
	if !o.given["ortho-span"] && (!o.stored.span || changed) {
		spec.Span = tile.WholeSpan()
	}
	if !typed && (!kept || changed) {
		tile.Frame()
		spec.Pose = tile.Pose
	}
}
