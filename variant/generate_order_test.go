package variant_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

var (
	kinds      = []variant.Kind{variant.Plain, variant.Diagonals, variant.Windoku, variant.Jigsaw, variant.Killer}
	levels     = []sudoku.Difficulty{sudoku.Easy, sudoku.Medium, sudoku.Hard, sudoku.Diabolical}
	symmetries = []sudoku.Symmetry{sudoku.HalfTurn, sudoku.NoSymmetry, sudoku.Mirror, sudoku.QuarterTurn, sudoku.Diagonal}
)

// ordersOf returns, for each size and level of a kind, the order in each symmetry that it comes in.
func ordersOf(kind variant.Kind) (all [][]variant.GenerateOptions) {
	for size := 4; size <= 25; size++ {
		for _, level := range levels {
			var orders []variant.GenerateOptions
			for _, symmetry := range symmetries {
				if opts := (variant.GenerateOptions{Kind: kind, Size: size, Difficulty: level, Symmetry: symmetry}); opts.Validate() == nil {
					orders = append(orders, opts)
				}
			}
			if orders != nil {
				all = append(all, orders)
			}
		}
	}
	return all
}

// withMostClues returns the order with the highest MinClues that it may have.
func withMostClues(opts variant.GenerateOptions) variant.GenerateOptions {
	for opts.MinClues = opts.Size * opts.Size; opts.Validate() != nil; {
		opts.MinClues--
	}
	return opts
}

func countClues(p variant.Puzzle) int {
	return len(slices.DeleteFunc(slices.Concat(p.Clues...), func(d uint8) bool { return d == 0 }))
}

func checkOrderIsMet(tb testing.TB, opts variant.GenerateOptions, p variant.Puzzle) {
	tb.Helper()
	grading, err := variant.Grade(tb.Context(), p)
	if err != nil || grading.Difficulty != opts.Difficulty {
		tb.Fatalf("%+v: graded %+v, %v", opts, grading, err)
	}
	board, err := variant.NewBoard(p)
	if err == nil {
		_, err = board.Explain(tb.Context())
	}
	if err != nil || countClues(p) < opts.MinClues {
		tb.Fatalf("%+v: %d clues, and Explain gives %v", opts, countClues(p), err)
	}
	last := opts.Size - 1
	move := func(c sudoku.Cell) sudoku.Cell {
		return map[sudoku.Symmetry]sudoku.Cell{
			sudoku.NoSymmetry: c, sudoku.HalfTurn: {Row: last - c.Row, Col: last - c.Col}, sudoku.Mirror: {Row: c.Row, Col: last - c.Col},
			sudoku.QuarterTurn: {Row: last - c.Col, Col: c.Row}, sudoku.Diagonal: {Row: c.Col, Col: c.Row},
		}[opts.Symmetry]
	}
	for _, cells := range groupedBy(p.Clues) {
		if slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return p.Clues[move(c).Row][move(c).Col] == 0 }) {
			tb.Fatalf("%+v: the clues are not symmetric:\n%s", opts, variant.Format(p.Clues))
		}
	}
	shapes := p.Regions
	if opts.Kind == variant.Killer {
		checkCagesCover(tb, p, false)
		shapes = variant.NewGrid(opts.Size)
		for i, rule := range p.Rules {
			for _, c := range rule.(variant.Cage).Cells {
				shapes[c.Row][c.Col] = uint8(i + 1)
			}
		}
	}
	for _, cells := range groupedBy(shapes) {
		image := shapes[move(cells[0]).Row][move(cells[0]).Col]
		if len(cells) == 1 || !inOnePiece(cells) || slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return shapes[move(c).Row][move(c).Col] != image }) {
			tb.Fatalf("%+v: the shape %v is one cell, in pieces or without its image", opts, cells)
		}
	}
}

// These digests must never change: users store seeds in place of puzzles.
func TestOrdersAreMetAndTheirSeedsLast(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		kind       variant.Kind
		sizes      []int
		levels     int // how many, from easy
		symmetries int // likewise; they take turns
		want       string
	}{
		{variant.Plain, []int{4}, 1, 1, "8d0126fe7bf8524e"},
		{variant.Plain, []int{6, 12, 15, 16}, 3, 3, "3e0f7217d82eed67"},
		{variant.Plain, []int{8, 9, 10}, 4, 5, "3187e60619bb4b9d"},
		{variant.Diagonals, []int{8, 9}, 4, 5, "f79278e7a817dfd5"},
		{variant.Windoku, []int{8, 9}, 4, 5, "6614f8badcc9f105"},
		{variant.Jigsaw, []int{5, 7}, 3, 2, "527eabae64860112"},
		{variant.Jigsaw, []int{8, 9}, 4, 3, "d7d3d748d5065e04"},
		{variant.Killer, []int{4}, 1, 1, "eae82a78e5f33749"},
		{variant.Killer, []int{6}, 3, 3, "2aa7e6c51f4c64b9"},
		{variant.Killer, []int{8, 9}, 4, 3, "8e3f7c8a3a337e02"},
	} {
		digest, i := sha256.New(), 0
		for _, size := range test.sizes {
			for _, level := range levels[:test.levels] {
				opts := variant.GenerateOptions{Kind: test.kind, Size: size, Difficulty: level, Symmetry: symmetries[i%test.symmetries]}
				if i++; i%2 == 0 && test.kind != variant.Killer {
					opts.MinClues, opts.Series = size*size*3/10, "Even, numbers"
				}
				p := generated(t, uint64(i)<<60, opts)
				checkOrderIsMet(t, opts, p)
				digestOf(digest, p)
			}
		}
		digestOf(digest, generated(t, 1, variant.GenerateOptions{Kind: test.kind, Size: test.sizes[0], Series: "any level"}))
		if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != test.want {
			t.Errorf("%s %v: the digest is %s, want %s", test.kind, test.sizes, got, test.want)
		}
	}
}

