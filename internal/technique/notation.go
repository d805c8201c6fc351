package technique

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// Notation gives a step as forums write it: its name, its evidence, and after "=>" its effect.
func Notation(s *logic.Step) string {
	var evidence string
	switch t := wordsFor(s); {
	case s.Guess:
		evidence = "Guess"
	case isWrongGuess(s):
		evidence = "Wrong Guess"
	case t != nil:
		evidence = t.notation(s)
	}
	if evidence == "" {
		evidence = titled(s.Technique, cmp.Or(eurekaAll(s), noteCandidates(s.Pattern)))
	}
	if evidence == "" {
		return noteEffect(s)
	}
	return evidence + " => " + noteEffect(s)
}

// titled joins a name and the evidence, of which either may be missing.
func titled(name, evidence string) string {
	if name == "" || evidence == "" {
		return name + evidence
	}
	return name + ": " + evidence
}

// noteEffect writes what a step does, as in "r1c1=5, r4c56<>3".
func noteEffect(s *logic.Step) string {
	var effects []string
	for _, same := range byDigit(s.Place) {
		effects = append(effects, noteCells(same)+"="+digitName(same[0]))
	}
	for _, same := range byDigit(s.Remove) {
		effects = append(effects, noteCells(same)+"<>"+digitName(same[0]))
	}
	return cmp.Or(strings.Join(effects, ", "), "no change")
}

// byDigit gathers the candidates of each digit, lowest first.
func byDigit(list []logic.Candidate) [][]logic.Candidate {
	groups := groupBy(list, logic.Candidate.Digit)
	slices.SortFunc(groups, func(x, y []logic.Candidate) int { return x[0].Digit() - y[0].Digit() })
	return groups
}

// noteCells names the cells of some candidates, as in "r12c3" or "r1c45,r2c6".
func noteCells(list []logic.Candidate) string {
	var columnsOf, rowsOf [9]logic.Mask
	for _, c := range list {
		row, column := c.Cell()/9, c.Cell()%9
		columnsOf[row] |= 1 << column
		rowsOf[column] |= 1 << row
	}
	// blocks joins the lines that have the same crossing lines.
	blocks := func(crossing [9]logic.Mask, name func(lines, crossing string) string) (names []string) {
		for _, lines := range groupBy(slices.Collect(logic.FullMask.All()), func(i int) logic.Mask { return crossing[i] }) {
			if across := crossing[lines[0]]; across != 0 {
				names = append(names, name(numerals(lines), numerals(slices.Collect(across.All()))))
			}
		}
		return names
	}
	byRow := blocks(columnsOf, func(rows, columns string) string { return "r" + rows + "c" + columns })
	byColumn := blocks(rowsOf, func(columns, rows string) string { return "r" + rows + "c" + columns })
	if len(byColumn) < len(byRow) {
		return strings.Join(byColumn, ",")
	}
	return strings.Join(byRow, ",")
}

// numerals runs together numbers that count from 0, as in "38".
func numerals(numbers []int) (text string) {
	for _, n := range numbers {
		text += strconv.Itoa(n + 1)
	}
	return text
}

// noteDigits runs the digits of some candidates together, as in "38".
func noteDigits(list []logic.Candidate) string { return strings.Join(digits(list), "") }

// noteSet writes candidates that act together, as in "(38)r4c27".
func noteSet(list []logic.Candidate) string { return "(" + noteDigits(list) + ")" + noteCells(list) }

// noteCandidates writes exactly these candidates, as in "(58)r6c6, (7)r5c47".
func noteCandidates(list []logic.Candidate) string {
	var sets []string
	for _, alike := range groupBy(byCell(list), noteDigits) {
		sets = append(sets, noteSet(slices.Concat(alike...)))
	}
	return strings.Join(sets, ", ")
}

// noteUnits names units, as in "r14" or "c2b5".
func noteUnits(units []logic.Unit) (text string) {
	for _, kind := range groupBy(units, unitKind) {
		text += unitKind(kind[0])[:1] + strings.Join(slices.Sorted(slices.Values(distinct(kind, unitNumber))), "")
	}
	return text
}

// eurekaAll writes the chains of a step, with "||" between the cases.
func eurekaAll(s *logic.Step) string {
	if !hasChains(s) {
		return ""
	}
	if len(s.Chains) == 1 {
		return eurekaAlone(s.Chains[0])
	}
	var cases []string
	for _, links := range s.Chains {
		cases = append(cases, eureka(links))
	}
	return strings.Join(cases, " || ")
}

// eurekaAlone writes a step's only chain. By custom a line starts and ends with a strong
// link, and so leaves out the candidate that it refutes.
func eurekaAlone(links []logic.Link) string {
	links = condensed(links)
	first, last := links[0], links[len(links)-1]
	if len(links) < 4 || !isLine(links) || !sameNode(first, last) {
		return eurekaPart(links, 0, len(links))
	}
	start, end := 0, len(links)
	if first.On {
		start++
	}
	if !last.On {
		end--
	}
	if first.On == last.On {
		return eurekaPart(links, start, end) + " - loop"
	}
	return eurekaPart(links, start, end)
}

// eureka writes links in Eureka notation, as in "(1)r5c2 = (1)r4c89 - (1=8)r4c3". Of the
// two sides of "=" one is true, and of "-" one is false. Where a link does not follow from
// just the one before, a new branch starts after ";".
func eureka(links []logic.Link) string {
	links = condensed(links)
	return eurekaPart(links, 0, len(links))
}

func eurekaPart(links []logic.Link, start, end int) string {
	var text strings.Builder
	var node string // the last one, kept back as a strong link within its cell may join it
	for i := start; i < end; i++ {
		l := links[i]
		before := premises(links, i)
		switch {
		case i == start:
			node = noteSet(l.Candidates())
			continue
		case l.Because != nil:
			text.WriteString(node + "; ")
			node = "[" + cmp.Or(l.Because.Technique, "step") + "]"
		case len(before) > 0 && !follows(links, i):
			text.WriteString(node + "; ")
			node = noteSet(before)
		}
		switch {
		case !l.On:
			text.WriteString(node + " - ")
			node = noteSet(l.Candidates())
		case node == noteSet(before) && logic.CellsOf(append(before, l.Candidates()...)).Len() == 1:
			node = "(" + noteDigits(before) + "=" + digitName(l.Candidate) + ")" + cellName(l.Candidate)
		default:
			text.WriteString(node + " = ")
			node = noteSet(l.Candidates())
		}
	}
	return text.String() + node
}
