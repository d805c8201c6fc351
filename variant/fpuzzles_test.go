package variant_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// named returns the cells of a list such as "11 12", by row and column from 1. A colon is 10.
func named(list string) (cells []sudoku.Cell) {
	for _, name := range strings.Fields(list) {
		cells = append(cells, sudoku.Cell{Row: int(name[0]) - '1', Col: int(name[1]) - '1'})
	}
	return cells
}

// oneOfEachRule lists every built-in rule, in the order in which JSON gives them back.
func oneOfEachRule() []variant.Rule {
	one := func(name string) sudoku.Cell { return named(name)[0] }
	two := func(list string) [2]sudoku.Cell { return [2]sudoku.Cell(named(list)) }
	return []variant.Rule{
		variant.PencilMarks{Cell: one("99"), Digits: []uint8{1, 5, 9}},
		variant.Diagonal{},
		variant.Diagonal{Rising: true},
		variant.AntiKnight{},
		variant.AntiKing{},
		variant.DisjointGroups{},
		variant.NonConsecutive{},
		variant.NegativeRatio{},
		variant.NegativeXV{},
		variant.Cage{Sum: 15, Cells: named("11 12 21")},
		variant.Cage{Cells: named("12 13")},
		variant.ExtraRegion{Cells: named("81 82 91 92")},
		variant.Clone{Cells: named("17 18"), Copy: named("97 98")},
		variant.Quadruple{Digits: []uint8{1, 1, 7}, Cells: [4]sudoku.Cell(named("28 29 38 39"))},
		variant.Odd{Cell: one("14")},
		variant.Even{Cell: one("15")},
		variant.Minimum{Cell: one("84")},
		variant.Maximum{Cell: one("86")},
		variant.Difference{Cells: two("23 24")},
		variant.Difference{Value: 3, Cells: two("24 25")},
		variant.Ratio{Cells: two("25 26")},
		variant.Ratio{Value: 4, Cells: two("26 27")},
		variant.XV{Sum: 10, Cells: two("93 94")},
		variant.XV{Sum: 5, Cells: two("95 96")},
		variant.LittleKiller{Sum: 23, At: one("03"), Direction: variant.DownRight},
		variant.LittleKiller{At: one(":5"), Direction: variant.UpLeft},
		variant.Sandwich{Sum: 0, At: one("50")},
		variant.XSum{Sum: 21, At: one("50")},
		variant.Skyscraper{Visible: 3, At: one("6:")},
		variant.Arrow{Bulb: named("31"), Shaft: named("32 33")},
		variant.Arrow{Bulb: named("34 35"), Shaft: named("36 37 48")},
		variant.Whisper{Cells: named("41 42 43")},
		variant.Whisper{Gap: 4, Cells: named("44 45 46")},
		variant.Thermometer{Cells: named("51 52 53")},
		variant.Palindrome{Cells: named("54 55 56")},
		variant.BetweenLine{Cells: named("57 58 59")},
		variant.Renban{Cells: named("61 62 63 73")},
		variant.RegionSumLine{Cells: named("65 66 67 68")},
		variant.EntropicLine{Cells: named("75 76 77 78 89")},
		variant.ModularLine{Cells: named("13 14 15 16")},
		variant.Nabner{Cells: named("21 22 23")},
		variant.ZipperLine{Cells: named("71 72 73 74 64")},
		variant.SlowThermometer{Cells: named("19 29 39 49")},
		variant.DoubleArrow{Cells: named("83 84 85")},
		variant.Lockout{Cells: named("87 88 79")},
		variant.Indexer{Kind: sudoku.Row, Cell: one("69")},
		variant.Indexer{Kind: sudoku.Column, Cell: one("69")},
		variant.Indexer{Kind: sudoku.Box, Cell: one("47")},
	}
}

// fourByFour returns f-puzzles JSON with the given first cell and further members.
func fourByFour(cell, members string) string {
	const row = `,[{},{},{},{}]`
	return `{"size":4,"grid":[[` + cell + `,{},{},{}]` + row + row + row + `]` + members + `}`
}

