package scan

// promoteDoubtful makes rows of the lines that would otherwise be titles, where
// their neighbours show that they are rows.
func promoteDoubtful(rows []row) {
	for labelled := range spans(len(rows), func(i int) bool { return haveLikeLabels(&rows[i-1], &rows[i]) }) {
		if labelled.len() >= 9 {
			promote(labelled.of(rows))
		}
	}
	for run := range spans(len(rows), func(i int) bool { return rows[i].gap.size == 0 }) {
		promoteInRun(run.of(rows))
	}
}

func promoteInRun(lines []row) {
	sure := 0
	for i := range lines {
		if lines[i].kind == cellRow || lines[i].kind == countingRow {
			sure++
		}
	}
	if len(lines) == 9 && sure >= 3 {
		promote(lines)
	} else if last := len(lines) - 1; sure > 0 && lines[last].kind == numberRow {
		promote(lines[last:])
	}
	for i := range lines {
		if lines[i].kind == doubtfulRow && mayBeMistyped(lines, i) {
			promote(lines[i : i+1])
		}
	}
}

// mayBeMistyped reports whether a line could be a row whose place in its grid
// would be taken by padding, if it were dropped as a title.
func mayBeMistyped(lines []row, i int) bool {
	is := func(kind rowKind, offset int) bool {
		return i+offset >= 0 && i+offset < len(lines) && lines[i+offset].kind == kind
	}
	shortAbove := is(cellRow, -1) && !is(cellRow, -9)
	shortBelow := is(cellRow, 1) && !is(cellRow, 9)
	if r := &lines[i]; r.good > 0 || r.bad == 1 && len(r.cells[0].text) <= 3 {
		shortAbove = is(fillerRow, -9) && (shortAbove || is(cellRow, -2) && !is(cellRow, 9))
		return shortAbove || is(fillerRow, 9) && (shortBelow || is(fillerRow, 1))
	}
	return shortAbove && shortBelow && !is(cellRow, -8) && !is(cellRow, 8)
}

func promote(rows []row) {
	for i := range rows {
		if rows[i].kind == doubtfulRow || rows[i].kind == numberRow {
			rows[i].kind = cellRow
		}
	}
}

func haveLikeLabels(a, b *row) bool {
	return a.bad > 0 && b.bad > 0 && a.first == b.first && a.width == b.width && a.width > 9 &&
		a.cells[0].kind == badCell && b.cells[0].kind == badCell && stem(a.cells[0].text) == stem(b.cells[0].text)
}
