package stream

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/internal/text"
)

// An Answer opens each JSON object that a command writes.
type Answer struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Puzzle  string `json:"puzzle,omitempty"`
	Size    int    `json:"size,omitempty"`    // unless the puzzle is a classic one
	Symbols string `json:"symbols,omitempty"` // of Puzzle, unless it is in numbers
	Status  string `json:"status"`
	Error   string `json:"error,omitempty"`
}

// Answer names all the good outcomes alike, whatever a summary calls them.
func (r *Record) Answer() Answer {
	a := Answer{File: r.Input.Operand, Line: r.Line, Status: r.Outcome.Name}
	if r.Outcome.Status == console.Fine {
		a.Status = OK.Name
	}
	switch v := r.Variant; {
	case r.Outcome == Unreadable:
	case v != nil:
		a.Puzzle, a.Size, a.Symbols = string(v.AppendLine(nil, v.Puzzle.Clues)), len(v.Puzzle.Clues), v.answer.Symbols
	default:
		a.Puzzle = r.Grid.String()
	}
	if r.Fault != nil {
		a.Error = r.Fault.Error()
	}
	return a
}

// A Form is a struct that embeds an [Answer].
type Form interface{ form() }

func (Answer) form() {}

// AppendJSON appends a form and a newline. It also escapes the characters that JSON
// allows but a terminal would obey.
func AppendJSON(out []byte, form Form) []byte {
	encoded, _ := json.Marshal(form) // The forms hold nothing that JSON cannot.
	for _, r := range string(encoded) {
		if text.IsCommand(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '\n')
}
