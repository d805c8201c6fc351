package conformance

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// This file checks a step's evidence from the rules of sudoku alone, as a doubting
// reader would. It shares no code with the techniques.

// CheckSound fails unless s can be taken on b, keeps the solutions and proves its chains.
func CheckSound(t rapid.TB, b sudoku.Board, s sudoku.Step, solutions ...sudokutest.Grid) {
	t.Helper()
	for _, solution := range solutions {
		isTrue := func(c sudoku.Candidate) bool { return solution[c.Cell.Row][c.Cell.Col] == c.Digit }
		if slices.ContainsFunc(s.Remove, isTrue) || len(s.Place) > 0 && !isTrue(s.Place[0]) {
			t.Fatalf("%v: %s loses the solution %s: %v", b.Grid(), s.Technique, sudokutest.Line(solution), s)
		}
	}
	if err := checkProof(marksOf(&b), &s); err != nil {
		t.Fatalf("%v: %s: %v: %v", b.Grid(), s.Technique, err, s)
	}
	if err := b.Apply(s); errors.Is(err, sudoku.ErrBadStep) {
		t.Fatalf("%v: %s: %v", b.Grid(), s.Technique, err)
	}
}

// pencilMarks is a set of candidates.
type pencilMarks map[sudoku.Candidate]bool

func marksOf(b *sudoku.Board) pencilMarks {
	m := pencilMarks{}
	for c := range sudoku.AllCells() {
		for d := range b.Candidates(c).All() {
			m[sudoku.Candidate{Cell: c, Digit: d}] = true
		}
	}
	return m
}

// ways returns the marks that compete with x: for its digit in u, or for its cell if u is zero.
func (m pencilMarks) ways(x sudoku.Candidate, u sudoku.Unit) (ways []sudoku.Candidate) {
	for i, c := range new(sudoku.Board).Cells(u) {
		way := sudoku.Candidate{Cell: c, Digit: x.Digit}
		if u == (sudoku.Unit{}) {
			way = sudoku.Candidate{Cell: x.Cell, Digit: uint8(i + 1)}
		}
		if m[way] {
			ways = append(ways, way)
		}
	}
	return ways
}

func cellsSee(a, b sudoku.Cell) bool {
	return a != b && (a.Row == b.Row || a.Col == b.Col || a.Row/3 == b.Row/3 && a.Col/3 == b.Col/3)
}

func areRivals(x, y sudoku.Candidate) bool {
	return x.Cell == y.Cell && x.Digit != y.Digit || x.Digit == y.Digit && cellsSee(x.Cell, y.Cell)
}

// checkProof checks that a step names only marks, and that its chains hold and
// give its effect.
func checkProof(m pencilMarks, s *sudoku.Step) error {
	for _, x := range slices.Concat(s.Place, s.Remove, s.Pattern) {
		if !m[x] {
			return fmt.Errorf("%v is not a candidate", x)
		}
	}
	if slices.Contains(unrated(), s.Technique) {
		return checkNamedPattern(m, s)
	}
	if len(s.Chains) == 0 {
		return nil
	}
	for _, chain := range s.Chains {
		for i := 1; i < len(chain); i++ {
			if err := checkLink(m, chain, i); err != nil {
				return fmt.Errorf("link %d: %w", i, err)
			}
		}
	}
	chain := s.Chains[0]
	first, last := chain[0], chain[len(chain)-1]
	switch {
	case len(s.Chains) > 1:
		return checkCases(m, s)
	case last.Candidate == first.Candidate && last.On == first.On:
		return checkCycle(s)
	case !slices.ContainsFunc(chain, func(l sudoku.Link) bool { return l.Candidate == last.Candidate && l.On != last.On }):
		return errors.New("the chain ends in no contradiction")
	}
	return checkConclusion(s, first.Candidate, !first.On)
}

