package kernel

// A nogood is a set of moves that no solution has all of. Its first two are watched:
// until one of them is placed, there is no reason to look at it.
type nogood struct {
	moves [29]uint16
	size  uint16
	next  [2]watch // the next watch on the same move, for each of the first two
}

// A watch is twice the number of a nogood, plus 0 or 1 for the move. Nogoods count
// from 1, so that 0 ends a list.
type watch uint16

// nogoods has a fixed size that keeps a learner within the 128 KiB that Go allows a
// variable on the stack, so that solving need not allocate. When it is full it
// forgets them all: they speed the search, which ends without them too.
type nogoods struct {
	list    [512]nogood
	count   watch
	watches [moveCount]watch
}

func (n *nogoods) watch(w watch) {
	nogood := &n.list[w/2]
	head := &n.watches[nogood.moves[w%2]]
	nogood.next[w%2], *head = *head, w
}

// remember records that move cannot join the placements in others.
func (l *learner) remember(move uint16, others cellSet) {
	learned := nogood{size: 1}
	learned.moves[0] = move
	// The latest placements are the first to be undone, so they are the ones to watch.
	for i := l.length - 1; i >= l.saved[0].length; i-- {
		if m := l.trail[i].move; others.meets(cellOf(m)) {
			if int(learned.size) == len(learned.moves) {
				return // too particular to come up again
			}
			learned.moves[learned.size] = m
			learned.size++
		}
	}
	if learned.size == 1 {
		return // the move is ruled out for good
	}
	n := &l.nogoods
	if n.count++; int(n.count) == len(n.list) {
		n.count, n.watches = 1, [moveCount]watch{}
	}
	n.list[n.count] = learned
	n.watch(2 * n.count)
	n.watch(2*n.count + 1)
}

// recall rules out each move that would complete a nogood, now that move is placed.
func (l *learner) recall(move uint16) (conflict cellSet, failed bool) {
	n := &l.nogoods
	w := n.watches[move]
	for n.watches[move] = 0; w != 0; {
		nogood := &n.list[w/2]
		next, other := nogood.next[w%2], nogood.moves[1-w%2]
		if !failed && l.possible(other) {
			if cause, complete := l.rewatch(nogood, &nogood.moves[w%2]); complete {
				conflict, failed = l.ruleOut(other, cause)
			}
		}
		n.watch(w)
		w = next
	}
	return conflict, failed
}

// rewatch swaps a nogood's watched move for one that is not placed. If there is none,
// it returns the cells of all its moves but the other watched one.
func (l *learner) rewatch(nogood *nogood, watched *uint16) (cells cellSet, complete bool) {
	cells = cellOf(*watched)
	for i := 2; i < int(nogood.size); i++ {
		if !l.placed(nogood.moves[i]) {
			nogood.moves[i], *watched = *watched, nogood.moves[i]
			return cellSet{}, false
		}
		cells = cells.union(cellOf(nogood.moves[i]))
	}
	return cells, true
}
