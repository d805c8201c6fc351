package narrate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku/internal/ladder"
)

func cellName(c ladder.Candidate) string {
	return "r" + strconv.Itoa(c.Cell()/9+1) + "c" + strconv.Itoa(c.Cell()%9+1)
}

func digitName(c ladder.Candidate) string { return strconv.Itoa(c.Digit() + 1) }

func houseKind(h ladder.House) string   { return [...]string{"box", "column", "row"}[h/9] }
func houseNumber(h ladder.House) string { return strconv.Itoa(int(h%9) + 1) }
func houseName(h ladder.House) string   { return houseKind(h) + " " + houseNumber(h) }

// linesName names parallel lines, as in "rows 1 and 4".
func linesName(lines []ladder.House) string {
	return houseKind(lines[0]) + "s " + and(names(lines, houseNumber))
}

// names returns the distinct names of the items, in order of first appearance.
func names[T any](items []T, name func(T) string) []string {
	var list []string
	for _, item := range items {
		if n := name(item); !slices.Contains(list, n) {
			list = append(list, n)
		}
	}
	return list
}

func cells(list []ladder.Candidate) []string { return names(list, cellName) }

func digits(list []ladder.Candidate) []string {
	all := names(list, digitName)
	slices.Sort(all)
	return all
}

func and(words []string) string { return series(words, " and ") }
func or(words []string) string  { return series(words, " or ") }

func series(words []string, beforeLast string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + beforeLast + words[last]
}

// byCell splits a list into its runs of one cell.
func byCell(list []ladder.Candidate) (runs [][]ladder.Candidate) {
	for start, i := 0, 1; i <= len(list); i++ {
		if i == len(list) || list[i].Cell() != list[start].Cell() {
			runs, start = append(runs, list[start:i]), i
		}
	}
	return runs
}

// gather names candidates briefly, as in "3 and 8 from r4c5, and 5 from r4c6 and r4c7".
func gather(list []ladder.Candidate, preposition string) string {
	var places []string
	digitsAt := map[string][]string{}
	for _, digit := range digits(list) {
		where := and(cells(slices.DeleteFunc(slices.Clone(list), func(c ladder.Candidate) bool { return digitName(c) != digit })))
		if digitsAt[where] == nil {
			places = append(places, where)
		}
		digitsAt[where] = append(digitsAt[where], digit)
	}
	for i, where := range places {
		places[i] = and(digitsAt[where]) + " " + preposition + " " + where
	}
	return series(places, ", and ")
}
