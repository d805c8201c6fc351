package maker

// random is SplitMix64, by Guy Steele, Doug Lea and Christine Flood. The standard
// library does not promise that its shuffles stay the same; stored seeds need that.
type random uint64

// newRandom scrambles the seed once, so that no simple relation between two seeds
// makes their sequences overlap, and once more for each byte of the series.
func newRandom(seed uint64, series string) random {
	r := random(seed)
	for _, b := range []byte(series) {
		r = random(r.next() ^ uint64(b))
	}
	return random(r.next())
}

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number from 0 to n-1. For n up to 81 its bias is under one in 50 million.
func (r *random) below(n int) int { return int(r.next() >> 32 * uint64(n) >> 32) }

// shuffle is Fisher and Yates's, from the last item down.
func shuffle[T any](r *random, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
