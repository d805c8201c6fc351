package scan

import (
	"slices"
	"strings"
)

// This file is the part of the Scanner that chooses a layout for each line.

// route hands a whole line to the stage that its shape calls for.
func (s *Scanner) route(l *line) {
	claim := s.sureClaimIn(l)
	if claim != nil {
		s.list.giveWay()
	}
	if s.list.continues(l) {
		if s.list.read(l); spaces.spans(l.text) {
			s.addBlank(l.number)
		}
		return
	}
	if delimiter, ok := declaredDelimiter(l.text); ok {
		if !cellSymbols[delimiter] && delimiter != '"' {
			s.declared = delimiter
		}
		return
	}
	sh := s.classify(l)
	if s.table.awaitsQuote(sh) {
		joined := s.joinQuoted(l)
		if joined != nil {
			sh, claim = s.classify(joined), s.sureClaimIn(joined)
		}
		if sh.openQuote >= 0 && claim == nil {
			s.emitInOrder(s.table.describe(faultf(l.number, sh.openQuote+1, "the quote is not closed"), sh))
			return
		}
	}
	if hasGrid := len(sh.grids) > 0 && sh.grids[0].size == 9; claim == nil && !hasGrid {
		claim = s.claimIn(sh.line)
	}
	if !s.takeClaim(sh, claim) && !s.takeOversize(sh) {
		s.dispatch(s.withoutCommentedClaim(sh))
	}
}

func (s *Scanner) dispatch(sh *shape) {
	t := &s.table
	if sh.kind == blankLine {
		s.addBlank(sh.number)
		return
	}
	s.parts.addLine()
	switch {
	case sh.kind == commentLine:
		s.sheet.addGap(softGap)
		t.addComment(sh)
	case sh.kind == ruleLine, sh.kind == recordLine && t.isPadding(sh):
		s.sheet.addGap(softGap)
	case sh.kind == listLine:
		s.list.read(sh.line)
	case sh.kind == failureLine:
		r := faultf(sh.number, 1, "not a puzzle: a solver wrote %q in its place", strings.Trim(sh.text, " \t,"))
		if s.sheet.flush(); t.active {
			r = t.describe(r, sh)
		}
		s.emit(r)
	case sh.kind == gamesLine:
		for i := range sh.grids {
			s.emitInOrder(sh.grids[i].Record)
		}
	case sh.kind == recordLine, t.namesPuzzleIn(sh):
		s.addRecord(sh)
	default:
		s.addOther(sh)
	}
}

// declaredDelimiter reads a line such as "sep=;", which Excel understands.
func declaredDelimiter(text string) (byte, bool) {
	const prefix = "sep="
	text = strings.TrimLeft(text, ` "`)
	if len(text) <= len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return 0, false
	}
	return text[len(prefix)], strings.Trim(text[len(prefix)+1:], "\" \t,;") == ""
}

// classify gives l its shape, in the dialect of the table's header if the line is the table's.
func (s *Scanner) classify(l *line) *shape {
	d := dialect{declared: s.declared, header: s.table.delimiter()}
	sh := classify(l, d)
	if d.header != 0 && !s.table.holds(sh) {
		sh = classify(l, dialect{declared: s.declared})
	}
	return sh
}

// joinQuoted joins l, which ends inside a quoted field, with the lines up to the closing quote.
// It returns nil and reads nothing if there is no such quote, or if a puzzle comes first.
func (s *Scanner) joinQuoted(l *line) *line {
	raw := []byte(l.raw)
	for count, at := 1, 0; len(raw) <= maxRecord; count++ {
		more, after, ok := s.lines.peek(at)
		if !ok {
			break
		}
		next := newLine(0, string(more))
		quoted, unquoted, _ := strings.Cut(next.text, `"`)
		opensAnother := unquoted != "" && (isLetter(unquoted[0]) || cellSymbols[unquoted[0]])
		if _, isGrid := findGridText(field{0, quoted}); isGrid || opensAnother && strings.Count(unquoted, `"`) == 0 {
			break
		}
		raw, at = append(append(raw, '\n'), more...), after
		if strings.Count(next.text, `"`)%2 == 1 {
			s.lines.skip(count)
			return s.newLine(l.number, string(raw))
		}
	}
	return nil
}

