package kernel

import (
	"context"
	"math/bits"

	"github.com/sudoku/sudoku/internal/busy"
)

// A depth-first search stalls when a sparse grid hides a contradiction in one corner
// and the guesses are made in another: it meets the same dead end under every one of
// them. The search in this file learns from conflicts, as SAT solvers do. It traces each
// dead end to the placements that caused it, remembers that those cannot all hold, jumps
// back over the guesses that played no part, and guesses next where the conflicts are.

// A need is something that exactly one of nine moves must meet: a digit for a cell, or
// a place for a digit in a row, column or box. A move is 9*cell + digit, counting from 0.
const (
	needCount = 4 * 81
	moveCount = 9 * 81
	noNeed    = -1
)

// A slot is a move's position among the nine of a need.
type slot struct{ need, bit uint16 }

// slotsOf and movesOf are filled once and only read.
var slotsOf, movesOf = func() (slots [moveCount][4]slot, moves [needCount][9]uint16) {
	for move := range moveCount {
		cell, digit := move/9, move%9
		row, column := cell/9, cell%9
		needs := [4]int{cell, 81 + 9*row + digit, 162 + 9*column + digit, 243 + 9*(row/3*3+column/3) + digit}
		for i, position := range [4]int{digit, column, row, row%3*3 + column%3} {
			slots[move][i] = slot{uint16(needs[i]), 1 << position}
			moves[needs[i]][position] = uint16(move)
		}
	}
	return slots, moves
}()

// A cellSet stands for the moves now placed in those cells.
type cellSet struct{ low, high uint64 }

func cellOf(move uint16) cellSet {
	cell := move / 9
	return cellSet{1 << cell, 1 << (cell - 64)}
}

func (s cellSet) union(t cellSet) cellSet   { return cellSet{s.low | t.low, s.high | t.high} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.low &^ t.low, s.high &^ t.high} }
func (s cellSet) meets(t cellSet) bool      { return s.low&t.low|s.high&t.high != 0 }

// A level is the state after some number of guesses.
type level struct {
	ways   [needCount]uint16 // the moves left for each need
	filled cellSet
	length int // of the trail
}

type learner struct {
	level
	guesses int // open ones, and so the number of levels saved
	saved   [maxDepth]level
	trail   [81]struct {
		move uint16
		need int16 // that left no other move, or noNeed for a guess
	}
	causes  [moveCount]cellSet // why each move was ruled out
	urgent  [needCount]uint16  // the needs that are down to one move
	waiting int
	heat    [needCount]float32 // each need's part in recent conflicts
	warmth  float32            // what the next conflict adds
	nogoods nogoods

	conflicts, restarts int // the former since the last restart
}

// learn is Solve for a board of candidates.
func learn(ctx context.Context, board *candidates, limit int, first *Grid) (r Result, err error) {
	var l learner
	*first = Grid{}
	conflict, failed := l.load(board)
	for {
		if !failed {
			conflict, failed = l.propagate()
		}
		if !failed && l.length < 81 {
			if r.Guesses++; r.Guesses%64 == 1 && busy.Err(ctx) != nil {
				return r, ctx.Err()
			}
			conflict, failed = l.guess()
			continue
		}
		if !failed {
			// Nogoods may be forgotten, so the first solution can turn up again.
			if solution := l.grid(); solution != *first {
				if r.Solutions++; r.Solutions == 1 {
					*first = solution
				}
			}
			conflict = l.filled
		}
		if r.Solutions == limit {
			r.Backtracks = r.Guesses - l.guesses
			return r, nil
		}
		if l.guesses == 0 {
			r.Backtracks = r.Guesses
			return r, nil
		}
		conflict, failed = l.backjump(conflict)
	}
}

// load, like each method that changes the board, reports whether it met a conflict,
// and the placements to blame.
func (l *learner) load(board *candidates) (conflict cellSet, failed bool) {
	l.warmth = 1
	for need := range l.ways {
		l.ways[need], l.heat[need] = allDigits, 1
	}
	for move := range uint16(moveCount) {
		if board[move/9]>>(move%9)&1 == 0 {
			if conflict, failed = l.ruleOut(move, cellSet{}); failed {
				break
			}
		}
	}
	return conflict, failed
}

func (l *learner) possible(move uint16) bool {
	inCell := slotsOf[move][0]
	return l.ways[inCell.need]&inCell.bit != 0
}

func (l *learner) placed(move uint16) bool { return l.filled.meets(cellOf(move)) && l.possible(move) }

func (l *learner) ruleOut(move uint16, cause cellSet) (conflict cellSet, failed bool) {
	l.causes[move] = cause
	for _, s := range &slotsOf[move] {
		ways := l.ways[s.need] &^ s.bit
		l.ways[s.need] = ways
		if ways&(ways-1) != 0 {
			continue
		}
		if ways == 0 {
			return l.blame(s.need), true
		}
		l.urgent[l.waiting] = s.need
		l.waiting++
	}
	return cellSet{}, false
}

