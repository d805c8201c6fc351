package scan

import (
	"cmp"
	"slices"

	"github.com/sudoku/sudoku/internal/text"
)

// This file is the part of the list that decides what a pair of brackets has held.

// close ends the innermost level, and hands on the row or grid that it holds.
func (p *list) close() {
	v := *p.top()
	p.levels = p.levels[:len(p.levels)-1]
	isEmptyObject := v.closer == '}' && v.count+v.rowCount == 0
	switch {
	case v.holdsGrids, v.isObject && v.fault != nil:
		p.closeHolder(&v)
	case v.isObject, isEmptyObject:
		p.closeObject(&v)
	case v.rowCount > 0:
		p.closeRows(&v)
	default:
		p.closeCells(&v)
	}
	if len(p.levels) > 0 {
		p.top().unread += v.unread
	}
}

// inObject reports whether the current value belongs to a key.
func (p *list) inObject() bool { return len(p.levels) > 0 && p.top().isObject }

func hasObject(levels []level) bool {
	return slices.ContainsFunc(levels, func(v level) bool { return v.isObject })
}

// closeHolder ends a level whose grids have been handed on already.
func (p *list) closeHolder(v *level) {
	if len(p.levels) == 0 && v.isObject {
		p.hadGrid = true
	}
	if v.fault != nil {
		p.found(Record{Line: v.line, Fault: v.fault})
	}
}

// closeObject ends an object without a grid, which is a fault where a puzzle was due.
func (p *list) closeObject(v *level) {
	holder, isOutermost := p.holder(), len(p.levels) == 0
	followsGrids := isOutermost && p.hadGrid || holder != nil && holder.holdsGrids
	lacksItsPuzzle := v.wanted && (!p.inObject() || v.unread == 0)
	hasUnreadCells := isOutermost && v.unread >= minGridText
	switch {
	case followsGrids, lacksItsPuzzle, hasUnreadCells:
		p.found(faultf(v.line, v.column, "no puzzle in the object that starts here"))
	case p.wantsPuzzles && v.isObject && !hasObject(p.levels):
		r := faultf(v.line, v.column, `the JSON object has no "grid" of cells`)
		r.doubt = maybeCaption
		p.emit(r)
	}
}

// closeRows ends a list of lists: a grid, or several small ones.
func (p *list) closeRows(v *level) {
	hasCells := func(row []cell) bool { return count(row, cell.isSound) >= minSize }
	switch {
	case count(v.rows, isSmall) == v.rowCount && v.fault == nil && v.count == 0:
		p.takeAsGrids(v)
	case !p.inObject(), slices.ContainsFunc(v.rows, hasCells):
		p.found(v.finish(v.gridOfRows()))
	}
}

// closeCells ends a list of scalars: a whole grid, a row, or something else that an object holds.
func (p *list) closeCells(v *level) {
	holder, sound := p.holder(), count(v.cells, cell.isSound)
	isPuzzleKey := p.inObject() && p.top().key == puzzleRole
	switch {
	case holder != nil && (holder.hasWideRows() || isWideRow(v.cells) && fillFlat(v.cells).Fault != nil):
		p.takeRow(v.cells, v.fault)
	case v.count > len(v.cells) && 2*sound > len(v.cells):
		p.found(countFault(v.line, v.column, v.count, 81))
	case v.count >= minGridText && 2*sound > v.count, isPuzzleKey && isSmall(v.cells):
		p.found(v.finish(fillFlat(v.cells)))
	case holder != nil && v.count == 0:
		p.takeRow([]cell{{line: v.line, column: v.column}}, cmp.Or(v.fault, countFault(v.line, v.column, 0, 9).Fault))
	case holder != nil:
		p.takeRow(v.cells, v.fault)
	case p.inObject():
		v.unread += sound
		p.top().wanted = p.top().wanted || isPuzzleKey && v.count > 2
	case v.fault != nil:
		p.emit(v.finish(Record{}))
	case v.count > 0:
		p.addRow(v.cells)
	}
}

// hasWideRows reports whether v has begun as a grid beyond the largest size.
func (v *level) hasWideRows() bool {
	return v.rowCount > 0 && isWideRow(v.rows[0])
}

func (v *level) gridOfRows() Record {
	size := v.rowCount
	if size > maxSize && len(v.rows[0]) == size {
		return oversizeFault(v.line, v.column, size)
	}
	isSquare := 2*count(v.rows, func(cells []cell) bool { return len(cells) == size }) > size
	if !isSquare || size < minSize || size > maxSize {
		size = 9
	}
	switch odd := slices.IndexFunc(v.rows, func(cells []cell) bool { return len(cells) != size }); {
	case v.count > 0:
		return faultf(v.line, v.column, "the list has both cells and rows")
	case v.rowCount != size:
		return faultf(v.line, v.column, "the grid that starts here has %s, want 9", text.Plural(v.rowCount, "row"))
	case odd >= 0:
		return countFault(v.rows[odd][0].line, v.rows[odd][0].column, len(v.rows[odd]), size)
	}
	return fill(slices.Concat(v.rows...), size, size)
}

// finish lets a fault in the brackets come before one in the cells.
func (v *level) finish(r Record) Record {
	r.Line, r.Fault = v.line, cmp.Or(v.fault, r.Fault)
	return r
}

// found hands out a grid, unless it is the solution in an object.
func (p *list) found(r Record) {
	p.size = 0
	if i := slices.IndexFunc(p.levels, func(v level) bool { return v.key == solutionRole }); i >= 0 {
		p.levels[i].wanted = p.levels[i].wanted || r.size > 0
		p.levels[i].unread++
		return
	}
	for i := range p.levels {
		v := &p.levels[i]
		if !v.isObject && v.rowCount+v.count > 0 {
			p.emit(faultf(v.line, v.column, "the list has other things among its grids, or lacks a bracket"))
			v.cells, v.rows, v.count, v.rowCount = nil, nil, 0, 0
		}
		v.holdsGrids = true
	}
	p.emit(r)
}
