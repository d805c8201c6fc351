package minlex

import "math"

// fullStarts appends the drafts of one row that lead to a full grid's least second row.
//
// Any of 23,328 drafts makes the first row 123456789. But in any two rows of a band, at
// least two digits from each box of the lower stand in one box of the upper. So the second
// row can start with 45, and then goes on with 7 or with 6 and 7. That leaves 12 or 36
// orders of the columns to try for each pair of rows.
func (s *source) fullStarts(drafts []draft) []draft {
	least := key(math.MaxUint64)
	for top := range s.lines {
		var place line // of each digit in the top row
		for c, digit := range s.lines[top][:9] {
			place[digit&15] = uint8(c)
		}
		for _, second := range mates[top] {
			var above line // for each cell of the second row, the column of its digit in the top row
			for c, digit := range s.lines[second][:9] {
				above[c] = place[digit&15]
			}
			for first := range uint8(9) {
				for _, next := range mates[first] {
					order, ok := opening(&above, first, next)
					if !ok {
						continue
					}
					for range 2 {
						order[7], order[8] = order[8], order[7]
						row := secondRow(&above, &order)
						if row > least {
							continue
						}
						if row < least {
							least, drafts = row, drafts[:0]
						}
						drafts = append(drafts, s.start(top, &order))
					}
				}
			}
		}
	}
	return drafts
}

// mates holds the other two lines of each line's band, and so the other two cells of each
// cell's box within a line.
var mates = func() (mates [18][2]uint8) {
	for i := range uint8(18) {
		mates[i] = [2]uint8{i/3*3 + (i+1)%3, i/3*3 + (i+2)%3}
	}
	return mates
}()

// opening returns the order that starts with the columns a and b and puts 4, 5 and the
// earliest 7 in the second row, if there is one. Its last two columns may be swapped.
func opening(above *line, a, b uint8) (order [9]uint8, ok bool) {
	four, five := above[a&15], above[b&15]
	if four/3 != five/3 {
		return order, false
	}
	c, six := third(a, b), third(four, five)
	seven := above[c&15]
	if seven == six {
		seven = above[four&15]
	}
	return [9]uint8{a, b, c, four, five, six, seven, mates[seven][0], mates[seven][1]}, true
}

// third returns the column that shares a stack with a and b.
func third(a, b uint8) uint8 { return mates[a][0] + mates[a][1] - b }

func secondRow(above *line, order *[9]uint8) (row key) {
	var names line
	for c, from := range order {
		names[from&15] = uint8(c + 1)
	}
	for _, from := range order {
		row = row<<4 | key(names[above[from&15]&15])
	}
	return row
}

func (s *source) start(top int, order *[9]uint8) draft {
	d := blank
	d.take(top)
	d.columns = *order
	for c, from := range order {
		d.names[s.lines[top][from]] = uint8(c + 1)
	}
	return d
}
