// Package technique finds the steps that a person takes, and puts them into English.
//
// One table lists the techniques. Each family has a file, which opens with an example
// and holds its finder and its words; wings.go is a short one to copy. To add a
// technique, write such a file, add a row to the table, and give the name a constant
// in the root package.
package technique

import (
	"iter"
	"slices"
	"sync"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
)

// A Technique is a row of the table.
type Technique struct {
	Name string
	// find offers each step that it sees in s.pos, the plainest first, until
	// [Search.offer] returns false.
	find func(s *Search)
	// say gives the reason for a step, as in "r4c2 and r4c7 can only be 3 or 8", or ""
	// if the evidence does not show that. All of the step is in range, but it can have
	// any shape: it may come from JSON, or from a user's strategy of the same name.
	say func(s *logic.Step) string
	// nudge says where and what to look for, as in "look for a naked pair in row 4", and
	// names no cell that the step changes. Like say, it takes any step and may give "".
	nudge func(s *logic.Step) string
	// notation gives all that forums write before the effect, as in
	// "Naked Pair: (38)r4c27". Like say, it takes any step and may give "".
	notation func(s *logic.Step) string
	// AssumesUnique means sound only in a position with one solution.
	AssumesUnique bool
	// SlowUnlessUnique means that in any other position the search could take hours.
	SlowUnlessUnique bool
}

