package sudoku

import (
	"fmt"
	"strconv"
	"strings"
)

// A Step is one move of a [Strategy]: its effect, and the evidence for it.
type Step struct {
	_         [0]func()
	Technique Technique   `json:"technique"`         // the solver sets it from the strategy's Name
	Place     []Candidate `json:"place,omitempty"`   // digits to fill in
	Remove    []Candidate `json:"remove,omitempty"`  // candidates to strike out
	Guess     bool        `json:"guess,omitempty"`   // Place holds one trial; if it fails the solver removes that candidate
	Pattern   []Candidate `json:"pattern,omitempty"` // the candidates that the reasoning rests on
	Units     []Unit      `json:"units,omitempty"`   // the units that the reasoning rests on
	Detail    string      `json:"detail,omitempty"`  // the particular form, such as "type 4" or "x-cycle"
	Rating    Rating      `json:"rating,omitempty"`  // 0 if unrated
}

// String gives the step as an English sentence with its reason, such as
// "r4c2 and r4c7 can only be 3 or 8, so remove 3 from r4c5".
func (s Step) String() string {
	var effects []string
	for _, c := range s.Place {
		effects = append(effects, fmt.Sprintf("place %d in %v", c.Digit, c.Cell))
	}
	for _, c := range s.Remove {
		effects = append(effects, fmt.Sprintf("remove %d from %v", c.Digit, c.Cell))
	}
	effect := strings.Join(effects, " and ")
	switch {
	case s.Guess:
		return "as a guess, " + effect
	case s.Technique == Elimination && len(s.Place) == 1:
		return fmt.Sprintf("%v can only be %d, so %s", s.Place[0].Cell, s.Place[0].Digit, effect)
	case s.Technique == OnlyChoice && len(s.Place) == 1 && len(s.Units) == 1:
		return fmt.Sprintf("%d has only one place in %v, so %s", s.Place[0].Digit, s.Units[0], effect)
	case s.Technique == NakedTwins && len(s.Pattern) == 4:
		p := s.Pattern
		return fmt.Sprintf("%v and %v can only be %d or %d, so %s", p[0].Cell, p[2].Cell, p[0].Digit, p[1].Digit, effect)
	}
	return fmt.Sprintf("by %s, %s", s.Technique, effect)
}

// A Rating is a difficulty on Sudoku Explainer's scale, in whole tenths from 1.0 up.
type Rating float64

// String gives the rating with one decimal, as in "7.1".
func (r Rating) String() string { return strconv.FormatFloat(float64(r), 'f', 1, 64) }