func TestJSONKeepsEverything(t *testing.T) {
	p := variant.Puzzle{
		Clues: variant.NewGrid(9), Rules: oneOfEachRule(), Regions: variant.Boxes(9),
		Title: "<\"T\">", Author: "Å", Prose: "one\ntwo",
		Drawings: json.RawMessage(`{"text":[{"cells":["R1C1"],"value":"?","size":0.5}]}`),
	}
	p.Clues[8][1] = 7
	p.Regions[0][2], p.Regions[1][3] = 2, 1
	if back := throughJSON(t, p); !reflect.DeepEqual(back, p) {
		t.Errorf("got %+v\nwant %+v", back, p)
	}
	latin := variant.Puzzle{Clues: variant.NewGrid(25), Regions: variant.NewGrid(25)}
	latin.Clues[24][24] = 25
	for _, p := range []variant.Puzzle{latin, {}} {
		if back := throughJSON(t, p); !reflect.DeepEqual(back, p) {
			t.Errorf("got %+v\nwant %+v", back, p)
		}
	}
}

func TestMarshalJSON(t *testing.T) {
	corner := sudoku.Cell{}
	p := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{
		&variant.Renban{Cells: named("11 12")},
		variant.PencilMarks{Cell: corner, Digits: []uint8{3, 2, 1}},
		variant.PencilMarks{Cell: corner, Digits: []uint8{2, 3, 4}},
		variant.LittleKiller{Sum: 5, At: named("02")[0], Direction: variant.DownRight},
		&variant.AntiKing{},
	}}
	want := fourByFour(`{"givenPencilMarks":[2,3]}`, `,"antiking":true,`+
		`"littlekillersum":[{"cell":"R0C2","cells":["R1C3","R2C4"],"direction":"DR","value":"5"}],`+
		`"renban":[{"lines":[["R1C1","R1C2"]]}],`+
		`"line":[{"lines":[["R1C1","R1C2"]],"outlineC":"#F067F0","width":0.3,"fromConstraint":"Renban"}],`+
		`"text":[{"cells":["R1C1","R1C1","R0C1"],"value":"23","fontC":"#000000","size":0.45,"fromConstraint":"Rule Aid"},`+
		`{"cells":["R5C1","R5C4"],"value":"anti-king","fontC":"#000000","size":0.6,"fromConstraint":"Rule Aid"}]`)
	if got, err := json.Marshal(p); string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if got, err := json.Marshal(variant.Grid{{1, 0}, {0, 16}}); string(got) != "[[1,0],[0,16]]" {
		t.Errorf("a Grid is %s, %v", got, err)
	}
}

// secretCage is a user's rule, though it looks like a built-in one.
type secretCage struct{ variant.Cage }