// blame returns the placements that ruled out a need's moves.
func (l *learner) blame(need uint16) (cells cellSet) {
	l.heat[need] += l.warmth
	for gone := allDigits &^ l.ways[need]; gone != 0; gone &= gone - 1 {
		cells = cells.union(l.causes[movesOf[need][bits.TrailingZeros16(gone)]])
	}
	return cells
}

func (l *learner) place(move uint16, need int16) (conflict cellSet, failed bool) {
	cell := cellOf(move)
	l.filled = l.filled.union(cell)
	l.trail[l.length].move, l.trail[l.length].need = move, need
	l.length++
	for _, s := range &slotsOf[move] {
		for rivals := l.ways[s.need] &^ s.bit; rivals != 0; rivals &= rivals - 1 {
			if conflict, failed = l.ruleOut(movesOf[s.need][bits.TrailingZeros16(rivals)], cell); failed {
				return conflict, true
			}
		}
	}
	return l.recall(move)
}

func (l *learner) firstMove(need uint16) uint16 {
	return movesOf[need][bits.TrailingZeros16(l.ways[need])]
}

// propagate makes every move that is the last for some need.
func (l *learner) propagate() (conflict cellSet, failed bool) {
	for i := 0; i < l.waiting && !failed; i++ {
		need := l.urgent[i]
		if move := l.firstMove(need); !l.filled.meets(cellOf(move)) {
			conflict, failed = l.place(move, int16(need))
		}
	}
	l.waiting = 0
	return conflict, failed
}

// appeal weighs a need's heat by its set of moves: by one over their number squared.
var appeal = func() (weights [allDigits + 1]float32) {
	for ways := range weights {
		if n := bits.OnesCount(uint(ways)); n > 1 {
			weights[ways] = 1 / float32(n*n)
		}
	}
	return weights
}()

func (l *learner) guess() (conflict cellSet, failed bool) {
	if l.conflicts >= 8+l.restarts/2 && l.guesses > 0 { // the spells grow, so the search ends
		l.restart()
	}
	best, top := 0, float32(0)
	for need, ways := range &l.ways {
		if score := l.heat[need] * appeal[ways&allDigits]; score > top {
			best, top = need, score
		}
	}
	l.saved[l.guesses] = l.level
	l.guesses++
	return l.place(l.firstMove(uint16(best)), noNeed)
}

// restart takes back every guess, so that the hottest needs come first. Heat can also
// gather in the wrong place and hold the search there, so every third restart levels it,
// with a little noise to send the search another way. Only the nogoods carry over.
func (l *learner) restart() {
	l.level, l.guesses, l.conflicts = l.saved[0], 0, 0
	if l.restarts++; l.restarts%3 == 0 {
		l.warmth = 1
		for need := range l.heat {
			noise := uint32((need+1)*(2*l.restarts+1)) * 0x9e3779b1 >> 24
			l.heat[need] = 1 + float32(noise)/512
		}
	}
}

// backjump rewrites a conflict until just one of its placements follows the last
// guess concerned, goes back as far as the others allow, and rules that one out.
func (l *learner) backjump(conflict cellSet) (next cellSet, failed bool) {
	l.waiting = 0
	l.conflicts++
	l.cool()
	for i := l.length - 1; i >= l.saved[0].length; i-- {
		for i < l.saved[l.guesses-1].length {
			l.guesses--
		}
		last := l.trail[i]
		if !conflict.meets(cellOf(last.move)) {
			continue
		}
		conflict = conflict.without(cellOf(last.move)).without(l.saved[0].filled)
		if conflict.without(l.saved[l.guesses-1].filled) != (cellSet{}) {
			l.causes[last.move] = cellSet{} // the conflict may have ruled it out, after the event
			conflict = conflict.union(l.blame(uint16(last.need)))
			continue
		}
		l.remember(last.move, conflict)
		for l.guesses--; l.guesses > 0 && conflict.without(l.saved[l.guesses-1].filled) == (cellSet{}); {
			l.guesses--
		}
		l.level = l.saved[l.guesses]
		return l.ruleOut(last.move, conflict)
	}
	l.guesses = 0 // no guess is to blame
	return cellSet{}, true
}

// cool makes the conflicts so far count for less than the next.
func (l *learner) cool() {
	const rate, ceiling = 1.1, 1e9
	if l.warmth *= rate; l.warmth > ceiling {
		for need := range l.heat {
			l.heat[need] = max(l.heat[need]/ceiling, 1.0/ceiling)
		}
		l.warmth /= ceiling
	}
}

func (l *learner) grid() (g Grid) {
	for _, t := range &l.trail {
		g[t.move/81][t.move/9%9] = uint8(t.move%9 + 1)
	}
	return g
}
