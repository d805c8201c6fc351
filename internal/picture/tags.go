package picture

import (
	"fmt"
	"io"
)

// A Tagger names the parts of a picture for a page's script, if it is true. Its methods
// that take a function always call it, and it must draw on w.
type Tagger bool

// Grid adds an unseen square over the cells, which start at the origin.
func (t Tagger) Grid(w io.Writer, side int) {
	if t {
		fmt.Fprintf(w, `<rect data-part="grid" width="%d" height="%[1]d" fill="none"/>`+"\n", side)
	}
}

// Mark draws a pencil mark.
func (t Tagger) Mark(w io.Writer, digit int, draw func()) {
	t.group(w, fmt.Sprintf(`data-part="mark" data-digit="%d"`, digit), draw)
}

// Key draws an item of the key.
func (t Tagger) Key(w io.Writer, draw func()) { t.group(w, `data-part="key"`, draw) }

// Labels draws the names of the rows and columns.
func (t Tagger) Labels(w io.Writer, draw func()) { t.group(w, `data-part="labels"`, draw) }

func (t Tagger) group(w io.Writer, attributes string, draw func()) {
	if t {
		fmt.Fprintf(w, "<g %s>\n", attributes)
		defer fmt.Fprintln(w, "</g>")
	}
	draw()
}
