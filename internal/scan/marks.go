package scan

import (
	"math/bits"
	"slices"

	"github.com/sudoku/sudoku/internal/text"
)

// This file reads what a game adds to a puzzle: pencil marks and entries.

const allMarks = 1<<9 - 1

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
		case c.isBlank() && c.blank&(questionBlank|plusBlank) == 0:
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

// readSavedGame reads the cells of OpenSudoku's export. Each has three fields that end in a
// bar: its digit, the player's notes, and 0 if it is a clue. Notes are passed over, since a
// player writes down only some of the candidates.
func (l *line) readSavedGame(data field) Record {
	fields, _ := data.split('|')
	if _, end, _ := filled(fields); end != 3*81 {
		return faultf(l.number, l.column(data), "the saved game has %s, want three for each of 81 cells", text.Plural(end, "field"))
	}
	cells := make([]cell, 81)
	for i := range cells {
		editable := fields[3*i+2]
		if editable.text != "0" && editable.text != "1" {
			return faultf(l.number, l.column(editable), "cell %d: %q is not 0 for a clue or 1 for an entry", i+1, excerpt(l.source(editable)))
		}
		cells[i] = l.cell(fields[3*i])
		cells[i].entered = editable.text == "1"
	}
	r := fill(cells, 9, 81)
	if played := r.Grid; r.Clues != nil { // As in an .sdk file, the puzzle is the clues.
		r.Grid, r.Clues, r.Played = *r.Clues, nil, &played
	}
	return r
}
