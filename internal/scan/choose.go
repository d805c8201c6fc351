package scan

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/text"
)

// This file is the part of the table that finds the puzzle and the solution among the columns of a line.

// readNamed goes by the header.
func (t *table) readNamed(sh *shape) Record {
	h := t.header
	extra := len(sh.fields) - len(h.names)
	if h.isSpread() {
		return h.readSpread(sh)
	}
	if len(h.puzzles) > 0 && h.solution < 0 && extra == 80 { // one name for 81 fields
		return fillFlat(sh.cells(sh.fields[h.puzzles[0]:][:81]))
	}
	gridAt := func(column int) int {
		return slices.IndexFunc(sh.grids, func(g found) bool { return g.index == column })
	}
	// R leaves the name of its first column out, and a comma in a name shifts what follows.
	shift := 0
	if extra > 0 && gridAt(h.first) < 0 && gridAt(h.first+extra) >= 0 {
		shift = extra
	}
	solution := h.solution
	if solution >= 0 {
		solution += shift
	}
	for _, column := range h.puzzles {
		if i := gridAt(column + shift); i >= 0 {
			return t.choose(sh, i, solution)
		}
	}
	// No column has the puzzle's name, or that one holds an id. The first line settles where the puzzle is.
	if i := slices.IndexFunc(sh.grids, func(g found) bool { return g.index != h.solution }); i >= 0 && t.mayBePuzzle(sh, &sh.grids[i]) {
		return t.choose(sh, i, h.solution)
	}
	if len(h.puzzles) == 0 && !t.paired { // a table of solutions alone
		return t.choose(sh, 0, -1)
	}
	r := t.badLine(sh)
	if i := gridAt(h.solution); i >= 0 {
		r.Solution = &sh.grids[i].Record
	}
	return r
}

// mayBePuzzle reports whether g can be the puzzle, though the header does not name its column so.
func (t *table) mayBePuzzle(sh *shape, g *found) bool {
	switch {
	case len(t.header.puzzles) == 0:
		return true
	case t.proven:
		return g.index == t.column
	}
	return !g.isFull() && isID(sh.fields, t.header.puzzles[0])
}

func isID(fields []field, column int) bool {
	return column < len(fields) && !fields[column].isEmpty() && !isMissing(fields[column].text)
}

// readSpread takes the cells from the columns that have their names.
func (h *header) readSpread(sh *shape) Record {
	fields, width := sh.fields, len(h.names)
	if len(fields) == width+1 && !fields[width].isEmpty() && (h.delimiter == ' ' || fields[0].at > 0) {
		fields = fields[1:] // R's row name
	}
	// A separator too many or too few may stand anywhere among empty fields.
	_, end, written := filled(fields)
	isOnlyPadded := written == end && (end == width || end == width-1) && len(fields) > slices.Max(slices.Concat(h.cells, h.solutionCells))
	if len(fields) != width && !isOnlyPadded {
		return faultf(sh.number, 1, "%s, but the header has %d", text.Plural(len(fields), "field"), width)
	}
	read := func(columns []int) *Record {
		cells := make([]cell, len(columns))
		for i, c := range columns {
			cells[i] = sh.cell(fields[c])
		}
		r := fillFlat(cells)
		return &r
	}
	r := read(h.cells)
	if h.solutionCells != nil {
		if r.Solution = read(h.solutionCells); r.isFull() && r.Solution.isOpen() {
			r, r.Solution.Solution, r.Solution = r.Solution, r, nil
		}
	}
	return *r
}

// choose makes a record of the grids in a line. The puzzle is the one with the given index, or
// else the first that is not full. Every other must be its solution, or on the way there.
func (t *table) choose(sh *shape, puzzle, solutionColumn int) Record {
	grids, named := sh.grids, puzzle >= 0
	if len(grids) == 0 {
		return t.badLine(sh)
	}
	// Whatever a header says, a full grid is the solution of an open one. That may be the header of a file that this one was joined to.
	if puzzle = max(puzzle, 0); puzzle < 2 && len(grids) > 1 {
		own, other := &grids[puzzle], &grids[1-puzzle]
		if own.Fault == nil && own.isFull() && other.isOpen() {
			puzzle, solutionColumn = 1-puzzle, own.index
		}
	}
	r := grids[puzzle].Record
	t.column = grids[puzzle].index
	for i := range grids {
		if i == puzzle || r.Fault != nil {
			continue
		}
		other := &grids[i]
		follows := other.follows(&r)
		inColumn := other.index == solutionColumn && (follows || !runsOn(sh, other, t.header))
		isLater := follows && (named || other.holes() < r.holes() || other.isFull() && r.holes() > 0)
		isSpoilt := len(grids) == 2 && other.size == 0 && isSpoiltSolution(sh, other)
		switch {
		case named && !inColumn && other.isMask():
		case !inColumn && !isLater && !isSpoilt:
			return faultf(sh.number, other.at+1, "a second puzzle starts here, want one a line")
		case r.Solution != nil:
		case inColumn, solutionColumn < 0 && (!named || other.isFull()):
			r.Solution = &other.Record
		}
	}
	if r.Solution == nil && solutionColumn >= 0 && isID(sh.fields, solutionColumn) {
		bad := sh.notAGrid(sh.fields[solutionColumn])
		r.Solution = &bad
	}
	return t.inContext(r, sh, &grids[puzzle], named)
}

