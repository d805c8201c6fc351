package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/variant"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Chdir("../../testdata/files/command")
	cases, err := os.ReadFile("cases.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		args, kind, want := append(strings.Fields(columns[1]), columns[0]), columns[2], columns[3]
		got, ok := pipe(t, "", append(args, "-o", "-")...), false
		switch kind {
		case "row":
			ok = got.Status == console.Fine && strings.HasPrefix(got.Stdout, want+"\n")
		case "counts":
			got = pipe(t, "", append([]string{"count"}, args...)...)
			ok = strings.Join(strings.Fields(got.Stdout), " ") == want
		case "fault":
			ok = got.Status != console.Fine && strings.Contains(got.Stderr, want)
		case "says":
			ok = strings.Contains(got.Stderr, want)
		}
		if !ok {
			t.Errorf("%s gives %+v, want the %s %q", args, got, kind, want)
		}
	}
}

func TestWhatCameBeforeDoesNotMatter(t *testing.T) {
	t.Parallel()
	windoku, _ := made(t, 9, variant.Windoku)
	lines, noSolution := strings.Repeat(puzzleLine+"\n", 3000), ":0000:x:"+puzzleLine+":511::\n"
	input := lines + jsonOf(t, windoku) + noSolution + lines + jsonOf(t, windoku)
	pipe(t, input, "count").expect(t, console.BadPuzzle, strings.Repeat("1\n", 3001)+"0\n"+strings.Repeat("1\n", 3001))
	if got := pipe(t, input); !strings.Contains(got.Stderr, "6003 puzzles: 6002 solved, 1 unsolvable") {
		t.Errorf("solve says %q", got.Stderr)
	}
}

func TestSymbols(t *testing.T) {
	p, solution := made(t, 16, variant.Plain)
	in := func(symbols string, g variant.Grid) string { return variant.Puzzle{Symbols: symbols}.Format(g) }
	const hex, letters, fromZero = "0123456789abcdef", "ABCDEFGHIJKLMNOP", "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
	for _, test := range []struct{ file, flag, answer string }{
		{hex, "", hex}, {hex, "own", hex}, {hex, "numbers", ""}, {fromZero, "", fromZero},
		{letters, "", ""}, {letters, "OWN", letters}, {"", "own", ""}, {"", letters, letters},
		{"123456789abcdef0", "1 2 3 4 5 6 7 8 9 A B C D E F 0", "123456789ABCDEF0"},
	} {
		var args []string
		if test.flag != "" {
			args = []string{"-symbols", test.flag}
		}
		pipe(t, in(test.file, p.Clues), args...).expect(t, console.Fine, in(test.answer, solution))
		// A table of lines must pass its own check.
		line := strings.ReplaceAll(strings.TrimSpace(in(test.file, p.Clues)), "\n", ",")
		pipe(t, pipe(t, line, args...).Stdout, append([]string{"validate"}, args...)...).expect(t, console.Fine, "standard input: valid\n")
	}

	folder{"big.csv": in(letters, p.Clues)}.enter(t)
	if got := runOn(t, &console.Console{StdoutIsTerminal: true}, "big.csv").Stdout; strings.ContainsAny(got, "123456789") || strings.Count(got, "P") != 16 {
		t.Errorf("the terminal shows\n%s", got)
	}
	if got := pipe(t, "", "print", "big.csv").Stdout; !strings.Contains(got, ">P</text>") || strings.Contains(got, ">16</text>") {
		t.Error("the sheet is not in the file's letters")
	}
	clue := in(hex, variant.Grid{{solution[0][0]}})[:1]
	solution[0][1] = solution[0][0]
	if got := pipe(t, in(hex, solution), "validate", "-symbols", "numbers"); !strings.Contains(got.Stdout, "row 1 has "+clue+" twice") {
		t.Errorf("validate says %q", got.Stdout)
	}
	pipe(t, puzzleCSV, "count", "-symbols", hex).expect(t, console.Failure, "unreadable\n", "does not have one for each digit of a 9x9 puzzle")
	pipe(t, "", "-symbols", "mine!").expect(t, console.Failure, "", "want own, numbers, or a symbol for each digit")
}

