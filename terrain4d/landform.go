package terrain4d

// The noises that shape the land, which do not vary with y.
const (
	basins = iota
	bays
	ranges
	ridges
	spurs
	hills
	bumps
	plateaus
	wildlands
	warmth
	moisture
	patches
	karst
	landFieldCount
)

var landFields = func() (fields [landFieldCount]field) {
	for i, wavelength := range [landFieldCount]uint32{
		basins: 360, bays: 130, ranges: 760, ridges: 230, spurs: 70, hills: 115, bumps: 40, plateaus: 260,
		wildlands: 330, warmth: 900, moisture: 460, patches: 26, karst: 240,
	} {
		fields[i] = newField(uint64(i+1), wavelength, 0)
	}
	return fields
}()

// The noises that carve it.
var (
	crags    = newField(20, 42, 30)
	tunnelsA = newField(21, 140, 84)
	tunnelsB = newField(22, 140, 84)
	caverns  = newField(23, 92, 52)
)

// fine is how many steps of a height or a density make a cell.
const fine = 32

// landform is the lie of the land at one column, from which its densities follow.
type landform struct {
	height int64 // in fine steps
	rough  int64 // how far crags may move the surface, in fine steps
	caves  int64 // how hollow the ground is, 0 to one
	roof   int64 // the least rock over a cave, in cells; negative where caves break through
	climate
}

// climate is what decides a column's biome and cover.
type climate struct {
	warm, wet int64
	rocky     int64 // above zero the rock is bare
}

func landformAt(b *noiseBatch, seed uint64, p spot) (l landform) {
	for i := range landFields {
		landFields[i].place(b, i, 1, seed, p, 0)
	}
	b.run(landFieldCount)
	at := func(field int) int64 { return int64(b.value[field]) }
	bay := at(bays)
	bump := at(bumps)
	patch := at(patches)
	spur := at(spurs)
	chain := at(ranges)

	// Heights are in cells times one until the end. Lowlands lie just above the lakes, which gives wide shores.
	basin := at(basins) + bay*2/5 + 600
	height := (SeaLevel+3)*one + 13*ramp(-1500, 6000, basin) - 19*ramp(900, 5500, -basin)
	inland := ramp(-3000, 2400, basin)

	hilly := ramp(-2800, 1500, chain) * inland / one
	height += (at(hills)+2200)*(3*one+20*hilly)/one + bump*(one+5*hilly/2)/one

	mountain := ramp(600, 5800, chain+bay/10) * ramp(-4800, 3200, basin) / one
	crest := max(0, one-abs(at(ridges))*9/5)
	height += mountain * (26*one + 54*crest*crest/one + 20*spur + 7*bump) / one

	table := at(plateaus) + spur/7 + bump/20
	steps := 16*ramp(1930, 2250, table) + 13*ramp(3830, 4120, table)
	cliff := max(one-abs(table-2090)*26, one-abs(table-3975)*26, 0) * ramp(-3200, -1500, basin) / one
	height += steps * ramp(-3200, -1500, basin) / one

	wild := ramp(2500, 4700, at(wildlands))
	l.height = min(height+9*wild, (Height-16)*one) * fine / one
	l.rough = (46*wild + 13*cliff + 12*mountain) * fine / one

	hollow := at(karst)
	l.caves = ramp(-3400, 200, hollow)
	// Mouths open on dry slopes only, so that no lake hangs over a cave.
	mouth := ramp(1500, 3500, hollow) * ramp(500, 2500, spur) / one * ramp(SeaLevel+8, SeaLevel+16, (l.height-l.rough/2)/fine) / one
	l.roof = 9 + l.rough/(2*fine) - 26*mouth/one

	l.warm = at(warmth) + patch/14
	l.wet = at(moisture) + bump/10
	l.rocky = min(mountain*9/4, 11000) + cliff*5/4 + patch*2/3 + spur/2 - 6000
	return l
}

// solidity is positive in the ground. It is in fine steps, and about the depth below the surface. crag is that
// field's noise there, and counts only within l.rough of the height.
func (l *landform) solidity(y, crag int64) int64 {
	depth := l.height - y*fine
	if d := abs(depth); d < l.rough {
		depth += crag * (l.rough - d*d/l.rough) / one
	}
	return bounded(depth, y)
}

// bounded keeps a floor at the bottom and air at the top, whatever the depth.
func bounded(depth, y int64) int64 { return min(max(depth, (8-y)*fine), (Height-4-y)*fine) }

const (
	// noCave is the hollowness where there is certainly none: outside caveFloor to caveCeiling.
	noCave    = -1200
	caveFloor = 2 * pitch
	// highestCave keeps a column's three cave noises within one batch.
	highestCave = 80
)

func (l *landform) caveCeiling() int64 {
	if l.caves == 0 {
		return 0
	}
	return min(l.height/fine-l.roof, highestCave) + pitch
}

// hollowness is positive in a cave, given the three cave noises there.
func (l *landform) hollowness(y, a, b, cavern int64) int64 {
	room := min(l.caveCeiling()-pitch-y, y-3)
	// Two noises are both near zero along a surface, which any cut shows as a winding tunnel.
	tunnel := 760 - isqrt(a*a+b*b)
	return max(max(tunnel, cavern-4900)-(one-l.caves)/4-max(0, 5-room)*330, noCave)
}
