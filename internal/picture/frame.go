package picture

import (
	"cmp"
	"html"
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
)

// Escape returns any text as one line of XML character data.
func Escape(text string) string { return html.EscapeString(cleanText(text)) }

// TextWidth estimates, on the high side, how wide text is in a font of the given size.
func TextWidth(text string, font int) int { return textWidth(text) * font / 100 }

// Frame returns an image, so many pixels wide, of another package's elements under a
// title. They lie between the origin and the point at FrameWidth and height.
func Frame(title string, elements []byte, height, pixels int) []byte {
	title = cleanText(title)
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
