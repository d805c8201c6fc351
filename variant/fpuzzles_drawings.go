package variant

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// drawingKeys are the keys of f-puzzles JSON that only draw, from the back to the front.
var drawingKeys = []string{"line", "cage", "rectangle", "circle", "text"}

// A drawing is an entry under one of the drawingKeys. Lengths are in cells.
type drawing struct {
	Lines   []fpuzzles.Cells `json:"lines,omitempty"`
	Cells   fpuzzles.Cells   `json:"cells,omitempty"`
	Value   json.RawMessage  `json:"value,omitempty"`
	Fill    string           `json:"baseC,omitempty"`
	Outline string           `json:"outlineC,omitempty"`
	Ink     string           `json:"fontC,omitempty"`
	Width   float64          `json:"width,omitempty"`
	Height  float64          `json:"height,omitempty"`
	Size    float64          `json:"size,omitempty"`
	Angle   float64          `json:"angle,omitempty"`

	// The scripts that add rules to f-puzzles draw each one a second time, for
	// programs without the script, and mark the copy in one of these ways.
	CopyOf     string `json:"fromConstraint,omitempty"`
	NewCopy    bool   `json:"isNewConstraint,omitempty"`
	LLCopy     bool   `json:"isLLConstraint,omitempty"`
	RangskCopy bool   `json:"fromRangskSolver,omitempty"`
}

func (d drawing) label() string {
	var label string
	if json.Unmarshal(d.Value, &label) != nil {
		return string(d.Value)
	}
	return label
}

// places names the lines or the cells that d stands on.
func (d drawing) places() []string {
	var places []string
	for _, cells := range append(d.Lines, d.Cells) {
		if len(cells) > 0 {
			places = append(places, fmt.Sprint(cells))
		}
	}
	return places
}

// decodeDrawings keeps the drawings that may show something which the rules do not.
func (p *Puzzle) decodeDrawings(o *fpuzzles.Object) {
	ruled := map[string]bool{}
	for _, copies := range p.ruleCopies() {
		for _, d := range copies {
			ruled[d.places()[0]] = true
		}
	}
	var kept fpuzzles.Object
	for _, key := range drawingKeys {
		var all, own []drawing
		o.Take(key, &all)
		for _, d := range all {
			isCopy := d.CopyOf != "" || d.NewCopy || d.LLCopy || d.RangskCopy
			for _, place := range d.places() {
				isCopy = isCopy && ruled[place]
			}
			name, _, named := strings.Cut(d.label(), ":")
			isNote := key == "cage" && named && (name == "solution" || strings.HasPrefix(name, "msg"))
			if !isCopy && !isNote {
				own = append(own, d)
			}
		}
		if own != nil {
			kept = kept.Put(key, own)
		}
	}
	if kept.Len() > 0 {
		p.Drawings, _ = kept.MarshalJSON()
	}
}

// drawings returns p.Drawings by key.
func (p Puzzle) drawings() (map[string][]drawing, error) {
	var o fpuzzles.Object
	if len(p.Drawings) > 0 && string(p.Drawings) != "null" {
		o.Fail(json.Unmarshal(p.Drawings, &o))
	}
	byKey := map[string][]drawing{}
	for _, key := range drawingKeys {
		var list []drawing
		o.Take(key, &list)
		byKey[key] = list
	}
	if err := o.Close("key"); err != nil {
		return nil, fmt.Errorf("drawings: %w", err)
	}
	return byKey, nil
}

func (p Puzzle) encodeDrawings(o fpuzzles.Object) fpuzzles.Object {
	own, err := p.drawings()
	o.Fail(err)
	copies := p.ruleCopies()
	for _, key := range drawingKeys {
		if all := slices.Concat(own[key], copies[key]); len(all) > 0 {
			o = o.Put(key, all)
		}
	}
	return o
}

// ruleCopies draws, by key, the rules that f-puzzles itself would not show.
func (p Puzzle) ruleCopies() map[string][]drawing {
	copies := map[string][]drawing{}
	line := func(name, colour string, cells fpuzzles.Cells) {
		if len(cells) > 0 {
			copies["line"] = append(copies["line"], drawing{Lines: []fpuzzles.Cells{cells}, Outline: colour, Width: 0.3, CopyOf: name})
		}
	}
	clue := func(name, frame string, at sudoku.Cell, n int) {
		d := drawing{Cells: fpuzzles.Cells{at}, Ink: "#000000", CopyOf: name}
		around, number := d, d
		around.Value, around.Size = json.RawMessage(strconv.Quote(frame)), 1.2
		number.Value, number.Size = json.RawMessage(strconv.Quote(strconv.Itoa(n))), 0.7
		copies["text"] = append(copies["text"], around, number)
	}
	for _, rule := range plainRules(p.Rules) {
		switch r := rule.(type) {
		case Whisper:
			line("Whispers", "#67F067", r.Cells)
		case Renban:
			line("Renban", "#F067F0", r.Cells)
		case RegionSumLine:
			line("Region Sum Line", "#2ECBFF", r.Cells)
		case EntropicLine:
			line("Entropic Line", "#FFCCAA", r.Cells)
		case XSum:
			clue("X Sum", "◯", r.At, r.Sum)
		case Skyscraper:
			clue("Skyscraper", "▯", r.At, r.Visible)
		}
	}
	return copies
}
