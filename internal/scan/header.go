package scan

import (
	"bytes"
	"slices"
	"strings"
)

// A header says where the lines of a table have their puzzle and solution.
type header struct {
	text      string
	delimiter byte
	width     int
	puzzles   []int // the columns whose name may mean the puzzle, likeliest first
	solution  int   // a column, or -1
	spread    bool  // the columns are the first of 81
	decides   bool  // it is more than a single word, which could be a title
}

// puzzleRank orders the names of a puzzle column. It is 0 for any other name.
func puzzleRank(name string) int {
	switch name {
	case "puzzle", "puzzles", "quiz", "quizzes", "quizz", "unsolved":
		return 1
	case "question", "questions", "problem", "problems", "mission":
		return 2
	case "sudoku", "sudokus", "grid", "grids", "board", "boards", "input", "initial":
		return 3
	}
	return 0
}

func isSolutionName(name string) bool {
	switch name {
	case "solution", "solutions", "answer", "answers", "solved":
		return true
	}
	return false
}

// plainName reduces "Sudoku Puzzle" and "puzzle_string" to "puzzle".
func plainName(text []byte) string {
	if len(text) > 32 {
		return ""
	}
	var letters []byte
	for _, b := range text {
		if isLetter(b) || isDigit(b) {
			letters = append(letters, b|0x20)
		}
	}
	name := string(letters)
	for _, filler := range []string{"string", "str", "text", "sudoku", "grid", "board"} {
		if name != filler {
			name = strings.TrimSuffix(name, filler)
		}
	}
	if name != "sudoku" && name != "sudokus" {
		name = strings.TrimPrefix(name, "sudoku")
	}
	return name
}

// readHeader reports whether a stretch of the line names a puzzle or solution column.
func (sp *splitter) readHeader(l *line, within field) (header, bool) {
	h := header{delimiter: sp.delimiter(within.in(l.text)), solution: -1}
	if h.delimiter == ' ' {
		if bars := bytes.IndexAny(within.in(l.text), "|:"); bars >= 0 {
			h.delimiter = within.in(l.text)[bars]
		}
	}
	fields := sp.split(l.text, within, h.delimiter)
	h.width = len(fields)
	if !h.findSpread(l.text, fields) && !h.findNames(l.text, fields) {
		return header{}, false
	}
	h.text = string(l.text)
	return h, true
}

func (h *header) findNames(text []byte, fields []field) bool {
	var ranked [4][]int
	for i, f := range fields {
		if f.len() > 0 && consistsOf(f.in(text), "0123456789") {
			return false // "Puzzle,12" is a title.
		}
		name := plainName(f.in(text))
		if rank := puzzleRank(name); rank > 0 && len(ranked[rank]) < 2 {
			ranked[rank] = append(ranked[rank], i)
		} else if isSolutionName(name) && h.solution < 0 {
			h.solution = i
		}
	}
	h.puzzles = slices.Concat(ranked[:]...)
	_, _, count := filled(fields)
	h.decides = count > 1
	if isProse := h.delimiter == ' ' || h.delimiter == ':'; isProse && h.decides {
		return h.namesBoth()
	}
	return len(h.puzzles) > 0 || h.solution >= 0
}

// findSpread looks for the names of 81 columns, or of twice as many.
func (h *header) findSpread(text []byte, fields []field) bool {
	start, length := findSeries(text, fields, 81)
	if length != 81 && length != 162 {
		return false
	}
	puzzle := start
	if length == 162 {
		h.solution = start + 81
		if isOneOf(text[fields[start].from], "sS") && isOneOf(text[fields[start+81].from], "pPqQ") {
			puzzle, h.solution = h.solution, puzzle
		}
	}
	h.puzzles, h.spread, h.decides = []int{puzzle}, true, true
	return true
}

func (h *header) namesBoth() bool { return len(h.puzzles) > 0 && h.solution >= 0 }

// isPlain reports whether a grid in the first named column is surely the puzzle.
func (h *header) isPlain() bool {
	return len(h.puzzles) > 0 && !h.spread && h.delimiter != ' ' && (h.solution < 0 || h.solution > h.puzzles[0])
}

// withoutRowName drops the first field where R has left its name out of the header.
func (h *header) withoutRowName(text []byte, fields []field) []field {
	if len(fields) != h.width+1 || len(h.puzzles) == 0 || fields[h.width].len() == 0 {
		return fields
	}
	if h.spread {
		if from := fields[0].from; h.delimiter == ' ' || from > 0 && text[from-1] == '"' {
			return fields[1:]
		}
		return fields
	}
	first := h.puzzles[0]
	if h.solution >= 0 {
		first = min(first, h.solution)
	}
	_, here := gridPart(text, fields[first])
	_, next := gridPart(text, fields[first+1])
	if next && !here && fields[0].len() > 0 && consistsOf(fields[0].in(text), "0123456789") {
		return fields[1:]
	}
	return fields
}
