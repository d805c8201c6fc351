package engine

// An order ranks variables by their part in recent conflicts.
type order struct {
	activity []float64
	step     float64
	heap     []int32
	place    []int32 // by variable, in the heap; -1 if it is not there
}

func (o *order) init(variables int) {
	o.activity, o.step = make([]float64, variables), 1
	o.heap, o.place = make([]int32, variables), make([]int32, variables)
	for v := range int32(variables) {
		o.heap[v], o.place[v] = v, v
	}
}

func (o *order) bump(v int32) {
	if o.activity[v] += o.step; o.place[v] >= 0 {
		o.rise(v, o.place[v])
	}
}

// decay makes later conflicts count for more.
func (o *order) decay() {
	if o.step *= 1.025; o.step > 1e100 {
		for v := range o.activity {
			o.activity[v] /= o.step
		}
		o.step = 1
	}
}

func (o *order) push(v int32) {
	if o.place[v] < 0 {
		o.heap = append(o.heap, v)
		o.rise(v, int32(len(o.heap)-1))
	}
}

func (o *order) rise(v, at int32) {
	for at > 0 {
		parent := o.heap[(at-1)/2]
		if o.activity[parent] >= o.activity[v] {
			break
		}
		o.heap[at], o.place[parent] = parent, at
		at = (at - 1) / 2
	}
	o.heap[at], o.place[v] = v, at
}

// pop sinks the top's gap to a leaf, and lets the last variable rise from there.
func (o *order) pop() int32 {
	top, n, at := o.heap[0], int32(len(o.heap)-1), int32(0)
	for child := int32(1); child < n; at, child = child, 2*child+1 {
		if child+1 < n && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		o.heap[at], o.place[o.heap[child]] = o.heap[child], at
	}
	o.rise(o.heap[n], at)
	o.heap, o.place[top] = o.heap[:n], -1
	return top
}

// restarts says when to take back all guesses: after runs of conflicts in the
// proportions of Luby's sequence, 1 1 2 1 1 2 4 and so on.
type restarts struct {
	next, round, length int
}

func (r *restarts) due(conflicts int) bool {
	const shortest = 100
	if conflicts < r.next {
		return false
	}
	if r.round&-r.round == r.length {
		r.round, r.length = r.round+1, 1
	} else {
		r.length *= 2
	}
	r.next = conflicts + shortest*r.length
	return true
}
