package technique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
)

// sayChains tells the chains of any step link by link, with their inner steps in brackets.
func sayChains(s *logic.Step) string {
	var n narrator
	var p passage
	var text strings.Builder
	p.text = n.chains(s, &p.inner)
	p.write(&text)
	return text.String()
}

// A passage is a reason with a gap for each inner one. Filling the gaps only at the end
// keeps the work in proportion to the sentence, however deep the steps nest.
type passage struct {
	text   string
	inner  []*passage
	number int
}

const gap = "\x00"

func (p *passage) write(w *strings.Builder) {
	rest := p.text
	for _, inner := range p.inner {
		before, after, _ := strings.Cut(rest, gap)
		w.WriteString(before)
		inner.write(w)
		rest = after
	}
	w.WriteString(rest)
}

// A narrator gives inner steps that read alike the same passage.
type narrator struct {
	byStep    map[*logic.Step]*passage
	byWording map[string]*passage
}

func (n *narrator) reason(s *logic.Step) *passage {
	if n.byStep == nil {
		n.byStep, n.byWording = map[*logic.Step]*passage{}, map[string]*passage{}
	}
	if p := n.byStep[s]; p != nil {
		return p
	}
	p := new(passage)
	if nests(s) {
		p.text = n.chains(s, &p.inner)
	} else {
		p.text = Reason(s)
	}
	wording := []byte(p.text)
	for _, inner := range p.inner {
		wording = fmt.Append(wording, gap, inner.number)
	}
	if n.byWording[string(wording)] == nil {
		p.number, n.byWording[string(wording)] = len(n.byStep), p
	}
	n.byStep[s] = n.byWording[string(wording)]
	return n.byStep[s]
}

func nests(s *logic.Step) bool {
	return slices.ContainsFunc(s.Chains, func(links []logic.Link) bool {
		return slices.ContainsFunc(links, func(l logic.Link) bool { return l.Because != nil })
	})
}

// chains tells each chain of a step, and then what they add up to.
func (n *narrator) chains(s *logic.Step, inner *[]*passage) string {
	if len(s.Chains) == 0 || slices.ContainsFunc(s.Chains, func(links []logic.Link) bool { return len(links) == 0 }) {
		return ""
	}
	var told []string
	var assumed []logic.Candidate
	for _, links := range s.Chains {
		told = append(told, n.chain(links, inner))
		assumed = append(assumed, links[0].Candidates()...)
	}
	text := strings.Join(told, "; ")
	first := s.Chains[0]
	end := first[len(first)-1]
	switch {
	case len(s.Chains) == 1:
		return text + closing(first)
	case s.Detail == chain.CellForcing:
		text = fmt.Sprintf("%s is %s: %s", cellName(assumed[0]), or(digits(assumed)), text)
	case s.Detail == chain.UnitForcing && len(s.Units) == 1:
		text = roomIn(s.Units[0], assumed) + ": " + text
	}
	if len(s.Chains) == 2 {
		return text + "; either way " + statement(end)
	}
	return text + "; in each case " + statement(end)
}

// closing says what a lone chain shows by returning to a candidate.
func closing(links []logic.Link) string {
	end := links[len(links)-1]
	at := slices.IndexFunc(links, func(l logic.Link) bool { return l.Candidate == end.Candidate && slices.Equal(l.Group, end.Group) })
	switch {
	case at == len(links)-1:
		return ""
	case links[at].On == end.On:
		return "; this closes a cycle, in which either every link holds or every link is reversed"
	}
	return fmt.Sprintf("; but %s cannot both be and not be %s", or(cells(end.Candidates())), digitName(end.Candidate))
}

// chain tells one chain, and appends to inner a passage for each gap that it leaves.
func (n *narrator) chain(links []logic.Link, inner *[]*passage) string {
	if len(links) == 1 {
		return fmt.Sprintf("if %s, there is nothing to show", statement(links[0]))
	}
	var clauses []string
	firstUse := map[*passage]logic.Link{}
	for i := 1; i < len(links); i++ {
		clause := statement(links[i])
		if links[i].Because == nil {
			clause += ground(links, i)
		} else if reason := n.reason(links[i].Because); reason.text != "" {
			if earlier, ok := firstUse[reason]; ok {
				clause += fmt.Sprintf(" [for the same reason that %s]", statement(earlier))
			} else {
				clause += " [because " + gap + "]"
				firstUse[reason], *inner = links[i], append(*inner, reason)
			}
		}
		clauses = append(clauses, clause)
	}
	return fmt.Sprintf("if %s, then %s", statement(links[0]), and(clauses))
}

func statement(l logic.Link) string {
	where, digit := cells(l.Candidates()), digitName(l.Candidate)
	switch {
	case l.On:
		return or(where) + " is " + digit
	case len(where) > 1:
		return and(where) + " are not " + digit
	}
	return where[0] + " is not " + digit
}

// ground says why link i follows, unless that is plain from the link before.
func ground(links []logic.Link, i int) string {
	switch l := links[i]; {
	case l.On && l.InUnit && len(l.Group) > 0:
		return " (the last places in " + unitName(l.Unit) + ")"
	case l.On && l.InUnit:
		return " (the last place in " + unitName(l.Unit) + ")"
	case l.On:
		return " (its last candidate)"
	case len(l.From) == 1 && l.From[0] != i-1:
		return " (as " + statement(links[l.From[0]]) + ")"
	}
	return ""
}
