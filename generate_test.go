package sudoku_test

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

var (
	difficulties = []sudoku.Difficulty{sudoku.Easy, sudoku.Medium, sudoku.Hard, sudoku.Diabolical}
	symmetries   = []sudoku.Symmetry{sudoku.NoSymmetry, sudoku.HalfTurn, sudoku.QuarterTurn, sudoku.Mirror, sudoku.Diagonal}
)

// partners returns the cells that must be clues together with r, c.
func partners(s sudoku.Symmetry, r, c int) [][2]int {
	return append(map[sudoku.Symmetry][][2]int{
		sudoku.HalfTurn:    {{8 - r, 8 - c}},
		sudoku.QuarterTurn: {{8 - c, r}, {8 - r, 8 - c}, {c, 8 - r}},
		sudoku.Mirror:      {{r, 8 - c}},
		sudoku.Diagonal:    {{c, r}},
	}[s], [2]int{r, c})
}

// generated draws a seed and a symmetry, and checks what every puzzle promises.
func generated(t *rapid.T, opts *sudoku.GenerateOptions) sudoku.Grid {
	seed := rapid.Uint64().Draw(t, "seed")
	opts.Symmetry = rapid.SampledFrom(symmetries).Draw(t, "symmetry")
	g, err := sudoku.Generate(t.Context(), seed, *opts)
	if err != nil || len(sudokutest.Oracle(g, 2)) != 1 || g.Clues() < opts.MinClues {
		t.Fatalf("Generate(%+v) = %v, %v, want one solution", opts, g, err)
	}
	if again, _ := sudoku.Generate(t.Context(), seed, *opts); again != g {
		t.Fatalf("one seed gave %v and then %v", g, again)
	}
	for c := range sudoku.AllCells() {
		for _, p := range partners(opts.Symmetry, c.Row, c.Col) {
			if g[c.Row][c.Col] != 0 && g[p[0]][p[1]] == 0 {
				t.Fatalf("%v lacks %s symmetry at %v", g, opts.Symmetry, c)
			}
		}
	}
	return g
}

func TestGeneratedPuzzlesAreMinimal(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var opts sudoku.GenerateOptions
		g := generated(t, &opts)
		for c := range sudoku.AllCells() {
			fewer := g
			for _, p := range partners(opts.Symmetry, c.Row, c.Col) {
				fewer[p[0]][p[1]] = 0
			}
			if fewer != g && len(sudokutest.Oracle(fewer, 2)) == 1 {
				t.Fatalf("%v does not need %v", g, c)
			}
		}
	})
}

func TestGeneratedPuzzlesMeetTheOrder(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		opts := rapid.SampledFrom([]sudoku.GenerateOptions{
			{Difficulty: sudoku.Easy}, {Difficulty: sudoku.Medium}, {Difficulty: sudoku.Hard}, {Difficulty: sudoku.Diabolical},
			{MaxRating: 1}, {MinRating: 1.2, MaxRating: 1.2}, {MinRating: 2.55, MaxRating: 2.65}, {MinRating: 4.2, MaxRating: 4.2},
			{MinRating: 7}, {Difficulty: sudoku.Diabolical, MaxRating: 6.6}, {MaxRating: sudoku.Rating(math.Inf(1))},
		}).Draw(t, "options")
		opts.MinClues = rapid.IntRange(0, 45).Draw(t, "clues")
		rating, err := sudoku.Rate(t.Context(), generated(t, &opts))
		if err != nil || rating < opts.MinRating || opts.MaxRating != 0 && rating > opts.MaxRating ||
			opts.Difficulty != "" && rating.Difficulty() != opts.Difficulty {
			t.Fatalf("rated %v, %v, for %+v", rating, err, opts)
		}
	})
}

func TestMaxCluesOnlyPassesOverPuzzlesWithMore(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		opts := sudoku.GenerateOptions{
			Difficulty: rapid.SampledFrom(difficulties).Draw(t, "difficulty"),
			Symmetry:   rapid.SampledFrom(symmetries).Draw(t, "symmetry"),
			MinClues:   rapid.IntRange(0, 32).Draw(t, "least"),
		}
		seed, most := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(32, 90).Draw(t, "most")
		free, _ := sudoku.Generate(t.Context(), seed, opts)
		opts.MaxClues = most
		g, err := sudoku.Generate(t.Context(), seed, opts)
		rating, _ := sudoku.Rate(t.Context(), g)
		if err != nil || g.Clues() > most || g.Clues() < opts.MinClues || rating.Difficulty() != opts.Difficulty || (g == free) != (free.Clues() <= most) {
			t.Fatalf("Generate(%+v) = %v, %v, rated %v; without the maximum %v", opts, g, err, rating, free)
		}
	})
}

