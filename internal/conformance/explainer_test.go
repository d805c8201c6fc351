package conformance

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestExplainAndRateFollowSudokuExplainer(t *testing.T) {
	t.Parallel()
	for _, line := range sampleLines(t) {
		g, steps := gridOf(line), explanationOf(t, line)
		var got, want []string
		for _, s := range steps {
			got = append(got, s.Rating.String())
		}
		for _, step := range strings.Split(line, "\t")[1:] {
			want = append(want, strings.Split(step, "|")[0])
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v: ratings of the steps (-want +got):\n%s", g, diff)
		}
		hardest := CheckExplanation(t, g, steps)
		if r, err := sudoku.Rate(t.Context(), g); r != hardest || err != nil {
			t.Errorf("Rate(%v) = %v, %v; want %v", g, r, err, hardest)
		}
	}
}

func TestRatedCorpus(t *testing.T) {
	t.Parallel()
	for i, line := range sudokutest.Lines(t, "ratings/rated.tsv")[1:] {
		g, want := gridOf(line), strings.Split(line, "\t")[1:4]
		if r, err := sudoku.Rate(t.Context(), g); r.String() != want[0] || err != nil {
			t.Errorf("Rate(%v) = %v, %v; want %s", g, r, err, want[0])
		}
		if i%32 != 0 {
			continue
		}
		steps, err := sudoku.Explain(t.Context(), g)
		if err != nil {
			t.Fatalf("Explain(%v): %v", g, err)
		}
		var toFirstDigit sudoku.Rating
		for _, s := range steps[:1+slices.IndexFunc(steps, func(s sudoku.Step) bool { return len(s.Place) > 0 })] {
			toFirstDigit = max(toFirstDigit, s.Rating)
		}
		got := []string{CheckExplanation(t, g, steps).String(), toFirstDigit.String(), steps[0].Rating.String()}
		if !slices.Equal(got, want) {
			t.Errorf("Explain(%v): ER, EP and ED are %v, want %v", g, got, want)
		}
	}
}

var howManyHardest = flag.Int("hardest", 0, "how many of the hardest known puzzles TestHardestPuzzles explains, at seconds each")

func TestHardestPuzzles(t *testing.T) {
	t.Parallel()
	if *howManyHardest == 0 {
		t.Skip("-hardest is not set")
	}
	puzzles := sudokutest.Puzzles(t, "hardest-11plus")
	for i := range min(*howManyHardest, len(puzzles)) {
		g := sudoku.Grid(puzzles[i*max(len(puzzles) / *howManyHardest, 1)])
		steps, err := sudoku.Explain(t.Context(), g)
		if err != nil {
			t.Fatalf("Explain(%v): %v", g, err)
		}
		t.Log(g, CheckExplanation(t, g, steps))
	}
}

func TestHintOffersASingleWheneverThereIsOne(t *testing.T) {
	t.Parallel()
	ahead, longer := 0, 0
	eachSampleStep(t, func(b *sudoku.Board, taken sudoku.Step) {
		if taken.Technique == sudoku.OnlyChoice || taken.Rating > 4.5 {
			return
		}
		game := b.Grid()
		fresh, _ := sudoku.NewBoard(game)
		_, naked := sudoku.Elimination.Find(t.Context(), fresh)
		_, hidden := sudoku.OnlyChoice.Find(t.Context(), fresh)
		if !naked && !hidden && game.Clues() < 35 {
			return // may take long
		}
		steps, err := sudoku.Hint(t.Context(), game)
		if err != nil {
			t.Fatalf("Hint(%v): %v", game, err)
		}
		if after := Replay(t, game, steps, func(*sudoku.Board, sudoku.Step) {}); after.Clues() != game.Clues()+1 || steps[len(steps)-1].Place == nil {
			t.Errorf("Hint(%v) = %v, which does not end with its one placement", game, steps)
		}
		if single := steps[0].Technique == sudoku.OnlyChoice || steps[0].Technique == sudoku.Elimination; single != (naked || hidden) {
			t.Errorf("Hint(%v) starts with %s", game, steps[0].Technique)
		}
		if naked && taken.Technique == sudoku.DirectHiddenPair {
			ahead++
		}
		longer += len(steps) - 1
	})
	if ahead == 0 || longer == 0 {
		t.Errorf("%d singles came ahead of a direct pattern and %d steps ahead of a placement; want some of each", ahead, longer)
	}
}

func checkGrade(t *testing.T, line string) {
	t.Helper()
	steps, err := sudoku.Explain(t.Context(), gridOf(line))
	if err != nil {
		t.Fatal(err)
	}
	var want sudoku.Step
	for _, s := range steps {
		if s.Rating > want.Rating {
			want = s
		}
	}
	if rating, technique, err := sudoku.Grade(t.Context(), gridOf(line)); rating != want.Rating || technique != want.Technique || err != nil {
		t.Errorf("%s: Grade = %v, %q, %v; want %v, %q", line[:81], rating, technique, err, want.Rating, want.Technique)
	}
}

func TestGradeNamesTheFirstHardestStep(t *testing.T) {
	t.Parallel()
	t.Run("samples", func(t *testing.T) {
		for _, line := range append(sampleLines(t),
			"135297864982416753764385192218739645597864231643152978426571389359628417871943526",
			// Two techniques each can give these ratings: 5.0, 5.0, 5.2 and 6.2.
			".9.8.67354..27...8.......6....7..6..7..4...........4.92..6..8...4.9.71..876...5.3",
			"7...2......46.7....83..1.6..4...8.12..8.1..9..5.73........468...3....12....193..6",
			"..1.2.3....69..74..93.......1.....7.43..7.........2..5..423..9...7....521..54....",
			"2.5.......6.9....4.....1..71.6.9..7.7..5.6......7.4.8.52.8.....9.........784.2.9.",
		) {
			checkGrade(t, line)
		}
	})
	t.Run("corpus", func(t *testing.T) {
		seen := map[string]bool{}
		for _, line := range sudokutest.Lines(t, "ratings/rated.tsv")[1:] {
			fields := strings.Split(line, "\t")
			if rating, kind := fields[1], fields[1]+fields[4]; !seen[kind] && len(rating) == 3 && rating < "9.0" {
				seen[kind] = true
				checkGrade(t, line)
			}
		}
	})
}
