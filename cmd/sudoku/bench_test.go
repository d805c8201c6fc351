package main

import (
	"encoding/csv"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// benchColumns runs bench without time limits, and returns the named columns of
// its CSV, a line for each record.
func benchColumns(t *testing.T, stdin, columns string, args ...string) result {
	t.Helper()
	got := pipe(t, stdin, append([]string{"bench", "-csv", "-time", "0", "-timeout", "0"}, args...)...)
	records, err := csv.NewReader(strings.NewReader(got.Stdout)).ReadAll()
	if err != nil || len(records) == 0 {
		t.Fatalf("%v in %+v", err, got)
	}
	got.Stdout = ""
	for _, record := range records[1:] {
		var fields []string
		for i, name := range records[0] {
			if strings.Contains(" "+columns+" ", " "+name+" ") {
				fields = append(fields, record[i])
			}
		}
		got.Stdout += strings.Join(fields, " ") + "\n"
	}
	return got
}

func TestBenchDefaults(t *testing.T) {
	t.Parallel()
	var want string
	for _, set := range []string{"easy", "typical", "hard"} {
		for _, list := range []string{
			"elimination", "elimination,only-choice", "elimination,only-choice,naked-twins",
			"elimination,search", "elimination,only-choice,search", "elimination,only-choice,naked-twins,search",
			"elimination,plain-search", "elimination,only-choice,plain-search", "elimination,only-choice,naked-twins,plain-search", "fast",
		} {
			want += set + " " + list + " 3\n"
		}
	}
	benchColumns(t, "", "set strategies puzzles", "-n", "3").expect(t, console.Fine, want)
}

func TestBenchCountsEachPuzzleOnce(t *testing.T) {
	t.Parallel()
	var stats sudoku.Stats
	if _, err := sudoku.Solve(sudoku.MustParse(puzzleLine), sudoku.WithStrategies(sudoku.Elimination, sudoku.Search), sudoku.WithStats(&stats)); err != nil {
		t.Fatal(err)
	}
	got := benchColumns(t, strings.Repeat(puzzleLine+"\n", 3), "guesses steps_elimination", "-", "-strategies", "elimination,search")
	want := strconv.Itoa(stats.Guesses) + " " + strconv.Itoa(stats.Steps[sudoku.Elimination]) + "\n"
	if !strings.HasPrefix(got.Stdout, want) {
		t.Errorf("got %q, want %q first", got.Stdout, want)
	}
}

func TestBenchLists(t *testing.T) {
	t.Parallel()
	benchColumns(t, puzzleLine+"\n"+solutionLine, "strategies solved", "-",
		"-strategies", "Fast", "-strategies", "x-wing", "-strategies", "X-Wing", "-strategies", "bug, search",
	).expect(t, console.Fine, "fast 1\nx-wing 0.5\nbug,search 1\n")
}

func TestBenchOnImproperInput(t *testing.T) {
	input := strings.Join([]string{puzzleLine, emptyLine, unsolvableLine, conflictLine}, "\n")
	benchColumns(t, input, "puzzles solved", "-", "-strategies", "only-choice,search").expect(t, console.BadPuzzle, "3 1\n3 1\n",
		"line 4: row 1 has 3 twice", "4 puzzles: 1 unique, 1 ambiguous, 1 unsolvable, 1 invalid")

	folder{"good.txt": puzzleLine + "\n" + puzzleLine[1:] + "\n", "empty.txt": ""}.enter(t)
	benchColumns(t, "", "set puzzles", "missing.txt", "empty.txt", "good.txt", "-strategies", "fast").expect(t, console.Failure, "good.txt 1\n",
		"missing.txt: "+notFound, "empty.txt: no puzzle found", "good.txt: line 2, column 1: 80 cells")
	pipe(t, conflictLine, "bench", "-", "-svg", "chart.svg").expect(t, console.BadPuzzle, "", "3 twice")
}

func TestBenchTakesOnePuzzleHoweverShortTheTime(t *testing.T) {
	t.Parallel()
	got := pipe(t, "", "bench", "-time", "1ns")
	for _, title := range []string{"easy: 1 of 500 puzzles", "\n\ntypical: 1 of 500 puzzles", "\n\nhard: 1 of 200 puzzles"} {
		if got.Status != console.Fine || !strings.Contains(got.Stdout, title) {
			t.Errorf("%q is not in %+v", title, got)
		}
	}
}

func TestBenchSamplesAreFair(t *testing.T) {
	t.Parallel()
	const size, most, trials = 10, 4, 5000
	var counts [size]int
	random := rand.New(rand.NewPCG(1, 1))
	for range trials {
		s := sample{most: most, random: random}
		for i := range uint8(size) {
			s.offer(sudoku.Grid{{i}})
		}
		for _, g := range s.puzzles {
			counts[g[0][0]]++
		}
	}
	if slices.Min(counts[:]) < 1850 || slices.Max(counts[:]) > 2150 {
		t.Errorf("the puzzles were picked %v times, want about 2000 each", counts)
	}
}

func TestBenchRefusesABadOutputBeforeItMeasures(t *testing.T) {
	before := folder{"p.csv": puzzleCSV, "old": "old"}
	before.enter(t)
	for flag, other := range map[string]string{"-svg": "-each", "-each": "-cactus", "-cactus": "-svg"} {
		for args, message := range map[string]string{
			"old":                      "old exists; use -f",
			"p.csv -f":                 "both an input and the output",
			"no/file":                  "no/file: " + readError("no/file"),
			"no/file " + other + " ok": "no/file: " + readError("no/file"),
			"- -csv":                   "cannot share standard output",
			"- " + other + " -":        "cannot share standard output",
			"new " + other + " ./new":  "would both be written to",
			"old -f " + other + " old": "would both be written to old",
		} {
			pipe(t, "", strings.Fields("bench p.csv "+flag+" "+args)...).expect(t, console.Failure, "", message)
		}
	}
	before.expect(t)
}

func TestBenchWritesEachPuzzleAndACactusPlot(t *testing.T) {
	folder{"=p.csv": puzzleCSV}.enter(t)
	benchColumns(t, "", "strategies", "=p.csv", "-strategies", "x-wing", "-each", "each.csv", "-cactus", "cactus.svg", "-svg", "chart.svg").
		expect(t, console.Fine, "x-wing\nfast\n", "Wrote chart.svg\nWrote each.csv\nWrote cactus.svg\n")
	written := readFolder(t)
	printed := func(flag string) string {
		return pipe(t, "", "bench", "=p.csv", "-timeout", "0", "-strategies", "x-wing", flag, "-").Stdout
	}
	rows := regexp.MustCompile(`^set,strategies,puzzle,verdict,guesses,backtracks,time_ns
'=p\.csv,x-wing,` + regexp.QuoteMeta(puzzleLine) + `,stuck,0,0,\d+
'=p\.csv,fast,` + regexp.QuoteMeta(puzzleLine) + `,unique,\d+,\d+,\d+
$`)
	for _, got := range []string{written["each.csv"], printed("-each")} {
		if !rows.MatchString(got) {
			t.Errorf("the rows are %q", got)
		}
	}
	for _, got := range []string{written["cactus.svg"], printed("-cactus")} {
		if !strings.HasPrefix(got, "<svg ") || !strings.Contains(got, ">puzzles solved<") || !strings.Contains(got, ">=p.csv: 1 puzzle<") {
			t.Errorf("the plot is %q", got)
		}
	}
}

func TestBenchChart(t *testing.T) {
	folder{"p.csv": puzzleCSV, "old.svg": "old"}.enter(t)

	benchColumns(t, "", "set", "p.csv", "-strategies", "fast", "-svg", "old.svg", "-f").expect(t, console.Fine, "p.csv\n", "Wrote old.svg")
	written, err := os.ReadFile("old.svg")
	if err != nil {
		t.Fatal(err)
	}
	for _, chart := range []string{string(written), pipe(t, "", "bench", "p.csv", "-svg", "-").Stdout} {
		if !strings.HasPrefix(chart, "<svg ") || !strings.Contains(chart, ">p.csv: 1 puzzle<") {
			t.Errorf("the chart is %q", chart)
		}
	}
}

func TestBenchFailures(t *testing.T) {
	t.Parallel()
	for args, message := range map[string]string{
		"-strategies magic":       `unknown strategy "magic"`,
		"-strategies fast,search": "or fast, by itself",
		"-time -1s":               "-time must not be negative",
		"-n -1":                   "-n must not be negative",
	} {
		pipe(t, "", strings.Fields("bench "+args)...).expect(t, console.Failure, "", message)
	}
	for _, format := range []string{"-csv=false", "-csv", "-svg=-", "-each=-", "-cactus=-"} {
		c := &console.Console{Stdin: strings.NewReader(puzzleLine), Stdout: failingWriter{io.ErrShortWrite}}
		runOn(t, c, "bench", format, "-").expect(t, console.Failure, "", "standard output: short write")
	}
}

func TestBuiltInSetsAreWhatTheyAreCalled(t *testing.T) {
	t.Parallel()
	type traits struct{ Distinct, Proper, SolvedBySingles int }
	for name, want := range map[string]traits{"easy": {500, 500, 500}, "typical": {500, 500, 198}, "hard": {200, 200, 0}} {
		text, err := builtInSets.ReadFile("sets/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		var got traits
		seen := map[sudoku.Grid]bool{}
		for line := range strings.Lines(string(text)) {
			g := sudoku.MustParse(line)
			if solution, err := sudoku.Solve(g); err == nil {
				seen[solution] = true
				got.Proper++
			}
			if _, err := sudoku.Solve(g, sudoku.WithStrategies(sudoku.Elimination, sudoku.OnlyChoice)); err == nil {
				got.SolvedBySingles++
			}
		}
		got.Distinct = len(seen)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
