package scan

import (
	"bytes"
	"strings"
)

// A plainLayout is a short cut through a table, for the lines that large data
// sets consist of: like the one before, with plain digits and dots in the puzzle
// column, and too little beside them to be another grid.
type plainLayout struct {
	used             bool
	known            bool
	mayBeBare        bool // a line of just the puzzle has this layout too
	delimiter        byte
	puzzle, solution int // how many delimiters come before each; -1 if there is no solution
	removals         int // likewise for a column that may list removed candidates
	cells            int // the characters of its grids
	header           *header
}

// plainLayoutOf returns the layout of a line that the table has just read as r.
func (t *table) plainLayoutOf(sh *shape, r *Record) plainLayout {
	p := plainLayout{delimiter: sh.delimiter, puzzle: -1, solution: -1, removals: -1, cells: 81, header: r.header}
	for i := range sh.grids {
		g := &sh.grids[i]
		if before := strings.Count(sh.text[:g.at], string(rune(p.delimiter))); &g.Record == r.Solution {
			p.solution, p.cells = before, 2*81
		} else if g.index == t.column && g.Grid == r.Grid {
			p.puzzle = before
		}
	}
	if p.delimiter == ':' && !t.numbered {
		p.removals = p.puzzle + 1
	}
	p.mayBeBare = p.puzzle == 0 && p.solution < 0 && (p.header == nil || len(p.header.names) == 1)
	wantsSolution := r.Solution != nil || r.header.decides() && r.header.solution >= 0
	hasColumns := p.puzzle >= 0 && (p.solution >= 0 || !wantsSolution)
	isOrdinary := r.Fault == nil && r.size == 9 && r.role == noRole && !unplainStart[sh.text[0]]
	p.known = hasColumns && isOrdinary
	return p
}

// unplain is what gives the text beside a grid a meaning that takes the stages to find.
var unplain, unplainStart = charsOf("\"'[{(\r\n"), charsOf("#/%:< \t")

// read fills in the puzzle and solution of a line that has this layout, and nothing for a guest.
func (p *plainLayout) read(text []byte, r, solution *Record, guest Guest) bool {
	if len(text) < 81 || unplainStart[text[0]] {
		return false
	}
	if len(text) == 81 {
		return p.mayBeBare && ReadPlain(&r.Grid, (*[81]byte)(text))
	}
	cells, others, afterGrid := 0, 0, 0
	isGuests := func(end int) bool { return end > afterGrid+1 && guest != nil && guest.Suspects(text[afterGrid:end]) }
	for at, column := 0, 0; at <= len(text); at, column = at+1, column+1 {
		switch column {
		case p.puzzle, p.solution:
			into := r
			if column == p.solution {
				into = solution
			}
			if !p.readGrid(text[at:], &into.Grid) || column == p.solution && hasBlank(text[at:at+81]) || isGuests(at) {
				return false
			}
			at, afterGrid, cells = at+81, at+81, cells+81
		default:
			for others++; at < len(text) && text[at] != p.delimiter; at++ {
				if unplain[text[at]] || column == p.removals && digits[text[at]] {
					return false
				} else if !isWordLetter(text[at]) {
					others++
				}
			}
		}
	}
	return cells == p.cells && others < minGridText && (p.solution < 0 || r.Grid != solution.Grid) && !isGuests(len(text))
}

// readGrid reads a column of exactly 81 cells at the start of text.
func (p *plainLayout) readGrid(text []byte, g *Grid) bool {
	endsThere := len(text) == 81 || len(text) > 81 && text[81] == p.delimiter
	return endsThere && ReadPlain(g, (*[81]byte)(text))
}

func hasBlank(cells []byte) bool {
	return bytes.IndexByte(cells, '0') >= 0 || bytes.IndexByte(cells, '.') >= 0
}
