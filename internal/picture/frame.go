package picture

import (
	"cmp"
	"html"

	"github.com/sudoku/sudoku/internal/text"
)

// FrameWidth is the width of what stands in a [Frame].
const FrameWidth = gridSize

// The colours that every picture shares.
const (
	Paper    = paper
	Ink      = ink
	Pencil   = pencilInk
	Ruling   = ruleInk
	EntryInk = entryInk

	UnitTint    = unitTint
	CellTint    = cellTint
	PatternInk  = patternInk
	RemovedInk  = removedInk
	RemovedTint = removedTint
	PlacedInk   = placedInk
	PlacedTint  = placedTint
	BlockerInk  = blockerInk
	BlockerTint = blockerTint
)

// Escape returns any text as one line of XML character data.
func Escape(s string) string { return html.EscapeString(text.OneLine(s)) }

// TextWidth estimates, on the high side, how wide s is in a font of the given size.
func TextWidth(s string, font int) int { return textWidth(s) * font / 100 }

// Frame returns an image, so many pixels wide, of another package's elements under a
// title. They lie between the origin and the point at FrameWidth and height.
func Frame(title string, elements []byte, height, pixels int) []byte {
	title = text.OneLine(title)
	lines := wrapTitle(title)
	top := edge + titleHeight(lines)
	width, height := edge+FrameWidth+edge, top+height+edge

	var c canvas
	c.linef(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="%d %d %d %d" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" text-anchor="middle">`, pixels, height*pixels/width, -edge, -top, width, height)
	c.linef(`<title>%s</title>`, html.EscapeString(cmp.Or(title, "Sudoku")))
	c.linef(`<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s"/>`, -edge, -top, width, height, edge, paper)
	c.title(lines, -top)
	c.Write(elements)
	c.linef(`</svg>`)
	return c.Bytes()
}
