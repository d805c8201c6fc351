package variant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

const (
	maxRules    = 10_000
	maxMentions = 100_000 // of cells, by all rules together
	maxWeight   = 1_000   // of a cell in a sum
)

// A Model is a puzzle as the solver sees it, to which [Rule.Constrain] adds. A cell
// off the board or a like fault in a call makes the puzzle malformed, so a rule need
// not look for those. A Model is valid only until Constrain returns, and is not safe
// for concurrent use.
type Model struct {
	puzzle   Puzzle // with its Regions filled in
	problem  listener
	solver   engine.Problem // the usual listener
	mentions int
	indexes  []engine.Cell // the last result of list
	tables   map[relation]*engine.Table
	err      error // the first fault in a call
	hopeless error // names a rule that no grid keeps
}

// A listener is told what the rules say. The solver is one, and the tutor another.
// It must copy the cells it is given.
type listener interface {
	Allow(c engine.Cell, digits engine.Digits)
	Distinct(cells []engine.Cell)
	Pair(a, b engine.Cell, t *engine.Table)
	Sum(total int, cells []engine.Cell, weights []int)
	Require(cells []engine.Cell, ok func([]int) bool)

	// Require could state each of these, but not so that much follows from it.
	Contain(cells []engine.Cell, digits []uint8)
	Run(cells []engine.Cell)
	Between(cells []engine.Cell)
	Sandwich(line []engine.Cell, sum int)
	XSum(line []engine.Cell, sum int)
	Skyscraper(line []engine.Cell, visible int)
}