func TestMarshalJSONRefuses(t *testing.T) {
	marks := func(d uint8) variant.Rule { return variant.PencilMarks{Digits: []uint8{d}} }
	for want, p := range map[string]variant.Puzzle{
		"secret cage: f-puzzles JSON has no form": {Rules: []variant.Rule{secretCage{variant.Cage{Cells: named("11")}}}},
		"no digit in common":                      {Rules: []variant.Rule{marks(1), marks(2)}},
		"off the 4x4 board":                       {Rules: []variant.Rule{variant.Cage{Cells: named("55")}}},
		`drawings: unknown key "odd"`:             {Drawings: json.RawMessage(`{"odd":[{"cell":"R1C1"}]}`)},
		"longer than 1 MiB":                       {Prose: strings.Repeat("x", 1<<20)},
	} {
		p.Clues = variant.NewGrid(4)
		if _, err := json.Marshal(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestJSONSpellings(t *testing.T) {
	for members, want := range map[string][]variant.Rule{
		`,"antiking":false,"arrow":[ ],"odd":null,"rooms":[],"fogofwar":["R1C1"]`:        nil,
		`,"xv":[{"cells":["R1C1","R1C2"],"value":""}],"sandwichsum":[{"cell":"R0C1"}]`:   nil,
		`,"cage":[{"cells":["R1C1"],"value":"msgcorrect: Well done"}]`:                   nil,
		`,"arrow":[{"cells":["R1C1"],"lines":[["R1C1"]]},{"cells":["R2C2"],"lines":[]}]`: nil,
		`,"killercage":[{"cells":["r1c1"],"value":3,"fontC":"#000"}]`:                    {variant.Cage{Sum: 3, Cells: named("11")}},
		`,"xv":[{"cells":["R1C1","R1C2"],"value":"v"}]`:                                  {variant.XV{Sum: 5, Cells: [2]sudoku.Cell(named("11 12"))}},
		`,"sandwichsum":[{"cell":"R0C1","value":"0"}]`:                                   {variant.Sandwich{At: named("01")[0]}},
		`,"littlekillersum":[{"cell":"R5C0","direction":"UR","value":"9"}]`:              {variant.LittleKiller{Sum: 9, At: named("50")[0], Direction: variant.UpRight}},
		`,"thermometer":[{"lines":[["R1C1","R1C2"],["R1C1","R2C1"]]}]`:                   {variant.Thermometer{Cells: named("11 12")}, variant.Thermometer{Cells: named("11 21")}},
	} {
		p, err := variant.Parse(fourByFour(`{"value":2,"centerPencilMarks":[1],"givenPencilMarks":null,"highlightArray":["#FFFFB0"]}`, members))
		if !reflect.DeepEqual(p, variant.Puzzle{Clues: variant.NewGrid(4), Rules: want}) {
			t.Errorf("%s: got %+v, %v", members, p, err)
		}
	}
}

func TestACopyWithoutItsRuleIsADrawing(t *testing.T) {
	const (
		line    = `,"line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}]`
		cage    = `,"cage":[{"cells":["R1C1","R2C2"],"fromConstraint":"Row Indexer"}]`
		diamond = `,"rectangle":[{"cells":["R1C2"],"isLLConstraint":true}]`
		caption = `,"text":[{"cells":["R5C1","R5C4"],"value":"anti-king","fromConstraint":"Rule Aid"}]`
	)
	for members, want := range map[string]bool{
		line: true,
		line + `,"renban":[{"lines":[["R1C1","R1C2"]]}]`:                      false,
		line + `,"whispers":[{"lines":[["R1C1","R1C2","R1C3"]],"value":"3"}]`: true,
		cage + `,"rowindexer":[{"cells":["R1C1"]}]`:                           true,
		cage + `,"rowindexer":[{"cells":["R2C2"]},{"cells":["R1C1"]}]`:        false,
		diamond + `,"lockout":[{"lines":[["R1C1","R1C2","R1C3"]]}]`:           true,
		diamond + `,"lockout":[{"lines":[["R1C1","R1C2"]]}]`:                  false,
		caption:                      true,
		caption + `,"antiking":true`: false,
	} {
		if p, err := variant.Parse(fourByFour("{}", members)); err != nil || (p.Drawings != nil) != want {
			t.Errorf("%s: the drawings are %s, %v", members, p.Drawings, err)
		}
	}
}

func TestRegionMinusOneIsNoRegion(t *testing.T) {
	for _, none := range []string{`null`, `-1`, `"-1"`} {
		cell := `{"region":` + none + `}`
		p, err := variant.Parse(strings.ReplaceAll(fourByFour(cell, ""), "{}", cell))
		if !reflect.DeepEqual(p.Regions, variant.NewGrid(4)) {
			t.Errorf("%s: the regions are %v, %v", none, p.Regions, err)
		}
	}
}

func TestSolutionAsOneString(t *testing.T) {
	for _, size := range []int{4, 16} {
		want := variant.NewGrid(size)
		var numbers, characters, fromZero []string
		for i := range size * size {
			d := (i/size+i)%size + 1
			want[i/size][i%size] = uint8(d)
			numbers, characters = append(numbers, strconv.Itoa(d)), append(characters, strconv.FormatInt(int64(d), 36))
			fromZero = append(fromZero, strconv.FormatInt(int64(d-1), 36))
		}
		faults := map[string]string{
			strings.Join(numbers, ","):                    "",
			strings.Join(numbers, ",\n "):                 "",
			strings.Join(numbers, " "):                    "",
			strings.ToUpper(strings.Join(characters, "")): "",
			strings.Join(numbers[1:], ","):                "cells, want",
		}
		if size > 9 {
			faults[strings.Join(numbers, "")] = "put commas between its numbers"
			faults[strings.Join(fromZero, "")] = "no digit from 1 to 16 at r1c11"
		}
		empty, _ := json.Marshal(variant.Puzzle{Clues: variant.NewGrid(size)})
		for text, fault := range faults {
			r := variant.NewReader(strings.NewReader(`{"solution":` + strconv.Quote(text) + "," + string(empty[1:])))
			if err := r.Next(); err != nil {
				t.Fatal(err)
			}
			got, err := r.Solution()
			if fault == "" && !reflect.DeepEqual(got, want) || fault != "" && (err == nil || !strings.Contains(err.Error(), fault)) {
				t.Errorf("%q: got %v, %v, want the fault %q", text, got, err, fault)
			}
		}
	}
}

func TestJSONDrawsWhatSudokuPadWouldNot(t *testing.T) {
	below, above := variant.Sandwich{At: named(":1")[0]}, variant.Sandwich{At: named("01")[0]}
	for want, rules := range map[string][]variant.Rule{
		`"outlineC":"#FF9A00"`:                        {variant.Whisper{Gap: 4, Cells: named("11 12")}},
		`["R1C1","R1C2"],"value":"≥3"`:                {variant.Whisper{Gap: 3, Cells: named("11 12 13")}},
		`["R2C2","R2C2","R1C2"],"value":"159"`:        {variant.PencilMarks{Cell: named("22")[0], Digits: []uint8{1, 5, 9}}},
		`["R5C5","R5C5","R6C5"],"value":"=r1c2"`:      {variant.Clone{Cells: named("11 12"), Copy: named("45 55")}},
		`"line":[{"lines":[["R1C1","R3C3"]]`:          {variant.Ratio{Cells: [2]sudoku.Cell(named("11 33"))}},
		`"value":"anti-knight, disjoint groups"`:      {variant.AntiKnight{}, variant.DisjointGroups{}},
		`["R0C1","R0C9"],"value":"non-consecutive"`:   {variant.NonConsecutive{}, below},
		`["R11C1","R11C9"],"value":"every X and V is`: {variant.NegativeXV{}, below, above},
		`"angle":45,"fromConstraint":"Lockout"`:       {variant.Lockout{Cells: named("11 12 13")}},
		`"#C77C7C","fromConstraint":"Column Indexer"`: {variant.Indexer{Kind: sudoku.Column}},
		`"ratio":[{"cells":["R1C1","R1C2"]}]}`:        {variant.Ratio{Cells: [2]sudoku.Cell(named("11 12"))}},
		`"width":0.3,"fromConstraint":"Whispers"}]}`:  {variant.Whisper{Gap: 5, Cells: named("11 12")}},
	} {
		p := variant.Puzzle{Clues: variant.NewGrid(9), Rules: rules}
		if text, err := json.Marshal(p); !strings.Contains(string(text), want) {
			t.Errorf("got %s, %v, want %s in it", text, err, want)
		}
		if back := throughJSON(t, p); !reflect.DeepEqual(back, p) {
			t.Errorf("got %+v\nwant %+v", back, p)
		}
	}
}

func TestAidsGiveWayAtTheLimit(t *testing.T) {
	p := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{variant.AntiKing{}}}
	p.Prose = strings.Repeat("x", 1<<20-len(fourByFour("{}", `,"ruleset":"","antiking":true`)))
	text, err := json.Marshal(p)
	if back, parseErr := variant.Parse(string(text)); !reflect.DeepEqual(back, p) {
		t.Errorf("%d bytes came back otherwise: %v, %v", len(text), err, parseErr)
	}
}

func TestJSONFaults(t *testing.T) {
	rule := func(member string) string { return fourByFour("{}", ","+member) }
	for text, want := range map[string]string{
		rule(`"sequence":[{}],"rooms":[{}]`):                                          `unknown rules "sequence", "rooms"`,
		rule(`"\u001b[2J":1`):                                                         `unknown rule "\x1b[2J"`,
		rule(`"negative":["difference"]`):                                             `unknown negative rule "difference"`,
		rule(`"killercage":[{"cells":["R1C1"],"sum":"3"}]`):                           `killercage 1: unknown key "sum"`,
		rule(`"killercage":[{"cells":["R1C1"],"value":"<9"}]`):                        `killercage 1: "value": want a whole number from 0 up, not "<9"`,
		rule(`"killercage":[{"cells":["R1C5"]}]`):                                     "cage at r1c5: the cell is off the 4x4 board; such a board is not supported",
		rule(`"killercage":[{"cells":["R1C6"]}]`):                                     "cage at r1c6: the cell is off the 4x4 board",
		rule(`"killercage":[{"cells":["R1C1"],"value":9223372036854775808}]`):         "the number 9223372036854775808 is too large",
		rule(`"lockout":[{"lines":[["R1C1","R1C2"]],"value":"3"}]`):                   `lockout 1: unknown key "value"`,
		fourByFour(`{"region":-2}`, ""):                                               `r1c1: "region": want a whole number from 0 up, not -2`,
		rule(`"killercage":[{"cells":["R1C1","R1C2","R1C3","R1C4","R2C1"]}]`):         "r2c1: 5 cells are too many",
		rule(`"odd":[{"cell":"R1C1"},{"cell":"A1"}]`):                                 `odd 2: "cell": want a cell such as "R1C2", not "A1"`,
		rule(`"odd":[null]`):                                                          "odd 1: want an object",
		rule(`"odd":[],"odd":[]`):                                                     `"odd" comes twice`,
		rule(`"antiking":"yes"`):                                                      `"antiking" cannot be "yes"`,
		rule(`"thermometer":[{"cells":["R1C1"]}]`):                                    `"lines" is missing`,
		rule(`"ratio":[{"cells":["R1C1"]}]`):                                          "want 2",
		rule(`"difference":[{"cells":["R1C1","R1C2"],"value":"0"}]`):                  "the value is 0, want at least 1",
		rule(`"xv":[{"cells":["R1C1","R1C2"],"value":"XV"}]`):                         `want "X" or "V"`,
		rule(`"arrow":[{"cells":["R1C1"],"lines":[["R1C2","R1C3"]]}]`):                "must start in the bulb",
		rule(`"littlekillersum":[{"cell":"R0C0","direction":"D"}]`):                   "want UL, UR, DL or DR",
		rule(`"littlekillersum":[{"cell":"R0C3","direction":"DR","cells":["R1C1"]}]`): "not those that r0c3 points to",
		fourByFour(`{"value":260,"given":true}`, ""):                                  "r1c1: value is above 4; such a board is not supported",
		fourByFour(`{"region":4}`, ""):                                                "r1c1: the region is 4, want 0 to 3; such a board is not supported",
		fourByFour(`{"region":1}`, ""):                                                "has 5 cells, want 4; such a board is not supported",
		fourByFour(`{"fortress":true}`, ""):                                           `r1c1: unknown key "fortress"`,
		fourByFour(`1`, `,"antiking":true`):                                           "r1c1: want an object, not 1",
		fourByFour(`{},{}`, ""):                                                       "row 1 has 5 cells, want 4",
		`{"size":26,"grid":[[{}]]}`:                                                   "the size is 26, want 4 to 25; such a board is not supported",
		`{"size":9,"grid":[[{}]]}`:                                                    "the grid has 1 rows, want 9",
	} {
		_, err := variant.Parse(text)
		var p variant.Puzzle
		for _, err := range []error{err, json.Unmarshal([]byte(text), &p)} {
			if !errors.As(err, new(*sudoku.ParseError)) || !errors.Is(err, sudoku.ErrSyntax) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", text, err, want)
			}
			if errors.Is(err, errors.ErrUnsupported) != (strings.Contains(want, "unknown") || strings.Contains(want, "not supported")) {
				t.Errorf("%s: %v is wrong about ErrUnsupported", text, err)
			}
		}
		if p.Clues != nil {
			t.Errorf("%s changed the puzzle", text)
		}
	}
}