func TestHalfTurnSuitsEveryKindSizeAndLevel(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		levelsOf := map[int]int{} // by size
		for _, orders := range ordersOf(kind) {
			if levelsOf[orders[0].Size]++; orders[0].Symmetry != sudoku.HalfTurn {
				t.Errorf("%+v does not come in half-turn", orders[0])
			}
		}
		if levelsOf[4] != 1 || levelsOf[6] != 3 || levelsOf[9] != 4 || kind == variant.Plain && levelsOf[16] != 4 {
			t.Errorf("%s: the numbers of levels by size are %v", kind, levelsOf)
		}
	}
}

// With these minimums, clues are put back and some must be passed over.
func TestSeedsLastWithManyClues(t *testing.T) {
	t.Parallel()
	digest := sha256.New()
	for level, least := range []int{60, 40, 40, 32} {
		opts := variant.GenerateOptions{Kind: variant.Diagonals, Size: 9, Difficulty: levels[level], Symmetry: sudoku.HalfTurn, MinClues: least}
		p := generated(t, 1, opts)
		checkOrderIsMet(t, opts, p)
		digestOf(digest, p)
	}
	if got, want := fmt.Sprintf("%.8x", digest.Sum(nil)), "3c07b8f2237e8d7c"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

func TestAnEasyPuzzleCanHaveAnyNumberOfClues(t *testing.T) {
	t.Parallel()
	for least := 16; least <= 36; least++ {
		opts := variant.GenerateOptions{Size: 6, Difficulty: sudoku.Easy, Symmetry: sudoku.HalfTurn, MinClues: least}
		p := generated(t, 3, opts)
		checkOrderIsMet(t, opts, p)
		if n := countClues(p); n > least+1 {
			t.Errorf("%d clues for a minimum of %d", n, least)
		}
	}
}

func TestAPlainNineMadeToOrderIsTheRootsPuzzle(t *testing.T) {
	t.Parallel()
	want, err := sudoku.Generate(t.Context(), 4, sudoku.GenerateOptions{Difficulty: sudoku.Hard, Symmetry: sudoku.Mirror, MinClues: 35, Series: "x"})
	got := generated(t, 4, variant.GenerateOptions{Difficulty: sudoku.Hard, Symmetry: sudoku.Mirror, MinClues: 35, Series: "x"})
	if err != nil || variant.Format(got.Clues) != sudoku.Format(want) {
		t.Errorf("got\n%swant\n%s%v", variant.Format(got.Clues), sudoku.Format(want), err)
	}
}

func TestAnOrderGivesItsPuzzleOrItsContextsError(t *testing.T) {
	t.Parallel()
	for _, kind := range []variant.Kind{variant.Windoku, variant.Killer} {
		opts := variant.GenerateOptions{Kind: kind, Size: 6, Difficulty: sudoku.Medium, Symmetry: sudoku.HalfTurn}
		long := &sudokutest.Fuse{Context: t.Context(), Left: 1 << 30}
		if _, err := variant.Generate(long, 1, opts); err != nil {
			t.Fatal(err)
		}
		for calls := 1<<30 - long.Left - 1; calls > 0; calls = calls * 2 / 3 {
			if p, err := variant.Generate(&sudokutest.Fuse{Context: t.Context(), Left: calls}, 1, opts); !errors.Is(err, context.Canceled) || p.Clues != nil {
				t.Errorf("%s, ended after %d calls: %v, %v", kind, calls, p, err)
			}
		}
	}
}

var allOrders = flag.Bool("all-orders", false, "benchmark every order, also with its most clues")

// BenchmarkOrders makes and checks the half-turn puzzles of the sizes 6, 9 and 16.
func BenchmarkOrders(b *testing.B) {
	for _, kind := range kinds {
		for _, opts := range slices.Concat(ordersOf(kind)...) {
			var minimums []int
			if *allOrders {
				minimums = slices.Compact([]int{0, withMostClues(opts).MinClues})
			} else if opts.Symmetry == sudoku.HalfTurn && slices.Contains([]int{6, 9, 16}, opts.Size) {
				minimums = []int{0}
			}
			for _, opts.MinClues = range minimums {
				b.Run(fmt.Sprintf("%s/%d/%s/symmetry=%s/clues=%d", kind, opts.Size, opts.Difficulty, opts.Symmetry, opts.MinClues), func(b *testing.B) {
					var times []time.Duration
					for seed := uint64(0); b.Loop(); seed++ {
						start := time.Now()
						p := generated(b, seed, opts)
						times = append(times, time.Since(start))
						checkOrderIsMet(b, opts, p)
					}
					slices.Sort(times)
					b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
					b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
					b.ReportMetric(0, "ns/op") // It would count the checks.
				})
			}
		}
	}
}