func TestRegions(t *testing.T) {
	const tall = "1,0,0,0,0,0\n0,0,0,0,3,0\n0,0,5,0,0,2\n0,4,0,0,0,0\n0,0,0,6,0,0\n2,0,0,0,0,0\n"
	jigsaw, solution := made(t, 6, variant.Jigsaw)
	clues, numbers := variant.Format(jigsaw.Clues), variant.Format(jigsaw.Regions)
	letters := variant.Puzzle{Symbols: "abcdef"}.Format(jigsaw.Regions)
	maps := folder{
		"numbers.csv": "\ufeff# regions\r\n" + strings.ReplaceAll(numbers, "\n", "\r\n"),
		"from0.txt":   strings.ReplaceAll(variant.Puzzle{Symbols: "012345"}.Format(jigsaw.Regions), ",", " "),
		"compact.txt": strings.ReplaceAll(letters, ",", ""),
		"line.txt":    strings.NewReplacer(",", "", "\n", "").Replace(letters),
	}
	maps.enter(t)
	for name := range maps {
		pipe(t, clues, "-regions", name).expect(t, console.Fine, variant.Format(solution))
	}
	pipe(t, variant.Format(solution), "validate", "-regions", "line.txt").expect(t, console.Fine, "standard input: valid\n")
	pipe(t, clues, "-regions", "line.txt", "-f", "-o", "./line.txt").expect(t, console.Failure, "", "line.txt is both an input and the output")
	maps.expect(t)

	want, _ := variant.Parse(tall)
	want.Regions = variant.BoxesOf(3, 2)
	n, _ := variant.Count(t.Context(), want, 0)
	pipe(t, tall, "count", "-regions", "3x2").expect(t, console.BadPuzzle, fmt.Sprintln(n), "more than one solution (read as 6x6 with 3x2 boxes)")
	pipe(t, puzzleCSV, "-regions", "3x3", "-strategies", "ladder").expect(t, console.Fine, solutionCSV)
	pipe(t, jsonOf(t, jigsaw), "count", "-regions", "4x3").expect(t, console.Fine, "1\n")
	pipe(t, puzzleCSV, "count", "-regions", "3x2").expect(t, console.Failure, "unreadable\n", "-regions is for 6x6 grids, and this is a 9x9 puzzle")
	pipe(t, puzzleLine+":511", "count", "-regions", "1x9").expect(t, console.Failure, "unreadable\n", "pencil marks are for classic puzzles")

	for text, message := range map[string]string{
		"aabb\naabb\nccdd\nccda\n": `the region "a", at r1c1, has 5 cells, want 4`,
		"aabb\naabb\nccd\nccdd\n":  "row 3 has 3 labels",
		"ab\nab\n":                 "4 labels, want a square grid",
		"":                         "0 labels",
		strings.Repeat("a", 1<<17): "over 64 KiB",
	} {
		folder{"map.txt": text}.enter(t)
		pipe(t, tall, "-regions", "map.txt").expect(t, console.Failure, "", "map.txt: "+message)
	}
	pipe(t, tall, "-regions", "6x6").expect(t, console.Failure, "", "the rows and columns of one box")
	pipe(t, tall, "-regions", "missing.txt").expect(t, console.Failure, "", "missing.txt: "+notFound)
}

func TestFaultsSayWhatWasAssumed(t *testing.T) {
	t.Parallel()
	for size, want := range map[int]string{
		4:  "(read as 4x4 with 2x2 boxes)",
		7:  "(read as 7x7 with no boxes; give any regions with -regions FILE)",
		8:  "(read as 8x8 with 2x4 boxes; for another shape use -regions, as in -regions 4x2)",
		9:  "r1c2\n",
		16: "(read as 16x16 with 4x4 boxes; for another shape use -regions, as in -regions 2x8)",
		25: "(read as 25x25 with 5x5 boxes)",
	} {
		g := variant.NewGrid(size)
		g[0][0], g[0][1] = 1, 1
		for _, args := range []string{"solve", "count", "print", "validate -partial"} {
			if got := pipe(t, variant.Format(g), strings.Fields(args)...); !strings.Contains(got.Stderr+got.Stdout, want) {
				t.Errorf("%s of size %d says %q, want %q", args, size, got.Stderr, want)
			}
		}
	}
}

func TestChangeOfSizeIsToldOnce(t *testing.T) {
	t.Parallel()
	const warning = "line 3001: this line is read as 8x8, and the one before as 9x9"
	lines, cut := strings.Repeat(puzzleLine+"\n", 3000), emptyLine[:64]+"\n"
	if got := pipe(t, lines+cut+lines+cut, "-any"); got.Status != console.Fine || !strings.Contains(got.Stderr, warning) || strings.Count(got.Stderr, "is read as") != 1 {
		t.Errorf("status %d, and %q", got.Status, got.Stderr)
	}
	if got := pipe(t, puzzleCSV+"\n"+variant.Format(variant.NewGrid(4)), "-any"); strings.Contains(got.Stderr, "is read as") {
		t.Errorf("grids of rows cannot be cut to another size, yet: %q", got.Stderr)
	}
}

func TestPatternsAreExpanded(t *testing.T) {
	folder{"a[1].csv": puzzleCSV, "b.csv": emptyLine, "c.txt": puzzleCSV}.enter(t)
	pipe(t, "", "count", "-limit", "2", "*.csv", "a[1].cs?").expect(t, console.BadPuzzle, "1\n2+\n1\n")
	pipe(t, "", "count", "*.sdk").expect(t, console.Failure, "", "*.sdk: ")
	pipe(t, "", "-f", "-o", "b.csv", "*.csv").expect(t, console.Failure, "", "b.csv is both an input and the output")
}
