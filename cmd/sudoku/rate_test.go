package main

import (
	"context"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestRate(t *testing.T) {
	input := strings.Join([]string{singlesLine, dynamicLine, solutionLine, emptyLine, unsolvableLine, conflictLine, puzzleLine[1:]}, "\n")
	pipe(t, input, "rate").expect(t, exitFailure, "puzzle,rating,difficulty,technique,status\n"+
		singlesLine+",1.5,medium,only-choice,ok\n"+
		dynamicLine+",9.1,diabolical,dynamic-chains,ok\n"+
		solutionLine+",0.0,easy,,ok\n"+
		emptyLine+",,,,ambiguous\n"+
		unsolvableLine+",,,,unsolvable\n"+
		conflictLine+",,,,invalid\n"+
		",,,,unreadable\n",
		"7 puzzles: ", "1 medium", "1 diabolical")
}

func TestRateJSONForm(t *testing.T) {
	files{"a.txt": singlesLine, "b.txt": "\n" + solutionLine + "\n" + unsolvableLine}.enter(t)
	pipe(t, "", "rate", "-json", "a.txt", "missing.txt", "b.txt").expect(t, exitFailure,
		`{"file":"a.txt","line":1,"puzzle":"`+singlesLine+`","status":"ok","rating":1.5,"difficulty":"medium","technique":"only-choice"}`+"\n"+
			`{"file":"b.txt","line":2,"puzzle":"`+solutionLine+`","status":"ok","rating":0,"difficulty":"easy"}`+"\n"+
			`{"file":"b.txt","line":3,"puzzle":"`+unsolvableLine+`","status":"unsolvable","error":"no solution"}`+"\n",
		"missing.txt")
	pipe(t, dynamicLine, "rate", "-json", "-timeout", "1ns").expect(t, exitBadPuzzle,
		`{"file":"-","line":1,"puzzle":"`+dynamicLine+`","status":"timeout","error":"timed out"}`+"\n")
	if got := pipe(t, puzzleLine[1:], "rate", "-json").Stdout; !strings.HasPrefix(got, `{"file":"-","line":1,"status":"unreadable","error":"`) {
		t.Errorf("an unreadable puzzle gives %s", got)
	}
}

func TestRatedListsCanBeReadAgain(t *testing.T) {
	files{"a.txt": singlesLine, "b.csv": puzzleCSV}.enter(t)
	rated := pipe(t, "", "rate", "a.txt", "b.csv").Stdout
	pipe(t, rated, "rate").expect(t, exitFine, rated, "2 puzzles")
}

// checkShortcuts compares gradePuzzle and difficultyOf with a whole explanation.
func checkShortcuts(t *testing.T, line string) grade {
	t.Helper()
	g := sudoku.MustParse(line)
	steps, err := sudoku.Explain(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range steps {
		if sole := soleTechnique(step.Rating); sole != "" && sole != step.Technique {
			t.Errorf("%s: %s has the rating %v, which is taken to mean %s", line, step.Technique, step.Rating, sole)
		}
	}
	want := gradeSteps(steps)
	if got, err := gradePuzzle(t.Context(), g); got != want || err != nil {
		t.Errorf("%s: graded %v, %v, want %v", line, got, err, want)
	}
	if got, err := difficultyOf(t.Context(), g); got != want.Difficulty || err != nil {
		t.Errorf("%s: labelled %v, %v, want %v", line, got, err, want.Difficulty)
	}
	return want
}

func TestShortcutsAtTheOverlaps(t *testing.T) {
	for line, want := range map[string]grade{
		"....65.72.8.....16.....2.8...53.1.....4.568...6....3.57..48.....42...............": {4.7, sudoku.Hard, sudoku.UniqueLoop},
		".9....36.5.6.93..1..1.2...49...457..1.29......74..6......7824.....3......1......7": {4.8, sudoku.Hard, sudoku.UniqueLoop},
		".9.8.67354..27...8.......6....7..6..7..4...........4.92..6..8...4.9.71..876...5.3": {5.0, sudoku.Diabolical, sudoku.UniqueLoop},
		"7...2......46.7....83..1.6..4...8.12..8.1..9..5.73........468...3....12....193..6": {5.0, sudoku.Diabolical, sudoku.NakedQuad},
		"..1.2.3....69..74..93.......1.....7.43..7.........2..5..423..9...7....521..54....": {5.2, sudoku.Diabolical, sudoku.Jellyfish},
		"....7.....7.2.3.4..8..5..9..9.4.8.6...56.29...........7.8...2.1..65214...4.....5.": {5.9, sudoku.Diabolical, sudoku.BUG},
		"2.5.......6.9....4.....1..71.6.9..7.7..5.6......7.4.8.52.8.....9.........784.2.9.": {6.2, sudoku.Diabolical, sudoku.AlignedPair},
		".....75..14..6..73...3...4.67....18.9.......5.8.7......9....4.6..89.5.3.7........": {7.4, sudoku.Diabolical, sudoku.Chain},
		"..6........25.43......2...4..........2..6.539..9..14.67..3..2....4.9..5.3..1...9.": {7.6, sudoku.Diabolical, sudoku.Nishio},
	} {
		if got := checkShortcuts(t, line); got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

// ratedLines returns the puzzles of the corpus that pick accepts, given their other fields.
func ratedLines(tb testing.TB, pick func(rating, hardest, source string) bool) (lines []string) {
	for _, row := range sudokutest.Lines(tb, "ratings/rated.tsv")[1:] {
		if fields := strings.Split(row, "\t"); pick(fields[1], fields[4], fields[5]) {
			lines = append(lines, fields[0])
		}
	}
	return lines
}

func TestShortcutsOnEveryRatingAndTechnique(t *testing.T) {
	seen := map[string]int{}
	for _, line := range ratedLines(t, func(rating, hardest, _ string) bool {
		seen[rating+hardest]++
		return seen[rating+hardest] <= 2 && len(rating) == 3 && rating < "9.0"
	}) {
		checkShortcuts(t, line)
	}
}

func BenchmarkGrade(b *testing.B) {
	var puzzles []sudoku.Grid
	for _, line := range ratedLines(b, func(_, _, source string) bool { return source == "qqwing" }) {
		puzzles = append(puzzles, sudoku.MustParse(line))
	}
	for name, work := range map[string]func(context.Context, sudoku.Grid) error{
		"Rate":    func(ctx context.Context, g sudoku.Grid) error { _, err := sudoku.Rate(ctx, g); return err },
		"command": func(ctx context.Context, g sudoku.Grid) error { _, err := gradePuzzle(ctx, g); return err },
		"Explain": func(ctx context.Context, g sudoku.Grid) error { _, err := sudoku.Explain(ctx, g); return err },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, g := range puzzles {
					if err := work(b.Context(), g); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