// newModel checks p and states it for the engine.
func newModel(ctx context.Context, p Puzzle) (*Model, error) {
	if err := p.checkBoard(); err != nil {
		return nil, err
	}
	if len(p.Rules) > maxRules {
		return nil, fmt.Errorf("%d rules, want at most %d", len(p.Rules), maxRules)
	}
	if i := slices.IndexFunc(p.Rules, isNil); i >= 0 {
		return nil, fmt.Errorf("rule %d of %d is nil", i+1, len(p.Rules))
	}
	p.Regions = p.regions()
	m := &Model{puzzle: p, indexes: make([]engine.Cell, 0, len(p.Clues))}
	m.solver.Init(p.Clues, p.Regions)
	m.problem = &m.solver
	for _, r := range p.Rules {
		if err := busy.Err(ctx); err != nil {
			return nil, err
		}
		if err := m.state(r); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// state tells the listener of one rule.
func (m *Model) state(r Rule) error {
	err := r.Constrain(m)
	if err = cmp.Or(m.err, err); err != nil {
		return blame(r, err)
	}
	return nil
}

// Size returns the number of rows, which is also the highest digit.
func (m *Model) Size() int { return len(m.puzzle.Clues) }

// Region returns the number of the region that c is in, or 0 if it is in none.
func (m *Model) Region(c sudoku.Cell) int { return m.puzzle.Regions.at(c) }

// Allow keeps in c only the digits for which ok is true.
func (m *Model) Allow(c sudoku.Cell, ok func(digit int) bool) {
	if at := m.list(c); m.ready(ok != nil) {
		m.problem.Allow(at[0], engine.DigitsWhere(m.Size(), ok))
	}
}

// Distinct says that no digit stands twice in the cells.
func (m *Model) Distinct(cells ...sudoku.Cell) {
	if at := m.group(cells...); at != nil {
		m.problem.Distinct(at)
	}
}

// Pair says that ok is true of the digit x in a and the digit y in b.
func (m *Model) Pair(a, b sudoku.Cell, ok func(x, y int) bool) {
	if at := m.list(a, b); m.ready(ok != nil) {
		m.problem.Pair(at[0], at[1], engine.NewTable(m.Size(), ok))
	}
}

// Sum says that the digits in the cells add up to total. If there are weights, one
// for each cell and from -1,000 to 1,000, each digit is multiplied by its own.
func (m *Model) Sum(total int, cells []sudoku.Cell, weights ...int) {
	at := m.list(cells...)
	switch {
	case at == nil:
	case len(weights) != 0 && len(weights) != len(cells):
		m.fail(cells, "%d weights for %d cells", len(weights), len(cells))
	case slices.ContainsFunc(weights, func(w int) bool { return w < -maxWeight || w > maxWeight }):
		m.fail(cells, "a weight is not from %d to %d", -maxWeight, maxWeight)
	default:
		m.problem.Sum(total, at, weights)
	}
}

// Require says that ok is true of the digits in the cells, given in the same order.
// It can state anything, but the solver learns from it only once the cells have few
// ways left to be filled, so prefer the other methods where they fit. The search calls
// ok often, and ok must neither keep nor change the slice.
func (m *Model) Require(cells []sudoku.Cell, ok func(digits []int) bool) {
	if at := m.set(cells...); m.ready(ok != nil) {
		m.problem.Require(at, ok)
	}
}

// A relation names a test on two digits, so that the built-in rules share its table.
type relation struct {
	name  string
	value int
}

// relate is Pair for a test that has a name.
func (m *Model) relate(a, b sudoku.Cell, name relation, ok func(x, y int) bool) {
	at := m.list(a, b)
	if at == nil {
		return
	}
	table := m.tables[name]
	if table == nil {
		if m.tables == nil {
			m.tables = map[relation]*engine.Table{}
		}
		table = engine.NewTable(m.Size(), ok)
		m.tables[name] = table
	}
	m.problem.Pair(at[0], at[1], table)
}

func (m *Model) equal(a, b sudoku.Cell) {
	m.relate(a, b, relation{name: "equal"}, func(x, y int) bool { return x == y })
}

func (m *Model) less(a, b sudoku.Cell) {
	m.relate(a, b, relation{name: "less"}, func(x, y int) bool { return x < y })
}

func (m *Model) apart(a, b sudoku.Cell, gap int) {
	m.relate(a, b, relation{"gap", gap}, func(x, y int) bool { return distance(x, y) >= gap })
}

// differ is Distinct for two cells of a line, which may be the same and so have no solution.
func (m *Model) differ(a, b sudoku.Cell) {
	if a == b {
		m.Allow(a, func(int) bool { return false })
	} else {
		m.Distinct(a, b)
	}
}

// requireOfThree is Require for three cells of a line. It says nothing if two are the
// same, so the rule must settle that case by other means.
func (m *Model) requireOfThree(a, b, c sudoku.Cell, ok func(x, y, z int) bool) {
	if a != b && b != c && a != c {
		m.Require([]sudoku.Cell{a, b, c}, func(digits []int) bool { return ok(digits[0], digits[1], digits[2]) })
	}
}

func (m *Model) equalSums(a, b []sudoku.Cell) {
	m.Sum(0, slices.Concat(a, b), append(slices.Repeat([]int{1}, len(a)), slices.Repeat([]int{-1}, len(b))...)...)
}

// shareUnit reports whether two cells are in one row, column or region.
func (m *Model) shareUnit(a, b sudoku.Cell) bool {
	return a.Row == b.Row || a.Col == b.Col || m.Region(a) != 0 && m.Region(a) == m.Region(b)
}

// list returns the cells as the engine numbers them, valid until the next call. It
// returns nil once any call has had a fault.
func (m *Model) list(cells ...sudoku.Cell) []engine.Cell {
	if m.mentions += len(cells); m.mentions > maxMentions {
		m.fail(cells[:min(1, len(cells))], "the rules bear on more than %d cells in all", maxMentions)
	}
	if len(cells) == 0 {
		m.fail(nil, "it has no cells")
	}
	size := m.Size()
	m.indexes = m.indexes[:0]
	for i, c := range cells {
		if !onBoard(c, size) {
			m.fail(cells[i:i+1], "%w", offBoardError{c, size})
		}
		if m.err != nil {
			break
		}
		m.indexes = append(m.indexes, engine.Cell(c.Row*size+c.Col))
	}
	if m.err != nil {
		return nil
	}
	return m.indexes
}

type offBoardError struct {
	cell sudoku.Cell
	size int
}

func (e offBoardError) Error() string {
	return fmt.Sprintf("the cell is off the %dx%[1]d board", e.size)
}

// set is list for cells of which none may come twice.
func (m *Model) set(cells ...sudoku.Cell) []engine.Cell {
	at := m.list(cells...)
	for i, c := range at {
		if slices.Contains(at[:i], c) {
			m.fail(cells[i:i+1], "the cell is listed twice")
			return nil
		}
	}
	return at
}

// group is set for cells that need a digit each.
func (m *Model) group(cells ...sudoku.Cell) []engine.Cell {
	at := m.set(cells...)
	if len(at) > m.Size() {
		m.fail(cells, "%d cells are too many for %d different digits", len(cells), m.Size())
		return nil
	}
	return at
}

var errNilFunc = errors.New("its function is nil")

// ready reports whether a call that takes a function can go ahead.
func (m *Model) ready(hasFunc bool) bool {
	if m.err == nil && !hasFunc {
		m.err = errNilFunc
	}
	return m.err == nil
}

// fail records a fault, unless there has been one.
func (m *Model) fail(cells []sudoku.Cell, format string, args ...any) {
	if m.err == nil {
		m.err = fault(nil, cells, format, args...)
	}
}

// checkDigits records a fault if one of a rule's digits is not the board's.
func (m *Model) checkDigits(digits []uint8, cells ...sudoku.Cell) {
	for _, d := range digits {
		if d < 1 || int(d) > m.Size() {
			m.fail(cells, "digit %d is not from 1 to %d", d, m.Size())
		}
	}
}
