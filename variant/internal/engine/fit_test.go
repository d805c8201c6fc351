package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// eachFilling passes visit every way to give the cells different digits of theirs.
func eachFilling(cells, chosen []Digits, visit func(chosen []Digits)) {
	if len(cells) == 0 {
		visit(chosen)
		return
	}
	for rest := cells[0]; rest != 0; rest &= rest - 1 {
		if !slices.Contains(chosen, rest.lowest()) {
			eachFilling(cells[1:], append(chosen, rest.lowest()), visit)
		}
	}
}

// A fitted is a propagator on the start of the first row, and its definition.
type fitted struct {
	propagator
	holds func(digits []int) bool
}

func total(digits []int) (sum int) {
	for _, d := range digits {
		sum += d
	}
	return sum
}

// Each maker is given digits that its rule should allow.
var fittedMakers = map[string]func(b *board, cells []Cell, digits []int) fitted{
	"cage": func(_ *board, cells []Cell, digits []int) fitted {
		return fitted{&cage{scope: cells, sum: total(digits)}, func(d []int) bool { return total(d) == total(digits) }}
	},
	"run": func(b *board, cells []Cell, _ []int) fitted {
		return fitted{b.newRun(cells), func(d []int) bool { return slices.Max(d)-slices.Min(d) < len(d) }}
	},
}

// Every size has its own lanes, and the lanes of most are never filled by the tests on whole puzzles.
func TestCagesAndRunsKeepEveryFilling(t *testing.T) {
	t.Parallel()
	for name, makeOne := range fittedMakers {
		random, narrowed := rand.New(rand.NewPCG(1, 2)), 0
		for round := range 4000 {
			size := 4 + round%(maxSize-3)
			empty := slices.Repeat([][]uint8{make([]uint8, size)}, size)
			var p Problem
			p.Init(empty, empty)
			b, n := newBoard(t.Context(), &p), 1+random.IntN(min(size, 6))
			digits, lowest, most := random.Perm(min(size, n+random.IntN(size)))[:n], random.IntN(size), random.IntN(6)
			for i := range digits {
				digits[i] = 1 + (lowest+digits[i])%size
				b.digits[i] = only(digits[i])
				for range random.IntN(1 + most) {
					b.digits[i] |= only(1 + random.IntN(size))
				}
			}
			digits[0] += random.IntN(2) * random.IntN(3)
			rule, before := makeOne(b, p.rows()[0][:n], digits), slices.Clone(b.digits)

			want, required, values := make([]Digits, n), p.all, make([]int, n)
			eachFilling(before[:n], make([]Digits, 0, n), func(chosen []Digits) {
				var set Digits
				for i, d := range chosen {
					values[i], set = d.Min(), set|d
				}
				if rule.holds(values) {
					required &= set
					for i, d := range chosen {
						want[i] |= d
					}
				}
			})

			ok, full := rule.propagate(b), !slices.ContainsFunc(before[:n], func(d Digits) bool { return !d.single() })
			if solvable := want[0] != 0; solvable && !ok || full && ok != solvable {
				t.Fatalf("%s of %v on %b at size %d: %v", name, digits, before[:n], size, ok)
			}
			for c, d := range b.digits[:size] {
				keep := p.all &^ required // in the rest of the row
				if c < n {
					keep = want[c]
				}
				if want[0] != 0 && keep&^d != 0 {
					t.Fatalf("%s of %v on %b at size %d: cell %d has %b, want all of %b", name, digits, before[:n], size, c, d, keep)
				}
			}
			if want[0] != 0 && !slices.Equal(b.digits, before) {
				narrowed++
			}
		}
		if narrowed < 500 {
			t.Errorf("%s narrowed only %d boards", name, narrowed)
		}
	}
}
