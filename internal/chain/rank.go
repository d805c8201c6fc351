package chain

import (
	"math/bits"

	"github.com/sudoku/sudoku/internal/logic"
)

// AnyCost is above the cost of every step.
const AnyCost = 200

// Cost says how much harder a chain step is than the easiest of its technique, in
// tenths of a rating: something for its form, and a bonus for its length.
func Cost(s *logic.Step) int {
	for i := range passes {
		switch p := &passes[i]; s.Detail {
		case p.cycle:
			return p.cycleCost + bonus(s.Length)
		case p.chain:
			return p.chainCost + bonus(s.Length)
		}
	}
	return bonus(s.Length)
}

// A rank orders steps by cost, complexity, kind and the order of their
// finding, packed from the highest bits down. The lowest rank is the best.
type rank uint64

const maxComplexity = 1<<20 - 1

func newRank(base, complexity, kind int, order uint32) rank {
	complexity = min(complexity, maxComplexity)
	return rank(base+bonus(complexity))<<56 | rank(complexity)<<36 | rank(kind)<<32 | rank(order)
}

func (r rank) cost() int       { return int(r >> 56) }
func (r rank) complexity() int { return int(r >> 36 & maxComplexity) }
func (r rank) kind() int       { return int(r >> 32 & 15) }

// bonus is what length adds to the cost: one for each of 4, 6, 8, 12, 16,
// 24 and so on that the complexity less 2 exceeds.
func bonus(complexity int) int {
	if complexity <= 6 {
		return 0
	}
	n := uint(complexity - 3)
	width := bits.Len(n)
	return 2*width - 5 + int(n>>(width-2)&1)
}

// longest returns the greatest complexity whose bonus is at most the one given.
func longest(bonus int) int {
	switch {
	case bonus < 0:
		return 0
	case bonus > 24:
		return noLimit
	}
	return (4+2*(bonus%2))<<(bonus/2) + 2
}
