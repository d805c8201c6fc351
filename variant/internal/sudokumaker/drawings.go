package sudokumaker

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// SudokuMaker draws anywhere, and f-puzzles only at the centres, sides and corners of cells.
// What does not fit is named in a note below the grid. No drawing spoils a puzzle.

func (c *converter) leaveOut(kind string) {
	if !slices.Contains(c.unshown, kind) && len(c.unshown) < 8 {
		c.unshown = append(c.unshown, kind)
	}
}

// mostDrawn is the bytes that drawings may take. Many of them can share one long text.
const mostDrawn = fpuzzles.MaxBytes / 4

// draw adds a drawing, and reports whether there was room for it.
func (c *converter) draw(d fpuzzles.Drawing) bool {
	text, err := json.Marshal(d)
	if c.drawn += len(text); err != nil || c.drawn > mostDrawn {
		c.leaveOut("some drawings")
		return false
	}
	c.Drawings = append(c.Drawings, d)
	return true
}

func (c *converter) noteUnshown() {
	if c.unshown != nil {
		below := fpuzzles.Cells{{Row: c.size + 1, Col: (c.size - 1) / 2}, {Row: c.size + 1, Col: c.size / 2}}
		note := label("Not shown: " + strings.Join(c.unshown, ", "))
		c.Drawings = append(c.Drawings, fpuzzles.Drawing{Key: "text", Cells: slices.Compact(below), Value: note, Ink: "#000000", Size: 0.3})
	}
}

func label(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // A string always has a form.
	return quoted
}

// takeDrawing empties o into a struct, and reports whether it fits.
func takeDrawing(o *object, into any) bool {
	text, err := o.MarshalJSON()
	*o = object{}
	o.Fail(err)
	return json.Unmarshal(text, into) == nil
}

func (c *converter) passFog(o *object) {
	takeDrawing(o, new(struct{}))
	c.leaveOut("fog")
}

// around returns the one, two or four cells whose middle is a point, or nil. The grid's top left corner is at 0, 0.
func (c *converter) around(x, y float64) (cells fpuzzles.Cells) {
	for _, v := range []float64{x, y} {
		if v < -1 || v > float64(c.size+1) || 2*v != math.Round(2*v) {
			return nil
		}
	}
	for row := int(math.Ceil(y)) - 1; row <= int(math.Floor(y)); row++ {
		for col := int(math.Ceil(x)) - 1; col <= int(math.Floor(x)); col++ {
			cells = append(cells, sudoku.Cell{Row: row, Col: col})
		}
	}
	return cells
}

func (c *converter) drawLines(o *object) {
	var drawn struct {
		Lines [][]struct{ X, Y float64 }
		Style struct {
			Color     string
			Thickness float64
		}
	}
	if !takeDrawing(o, &drawn) {
		c.leaveOut("some lines")
		return
	}
	for _, points := range drawn.Lines {
		var line fpuzzles.Cells
		for _, point := range points {
			if cells := c.around(point.X, point.Y); len(cells) == 1 {
				line = append(line, cells[0])
			}
		}
		// f-puzzles measures a line in half cells.
		d := fpuzzles.Drawing{Key: "line", Lines: []fpuzzles.Cells{line}, Outline: drawn.Style.Color, Width: 2 * drawn.Style.Thickness}
		if len(line) < len(points) {
			c.leaveOut("some lines")
		} else if line != nil && !c.draw(d) {
			return
		}
	}
}

func (c *converter) drawCages(o *object) {
	var drawn struct {
		Cages []struct {
			Cells []number
			Value string
		}
		Style struct{ Cage, Text struct{ Color string } }
	}
	if !takeDrawing(o, &drawn) {
		c.leaveOut("some cages")
		return
	}
	for _, cage := range drawn.Cages {
		d := fpuzzles.Drawing{Key: "cage", Value: label(cage.Value), Outline: drawn.Style.Cage.Color, Ink: drawn.Style.Text.Color}
		if d.Cells = c.onBoard(new(object), cage.Cells); d.Cells == nil {
			c.leaveOut("some cages")
		} else if !c.draw(d) {
			return
		}
	}
}

// A look is a shape or a text that symbols share.
type look struct {
	Type, Text, Fill, Stroke           string
	Width, Height, Rx, Ry, Size, Angle float64
}

func (c *converter) drawSymbols(o *object) {
	var drawn struct {
		Params  []look
		Symbols [][]json.RawMessage // x, y, the index of the look unless it is the first, and a layer
	}
	if !takeDrawing(o, &drawn) {
		c.leaveOut("some symbols")
		return
	}
	for _, symbol := range drawn.Symbols {
		var x, y float64
		var index int
		fits := len(symbol) >= 2 && json.Unmarshal(symbol[0], &x) == nil && json.Unmarshal(symbol[1], &y) == nil &&
			(len(symbol) == 2 || json.Unmarshal(symbol[2], &index) == nil) && index >= 0 && index < len(drawn.Params)
		var d fpuzzles.Drawing
		if cells := c.around(x, y); fits && cells != nil {
			d = drawn.Params[index].at(cells)
		}
		if d.Key == "" {
			c.leaveOut("some symbols")
		} else if !c.draw(d) {
			return
		}
	}
}

// at returns the drawing of a symbol, without a Key if f-puzzles has no such shape.
func (l look) at(cells fpuzzles.Cells) fpuzzles.Drawing {
	d := fpuzzles.Drawing{Cells: cells, Fill: l.Fill, Outline: l.Stroke, Angle: l.Angle}
	switch l.Type {
	case "rectangle":
		d.Key, d.Width, d.Height = "rectangle", l.Width, l.Height
	case "ellipse":
		d.Key, d.Width, d.Height = "circle", 2*l.Rx, 2*l.Ry
	case "text":
		d = fpuzzles.Drawing{Key: "text", Cells: cells, Value: label(l.Text), Ink: l.Fill, Size: l.Size, Angle: l.Angle}
	}
	return d
}
