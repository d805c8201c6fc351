package variant

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

var rounds = flag.Int("rounds", 3, "puzzles for each rule and board in the comparisons with brute force")

// A trialBoard is a puzzle without rules, and every one of its solutions.
type trialBoard struct {
	Puzzle
	grids []Grid
}

// bruteForce lists the solutions of p without its rules, or returns nil after too many steps.
func bruteForce(p Puzzle, steps int) (grids []Grid) {
	size, regions, g := len(p.Clues), p.regions(), p.Clues.clone()
	var rows, columns, areas [maxSize + 1][maxSize + 1]bool
	mark := func(c sudoku.Cell, d int, used bool) {
		rows[c.Row][d], columns[c.Col][d], areas[regions.at(c)][d] = used, used, used && regions.at(c) != 0
	}
	var empty []sudoku.Cell
	for c := range allCells(size) {
		if mark(c, g.at(c), true); g.at(c) == 0 {
			empty = append(empty, c)
		}
	}
	var fill func(empty []sudoku.Cell)
	fill = func(empty []sudoku.Cell) {
		if steps--; len(empty) == 0 {
			grids = append(grids, g.clone())
			return
		}
		for c, d := empty[0], 1; d <= size && steps > 0; d++ {
			if !rows[c.Row][d] && !columns[c.Col][d] && !areas[regions.at(c)][d] {
				g[c.Row][c.Col] = uint8(d)
				mark(c, d, true)
				fill(empty[1:])
				mark(c, d, false)
			}
		}
	}
	if fill(empty); steps <= 0 {
		return nil
	}
	return grids
}

// patternGrid returns a solution for the usual boxes.
func patternGrid(random *rand.Rand, size int) Grid {
	width := slices.Index(append(Boxes(size)[0], 2), 2)
	g, digits, height := NewGrid(size), random.Perm(size), size/width
	for c := range allCells(size) {
		g[c.Row][c.Col] = uint8(1 + digits[(c.Row%height*width+c.Row/height+c.Col)%size])
	}
	return g
}

