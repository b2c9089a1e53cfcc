package life

// random is a stream of random numbers that is the same on every processor.
type random uint64

// Each use of random numbers has a salt of its own, so that they are independent.
const (
	saltShower = 1 + iota
	saltSettled
	saltRound
	saltMeteor
)

func newRandom(seed uint32, salts ...int64) random {
	rng := random(seed)
	for _, salt := range salts {
		rng = random(uint64(rng.next()*(1<<53)) ^ uint64(salt)*0xd1342543de82ef95)
	}
	return rng
}

// next returns a number from 0 up to 1.
func (rng *random) next() float64 {
	*rng += 0x9e3779b97f4a7c15
	h := uint64(*rng)
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return float64((h^h>>31)>>11) / (1 << 53)
}

func (rng *random) between(low, high float64) float64 { return low + (high-low)*rng.next() }
