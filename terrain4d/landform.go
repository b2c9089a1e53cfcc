package terrain4d

// The noises that shape the world.
var (
	basins    = newField(1, 360, 0)
	bays      = newField(2, 130, 0)
	ranges    = newField(3, 640, 0)
	ridges    = newField(4, 230, 0)
	spurs     = newField(5, 70, 0)
	hills     = newField(6, 105, 0)
	bumps     = newField(7, 36, 0)
	plateaus  = newField(8, 260, 0)
	wildlands = newField(9, 330, 0)
	warmth    = newField(10, 900, 0)
	moisture  = newField(11, 460, 0)
	patches   = newField(12, 26, 0)
	karst     = newField(13, 240, 0)

	crags    = newField(20, 44, 34)
	tunnelsA = newField(21, 96, 60)
	tunnelsB = newField(22, 96, 60)
	caverns  = newField(23, 74, 44)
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

func landformAt(seed uint64, p spot) (l landform) {
	at := func(f *field) int64 { return f.at(seed, p, 0) }
	bay, bump, patch, spur, chain := at(&bays), at(&bumps), at(&patches), at(&spurs), at(&ranges)

	// Heights are in cells times one until the end. Lowlands lie just above the lakes, which gives wide shores.
	basin := at(&basins) + bay*2/5 + 600
	height := (SeaLevel+3)*one + 13*ramp(-1500, 6000, basin) - 19*ramp(900, 5500, -basin)
	inland := ramp(-2600, 600, basin)

	hilly := ramp(-2800, 1500, chain) * inland / one
	height += (at(&hills)+2200)*(3*one+20*hilly)/one + bump*(one*3/2+3*hilly)/one

	mountain := ramp(500, 5600, chain+bay/8) * ramp(-4800, 1500, basin) / one
	crest := max(0, one-abs(at(&ridges))*9/5)
	height += mountain * (24*one + 62*crest*crest/one + 17*spur) / one

	table := at(&plateaus) + spur/7 + bump/20
	steps := 15*ramp(2500, 2900, table) + 12*ramp(4300, 4650, table)
	cliff := max(one-abs(table-2700)*24, one-abs(table-4475)*24, 0) * ramp(-3200, -1500, basin) / one
	height += steps * ramp(-3200, -1500, basin) / one

	wild := ramp(2700, 5000, at(&wildlands))
	l.height = min(height+9*wild, (Height-16)*one) * fine / one
	l.rough = (46*wild + 13*cliff + 12*mountain) * fine / one

	hollow := at(&karst)
	l.caves = ramp(-2200, 1200, hollow)
	// Mouths open on dry slopes only, so that no lake hangs over a cave.
	mouth := ramp(1500, 3500, hollow) * ramp(500, 2500, spur) / one * ramp(SeaLevel+8, SeaLevel+16, (l.height-l.rough/2)/fine) / one
	l.roof = 9 + l.rough/(2*fine) - 26*mouth/one

	l.warm = at(&warmth) + patch/14
	l.wet = at(&moisture) + bump/10
	l.rocky = mountain*3/2 + cliff*5/4 + patch*2/3 - 6000
	return l
}

// solidity is positive in the ground. It is in fine steps, and about the depth below the surface.
func (l *landform) solidity(seed uint64, p spot, y int64) int64 {
	depth := l.height - y*fine
	if d := abs(depth); d < l.rough {
		depth += crags.at(seed, p, y) * (l.rough - d*d/l.rough) / one
	}
	// A floor at the bottom and air at the top, whatever the crags do.
	return min(max(depth, (8-y)*fine), (Height-4-y)*fine)
}

// noCave is the hollowness where there is certainly none.
const noCave = -1500

// hollowness is positive in a cave.
func (l *landform) hollowness(seed uint64, p spot, y int64) int64 {
	room := min(l.height/fine-l.roof-y, y-3, 84-y)
	if l.caves == 0 || room < -4 || y <= pitch {
		return noCave
	}
	// Two noises are both near zero along a surface, which any cut shows as a winding tunnel.
	a, b := tunnelsA.at(seed, p, y), tunnelsB.at(seed, p, y)
	tunnel := 900 - isqrt(a*a+b*b)
	cavern := caverns.at(seed, p, y) - 4500
	return max(max(tunnel, cavern)-(one-l.caves)/4-max(0, 5-room)*330, noCave)
}
