package sudoku_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// lineOrders returns the 1,296 orders of nine lines that keep each band together.
func lineOrders() (orders [][9]int) {
	threes := [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	for n := range 1296 {
		bands, within := threes[n%6], [3][3]int{threes[n/6%6], threes[n/36%6], threes[n/216]}
		var order [9]int
		for i := range order {
			order[i] = 3*bands[i/3] + within[i/3][i%3]
		}
		orders = append(orders, order)
	}
	return orders
}

// minlexByBruteForce tries all 3,359,232 arrangements.
func minlexByBruteForce(g sudoku.Grid) sudoku.Grid {
	var transposed sudoku.Grid
	for c := range sudoku.AllCells() {
		transposed[c.Col][c.Row] = g[c.Row][c.Col]
	}
	least, orders := sudoku.Grid{{10}}, lineOrders()
	for _, side := range []*sudoku.Grid{&g, &transposed} {
		for r := range orders {
			for c := range orders {
				keepLesser(&least, side, &orders[r], &orders[c])
			}
		}
	}
	return least
}

func keepLesser(least, g *sudoku.Grid, rows, columns *[9]int) {
	var names [10]uint8
	named, lesser := uint8(0), false
	for r, row := range rows {
		for c, column := range columns {
			digit := g[row][column]
			if digit != 0 && names[digit] == 0 {
				named++
				names[digit] = named
			}
			if !lesser && names[digit] > least[r][c] {
				return
			}
			lesser = lesser || names[digit] < least[r][c]
			least[r][c] = names[digit]
		}
	}
}

// regular is a full grid with many symmetries.
var regular = sudoku.MustParse("123456789456789123789123456231564897564897231897231564312645978645978312978312645")

// gridWithTies returns part of a full grid. Most parts are whole lines, boxes or digits,
// which make many arrangements start alike.
func gridWithTies(random *rand.Rand) sudoku.Grid {
	g := regular
	if random.IntN(3) > 0 {
		g, _ = sudoku.Generate(context.Background(), random.Uint64(), sudoku.GenerateOptions{MinClues: 81})
	}
	for range random.IntN(4) {
		kind, kept, percent := random.IntN(7), random.Uint32()|random.Uint32()&random.Uint32(), random.IntN(101)
		for cell := range sudoku.AllCells() {
			r, c := cell.Row, cell.Col
			parts := [...]int{r, c, r / 3, r/3*3 + c/3, int(g[r][c]), (r + 3*c + c/3) % 9}
			if kind < len(parts) && kept>>parts[kind]&1 == 0 || kind == len(parts) && random.IntN(100) < percent {
				g[r][c] = 0
			}
		}
	}
	return sudokutest.Shuffle(g, random)
}

var bruteForced = flag.Int("minlex", 5, "check Canonical by brute force on this many grids")

func TestCanonicalIsTheLeastEquivalent(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(uint64(*bruteForced), 0))
	for range *bruteForced {
		g := gridWithTies(random)
		want := minlexByBruteForce(g)
		if got, err := sudoku.Canonical(g); got != want || err != nil {
			t.Errorf("Canonical(%v) = %v, %v, want %v", g, got, err, want)
		}
	}
}

func TestCanonicalMatchesTheCorpus(t *testing.T) {
	t.Parallel()
	for _, line := range sudokutest.Lines(t, "canonical/minlex.tsv") {
		g, want, _ := strings.Cut(line, "\t")
		if got, err := sudoku.Canonical(sudokutest.FromLine(g)); got.String() != want || err != nil {
			t.Errorf("Canonical(%s) = %v, %v, want %s", g, got, err, want)
		}
	}
}

func TestEquivalentsShareOneForm(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		random := sudokutest.Rand(t)
		for range 10 {
			g := gridWithTies(random)
			form, err := sudoku.Canonical(g)
			if err != nil || form.Clues() != g.Clues() || form.String() > g.String() {
				t.Fatalf("Canonical(%v) = %v, %v", g, form, err)
			}
			for _, other := range []sudoku.Grid{form, sudokutest.Shuffle(g, random), sudoku.Shuffle(g, random.Uint64())} {
				if got, err := sudoku.Canonical(other); got != form {
					t.Fatalf("%v has the form %v, but its equivalent %v has %v, %v", g, form, other, got, err)
				}
			}
		}
	})
}

