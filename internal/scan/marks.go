package scan

import "strings"

// This file reads what a game adds to a puzzle: pencil marks, entries, and labelled parts.

const allMarks = 1<<9 - 1

// pencilMarks reads rising digits, perhaps flagged as forums do it, or {} for none.
func pencilMarks(text string) (marks uint16, ok bool) {
	if text == "{}" {
		return 0, true
	}
	for _, b := range []byte(strings.Trim(text, "*#@^")) {
		if !clueDigits[b] || marks>>(b-'1') != 0 {
			return 0, false
		}
		marks |= 1 << (b - '1')
	}
	return marks, marks != 0
}

// isMarked tells 81 cells with pencil marks from a plain grid with a slip or two.
// One cell of marks is enough where the columns are aligned around it.
func isMarked(cells []cell, aligned bool) bool {
	marked, blank := 0, 0
	for _, c := range cells {
		if c.marked {
			marked++
		} else if c.kind <= blankCell || c.kind == numberCell { // Marks rise, so that is a larger grid's number.
			blank++
		}
	}
	return marked > 2*blank && (marked > 1 || aligned)
}

// fillMarks reads 81 cells of marks. A lone digit is placed, and a blank may be any.
func fillMarks(cells []cell, stretch int) Record {
	r := Record{Line: cells[0].line, size: 9, Marks: new([81]uint16)}
	for i, c := range cells {
		switch {
		case c.marked:
			r.setMarks(i, c.marks)
		case c.kind == digitCell:
			r.Grid[i/9][i%9] = c.value
		case c.kind <= blankCell:
			r.Marks[i] = allMarks
		case r.Fault == nil:
			r.Fault = c.fault(i%stretch, 9)
			r.Fault.Cause += ", nor pencil marks in rising order"
		}
	}
	r.noteEntries(cells)
	return r
}

func (r *Record) setMarks(i int, marks uint16) {
	r.Marks[i] = marks
	for d := range uint8(9) {
		if marks == 1<<d {
			r.Grid[i/9][i%9] = d + 1
		}
	}
}

// fillCandidates reads 729 characters: for each cell, each digit in its place or a blank.
func (l *line) fillCandidates(f field) Record {
	r := Record{Line: l.number, size: 9, Marks: new([81]uint16)}
	for i := range 81 {
		var marks uint16
		for d := range 9 {
			switch one := f.slice(9*i+d, 9*i+d+1); {
			case one.text[0] == byte('1'+d):
				marks |= 1 << d
			case symbols[one.text[0]].kind != blankCell:
				return faultf(l.number, l.column(one), "cell %d: %q is not the candidate %d or a blank", i+1, l.source(one), d+1)
			}
		}
		r.setMarks(i, marks)
	}
	return r
}

// strikeOut takes HoDoKu's list of removed candidates, in which 312 is the 3 of r1c2.
func (r *Record) strikeOut(l *line, list field) {
	for _, word := range list.words(spaces) {
		if len(word.text) != 3 || !clueDigits.spans(word.text) {
			r.Fault = faultf(l.number, l.column(word), "%q is not a removed candidate: want its digit, row and column", excerpt(l.source(word))).Fault
			return
		}
		r.openMarks()
		r.Marks[9*(word.text[1]-'1')+word.text[2]-'1'] &^= 1 << (word.text[0] - '1')
	}
}

func (r *Record) openMarks() {
	if r.Marks == nil {
		r.Marks = new([81]uint16)
		for i := range r.Marks {
			r.Marks[i] = allMarks
		}
	}
}

func (r *Record) noteEntries(cells []cell) {
	for i := range cells {
		if cells[i].entered && r.size == 9 {
			if r.Clues == nil {
				clues := r.Grid
				r.Clues = &clues
			}
			r.Clues[i/9][i%9] = 0
		}
	}
}

// A role is what a label such as "Solution:" or "[State]" says that the next grid is.
type role uint8

const (
	noRole role = iota
	puzzleRole
	solutionRole
	stateRole
	marksRole
	coloursRole
)

func roleOf(label string) role {
	if len(label) > 2*maxName {
		return noRole
	}
	label = strings.TrimRight(label, " \t,;\"")
	name := strings.Trim(plainName(label), "0123456789")
	switch section := strings.HasSuffix(label, "]"); {
	case puzzleRank(name) > 0 && (puzzleRank(name) < vagueRank || strings.HasSuffix(label, ":")):
		return puzzleRole
	case isSolutionName(name):
		return solutionRole
	case section && name == "state":
		return stateRole
	case section && name == "pencilmarks":
		return marksRole
	case section && (name == "colours" || name == "colors"):
		return coloursRole
	}
	return noRole
}

// absorb makes part a part of the puzzle r, if its role says so and its cells agree.
func (r *Record) absorb(part *Record) bool {
	switch {
	case part.Fault != nil:
		return false
	case part.role == solutionRole && r.Solution == nil && (part.follows(r) || r.Fault != nil):
		r.Solution = part
	case part.role == stateRole && r.Played == nil && (part.follows(r) || r.Fault != nil):
		r.Played = &part.Grid
	case part.role == marksRole && part.Marks != nil:
		r.Marks = part.Marks
		for i := range r.Marks {
			if d := part.at(i); d != 0 {
				r.Marks[i] = 1 << (d - 1)
			}
		}
	default:
		return part.role == coloursRole
	}
	return true
}
