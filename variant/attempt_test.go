package variant

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudoku/sudoku"
)

// entered returns a 9x9 with the digits in the named cells.
func entered(names string, digits ...uint8) Grid {
	g := NewGrid(9)
	for i, c := range cellsNamed(names) {
		g[c.Row][c.Col] = digits[i]
	}
	return g
}

func TestPartialAttemptsShowTheirFaults(t *testing.T) {
	t.Parallel()
	line := cellsNamed("r1c1 r1c2 r1c3 r1c4")
	for _, c := range []struct {
		rule   Rule
		cells  string
		digits []uint8
		want   string
	}{
		{Cage{Sum: 9, Cells: line[:2]}, "r1c1 r1c2", []uint8{9, 8}, "cage at r1c1 r1c2: with 9 and 8 the sum cannot be 9"},
		{Cage{Sum: 9, Cells: line[:3]}, "r1c1", []uint8{7}, "cage at r1c1: with 7 the sum cannot be 9"},
		{Cage{Sum: 10, Cells: line[:2]}, "r1c2", []uint8{5}, "cage at r1c2: with 5 the sum cannot be 10"},
		{&Cage{Cells: cellsNamed("r3c3 r4c4")}, "r3c3 r4c4", []uint8{2, 2}, "cage at r3c3 r4c4: 2 stands twice"},
		{Thermometer{Cells: line}, "r1c1 r1c3", []uint8{5, 6}, "thermometer at r1c1 r1c3: it cannot be kept with 5 and 6"},
		{Arrow{Bulb: line[:1], Shaft: line[1:]}, "r1c2", []uint8{7}, "arrow at r1c2: it cannot be kept with 7"},
		{Renban{Cells: line}, "r1c1 r1c4", []uint8{1, 5}, "renban at r1c1 r1c4: it cannot be kept with 1 and 5"},
		{Whisper{Cells: line}, "r1c2", []uint8{5}, "whisper at r1c2: it cannot be kept with 5"},
		{NonConsecutive{}, "r5c5 r6c5", []uint8{3, 4}, "non consecutive at r5c5 r6c5: it cannot be kept with 3 and 4"},
		{Sandwich{Sum: 5, At: cellNamed("r1c0")}, "r1c1 r1c2", []uint8{1, 9}, "sandwich at r1c1 r1c2: it cannot be kept with 1 and 9"},
		{BetweenLine{Cells: cellsNamed("r1c1 r1c2 r1c1")}, "r1c2", []uint8{5}, "between line at r1c2: it cannot be kept with 5"},
		{Even{Cell: line[0]}, "r1c1", []uint8{3}, "even at r1c1: it cannot be kept with 3"},
		{product{line[:2], 0}, "r1c1 r1c2", []uint8{1, 2}, "product at r1c1 r1c2: it cannot be kept with 1 and 2"},
	} {
		p, attempt := Puzzle{Clues: entered("r9c9", 1), Rules: []Rule{c.rule}}, entered(c.cells, c.digits...)
		if err := ValidatePartial(p, attempt); !errors.As(err, new(*RuleError)) || err.Error() != c.want {
			t.Errorf("ValidatePartial = %v, want %s", err, c.want)
		}
		if got := Conflicts(p, attempt); !slices.Equal(got, cellsNamed(c.cells)) {
			t.Errorf("%s: Conflicts = %v", c.want, got)
		}
	}
}

func TestAttemptsMeetTheClues(t *testing.T) {
	t.Parallel()
	p := Puzzle{Clues: entered("r1c1", 5), Rules: []Rule{AntiKnight{}}}
	if err := ValidatePartial(p, entered("r1c9", 5)); !errors.As(err, new(*sudoku.ConflictError)) {
		t.Errorf("a repeat of a clue that is left out: %v", err)
	}
	if err := ValidatePartial(p, entered("r1c1", 4)); !errors.Is(err, sudoku.ErrClueChanged) {
		t.Errorf("a changed clue: %v", err)
	}
	wild := entered("r1c9 r3c8 r5c5 r5c6", 5, 5, 10, 10)
	if err := ValidatePartial(p, wild); !errors.Is(err, sudoku.ErrRange) || ValidatePartial(p, NewGrid(4)) == nil {
		t.Errorf("out of range: %v", err)
	}
	if got := Conflicts(p, wild); !slices.Equal(got, cellsNamed("r1c1 r1c9 r3c8")) || Conflicts(p, nil) != nil || Conflicts(Puzzle{}, wild) != nil {
		t.Errorf("Conflicts = %v", got)
	}
}

// A fault is never told of digits that some grid keeps, and a full grid is judged as Validate does.
func TestPartialAttemptsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	random, faults := rand.New(rand.NewPCG(13, 14)), 0
	for _, name := range ruleNames() {
		for _, trial := range trialBoards()[:8] {
			p, s := trial.Puzzle, setter{random, trial.grids[random.IntN(len(trial.grids))]}
			if p.Rules = []Rule{s.rule(p, name)}; p.Validate() != nil {
				continue
			}
			for range *rounds {
				full := trial.grids[random.IntN(len(trial.grids))]
				keeps, attempt := p.Rules[0].Check(p, full) == nil, full.clone()
				if err := ValidatePartial(p, full); (err == nil) != keeps || rowOf(p.Rules[0]) != nil && (Conflicts(p, full) == nil) != keeps {
					t.Fatalf("%v with %#v: %v, and conflicts at %v", full, p.Rules, err, Conflicts(p, full))
				}
				for c := range allCells(len(full)) {
					attempt[c.Row][c.Col] *= uint8(random.IntN(2))
				}
				err := ValidatePartial(p, attempt)
				if err == nil {
					continue
				}
				faults++
				for _, g := range trial.grids {
					differs := cellsWhere(len(g), func(c sudoku.Cell) bool { return attempt.at(c) != 0 && attempt.at(c) != g.at(c) })
					if differs == nil && p.Rules[0].Check(p, g) == nil {
						t.Fatalf("%v with %#v: %v, but %v finishes it", attempt, p.Rules, err, g)
					}
				}
			}
		}
	}
	if faults < 100 {
		t.Errorf("only %d attempts had a fault", faults)
	}
}

func TestMistakesGoByTheSolution(t *testing.T) {
	t.Parallel()
	p, solution := made(t, Killer, 6, 5)
	attempt := NewGrid(6)
	attempt[0][0], attempt[4][1] = solution[0][0], solution[4][1]%6+1
	if got, err := Mistakes(t.Context(), p, attempt); err != nil || !slices.Equal(got, cellsNamed("r5c2")) {
		t.Errorf("Mistakes = %v, %v", got, err)
	}
	if _, err := Mistakes(t.Context(), Puzzle{Clues: NewGrid(6)}, attempt); !errors.Is(err, sudoku.ErrMultipleSolutions) {
		t.Errorf("with several solutions: %v", err)
	}
	if _, err := Mistakes(t.Context(), p, NewGrid(9)); err == nil {
		t.Error("an attempt of another size has no error")
	}
}
