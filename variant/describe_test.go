package variant

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestEveryRuleHasWordsOfItsOwn(t *testing.T) {
	t.Parallel()
	owners := map[string]reflect.Type{}
	for _, row := range ruleTable {
		rule, _ := reflect.Zero(row.of).Interface().(builtIn)
		sentence := rule.describe(Puzzle{Clues: NewGrid(9)})
		if !strings.HasSuffix(sentence, ".") || owners[sentence] != nil {
			t.Errorf("%v says %q, and so does %v", row.of, sentence, owners[sentence])
		}
		owners[sentence] = row.of
	}
}

// A heavyCage is a user's rule with the methods of a built-in one.
type heavyCage struct{ Cage }

func TestDescribe(t *testing.T) {
	t.Parallel()
	pair, other := cellsAt(1, 1, 1, 2), cellsAt(2, 1, 2, 2)
	with := func(size int, rules ...Rule) Puzzle { return Puzzle{Clues: NewGrid(size), Rules: rules} }
	jigsaw := Grid{{1, 1, 1, 2}, {3, 1, 2, 2}, {3, 3, 4, 2}, {3, 4, 4, 4}}
	for _, test := range []struct {
		puzzle Puzzle
		want   []string // a part of each sentence
	}{
		{with(9), []string{"row, column and 3×3 box holds the digits 1 to 9,"}},
		{with(16), []string{"4×4 box holds the numbers 1 to 16,"}},
		{with(7), []string{"every row and column holds"}},
		{Puzzle{Clues: NewGrid(6), Regions: NewGrid(6)}, []string{"every row and column holds"}},
		{Puzzle{Clues: NewGrid(6), Regions: BoxesOf(3, 2)}, []string{"3×2 box"}},
		{Puzzle{Clues: NewGrid(4), Regions: jigsaw, Prose: "Mine."}, []string{"boldly outlined region"}},
		{Puzzle{Clues: NewGrid(4), Symbols: "WORD"}, []string{"the symbols W, O, R and D,"}},
		{Puzzle{Clues: NewGrid(4), Symbols: "0123", Rules: []Rule{Sandwich{At: cellAt(0, 1)}}}, []string{"count as 1 to 4", "the 0 and the 3"}},
		{with(9, Diagonal{Rising: true}, Diagonal{Rising: true}), []string{"", "the one long diagonal"}},
		{with(9, Diagonal{}, &Diagonal{Rising: true}), []string{"", "two long diagonals"}},
		{with(9, Cage{Sum: 3, Cells: pair}, &Cage{Sum: 9, Cells: other}), []string{"", "add up"}},
		{with(9, Cage{Sum: 3, Cells: pair}, Cage{Cells: other}), []string{"", "no sum", "add up"}},
		{with(9, Whisper{Cells: pair}, Whisper{Gap: 5, Cells: other}, AntiKing{}), []string{"", "Anti-king", "at least 5"}},
		{with(9, Whisper{Gap: 4, Cells: pair}, Whisper{Gap: 6, Cells: other}), []string{"", "long white dashes, differ by at least 4", "≥6 differ by at least 6"}},
		{with(6, Whisper{Cells: pair}, Lockout{Cells: other}), []string{"", "at least 3", "at least 3"}},
		{with(8, EntropicLine{Cells: pair}, ModularLine{Cells: pair}), []string{"", "(1 2 3), (4 5), (6 7 8)", "(1 4 7), (2 5 8), (3 6)"}},
		{with(9, NegativeRatio{}, NonConsecutive{}), []string{"", "Non-consecutive", "twice"}},
		{with(9, heavyCage{Cage{Cells: pair}}, AntiKing{}), []string{"", "Anti-king", "“heavy cage”"}},
		{Puzzle{}, nil},
		{with(9, nil), nil},
		{with(9, (*Cage)(nil)), nil},
		{with(9, Whisper{Gap: -1}), nil},
	} {
		if got := Describe(test.puzzle); !slices.EqualFunc(got, test.want, strings.Contains) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
