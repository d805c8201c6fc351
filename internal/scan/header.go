package scan

import (
	"slices"
	"strconv"
	"strings"
)

// A header is a line that may name columns: those of a table, or of a grid's rows.
type header struct {
	raw       string
	delimiter byte
	names     []string
	puzzles   []int // the columns whose name may mean the puzzle, likeliest first
	solution  int   // a column, or -1
	first     int   // the first column with either name

	cells, solutionCells []int // columns with numbered names, in the order of their numbers
}

const (
	maxName   = 32
	vagueRank = 3 // of the names that are also titles
)

// puzzleRank orders the names of a puzzle column. It is 0 for any other name.
func puzzleRank(name string) int {
	switch name {
	case "puzzle", "puzzles", "quiz", "quizzes", "quizz", "unsolved":
		return 1
	case "question", "questions", "problem", "problems", "mission":
		return 2
	case "sudoku", "sudokus", "grid", "grids", "board", "boards", "input", "initial":
		return vagueRank
	}
	return 0
}

func isSolutionName(name string) bool {
	return slices.Contains([]string{"solution", "solutions", "answer", "answers", "solved"}, name)
}

// plainName reduces "Sudoku Puzzle" and "puzzle_string" to "puzzle".
func plainName(text string) string {
	letters := make([]byte, 0, maxName)
	for i := 0; i < len(text) && len(text) <= 2*maxName; i++ {
		if b := text[i]; isLetter(b) || digits[b] || b == foreign {
			letters = append(letters, b|0x20)
		}
	}
	name := string(letters)
	for _, filler := range [...]string{"string", "str", "text", "sudoku", "grid", "board"} {
		if name != filler {
			name = strings.TrimSuffix(name, filler)
		}
	}
	if name != "sudoku" && name != "sudokus" {
		name = strings.TrimPrefix(name, "sudoku")
	}
	return name
}

// newHeader takes the fields for names.
func newHeader(l *line, fields []field, delimiter byte) *header {
	h := &header{raw: l.raw, delimiter: delimiter, names: l.texts(fields), solution: -1}
	if h.findSeries(); slices.ContainsFunc(fields, func(f field) bool { return !f.isEmpty() && digits.spans(f.text) }) {
		return h // "Puzzle,12" is a title.
	}
	rank := func(i int) int { return puzzleRank(plainName(fields[i].text)) }
	h.first = slices.IndexFunc(fields, func(f field) bool { return nameRole(plainName(f.text)) != noRole })
	for i, f := range fields {
		if rank(i) > 0 && len(h.puzzles) < 8 {
			h.puzzles = append(h.puzzles, i)
		} else if h.solution < 0 && isSolutionName(plainName(f.text)) {
			h.solution = i
		}
	}
	slices.SortStableFunc(h.puzzles, func(a, b int) int { return rank(a) - rank(b) })
	return h
}

// texts returns the fields as they came, without their quotes.
func (l *line) texts(fields []field) []string {
	texts := make([]string, len(fields))
	for i, f := range fields {
		if texts[i] = l.source(f); strings.HasSuffix(strings.TrimRight(l.text[:f.at], " "), `"`) {
			texts[i] = strings.ReplaceAll(texts[i], `""`, `"`)
		}
	}
	return texts
}

func (h *header) namesAny() bool  { return len(h.puzzles) > 0 || h.solution >= 0 }
func (h *header) namesBoth() bool { return len(h.puzzles) > 0 && h.solution >= 0 }
func (h *header) isSpread() bool  { return len(h.cells) > maxSize }

// decides reports whether h is surely no title, such as "Sudoku" or "My puzzle".
func (h *header) decides() bool {
	if h == nil || h.isSpread() || h.namesBoth() {
		return h != nil
	}
	return h.namesAny() && h.delimiter != ' ' && count(h.names, func(name string) bool { return name != "" }) > 1
}

// findSeries looks for names that number the cells of a row or of a whole grid:
// c1 to c9, A to I, r1c1 to r9c9, A1 to I9. Two such series are a puzzle and its solution.
func (h *header) findSeries() {
	series := slices.Concat(seriesOf(h.names, false), seriesOf(h.names, true))
	slices.SortStableFunc(series, func(a, b []int) int { return len(b) - len(a) })
	for _, columns := range series {
		if h.cells == nil {
			h.cells = columns
		} else if isTwin := len(columns) == len(h.cells) && !slices.Contains(h.cells, columns[0]); isTwin && h.solutionCells == nil {
			h.solutionCells = columns
		}
	}
	startsWithS := func(columns []int) bool { return hasPrefix(h.names[columns[0]], "s", "S") }
	if h.solutionCells != nil && startsWithS(h.cells) && !startsWithS(h.solutionCells) {
		h.cells, h.solutionCells = h.solutionCells, h.cells
	}
}

// seriesOf returns the columns of each set of names that differ only in their numbers, in the order of those.
func seriesOf(names []string, letters bool) (series [][]int) {
	var stems []string
	groups, numbers := map[string][]int{}, make([][]int, len(names))
	for i, name := range names {
		var stem string
		if stem, numbers[i] = splitName(name, letters); numbers[i] != nil {
			if groups[stem] = append(groups[stem], i); len(groups[stem]) == minSize {
				stems = append(stems, stem)
			}
		}
	}
	for _, stem := range stems {
		columns := groups[stem]
		// In r1c2 the row comes first. In other names it is the number that changes less often.
		if stem[0] != 'r' && numbers[columns[0]][0] != numbers[columns[1]][0] {
			for _, c := range columns {
				slices.Reverse(numbers[c])
			}
		}
		slices.SortStableFunc(columns, func(a, b int) int { return slices.Compare(numbers[a], numbers[b]) })
		spanned := 1
		for i, first := range numbers[columns[0]] {
			spanned *= numbers[columns[len(columns)-1]][i] - first + 1
		}
		switch n := len(columns); {
		case spanned != n && !slices.IsSorted(columns): // Out of order and with a number missing, the names cannot be trusted.
		case n == 2*81:
			series = append(series, columns[:81], columns[81:])
		case n <= maxSize || sideOf(n) > 0:
			series = append(series, columns)
		}
	}
	return series
}

// splitName returns the numbers in a name, and the rest. A single letter counts as a number if letters is set.
func splitName(name string, letters bool) (stem string, numbers []int) {
	if len(name) > maxName || hasPrefix(name, "Unnamed: ") { // pandas' name for an old index
		return "", nil
	}
	name = strings.ToLower(name)
	isLetterAt := func(at int) bool { return at >= 0 && at < len(name) && isLetter(name[at]) }
	for at := 0; at < len(name); at++ {
		alone := isLetterAt(at) && !isLetterAt(at-1) && !isLetterAt(at+1)
		if end := digits.skip(name, at); end > at {
			n, _ := strconv.Atoi(name[at:end])
			stem, numbers, at = stem+"\x00", append(numbers, n), end-1
		} else if alone && letters && numbers == nil {
			stem, numbers = stem+"\x01", append(numbers, int(name[at]))
		} else {
			stem += name[at : at+1]
		}
	}
	return stem, numbers
}

// explains reports whether every column that holds cells has a name.
func (h *header) explains(slots []slot) bool {
	for c, s := range slots {
		if s == needed && (c >= len(h.names) || h.names[c] == "") {
			return false
		}
	}
	return true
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