// Users store seeds, so this hash must never change.
func TestSeedsKeepTheirPuzzlesUnderMaxClues(t *testing.T) {
	t.Parallel()
	hash := sha256.New()
	for seed := range 20 {
		g, err := sudoku.Generate(t.Context(), uint64(seed), sudoku.GenerateOptions{Difficulty: difficulties[seed%4], Symmetry: symmetries[seed%5], MaxClues: 28})
		fmt.Fprintln(hash, g, err)
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "82dd592b6aed92b8"; got != want {
		t.Errorf("the puzzles hash to %s, want %s", got, want)
	}
}

func TestAnyMinimumOfClues(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		generated(t, &sudoku.GenerateOptions{MinClues: rapid.IntRange(0, 81).Draw(t, "clues")})
	})
}

func TestNeighbouringSeedsAndSeriesAreUnrelated(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		seed, series := rapid.Uint64().Draw(t, "seed"), rapid.String().Draw(t, "series")
		var solutions []sudoku.Grid
		for _, suffix := range []string{"", "\x00", "1", "2", "12", "21"} {
			for _, seed := range []uint64{seed, seed + 1} {
				a, _ := sudoku.Generate(t.Context(), seed, sudoku.GenerateOptions{MinClues: 81, Series: series + suffix})
				for _, b := range solutions {
					alike := 0
					for c := range sudoku.AllCells() {
						if a[c.Row][c.Col] == b[c.Row][c.Col] {
							alike++
						}
					}
					if alike > 40 { // 9 by chance
						t.Fatalf("%v and %v agree in %d cells", a, b, alike)
					}
				}
				solutions = append(solutions, a)
			}
		}
	})
}

// A series stands for another seed, by a rule that is as lasting as the seeds are.
func TestSeedsInASeriesKeepTheirPuzzles(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		seed   uint64
		series string
		same   uint64
	}{
		{0, "a", 16294208416658607566},
		{20261225, "daily hard", 9702270203696604310},
		{math.MaxUint64, "数独\x00", 7233662172836601927},
	} {
		for _, opts := range []sudoku.GenerateOptions{{}, {Difficulty: sudoku.Hard, Symmetry: sudoku.HalfTurn, MinClues: 30}} {
			want, _ := sudoku.Generate(t.Context(), test.same, opts)
			opts.Series = test.series
			if got, err := sudoku.Generate(t.Context(), test.seed, opts); got != want || err != nil {
				t.Errorf("Generate(%d, %+v) = %v, %v, want %v", test.seed, opts, got, err, want)
			}
		}
	}
}

// Users store seeds. A failure here is a broken promise, never a value to update,
// unless a corrected rating is the cause.
func TestSeedsKeepTheirPuzzles(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		seed uint64
		opts sudoku.GenerateOptions
		want string
	}{
		{0, sudoku.GenerateOptions{}, ".7...1.245..2.......9.46..1..29....8.5..........6.43...........23....17..8..354.."},
		{1, sudoku.GenerateOptions{Symmetry: sudoku.QuarterTurn}, ".91.38......6..4.1.2......78..563.1.6..4.2..8.3.871..49......6.7.2..9......38.27."},
		{math.MaxUint64, sudoku.GenerateOptions{Symmetry: sudoku.Diagonal, MinClues: 35}, "4..9.18.2.......5...24567..1.8.694....418.69.6.72....55.362..4..4..9.2..8....4..."},
		{1 << 32, sudoku.GenerateOptions{MinRating: 7.2, MaxRating: 8.3}, ".3....5..4.7....9.5.2..613..7..4...56....23...8.1..2.....5.......37..92.........."},
	} {
		if got, err := sudoku.Generate(t.Context(), test.seed, test.opts); got.String() != test.want {
			t.Errorf("Generate(%d, %+v) = %v, %v, want %s", test.seed, test.opts, got, err, test.want)
		}
	}
	for difficulty, want := range map[sudoku.Difficulty]string{
		"": "cac33c3c6fb175b8", sudoku.Easy: "0362a20c8db7527e", sudoku.Medium: "cce03aa8aaed1f71",
		sudoku.Hard: "4ceb813601723a66", sudoku.Diabolical: "92b3630340b72d42",
	} {
		hash := sha256.New()
		for seed := range 100 {
			opts := sudoku.GenerateOptions{Difficulty: difficulty, Symmetry: symmetries[seed%5], MinClues: seed / 50 * 32}
			g, err := sudoku.Generate(t.Context(), uint64(seed), opts)
			fmt.Fprintln(hash, g, err)
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
			t.Errorf("100 puzzles of difficulty %q hash to %s, want %s", difficulty, got, want)
		}
	}
}

