package sudoku_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
)

var updatePicture = flag.Bool("update", false, "rewrite docs/hint.svg")

// A game that has run out of singles.
var (
	picturedPuzzle = sudoku.MustParse(".......1.486..1...3.1......5...172.67..6.258....34...........43......17..7...6..8")
	picturedGame   = sudoku.MustParse("..746381.486..13.93.1.89467549817236713692584862345791..5..86436389.417..74.369.8")
)

func TestHintPictureIsCurrent(t *testing.T) {
	t.Parallel()
	const path = "docs/hint.svg"
	steps, err := sudoku.Hint(t.Context(), picturedGame)
	if err != nil {
		t.Fatal(err)
	}
	var image bytes.Buffer
	if err := sudoku.WriteSVG(&image, picturedPuzzle, sudoku.SVGOptions{Title: steps[0].String(), Entries: picturedGame, Candidates: true, Step: &steps[0]}); err != nil {
		t.Fatal(err)
	}
	got := image.Bytes()
	if *updatePicture {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s is stale; run go test -run HintPicture . -update\n%s", path, diff)
	}
}

func TestSVGRefusesWhatIsOutOfRange(t *testing.T) {
	t.Parallel()
	circular := &sudoku.Step{Chains: [][]sudoku.Link{{{Candidate: sudoku.Candidate{Digit: 1}}}}}
	circular.Chains[0][0].Because = circular
	for _, test := range []struct {
		clues, entries sudoku.Grid
		step           *sudoku.Step
		want           error
		place          string
	}{
		{clues: sudoku.Grid{{0, 10}}, want: sudoku.ErrRange, place: "r1c2"},
		{entries: sudoku.Grid{{}, {255}}, want: sudoku.ErrRange, place: "entries: r2c1"},
		{step: &sudoku.Step{Place: []sudoku.Candidate{{}}}, want: sudoku.ErrBadStep, place: "0 in r1c1 is out of range"},
		{step: &sudoku.Step{Pattern: []sudoku.Candidate{{Cell: sudoku.Cell{Row: 9}, Digit: 1}}}, want: sudoku.ErrBadStep, place: "1 in r10c1 is out of range"},
		{step: &sudoku.Step{Units: []sudoku.Unit{{Kind: sudoku.Box, Index: 9}}}, want: sudoku.ErrBadStep, place: `no unit "box 10"`},
		{step: &sudoku.Step{Chains: [][]sudoku.Link{{{Candidate: sudoku.Candidate{Digit: 1}, From: []int{3}}}}}, want: sudoku.ErrBadStep, place: "link 0 cannot follow from link 3"},
		{step: circular, want: sudoku.ErrBadStep, place: "it rests on itself"},
	} {
		var image bytes.Buffer
		err := sudoku.WriteSVG(&image, test.clues, sudoku.SVGOptions{Entries: test.entries, Step: test.step})
		if !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.place) || image.Len() > 0 {
			t.Errorf("got %v and %d bytes, want %v naming %q", err, image.Len(), test.want, test.place)
		}
	}
}

func TestSVGReportsAFailedWrite(t *testing.T) {
	t.Parallel()
	r, w := io.Pipe()
	r.CloseWithError(io.ErrShortWrite)
	if err := sudoku.WriteSVG(w, picturedPuzzle, sudoku.SVGOptions{}); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

func TestSVGBreaksAJapaneseTitleBetweenWords(t *testing.T) {
	t.Parallel()
	for before := range 40 {
		var image strings.Builder
		title := strings.Repeat("数", before) + "r6c4には3が入ります"
		if err := sudoku.WriteSVG(&image, picturedPuzzle, sudoku.SVGOptions{Title: title}); err != nil {
			t.Fatal(err)
		}
		var got struct {
			Lines []string `xml:"svg>text"`
		}
		err := xml.Unmarshal([]byte(image.String()), &got)
		if err != nil || strings.Join(got.Lines, "") != title || !strings.Contains(strings.Join(got.Lines, "\n"), "r6c4") {
			t.Errorf("the lines are %q, %v", got.Lines, err)
		}
	}
}

func TestSVGTagsNameThePartsAndChangeNothing(t *testing.T) {
	t.Parallel()
	step := sudoku.Step{Remove: []sudoku.Candidate{{Digit: 3}}}
	var plain, tagged strings.Builder
	opts := sudoku.SVGOptions{Candidates: true, Step: &step}
	err := sudoku.WriteSVG(&plain, sudoku.Grid{}, opts)
	opts.Tagged = true
	if err := errors.Join(err, sudoku.WriteSVG(&tagged, sudoku.Grid{}, opts)); err != nil {
		t.Fatal(err)
	}
	for tag, want := range map[string]int{`"grid"`: 1, `"mark" data-digit="3"`: 80, `"mark" data-digit="9"`: 81, `"key"`: 1, `"labels"`: 1} {
		if got := strings.Count(tagged.String(), "data-part="+tag); got != want {
			t.Errorf("%d parts are %s, want %d", got, tag, want)
		}
	}
	tags := regexp.MustCompile(`<\w+ data-part.*\n|</g>\n`)
	if diff := cmp.Diff(tags.ReplaceAllString(plain.String(), ""), tags.ReplaceAllString(tagged.String(), "")); diff != "" {
		t.Errorf("tags changed the picture:\n%s", diff)
	}
}
