// Package verify checks the laws of the cut on the real pipeline, and what the GPU draws against the cells.
package verify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Result is the outcome of one invariant.
type Result struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// An invariant returns what it measured, or why it does not hold.
type invariant struct {
	name  string
	check func(*rig) (string, error)
}

var invariants = []invariant{
	{"frame-is-orthonormal", frameIsOrthonormal},
	{"frame-follows-the-angles", frameFollowsTheAngles},
	{"to4d-is-linear", to4DIsLinear},
	{"travel-changes-the-world", travelChangesTheWorld},
	{"travel-returns", travelReturns},
	{"zw-notch-returns", turnReturns(hyper.Angles{ZW: notch}, slice.Vec{})},
	{"xw-notch-returns", turnReturns(hyper.Angles{XW: notch}, slice.Vec{})},
	{"zw-quarter-radian-returns", turnReturns(hyper.Angles{ZW: quarterRadian}, slice.Vec{})},
	{"xw-quarter-radian-returns", turnReturns(hyper.Angles{XW: quarterRadian}, slice.Vec{})},
	{"yw-quarter-radian-returns", turnReturns(hyper.Angles{YW: quarterRadian}, slice.Vec{})},
	{"notch-after-a-walk-returns", turnReturns(hyper.Angles{ZW: notch, XW: -notch}, walk)},
	{"turn-after-a-walk-returns", turnReturns(hyper.Angles{ZW: -quarterRadian, XW: quarterRadian}, walk)},
	{"turn-keeps-the-eye", turnKeepsTheEye},
	{"turn-keeps-the-ground", turnKeepsTheGround},
	{"tilt-survives-travel", tiltSurvivesTravel},
	{"walking-changes-no-polygon", walkingChangesNoPolygon},
	{"one-plane-gives-four-sides", onePlaneGivesFourSides},
	{"two-planes-give-pentagons-and-hexagons", twoPlanesGiveMoreSides},
	{"sections-tile-the-cut", sectionsTileTheCut},
	{"unit-cube-volumes", unitCubeVolumes},
	{"lattice-plane-shows-one-layer", latticePlaneShowsOneLayer},
	{"greedy-equals-naive", greedyEqualsNaive},
	{"filter-misses-no-hyperface", filterMissesNoHyperface},
	{"leaning-cuts-miss-no-hyperface", leaningCutsMissNoHyperface},
	{"objects-miss-no-hyperface", objectsMissNoHyperface},
	{"levels-miss-no-hyperface", levelsMissNoHyperface},
	{"levels-fill-the-view-once", levelsFillTheViewOnce},
	{"culling-keeps-what-is-seen", cullingKeepsWhatIsSeen},
	{"boulder-radius", boulderRadius},
	{"monolith-rectangle-to-hexagon", monolithChangesShape},
	{"cubes-show-their-centres", cubesShowTheirCentres},
	{"leaning-cubes-show-their-centres", leaningCubesShowTheirCentres},
	{"streaming-converges", streamingConverges},
	{"threads-change-nothing", threadsChangeNothing},
	{"cached-cut-meshes-nothing", cachedCutMeshesNothing},
	{"edit-survives-a-job-travel-and-turns", editSurvives},
	{"edit-shows-in-the-cuts-that-meet-it", editShowsWhereItIsMet},
	{"undo-restores-the-boxes", undoRestoresTheBoxes},
	{"free-body-keeps-its-energy", freeBodyKeeps(energyOf)},
	{"free-body-keeps-its-momentum", freeBodyKeeps(squaredMomentum)},
	{"free-body-keeps-its-pfaffian", freeBodyKeeps(pfaffian)},
	{"free-body-keeps-manakovs-sum", freeBodyKeeps(manakovsSum)},
	{"free-body-obeys-euler", freeBodyObeysEuler},
	{"box-inertia", boxInertia},
	{"ball-inertia", ballInertia},
	{"ball-rolls-at-three-quarters", ballRolls},
	{"collision-keeps-ten-momenta", collisionKeepsMomenta},
	{"bounce-rises-to-e-squared", bounceRises},
	{"symmetric-scene-stays-3d", symmetricSceneStays3D},
}

const farName = "all-holds-a-billion-cells-out"

// withFar is the invariants, and last the one that checks them all again far from the origin.
var withFar = slices.Concat(invariants, []invariant{{farName, allHoldsFarOut}})

// Run checks every invariant near a pose. A cut that is not compound is turned until it is.
func Run(terrain *terrain4d.Terrain, pose slice.Pose, config resident.Config) []Result {
	return run(withFar, terrain, pose, config)
}

func run(list []invariant, terrain *terrain4d.Terrain, pose slice.Pose, config resident.Config) []Result {
	// One invariant needs its views to stay cached.
	config.Budget = max(config.Budget, 128<<20)
	r := newRig(realParts(terrain), terrain, pose, config)
	defer r.close()
	var results []Result
	for _, inv := range list {
		detail, err := inv.check(r)
		err = cmp.Or(r.err, err)
		if err != nil {
			detail = err.Error()
		}
		results = append(results, Result{inv.name, err == nil, detail})
	}
	return results
}

func allHoldsFarOut(r *rig) (string, error) {
	pose := r.pose
	for a, cells := range (hyper.Cell{1e9, 0, -1e9, 1e9}) {
		pose.Eye[a] = pose.Eye[a]%(1e6*hyper.Unit) + hyper.Fixed(cells)*hyper.Unit
	}
	far := newRig(r.parts, r.terrain, pose, r.config)
	defer far.close()
	for _, inv := range invariants {
		if _, err := inv.check(far); err != nil || far.err != nil {
			return "", fmt.Errorf("%s: %w", inv.name, cmp.Or(far.err, err))
		}
	}
	return fmt.Sprintf("the %d above, at %v", len(invariants), pose.Eye.Cell()), nil
}
