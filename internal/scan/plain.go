package scan

import (
	"bytes"
	"strings"

	"github.com/sudoku/sudoku/internal/kernel"
)

// ReadPlain reads exactly 81 digits and dots into g. If it reports false, g holds rubbish.
func ReadPlain(g *Grid, text *[81]byte) bool { return kernel.ReadText(g, text) }

// A plainLayout is a short cut through a table, for the lines that large data
// sets consist of: like the one before, with plain digits and dots in the puzzle
// column, and too little beside them to be another grid.
type plainLayout struct {
	used             bool
	known            bool
	delimiter        byte
	puzzle, solution int // how many delimiters come before each; -1 if there is no solution
	header           *header
}

func plainLayoutOf(sh *shape, r *Record) plainLayout {
	p := plainLayout{delimiter: sh.delimiter, puzzle: -1, solution: -1, header: r.header}
	for i := range sh.grids {
		g := &sh.grids[i]
		if before := strings.Count(sh.text[:g.at], string(rune(p.delimiter))); &g.Record == r.Solution {
			p.solution = before
		} else if g.Grid == r.Grid && p.puzzle < 0 {
			p.puzzle = before
		}
	}
	unread := p.solution < 0 && (r.Solution != nil || r.header.decides() && r.header.solution >= 0)
	p.known = r.Fault == nil && r.size == 9 && r.role == noRole && p.puzzle >= 0 && !unread && !unplainStart[sh.text[0]]
	return p
}

// unplain is what gives the text beside a grid a meaning that takes the stages to find.
var unplain, unplainStart = charsOf("\"'[{(\r\n"), charsOf("#/%:< \t")

// read fills in the puzzle and solution of a line that has this layout.
func (p *plainLayout) read(text []byte, r, solution *Record) bool {
	if len(text) < 81 || unplainStart[text[0]] {
		return false
	}
	if len(text) == 81 {
		return p.puzzle == 0 && p.solution < 0 && ReadPlain(&r.Grid, (*[81]byte)(text))
	}
	grids, others := 0, 0
	for at, column := 0, 0; at <= len(text); at, column = at+1, column+1 {
		if column != p.puzzle && column != p.solution {
			for ; at < len(text) && text[at] != p.delimiter; at++ {
				if unplain[text[at]] {
					return false
				} else if !isLetter(text[at]) || cellSymbols[text[at]] {
					others++
				}
			}
			others++
			continue
		}
		into := r
		if column == p.solution {
			into = solution
		}
		if len(text)-at < 81 || len(text)-at > 81 && text[at+81] != p.delimiter || !ReadPlain(&into.Grid, (*[81]byte)(text[at:])) {
			return false
		}
		if into == solution && (bytes.IndexByte(text[at:at+81], '0') >= 0 || bytes.IndexByte(text[at:at+81], '.') >= 0) {
			return false
		}
		at, grids = at+81, grids+1
	}
	return others < minGridText && (grids == 2 && r.Grid != solution.Grid || grids == 1 && p.solution < 0)
}
