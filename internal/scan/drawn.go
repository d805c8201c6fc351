package scan

import (
	"bytes"
	"slices"
)

// barsOf returns the characters that serve as upright lines in text, if any do.
func barsOf(text []byte) string {
	switch {
	case bytes.Count(text, []byte(":")) >= 6:
		return "|:"
	case bytes.Count(text, []byte("!")) >= 2:
		return "|!"
	case bytes.IndexByte(text, '|') >= 0:
		return "|"
	}
	return ""
}

// cutDrawn divides a row that has bars between its cells or between its boxes.
func (sp *splitter) cutDrawn(text []byte, within field, bars string) cut {
	sp.spare = sp.spare[:0]
	from := within.from
	for at := from; at <= within.to && len(sp.spare) < maxFields; at++ {
		if at == within.to || isOneOf(text[at], bars) {
			sp.spare, from = append(sp.spare, field{from, at}), at+1
		}
	}
	panes := sp.spare
	sp.fields = words(sp.fields[:0], text, within, " \t\"[]"+bars)
	if len(panes) >= 9 && !slices.ContainsFunc(panes, func(f field) bool { return holdsCells(text, f) }) {
		sp.fields = append(sp.fields[:0], cellPanes(text, panes)...)
		return cut{fields: sp.fields, delimited: true}
	}
	boxes, closed := boxPanes(text, panes)
	if len(boxes) != 3 {
		return cut{fields: sp.fields}
	}
	if len(sp.fields) < 9 && consistsOf(within.in(text), spacedSymbols+bars) {
		if fields, ok := spacedBoxes(text, boxes, closed); ok {
			_, _, count := filled(fields)
			return cut{fields: fields, pitch: boxes[1].len(), spaces: count < 9}
		}
	}
	return cut{fields: sp.fields, pitch: boxes[1].len()}
}

// holdsCells reports whether several cells share the pane.
func holdsCells(text []byte, pane field) bool {
	content := pane.trim(text).in(text)
	first, _, several := bytes.Cut(content, []byte(" "))
	return several && isCell(first)
}

// cellPanes takes the frame and any doubled bars off a row with a pane for each cell.
func cellPanes(text []byte, panes []field) []field {
	if n := len(panes); n >= 11 && panes[0].trim(text).len() == 0 && panes[n-1].trim(text).len() == 0 {
		panes = panes[1 : n-1]
	}
	if _, _, count := filled(panes); count >= 9 && len(panes) > 10 {
		panes = slices.DeleteFunc(panes, func(f field) bool { return f.len() == 0 })
	}
	for i, f := range panes {
		if f = f.trim(text); f.len() >= 2 && text[f.from] == '"' && text[f.to-1] == '"' {
			f = field{f.from + 1, f.to - 1}.trim(text)
		}
		panes[i] = f
	}
	return panes
}

// boxPanes takes the frame off a row with a pane for each box, and reports whether there was one.
func boxPanes(text []byte, panes []field) (boxes []field, closed bool) {
	if len(panes) == 5 && panes[0].trim(text).len() == 0 && panes[4].trim(text).len() == 0 {
		return panes[1:4], true
	}
	return panes, false
}

// spacedBoxes reads three boxes whose blanks are spaces. The middle box, which
// has a bar on both sides, shows where the cells stand.
func spacedBoxes(text []byte, boxes []field, closed bool) ([]field, bool) {
	var pitch, offset int
	width := boxes[1].len()
	switch width {
	case 3:
		pitch, offset = 1, 0
	case 5, 6:
		pitch, offset = 2, 0
	case 7:
		pitch, offset = 2, 1
	case 9:
		pitch, offset = 3, 1
	default:
		return nil, false
	}
	missing := width - boxes[0].len() // A row without a frame may lack the first margin.
	if missing != 0 && (closed || missing != offset) || closed && boxes[2].len() != width {
		return nil, false
	}
	fields, ok := byPosition(nil, text, boxes[0], 3, pitch, offset-missing)
	for _, box := range boxes[1:] {
		if ok {
			fields, ok = byPosition(fields, text, box, 3, pitch, offset)
		}
	}
	return fields, ok
}
