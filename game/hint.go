package game

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// A Hint is one step towards the next digit, to be shown in three stages: the nudge, the
// reason, and the effect, which [Game.Follow] carries out. It survives a round trip through JSON.
type Hint struct {
	_ [0]func()

	// Nudge says what to look for, and Reason why the effect holds. Each is one line of plain text
	// in the puzzle's Symbols, without a capital or a full stop. Their wording may change.
	Nudge  string `json:"nudge"`
	Reason string `json:"reason"`

	Look  []sudoku.Cell `json:"look,omitempty"` // to highlight with the nudge; none if that would give the answer away
	Cells []sudoku.Cell `json:"cells"`          // to highlight with the reason: all that it rests on or acts on
	Left  int           `json:"left"`           // steps to the next digit, with this one; each mistake to mend is a step

	// The effect:
	Erase     []sudoku.Cell      `json:"erase,omitempty"`     // a wrong entry goes
	Refill    []sudoku.Cell      `json:"refill,omitempty"`    // marks that leave out the right digit are filled in again
	FillMarks bool               `json:"fillMarks,omitempty"` // the reason is about marks, so [Game.FillMarks] comes first
	Remove    []sudoku.Candidate `json:"remove,omitempty"`
	Place     []sudoku.Candidate `json:"place,omitempty"`

	// What a picture needs. A game that [IsClassic] has Step, for [sudoku.WriteSVG], and any other
	// has VariantStep, for [variant.WriteSVG]. Candidates, by row and column, are those that the step
	// rests on: set them on a board of [Game.Grid]. A hint that mends a mistake has none of the
	// three, and one that gives a digit for want of a step has only Candidates.
	Step        *sudoku.Step  `json:"step,omitempty"`
	VariantStep *variant.Step `json:"variantStep,omitempty"`
	Candidates  [][][]uint8   `json:"candidates,omitempty"`

	// Key ties the effect to the position, so that Follow can tell a hint that no longer applies.
	Key string `json:"key"`
}

// Hint returns the next step, which stays the same until the position changes. It mends mistakes
// first: wrong entries, and then marks that leave out the right digit. It plans the way to the
// next digit and keeps to that plan while the player does, whether by [Game.Follow] or by
// hand, so that Left counts down to 1. Following hints finishes any game.
//
// The hardest steps take seconds to find, and other calls do not wait for that. If there is no
// step, or ctx's deadline passes during the search, the hint gives a digit from the solution
// and says so. A context that is cancelled, or had ended before the call, gives its error.
// A solved game has no hint, which is an error too.
func (g *Game) Hint(ctx context.Context) (Hint, error) {
	p := g.position()
	if err := ctx.Err(); err != nil {
		return Hint{}, err
	}
	if p.size == 0 || p.solved() {
		return Hint{}, errors.New("no cell is left to fill")
	}
	mends, mended := p.mends()
	steps, err := mended.stepsLeft(ctx)
	if err != nil {
		return Hint{}, err
	}
	hints := slices.Concat(mends, steps)
	h, err := hints[0].clone()
	h.Left, h.Key = len(hints), p.key(h)
	return h, err
}

// mends returns a hint for each mistake, and the position once they are all followed.
func (p position) mends() (hints []Hint, mended position) {
	d := p.draft()
	for _, c := range p.wrongEntries() {
		d.next[p.index(c)].Entry = 0
		hints = append(hints, Hint{
			Nudge: "an entry is wrong", Reason: "the entry in " + c.String() + " is wrong, so erase it",
			Cells: []sudoku.Cell{c}, Erase: []sudoku.Cell{c},
		})
	}
	d = d.finish().draft()
	for _, c := range d.wrongMarks() {
		d.next[p.index(c)] = square{Marks: p.allDigits()}
		hints = append(hints, Hint{
			Nudge: "a cell's marks leave out its digit", Reason: "the marks in " + c.String() + " leave out its digit, so fill them in again",
			Cells: []sudoku.Cell{c}, Refill: []sudoku.Cell{c},
		})
	}
	return hints, d.finish()
}

// clone goes by way of JSON, as steps can nest to any depth.
func (h Hint) clone() (clone Hint, err error) {
	data, err := json.Marshal(h)
	if err == nil {
		err = json.Unmarshal(data, &clone)
	}
	return clone, err
}

func (p position) key(h Hint) string {
	hash := fnv.New64a()
	fmt.Fprint(hash, string(p.clues), string(p.solution), p.squares, h.Erase, h.Refill, h.FillMarks, h.Remove, h.Place)
	return fmt.Sprintf("%016x", hash.Sum64())
}

// Follow carries out a hint's effect, as one move. It refuses a hint for another puzzle or
// position, or one whose effect was altered. The game may have been saved and opened in between.
func (g *Game) Follow(h Hint) error {
	return g.play(func(d draft) error {
		if h.Key != d.key(h) || !d.canTake(h) {
			return errors.New("the hint is not for this position")
		}
		for _, c := range h.Erase {
			d.next[d.index(c)].Entry = 0
		}
		for _, c := range h.Refill {
			d.next[d.index(c)] = square{Marks: d.allDigits()}
		}
		if h.FillMarks {
			d.fillMarks()
		}
		for _, c := range h.Remove {
			d.next[d.index(c.Cell)].strike(only(c.Digit))
		}
		for _, c := range h.Place {
			d.next[d.index(c.Cell)].Entry = c.Digit
		}
		return nil
	})
}

// canTake reports whether h acts only where a player may. A key is no proof of that, as anyone can work one out.
func (d draft) canTake(h Hint) bool {
	effects := slices.Concat(h.Remove, h.Place)
	for _, c := range slices.Concat(h.Erase, h.Refill) {
		effects = append(effects, sudoku.Candidate{Cell: c, Digit: 1})
	}
	return !slices.ContainsFunc(effects, func(c sudoku.Candidate) bool {
		_, err := d.writable(c.Cell, c.Digit)
		return err != nil
	})
}
