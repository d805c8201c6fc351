package maker

import (
	"context"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// An Order says what a puzzle must be like, besides its shape.
type Order struct {
	Difficulty sudoku.Difficulty // "" for any up to hard
	Symmetry   sudoku.Symmetry
	MinClues   int
	Series     string
}

// levels returns the lowest and the highest level that meet o.
func (o Order) levels() (lowest, highest tutor.Level) {
	switch o.Difficulty {
	case sudoku.Easy:
		return tutor.Easy, tutor.Easy
	case sudoku.Medium:
		return tutor.Medium, tutor.Medium
	case sudoku.Hard:
		return tutor.Hard, tutor.Hard
	case sudoku.Diabolical:
		return tutor.Diabolical, tutor.Diabolical
	}
	return tutor.Easy, tutor.Hard
}

// MakeToOrder returns the first puzzle in a seed's sequence that meets an order, of which
// there must be one. It fails only when ctx ends.
func MakeToOrder(ctx context.Context, seed uint64, s Shape, o Order) (Puzzle, error) {
	key := fmt.Sprintf("%s,%d,%s,%s,%d,%d,%s", s.Kind, s.Size, o.Difficulty, o.Symmetry, o.MinClues, seed, o.Series)
	m := newMaker(s, newSymmetry(o.Symmetry, s.Size), key)
	lowest, highest := o.levels()
	for {
		p, err := m.begin(ctx)
		if err != nil {
			return Puzzle{}, err
		}
		numberInOrder(p.Regions)
		d := &draft{maker: m, puzzle: p, judge: newJudge(ctx, m, p.Regions), lowest: lowest, highest: highest}
		var done bool
		if s.Killer {
			done = d.layCages()
		} else {
			done = d.chooseClues(o.MinClues)
		}
		if done || d.judge.err != nil {
			return d.puzzle, d.judge.err
		}
	}
}

// numberInOrder numbers regions by their first cells, as a reader of their picture would.
// That matters since the law of leftovers breaks ties by number.
func numberInOrder(regions []int) {
	var met []int
	for cell, region := range regions {
		if !slices.Contains(met, region) {
			met = append(met, region)
		}
		regions[cell] = slices.Index(met, region)
	}
}

// A draft is one attempt at an order.
type draft struct {
	*maker
	puzzle          Puzzle
	judge           *judge
	lowest, highest tutor.Level
}

// harden tries some moves in a random order, and reports whether the puzzle ends hard enough. A
// call of try returns the level after a move. It keeps the move unless that is Beyond most.
func (d *draft) harden(level tutor.Level, moves int, try func(move int, most tutor.Level) tutor.Level) bool {
	order := d.shuffled(moves)
	for _, move := range order {
		if next := try(move, min(d.highest, tutor.Hard)); next != tutor.Beyond {
			level = next
		}
	}
	if d.highest < tutor.Diabolical {
		return level >= d.lowest
	}
	// What-ifs are slow to look for, so they come last, and one move that needs them is enough.
	return slices.ContainsFunc(order, func(move int) bool { return try(move, tutor.Diabolical) == tutor.Diabolical })
}

// chooseClues takes clues from the solution, and then gives some back until there are enough.
// It reports, as layCages does, whether the order is met.
func (d *draft) chooseClues(least int) bool {
	clues, count, groups := d.puzzle.Clues, len(d.solution), d.symmetry.groups()
	copy(clues, d.judge.answer)
	hide := func(group []int) {
		for _, cell := range group {
			clues[cell], count = 0, count-1
		}
	}
	show := func(group []int) {
		for _, cell := range group {
			clues[cell], count = d.judge.answer[cell], count+1
		}
	}
	var hidden [][]int
	if !d.harden(tutor.Easy, len(groups), func(move int, most tutor.Level) tutor.Level {
		group := groups[move]
		if clues[group[0]] == 0 {
			return tutor.Beyond
		}
		hide(group)
		level := d.judge.level(d.puzzle, most)
		if level == tutor.Beyond {
			show(group)
		} else {
			hidden = append(hidden, group)
		}
		return level
	}) {
		return false
	}
	for _, group := range slices.Backward(hidden) {
		if count >= least {
			break
		}
		if show(group); d.lowest > tutor.Easy && d.judge.level(d.puzzle, d.lowest-1) != tutor.Beyond {
			hide(group)
		}
	}
	return count >= least
}

// layCages covers the board with small cages, none of one cell, and then joins those.
func (d *draft) layCages() bool {
	walls, largest := walls(d.Size), min(largestCage, d.Size-1)
	owner := d.apart()
	alone := func(cell int) bool { return owner[cell] == cell && !slices.Contains(owner[cell+1:], cell) }
	gather := func(limit func() int) {
		for _, w := range d.shuffled(len(walls)) {
			if alone(walls[w][0]) || alone(walls[w][1]) {
				if joined, _ := d.join(owner, walls[w], limit()); joined != nil {
					owner = joined
				}
			}
		}
	}
	gather(func() int { return 2 + d.below(2) }) // A mix of twos and threes, as setters have.
	gather(func() int { return largest })
	if slices.ContainsFunc(owner, alone) {
		return false
	}

	refused := map[string]bool{} // Several walls join the same cages.
	try := func(joined []int, most tutor.Level) tutor.Level {
		key := fmt.Sprint(most, joined)
		if refused[key] {
			return tutor.Beyond
		}
		p := d.puzzle
		p.Cages = d.listCages(joined)
		level := d.judge.level(p, most)
		if refused[key] = level == tutor.Beyond; !refused[key] {
			owner, d.puzzle = joined, p
		}
		return level
	}
	level := try(owner, min(d.highest, tutor.Hard))
	return level != tutor.Beyond && d.harden(level, len(walls), func(move int, most tutor.Level) tutor.Level {
		if joined, _ := d.join(owner, walls[move], largest); joined != nil {
			return try(joined, most)
		}
		return tutor.Beyond
	})
}
