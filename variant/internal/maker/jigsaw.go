package maker

import "slices"

// bend trades cells between regions, and reports whether no rectangle is left.
func (m *maker) bend(regions []int) bool {
	walls := walls(m.Size)
	var takers []int
	traded := make([]int, len(regions))
	for range 4 * len(regions) {
		wall, side := walls[m.below(len(walls))], m.below(2)
		given, from, to := wall[side], regions[wall[side]], regions[wall[1-side]]
		if from == to {
			continue
		}
		takers = takers[:0]
		for cell, region := range regions {
			if region == to {
				takers = append(takers, cell)
			}
		}
		taken := takers[m.below(m.Size)]
		copy(traded, regions)
		var traders digits // a set of regions
		for a, b := range m.symmetry.images(given, taken) {
			traded[a], traded[b] = regions[b], regions[a]
			traders |= 1<<regions[a] | 1<<regions[b]
		}
		if m.areWhole(traded, traders) && m.symmetry.keeps(traded, walls) {
			copy(regions, traded)
		}
	}
	for region := range m.Size {
		if m.rectangular(regions, region) {
			return false
		}
	}
	return true
}

// areWhole reports whether each of some regions is one piece of the full size.
func (m *maker) areWhole(regions []int, some digits) bool {
	for ; some != 0; some &= some - 1 {
		if first := slices.Index(regions, some.value()-1); first < 0 || !m.connected(regions, first) {
			return false
		}
	}
	return true
}

// connected reports whether a cell lies in a piece of its region that has the full size.
func (m *maker) connected(regions []int, start int) bool {
	reached := append(make([]int, 0, MaxSize), start)
	for i := 0; i < len(reached); i++ {
		row, col := reached[i]/m.Size, reached[i]%m.Size
		for _, at := range [][2]int{{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}} {
			cell := at[0]*m.Size + at[1]
			onBoard := min(at[0], at[1]) >= 0 && max(at[0], at[1]) < m.Size
			if onBoard && regions[cell] == regions[start] && !slices.Contains(reached, cell) {
				reached = append(reached, cell)
			}
		}
	}
	return len(reached) == m.Size
}

func (m *maker) rectangular(regions []int, region int) bool {
	var rows, cols digits
	for cell := range regions {
		if regions[cell] == region {
			rows |= 1 << (cell / m.Size)
			cols |= 1 << (cell % m.Size)
		}
	}
	return rows.count()*cols.count() == m.Size
}
