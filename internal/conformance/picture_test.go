package conformance

import (
	"bytes"
	"encoding/xml"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
)

// These tests read pictures back as a viewer would, and hold them to the game and the step.

// A game that has run out of singles.
var (
	picturedPuzzle = sudoku.MustParse(".......1.486..1...3.1......5...172.67..6.258....34...........43......17..7...6..8")
	picturedGame   = sudoku.MustParse("..746381.486..13.93.1.89467549817236713692584862345791..5..86436389.417..74.369.8")
)

func drawSVG(t rapid.TB, g sudoku.Grid, opts sudoku.SVGOptions) []byte {
	t.Helper()
	var image bytes.Buffer
	if err := sudoku.WriteSVG(&image, g, opts); err != nil {
		t.Fatal(err)
	}
	return image.Bytes()
}

// A sight is what a reader sees in a picture.
type sight struct {
	Clues, Entries sudoku.Grid
	Pencilled      [9][9]sudoku.Digits
	Marked         [9][9]sudoku.Digits // by the step, at any size
}

// lookAt reads the digits back from a picture, by their place and type.
func lookAt(t rapid.TB, image []byte) (s sight) {
	t.Helper()
	var svg struct {
		Groups []struct {
			Size   int    `xml:"font-size,attr"`
			Weight string `xml:"font-weight,attr"`
			Style  string `xml:"font-style,attr"`
			Texts  []struct {
				X    int    `xml:"x,attr"`
				Y    int    `xml:"y,attr"`
				Text string `xml:",chardata"`
			} `xml:"text"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal(image, &svg); err != nil {
		t.Fatal(err)
	}
	const cell = 256
	for i, g := range svg.Groups {
		for _, text := range g.Texts {
			switch row, col, digit := text.Y/cell, text.X/cell, text.Text[0]-'0'; {
			case len(text.Text) > 1 || digit > 9: // a label, the key or a set's letter
			case g.Style == "italic":
				s.Entries[row][col] = digit
			case g.Weight != "bold":
				s.Pencilled[row][col] |= sudoku.DigitsOf(digit)
			case i+1 < len(svg.Groups) && svg.Groups[i+1].Style == "italic": // The clues come just before the entries.
				s.Clues[row][col] = digit
			default:
				s.Marked[row][col] |= sudoku.DigitsOf(digit)
			}
		}
	}
	return s
}

func sightOf(clues sudoku.Grid, b *sudoku.Board) sight {
	s := sight{Clues: clues, Entries: b.Grid()}
	for c := range sudoku.AllCells() {
		if s.Pencilled[c.Row][c.Col] = b.Candidates(c); clues[c.Row][c.Col] != 0 {
			s.Entries[c.Row][c.Col] = 0
		}
	}
	return s
}

func TestSVGShowsTheGame(t *testing.T) {
	t.Parallel()
	board, err := sudoku.NewBoard(picturedGame)
	if err != nil {
		t.Fatal(err)
	}
	game := sightOf(picturedPuzzle, &board)
	if err := board.Apply(sudoku.Step{Remove: []sudoku.Candidate{{Digit: 9}}}); err != nil {
		t.Fatal(err)
	}
	overwritten := picturedGame
	overwritten[1][0] = 9
	for name, test := range map[string]struct {
		opts sudoku.SVGOptions
		want sight
	}{
		"clues alone":          {sudoku.SVGOptions{}, sight{Clues: picturedPuzzle}},
		"entries":              {sudoku.SVGOptions{Entries: picturedGame}, sight{Clues: picturedPuzzle, Entries: game.Entries}},
		"an entry over a clue": {sudoku.SVGOptions{Entries: overwritten, Candidates: true}, game},
		"pencil marks":         {sudoku.SVGOptions{Entries: picturedGame, Candidates: true}, game},
		"a board":              {sudoku.SVGOptions{Board: &board, Candidates: true}, sightOf(picturedPuzzle, &board)},
		"a board's digits":     {sudoku.SVGOptions{Board: &board}, sight{Clues: picturedPuzzle, Entries: game.Entries}},
	} {
		if diff := cmp.Diff(test.want, lookAt(t, drawSVG(t, picturedPuzzle, test.opts))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestSVGDrawsAGameWithAConflict(t *testing.T) {
	t.Parallel()
	got := lookAt(t, drawSVG(t, sudoku.Grid{{3}}, sudoku.SVGOptions{Entries: sudoku.Grid{{0, 3, 0, 5}}, Candidates: true}))
	if got.Clues[0][0] != 3 || got.Entries[0][1] != 3 || got.Pencilled[0][2] != sudoku.DigitsOf(1, 2, 4, 6, 7, 8, 9) {
		t.Errorf("got %+v", got)
	}
}

func TestSVGMarksEveryCandidateOfAStep(t *testing.T) {
	t.Parallel()
	puzzle := sudoku.MustParse("...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24.......6.3.")
	steps, err := sudoku.Explain(t.Context(), puzzle)
	if err != nil {
		t.Fatal(err)
	}
	board, _ := sudoku.NewBoard(puzzle)
	for _, step := range steps {
		want := sightOf(puzzle, &board)
		involved := slices.Concat(step.Place, step.Remove, step.Pattern)
		for _, link := range slices.Concat(step.Chains...) {
			involved = append(involved, link.Candidate)
		}
		for _, c := range involved {
			want.Marked[c.Cell.Row][c.Cell.Col] |= sudoku.DigitsOf(c.Digit)
			want.Pencilled[c.Cell.Row][c.Cell.Col] &^= sudoku.DigitsOf(c.Digit)
		}
		got := lookAt(t, drawSVG(t, puzzle, sudoku.SVGOptions{Board: &board, Candidates: true, Step: &step}))
		for _, c := range step.Place { // A large digit may stand in place of them.
			want.Pencilled[c.Cell.Row][c.Cell.Col] = got.Pencilled[c.Cell.Row][c.Cell.Col]
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%v (-want +got):\n%s", step, diff)
		}
		if err := board.Apply(step); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSVGMarksFinsSetsAndGroups(t *testing.T) {
	t.Parallel()
	drawn := map[string]bool{}
	for _, offer := range offersOf(t) {
		step, b := offer.step, offer.board
		form := step.Technique.Name() + "/" + step.Detail
		if drawn[form] || !slices.Contains(unrated(), step.Technique) {
			continue
		}
		drawn[form], drawn[step.Technique.Name()] = true, true
		image := drawSVG(t, b.Grid(), sudoku.SVGOptions{Board: b, Candidates: true, Step: &step})
		involved, grouped := slices.Concat(step.Remove, step.Pattern, step.Fins, slices.Concat(step.Sets...)), false
		for _, link := range slices.Concat(step.Chains...) {
			involved, grouped = append(append(involved, link.Candidate), link.Group...), grouped || len(link.Group) > 0
		}
		want := sightOf(b.Grid(), b)
		for _, c := range involved {
			want.Marked[c.Cell.Row][c.Cell.Col] |= sudoku.DigitsOf(c.Digit)
			want.Pencilled[c.Cell.Row][c.Cell.Col] &^= sudoku.DigitsOf(c.Digit)
		}
		if diff := cmp.Diff(want, lookAt(t, image)); diff != "" {
			t.Errorf("%v (-want +got):\n%s", step, diff)
		}
		for word, want := range map[string]bool{">fin<": len(step.Fins) > 0, ">B<": len(step.Sets) > 1, ">group<": grouped} {
			if bytes.Contains(image, []byte(word)) != want {
				t.Errorf("%v: showing %s should be %t", step, word, want)
			}
		}
	}
	for _, name := range unrated() {
		if !drawn[name.Name()] {
			t.Errorf("no %s was drawn", name)
		}
	}
}
