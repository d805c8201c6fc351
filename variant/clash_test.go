package variant

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sudoku/sudoku"
)

// tightens reports whether one of q's rules, by its Check, refuses a grid that it accepts in p.
func tightens(p, q Puzzle, grids []Grid) bool {
	return slices.ContainsFunc(q.Rules, func(r Rule) bool {
		return slices.ContainsFunc(grids, func(g Grid) bool { return r.Check(q, g) != nil && r.Check(p, g) == nil })
	})
}

// isRelied reports whether another of q's rules reads r, by the list in the documentation.
func isRelied(q Puzzle, r Rule) bool {
	beside := func(a, b sudoku.Cell) bool { return distance(a.Row, b.Row)+distance(a.Col, b.Col) == 1 }
	mark := Puzzle{Rules: []Rule{r}}
	return slices.ContainsFunc(q.Rules, func(other Rule) bool {
		if inner, ok := other.(borrowed); ok {
			other = inner.Rule
		}
		switch other := other.(type) {
		case NonConsecutive:
			return slices.ContainsFunc(kropkiDots(mark), func(dot [2]sudoku.Cell) bool { return beside(dot[0], dot[1]) })
		case NegativeRatio:
			return kropkiDots(mark) != nil
		case NegativeXV:
			return slices.ContainsFunc(xvMarks(mark), func(xv [2]sudoku.Cell) bool { return beside(xv[0], xv[1]) })
		case extreme:
			own, ok := r.(extreme)
			return ok && reflect.TypeOf(own) == reflect.TypeOf(other) && beside(own.cell(), other.cell())
		}
		return false
	})
}

func TestClashAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	random, clashes := rand.New(rand.NewPCG(27, 28)), 0
	for p, grids := range drafts(27, 5) {
		p.Clues[random.IntN(4)][random.IntN(4)] = uint8(1 + random.IntN(4))
		before := inFull(p)
		q, err := Clash(t.Context(), p)
		if keeping(p, grids) != nil {
			if !errors.Is(err, errNoClash) {
				t.Fatalf("Clash gives %v for %s", err, before)
			}
			continue
		}
		if clashes++; err != nil || inFull(p) != before || keeping(q, grids) != nil || tightens(p, q, grids) {
			t.Fatalf("%v; %s is no clash in %s", err, inFull(q), before)
		}
		parts, rules := partsOf(q), p.Rules
		for i, x := range parts {
			if x.isClue() && q.Clues.at(x.cell) != p.Clues.at(x.cell) {
				t.Fatalf("%v is no clue of %s", x.cell, before)
			}
			if !x.isClue() {
				at := slices.IndexFunc(rules, func(r Rule) bool { return reflect.DeepEqual(r, q.Rules[x.rule]) })
				if at < 0 {
					t.Fatalf("the rules of %s are not in the order of %s", inFull(q), before)
				}
				rules = rules[at+1:]
			}
			rest := q.with(slices.Concat(parts[:i], parts[i+1:]))
			if keeping(rest, grids) == nil && (x.isClue() || !isRelied(rest, q.Rules[x.rule])) {
				t.Fatalf("%+v can go from %s, of %s", x, inFull(q), before)
			}
		}
	}
	if clashes < 10 {
		t.Errorf("only %d puzzles were broken", clashes)
	}
}

// unmarkedRise is a user's rule that only its Check can tell: r1c1 is less than r1c2,
// unless the puzzle has an Even.
type unmarkedRise struct{}

func (unmarkedRise) Constrain(*Model) error { return nil }

func (unmarkedRise) Check(p Puzzle, g Grid) error {
	if g[0][0] > g[0][1] && slices.Collect(rulesOf[Even](p.Rules)) == nil {
		return errors.New("it falls")
	}
	return nil
}

func TestClashes(t *testing.T) {
	t.Parallel()
	at := func(row, col int) sudoku.Cell { return sudoku.Cell{Row: row, Col: col} }
	xv := XV{Sum: 5, Cells: [2]sudoku.Cell{at(0, 0), at(0, 1)}}
	farRatio := Ratio{Value: 3, Cells: [2]sudoku.Cell{at(2, 0), at(5, 5)}}
	fours := Cage{Sum: 3, Cells: []sudoku.Cell{at(3, 2), at(3, 3)}}
	for name, c := range map[string]struct {
		size           int
		clues, needed  map[sudoku.Cell]uint8
		rules, clashes []Rule
	}{
		"an XV stays with its negative rule": {
			9, map[sudoku.Cell]uint8{at(4, 4): 1, at(4, 5): 4}, map[sudoku.Cell]uint8{at(4, 4): 1, at(4, 5): 4},
			[]Rule{xv, &NegativeXV{}}, []Rule{xv, &NegativeXV{}},
		},
		"the last black dot keeps the ratio 2 allowed": {
			6, map[sudoku.Cell]uint8{at(0, 0): 1, at(0, 1): 2, at(4, 4): 2, at(4, 5): 6}, map[sudoku.Cell]uint8{at(4, 4): 2, at(4, 5): 6},
			[]Rule{NegativeRatio{}, farRatio}, []Rule{NegativeRatio{}, farRatio},
		},
		"minimums side by side go together": {
			4, map[sudoku.Cell]uint8{at(0, 0): 2, at(0, 1): 1, at(3, 3): 4}, map[sudoku.Cell]uint8{at(3, 3): 4},
			[]Rule{Minimum{Cell: at(0, 0)}, Minimum{Cell: at(0, 1)}, fours}, []Rule{fours},
		},
		"an own rule is not blamed for what another excused": {
			4, map[sudoku.Cell]uint8{at(0, 0): 4, at(3, 3): 4}, map[sudoku.Cell]uint8{at(3, 3): 4},
			[]Rule{Even{}, borrowed{unmarkedRise{}}, fours}, []Rule{fours},
		},
		"a repeat": {
			25, map[sudoku.Cell]uint8{at(0, 0): 7, at(3, 3): 1, at(24, 0): 7}, map[sudoku.Cell]uint8{at(0, 0): 7, at(24, 0): 7},
			[]Rule{fours}, nil,
		},
	} {
		build := func(clues map[sudoku.Cell]uint8, rules []Rule) Puzzle {
			p := Puzzle{Clues: NewGrid(c.size), Rules: rules, Title: name}
			for cell, d := range clues {
				p.Clues[cell.Row][cell.Col] = d
			}
			return p
		}
		if got, err := Clash(t.Context(), build(c.clues, c.rules)); err != nil || !reflect.DeepEqual(got, build(c.needed, c.clashes)) {
			t.Errorf("%s: %s, %v", name, inFull(got), err)
		}
	}
}

func TestClashOfTheRegionsAlone(t *testing.T) {
	t.Parallel()
	// Row 1 and region 1 make r1c4 equal to r2c1. Row 4 and region 2 make it equal to r4c4, in its own column.
	p := Puzzle{Clues: NewGrid(4), Regions: Grid{{1, 1, 1, 2}, {1, 0, 0, 0}, {0, 0, 0, 0}, {2, 2, 2, 0}}, Rules: []Rule{Odd{}}}
	p.Clues[3][3] = 1
	if q, err := Clash(t.Context(), p); err != nil || partsOf(q) != nil || !reflect.DeepEqual(q.Regions, p.Regions) {
		t.Errorf("Clash = %s, %v", inFull(q), err)
	}
}
