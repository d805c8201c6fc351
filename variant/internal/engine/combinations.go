package engine

import "sync"

// lanes cut a word into equal parts, so that one operation works on several sets of digits, and
// needs no branch. A lane holds a set shifted down by one, and a spare bit above it.
type lanes struct {
	digits uint   // the highest that fits
	ones   uint64 // the lowest bit of each lane
	spares uint64
}

func lanesFor(digits int) (l lanes) {
	digits = max(digits, fewDigits) // for at most six lanes
	l.digits = uint(digits)
	for at := 0; at+digits < 64; at += digits + 1 {
		l.ones |= 1 << at
	}
	l.spares = l.ones << digits
	return l
}

// spread returns a word with d in each lane.
func (l *lanes) spread(d Digits) uint64 { return uint64(d>>1) * l.ones }

// filled returns all the digits in the lanes where x has any.
func (l *lanes) filled(x uint64) uint64 {
	x = ((x | l.spares) - l.ones) & l.spares
	return x - x>>(l.digits&63)
}

// union returns the digits of all the lanes, of which there are at most six, and stray bits above the highest.
func (l *lanes) union(x uint64) Digits {
	width := (l.digits + 1) & 63
	x |= x >> width
	x |= x >> width >> width
	return Digits(x|x>>min(4*width, 63)) << 1
}

// pack appends the sets to words.
func (l *lanes) pack(words []uint64, sets []Digits) []uint64 {
	at := uint(64)
	for _, set := range sets {
		if at+l.digits >= 64 {
			words, at = append(words, 0), 0
		}
		words[len(words)-1] |= uint64(set>>1) << at
		at += l.digits + 1
	}
	return words
}

// fitCombinations is for cells that differ, whose candidates together are present. They hold one of
// the packed combinations, and one that includes must. It sets supported to the candidates that
// have a part in such a combination, and returns the digits that all those have.
func (b *board) fitCombinations(cells, supported []Digits, present, must Digits, l *lanes, combinations []uint64) (required Digits) {
	b.work += int64(len(combinations) * len(cells))
	kept, loose := b.wide[0][:len(cells)], b.wide[1][:len(cells)]
	clear(kept)
	var lacking uint64 // the digits that some combination does without
	wanting := present // has the digits that some cell has yet to find support for
	for _, word := range combinations {
		wrong := word&^l.spread(present) | l.spread(must)&^word
		if maybe := word &^ l.filled(wrong); maybe&l.spread(wanting) == 0 {
			lacking |= l.filled(maybe) &^ word
			continue
		}
		// A combination is also wrong if it leaves a cell nothing, or two cells the same one digit.
		var forced, once, twice uint64
		for i, d := range cells {
			x := l.spread(d) & word
			less := (x | l.spares) - l.ones // takes the spare bit of an empty lane
			loose[i] = l.filled(x & less)
			single := x &^ loose[i]
			wrong |= single&forced | (l.spares&^less)>>1
			forced, once, twice = forced|single, once|x, twice|once&x
		}
		right := (l.spares - l.ones) &^ l.filled(wrong)
		lacking, word = lacking|right&^word, word&right
		// Within a combination, apply naked and hidden singles.
		for i, d := range cells {
			x := l.spread(d) & word &^ (forced & loose[i])
			kept[i] |= x &^ (twice & l.filled(x&^twice))
		}
		if len(combinations) > 2 { // With fewer, there is too little left to skip.
			wanting = 0
			for i, d := range cells {
				wanting |= d &^ l.union(kept[i])
			}
		}
	}
	for i, d := range cells {
		supported[i] = d & l.union(kept[i])
	}
	return present &^ l.union(lacking)
}

// combinations lists the sets of digits by their number and their sum.
type combinations struct {
	lanes
	sums   int     // one more than the greatest
	starts []int32 // in words, by number*sums + sum
	words  []uint64
}

// The tables are made when first needed: the larger one takes a millisecond.
const fewDigits, manyDigits = 9, 16

var (
	fewCombinations  = sync.OnceValue(func() *combinations { return newCombinations(fewDigits) })
	manyCombinations = sync.OnceValue(func() *combinations { return newCombinations(manyDigits) })
)

func newCombinations(digits int) *combinations {
	t := &combinations{lanes: lanesFor(digits), sums: digits*(digits+1)/2 + 1}
	keys, sets := make([]int32, 1<<digits), make([][]Digits, (digits+1)*t.sums)
	for i := range keys {
		if i > 0 {
			keys[i] = keys[i&(i-1)] + int32(t.sums+Digits(2*i).Min())
		}
		sets[keys[i]] = append(sets[keys[i]], Digits(2*i))
	}
	t.starts = make([]int32, 1, len(sets)+1)
	for _, alike := range sets {
		t.words = t.pack(t.words, alike)
		t.starts = append(t.starts, int32(len(t.words)))
	}
	return t
}

func (t *combinations) of(number, sum int) []uint64 {
	if sum >= t.sums || (number+1)*t.sums >= len(t.starts) {
		return nil
	}
	key := number*t.sums + sum
	return t.words[t.starts[key]:t.starts[key+1]]
}