func (s *Scanner) addBlank(number int) {
	s.sheet.addGap(blankGap)
	if s.parts.endsAtBlank() {
		s.sheet.flush()
		s.parts.closeSection()
	}
	s.table.addBlank(number)
	s.doubts.addBlank(number)
}

func (s *Scanner) addRecord(sh *shape) {
	label := s.sheet.takeLabel()
	r := s.table.read(sh)
	if r.role == noRole && (label != puzzleRole || r.header == nil) { // Under a header, a line is not kept waiting.
		r.role = label
	}
	s.emit(r)
	if s.parts.isWaiting() || s.doubts.isWaiting() || s.respelt != nil {
		s.table.plain.known = false
	}
}

// addOther takes a line that has no whole grid. Whether it is a bad line of
// the table, a title or a row is known only once the sheet has been read.
func (s *Scanner) addOther(sh *shape) {
	if sh.kind == titleLine && s.sheet.sure > 0 {
		s.sheet.flush()
	}
	e := newEntry(sh)
	if sh.kind >= countingLine {
		h := newHeader(sh.line, sh.fields, sh.delimiter)
		s.sheet.readCaption(&e, sh, h)
		if s.table.accepts(sh, h) {
			s.sheet.addHeader(e, h)
			s.table.setHeader(h, sh.number)
			return
		}
	}
	var isSettled bool
	switch e.instead, isSettled = s.unlessRow(sh, e.caption.role); {
	case isSettled:
		s.emitInOrder(*e.instead)
	case sh.kind == titleLine && e.instead == nil:
		s.sheet.addTitle(e.caption.role)
		s.parts.addTitle(sh.text, e.caption.role)
	default:
		s.sheet.add(e)
	}
}

// unlessRow returns the record that a line is if it is no row of a grid, or nil if it is then
// only a title. That is settled if the line cannot be a row.
func (s *Scanner) unlessRow(sh *shape, label role) (_ *Record, isSettled bool) {
	var r Record
	switch t, heading := &s.table, s.sheet.smallHeading(sh); {
	case heading != nil:
		if r = t.describe(heading.readSpread(sh), sh); r.Fault != nil {
			return nil, false
		}
	case len(sh.grids) > 0:
		r = t.read(sh)
		t.plain.known = false
	case sh.row.compact && sh.row.run > maxSize+2: // too long for a row
		r, isSettled = t.badLine(sh), true
	case t.lacksLink(sh):
		r, isSettled = faultf(sh.number, 1, "the puzzle is missing"), true
	case label == noRole && t.expects(sh):
		if r = t.badLine(sh); t.mayStartAnew(sh) {
			r.doubt = maybeTitle
			t.addWords(sh)
		}
		isNoRow := sh.kind == titleLine || sh.row.width < minSize
		isSettled = isNoRow && t.active && len(s.sheet.rows) == 0
	case s.guest != nil && sh.kind == titleLine && sh.isCode():
		r, isSettled = faultf(sh.number, 1, "%q is no title, nor a puzzle in a form that is read", excerpt(sh.raw)), true
		r.doubt = maybeCaption
		t.addWords(sh)
	default:
		if sh.kind >= doubtfulLine {
			t.addWords(sh)
		}
		return nil, false
	}
	kept := r // A copy spares the rows of a grid, which return above, an allocation each.
	return &kept, isSettled
}

// sureClaimIn returns the guest's claim on a line if that may stand beside a grid.
func (s *Scanner) sureClaimIn(l *line) *Claim {
	if s.guest == nil {
		return nil
	}
	if s.shown = append(s.shown[:0], l.raw...); s.guest.Suspects(s.shown) {
		if claim := s.claimIn(l); claim != nil && claim.Weight <= UnlessBesideClues {
			return claim
		}
	}
	return nil
}

// claimIn returns what the guest makes of a line.
func (s *Scanner) claimIn(l *line) *Claim {
	text := strings.TrimLeft(l.text, " \t")
	if s.guest == nil || isComment(text) && !hashIDPattern.MatchString(text) {
		return nil
	}
	return s.guest.Line(l.raw)
}

