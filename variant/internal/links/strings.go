package links

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/jsudoku"
	"github.com/sudoku/sudoku/variant/internal/solo"
)

// A stringForm is a way in which another program writes a puzzle as one word.
type stringForm struct {
	name   string
	signs  string // a line with such a word has one of these characters
	find   func(line string) []int
	decode func(word string) (fpuzzles.Puzzle, error)
}

var stringForms = []stringForm{
	{"JSudoku string", ":", jsudoku.FindLong, jsudoku.DecodeLong},
	{"JSudoku string", jsudoku.Signs, jsudoku.FindShort, jsudoku.DecodeShort},
	{"Solo game ID", ":", solo.Find, solo.Decode},
}

// findString returns the form and the span of a string in a line, or a nil span.
func findString(line string) (stringForm, []int) {
	if new(Finder).Suspects([]byte(line)) {
		for _, form := range stringForms {
			if !strings.ContainsAny(line, form.signs) {
				continue
			}
			if at := form.find(line); at != nil {
				return form, at
			}
		}
	}
	return stringForm{}, nil
}

var soloEscapes = strings.NewReplacer("%3A", ":", "%2C", ",")

func claimString(line string) *scan.Claim {
	if strings.Contains(line, "solo.html#") { // a link to Solo on the web
		line = soloEscapes.Replace(line)
	}
	form, at := findString(line)
	if at == nil {
		return nil
	}
	claim := &scan.Claim{Name: form.name, Weight: scan.UnlessBesideClues, Rest: line[:at[0]] + line[at[1]:]}
	if second, at := findString(claim.Rest); at != nil {
		claim.Err = fmt.Errorf("a second puzzle, a %s, stands on the line, want only one", second.name)
		return claim
	}
	claim.Puzzle, claim.Err = convert("the "+form.name, form.decode, line[at[0]:at[1]])
	return claim
}

// endsInSize reports whether text may end in the 3x3 or 9j, with a few more letters, that starts a string.
func endsInSize(text []byte) bool {
	const longest = 24
	for i := len(text) - 1; i > max(0, len(text)-longest); i-- {
		switch b, before := text[i], text[i-1]; {
		case (b == 'x' || b == 'j' || b == 'k') && '0' <= before && before <= '9':
			return true
		case (b < 'a' || b > 'z') && (b < '0' || b > '9'):
			return false
		}
	}
	return false
}

// convert returns the f-puzzles JSON of a puzzle in another form, or an error that starts with the form's name.
func convert[T string | []byte](name string, decode func(T) (fpuzzles.Puzzle, error), text T) ([]byte, error) {
	p, err := decode(text)
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", name, err)
	}
	var forms []fpuzzles.Form
	for _, r := range p.Rules {
		if !slices.Contains(forms, r.Form) {
			forms = append(forms, r.Form)
		}
	}
	converted, err := fpuzzles.Encode(p, forms)
	if err != nil || p.Solution == nil {
		return converted, err
	}
	var o fpuzzles.Object
	o.Fail(json.Unmarshal(converted, &o))
	return o.Put("solution", p.Solution).MarshalJSON()
}
