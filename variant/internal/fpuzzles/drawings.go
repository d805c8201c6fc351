package fpuzzles

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sudoku/sudoku"
)

// drawingKeys are the keys that only draw, from the back to the front.
var drawingKeys = []string{"line", "cage", "rectangle", "circle", "text"}

// A Drawing is an entry that only draws. Lengths are in cells.
type Drawing struct {
	Key string `json:"-"` // "line", "cage", "rectangle", "circle" or "text"

	Lines   []Cells         `json:"lines,omitempty"`
	Cells   Cells           `json:"cells,omitempty"`
	Value   json.RawMessage `json:"value,omitempty"`
	Fill    string          `json:"baseC,omitempty"`
	Outline string          `json:"outlineC,omitempty"`
	Ink     string          `json:"fontC,omitempty"`
	Width   float64         `json:"width,omitempty"`
	Height  float64         `json:"height,omitempty"`
	Size    float64         `json:"size,omitempty"`
	Angle   float64         `json:"angle,omitempty"`

	// The scripts that add rules to f-puzzles draw each one a second time, for
	// programs without the script, and mark the copy in one of these ways.
	CopyOf     string `json:"fromConstraint,omitempty"`
	NewCopy    bool   `json:"isNewConstraint,omitempty"`
	LLCopy     bool   `json:"isLLConstraint,omitempty"`
	RangskCopy bool   `json:"fromRangskSolver,omitempty"`
}

// LineCopy draws the line of the named rule.
func LineCopy(name, colour string, cells []sudoku.Cell) Drawing {
	return Drawing{Key: "line", Lines: []Cells{cells}, Outline: colour, Width: 0.3, CopyOf: name}
}

// TextCopy writes a text of the named rule in the middle of the cells.
func TextCopy(name, text string, size float64, cells ...sudoku.Cell) Drawing {
	return Drawing{Key: "text", Cells: cells, Value: json.RawMessage(strconv.Quote(text)), Ink: "#000000", Size: size, CopyOf: name}
}

// Aid is the name of the copies that no script writes. They show a player what SudokuPad
// would leave out, such as the gap of a whisper.
const Aid = "Rule Aid"

// TextAid writes a text in the middle of the cells, as large as fits in a width, up to a size.
func TextAid(text string, size float64, width int, cells ...sudoku.Cell) Drawing {
	const lettersPerCell = 3.3 // at size 1
	fits := lettersPerCell * float64(width) / float64(utf8.RuneCountInString(text))
	return TextCopy(Aid, text, min(size, math.Floor(100*fits)/100), cells...)
}

// Label returns the text that d shows.
func (d Drawing) Label() string {
	var label string
	if json.Unmarshal(d.Value, &label) != nil {
		return string(d.Value)
	}
	return label
}

// isNote reports whether d is a cage that SudokuPad takes for a message or the solution.
func (d Drawing) isNote() bool {
	name, _, named := strings.Cut(d.Label(), ":")
	return d.Key == "cage" && named && (name == "solution" || strings.HasPrefix(name, "msg"))
}

// A place is a line, or a list of cells. An [Aid] is a copy only where an Aid belongs, and
// no other drawing is one just for standing there.
type place struct {
	cells string
	isAid bool
}

func (d Drawing) places() (places []place) {
	for _, cells := range append(d.Lines, d.Cells) {
		if len(cells) > 0 {
			places = append(places, place{fmt.Sprint(cells), d.CopyOf == Aid})
		}
	}
	return places
}

// WithoutCopies deletes the drawings that are marked as copies of rules, and stand where
// the given copies of the puzzle's rules do. The others may show what the rules do not say.
func WithoutCopies(drawings, copies []Drawing) []Drawing {
	ruled, caged := map[place]bool{}, map[sudoku.Cell]bool{}
	for _, d := range copies {
		for _, at := range d.places() {
			ruled[at] = true
		}
		if d.Key == "cage" {
			caged[d.Cells[0]] = true
		}
	}
	return slices.DeleteFunc(drawings, func(d Drawing) bool {
		marked := d.CopyOf != "" || d.NewCopy || d.LLCopy || d.RangskCopy
		// A script draws one cage round all the indexers of a kind.
		gathers := d.Key == "cage" && d.Lines == nil && !slices.ContainsFunc(d.Cells, func(c sudoku.Cell) bool { return !caged[c] })
		return marked && (gathers || !slices.ContainsFunc(d.places(), func(at place) bool { return !ruled[at] }))
	})
}

// DecodeDrawings reads an object that has only drawings, and lists them from the back to the front.
func DecodeDrawings(data json.RawMessage) ([]Drawing, error) {
	var o Object
	if len(data) > 0 && string(data) != "null" {
		o.Fail(json.Unmarshal(data, &o))
	}
	drawings := takeDrawings(&o)
	if err := o.Close("key"); err != nil {
		return nil, fmt.Errorf("drawings: %w", err)
	}
	return drawings, nil
}

// EncodeDrawings is the reverse of [DecodeDrawings]. It returns nil if there are none.
func EncodeDrawings(drawings []Drawing) (json.RawMessage, error) {
	if len(drawings) == 0 {
		return nil, nil
	}
	return putDrawings(Object{}, drawings).MarshalJSON()
}

func takeDrawings(o *Object) (drawings []Drawing) {
	for _, key := range drawingKeys {
		var list []Drawing
		o.Take(key, &list)
		for _, d := range list {
			d.Key = key
			drawings = append(drawings, d)
		}
	}
	return drawings
}

func putDrawings(o Object, drawings []Drawing) Object {
	for _, key := range drawingKeys {
		if list := slices.DeleteFunc(slices.Clone(drawings), func(d Drawing) bool { return d.Key != key }); len(list) > 0 {
			o = o.Put(key, list)
		}
	}
	return o
}