func TestCanonicalRefusesWhatValidatePartialDoes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		g := gridWithTies(random)
		for range 1 + random.IntN(3) {
			g[random.IntN(9)][random.IntN(9)] = []uint8{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 255}[random.IntN(12)]
		}
		form, err := sudoku.Canonical(g)
		if want := sudoku.ValidatePartial(g); !reflect.DeepEqual(err, want) || (err != nil) != (form == sudoku.Grid{}) {
			t.Fatalf("Canonical(%v) = %v, %v, want the error %v", g, form, err, want)
		}
	}
}

func TestShuffleMovesPuzzleAndSolutionAlike(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		puzzle, _ := sudoku.Generate(t.Context(), seed, sudoku.GenerateOptions{})
		solution, _ := sudoku.Solve(puzzle)
		want := sudoku.Shuffle(solution, seed)
		if got, err := sudoku.Solve(sudoku.Shuffle(puzzle, seed)); got != want || err != nil {
			t.Fatalf("the shuffled puzzle's solution is %v, %v, want %v", got, err, want)
		}
	})
}

// numbered holds 10 to 90. Being out of range, they show where Shuffle takes each cell.
func numbered() (g sudoku.Grid) {
	for c := range sudoku.AllCells() {
		g[c.Row][c.Col] = uint8(10 + 9*c.Row + c.Col)
	}
	return g
}

func TestShuffleKeepsCellsOutOfRange(t *testing.T) {
	t.Parallel()
	if _, err := sudoku.Solve(sudoku.Shuffle(sudoku.Grid{{255}}, 1)); !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("Solve gave %v, want ErrRange", err)
	}
}

func TestShuffleIsUniform(t *testing.T) {
	t.Parallel()
	const seeds = 40_000
	cells, digits := numbered(), sudoku.Grid{{1, 2, 3}}
	downs, acrosses, names := map[[9]uint8]int{}, map[[9]uint8]int{}, map[sudoku.Digits]int{}
	for seed := range uint64(seeds) {
		// The first column and row, less what is common to their cells, give the order of
		// the rows and of the columns, and tell whether the grid was transposed.
		moved := sudoku.Shuffle(cells, seed)
		var down, across [9]uint8
		for i := range 9 {
			down[i], across[i] = moved[i][0], moved[0][i]
		}
		downs[fromLeast(down)]++
		acrosses[fromLeast(across)]++
		var set sudoku.Digits
		for _, row := range sudoku.Shuffle(digits, seed) {
			set |= sudoku.DigitsOf(row[:]...)
		}
		names[set]++
	}
	checkUniform(t, "rows", downs, 2*1296, seeds)
	checkUniform(t, "columns", acrosses, 2*1296, seeds)
	checkUniform(t, "names of three digits", names, 84, seeds)
}

func fromLeast(line [9]uint8) [9]uint8 {
	least := slices.Min(line[:])
	for i := range line {
		line[i] -= least
	}
	return line
}

