package main

import (
	"context"
	"errors"
	"html"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// captions returns those of each page of a sheet, as in "1 easy".
func captions(sheet string) (pages [][]string) {
	caption := regexp.MustCompile(`<figcaption><b>No. (\d+)</b> <span>(.*)</span>`)
	for _, page := range strings.Split(sheet, "<section>")[1:] {
		var found []string
		for _, match := range caption.FindAllStringSubmatch(page, -1) {
			found = append(found, match[1]+" "+match[2])
		}
		pages = append(pages, found)
	}
	return pages
}

func pictureOf(t *testing.T, line string, options sudoku.SVGOptions) string {
	t.Helper()
	var image strings.Builder
	if err := sudoku.WriteSVG(&image, sudoku.MustParse(line), options); err != nil {
		t.Fatal(err)
	}
	return image.String()
}

func TestSheetLabels(t *testing.T) {
	input := strings.Join([]string{singlesLine, dynamicLine, emptyLine, unsolvableLine, conflictLine, solutionLine}, "\n")
	got := pipe(t, input, "print", "-solutions")
	want := [][]string{
		{"1 medium", "2 diabolical", "3 more than one solution", "4 no solution", "5 clues conflict", "6 solved"},
		{"1 medium", "2 diabolical", "3 one of several", "4 no solution", "5 clues conflict", "6 solved"},
	}
	if diff := cmp.Diff(want, captions(got.Stdout)); diff != "" || got.Status != console.BadPuzzle || !strings.Contains(got.Stderr, "line 4: no solution") {
		t.Errorf("status %d, messages %q, captions (-want +got):\n%s", got.Status, got.Stderr, diff)
	}
}

func TestSheetLabelsAtTheEdgeOfDiabolical(t *testing.T) {
	for _, line := range []string{
		".9....36.5.6.93..1..1.2...49...457..1.29......74..6......7824.....3......1......7", // a loop, 4.8
		".9.8.67354..27...8.......6....7..6..7..4...........4.92..6..8...4.9.71..876...5.3", // a loop, 5.0
		"7...2......46.7....83..1.6..4...8.12..8.1..9..5.73........468...3....12....193..6", // a quad, 5.0
	} {
		rating, err := sudoku.Rate(t.Context(), sudoku.MustParse(line))
		if got := captions(pipe(t, line, "print").Stdout)[0][0]; err != nil || got != "1 "+string(rating.Difficulty()) {
			t.Errorf("%s rates %v, %v, and is labelled %q", line, rating, err, got)
		}
	}
}

// A sheet that rated these in full would outlast the deadline of go test.
func TestSheetLabelsTheHardestPuzzles(t *testing.T) {
	lines := sudokutest.Lines(t, "puzzles/hardest-11plus.txt")[:2000]
	if got := strings.Count(pipe(t, strings.Join(lines, "\n"), "print").Stdout, "<span>diabolical</span>"); got != len(lines) {
		t.Errorf("%d of %d are diabolical", got, len(lines))
	}
}

func TestSheetPages(t *testing.T) {
	for args, want := range map[string][]int{
		"1": {1}, "5": {5}, "12": {6, 6}, "5 -candidates": {4, 1}, "1 -solutions": {1, 1}, "13 -solutions": {6, 6, 1, 12, 1},
		"3 -per-page 1": {1, 1, 1}, "7 -per-page 3 -solutions": {3, 3, 1, 7}, "13 -per-page 12": {12, 1},
	} {
		words := strings.Fields(args)
		count, _ := strconv.Atoi(words[0])
		words[0] = "print"
		var got []int
		for _, page := range captions(pipe(t, strings.Repeat(puzzleLine+"\n", count), words...).Stdout) {
			got = append(got, len(page))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: pages of %v, want %v", args, got, want)
		}
	}
}

func TestSheetHoldsItsPictures(t *testing.T) {
	puzzle, solution := pictureOf(t, puzzleLine, sudoku.SVGOptions{Candidates: true}), pictureOf(t, puzzleLine, sudoku.SVGOptions{Entries: sudoku.MustParse(solutionLine)})
	sheet := pipe(t, puzzleCSV, "print", "-candidates", "-solutions").Stdout
	if first, second, _ := strings.Cut(sheet, "<b>Solutions</b>"); !strings.Contains(first, puzzle) || !strings.Contains(second, solution) {
		t.Errorf("a picture is missing:\n%s", sheet)
	}
	if outside := regexp.MustCompile(`src=|href=|url\(|@import|<script`).FindString(sheet); outside != "" {
		t.Errorf("the sheet has %q", outside)
	}
}

func TestSheetTitleStaysText(t *testing.T) {
	sheet := pipe(t, puzzleLine, "print", "-title", "</title></h1><script>\n&amp; {{.}} \x00\x1b\xff").Stdout
	const want = "</title></h1><script> &amp; {{.}} \ufffd\ufffd\ufffd"
	for _, element := range []string{"title", "h1"} {
		match := regexp.MustCompile("<" + element + "[^>]*>([^<]*)</" + element + ">").FindStringSubmatch(sheet)
		if match == nil || html.UnescapeString(match[1]) != want {
			t.Errorf("%s is %q, want the text %q", element, match, want)
		}
	}
}

func TestPrintWritesFiles(t *testing.T) {
	want := folder{"p.csv": puzzleCSV, "old.svg": "precious"}
	want.enter(t)
	pipe(t, "", "print", "p.csv", "-o", "sheet.html").expect(t, console.Fine, "", "Wrote sheet.html")
	pipe(t, "", "print", "p.csv", "-o", "p.SVG", "-candidates", "-title", "Monday").expect(t, console.Fine, "")
	pipe(t, unsolvableLine, "print", "-o", "bad.svg", "-solutions").expect(t, console.BadPuzzle, "", "no solution")
	pipe(t, "", "print", "p.csv", "-o", "old.svg").expect(t, console.Failure, "", "use -f")
	pipe(t, "", "print", "p.csv", "-o", "old.svg", "-f", "-solutions").expect(t, console.Fine, "")
	want["sheet.html"] = pipe(t, puzzleCSV, "print").Stdout
	want["p.SVG"] = pictureOf(t, puzzleLine, sudoku.SVGOptions{Title: "Monday", Candidates: true})
	want["bad.svg"] = pictureOf(t, unsolvableLine, sudoku.SVGOptions{Title: "(no solution)"})
	want["old.svg"] = pictureOf(t, puzzleLine, sudoku.SVGOptions{Entries: sudoku.MustParse(solutionLine)})
	want.expect(t)
}

func TestPrintRefusals(t *testing.T) {
	before := folder{"two.txt": puzzleLine + "\n" + singlesLine, "short.txt": puzzleLine[1:]}
	before.enter(t)
	for args, message := range map[string]string{
		"two.txt -o two.svg":         "an SVG holds one puzzle, and the input has 2",
		"two.txt -per-page 13":       "from 1 to 12",
		"two.txt -o two.pdf":         "cannot write .pdf",
		"two.txt -o two.txt -f":      "both an input and the output",
		"short.txt -o sheet.html":    "short.txt: line 1, column 1: 80 cells",
		"two.txt -book -o b.svg":     "no pages for -book or -paper",
		"two.txt -paper a4 -o b.svg": "no pages for -book or -paper",
		"two.txt -paper 6x9":         "such as 6x9in",
		"two.txt -paper 6x9mm":       "from 90 to 1000 mm",
		"missing.txt":                "missing.txt: " + notFound,
	} {
		pipe(t, "", strings.Fields("print "+args)...).expect(t, console.Failure, "", message)
	}
	before.expect(t)
}

func TestSheetStopsWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := new(printer).writeSheet(ctx, io.Discard, []stream.Record{{Outcome: stream.OK}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSheetLabelsFromAColumn(t *testing.T) {
	const label = `<b>"Tom" & {{.}}</b>`
	input := "id,puzzle,Name\n7," + puzzleLine + `,"` + strings.ReplaceAll(label, `"`, `""`) + "\"\n8," + emptyLine + ",two\n"
	for column, want := range map[string][]string{
		"name": {"1 " + html.EscapeString(label), "2 two (more than one solution)"},
		"1":    {"1 7", "2 8 (more than one solution)"},
	} {
		if diff := cmp.Diff([][]string{want}, captions(pipe(t, input, "print", "-label", column).Stdout)); diff != "" {
			t.Errorf("-label %s (-want +got):\n%s", column, diff)
		}
	}
	for _, column := range []string{"author", "0", "4"} {
		pipe(t, input, "print", "-label", column).expect(t, console.Failure, "", `line 2 has no column "`+column+`"`)
	}
	pipe(t, puzzleCSV, "print", "-label", "1").expect(t, console.Failure, "", "has no column")

	folder{}.enter(t)
	pipe(t, "Monday,"+puzzleLine, "print", "-label", "1", "-o", "p.svg").expect(t, console.Fine, "")
	folder{"p.svg": pictureOf(t, puzzleLine, sudoku.SVGOptions{Title: "Monday"})}.expect(t)
}

// setterJSON is a 4x4 with a setter's words and colours.
const setterJSON = `{"size":4,"title":"Tiny","author":"A. Setter","ruleset":"Mind the #ff0000 dot.",
"grid":[[{},{"value":2,"given":true},{"value":3,"given":true},{"value":4,"given":true}],
[{"value":3,"given":true},{"value":4,"given":true},{},{}],
[{"value":2,"given":true},{"value":1,"given":true},{"value":4,"given":true},{}],[{},{},{},{"value":1,"given":true}]],
"circle":[{"cells":["R1C1"],"baseC":"#f00","outlineC":"#0000ff80","fontC":"#0f0","value":"?"}]}`

func TestBook(t *testing.T) {
	folder{"01-first-steps.txt": singlesLine + "\n" + emptyLine, "02-none.txt": "", "10-guests.json": setterJSON}.enter(t)
	got := pipe(t, dynamicLine, "print", "-book", "01-first-steps.txt", "02-none.txt", "10-guests.json", "-", "10-guests.json")
	want := [][]string{
		nil, nil, {"1 medium", "2 more than one solution"}, {"3 Tiny (easy)"}, {"4 diabolical"}, {"5 Tiny (easy)"},
		{"1 medium", "2 one of several", "3 Tiny (easy)", "4 diabolical", "5 Tiny (easy)"},
	}
	if diff := cmp.Diff(want, captions(got.Stdout)); diff != "" || got.Status != console.Failure {
		t.Errorf("status %d, captions (-want +got):\n%s", got.Status, diff)
	}
	for _, want := range []string{"size: 210.00mm 297.00mm", ">First steps</h2>", ">Guests</h2>", ">Puzzles</h2>", "2×2 box", ">by A. Setter<", "#ff0000 dot.<",
		"02-none.txt: no puzzle found", "10-guests.json: named again"} {
		if !strings.Contains(got.Stdout+got.Stderr, want) {
			t.Errorf("%q is missing", want)
		}
	}
}

func TestAKillersSolutionHasNoSumsInABook(t *testing.T) {
	t.Parallel()
	killer, _ := made(t, 6, variant.Killer)
	if sums := strings.Count(pipe(t, jsonOf(t, killer), "print", "-book").Stdout, `class="sum"`); sums != len(killer.Rules) {
		t.Errorf("%d sums for %d cages", sums, len(killer.Rules))
	}
}

func TestChapterNames(t *testing.T) {
	t.Parallel()
	for paths, want := range map[string][]string{
		"dir/01-easy-killers.json":           {"Easy killers"},
		"9_anti-knight_puzzles.txt 10.été.a": {"Anti-knight puzzles", "Été"},
		"17-clue.txt 16x16.csv 2027-May":     {"17 clue", "16x16", "2027 May"},
		"01.txt .txt 03-.txt _":              {"01", "Puzzles", "Puzzles", "Puzzles"},
	} {
		var inputs []*files.Input
		for _, path := range strings.Fields(paths) {
			inputs = append(inputs, &files.Input{Operand: path, Regular: true})
		}
		if got := chapterNames(inputs); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestBlackLeavesNoColour(t *testing.T) {
	folder{}.enter(t)
	pipe(t, setterJSON, "print", "-black", "-solutions", "-o", "p.svg").expect(t, console.Fine, "")
	svg, err := os.ReadFile("p.svg")
	book := pipe(t, setterJSON+"\n"+puzzleLine, "print", "-black", "-book").Stdout
	colours := regexp.MustCompile(`(?:="|: )#(\w\w)(\w\w)(\w\w)`).FindAllStringSubmatch(book+string(svg), -1)
	if err != nil || len(colours) == 0 || !strings.Contains(book, "the #ff0000 dot") {
		t.Errorf("%v, or the colours or the prose are missing from\n%s", err, book)
	}
	for _, c := range colours {
		if c[1] != c[2] || c[2] != c[3] {
			t.Errorf("%s is no grey", c[0])
		}
	}
}

func TestAVariantWithNoTimeForALevel(t *testing.T) {
	t.Parallel()
	puzzle, err := variant.Parse(setterJSON)
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	r := stream.Record{Outcome: stream.OK, Variant: &stream.Variant{Puzzle: puzzle}}
	if gradeInTime(ctx, &r); err != nil || r.Outcome != stream.OK || label(&r) != "" || !strings.Contains(r.Warning, "-timeout") {
		t.Errorf("%v, the outcome %v and the warning %q", err, r.Outcome, r.Warning)
	}
}
