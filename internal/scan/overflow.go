package scan

// safestCut returns where to end a stack that has outgrown the look-ahead, so
// that as far as can be told no grid is cut in two.
func safestCut(rows []row) int {
	for i := len(rows) - 2; i >= 0; i-- {
		isLabelled := haveLikeLabels(&rows[i], &rows[i+1]) || i > 0 && haveLikeLabels(&rows[i-1], &rows[i])
		if rows[i].kind > countingRow && !isLabelled {
			return i + 1
		}
	}
	tail := rows[len(rows)-400:]
	if parts := splitAtWideGaps(runsOf(tail)); len(parts) > 1 && parts[len(parts)-2].rowCount()%9 == 0 {
		return len(rows) - parts[len(parts)-1].rowCount()
	}
	if back := lastSeparator(tail); back > 0 {
		return len(rows) - back
	}
	return leadingSpareRows(rows) + lookAhead
}

// lastSeparator looks for fillers or headers that recur at a fixed distance,
// and returns how far from the end the last is, or 0.
func lastSeparator(rows []row) int {
	for period := 10; period < 18; period++ {
		for back := 1; back <= period; back++ {
			at := len(rows) - back
			for at >= 0 && rows[at].kind != cellRow {
				at -= period
			}
			if at < 0 {
				return back
			}
		}
	}
	return 0
}

// leadingSpareRows returns how many of the first rows are padding or a header.
// With the end out of sight counting cannot tell, but a thousand grids that are
// out of step repeat many digits.
func leadingSpareRows(rows []row) int {
	_, end := extent(rows, everything)
	best, fewest := 0, repeats(rows[:lookAhead], end-9)
	for n := 1; n < 9 && rows[n-1].kind != cellRow; n++ {
		if count := repeats(rows[n:n+lookAhead], end-9); count < fewest {
			best, fewest = n, count
		}
	}
	return best
}