// checkUniform is Pearson's chi-squared test, at four standard deviations.
func checkUniform[K comparable](t *testing.T, what string, counts map[K]int, kinds, draws int) {
	t.Helper()
	expected, chiSquared := float64(draws)/float64(kinds), 0.0
	for _, n := range counts {
		chiSquared += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	if freedom := float64(kinds - 1); len(counts) != kinds || chiSquared > freedom+4*math.Sqrt(2*freedom) {
		t.Errorf("%s: %d of %d outcomes seen, with chi-squared %.0f", what, len(counts), kinds, chiSquared)
	}
}

// Users store seeds. A failure here is a broken promise, never a value to update.
func TestShuffleSeedsKeepTheirMoves(t *testing.T) {
	t.Parallel()
	puzzle := sudoku.MustParse(".7...1.245..2.......9.46..1..29....8.5..........6.43...........23....17..8..354..")
	for seed, want := range map[uint64]string{
		0:              "67.5...4......68...5.27...9..783..1.4.5...63...........1...9..6.......8...37.2...",
		math.MaxUint64: "83..59............2...1..87..32..4..7............8.6.1.7....3..9..1.3..5..45...16",
	} {
		if got := sudoku.Shuffle(puzzle, seed); got.String() != want {
			t.Errorf("Shuffle with seed %d = %v, want %s", seed, got, want)
		}
	}
	hash := sha256.New()
	for seed := range uint64(1000) {
		fmt.Fprintln(hash, sudoku.Shuffle(puzzle, seed))
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "ca7e61829f32b0d3"; got != want {
		t.Errorf("1,000 shuffles hash to %s, want %s", got, want)
	}
}

// generatedGrids returns the grids of the first n seeds.
func generatedGrids(tb testing.TB, n int, opts sudoku.GenerateOptions) []sudoku.Grid {
	tb.Helper()
	grids := make([]sudoku.Grid, n)
	for seed := range grids {
		var err error
		if grids[seed], err = sudoku.Generate(tb.Context(), uint64(seed), opts); err != nil {
			tb.Fatal(err)
		}
	}
	return grids
}

// benchmarkOn times an operation on each of the grids in turn.
func benchmarkOn[T any](b *testing.B, name string, grids []sudoku.Grid, operation func(sudoku.Grid) (T, error)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			if _, err := operation(grids[i%len(grids)]); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// The first result, Solve on the same puzzles, is a unit for the others.
func BenchmarkCanonical(b *testing.B) {
	puzzles := generatedGrids(b, 4000, sudoku.GenerateOptions{})
	benchmarkOn(b, "unit", puzzles, func(g sudoku.Grid) (sudoku.Grid, error) { return sudoku.Solve(g) })
	benchmarkOn(b, "puzzle", puzzles, sudoku.Canonical)
	benchmarkOn(b, "full", generatedGrids(b, 4000, sudoku.GenerateOptions{MinClues: 81}), sudoku.Canonical)
	slowest := regular
	slowest[0], slowest[3], slowest[6] = [9]uint8{}, [9]uint8{}, [9]uint8{}
	benchmarkOn(b, "slowest", []sudoku.Grid{slowest}, sudoku.Canonical)
}

func BenchmarkShuffle(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		sudoku.Shuffle(regular, seed)
	}
}

func TestMinimizeDropsCluesInReadingOrder(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		g := generated(t, &sudoku.GenerateOptions{MinClues: min(81, rapid.IntRange(0, 100).Draw(t, "clues"))})
		want := g
		for c := range sudoku.AllCells() {
			fewer := want
			fewer[c.Row][c.Col] = 0
			if _, err := sudoku.Solve(fewer); err == nil {
				want = fewer
			}
		}
		got, err := sudoku.Minimize(t.Context(), g)
		if got != want || err != nil || len(sudokutest.Oracle(got, 2)) != 1 {
			t.Fatalf("Minimize(%v) = %v, %v, want %v", g, got, err, want)
		}
		if again, err := sudoku.Minimize(t.Context(), got); again != got {
			t.Fatalf("Minimize(%v) = %v, %v, want no change", got, again, err)
		}
	})
}

// improper holds a grid for each error of Solve.
var improper = map[error]sudoku.Grid{
	sudoku.ErrMultipleSolutions: {},
	sudoku.ErrNoSolution:        {{1, 2, 3, 4, 5, 6, 7, 8}, {8: 9}},
	sudoku.ErrRange:             {{10}},
}

func TestMinimizeNeedsOneSolution(t *testing.T) {
	t.Parallel()
	for want, g := range improper {
		if got, err := sudoku.Minimize(t.Context(), g); !errors.Is(err, want) || got != (sudoku.Grid{}) {
			t.Errorf("Minimize(%v) = %v, %v, want %v", g, got, err, want)
		}
	}
}

// checkStopsAnywhere ends the context at each point where the call looks at it, and wants
// the context's error with a zero result.
func checkStopsAnywhere[T any](t *testing.T, call func(context.Context, sudoku.Grid) (T, error), g sudoku.Grid) {
	t.Helper()
	for checks := 0; ; checks++ {
		ctx := &sudokutest.Fuse{Context: t.Context(), Left: checks}
		got, err := call(ctx, g)
		if ctx.Left >= 0 && checks > 1 && err == nil {
			return
		}
		if !errors.Is(err, context.Canceled) || !reflect.ValueOf(got).IsZero() {
			t.Fatalf("for %v, with the context ended after %d checks, got %v, %v", g, checks, got, err)
		}
	}
}

func TestMinimizeStopsWithItsContext(t *testing.T) {
	t.Parallel()
	checkStopsAnywhere(t, sudoku.Minimize, regular)
}

func BenchmarkMinimize(b *testing.B) {
	benchmarkOn(b, "full", generatedGrids(b, 1000, sudoku.GenerateOptions{MinClues: 81}),
		func(g sudoku.Grid) (sudoku.Grid, error) { return sudoku.Minimize(b.Context(), g) })
}