// takeClaim makes a record of a claim on a line, unless the claim gives way to cells beside it.
func (s *Scanner) takeClaim(sh *shape, claim *Claim) bool {
	if claim == nil {
		return false
	}
	rest := s.classify(s.newLine(sh.number, claim.Rest))
	if claim.Weight == UnlessBesideClues && !hasCluesBeside(sh, rest) {
		claim.Weight = Always
	}
	// Some sites put the cells in the address. A fault in those is a better message than the claim's.
	holdsGrid := len(sh.grids) > 0 && claim.Weight >= UnlessTouching
	if claim.Weight != Always && (holdsGrid || rest.holdsCells()) {
		return false
	}
	for _, g := range rest.grids {
		claim.Beside = append(claim.Beside, g.Record)
	}
	claim.Start, claim.Line, claim.Column = sh.number, sh.number, 1
	r := Record{Line: sh.number, Claim: claim}
	s.sheet.flush()
	switch t := &s.table; {
	case claim.Weight >= UnlessTouching && !t.hasPlaceFor(sh):
		switch {
		case claim.Weight == UnlessTouching:
			r.doubt = maybeCaption
		case t.active && t.expects(sh):
			r.doubt = maybeTitle
		default:
			r.doubt = maybeSource
		}
		t.addWords(sh)
	case claim.Weight != Always && t.active && !t.afterBlank:
		r = t.describe(r, sh)
	default:
		s.sheet.takeLabel()
		t.addLink(rest)
	}
	s.emit(r)
	return true
}

// hasCluesBeside reports whether a line is a 9x9 puzzle, a row or a list even without the part that is claimed.
func hasCluesBeside(sh, rest *shape) bool {
	if len(rest.grids) == 0 {
		return rest.holdsCells() && rest.kind == sh.kind
	}
	return slices.ContainsFunc(rest.grids, func(g found) bool { return g.Fault == nil && g.size == 9 && !g.isFull() })
}

// withoutCommentedClaim returns the shape of a comment whose only cells are those in a puzzle of the guest's. Any other is sh.
func (s *Scanner) withoutCommentedClaim(sh *shape) *shape {
	if s.guest == nil || sh.kind == commentLine || !isComment(strings.TrimLeft(sh.text, " \t")) {
		return sh
	}
	if claim := s.guest.Line(sh.raw); claim != nil && claim.Weight == UnlessBesideClues {
		if rest := s.classify(s.newLine(sh.number, claim.Rest)); rest.kind == commentLine {
			return rest
		}
	}
	return sh
}

// addClaimed takes a record that the guest has read for itself.
func (s *Scanner) addClaimed(claim *Claim) {
	s.list.giveWay()
	s.sheet.takeLabel()
	s.table.end(claim.Start)
	s.emit(Record{Line: claim.Start, Claim: claim})
}

// takeOversize refuses a grid beyond the largest size as a whole, if sh is its first line.
// Row by row it would pass for many small grids, each of them mistyped.
func (s *Scanner) takeOversize(sh *shape) bool {
	if s.sheet.isInGrid() {
		return false
	}
	first := sh.wideRow()
	if first == nil {
		return false
	}
	rows, lines := s.peekWideRows(len(first), counts(first[1:]))
	if rows < len(first)-2 { // Two columns may be labels.
		return false
	}
	s.lines.skip(lines)
	s.emitInOrder(oversizeFault(sh.number, 1, rows))
	return true
}

// peekWideRows looks below a first row or header of so many cells for more like it. It returns how
// many rows there are in all, or 0 if they have no more symbols than a grid may, and the lines they take.
func (s *Scanner) peekWideRows(width int, isHeader bool) (rows, lines int) {
	if !isHeader {
		rows = 1
	}
	symbols := map[cell]bool{}
	for at, count := 0, 1; rows < width && at <= maxRecord; count++ {
		text, after, ok := s.lines.peek(at)
		if at = after; !ok || rows > maxSize && len(symbols) <= maxSize {
			break
		}
		next := classify(newLine(0, string(text)), dialect{declared: s.declared})
		cells := next.wideCells()
		if len(cells) != width && decoration.spans(next.text) { // a blank or drawn line
			continue
		}
		if len(cells) != width || repeatsSymbols(cells) {
			break
		}
		rows, lines = rows+1, count
		for _, c := range slices.DeleteFunc(cells[1:width-1], cell.isBlank) { // The outer ones may be labels.
			symbols[c.spelling()] = true
		}
	}
	if len(symbols) <= maxSize {
		return 0, 0
	}
	return rows, lines
}
