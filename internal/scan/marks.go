package scan

import (
	"math/bits"
	"slices"
	"strings"
)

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
	marked := count(cells, func(c cell) bool { return c.marked })
	plain := count(cells, func(c cell) bool { return c.kind <= blankCell || c.kind == numberCell && !c.marked })
	return marked > 2*plain && (marked > 1 || aligned)
}

// fillMarks reads 81 cells of marks. A lone digit is placed, and a blank may be any.
func fillMarks(cells []cell, stretch int) Record {
	r := Record{Line: cells[0].line, size: 9, Marks: new([81]uint16)}
	for i, c := range cells {
		switch {
		case c.marked:
			r.setMarks(i, c.marks)
		case c.kind == digitCell:
			r.setMarks(i, 1<<(c.value-1))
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
	if bits.OnesCount16(marks) == 1 {
		r.set(i, uint8(bits.Len16(marks)))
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
		if r.Marks == nil {
			r.Marks = (*[81]uint16)(slices.Repeat([]uint16{allMarks}, 81))
		}
		r.Marks[9*(word.text[1]-'1')+word.text[2]-'1'] &^= 1 << (word.text[0] - '1')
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
)

// nameRole returns the role of a column or a key with the given plainName.
func nameRole(name string) role {
	if puzzleRank(name) > 0 {
		return puzzleRole
	} else if isSolutionName(name) {
		return solutionRole
	}
	return noRole
}

// roleOf returns the role that a title gives. "Sudoku" or "Grid 2" needs a colon to give one.
func roleOf(label string) role {
	label = strings.TrimRight(label, " \t,;\"")
	switch name := strings.Trim(plainName(label), "0123456789"); {
	case puzzleRank(name) == vagueRank && !strings.HasSuffix(label, ":"):
		return noRole
	case name == "state" && strings.HasSuffix(label, "]"):
		return stateRole
	case name == "pencilmarks" && strings.HasSuffix(label, "]"):
		return marksRole
	default:
		return nameRole(name)
	}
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
	default:
		return false
	}
	return true
}
