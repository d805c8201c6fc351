package engine

// An analysis is the learner's room for turning a conflict into a clause.
type analysis struct {
	lesson    []literal // the clause being made
	spare     []literal // the last explanation
	marks     []mark    // by variable
	marked    []int32
	uses      []int32 // by variable, for gather; 0 between calls
	levelSeen []int   // by level, the last conflict whose lesson had a literal there
	allGlue   int64   // of all the lessons
}

type mark uint8

const (
	unmarked mark = iota
	implied       // by the lesson's literals
	needed        // not so implied
)

func (l *learner) setMark(v int32, m mark) {
	l.marks[v] = m
	l.marked = append(l.marked, v)
}

// learn keeps what a conflict teaches and jumps back. It reports false if no guess is to blame.
func (l *learner) learn(conflict []literal) bool {
	var level int32
	for _, lit := range conflict {
		level = max(level, l.causes[lit.variable()].level)
	}
	if level == 0 {
		return false
	}
	l.conflicts++
	l.resolve(conflict, level)
	glue := l.shorten()
	l.allGlue += int64(glue)
	l.gather()
	for _, v := range l.marked {
		l.marks[v] = unmarked
	}
	l.work += int64(10 * len(l.marked))
	l.marked = l.marked[:0]
	l.decay()
	l.assert(glue)
	return true
}

func (l *learner) meanGlue() float64 { return float64(l.allGlue) / float64(max(l.conflicts, 1)) }

// resolve replaces the conflict's literals of the level by their reasons, latest first,
// until one is left. That one comes first in the lesson.
func (l *learner) resolve(clause []literal, level int32) {
	l.lesson = append(l.lesson[:0], 0)
	for pending, time := 0, len(l.trail); ; {
		for _, lit := range clause {
			v := lit.variable()
			if l.marks[v] != unmarked || l.causes[v].level == 0 {
				continue
			}
			l.setMark(v, implied)
			l.bump(v)
			if l.causes[v].level == level {
				pending++
			} else {
				l.lesson = append(l.lesson, lit)
			}
		}
		for time--; l.marks[l.trail[time].variable()] == unmarked; {
			time--
		}
		if pending--; pending == 0 {
			l.lesson[0] = l.trail[time].not()
			return
		}
		clause = l.explain(l.causes[l.trail[time].variable()].reason)
	}
}

// shorten drops the literals that the others imply, moves the latest of the rest to
// second place, and returns the lesson's glue: the number of its levels.
func (l *learner) shorten() (glue int) {
	for _, lit := range l.lesson {
		if level := l.causes[lit.variable()].level; l.levelSeen[level] != l.conflicts {
			l.levelSeen[level] = l.conflicts
			glue++
		}
	}
	kept := l.lesson[:1]
	for _, lit := range l.lesson[1:] {
		if l.follows(lit.variable(), 0) {
			continue
		}
		kept = append(kept, lit)
		if l.causes[lit.variable()].level > l.causes[kept[1].variable()].level {
			kept[1], kept[len(kept)-1] = lit, kept[1]
		}
	}
	l.lesson = kept
	return glue
}

// gather puts one placing in the lesson for two or more removals that it made. The
// clause is a little weaker, but far quicker to watch.
func (l *learner) gather() {
	for _, lit := range l.lesson[1:] {
		if c := &l.causes[lit.variable()]; c.kind == byLiteral {
			l.uses[literal(c.ref).variable()]++
		}
	}
	const gathered = -1
	kept, placings := l.lesson[:1], l.spare[:0]
	for _, lit := range l.lesson[1:] {
		if c := &l.causes[lit.variable()]; c.kind == byLiteral {
			placing := literal(c.ref)
			uses := &l.uses[placing.variable()]
			if *uses == gathered {
				continue
			}
			if *uses > 1 {
				lit = placing
			}
			*uses, placings = gathered, append(placings, placing)
		}
		kept = append(kept, lit)
	}
	for _, placing := range placings {
		l.uses[placing.variable()] = 0
	}
	l.lesson, l.spare = kept, placings
}

// follows reports whether the reason of v lies wholly in what the lesson implies.
func (l *learner) follows(v int32, depth int) bool {
	const maxDepth = 50
	switch why := &l.causes[v]; {
	case depth > maxDepth:
	case why.kind == byLiteral:
		return l.isImplied(literal(why.ref).variable(), depth)
	case why.kind == byClause:
		for _, lit := range l.literals(why.ref) {
			if u := lit.variable(); u != v && l.marks[u] != implied && !l.isImplied(u, depth) {
				return false
			}
		}
		return true
	}
	return false
}

func (l *learner) isImplied(v int32, depth int) bool {
	if l.marks[v] == unmarked {
		if level := l.causes[v].level; level == 0 || l.levelSeen[level] == l.conflicts && l.follows(v, depth+1) {
			l.setMark(v, implied)
		} else {
			l.setMark(v, needed)
		}
	}
	return l.marks[v] == implied
}
