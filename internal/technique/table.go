// Package technique finds the steps that a person takes, and puts them into English.
//
// One table lists the techniques. Each family has a file, which opens with an example
// and holds its finder and its sentence; wings.go is a short one to copy. To add a
// technique, write such a file, add a row to the table, and give the name a constant
// in the root package.
package technique

import (
	"iter"
	"slices"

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
	// AssumesUnique means sound only in a position with one solution.
	AssumesUnique bool
	// Bottomless means that the search ends in good time only in such a position.
	Bottomless bool
}

// table has every technique, family by family. Its order means nothing.
var table = []*Technique{
	// singles.go
	{Name: "only-choice", find: findOnlyChoice, say: sayOnlyChoice},
	{Name: "elimination", find: findElimination, say: sayElimination},

	// intersections.go
	{Name: "locked-candidates", find: findIntersections, say: sayIntersection},
	{Name: "direct-locked-candidates", find: findDirectIntersections, say: sayDirect(sayIntersection)},

	// subsets.go
	{Name: "naked-twins", find: findNakedSubsets(2), say: sayNakedSubset},
	{Name: "naked-triple", find: findNakedSubsets(3), say: sayNakedSubset},
	{Name: "naked-quad", find: findNakedSubsets(4), say: sayNakedSubset},
	{Name: "hidden-pair", find: findHiddenSubsets(2), say: sayHiddenSubset},
	{Name: "hidden-triple", find: findHiddenSubsets(3), say: sayHiddenSubset},
	{Name: "hidden-quad", find: findHiddenSubsets(4), say: sayHiddenSubset},
	{Name: "direct-hidden-pair", find: findDirectSubsets(2), say: sayDirect(sayHiddenSubset)},
	{Name: "direct-hidden-triple", find: findDirectSubsets(3), say: sayDirect(sayHiddenSubset)},

	// fish.go
	{Name: "x-wing", find: findFish(2), say: sayFish},
	{Name: "swordfish", find: findFish(3), say: sayFish},
	{Name: "jellyfish", find: findFish(4), say: sayFish},

	// wings.go
	{Name: "xy-wing", find: findWings(2), say: sayWing},
	{Name: "xyz-wing", find: findWings(3), say: sayWing},

	// loops.go
	{Name: "unique-loop", find: findLoops, say: sayLoop, AssumesUnique: true},

	// bug.go
	{Name: "bug", find: findGrave, say: sayGrave, AssumesUnique: true},

	// aligned.go
	{Name: "aligned-pair", find: findAligned(2), say: sayAligned(2)},
	{Name: "aligned-triple", find: findAligned(3), say: sayAligned(3)},

	// chains.go
	{Name: "chain", find: findChains(chain.Simple), say: sayChains},
	{Name: "nishio", find: findChains(chain.Nishio), say: sayChains},
	{Name: "multiple-chains", find: findChains(chain.Multiple), say: sayChains},
	{Name: "dynamic-chains", find: findChains(chain.Dynamic), say: sayChains},
	{Name: "dynamic-plus", find: findChains(chain.Plus), say: sayChains},
	{Name: "nested-1", find: findChains(chain.Nested1), say: sayChains, Bottomless: true},
	{Name: "nested-2", find: findChains(chain.Nested2), say: sayChains, Bottomless: true},
	{Name: "nested-3", find: findChains(chain.Nested3), say: sayChains, Bottomless: true},
	{Name: "nested-4", find: findDeepestChains, say: sayChains, Bottomless: true},
}

// byName is filled once, and in init because the table's sentences look in it.
var byName = map[string]*Technique{}

func init() {
	for _, t := range table {
		byName[t.Name] = t
	}
}

// Named returns the technique with that name, or nil. It must not be changed.
func Named(name string) *Technique { return byName[name] }

// All yields every technique.
func All() iter.Seq[*Technique] { return slices.Values(table) }
