package scan

import "slices"

// push adds a cell to a row that is read from a list.
func (r *row) push(c cell) {
	if r.width++; len(r.cells) < 81 {
		r.cells = append(r.cells, c)
	}
	if r.end = r.width; c.kind == badCell {
		r.bad++
	} else {
		r.good++
	}
}

// holder returns the list that the current value belongs to, if any.
func (p *list) holder() *level {
	for i := len(p.levels) - 1; i >= 0; i-- {
		switch v := &p.levels[i]; {
		case v.kind == listLevel:
			return v
		case v.kind == objectLevel || v.ignore:
			return nil
		}
	}
	return nil
}

// pop closes the innermost level, and hands on the row or grid that it holds.
func (p *list) pop() {
	v := *p.top()
	p.levels = p.levels[:len(p.levels)-1]
	inObject := len(p.levels) > 0 && p.holder() == nil
	switch {
	case v.kind != listLevel:
	case v.rowCount > 0 && inObject && !slices.ContainsFunc(v.rows, func(r row) bool { return r.good >= 4 }):
	case v.rowCount > 0:
		p.emit(v.gridOfRows())
	case v.holdsGrids:
		if v.items.width > 0 {
			p.emit(v.record(faultf(v.line, v.column, "the list has other things among its grids")))
		}
	case v.items.width >= minGridText && v.items.good > v.items.bad:
		p.emit(v.gridOfCells())
	case !inObject:
		v.items.line = v.line
		p.addRow(v.items, v.fault)
	}
	if len(p.levels) == 0 {
		p.size = 0
	}
}

func (p *list) addRow(r row, fault *Fault) {
	switch holder := p.holder(); {
	case holder != nil:
		if holder.rowCount++; holder.rowCount <= 9 {
			holder.rows = append(holder.rows, r)
		}
		holder.note(fault)
	case len(p.levels) > 0 || r.width == 0:
	case fault != nil:
		p.fail(fault)
	default:
		r.kind, r.cells = cellRow, r.cells[:min(len(r.cells), maxCells)]
		p.stack.add(r)
	}
}

// emit hands out a grid, unless it is the solution in an object.
func (p *list) emit(r Record) {
	p.size = 0
	p.stack.flush()
	if i := slices.IndexFunc(p.levels, func(v level) bool { return v.rowCount > 0 }); i >= 0 {
		// Most likely it lacks its closing bracket.
		p.out.fail(faultf(p.levels[i].line, p.levels[i].column, "the list has both rows and grids"))
		p.levels = slices.Delete(p.levels, i, i+1)
	}
	wanted := true
	for i := range p.levels {
		v := &p.levels[i]
		v.holdsGrids, wanted = true, wanted && !v.ignore
	}
	if wanted {
		p.out.add(r)
	}
}

func (v *level) record(f *Fault) Record { return Record{Fault: f, Line: v.line} }

func (v *level) gridOfRows() Record {
	size := v.rowCount
	switch {
	case v.fault != nil:
		return v.record(v.fault)
	case v.items.width > 0:
		return v.record(faultf(v.line, v.column, "the list has both cells and rows"))
	case size != 9 && size > 1 && !slices.ContainsFunc(v.rows, func(r row) bool { return r.width != size }):
		return v.record(sizeFault(v.line, size))
	case size != 9:
		return v.record(faultf(v.line, v.column, "the grid that starts here has %s, want 9", plural(size, "row")))
	}
	for _, r := range v.rows {
		if r.width != 9 {
			return v.record(countFault(r.line, max(int(r.at(0).column), 1), r.width, 9))
		}
	}
	g, fault := fill(v.rows, layout{}, 9)
	return Record{Grid: g, Fault: fault, Line: v.line}
}

func (v *level) gridOfCells() Record {
	if v.items.width != 81 {
		v.note(lengthFault(v.line, v.column, v.items.width))
	}
	var g Grid
	for i, c := range v.items.cells {
		if c.kind == badCell {
			v.note(faultf(v.line, v.column, "%s", digitFault(v.line, i, c).Cause))
		}
		g[i/9][i%9] = c.value
	}
	if v.fault != nil {
		return v.record(v.fault)
	}
	return Record{Grid: g, Line: v.line}
}
