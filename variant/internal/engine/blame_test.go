package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// countLatin counts the Latin squares within the candidates, cell by cell.
func countLatin(size int, candidates, filled []Digits) (n int) {
	c := len(filled)
	if c == len(candidates) {
		return 1
	}
	free := candidates[c]
	for k, d := range filled {
		if k/size == c/size || k%size == c%size {
			free &^= d
		}
	}
	for ; free != 0; free &= free - 1 {
		n += countLatin(size, candidates, append(filled, free.lowest()))
	}
	return n
}

// Only a long search singles out a digit by itself, so this starts with the blame already uneven.
func TestAnyBlameGivesTheSameCount(t *testing.T) {
	t.Parallel()
	const size = 5
	random, empty := rand.New(rand.NewPCG(3, 4)), slices.Repeat([][]uint8{make([]uint8, size)}, size)
	inUnits := 0
	for range 40 {
		var p Problem
		p.Init(empty, empty)
		for range 35 {
			p.Allow(Cell(random.IntN(size*size)), ^only(1+random.IntN(size)))
		}
		want := countLatin(size, p.allowed, make([]Digits, 0, size*size))
		s := search{board: newBoard(t.Context(), &p), Tally: Tally{Limit: 1e9}}
		if s.start() {
			s.strengthen()
			s.blame.seed(s.board)
			s.blame.ofDigit[1+random.IntN(size)] *= 100
			s.blame.step = 1e6 // so that the first conflict scales all blame down
			if inCell, _ := s.blame.inCell(s.board); s.blame.choose(s.board).cell != inCell.cell {
				inUnits++
			}
			s.explore(1, func() bool { return true })
		}
		if s.Solutions != want {
			t.Fatalf("counted %d, want %d", s.Solutions, want)
		}
	}
	if inUnits == 0 {
		t.Error("no search began with a digit's place")
	}
}
