package tutor

import (
	"slices"

	"github.com/sudoku/sudoku"
)

// A Level is a set of deductions, together with those of the levels below.
//
// Seeds rest on the levels, so a level's set may never change: a new technique is
// Diabolical. Each set must also give the same result in whatever order it is applied. So
// what a technique removes must still follow, within its level, after any other removal.
type Level int

// The levels.
const (
	Easy Level = iota
	Medium
	Hard
	Diabolical
)

// A technique is one way to find steps.
type technique struct {
	name  sudoku.Technique
	level Level
	cost  int // of one step, for a person
	sites func(*Puzzle) []site
}

// A site is a place where a technique may apply.
type site struct {
	*technique
	reads []Cell           // it has nothing new to offer until one of these changes
	find  func(*walk) bool // reports whether an offer was taken
}

// WhatIf is the name of the step that assumes a candidate.
const WhatIf = "what-if"

// techniques returns the techniques in the order in which they are tried.
func techniques() []technique {
	return []technique{
		{sudoku.OnlyChoice, Easy, 1, inUnits((*walk).lastCell)},
		{sudoku.OnlyChoice, Easy, 2, inUnits((*walk).hiddenSingle)},
		{sudoku.Elimination, Easy, 4, inCells((*walk).nakedSingle)},
		{"allowed-digits", Easy, 1, narrowing(is[*limit])},
		{"relation", Easy, 2, narrowing(is[*rising])},
		{"relation", Easy, 2, narrowing(is[*pair])},
		{"cage-combinations", Easy, 3, narrowing(isCage)},
		{"sum", Easy, 4, narrowing(func(f fact) bool { return is[*sum](f) && !isCage(f) })},
		{"arrangements", Easy, 4, narrowing(func(f fact) bool { return is[*run](f) || is[*test](f) || is[*stretch](f) })},
		{"innies-and-outies", Easy, 10, inAreas(reach{cells: 1, mixed: 1})},

		{sudoku.LockedCandidates, Medium, 15, inUnits((*walk).lockedCandidates)},
		{"needed-digit", Medium, 15, inFacts(is[fact], (*walk).neededDigit)},
		{sudoku.NakedTwins, Medium, 25, inGroups(nakedSubset(2))},
		{"innies-and-outies", Medium, 25, inAreas(reach{cells: 2, mixed: 1})},

		{"common-peer", Hard, 30, inUnits((*walk).commonPeer)},
		{sudoku.HiddenPair, Hard, 35, inUnits(hiddenSubset(2))},
		{sudoku.NakedTriple, Hard, 50, inGroups(nakedSubset(3))},
		{sudoku.HiddenTriple, Hard, 60, inUnits(hiddenSubset(3))},
		{"leftovers", Hard, 60, leftoverSites},
		{"innies-and-outies", Hard, 50, inAreas(reach{cells: 3, mixed: 2})},
		{"common-effect", Hard, 60, commonEffectSites(is[*pair], maxCases)},
		{sudoku.XWing, Hard, 70, anywhere(fish(2))},
		{sudoku.NakedQuad, Hard, 80, inGroups(nakedSubset(4))},
		{sudoku.HiddenQuad, Hard, 90, inUnits(hiddenSubset(4))},
		{"innies-and-outies", Hard, 80, inAreas(reach{cells: 4, mixed: 3, needs: true})},
		{sudoku.XYWing, Hard, 100, anywhere(wing(2))},
		{sudoku.XYZWing, Hard, 110, anywhere(wing(3))},
		{sudoku.Swordfish, Hard, 120, anywhere(fish(3))},
		{sudoku.Jellyfish, Hard, 150, anywhere(fish(4))},

		{sudoku.TurbotFish, Diabolical, 150, anywhere((*walk).turbotFish)},
		{"common-effect", Diabolical, 160, commonEffectSites(is[fact], 9)},
	}
}

// sitesOf makes a site of each of the groups or facts.
func sitesOf[T interface{ about() *scope }](items []T, find func(*walk, T) bool) []site {
	sites := make([]site, len(items))
	for i, item := range items {
		sites[i] = site{reads: item.about().cells, find: func(w *walk) bool { return find(w, item) }}
	}
	return sites
}

// anywhere has one site for the whole board.
func anywhere(find func(*walk) bool) func(*Puzzle) []site {
	return func(p *Puzzle) []site { return []site{{reads: p.cells, find: find}} }
}

func inUnits(find func(*walk, *group) bool) func(*Puzzle) []site {
	return func(p *Puzzle) []site { return sitesOf(p.units, find) }
}

func inGroups(find func(*walk, *group) bool) func(*Puzzle) []site {
	return func(p *Puzzle) []site { return sitesOf(p.groups, find) }
}

func inFacts(wanted func(fact) bool, find func(*walk, fact) bool) func(*Puzzle) []site {
	return func(p *Puzzle) []site {
		return sitesOf(slices.DeleteFunc(slices.Clone(p.facts), func(f fact) bool { return !wanted(f) }), find)
	}
}

func narrowing(wanted func(fact) bool) func(*Puzzle) []site {
	return inFacts(wanted, func(w *walk, f fact) bool { return f.narrow(w) })
}

func is[F fact](f fact) bool {
	_, ok := f.(F)
	return ok
}

func inCells(find func(*walk, Cell) bool) func(*Puzzle) []site {
	return func(p *Puzzle) []site {
		sites := make([]site, len(p.cells))
		for _, c := range p.cells {
			sites[c] = site{reads: p.cells[c : c+1], find: func(w *walk) bool { return find(w, c) }}
		}
		return sites
	}
}

// A syllabus is all the sites of one puzzle, easiest first.
type syllabus struct {
	sites    []site
	ends     [Diabolical + 1]int // by level, how many sites are of that level or below
	watchers []agenda            // by cell, the sites that read it
}

// An agenda has a bit for each site.
type agenda []uint64

func (p *Puzzle) newSyllabus() *syllabus {
	s, table := new(syllabus), techniques()
	lists := make([][]site, len(table))
	for i := range table {
		lists[i] = table[i].sites(p)
		for j := range lists[i] {
			lists[i][j].technique = &table[i]
		}
		for level := table[i].level; level <= Diabolical; level++ {
			s.ends[level] += len(lists[i])
		}
	}
	s.sites = slices.Concat(lists...)
	words := (len(s.sites) + 63) / 64
	s.watchers = slices.Collect(slices.Chunk(make(agenda, words*len(p.cells)), words))
	for i, site := range s.sites {
		for _, c := range site.reads {
			s.watchers[c][i/64] |= 1 << (i % 64)
		}
	}
	return s
}
