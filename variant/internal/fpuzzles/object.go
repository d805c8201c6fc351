// Package fpuzzles reads and writes f-puzzles JSON. Which keys stand for rules, and what
// those mean, is left to package variant.
package fpuzzles

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
)

// MaxBytes is the most JSON that one puzzle may have.
const MaxBytes = 1 << 20

// ErrTooLong is the error for more than MaxBytes.
var ErrTooLong = errors.New("the puzzle's JSON is longer than 1 MiB")

// An Object is a JSON object that is read by taking its members out, so that what is
// left at the end is what nobody understood. It keeps the first error.
type Object struct {
	members []member
	err     error
}

type member struct {
	key   string
	value json.RawMessage
}

// UnmarshalJSON refuses a key that comes twice, as one of its values would be lost.
func (o *Object) UnmarshalJSON(data []byte) error {
	*o = Object{}
	if string(data) == "{}" {
		return nil
	}
	in, seen := json.NewDecoder(bytes.NewReader(data)), map[string]bool{}
	if open, _ := in.Token(); open != json.Delim('{') {
		o.Failf("want an object, not %s", excerpt(data))
		return nil
	}
	for in.More() {
		token, err := in.Token()
		if err != nil {
			return err
		}
		var m member
		m.key, _ = token.(string)
		if err := in.Decode(&m.value); err != nil {
			return err
		}
		if seen[m.key] {
			o.Failf("the key %.40q comes twice", m.key)
		}
		seen[m.key] = true
		o.members = append(o.members, m)
	}
	return nil
}

// MarshalJSON writes the members in the order in which they were put.
func (o Object) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, m := range o.members {
		if i > 0 {
			text = append(text, ',')
		}
		key, _ := json.Marshal(m.key)
		text = append(append(append(text, key...), ':'), m.value...)
	}
	return append(text, '}'), o.err
}

// Put adds a member to the object, and returns it.
func (o Object) Put(key string, value any) Object {
	text, err := json.Marshal(value)
	o.Fail(err)
	o.members = append(slices.Clip(o.members), member{key, text})
	return o
}

// Len returns the number of members.
func (o *Object) Len() int { return len(o.members) }

// Raw returns the value of a key, or nil.
func (o *Object) Raw(key string) json.RawMessage {
	for _, m := range o.members {
		if m.key == key {
			return m.value
		}
	}
	return nil
}

// Drop takes out members that do not matter.
func (o *Object) Drop(keys ...string) {
	o.members = slices.DeleteFunc(o.members, func(m member) bool { return slices.Contains(keys, m.key) })
}

// Take moves a member into *into, and reports whether it said anything.
func (o *Object) Take(key string, into any) bool {
	value := o.Raw(key)
	o.Drop(key)
	if saysNothing(value) {
		return false
	}
	err := json.Unmarshal(value, into)
	if wrongType := new(json.UnmarshalTypeError); errors.As(err, &wrongType) {
		o.Failf("%q cannot be %s", key, excerpt(value))
	} else if err != nil {
		o.Failf("%q: %w", key, err)
	}
	return err == nil
}

// Need is Take for a member that must be there.
func (o *Object) Need(key string, into any) {
	if !o.Take(key, into) {
		o.Failf("%q is missing", key)
	}
}

// Fail records an error, unless there has been one.
func (o *Object) Fail(err error) {
	if o.err == nil {
		o.err = err
	}
}

// Failf is Fail with the arguments of [fmt.Errorf].
func (o *Object) Failf(format string, args ...any) { o.Fail(fmt.Errorf(format, args...)) }

// Err returns the first error.
func (o *Object) Err() error { return o.err }

// Close returns the first error, or else refuses the members that are left, as unknown things.
func (o *Object) Close(thing string) error {
	var keys []string
	for _, m := range o.members {
		if !saysNothing(m.value) {
			keys = append(keys, m.key)
		}
	}
	if keys != nil {
		o.Fail(Unknown{thing, keys})
	}
	return o.err
}

func saysNothing(value json.RawMessage) bool {
	switch text := string(value); text {
	case "", "null", "false", `""`:
		return true
	default:
		return text[0] == '[' && strings.TrimSpace(text[1:]) == "]"
	}
}

// excerpt shows the start of a value on one line, with nothing that a terminal would obey.
func excerpt(value []byte) string {
	const most = 30
	start := fmt.Sprintf("%.*s", most, value)
	if len(start) < len(value) {
		start += "..."
	}
	return text.Blanked(start)
}

// Unknown is the error for rules or keys that this module does not know.
type Unknown struct {
	Thing string
	Names []string
}

func (e Unknown) Error() string {
	const most = 8
	var names []string
	for _, name := range e.Names[:min(len(e.Names), most)] {
		names = append(names, fmt.Sprintf("%.40q", name))
	}
	if len(e.Names) > most {
		names = append(names, "...")
	}
	if len(names) > 1 {
		e.Thing += "s"
	}
	return "unknown " + e.Thing + " " + strings.Join(names, ", ")
}

func (Unknown) Unwrap() error { return errors.ErrUnsupported }

// A Number is any int from 0 up, which JSON may give in quotes.
type Number int

// UnmarshalJSON takes 7 or "7".
func (n *Number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseUint(strings.Trim(string(data), `" `), 10, strconv.IntSize-1)
	if errors.Is(err, strconv.ErrRange) {
		return fmt.Errorf("the number %s is too large", excerpt(data))
	}
	if err != nil {
		return fmt.Errorf("want a whole number from 0 up, not %s", excerpt(data))
	}
	*n = Number(value)
	return nil
}

// A Cell is written as in "R1C2", from 1. Row and column 0 lie outside the grid.
type Cell sudoku.Cell

// MarshalText writes the cell's name.
func (c Cell) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "R%dC%d", c.Row+1, c.Col+1), nil }

// UnmarshalJSON takes a name in either case.
func (c *Cell) UnmarshalJSON(data []byte) error {
	name, named := strings.CutPrefix(strings.ToUpper(string(data)), `"R`)
	rowText, colText, _ := strings.Cut(strings.TrimSuffix(name, `"`), "C")
	row, rowErr := strconv.ParseInt(rowText, 10, 16)
	col, colErr := strconv.ParseInt(colText, 10, 16)
	if !named || rowErr != nil || colErr != nil {
		return fmt.Errorf(`want a cell such as "R1C2", not %s`, excerpt(data))
	}
	*c = Cell{Row: int(row) - 1, Col: int(col) - 1}
	return nil
}

// Cells is a list of cells, each written as a [Cell].
type Cells []sudoku.Cell

// MarshalJSON writes a list of names.
func (cells Cells) MarshalJSON() ([]byte, error) {
	names := make([]Cell, len(cells))
	for i, c := range cells {
		names[i] = Cell(c)
	}
	return json.Marshal(names)
}

// UnmarshalJSON takes a list of names.
func (cells *Cells) UnmarshalJSON(data []byte) error {
	var names []Cell
	err := json.Unmarshal(data, &names)
	*cells = make(Cells, len(names))
	for i, name := range names {
		(*cells)[i] = sudoku.Cell(name)
	}
	return err
}
