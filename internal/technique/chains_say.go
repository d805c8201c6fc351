package technique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/text"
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
		return text + closing(s, first)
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

// closing says what a lone chain shows, and how that bears on the step's removals.
func closing(s *logic.Step, links []logic.Link) string {
	first, end := links[0], links[len(links)-1]
	at := slices.IndexFunc(links, func(l logic.Link) bool { return sameNode(l, end) })
	switch {
	case at == len(links)-1 && !first.On && end.On:
		return "; hence " + either(first, end) + bothEnds(s, first, end)
	case at == len(links)-1:
		return ""
	case links[at].On == end.On:
		return "; this closes a loop, which holds as told or with every link reversed" + eitherWayRound(s, links)
	case at == 0:
		return ", a contradiction"
	}
	return ", which contradicts that " + statement(links[at])
}

// either says that some candidate of the two links is true.
func either(x, y logic.Link) string {
	both := append(x.Candidates(), y.Candidates()...)
	if len(digits(both)) == 1 || len(cells(both)) == 1 {
		return or(cells(both)) + " is " + or(digits(both))
	}
	x.On, y.On = true, true
	return statement(x) + " or " + statement(y)
}

// bothEnds says why the removals conflict with both ends of an open chain.
func bothEnds(s *logic.Step, first, end logic.Link) string {
	switch both := append(first.Candidates(), end.Candidates()...); {
	case len(s.Remove) == 0 || len(cells(both)) == 1:
		return ""
	case len(digits(both)) == 1:
		return ", and " + seenFrom(s, both)
	case logic.CellsOf(end.Candidates()).AndNot(logic.CellsOf(first.Candidates()).SeenByAll()).Empty():
		return ", and these see each other"
	}
	return ""
}

// eitherWayRound explains a loop, which can be read in two ways. For each removal it names two
// links that rule it out, one in each reading. It takes the closest two, which most removals share.
func eitherWayRound(s *logic.Step, links []logic.Link) string {
	var pairs []string
	for _, c := range s.Remove {
		pair, closest, last := "", len(links), -1
		for i, l := range links {
			if _, others := split(l.Candidates(), rivalOf(c)); others != nil {
				continue
			}
			if last >= 0 && links[last].On != l.On && i-last < closest {
				pair, closest = either(links[last], l), i-last
			}
			last = i
		}
		if pair != "" && !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	if pairs == nil {
		return ""
	}
	return "; either way " + text.Series(pairs, ", and ")
}

// chain tells one chain, and appends to inner a passage for each gap that it leaves.
// A clause has some candidates ruled out, and then the one that this makes true.
func (n *narrator) chain(links []logic.Link, inner *[]*passage) string {
	if links = condensed(links); len(links) == 1 {
		return fmt.Sprintf("if %s, there is nothing to show", statement(links[0]))
	}
	var text strings.Builder
	text.WriteString("if " + statement(links[0]))
	firstUse := map[*passage]logic.Link{}
	for i := 1; i < len(links); i++ {
		if left := leftInTurn(links, i); len(left) > 2 {
			subject := ", which"
			if i == 1 {
				subject = ", then that" // The "if" has no main clause yet.
			}
			text.WriteString(subject + " in turn leaves only " + and(left))
			i += 2*len(left) - 1
			continue
		}
		text.WriteString(clause(links, i))
		if links[i].Because == nil {
			continue
		}
		why := n.reason(links[i].Because)
		if earlier, ok := firstUse[why]; ok {
			fmt.Fprintf(&text, " [for the same reason that %s]", statement(earlier))
		} else if why.text != "" {
			text.WriteString(" [because " + gap + "]")
			firstUse[why], *inner = links[i], append(*inner, why)
		}
	}
	return text.String()
}

// leftInTurn follows a run of cells from link i on, each of which loses the digit of the one
// before and has just one left. It names those digits, as in "4 in r6c6".
func leftInTurn(links []logic.Link, i int) (left []string) {
	for ; i+1 < len(links) && follows(links, i) && follows(links, i+1); i += 2 {
		before, lost, kept := links[i-1], links[i], links[i+1]
		if !before.On || lost.On || !kept.On || len(lost.Group)+len(kept.Group) > 0 ||
			lost.Candidate.Digit() != before.Candidate.Digit() || lost.Candidate.Cell() != kept.Candidate.Cell() {
			break
		}
		left = append(left, digitName(kept.Candidate)+" in "+cellName(kept.Candidate))
	}
	return left
}

// clause tells link i, with the words that join it to the one before.
func clause(links []logic.Link, i int) string {
	l, before := links[i], links[i-1]
	direct := l.On && !before.On && follows(links, i)
	inCell := logic.CellsOf(append(before.Candidates(), l.Candidates()...)).Len() == 1
	switch {
	case i == 1 && inCell && l.On:
		return ", then it is " + digitName(l.Candidate)
	case i == 1:
		return ", then " + statement(l) + ground(links, i)
	case direct && inCell && before.Because == nil && ground(links, i-1) == "":
		return " but " + digitName(l.Candidate)
	case direct && l.InUnit && l.Candidate.Digit() == before.Candidate.Digit():
		return ", so " + or(cells(l.Candidates())) + " is" + ground(links, i)
	case l.On && slices.Contains(l.From, i-1):
		return ", so " + statement(l) + ground(links, i)
	case i == len(links)-1 && follows(links, i):
		return ", and " + statement(l)
	}
	return "; " + statement(l) + ground(links, i)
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
	case l.Because != nil:
		return ""
	case l.On && l.InUnit && follows(links, i):
		return " (" + unitName(l.Unit) + ")"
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
	case !isLine(condensed(s.Chains[0])):
		return lookFor("a branching chain", all, "") + " that starts in " + region(start) + " and ends in a contradiction"
	case s.Detail == chain.Cycle || s.Detail == chain.XCycle || s.Detail == chain.YCycle:
		return lookFor("a chain", all, "") + " that starts in " + region(start) + " and closes in a loop"
	}
	return lookFor("a chain", all, "") + " that starts in " + region(start) + " and ends in a contradiction"
}

// chainTitle returns the forums' name for a Detail, or "".
func chainTitle(detail string) string {
	return map[string]string{
		chain.XCycle: "X-Cycle", chain.YCycle: "XY-Cycle", chain.Cycle: "Continuous Loop",
		chain.XChain: "X-Chain", chain.ForcingChain: "Discontinuous Loop",
		chain.Contradiction: "Contradiction", chain.DoubleForcing: "Digit Forcing",
		chain.CellForcing: "Cell Forcing", chain.UnitForcing: "Unit Forcing",
	}[detail]
}

func noteChains(s *logic.Step) string {
	if !hasChains(s) || chainTitle(s.Detail) == "" {
		return ""
	}
	return titled(chainTitle(s.Detail), eurekaAll(s))
}