func checkLink(m pencilMarks, chain []sudoku.Link, i int) error {
	l := chain[i]
	left := maps.Clone(m)
	for _, from := range l.From {
		if from >= i {
			return errors.New("it follows from a later link")
		}
		if !chain[from].On {
			delete(left, chain[from].Candidate)
		}
	}
	switch {
	case !m[l.Candidate]:
		return errors.New("it is not about a candidate")
	case l.Because != nil:
		return checkLemma(left, l)
	case l.On:
		if ways := left.ways(l.Candidate, l.Unit); len(ways) != 1 || ways[0] != l.Candidate {
			return fmt.Errorf("the ways left are %v", ways)
		}
	case len(l.From) != 1 || !chain[l.From[0]].On || !areRivals(chain[l.From[0]].Candidate, l.Candidate) ||
		!slices.Contains(m.ways(l.Candidate, l.Unit), chain[l.From[0]].Candidate):
		return errors.New("no rival is on")
	}
	return nil
}

func checkLemma(m pencilMarks, l sudoku.Link) error {
	s := l.Because
	if l.On || !slices.Contains(s.Remove, l.Candidate) && (len(s.Place) != 1 || !areRivals(s.Place[0], l.Candidate)) {
		return errors.New("its inner step does not rule it out")
	}
	if len(s.Chains) > 0 {
		return checkProof(m, s)
	}
	// The pattern of a lemma rules a candidate out by leaving some cells or digits
	// too few ways: what is left of it must not be enough for them.
	var needs [][]sudoku.Candidate
	for _, x := range s.Pattern {
		u := sudoku.Unit{}
		if s.Technique != sudoku.NakedTwins {
			u = s.Units[slices.IndexFunc(s.Units, func(u sudoku.Unit) bool { return slices.Contains(m.ways(x, u), x) })]
		}
		needs = append(needs, m.ways(x, u))
	}
	if canMeet(needs, []sudoku.Candidate{l.Candidate}) {
		return fmt.Errorf("its %s leaves room for it", s.Technique)
	}
	return nil
}

// canMeet reports whether each need can have one of its ways, alongside those chosen.
func canMeet(needs [][]sudoku.Candidate, chosen []sudoku.Candidate) bool {
	return len(needs) == 0 || slices.ContainsFunc(needs[0], func(x sudoku.Candidate) bool {
		return !slices.ContainsFunc(chosen, func(y sudoku.Candidate) bool { return areRivals(x, y) }) &&
			canMeet(needs[1:], append(slices.Clip(chosen), x))
	})
}

func checkCases(m pencilMarks, s *sudoku.Step) error {
	end := s.Chains[0][len(s.Chains[0])-1]
	var on, off []sudoku.Candidate
	for _, chain := range s.Chains {
		if last := chain[len(chain)-1]; last.Candidate != end.Candidate || last.On != end.On {
			return errors.New("the chains end differently")
		}
		if chain[0].On {
			on = append(on, chain[0].Candidate)
		} else {
			off = append(off, chain[0].Candidate)
		}
	}
	u := sudoku.Unit{}
	if len(s.Units) > 0 {
		u = s.Units[0]
	}
	if !slices.Equal(on, off) && !slices.Equal(on, m.ways(on[0], u)) {
		return errors.New("the assumptions miss a case")
	}
	return checkConclusion(s, end.Candidate, end.On)
}

func checkCycle(s *sudoku.Step) error {
	for _, x := range s.Remove {
		for _, on := range []bool{false, true} {
			if !slices.ContainsFunc(s.Chains[0], func(l sudoku.Link) bool { return l.On == on && areRivals(l.Candidate, x) }) {
				return fmt.Errorf("%v survives one reading of the cycle", x)
			}
		}
	}
	return nil
}

func checkConclusion(s *sudoku.Step, x sudoku.Candidate, on bool) error {
	effect, other := s.Remove, s.Place
	if on {
		effect, other = other, effect
	}
	if len(other) != 0 || len(effect) != 1 || effect[0] != x {
		return fmt.Errorf("the chains show that %v is %t", x, on)
	}
	return nil
}

// checkNamedPattern checks that each removal follows from the evidence alone.
func checkNamedPattern(m pencilMarks, s *sudoku.Step) error {
	if len(s.Place) > 0 || len(s.Remove) == 0 {
		return errors.New("it does not just remove")
	}
	if len(s.Chains) > 0 {
		return checkOpenChains(m, s)
	}
	// Each cell, and each digit in a unit, whose ways are all shown needs one of them.
	var needs [][]sudoku.Candidate
	for _, x := range s.Pattern {
		for _, u := range append([]sudoku.Unit{{}}, s.Units...) {
			if ways := m.ways(x, u); len(ways) > 0 && ways[0] == x && !slices.ContainsFunc(ways, notIn(s.Pattern)) {
				needs = append(needs, ways)
			}
		}
	}
	for _, x := range s.Remove {
		survives := canMeet(needs, []sudoku.Candidate{x})
		if s.Technique.AssumesUnique() {
			survives = canEscape(m, s.Sets[0], needs, x)
		}
		if survives {
			return fmt.Errorf("its evidence leaves room for %v", x)
		}
	}
	return nil
}

