package scan

import "slices"

// locate finds the puzzle and the solution in l. It reports false if nothing in
// l is meant as a whole grid, though the entry may still say where one should be.
func (t *table) locate(l *line) (entry, bool) {
	if t.governs(l) {
		fields := t.header.withoutRowName(l.text, t.fields(l))
		if t.header.spread {
			return t.locateNamedSpread(l, fields)
		}
		return t.locateNamed(l, fields)
	}
	if run, ok := findGridText(l.text, 0); ok {
		return t.locateUnnamed(l, run), true
	}
	if len(l.text) < minGridText {
		return entry{}, false
	}
	if isSpacedGrid(l.text) {
		return entry{puzzle: []field{l.whole()}}, true
	}
	fields := t.split.split(l.text, beforeComment(l.text), t.spreadDelimiter(l))
	e, spread := locateSpread(l, fields)
	if (!spread || e.fault != nil) && !slices.ContainsFunc(fields, isEmptyField) {
		if cells, ok := groupsOf(l.text, l.whole()); ok {
			return entry{puzzle: cells}, true
		}
	}
	if spread {
		return e, true
	}
	for _, f := range fields {
		if part, ok := gridPart(l.text, f); ok && len(fields) < 9 {
			return entry{puzzle: []field{part}}, true
		}
	}
	return entry{}, false
}

func isEmptyField(f field) bool { return f.len() == 0 }

// gridsIn returns the indices of the first two fields that are meant as grids, or -1.
func gridsIn(text []byte, fields []field, except int) (first, second int) {
	first = -1
	for i, f := range fields {
		if _, ok := gridPart(text, f); ok && i != except {
			if first >= 0 {
				return first, i
			}
			first = i
		}
	}
	return first, -1
}

// partAt returns the grid part of fields[i], as a list of one or none.
func partAt(text []byte, fields []field, i int) []field {
	if i < 0 || i >= len(fields) {
		return nil
	}
	fields[i], _ = gridPart(text, fields[i])
	return fields[i : i+1]
}

func (t *table) locateNamed(l *line, fields []field) (entry, bool) {
	h := &t.header
	if len(h.puzzles) > 0 && h.solution < 0 && len(fields) == h.width+80 { // one name for 81 fields
		return entry{puzzle: fields[h.puzzles[0]:][:81]}, true
	}
	for _, column := range h.puzzles {
		if column >= len(fields) {
			continue
		}
		if _, ok := gridPart(l.text, fields[column]); ok {
			return t.entryAt(l, fields, column), true
		}
	}
	anywhere, _ := gridsIn(l.text, fields, -1)
	if len(h.puzzles) > 0 {
		return t.entryAt(l, fields, h.puzzles[0]), anywhere >= 0
	}
	other, _ := gridsIn(l.text, fields, h.solution)
	if other < 0 && anywhere >= 0 && !t.paired { // a table of solutions alone
		return entry{puzzle: partAt(l.text, fields, anywhere)}, true
	}
	return t.entryAt(l, fields, other), anywhere >= 0
}

// entryAt takes the puzzle from the given column. If the header names no
// solution, a full grid in another column is taken for it.
func (t *table) entryAt(l *line, fields []field, puzzle int) entry {
	solution := t.header.solution
	if solution < 0 {
		if other, _ := gridsIn(l.text, fields, puzzle); other >= 0 && isFull(fields[other].in(l.text)) {
			solution = other
		}
	}
	e := entry{puzzle: partAt(l.text, fields, puzzle), solution: partAt(l.text, fields, solution)}
	if e.puzzle == nil {
		e.fault = faultf(l.number, len(l.text)+1, "the puzzle is missing")
	}
	return e
}

// locateUnnamed takes the first field that is meant as a grid for the puzzle,
// and the next for its solution. The line's first grid text is at run.
func (t *table) locateUnnamed(l *line, run field) entry {
	fields := t.fields(l)
	first, second := gridsIn(l.text, fields, -1)
	if first < 0 || fields[first].from > run.from || fields[first].len() > 84 && run.len() == 81 {
		// The grid shares its field with other text.
		e := entry{puzzle: []field{run}}
		if next, ok := findGridText(l.text, int(run.to)); ok {
			e.solution = []field{next}
		}
		return e
	}
	if second < 0 && first > 0 && first == t.solutionColumn && isFull(fields[first].in(l.text)) {
		return entry{solution: partAt(l.text, fields, first), fault: faultf(l.number, 1, "the line has a solution but no puzzle")}
	}
	return entry{puzzle: partAt(l.text, fields, first), solution: partAt(l.text, fields, second), column: max(second, 0)}
}

func isFull(text []byte) bool { return consistsOf(text, "123456789") }