// runsOn reports whether the line has more fields than its header, or g twice its cells, as when a line end is lost.
func runsOn(sh *shape, g *found, h *header) bool {
	isDoubled := g.size == 0 && len(sh.fields[g.index].text) >= 2*81-2
	return isDoubled || h != nil && len(sh.fields) > len(h.names)
}

var hodokuPattern = regexp.MustCompile(`^\s*"?:[^:]*:[^:]*:`)

// inContext applies what the rest of the line says about the grid g: a label, removed candidates, or that its puzzle is lost.
func (t *table) inContext(r Record, sh *shape, g *found, named bool) Record {
	before := sh.text[:g.at]
	if label := strings.TrimRight(before, " \t\"'"); strings.HasSuffix(label, ":") || strings.HasSuffix(label, "=") {
		r.role = roleOf(label)
	}
	if r.Fault != nil {
		return r
	}
	if !named && len(sh.grids) == 1 && r.holes() == 0 && r.role == noRole {
		followsVoid := g.index > 0 && isVoid(sh.fields[g.index-1])
		isInSolutionColumn := g.index > 0 || t.reversed && len(sh.fields) > 1
		followsPairs := t.active && t.paired && isInSolutionColumn && (followsVoid || !t.afterBlank)
		if followsPairs || cellSymbols.count(before) > 81-9 {
			return faultf(sh.number, 1, lostPuzzle)
		}
		if followsVoid && t.lone < mostLone {
			r.doubt = maybeSolution
		}
	}
	if r.size != 9 {
		return r
	}
	if strings.Contains(before, ":") && hodokuPattern.MatchString(before) {
		fields, _ := sh.whole().from(g.at).split(':')
		if len(fields) < 3 {
			return faultf(sh.number, len(sh.text)+1, "the line ends before its list of removed candidates does")
		}
		r.strikeOut(sh.line, fields[1])
	} else if next := g.index + 1; sh.delimiter == ':' && !named && next < len(sh.fields) && t.listsRemovals(&r, sh.fields[next]) {
		r.strikeOut(sh.line, sh.fields[next])
	}
	return r
}

// isVoid reports whether a field could be what is left of a puzzle, and is no id.
func isVoid(f field) bool {
	isPiece := cellSymbols.spans(f.text) && (len(f.text) > 2*9 || strings.Contains(f.text, ".."))
	return f.isEmpty() || isMissing(f.text) || isSpreadsheetError(f.text) || isPiece
}

// listsRemovals reports whether the field after a puzzle and a colon is its removed candidates,
// as in CELLS:425 426. One such number could also be an id, or the number of solutions.
func (t *table) listsRemovals(r *Record, f field) bool {
	words := f.words(spaces)
	if len(words) == 0 || !digits[f.text[0]] || len(words[0].text) >= minGridText {
		return false
	}
	first := words[0].text
	areNumbers := digits.count(f.text)+spaces.count(f.text) == len(f.text)
	isList := !t.numbered && areNumbers && len(first) == 3 && clueDigits.spans(first)
	if isList && len(words) == 1 {
		n, _ := strconv.Atoi(first)
		solutions, _ := kernel.Count(context.Background(), &r.Grid, n+1) // It fails only if its context ends.
		isList = r.Grid[first[1]-'1'][first[2]-'1'] == 0 && solutions != n
	}
	t.numbered = !isList
	return isList
}

// isSpoiltSolution tells a solution with a few digits too many or too few, or one that a spreadsheet rounded, from a spoilt puzzle.
func isSpoiltSolution(sh *shape, g *found) bool {
	text := sh.text[g.at:wordEnds.find(sh.text, g.at)]
	isNearlyFull := len(text) >= minGridText && len(text) < 81+9 && clueDigits.count(text) > len(text)-9
	return isNearlyFull || isRounded(text)
}
