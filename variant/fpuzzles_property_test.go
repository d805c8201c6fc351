package variant

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func oneOf[T any](s setter, values ...T) T { return values[s.IntN(len(values))] }

// extreme returns r with each of its numbers, other than a cell's, left alone or made extreme.
func (s setter) extreme(r Rule) Rule {
	v := reflect.New(ruleType(r)).Elem()
	v.Set(reflect.Indirect(reflect.ValueOf(r)))
	for i := range v.NumField() {
		if field := v.Field(i); field.Type() == reflect.TypeFor[int]() && s.IntN(4) > 0 {
			field.SetInt(int64(oneOf(s, 0, 1, 256, 1<<16, 1<<24, math.MaxInt32, math.MaxInt-1, math.MaxInt, -1, math.MinInt)))
		}
	}
	return v.Interface().(Rule)
}

func (s setter) extremeText() string {
	var text strings.Builder
	for range s.IntN(4) {
		text.WriteString(oneOf(s, "\x00", "\n\n", "\r", `"}`, `\`, "<&>", "\uFEFF", "\u2028", "\u0085", "\u00A0", "１２", "😀", "\x7f", "null", "#",
			`{"size":4,"grid":[`, "https://f-puzzles.com/?load=N4Ig", strings.Repeat("1.", 41)[1:]))
	}
	return text.String()
}

func (s setter) extremeDrawings() json.RawMessage {
	cell := func() string {
		return fmt.Sprintf(`"R%dC%d"`, oneOf(s, 0, 1, -32768, 32767), oneOf(s, 0, 1, -32768, 32767))
	}
	length := func() string { return oneOf(s, "0", "-0", "-1", "5e-324", "1.7976931348623157e308", "1e21") }
	text, _ := json.Marshal(s.extremeText())
	value := oneOf(s, string(text), "1e999", "null", "\"\xff\"", `{"grid":[[{}]]}`, strings.Repeat("[", 200)+strings.Repeat("]", 200), "[\n\n1]")
	return fmt.Appendf(nil, `{%q:[{"lines":[[%s],[]],"cells":[%s],"value":%s,"width":%s,"angle":%s,"baseC":%s}]}`,
		oneOf(s, "line", "cage", "rectangle", "circle", "text"), cell(), cell(), value, length(), length(), text)
}

func TestParseReadsWhatMarshalWrites(t *testing.T) {
	random, huge := rand.New(rand.NewPCG(13, 14)), 0
	for round := range 4 * *rounds * len(ruleTable) {
		size := []int{4, 4, 6, 9}[random.IntN(4)]
		if round%50 == 0 {
			size = maxSize
		}
		s := setter{random, patternGrid(random, size)}
		p := Puzzle{Clues: NewGrid(size), Title: s.extremeText(), Author: s.extremeText(), Prose: s.extremeText()}
		p.Rules = []Rule{s.extreme(ruleMakers[ruleTable[round%len(ruleTable)].of.Name()](s))}
		if s.IntN(2) == 0 {
			p.Drawings = s.extremeDrawings()
		}
		text, err := json.Marshal(p)
		if (err == nil) != (p.Validate() == nil) {
			t.Fatalf("%+v: Marshal gives %v, and Validate %v", p, err, p.Validate())
		}
		if err != nil {
			continue
		}
		back, err := Parse(string(text))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if again, err := json.Marshal(back); !slices.Equal(again, text) {
			t.Fatalf("%s\ncame back as\n%s, %v", text, again, err)
		}
		if !reflect.DeepEqual(back.Rules, p.shownRules()) || back.Title != p.Title || (back.Drawings == nil) != (p.Drawings == nil) {
			t.Fatalf("%+v\ncame back as\n%+v", p, back)
		}
		huge += strings.Count(string(text), fmt.Sprint(math.MaxInt))
	}
	if huge == 0 {
		t.Error("no rule had the largest number")
	}
}