func notIn(list []sudoku.Candidate) func(sudoku.Candidate) bool {
	return func(x sudoku.Candidate) bool { return !slices.Contains(list, x) }
}

// canEscape reports whether x can be true while some corner of a rectangle has a third digit.
func canEscape(m pencilMarks, corners []sudoku.Candidate, needs [][]sudoku.Candidate, x sudoku.Candidate) bool {
	var extras []sudoku.Candidate
	var digits, rows, columns sudoku.Digits
	boxes := map[[2]int]bool{}
	for _, c := range corners {
		extras = append(extras, slices.DeleteFunc(m.ways(c, sudoku.Unit{}), func(y sudoku.Candidate) bool { return !notIn(corners)(y) })...)
		row, column := c.Cell.Row, c.Cell.Col
		digits, rows, columns = digits|sudoku.DigitsOf(c.Digit), rows|1<<row, columns|1<<column
		boxes[[2]int{row / 3, column / 3}] = true
	}
	return digits.Len() != 2 || rows.Len() != 2 || columns.Len() != 2 || len(boxes) != 2 ||
		canMeet(append(needs, extras), []sudoku.Candidate{x})
}

func nodeOf(l sudoku.Link) []sudoku.Candidate {
	return append([]sudoku.Candidate{l.Candidate}, l.Group...)
}

func rivalOfAll(x sudoku.Candidate, node []sudoku.Candidate) bool {
	return !slices.ContainsFunc(node, func(y sudoku.Candidate) bool { return !areRivals(x, y) })
}

func checkOpenChains(m pencilMarks, s *sudoku.Step) error {
	var pairs [][]sudoku.Candidate // one candidate of each is true
	for _, chain := range s.Chains {
		if chain[0].On || chain[0].From != nil {
			return errors.New("the chain does not start from a link that is off")
		}
		for i := 1; i < len(chain); i++ {
			l, node, before := chain[i], nodeOf(chain[i]), nodeOf(chain[i-1])
			both, ways := slices.Concat(before, node), m.ways(l.Candidate, l.Unit)
			switch {
			case l.On == chain[i-1].On || !slices.Equal(l.From, []int{i - 1}) || slices.ContainsFunc(both, notIn(ways)):
				return fmt.Errorf("link %d does not go on from the last within its unit", i)
			case l.On && slices.ContainsFunc(ways, notIn(both)):
				return fmt.Errorf("link %d: the ways are %v", i, ways)
			case !l.On && slices.ContainsFunc(node, func(x sudoku.Candidate) bool { return !rivalOfAll(x, before) }):
				return fmt.Errorf("link %d: no rival is on", i)
			}
		}
		first, last := chain[0], chain[len(chain)-1]
		switch {
		case last.On:
			pairs = append(pairs, slices.Concat(nodeOf(first), nodeOf(last)))
		case !slices.Equal(nodeOf(first), nodeOf(last)):
			return errors.New("the loop does not close")
		}
		for i := 2; i < len(chain) && !last.On; i += 2 {
			pairs = append(pairs, slices.Concat(nodeOf(chain[i-1]), nodeOf(chain[i])))
		}
	}
	for _, x := range s.Remove {
		if !slices.ContainsFunc(pairs, func(pair []sudoku.Candidate) bool { return rivalOfAll(x, pair) }) {
			return fmt.Errorf("%v does not conflict with both ends", x)
		}
	}
	return nil
}

// unrated returns the techniques of the Repertoire that have no rung on the Ladder.
var unrated = sync.OnceValue(func() (names []sudoku.Technique) {
	for _, s := range sudoku.Repertoire() {
		if !slices.Contains(sudoku.Ladder(), s) {
			names = append(names, sudoku.Technique(s.Name()))
		}
	}
	return names
})