// rows returns every technique, family by family. The order means nothing.
func rows() []*Technique {
	return []*Technique{
		// singles.go
		{Name: "only-choice", find: findOnlyChoice, say: sayOnlyChoice, nudge: nudgeOnlyChoice, notation: noteOnlyChoice},
		{Name: "elimination", find: findElimination, say: sayElimination, nudge: nudgeElimination, notation: noteElimination},

		// intersections.go
		{Name: "locked-candidates", find: findIntersections, say: sayIntersection, nudge: nudgeIntersection, notation: noteIntersection},
		{Name: "direct-locked-candidates", find: findDirectIntersections, say: sayDirect(sayIntersection), nudge: nudgeDirect(nudgeIntersection), notation: noteDirect(noteIntersection)},

		// subsets.go
		{Name: "naked-twins", find: findNakedSubsets(2), say: sayNakedSubset, nudge: nudgeNakedSubset, notation: noteNakedSubset},
		{Name: "naked-triple", find: findNakedSubsets(3), say: sayNakedSubset, nudge: nudgeNakedSubset, notation: noteNakedSubset},
		{Name: "naked-quad", find: findNakedSubsets(4), say: sayNakedSubset, nudge: nudgeNakedSubset, notation: noteNakedSubset},
		{Name: "hidden-pair", find: findHiddenSubsets(2), say: sayHiddenSubset, nudge: nudgeHiddenSubset, notation: noteHiddenSubset},
		{Name: "hidden-triple", find: findHiddenSubsets(3), say: sayHiddenSubset, nudge: nudgeHiddenSubset, notation: noteHiddenSubset},
		{Name: "hidden-quad", find: findHiddenSubsets(4), say: sayHiddenSubset, nudge: nudgeHiddenSubset, notation: noteHiddenSubset},
		{Name: "direct-hidden-pair", find: findDirectSubsets(2), say: sayDirect(sayHiddenSubset), nudge: nudgeDirect(nudgeHiddenSubset), notation: noteDirect(noteHiddenSubset)},
		{Name: "direct-hidden-triple", find: findDirectSubsets(3), say: sayDirect(sayHiddenSubset), nudge: nudgeDirect(nudgeHiddenSubset), notation: noteDirect(noteHiddenSubset)},

		// fish.go
		{Name: "x-wing", find: findFish(2), say: sayFish, nudge: nudgeFish, notation: noteFish},
		{Name: "swordfish", find: findFish(3), say: sayFish, nudge: nudgeFish, notation: noteFish},
		{Name: "jellyfish", find: findFish(4), say: sayFish, nudge: nudgeFish, notation: noteFish},

		// finned.go
		{Name: "finned-x-wing", find: findFinnedFish(2), say: sayFinnedFish, nudge: nudgeFinnedFish, notation: noteFinnedFish},
		{Name: "finned-swordfish", find: findFinnedFish(3), say: sayFinnedFish, nudge: nudgeFinnedFish, notation: noteFinnedFish},
		{Name: "finned-jellyfish", find: findFinnedFish(4), say: sayFinnedFish, nudge: nudgeFinnedFish, notation: noteFinnedFish},

		// turbots.go
		{Name: "skyscraper", find: findTurbots(&skyscraper), say: sayTurbots, nudge: nudgeTurbots("a skyscraper"), notation: noteOpenChains("Skyscraper")},
		{Name: "two-string-kite", find: findTurbots(&kite), say: sayTurbots, nudge: nudgeTurbots("a two-string kite"), notation: noteOpenChains("2-String Kite")},
		{Name: "turbot-fish", find: findTurbots(&turbotFish), say: sayTurbots, nudge: nudgeTurbots("a turbot fish"), notation: noteOpenChains("Turbot Fish")},
		{Name: "empty-rectangle", find: findTurbots(&emptyRectangle), say: sayTurbots, nudge: nudgeTurbots("an empty rectangle"), notation: noteOpenChains("Empty Rectangle")},

		// wwing.go
		{Name: "w-wing", find: findWWings, say: sayWWing, nudge: nudgeWWing, notation: noteOpenChains("W-Wing")},

		// colors.go
		{Name: "simple-coloring", find: findColorings, say: sayColoring, nudge: nudgeColoring, notation: noteColoring},
		{Name: "remote-pair", find: findRemotePairs, say: sayRemotePair, nudge: nudgeRemotePair, notation: noteRemotePair},

		// wings.go
		{Name: "xy-wing", find: findWings(2), say: sayWing, nudge: nudgeWing, notation: noteWing},
		{Name: "xyz-wing", find: findWings(3), say: sayWing, nudge: nudgeWing, notation: noteWing},

		// rectangles.go
		{Name: "unique-rectangle", find: findUniqueRectangles, say: sayRectangle, nudge: nudgeRectangle("a unique rectangle"), notation: noteRectangle("Unique Rectangle"), AssumesUnique: true},
		{Name: "hidden-rectangle", find: findHiddenRectangles, say: sayRectangle, nudge: nudgeRectangle("a hidden rectangle"), notation: noteRectangle("Hidden Rectangle"), AssumesUnique: true},

		// loops.go
		{Name: "unique-loop", find: findLoops, say: sayLoop, nudge: nudgeLoop, notation: noteLoop, AssumesUnique: true},

		// bug.go
		{Name: "bug", find: findGrave, say: sayGrave, nudge: nudgeGrave, notation: noteGrave, AssumesUnique: true},

		// aligned.go
		{Name: "aligned-pair", find: findAligned(2), say: sayAligned(2), nudge: nudgeAligned(2), notation: noteAligned(2)},
		{Name: "aligned-triple", find: findAligned(3), say: sayAligned(3), nudge: nudgeAligned(3), notation: noteAligned(3)},

		// suedecoq.go
		{Name: "sue-de-coq", find: findSueDeCoqs, say: saySueDeCoq, nudge: nudgeSueDeCoq, notation: noteSueDeCoq},

		// als.go
		{Name: "als-xz", find: findALSXZs, say: sayALSXZ, nudge: nudgeALS(2), notation: noteALS("ALS-XZ", 2)},
		{Name: "als-xy-wing", find: findALSWings, say: sayALSWing, nudge: nudgeALS(3), notation: noteALS("ALS-XY-Wing", 3)},

		// alternating.go
		{Name: "x-chain", find: findXChains, say: sayAlternating, nudge: nudgeAlternating("an X-chain"), notation: noteOpenChains("X-Chain")},
		{Name: "xy-chain", find: findXYChains, say: sayAlternating, nudge: nudgeAlternating("an XY-chain"), notation: noteOpenChains("XY-Chain")},
		{Name: "aic", find: findAICs, say: sayAlternating, nudge: nudgeAlternating("an alternating chain"), notation: noteOpenChains("AIC")},

		// chains.go
		{Name: "chain", find: findChains(chain.Simple), say: sayChains, nudge: nudgeChains, notation: noteChains},
		{Name: "nishio", find: findChains(chain.Nishio), say: sayChains, nudge: nudgeChains, notation: noteChains},
		{Name: "multiple-chains", find: findChains(chain.Multiple), say: sayChains, nudge: nudgeChains, notation: noteChains},
		{Name: "dynamic-chains", find: findChains(chain.Dynamic), say: sayChains, nudge: nudgeChains, notation: noteChains},
		{Name: "dynamic-plus", find: findChains(chain.Plus), say: sayChains, nudge: nudgeChains, notation: noteChains},
		{Name: "nested-1", find: findChains(chain.Nested1), say: sayChains, nudge: nudgeChains, notation: noteChains, SlowUnlessUnique: true},
		{Name: "nested-2", find: findChains(chain.Nested2), say: sayChains, nudge: nudgeChains, notation: noteChains, SlowUnlessUnique: true},
		{Name: "nested-3", find: findChains(chain.Nested3), say: sayChains, nudge: nudgeChains, notation: noteChains, SlowUnlessUnique: true},
		{Name: "nested-4", find: findDeepestChains, say: sayChains, nudge: nudgeChains, notation: noteChains, SlowUnlessUnique: true},
	}
}

// The table is filled once, on first use, and then only read. If it were filled as the
// program starts, every program would link every technique.
var (
	fillOnce sync.Once
	table    []*Technique
	byName   map[string]*Technique
)

func fillTable() {
	table, byName = rows(), map[string]*Technique{}
	for _, t := range table {
		byName[t.Name] = t
	}
}

// Named returns the technique with that name, or nil. It must not be changed.
func Named(name string) *Technique {
	fillOnce.Do(fillTable)
	return byName[name]
}

// All yields every technique.
func All() iter.Seq[*Technique] {
	fillOnce.Do(fillTable)
	return slices.Values(table)
}
