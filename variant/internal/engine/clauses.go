package engine

import "slices"

// clauses holds a learner's clauses. Each is known by where its literals start in the
// arena, and is watched by its first two.
type clauses struct {
	arena   []literal
	given   int       // the length of the arena before any was learnt
	learnt  []int32   // those after that
	watches [][]watch // by literal

	forgotAt    int // the number of conflicts
	forgettings int
}

// The words before a clause's literals.
const (
	lengthWord = 1 + iota
	glueWord   // 0 for a clause that must stay
	usedWord   // the last conflict that it had a part in
	headerSize = usedWord
)

type watch struct {
	clause  int32
	blocker literal // another of its literals: while that is true, there is no need to look
}

func (c *clauses) literals(ref int32) []literal {
	return c.arena[ref:][:c.arena[ref-lengthWord]]
}

// add stores a clause of at least two literals.
func (l *learner) add(clause []literal, glue int) int32 {
	l.arena = append(l.arena, literal(l.conflicts), literal(glue), literal(len(clause)))
	ref := int32(len(l.arena))
	l.arena = append(l.arena, clause...)
	l.attach(ref)
	if l.given > 0 {
		l.learnt = append(l.learnt, ref)
	}
	return ref
}

func (c *clauses) attach(ref int32) {
	a, b := c.arena[ref], c.arena[ref+1]
	c.watches[a] = append(c.watches[a], watch{ref, b})
	c.watches[b] = append(c.watches[b], watch{ref, a})
}

// use returns a clause's literals, and notes that it was of use.
func (l *learner) use(ref int32) []literal {
	l.arena[ref-usedWord] = literal(l.conflicts)
	return l.literals(ref)
}

// visitWatches looks at the clauses that watch a literal that has become false. It
// returns one whose literals are all false, if it meets one.
func (l *learner) visitWatches(lost literal) (conflict []literal) {
	watches, truth, kept := l.watches[lost], l.truth, 0
	l.work += int64(3 * len(watches))
next:
	for i, w := range watches {
		if truth[w.blocker] <= 0 {
			clause := l.literals(w.clause)
			other := clause[0] ^ clause[1] ^ lost
			if w.blocker = other; truth[other] <= 0 {
				for k := 2; k < len(clause); k++ {
					if lit := clause[k]; truth[lit] > 0 {
						watches[kept] = watch{w.clause, lit}
						kept++
						continue next
					} else if truth[lit] == 0 {
						clause[0], clause[1], clause[k] = other, lit, lost
						l.watches[lit] = append(l.watches[lit], w)
						continue next
					}
				}
				if truth[other] < 0 {
					kept += copy(watches[kept:], watches[i:])
					conflict = l.use(w.clause)
					break
				}
				l.assign(other, reason{kind: byClause, ref: w.clause})
			}
		}
		watches[kept] = w
		kept++
	}
	l.watches[lost] = watches[:kept]
	return conflict
}

// forget drops, from time to time, the half of the learnt clauses that has been idle
// longest, but for those of little glue. No guess may be in force.
func (l *learner) forget() {
	const firstWait, lastWait, keepAlways, keepWhileUsed = 2000, 20_000, 2, 6
	if l.conflicts < l.forgotAt+min(firstWait+100*l.forgettings, lastWait) {
		return
	}
	since := literal(l.forgotAt)
	l.forgotAt, l.forgettings = l.conflicts, l.forgettings+1
	loose := func(ref int32) bool {
		glue := l.arena[ref-glueWord]
		return glue > keepWhileUsed || glue > keepAlways && l.arena[ref-usedWord] < since
	}
	lastUses := []literal{0}
	for _, ref := range l.learnt {
		if loose(ref) {
			lastUses = append(lastUses, l.arena[ref-usedWord])
		}
	}
	slices.Sort(lastUses)
	median := lastUses[len(lastUses)/2]
	for lit, watches := range l.watches {
		l.watches[lit] = slices.DeleteFunc(watches, func(w watch) bool { return int(w.clause) > l.given })
	}
	end, learnt := l.given, l.learnt
	l.learnt = l.learnt[:0]
	for _, ref := range learnt {
		clause := l.literals(ref)
		if !l.spend(len(clause)) {
			return
		}
		if loose(ref) && l.arena[ref-usedWord] < median || slices.ContainsFunc(clause, func(lit literal) bool { return l.truth[lit] > 0 }) {
			continue
		}
		moved := int32(end + headerSize)
		end += copy(l.arena[end:], l.arena[ref-headerSize:int(ref)+len(clause)])
		l.attach(moved)
		l.learnt = append(l.learnt, moved)
	}
	l.arena = l.arena[:end]
}