// trialBoards has empty 4x4s, and larger boards with as few clues as brute force can bear.
var trialBoards = sync.OnceValue(func() (boards []trialBoard) {
	jigsaw := Grid{{1, 1, 1, 2}, {1, 3, 2, 2}, {3, 3, 2, 4}, {3, 4, 4, 4}}
	partial := Grid{{1, 1, 0, 0}, {1, 1, 0, 0}, {0, 4, 4, 0}, {0, 4, 4, 0}}
	for _, regions := range []Grid{nil, NewGrid(4), jigsaw, partial} {
		p := Puzzle{Clues: NewGrid(4), Regions: regions}
		boards = append(boards, trialBoard{p, bruteForce(p, 1e6)})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{5, 6, 8, 9, 12, 20} {
		b := trialBoard{Puzzle: Puzzle{Clues: patternGrid(random, size)}}
		for _, i := range random.Perm(size * size) {
			clue := &b.Clues[i/size][i%size]
			was := *clue
			*clue = 0
			grids := bruteForce(b.Puzzle, 20_000)
			if grids == nil || len(grids) > 400 {
				*clue = was
				if size > 9 {
					break
				}
				continue
			}
			b.grids = grids
		}
		boards = append(boards, b)
	}
	return boards
})

// A setter makes rules at random, whose numbers most often suit its grid.
type setter struct {
	*rand.Rand
	g Grid
}

func (s setter) cell() sudoku.Cell { return sudoku.Cell{Row: s.IntN(len(s.g)), Col: s.IntN(len(s.g))} }

// walk returns a path of 1 to most cells, which may cross itself.
func (s setter) walk(most int) []sudoku.Cell {
	cells := []sudoku.Cell{s.cell()}
	for n := 1 + s.IntN(most); len(cells) < n; {
		v := move{s.IntN(3) - 1, s.IntN(3) - 1}
		if c := v.from(cells[len(cells)-1]); v != (move{}) && onBoard(c, len(s.g)) {
			cells = append(cells, c)
		}
	}
	return cells
}

// patch returns from least to most different cells that lie together.
func (s setter) patch(least, most int) (cells []sudoku.Cell) {
	for n := least + s.IntN(most-least+1); len(cells) < n; {
		cells = cells[:0]
		for _, c := range s.walk(4 * n) {
			if len(cells) < n && !slices.Contains(cells, c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

func (s setter) two() [2]sudoku.Cell { return [2]sudoku.Cell(s.patch(2, 2)) }

func (s setter) digits(most int) (digits []uint8) {
	for range 1 + s.IntN(most) {
		digits = append(digits, uint8(1+s.IntN(len(s.g))))
	}
	return digits
}

func (s setter) outside() sudoku.Cell {
	i, size := s.IntN(len(s.g)), len(s.g)
	return []sudoku.Cell{{Row: i, Col: -1}, {Row: i, Col: size}, {Row: -1, Col: i}, {Row: size, Col: i}}[s.IntN(4)]
}

// product is a user's rule that says all it means. lazyProduct tells the solver nothing.
type (
	product struct {
		cells []sudoku.Cell
		rest  int
	}
	lazyProduct struct{ product }
	// weighted is a user's rule made of a Sum and a Pair.
	weighted struct {
		cells   []sudoku.Cell
		weights []int
		total   int
	}
)

func (r product) holds(digits []int) bool {
	rest := 1
	for i, d := range digits {
		rest = rest * (d + i) % 5
	}
	return rest == r.rest
}

func (r product) Check(_ Puzzle, g Grid) error {
	var digits []int
	for _, c := range r.cells {
		digits = append(digits, g.at(c))
	}
	if !r.holds(digits) {
		return errors.New("wrong product")
	}
	return nil
}

func (r product) Constrain(m *Model) error {
	m.Require(r.cells, r.holds)
	return nil
}

func (lazyProduct) Constrain(*Model) error { return nil }

func (r weighted) Check(_ Puzzle, g Grid) error {
	rest := r.total
	for i, c := range r.cells {
		rest -= r.weights[i] * g.at(c)
	}
	if rest != 0 || g.at(r.cells[0]) > 2*g.at(r.cells[len(r.cells)-1]) {
		return errors.New("off balance")
	}
	return nil
}

func (r weighted) Constrain(m *Model) error {
	m.Sum(r.total, r.cells, r.weights...)
	m.Pair(r.cells[0], r.cells[len(r.cells)-1], func(x, y int) bool { return x <= 2*y })
	return nil
}

var ruleMakers = map[string]func(s setter) Rule{
	"Diagonal":        func(s setter) Rule { return Diagonal{Rising: s.IntN(2) == 0} },
	"ExtraRegion":     func(s setter) Rule { return ExtraRegion{Cells: s.patch(2, min(len(s.g), 9))} },
	"DisjointGroups":  func(setter) Rule { return DisjointGroups{} },
	"AntiKnight":      func(setter) Rule { return AntiKnight{} },
	"AntiKing":        func(setter) Rule { return AntiKing{} },
	"NonConsecutive":  func(setter) Rule { return NonConsecutive{} },
	"NegativeRatio":   func(setter) Rule { return NegativeRatio{} },
	"NegativeXV":      func(setter) Rule { return NegativeXV{} },
	"Odd":             func(s setter) Rule { return Odd{Cell: s.cell()} },
	"Even":            func(s setter) Rule { return Even{Cell: s.cell()} },
	"PencilMarks":     func(s setter) Rule { return PencilMarks{Cell: s.cell(), Digits: s.digits(len(s.g))} },
	"Minimum":         func(s setter) Rule { return Minimum{Cell: s.cell()} },
	"Maximum":         func(s setter) Rule { return &Maximum{Cell: s.cell()} },
	"Difference":      func(s setter) Rule { return Difference{Value: s.IntN(4), Cells: s.two()} },
	"Ratio":           func(s setter) Rule { return Ratio{Value: s.IntN(4), Cells: s.two()} },
	"XV":              func(s setter) Rule { return XV{Sum: 5 + 5*s.IntN(2), Cells: s.two()} },
	"Quadruple":       func(s setter) Rule { return Quadruple{Digits: s.digits(4), Cells: [4]sudoku.Cell(s.patch(4, 4))} },
	"Thermometer":     func(s setter) Rule { return Thermometer{Cells: s.patch(2, 4)} },
	"Arrow":           func(s setter) Rule { return Arrow{Bulb: s.patch(1, 1+min(1, 9/len(s.g))), Shaft: s.walk(7)} },
	"Whisper":         func(s setter) Rule { return Whisper{Gap: s.IntN(4), Cells: s.walk(6)} },
	"Renban":          func(s setter) Rule { return Renban{Cells: s.walk(min(len(s.g), 6))} },
	"Palindrome":      func(s setter) Rule { return Palindrome{Cells: s.walk(7)} },
	"BetweenLine":     func(s setter) Rule { return BetweenLine{Cells: s.walk(6)} },
	"RegionSumLine":   func(s setter) Rule { return RegionSumLine{Cells: s.walk(9)} },
	"EntropicLine":    func(s setter) Rule { return EntropicLine{Cells: s.walk(7)} },
	"ModularLine":     func(s setter) Rule { return ModularLine{Cells: s.walk(7)} },
	"Nabner":          func(s setter) Rule { return Nabner{Cells: s.walk(min(len(s.g), 6))} },
	"ZipperLine":      func(s setter) Rule { return ZipperLine{Cells: s.walk(8)} },
	"SlowThermometer": func(s setter) Rule { return SlowThermometer{Cells: s.walk(7)} },
	"DoubleArrow":     func(s setter) Rule { return DoubleArrow{Cells: s.walk(7)} },
	"Lockout":         func(s setter) Rule { return Lockout{Cells: s.walk(6)} },
	"Indexer": func(s setter) Rule {
		return Indexer{Kind: []sudoku.UnitKind{sudoku.Row, sudoku.Column, sudoku.Box}[s.IntN(3)], Cell: s.cell()}
	},
	"Sandwich":   func(s setter) Rule { return Sandwich{Sum: s.IntN(len(s.g) * len(s.g) / 2), At: s.outside()} },
	"XSum":       func(s setter) Rule { return XSum{Sum: 1 + s.IntN(len(s.g)*(len(s.g)+1)/2), At: s.outside()} },
	"Skyscraper": func(s setter) Rule { return Skyscraper{Visible: 1 + s.IntN(len(s.g)), At: s.outside()} },
	"Require":    func(s setter) Rule { return product{s.patch(1, 6), s.IntN(5)} },
	"CheckAlone": func(s setter) Rule { return struct{ Rule }{lazyProduct{product{s.patch(1, 4), s.IntN(5)}}} },
	"Cage": func(s setter) Rule {
		cells := s.patch(1, min(len(s.g), 7))
		return Cage{Sum: s.g.sum(cells) + s.IntN(3) - 1, Cells: cells}
	},
	"Clone": func(s setter) Rule {
		n := 1 + s.IntN(2)
		return Clone{Cells: s.patch(n, n), Copy: s.patch(n, n)}
	},
	"LittleKiller": func(s setter) Rule {
		for {
			r := LittleKiller{At: s.outside(), Direction: UpLeft + Direction(s.IntN(4))}
			if cells := r.Direction.move().ray(r.At, len(s.g)); len(cells) > 0 {
				r.Sum = s.g.sum(cells) + s.IntN(3) - 1
				return r
			}
		}
	},
	"Weights": func(s setter) Rule {
		r := weighted{cells: s.walk(6)}
		for _, c := range r.cells {
			weight := s.IntN(7) - 3
			r.weights, r.total = append(r.weights, weight), r.total+weight*s.g.at(c)
		}
		return r
	},
}

func ruleNames() []string { return slices.Sorted(maps.Keys(ruleMakers)) }

// rule makes one of the named kind. Most often it looks for one that the grid keeps.
func (s setter) rule(p Puzzle, name string) Rule {
	r := ruleMakers[name](s)
	for tries := 100 * min(s.IntN(8), 1); tries > 0 && r.Check(p, s.g) != nil; tries-- {
		r = ruleMakers[name](s)
	}
	if indexer, ok := r.(Indexer); ok && indexer.places(p) == nil {
		return s.rule(p, name) // It needs a region.
	}
	return r
}

// agreeWithBruteForce compares each way of searching with the grids that Check accepts,
// and returns their number.
func agreeWithBruteForce(t *testing.T, p Puzzle, grids []Grid) int {
	t.Helper()
	want := 0
	for _, g := range grids {
		if !slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.Check(p, g) != nil }) {
			want++
		}
	}
	describe := func() string { return fmt.Sprintf("clues %v, regions %v, rules %#v", p.Clues, p.Regions, p.Rules) }
	if got, err := Count(t.Context(), p, 0); got != want || err != nil {
		t.Fatalf("Count = %d, %v, want %d: %s", got, err, want, describe())
	}
	for _, plan := range []engine.Plan{{Learn: 1e9}, {LearnerOnly: true}, {Strengthen: 1}} {
		m, _ := newModel(t.Context(), p)
		got, err := m.solver.Count(t.Context(), plan, engine.Tally{Limit: 1e9, Accept: checkOwnRules(p)})
		if got.Solutions != want || err != nil || want > 0 && Validate(p, NewGrid(m.Size()).fill(got.First)) != nil {
			t.Fatalf("with %+v: %+v, %v, want %d: %s", plan, got, err, want, describe())
		}
	}
	solution, err := Solve(t.Context(), p)
	if wantErr := []error{sudoku.ErrNoSolution, nil, sudoku.ErrMultipleSolutions}[min(want, 2)]; !errors.Is(err, wantErr) {
		t.Fatalf("Solve: %v, want %v: %s", err, wantErr, describe())
	}
	if err := Validate(p, solution); (err == nil) != (want > 0) {
		t.Fatalf("Validate(%v) = %v, with %d solutions: %s", solution, err, want, describe())
	}
	return want
}

func TestEachRuleAgreesWithBruteForce(t *testing.T) {
	for name := range ruleMakers {
		t.Run(name, func(t *testing.T) {
			random, narrowed := rand.New(rand.NewPCG(3, 4)), false
			for _, b := range trialBoards() {
				for range *rounds {
					p, s := b.Puzzle, setter{random, b.grids[random.IntN(len(b.grids))]}
					for range 1 + s.IntN(3) {
						p.Rules = append(p.Rules, s.rule(p, name))
					}
					p.Rules = append(p.Rules, s.excuses(p, name)...)
					n := agreeWithBruteForce(t, p, b.grids)
					narrowed = narrowed || n > 0 && n < len(b.grids)
				}
			}
			if !narrowed {
				t.Error("the rule never kept some grids and not others")
			}
		})
	}
}

// excuses returns the marks that a negative rule needs if the setter's grid is to keep it.
func (s setter) excuses(p Puzzle, name string) (marks []Rule) {
	for a, b := range pairsApart(len(p.Clues), move{0, 1}, move{1, 0}) {
		switch x, y, cells := s.g.at(a), s.g.at(b), [2]sudoku.Cell{b, a}; {
		case name == "NonConsecutive" && distance(x, y) == 1:
			marks = append(marks, &Difference{Cells: cells})
		case name == "NegativeRatio" && ratio(x, y) == 2:
			marks = append(marks, Ratio{Cells: cells})
		case name == "NegativeXV" && (x+y == 5 || x+y == 10):
			marks = append(marks, XV{Sum: x + y, Cells: cells})
		}
	}
	return marks
}

func TestMixedRulesAgreeWithBruteForce(t *testing.T) {
	random, names := rand.New(rand.NewPCG(5, 6)), ruleNames()
	sums := []string{"Cage", "Cage", "Cage", "LittleKiller", "Arrow", "RegionSumLine", "Weights", "XV", "Palindrome", "ZipperLine", "DoubleArrow"}
	for _, b := range trialBoards() {
		for round := range 10 * *rounds {
			p, s := b.Puzzle, setter{random, b.grids[random.IntN(len(b.grids))]}
			names := [][]string{names, sums}[round%2]
			for range 2 + s.IntN(8) {
				if r := s.rule(p, names[s.IntN(len(names))]); r.Check(p, s.g) == nil || s.IntN(10) == 0 {
					p.Rules = append(p.Rules, r)
				}
			}
			agreeWithBruteForce(t, p, b.grids)
		}
	}
}

// Past 256 propagators, several share a place in the engine's agenda.
func TestHundredsOfRulesAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for _, b := range trialBoards()[:8] {
		for range *rounds {
			p, s := b.Puzzle, setter{random, b.grids[random.IntN(len(b.grids))]}
			for range 4 {
				r := s.rule(p, []string{"Cage", "Weights", "Renban", "Require"}[s.IntN(4)])
				p.Rules = append(p.Rules, slices.Repeat([]Rule{r}, 70)...)
			}
			s.Shuffle(len(p.Rules), reflect.Swapper(p.Rules))
			agreeWithBruteForce(t, p, b.grids)
		}
	}
}
