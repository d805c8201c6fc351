// Package sudokutest holds what the tests of several packages share: puzzle sets,
// random grids, and a plain solver to check the fast ones against.
package sudokutest

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A Grid is assignable to and from a sudoku.Grid.
type Grid = [9][9]uint8

// Main runs a package's tests with rapid seeded, so that every run checks the same
// cases. The flag -rapid.seed=0 asks for new ones.
func Main(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// Lines returns the lines of a file, such as "puzzles/counts.txt", in the folder that
// SUDOKU_CORPORA names. It skips the test if that is unset.
func Lines(tb testing.TB, name string) []string {
	tb.Helper()
	dir := os.Getenv("SUDOKU_CORPORA")
	if dir == "" {
		tb.Skip("SUDOKU_CORPORA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
}

// Puzzles returns the grids of a set in the corpora, such as "17-clue".
func Puzzles(tb testing.TB, set string) []Grid {
	tb.Helper()
	var grids []Grid
	for _, line := range Lines(tb, "puzzles/"+set+".txt") {
		grids = append(grids, FromLine(line))
	}
	return grids
}

// The sets that benchmarks use: the command's own, and the public ones, which need SUDOKU_CORPORA.
var (
	OwnSets    = []string{"easy", "typical", "hard"}
	PublicSets = []string{"17-clue", "magictour-1465", "hardest-11plus", "hardest-1106", "several-solutions"}
)

// Draw returns shuffled equivalents of a set's puzzles: too many for the
// processor to learn, and in random order, so that a short run is a fair sample.
func Draw[G ~Grid](tb testing.TB, set string) (puzzles []G) {
	tb.Helper()
	var originals []Grid
	if slices.Contains(PublicSets, set) {
		originals = Puzzles(tb, set)
	} else {
		for line := range strings.Lines(moduleFile(tb, "cmd/sudoku/sets/"+set+".txt")) {
			originals = append(originals, FromLine(line))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for len(puzzles) < 20000 {
		for _, i := range random.Perm(len(originals)) {
			puzzles = append(puzzles, Shuffle(originals[i], random))
		}
	}
	return puzzles
}

// FromLine returns the grid in the first 81 characters of line.
func FromLine(line string) (g Grid) {
	for i, c := range []byte(line[:81]) {
		if '1' <= c && c <= '9' {
			g[i/9][i%9] = c - '0'
		}
	}
	return g
}

// Line returns g as 81 characters.
func Line(g Grid) string {
	var line strings.Builder
	for i := range 81 {
		line.WriteByte(".123456789?"[min(g[i/9][i%9], 10)])
	}
	return line.String()
}

// Data returns a file from the module's testdata folder, for the tests of any package.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	return moduleFile(tb, "testdata/"+name)
}

func moduleFile(tb testing.TB, name string) string {
	tb.Helper()
	root, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for root != filepath.Dir(root) {
		if _, missing := os.Stat(filepath.Join(root, "go.mod")); missing == nil {
			break
		}
		root = filepath.Dir(root)
	}
	data, err := os.ReadFile(filepath.Join(root, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// SlowGrids returns grids that were bred to stall solvers, each with ":0" for no
// solution or ":2" for several.
func SlowGrids(tb testing.TB) []string {
	tb.Helper()
	return strings.Fields(Data(tb, "slow.txt"))
}

// Allocations returns how often a call of f allocates, once an earlier call has warmed it up.
// The test must not be parallel.
//
// The runtime counts allocations for the whole process, and now and then makes some itself,
// as when it gives memory back to the system. That can only add to a count, so this takes
// the lowest of several.
func Allocations(f func()) int {
	fewest := testing.AllocsPerRun(1, f)
	for tries := 1; tries < 20 && fewest > 0; tries++ {
		fewest = min(fewest, testing.AllocsPerRun(1, f))
	}
	return int(fewest)
}
