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
	if nests(s) && s.Reason == "" {
		p.text = n.chains(s, &p.inner)
	} else {
		p.text = reason(s)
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
	if !hasChains(s) {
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

// closing says what a lone chain shows.
func closing(links []logic.Link) string {
	first, end := links[0], links[len(links)-1]
	at := slices.IndexFunc(links, func(l logic.Link) bool { return sameNode(l, end) })
	switch {
	case at == len(links)-1 && !first.On && end.On:
		return "; hence " + statement(logic.Link{Candidate: first.Candidate, Group: first.Group, On: true}) + " or " + statement(end)
	case at == len(links)-1:
		return ""
	case links[at].On == end.On:
		return "; this closes a cycle, in which either every link holds or every link is reversed"
	case at == 0:
		return ", a contradiction"
	}
	return ", which contradicts that " + statement(links[at])
}

// tellChain tells a chain in short clauses, without what it shows: "if r1c1 is 2, then
// r1c5 is not 2 but 7; r4c5 is not 7, so r4c9 is (row 4)". It leaves out inner steps.
func tellChain(links []logic.Link) string {
	if len(links) == 0 {
		return ""
	}
	var n narrator
	var inner []*passage
	return strings.ReplaceAll(n.chain(links, &inner), " [because "+gap+"]", "")
}

// chain tells one chain, and appends to inner a passage for each gap that it leaves.
// A clause has some candidates ruled out, and then the one that this makes true.
func (n *narrator) chain(links []logic.Link, inner *[]*passage) string {
	if len(links) == 1 {
		return fmt.Sprintf("if %s, there is nothing to show", statement(links[0]))
	}
	var clauses []string
	firstUse := map[*passage]logic.Link{}
	for start := 1; start < len(links); {
		end := start + 1
		for end < len(links) && alike(links[start], links[end]) {
			end++
		}
		clause, aside := statement(merged(links[start:end])), ground(links, start)
		if because := links[start].Because; because != nil {
			aside = ""
			if why := n.reason(because); why.text != "" {
				if earlier, ok := firstUse[why]; ok {
					aside = fmt.Sprintf(" [for the same reason that %s]", statement(earlier))
				} else {
					aside = " [because " + gap + "]"
					firstUse[why], *inner = links[start], append(*inner, why)
				}
			}
		}
		clause += aside
		if upshot := upshot(links, start, end, aside != ""); upshot != "" {
			clause += upshot
			end++
		}
		clauses, start = append(clauses, clause), end
	}
	return fmt.Sprintf("if %s, then %s", statement(links[0]), strings.Join(clauses, "; "))
}

// alike reports whether two links rule out one digit for one reason.
func alike(x, y logic.Link) bool {
	return !x.On && !y.On && x.Candidate.Digit() == y.Candidate.Digit() && x.Because == y.Because && slices.Equal(x.From, y.From)
}

// merged makes one link of several that are alike.
func merged(links []logic.Link) logic.Link {
	l := links[0]
	for _, more := range links[1:] {
		l.Group = slices.Concat(l.Group, more.Candidates())
	}
	return l
}

// upshot goes on from the links before end to the one at end, if they make that true.
func upshot(links []logic.Link, start, end int, afterAside bool) string {
	if end == len(links) || links[start].On || !links[end].On || links[end].Because != nil || !slices.Contains(links[end].From, end-1) {
		return ""
	}
	l, told := links[end], merged(links[start:end])
	switch {
	case slices.Min(l.From) < start:
		// It rests on earlier clauses too.
	case l.InUnit && l.Candidate.Digit() == told.Candidate.Digit():
		return ", so " + or(cells(l.Candidates())) + " is (" + unitName(l.Unit) + ")"
	case !afterAside && logic.CellsOf(append(told.Candidates(), l.Candidates()...)).Len() == 1:
		return " but " + digitName(l.Candidate)
	}
	return ", so " + statement(l) + ground(links, end)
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
	case l.On && l.InUnit && follows(links, i):
		return " (" + unitName(l.Unit) + ")"
	case l.On && l.InUnit && len(l.Group) > 0:
		return " (the last places in " + unitName(l.Unit) + ")"
	case l.On && l.InUnit:
		return " (the last place in " + unitName(l.Unit) + ")"
	case l.On && i == 1:
		return ""
	case l.On:
		return " (its last candidate)"
	case len(l.From) == 1 && l.From[0] != i-1:
		return " (as " + statement(links[l.From[0]]) + ")"
	}
	return ""
}

// nudgeChains keeps quiet about the assumption, which is often the very candidate to remove.
func nudgeChains(s *logic.Step) string {
	if !hasChains(s) {
		return ""
	}
	start, all := s.Chains[0][0].Candidates(), chained(s)
	if len(digits(all)) > 1 {
		all = nil
	}
	switch {
	case s.Detail == chain.CellForcing:
		return "try each candidate of a cell in " + region(start) + ", and look for what follows from them all"
	case s.Detail == chain.UnitForcing && len(s.Units) == 1:
		return "try each place for " + digitName(start[0]) + " in " + unitName(s.Units[0]) + ", and look for what follows from them all"
	case s.Detail == chain.DoubleForcing:
		return "look in " + region(start) + " for a candidate that has the same result whether true or false"
	case s.Detail == chain.Cycle || s.Detail == chain.XCycle || s.Detail == chain.YCycle:
		return lookFor("a cycle", all, "") + " that passes through " + region(start)
	}
	return lookFor("a chain", all, "") + " that starts in " + region(start) + " and ends in a contradiction"
}

// chainTitles has the forums' name for each Detail.
var chainTitles = map[string]string{
	chain.XCycle: "X-Cycle", chain.YCycle: "XY-Cycle", chain.Cycle: "Continuous Loop",
	chain.XChain: "X-Chain", chain.ForcingChain: "Discontinuous Loop",
	chain.Contradiction: "Contradiction", chain.DoubleForcing: "Digit Forcing",
	chain.CellForcing: "Cell Forcing", chain.UnitForcing: "Unit Forcing",
}

func noteChains(s *logic.Step) string {
	if !hasChains(s) || chainTitles[s.Detail] == "" {
		return ""
	}
	return titled(chainTitles[s.Detail], eurekaAll(s))
}
