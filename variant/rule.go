package variant

import (
	"fmt"
	"iter"
	"reflect"
	"strings"
	"unicode"

	"github.com/sudoku/sudoku"
)

// A Rule is a demand on a solution, beyond rows, columns and regions. The built-in
// rules are the types of this package that have these methods, and yours go in the
// same list.
type Rule interface {
	// Check is the rule's definition: it returns nil if solution, a full grid of
	// p's size, keeps the rule. A [*RuleError] can name the cells that do not. It must
	// neither keep nor change its arguments.
	Check(p Puzzle, solution Grid) error

	// Constrain tells the solver what follows from the rule, or returns an error if
	// the rule is malformed. It must not exclude a grid that Check accepts. It may
	// say less than Check, at a cost in speed, since every solution is checked too.
	// Hints know only what it says.
	Constrain(m *Model) error
}

// A RuleError says that a rule is malformed, or that a grid breaks it.
type RuleError struct {
	_     [0]func()
	Rule  Rule
	Cells []sudoku.Cell // the cells at fault, if known
	Err   error
}

// Error gives the rule, the cells and the cause, as in
// "cage at r1c1 r1c2: the sum is 9, want 8".
func (e *RuleError) Error() string {
	text := []byte(ruleName(e.Rule))
	for i, c := range e.Cells {
		if i == 0 {
			text = append(text, " at"...)
		}
		if i == maxSize {
			text = fmt.Appendf(text, " and %d more", len(e.Cells)-i)
			break
		}
		text = fmt.Appendf(text, " %v", c)
	}
	return fmt.Sprintf("%s: %v", text, e.Err)
}

// Unwrap returns e.Err.
func (e *RuleError) Unwrap() error { return e.Err }

// fault returns a RuleError that has its own copy of cells.
func fault(r Rule, cells []sudoku.Cell, format string, args ...any) error {
	return &RuleError{Rule: r, Cells: append([]sudoku.Cell(nil), cells...), Err: fmt.Errorf(format, args...)}
}

// blame returns err as a RuleError of r, which may have passed on another rule's.
func blame(r Rule, err error) *RuleError {
	if e, ok := err.(*RuleError); ok && e != nil { //nolint:errorlint // a wrapped one has words to keep
		return &RuleError{Rule: r, Cells: e.Cells, Err: e.Err}
	}
	return &RuleError{Rule: r, Err: err}
}

// ruleType returns the type of r, or the type that it points to.
func ruleType(r Rule) reflect.Type {
	t := reflect.TypeOf(r)
	if t != nil && t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// ruleName spells the name of r's type as words: "little killer", "X sum", "XV".
func ruleName(r Rule) string {
	t := ruleType(r)
	if t == nil || t.Name() == "" {
		return "rule"
	}
	var words strings.Builder
	name := []rune(t.Name())
	for i, letter := range name {
		startsWord := i+1 < len(name) && unicode.IsLower(name[i+1])
		if i > 0 && unicode.IsUpper(letter) && (startsWord || unicode.IsLower(name[i-1])) {
			words.WriteByte(' ')
		}
		if startsWord {
			letter = unicode.ToLower(letter)
		}
		words.WriteRune(letter)
	}
	return words.String()
}

func isNil(r Rule) bool {
	v := reflect.ValueOf(r)
	return !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil()
}

// rulesOf yields the rules of type R, whether listed by value or by pointer.
func rulesOf[R Rule](rules []Rule) iter.Seq[R] {
	return func(yield func(R) bool) {
		for _, rule := range rules {
			r, ok := rule.(R)
			if pointer, _ := any(rule).(*R); pointer != nil {
				r, ok = *pointer, true
			}
			if ok && !yield(r) {
				return
			}
		}
	}
}
