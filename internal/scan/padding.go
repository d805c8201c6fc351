package scan

import "slices"

// withoutPadding turns filler rows into gaps where the other rows write their
// blanks in another way. A row of commas that makes nine rows is kept.
func (s *stack) withoutPadding(rows []row) []row {
	used, shown := blanksUsed(rows)
	if shown {
		s.unused = ^used
	}
	if !slices.ContainsFunc(rows, func(r row) bool { return r.kind == fillerRow }) {
		return rows
	}
	used = ^s.unused
	var kept []row
	var pending gap
	for run := range spans(len(rows), func(i int) bool { return rows[i].gap.size == 0 }) {
		for _, r := range run.of(rows) {
			pending = pending.plus(r.gap)
			if r.kind == fillerRow && r.blanks&used != 0 && r.good > 0 && !r.compact {
				r.kind = cellRow // Nobody draws a line as "-,-,-" among blanks like these.
			}
			switch {
			case r.kind != fillerRow, r.blanks&used != 0, shown && run.len() == 9 && r.blanks == emptyBit && r.delimited:
				r.gap, pending = pending, gap{}
				kept = append(kept, r)
			case r.good == 0:
				pending = pending.plus(blankGap)
			default:
				pending = pending.plus(softGap)
			}
		}
	}
	return kept
}

// blanksUsed returns the blankBits that the rows may use, if any row shows that.
func blanksUsed(rows []row) (used uint8, shown bool) {
	sure := rows
	if isUnsure := func(r row) bool { return r.kind != cellRow }; slices.ContainsFunc(rows, isUnsure) {
		sure = slices.DeleteFunc(slices.Clone(rows), isUnsure)
	}
	for i := range sure {
		used |= sure[i].blanks
	}
	if !writesBlanks(sure) {
		used |= emptyBit
	}
	if used == 0 && len(sure)%9 != 0 { // The fillers are the only blanks there are.
		used = ^used
	}
	return used, len(sure) > 0
}