func TestImpossibleOrdersFailAtOnce(t *testing.T) {
	t.Parallel()
	// The context has ended, so only a check made before any work can give these.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for want, opts := range map[string]sudoku.GenerateOptions{
		`unknown difficulty "evil"`:        {Difficulty: "evil"},
		`unknown symmetry "spiral"`:        {Symmetry: "spiral"},
		"cannot be 82":                     {MinClues: 82},
		"cannot be -1":                     {MinClues: -1},
		"not -1":                           {MaxRating: -1},
		"not NaN":                          {MinRating: sudoku.Rating(math.NaN())},
		"4 is above the maximum 3":         {MinRating: 4, MaxRating: 3},
		"the hardest is 11.9":              {MinRating: 12},
		"rated +Inf or more":               {MinRating: sudoku.Rating(math.Inf(1))},
		"rating from 0 to 0.9":             {MaxRating: 0.9},
		"rating from 0 to 0.01":            {MaxRating: 0.01},
		"rating from 1.3 to 1.4":           {MinRating: 1.3, MaxRating: 1.4},
		"rating from 2.51 to 2.59":         {MinRating: 2.51, MaxRating: 2.59},
		"allow no easy puzzle":             {Difficulty: sudoku.Easy, MinRating: 1.3},
		"allow no hard puzzle":             {Difficulty: sudoku.Hard, MaxRating: 2.4},
		"5.0 or more can be made with":     {Difficulty: sudoku.Diabolical, MinClues: 75},
		"at most 77":                       {MinRating: 1.2, MinClues: 78},
		"maximum cannot be 16":             {MaxClues: 16},
		"maximum cannot be -1":             {MaxClues: -1},
		"above the maximum of 29":          {MinClues: 30, MaxClues: 29},
		"no number of clues from 30 to 31": {MinClues: 30, MaxClues: 31, Symmetry: sudoku.QuarterTurn},
		"rated 1.0 has at least 60":        {MaxRating: 1, MaxClues: 59},
		"at most 80":                       {MinRating: 1, MinClues: 81},
	} {
		if g, err := sudoku.Generate(ctx, 1, opts); err == nil || !strings.Contains(err.Error(), want) || g != (sudoku.Grid{}) {
			t.Errorf("Generate(%+v) = %v, %v, want an error with %q", opts, g, err, want)
		}
	}
}

