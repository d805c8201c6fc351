package variant

import (
	"fmt"

	"github.com/sudoku/sudoku/variant/internal/tutor"
)

func wordsOf(_ Puzzle, r Rule) tutor.Rule {
	switch r := r.(type) {
	case Cage:
		return tutor.Rule{Name: "cage", Clue: fmt.Sprint("of ", r.Sum)}
	case Thermometer:
		return tutor.Rule{Name: "thermometer", Rising: r.Cells}
	}
	return tutor.Rule{Name: ruleName(r)}
}
