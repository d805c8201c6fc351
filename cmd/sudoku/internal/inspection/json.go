package inspection

import (
	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

type form struct {
	stream.Answer
	Solutions  *int       `json:"solutions,omitempty"`
	AtLeast    bool       `json:"at_least,omitempty"`
	Solution   [][]int    `json:"solution,omitempty"`
	Possible   [][][]int  `json:"possible,omitempty"`
	Spare      *partsForm `json:"spare,omitempty"`
	Clash      *partsForm `json:"clash,omitempty"`
	Unfinished []search   `json:"unfinished,omitempty"`
}

type partsForm struct {
	Clues []sudoku.Candidate `json:"clues"`
	Rules []Description      `json:"rules"`
}

// AppendJSON appends the report on a record that has been settled.
func (r *Report) AppendJSON(out []byte, record *stream.Record) []byte {
	f := form{Answer: record.Answer(), AtLeast: r.atLeast, Unfinished: r.cutShort}
	if record.Outcome != stream.Unreadable {
		f.Solutions = &r.solutions
	}
	if r.solutions == 1 {
		f.Solution = numbers(r.first)
	}
	for _, row := range r.possible {
		f.Possible = append(f.Possible, numbers(row))
	}
	f.Spare, f.Clash = r.formOf(r.spare), r.formOf(r.clash)
	return stream.AppendJSON(out, f)
}

// numbers keeps digits from being written as base64.
func numbers(lists [][]uint8) [][]int {
	result := make([][]int, len(lists))
	for i, digits := range lists {
		for _, digit := range digits {
			result[i] = append(result[i], int(digit))
		}
	}
	return result
}

func (r *Report) formOf(x *parts) *partsForm {
	if x == nil {
		return nil
	}
	f := &partsForm{Clues: []sudoku.Candidate{}, Rules: []Description{}}
	for _, c := range x.clues {
		f.Clues = append(f.Clues, sudoku.Candidate{Cell: c, Digit: r.puzzle.Clues[c.Row][c.Col]})
	}
	for _, i := range x.rules {
		f.Rules = append(f.Rules, Describe(r.puzzle, i))
	}
	return f
}
