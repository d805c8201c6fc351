package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/ladder"
)

// chains tells each chain of a step, and then what they add up to.
func chains(s *ladder.Step) string {
	var told []string
	var assumed []ladder.Candidate
	for _, links := range s.Chains {
		if len(links) == 0 {
			return ""
		}
		told = append(told, chain(links))
		assumed = append(assumed, links[0].Candidate)
	}
	text := strings.Join(told, "; ")
	first := s.Chains[0]
	end := first[len(first)-1]
	switch {
	case len(s.Chains) == 1:
		return text + closing(first)
	case s.Detail == ladder.CellForcing:
		text = fmt.Sprintf("%s is %s: %s", cellName(assumed[0]), or(digits(assumed)), text)
	case s.Detail == ladder.UnitForcing && len(s.Houses) == 1:
		text = roomIn(s.Houses[0], assumed) + ": " + text
	}
	if len(s.Chains) == 2 {
		return text + "; either way " + statement(end)
	}
	return text + "; in each case " + statement(end)
}

// closing says what a lone chain shows by returning to a candidate.
func closing(links []ladder.Link) string {
	end := links[len(links)-1]
	at := slices.IndexFunc(links, func(l ladder.Link) bool { return l.Candidate == end.Candidate })
	switch {
	case at == len(links)-1:
		return ""
	case links[at].On == end.On:
		return "; this closes a cycle, in which either every link holds or every link is reversed"
	}
	return fmt.Sprintf("; but %s cannot both be and not be %s", cellName(end.Candidate), digitName(end.Candidate))
}

func chain(links []ladder.Link) string {
	if len(links) == 1 {
		return fmt.Sprintf("if %s, there is nothing to show", statement(links[0]))
	}
	var clauses []string
	firstUse := map[string]ladder.Link{}
	for i := 1; i < len(links); i++ {
		clause := statement(links[i])
		if links[i].Because == nil {
			clause += ground(links, i)
		} else if reason := Reason(links[i].Because); reason != "" {
			if earlier, ok := firstUse[reason]; ok {
				clause += fmt.Sprintf(" [for the same reason that %s]", statement(earlier))
			} else {
				clause += " [because " + reason + "]"
				firstUse[reason] = links[i]
			}
		}
		clauses = append(clauses, clause)
	}
	return fmt.Sprintf("if %s, then %s", statement(links[0]), and(clauses))
}

func statement(l ladder.Link) string {
	if l.On {
		return cellName(l.Candidate) + " is " + digitName(l.Candidate)
	}
	return cellName(l.Candidate) + " is not " + digitName(l.Candidate)
}

// ground says why link i follows, unless that is plain from the link before.
func ground(links []ladder.Link, i int) string {
	switch l := links[i]; {
	case l.On && l.InHouse:
		return " (the last place in " + houseName(l.House) + ")"
	case l.On:
		return " (its last candidate)"
	case len(l.From) == 1 && l.From[0] != i-1:
		return " (as " + statement(links[l.From[0]]) + ")"
	}
	return ""
}
