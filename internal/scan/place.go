package scan

import "slices"

// A slot is a row, a column or a field, as far as placing a grid is concerned.
type slot uint8

const (
	needed slot = iota // it holds cells, so it must be in a grid
	spare              // it may be in a grid or not: it is empty, or counts as a header does
	barred             // it is a label or padding
)

// A window is the slots that a grid takes.
type window struct {
	start, size int
	band        int // a spacer follows each so many slots; size if there are none
}

func (w window) at(i int) int { return w.start + i + i/w.band }
func (w window) end() int     { return w.at(w.size-1) + 1 }

// place is the one rule for where grids lie: as few as possible, of size slots
// each, so that no needed slot is left out. It returns for each grid all the
// windows that it could take, and false if there is no way. Spacers are assumed
// only if there is no way without. The caller may rule out windows.
func place(slots []slot, size int, allowed func(window) bool) ([][]window, bool) {
	for band := size; band >= 1; band-- {
		if size%band != 0 {
			continue
		}
		fits := func(start int) bool {
			w := window{start, size, band}
			for i := range size {
				followsSpacer := i > 0 && i%band == 0
				if slots[w.at(i)] == barred || followsSpacer && slots[w.at(i)-1] == needed {
					return false
				}
			}
			return allowed(w)
		}
		if grids, ok := cover(slots, window{0, size, band}, fits); ok {
			return grids, true
		}
	}
	return nil, false
}

// cover places windows of one shape.
func cover(slots []slot, shape window, fits func(start int) bool) (grids [][]window, ok bool) {
	// How many windows it takes to cover the slots before and from each index. More than n means that it cannot be done.
	n, length := len(slots), shape.end()
	counts := make([]int, 2*n+2)
	before, from := counts[:n+1], counts[n+1:]
	for i := 1; i <= n; i++ {
		j := n - i
		before[i], from[j] = n+1, n+1
		if slots[i-1] != needed {
			before[i] = before[i-1]
		}
		if i >= length && before[i-length]+1 < before[i] && fits(i-length) {
			before[i] = before[i-length] + 1
		}
		if slots[j] != needed {
			from[j] = from[j+1]
		}
		if j+length <= n && from[j+length]+1 < from[j] && fits(j) {
			from[j] = from[j+length] + 1
		}
	}
	if before[n] > n {
		return nil, false
	}
	grids = make([][]window, before[n])
	for shape.start = 0; shape.start+length <= n; shape.start++ {
		if nth := before[shape.start]; nth+1+from[shape.start+length] == before[n] && fits(shape.start) {
			grids[nth] = append(grids[nth], shape)
		}
	}
	return grids, true
}

// placeOne returns the windows that a single grid could take. One without any cells is the same wherever it lies.
func placeOne(slots []slot, size int, allowed func(window) bool) []window {
	if first := slices.Index(slots, spare); first >= 0 && !slices.Contains(slots, needed) {
		slots = slices.Clone(slots)
		slots[first] = needed
		windows := placeOne(slots, size, allowed)
		return windows[:min(len(windows), 1)]
	}
	if grids, _ := place(slots, size, allowed); len(grids) == 1 {
		return grids[0]
	}
	return nil
}