// repairsByTrial tries every value in every cell.
func repairsByTrial(g sudoku.Grid) (repairs []sudoku.Candidate) {
	if _, err := sudoku.Solve(g); err == nil {
		return nil
	}
	for c := range sudoku.AllCells() {
		for digit := range uint8(10) {
			changed := g
			changed[c.Row][c.Col] = digit
			if _, err := sudoku.Solve(changed); err == nil {
				repairs = append(repairs, sudoku.Candidate{Cell: c, Digit: digit})
			}
		}
	}
	return repairs
}

// mistype puts a random digit, or none, in a random cell, and returns the correction.
func mistype(g *sudoku.Grid, random *rand.Rand) sudoku.Candidate {
	c := sudoku.Cell{Row: random.IntN(9), Col: random.IntN(9)}
	correction := sudoku.Candidate{Cell: c, Digit: g[c.Row][c.Col]}
	g[c.Row][c.Col] = uint8(max(0, random.IntN(14)-4))
	return correction
}

func TestRepairsAreAllTheChangesThatWork(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		random := sudokutest.Rand(t)
		proper := generated(t, &sudoku.GenerateOptions{MinClues: rapid.IntRange(0, 81).Draw(t, "clues")})
		g := proper
		for slips := range 4 {
			got, err := sudoku.Repairs(t.Context(), g)
			if want := repairsByTrial(g); !slices.Equal(got, want) || err != nil {
				t.Fatalf("after %d slips Repairs(%v) = %v, %v, want %v", slips, g, got, err, want)
			}
			mistype(&g, random)
		}
	})
}

func TestRepairsIncludeTheCorrection(t *testing.T) {
	t.Parallel()
	for fault, slips := range slipsByFault(t, 60) {
		for _, slip := range slips {
			got, err := sudoku.Repairs(t.Context(), slip.typed)
			if !slices.Contains(got, slip.correction) || !slices.Equal(got, repairsByTrial(slip.typed)) {
				t.Errorf("%s: Repairs(%v) = %v, %v, want all that work, with %v", fault, slip.typed, got, err, slip.correction)
			}
		}
	}
}

func TestGridsBeyondRepair(t *testing.T) {
	t.Parallel()
	for _, g := range []sudoku.Grid{{}, {{1, 1}}, {{1, 1, 1, 1, 1, 1, 1, 1, 1}}, {regular[0], regular[1], regular[2]}} {
		if got, err := sudoku.Repairs(t.Context(), g); got != nil || err != nil {
			t.Errorf("Repairs(%v) = %v, %v, want none", g, got, err)
		}
	}
	if got, err := sudoku.Repairs(t.Context(), improper[sudoku.ErrRange]); got != nil || !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("Repairs = %v, %v, want ErrRange", got, err)
	}
}

func TestRepairsStopsWithItsContext(t *testing.T) {
	t.Parallel()
	for _, slips := range slipsByFault(t, 1) {
		checkStopsAnywhere(t, sudoku.Repairs, slips[0].typed)
	}
}

type slip struct {
	typed      sudoku.Grid
	correction sudoku.Candidate
}

var faults = []string{"conflict", "unsolvable", "ambiguous"}

// slipsByFault returns for each fault n minimal puzzles with one cell mistyped.
func slipsByFault(tb testing.TB, n int) map[string][]slip {
	tb.Helper()
	random, slips := rand.New(rand.NewPCG(1, 1)), map[string][]slip{}
	for i, puzzle := range generatedGrids(tb, n, sudoku.GenerateOptions{}) {
		for _, fault := range faults {
			for len(slips[fault]) == i {
				g := puzzle
				correction := mistype(&g, random)
				_, err := sudoku.Solve(g)
				conflict := sudoku.ValidatePartial(g) != nil
				if map[string]bool{
					"conflict":   conflict,
					"unsolvable": !conflict && errors.Is(err, sudoku.ErrNoSolution),
					"ambiguous":  errors.Is(err, sudoku.ErrMultipleSolutions),
				}[fault] {
					slips[fault] = append(slips[fault], slip{g, correction})
				}
			}
		}
	}
	return slips
}

func BenchmarkRepairs(b *testing.B) {
	slips := slipsByFault(b, 500)
	for _, fault := range faults {
		var grids []sudoku.Grid
		for _, slip := range slips[fault] {
			grids = append(grids, slip.typed)
		}
		benchmarkOn(b, fault, grids, func(g sudoku.Grid) ([]sudoku.Candidate, error) { return sudoku.Repairs(b.Context(), g) })
	}
}
