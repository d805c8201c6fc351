package sudoku

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sudoku/sudoku/internal/scan"
)

// ParseBoard reads exactly one position: whatever [Parse] takes, keeping any pencil
// marks. Marks come as a drawn grid of candidates, an .sdx file, 729 characters, or
// HoDoKu's line with its removed candidates. In all but the last a lone digit is placed.
// A mark that a placed peer rules out is dropped. It fails as Parse and [NewBoard] do.
func ParseBoard(s string) (Board, error) {
	record, err := onlyRecord(s)
	if err != nil {
		return Board{}, err
	}
	return boardOf(&record)
}

// Board returns the last record with its pencil marks, as [ParseBoard] would, or
// [NewBoard] of its grid if it has none. After a bad record it repeats the [*ParseError].
func (r *Reader) Board() (Board, error) { return boardOf(r.last()) }

// HasMarks reports whether the last record has pencil marks. It costs next to nothing,
// so a loop over many records can keep [Reader.Board] for those that do.
func (r *Reader) HasMarks() bool { return r.last().Marks != nil }

// Game returns the last record without and with the player's entries: +5 in HoDoKu's
// line, u5 in an .sdx file, or the State section of an .sdk file. The two are equal if the text
// does not tell entries from clues. [Reader.Read] gives played, but clues for an .sdk file.
func (r *Reader) Game() (clues, played Grid) {
	record := r.last()
	return *cmp.Or(record.Clues, &record.Grid), *cmp.Or(record.Played, &record.Grid)
}

func boardOf(record *scan.Record) (Board, error) {
	if record.Fault != nil {
		return Board{}, parseError(record.Fault)
	}
	b, err := NewBoard(record.Grid)
	for c := range AllCells() {
		if err == nil && record.Marks != nil && record.Grid[c.Row][c.Col] == 0 {
			err = b.SetCandidates(c, Digits(record.Marks[c.index()]))
		}
	}
	return b, err
}

// String draws the board as forums show it, with a placed digit or the candidates in
// each cell, and {} where there is neither. [ParseBoard] reads it, but takes a last
// candidate for a placed digit: to store a Board, use [Board.MarshalText].
func (b Board) String() string {
	var texts [9][9]string
	var widths [9]int
	g := b.Grid()
	for c := range AllCells() {
		text := ""
		for d := range (b.Candidates(c) | DigitsOf(g.at(c))).All() {
			text += string('0' + rune(d))
		}
		if text == "" {
			text = "{}"
		}
		texts[c.Row][c.Col], widths[c.Col] = text, max(widths[c.Col], len(text))
	}
	rule := "+"
	for col := 0; col < 9; col += 3 {
		rule += strings.Repeat("-", widths[col]+widths[col+1]+widths[col+2]+6) + "+"
	}
	var out strings.Builder
	for row, cells := range texts {
		if row%3 == 0 {
			out.WriteString(rule + "\n")
		}
		for col := 0; col < 9; col += 3 {
			fmt.Fprintf(&out, "| %-*s  %-*s  %-*s ", widths[col], cells[col], widths[col+1], cells[col+1], widths[col+2], cells[col+2])
		}
		out.WriteString("|\n")
	}
	return out.String() + rule
}

// MarshalText writes the board exactly, so a Board is a string in JSON. The form is
// HoDoKu's line: the placed digits as in [Grid.String], then each candidate that is
// missing although no peer rules it out, as digit, row and column. Here r1c2 has lost 3 and 4:
//
//	:0000:x:5.....(81 characters)...:312 412::
func (b Board) MarshalText() ([]byte, error) {
	g := b.Grid()
	open, err := NewBoard(g)
	if err != nil {
		return nil, err
	}
	var removed []string
	for c := range AllCells() {
		for d := range (open.Candidates(c) &^ b.Candidates(c)).All() {
			removed = append(removed, fmt.Sprintf("%d%d%d", d, c.Row+1, c.Col+1))
		}
	}
	return fmt.Appendf(nil, ":0000:x:%v:%s::", g, strings.Join(removed, " ")), nil
}

// UnmarshalText sets b to the result of [ParseBoard]. On an error b is unchanged.
func (b *Board) UnmarshalText(text []byte) error {
	parsed, err := ParseBoard(string(text))
	if err == nil {
		*b = parsed
	}
	return err
}

// UnmarshalJSON takes a string in any form that [ParseBoard] does, or the arrays that
// [Grid.UnmarshalJSON] does. It takes {}, which is how Boards were once written, for
// the zero Board. On an error, or for null, b is unchanged.
func (b *Board) UnmarshalJSON(data []byte) error {
	var text string
	var object map[string]json.RawMessage
	switch {
	case string(bytes.TrimSpace(data)) == "null":
		return nil
	case json.Unmarshal(data, &text) == nil:
		return b.UnmarshalText([]byte(text))
	case json.Unmarshal(data, &object) == nil && len(object) == 0:
		*b = Board{}
		return nil
	}
	var g Grid
	if err := g.UnmarshalJSON(data); err != nil {
		return err
	}
	return b.UnmarshalText([]byte(g.String()))
}