// No seed meets this order in any time that a test could wait, so the deadline always comes first.
func TestRareOrdersRunUntilTheContextEnds(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if g, err := sudoku.Generate(ctx, 1, sudoku.GenerateOptions{MinRating: 11.5}); !errors.Is(err, context.DeadlineExceeded) || g != (sudoku.Grid{}) {
		t.Errorf("Generate = %v, %v", g, err)
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, difficulty := range append([]sudoku.Difficulty{""}, difficulties...) {
		b.Run("difficulty="+cmp.Or(string(difficulty), "any"), func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := sudoku.Generate(b.Context(), seed, sudoku.GenerateOptions{Difficulty: difficulty}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// checkNeeds holds a puzzle to the definition of Needs, through the public solver.
func checkNeeds(t rapid.TB, puzzle sudoku.Grid, needed sudoku.Technique) {
	t.Helper()
	list := sudoku.Repertoire()
	n := slices.Index(list, sudoku.Strategy(needed))
	_, without := sudoku.Solve(puzzle, sudoku.WithStrategies(list[:n]...))
	_, with := sudoku.Solve(puzzle, sudoku.WithStrategies(list[:n+1]...))
	if !errors.Is(without, sudoku.ErrStuck) || with != nil {
		t.Fatalf("%v: without %s %v, and with it %v", puzzle, needed, without, with)
	}
}

// Users store seeds. A changed puzzle here is a broken promise, never a value to update.
// The seeds are ones that succeed early, so that the rare techniques can be among them.
func TestSeedsKeepTheirPracticePuzzles(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/needs.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var opts sudoku.GenerateOptions
		var seed uint64
		var want string
		if _, err := fmt.Sscan(line, &opts.Needs, &seed, &want); err != nil {
			t.Fatal(err)
		}
		got, err := sudoku.Generate(t.Context(), seed, opts)
		if got.String() != want {
			t.Fatalf("got %v, %v for %s", got, err, line)
		}
		checkNeeds(t, got, opts.Needs)

		// The puzzle shows that an order for its own rating is possible.
		opts.MinRating, _ = sudoku.Rate(t.Context(), got)
		if opts.MaxRating = opts.MinRating; opts.Validate() != nil {
			t.Errorf("%v is rated %v, but: %v", got, opts.MinRating, opts.Validate())
		}
	}
}

func TestPracticePuzzlesMeetTheWholeOrder(t *testing.T) {
	t.Parallel()
	common := []sudoku.Technique{sudoku.OnlyChoice, sudoku.Elimination, sudoku.LockedCandidates, sudoku.NakedTwins, sudoku.Skyscraper, sudoku.XYWing}
	rapid.Check(t, func(t *rapid.T) {
		opts := sudoku.GenerateOptions{
			Needs:    rapid.SampledFrom(common).Draw(t, "needs"),
			Symmetry: rapid.SampledFrom(symmetries).Draw(t, "symmetry"),
			MinClues: rapid.IntRange(0, 36).Draw(t, "clues"),
		}
		if opts.Needs == sudoku.LockedCandidates {
			opts.Difficulty = rapid.SampledFrom([]sudoku.Difficulty{sudoku.Medium, sudoku.Hard}).Draw(t, "difficulty")
		}
		puzzle, err := sudoku.Generate(t.Context(), rapid.Uint64().Draw(t, "seed"), opts)
		rating, _ := sudoku.Rate(t.Context(), puzzle)
		if err != nil || puzzle.Clues() < opts.MinClues || opts.Difficulty != "" && rating.Difficulty() != opts.Difficulty {
			t.Fatalf("got %v, rated %v, %v", puzzle, rating, err)
		}
		checkNeeds(t, puzzle, opts.Needs)
	})
}

func TestImpossiblePracticeOrders(t *testing.T) {
	t.Parallel()
	for cause, opts := range map[string]*sudoku.GenerateOptions{
		`"magic", which is not`:                      {Needs: "magic"},
		`"search", which is not`:                     {Needs: sudoku.Search},
		`"direct-hidden-pair", which is not`:         {Needs: sudoku.DirectHiddenPair},
		"aic comes first":                            {Needs: sudoku.Chain},
		"x-wing is rated from 3.2 to 4.1":            {Needs: sudoku.XWing, Difficulty: sudoku.Easy},
		"naked-twins is rated from 2.0 to 3.1":       {Needs: sudoku.NakedTwins, Difficulty: sudoku.Diabolical},
		"aic is rated from 6.5":                      {Needs: sudoku.AIC, MaxRating: 5},
		"rated 3.8 or more can be made with at most": {Needs: sudoku.Skyscraper, MinClues: 75},
	} {
		if err := opts.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	for _, s := range sudoku.Repertoire() {
		if err := (sudoku.GenerateOptions{Needs: sudoku.Technique(s.Name())}).Validate(); err != nil && s != sudoku.Chain {
			t.Error(err)
		}
	}
}

// One operation is one puzzle. The rare techniques are left out.
func BenchmarkGenerateNeeds(b *testing.B) {
	for _, needed := range []sudoku.Technique{sudoku.LockedCandidates, sudoku.XWing, sudoku.Skyscraper, sudoku.XYWing, sudoku.UniqueRectangle, sudoku.ALSXZ} {
		b.Run(needed.Name(), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := sudoku.Generate(b.Context(), seed, sudoku.GenerateOptions{Needs: needed}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
