package maker

import "slices"

// bend trades cells between regions, and reports whether no rectangle is left.
func (m *maker) bend(regions []int) bool {
	walls := walls(m.Size)
	var takers []int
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
		regions[given], regions[taken] = to, from
		if !m.connected(regions, given) || !m.connected(regions, taken) {
			regions[given], regions[taken] = from, to
		}
	}
	for region := range m.Size {
		if m.rectangular(regions, region) {
			return false
		}
	}
	return true
}

// connected reports whether the region of a cell is in one piece.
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
