package variant_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// everyOrder returns, for one kind, all the options that have only a size and Easy.
func everyOrder(kind variant.Kind) (orders []variant.GenerateOptions) {
	for size := 4; size <= 25; size++ {
		if opts := (variant.GenerateOptions{Size: size, Kind: kind}); opts.Validate() == nil {
			orders = append(orders, opts, variant.GenerateOptions{Size: size, Kind: kind, Easy: true})
		}
	}
	return orders
}

func generated(tb testing.TB, seed uint64, opts variant.GenerateOptions) variant.Puzzle {
	tb.Helper()
	p, err := variant.Generate(tb.Context(), seed, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func digestOf(digest io.Writer, p variant.Puzzle) {
	fmt.Fprint(digest, variant.Format(p.Clues), variant.Format(p.Regions))
	for _, rule := range p.Rules {
		switch r := rule.(type) {
		case variant.Cage:
			fmt.Fprintln(digest, r.Sum, r.Cells)
		case variant.ExtraRegion:
			fmt.Fprintln(digest, r.Cells)
		case variant.Diagonal:
			fmt.Fprintln(digest, r.Rising)
		}
	}
}

// These digests must never change: users store seeds in place of puzzles.
func TestSeedsLast(t *testing.T) {
	for kind, want := range map[variant.Kind]string{
		variant.Plain:     "4329b28686cdd2bc",
		variant.Diagonals: "d738b8badd6ebb88",
		variant.Windoku:   "e44b4c37e2bc5c55",
		variant.Jigsaw:    "093f52f9ef34ea2c",
		variant.Killer:    "ec427fe8351ca9ae",
	} {
		digest := sha256.New()
		for _, opts := range everyOrder(kind) {
			for _, seed := range []uint64{1, 1<<64 - 1} {
				digestOf(digest, generated(t, seed, opts))
			}
		}
		if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != want {
			t.Errorf("%s: the digest is %s, want %s", kind, got, want)
		}
	}
}

func TestGeneratedPuzzlesKeepTheirPromises(t *testing.T) {
	for _, kind := range []variant.Kind{variant.Plain, variant.Diagonals, variant.Windoku, variant.Jigsaw, variant.Killer} {
		for _, opts := range everyOrder(kind) {
			p := generated(t, 7, opts)
			if _, err := variant.Solve(t.Context(), p); err != nil || len(p.Clues) != opts.Size {
				t.Fatalf("%+v: size %d, %v", opts, len(p.Clues), err)
			}
			switch {
			case kind == variant.Killer:
				checkCagesCover(t, p, opts.Easy)
			case opts.Easy && !singlesSolve(p):
				t.Errorf("%+v: singles do not solve it", opts)
			case !opts.Easy && opts.Size <= 9:
				checkNoSpareClue(t, p)
			}
			for _, cells := range groupedBy(p.Regions) {
				if !inOnePiece(cells) {
					t.Errorf("%+v: the region %v is in pieces", opts, cells)
				}
			}
		}
	}
}

func checkNoSpareClue(t *testing.T, p variant.Puzzle) {
	t.Helper()
	for d, cells := range groupedBy(p.Clues) {
		for _, c := range cells {
			p.Clues[c.Row][c.Col] = 0
			if n, err := variant.Count(t.Context(), p, 2); n != 2 {
				t.Errorf("size %d: without %v the count is %d, %v", len(p.Clues), c, n, err)
			}
			p.Clues[c.Row][c.Col] = d
		}
	}
}

func checkCagesCover(t testing.TB, p variant.Puzzle, easy bool) {
	t.Helper()
	covered := variant.NewGrid(len(p.Clues))
	for _, rule := range p.Rules {
		cage := rule.(variant.Cage)
		if !inOnePiece(cage.Cells) || easy && len(cage.Cells) > 3 {
			t.Errorf("the cage %v is in pieces or too large", cage.Cells)
		}
		for _, c := range cage.Cells {
			covered[c.Row][c.Col]++
		}
	}
	if len(groupedBy(covered)[1]) != len(covered)*len(covered) || len(groupedBy(p.Clues)) > 0 {
		t.Errorf("cages cover\n%sand the clues are\n%s", variant.Format(covered), variant.Format(p.Clues))
	}
}

// groupedBy returns the cells that hold each number but 0.
func groupedBy(g variant.Grid) map[uint8][]sudoku.Cell {
	groups := map[uint8][]sudoku.Cell{}
	for row := range g {
		for col, n := range g[row] {
			if n != 0 {
				groups[n] = append(groups[n], sudoku.Cell{Row: row, Col: col})
			}
		}
	}
	return groups
}

func inOnePiece(cells []sudoku.Cell) bool {
	reached := []sudoku.Cell{cells[0]}
	for i := 0; i < len(reached); i++ {
		for _, c := range cells {
			if down, right := c.Row-reached[i].Row, c.Col-reached[i].Col; down*down+right*right == 1 && !slices.Contains(reached, c) {
				reached = append(reached, c)
			}
		}
	}
	return len(reached) == len(cells)
}

// singlesSolve fills in p as a beginner would, and reports whether that finishes it.
func singlesSolve(p variant.Puzzle) bool {
	size, regions := len(p.Clues), p.Regions
	if regions == nil {
		regions = variant.Boxes(size)
	}
	var units [][]sudoku.Cell
	line := func(row, col, down, right int) {
		var cells []sudoku.Cell
		for i := range size {
			cells = append(cells, sudoku.Cell{Row: row + i*down, Col: col + i*right})
		}
		units = append(units, cells)
	}
	for n, cells := range groupedBy(regions) {
		units = append(units, cells)
		line(int(n)-1, 0, 0, 1)
		line(0, int(n)-1, 1, 0)
	}
	for _, rule := range p.Rules {
		if r, ok := rule.(variant.ExtraRegion); ok {
			units = append(units, r.Cells)
		} else if rule == (variant.Diagonal{}) {
			line(0, 0, 1, 1)
		} else {
			line(size-1, 0, -1, 1)
		}
	}
	peers := map[sudoku.Cell][]sudoku.Cell{}
	for _, unit := range units {
		for _, c := range unit {
			peers[c] = append(peers[c], unit...)
		}
	}
	fits := func(c sudoku.Cell, d uint8) bool {
		return p.Clues[c.Row][c.Col] == 0 && !slices.ContainsFunc(peers[c], func(peer sudoku.Cell) bool { return p.Clues[peer.Row][peer.Col] == d })
	}
	for placed := true; placed; {
		placed = false
		placeOnly := func(options []sudoku.Candidate) {
			options = slices.DeleteFunc(options, func(o sudoku.Candidate) bool { return !fits(o.Cell, o.Digit) })
			if len(options) == 1 {
				p.Clues[options[0].Cell.Row][options[0].Cell.Col], placed = options[0].Digit, true
			}
		}
		for _, unit := range units {
			for i := range size {
				var ofCell, ofDigit []sudoku.Candidate
				for j := range size {
					ofCell = append(ofCell, sudoku.Candidate{Cell: unit[i], Digit: uint8(j + 1)})
					ofDigit = append(ofDigit, sudoku.Candidate{Cell: unit[j], Digit: uint8(i + 1)})
				}
				placeOnly(ofCell)
				placeOnly(ofDigit)
			}
		}
	}
	return !slices.Contains(slices.Concat(p.Clues...), 0)
}

func TestOneSeedGivesUnrelatedKinds(t *testing.T) {
	var firstRows []string
	for _, opts := range []variant.GenerateOptions{{}, {Easy: true}, {Kind: variant.Killer}, {Kind: variant.Diagonals}, {Kind: variant.Windoku}} {
		solution, err := variant.Solve(t.Context(), generated(t, 1, opts))
		if err != nil {
			t.Fatal(err)
		}
		row := variant.Format(solution[:1])
		if slices.Contains(firstRows, row) {
			t.Errorf("%+v: the first row %s comes again", opts, row)
		}
		firstRows = append(firstRows, row)
	}
}

func TestGenerateRefuses(t *testing.T) {
	for _, test := range []struct {
		opts variant.GenerateOptions
		want string
	}{
		{variant.GenerateOptions{Kind: "samurai"}, `unknown kind "samurai"`},
		{variant.GenerateOptions{Size: 7}, "4, 6, 8, 9, 10, 12, 14, 15, 16, not 7"},
		{variant.GenerateOptions{Size: -4}, "not -4"},
		{variant.GenerateOptions{Size: 12, Kind: variant.Killer}, "killer puzzles are made in the sizes 4, 6, 8, 9, not 12"},
		{variant.GenerateOptions{Easy: true, Series: "x"}, "Easy goes with no"},
		{variant.GenerateOptions{Size: 6, Easy: true, Difficulty: sudoku.Easy}, "Easy goes with no"},
		{variant.GenerateOptions{Size: 6, Difficulty: "evil"}, `unknown difficulty "evil"`},
		{variant.GenerateOptions{Size: 6, Symmetry: "spiral"}, `unknown symmetry "spiral"`},
		{variant.GenerateOptions{Size: 4, Difficulty: sudoku.Medium}, "no room for a medium step"},
		{variant.GenerateOptions{Size: 6, Difficulty: sudoku.Diabolical}, "too few 6x6 puzzles"},
		{variant.GenerateOptions{Kind: variant.Killer, Symmetry: sudoku.Diagonal}, "choose half-turn or mirror"},
		{variant.GenerateOptions{Kind: variant.Jigsaw, Symmetry: sudoku.QuarterTurn}, "choose half-turn or mirror"},
		{variant.GenerateOptions{Kind: variant.Jigsaw, Size: 7, Symmetry: sudoku.Mirror}, "7x7 jigsaw"},
		{variant.GenerateOptions{Size: 6, Difficulty: sudoku.Hard, Symmetry: sudoku.QuarterTurn}, "or another symmetry"},
		{variant.GenerateOptions{Kind: variant.Killer, MinClues: 1}, "cages in place of clues"},
		{variant.GenerateOptions{Size: 6, MinClues: 37}, "from 0 to 36 clues"},
		{variant.GenerateOptions{Size: 6, MinClues: -1}, "cannot be -1"},
		{variant.GenerateOptions{Size: 6, Difficulty: sudoku.Medium, MinClues: 15}, "at most 14"},
		{variant.GenerateOptions{Difficulty: sudoku.Hard, MinClues: 41}, "at most 40"},
	} {
		if _, err := variant.Generate(t.Context(), 1, test.opts); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.opts, err, test.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if p, err := variant.Generate(ctx, 1, variant.GenerateOptions{}); !errors.Is(err, context.Canceled) || p.Clues != nil {
		t.Errorf("after the context's end: %v, %v", p, err)
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, opts := range []variant.GenerateOptions{
		{Kind: variant.Plain, Size: 9}, {Kind: variant.Plain, Size: 16}, {Kind: variant.Diagonals, Size: 9},
		{Kind: variant.Windoku, Size: 9}, {Kind: variant.Jigsaw, Size: 9}, {Kind: variant.Killer, Size: 9},
	} {
		b.Run(fmt.Sprint(opts.Kind, "-", opts.Size), func(b *testing.B) {
			var slowest time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				start := time.Now()
				generated(b, seed, opts)
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds()*1000, "worst-ms")
		})
	}
}
