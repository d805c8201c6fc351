package kernel

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

func within(marks *[81]uint16, solution Grid) bool {
	for i, digits := range marks {
		if digits>>(solution[i/9][i%9]-1)&1 == 0 {
			return false
		}
	}
	return true
}

// checkMarks holds every way to solve from marks against their number of solutions,
// counted up to most.
func checkMarks(t rapid.TB, marks [81]uint16, want, most int) {
	t.Helper()
	valid := func(g Grid) bool { return within(&marks, g) && solves(Grid{}, g) }
	for _, limit := range []int{1, 2, most} {
		var first Grid
		if got, err := CountWithin(context.Background(), &marks, limit); got != min(want, limit) || err != nil {
			t.Fatalf("CountWithin(%o, %d) = %d, %v, want %d", marks, limit, got, err, want)
		}
		for _, e := range engines {
			r := e.attemptWithin((*candidates)(&marks), limit, &first)
			if r.finished(limit) && r.solutions != min(want, limit) || r.solutions > 0 && !valid(first) {
				t.Fatalf("%s on %o, limit %d: %+v, %s; want %d", e, marks, limit, r, sudokutest.Line(first), want)
			}
		}
	}
	if got, err := fastest.countMany(context.Background(), (*candidates)(&marks), most); got != want || err != nil {
		t.Fatalf("countMany(%o) = %d, %v, want %d", marks, got, err, want)
	}
	var first Grid
	if r, err := SolveWithin(context.Background(), &marks, 2, &first); r.Solutions != min(want, 2) || err != nil || want > 0 && !valid(first) {
		t.Fatalf("SolveWithin(%o) = %+v, %v, %s; want %d", marks, r, err, sudokutest.Line(first), want)
	}
}

func TestMarksAgreeWithOracle(t *testing.T) {
	t.Parallel()
	const most = 200
	rapid.Check(t, func(t *rapid.T) {
		g, random := sudokutest.Solved(t), sudokutest.Rand(t)
		for _, i := range random.Perm(81)[:40+random.IntN(13)] {
			g[i/9][i%9] = 0
		}
		solutions, marks, want := sudokutest.Oracle(g, most), [81]uint16(candidatesOf(&g)), 0
		if len(solutions) == most {
			t.Skip()
		}
		for range random.IntN(20) {
			marks[random.IntN(81)] &^= 1 << random.IntN(9)
		}
		marks[random.IntN(81)] |= 0xfe00
		for _, solution := range solutions {
			if within(&marks, solution) {
				want++
			}
		}
		checkMarks(t, marks, want, most)
	})
}

// countPlainly fills the cells from the given one on, in order, in up to limit ways.
func countPlainly(marks *[81]uint16, used *[3][9]uint16, cell, limit int) (n int) {
	if cell == 81 {
		return 1
	}
	row, column, box := &used[0][cell/9], &used[1][cell%9], &used[2][cell/27*3+cell%9/3]
	for digits := marks[cell] &^ (*row | *column | *box); digits != 0 && n < limit; digits &= digits - 1 {
		d := digits & -digits
		*row, *column, *box = *row^d, *column^d, *box^d
		n += countPlainly(marks, used, cell+1, limit-n)
		*row, *column, *box = *row^d, *column^d, *box^d
	}
	return n
}

func TestMarksWithoutClues(t *testing.T) {
	t.Parallel()
	const most = 50
	rapid.Check(t, func(t *rapid.T) {
		solution, random := sudokutest.Solved(t), sudokutest.Rand(t)
		marks := [81]uint16(candidatesOf(&solution))
		for i, own := range marks {
			for extra := random.IntN(3); extra >= 0 || marks[i] == own; extra-- {
				marks[i] |= 1 << random.IntN(9)
			}
			if random.IntN(160) == 0 {
				marks[i] &^= own
			}
		}
		checkMarks(t, marks, countPlainly(&marks, new([3][9]uint16), 0, most), most)
	})
}

func TestMarksWithAnEmptySet(t *testing.T) {
	t.Parallel()
	open := [81]uint16(candidatesOf(new(Grid)))
	checkMarks(t, open, 5000, 5000)
	for cell := range open {
		marks := open
		marks[cell] = 0
		checkMarks(t, marks, 0, 3)
	}
}

// Some cells of a unit with too few digits between them are a dead end that no rule sees.
func TestMarksDoNotStall(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for digits := 2; digits < 9; digits++ {
		marks := [81]uint16(candidatesOf(new(Grid)))
		for _, row := range random.Perm(9)[:digits+1] {
			marks[9*row+8] = 1<<digits - 1
		}
		checkMarks(t, marks, 0, 3)
	}
	for _, line := range sudokutest.SlowGrids(t) {
		g := sudokutest.FromLine(line)
		checkMarks(t, candidatesOf(&g), int(line[82]-'0'), 2)
	}
}

func TestMarksStopWithTheirContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	marks := [81]uint16(candidatesOf(new(Grid)))
	for _, limit := range []int{2, 100} {
		if _, err := CountWithin(ctx, &marks, limit); !errors.Is(err, context.Canceled) {
			t.Errorf("limit %d gave %v", limit, err)
		}
	}
}

func TestSolveWithinDoesNotAllocate(t *testing.T) {
	marks, ctx := [81]uint16(candidatesOf(new(Grid))), t.Context()
	if n := sudokutest.Allocations(func() { _, _ = SolveWithin(ctx, &marks, 2, new(Grid)) }); n != 0 {
		t.Errorf("SolveWithin allocates %v times", n)
	}
}
