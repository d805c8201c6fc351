package variant_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
	"github.com/sudoku/sudoku/variant/internal/lzstring"
)

// makerJSON returns SudokuMaker's JSON for an empty 6x6 with the usual boxes, and further constraints.
func makerJSON(constraints string) string {
	boxes := strings.Repeat("5,5,5,4,4,4,", 2) + strings.Repeat("3,3,3,2,2,2,", 2) + "1,1,1,0,0,0,1,1,1,0,0,0"
	return `{"formatVersion":"1.5.0","puzzle":{"size":6,"cells":[{}` + strings.Repeat(",{}", 35) + `],` +
		`"constraints":[{"type":0},{"type":1,"regions":[` + boxes + `]},` + constraints + `]}}`
}

func packMaker(text string) string {
	return "https://sudokumaker.app/?puzzle=" + url.QueryEscape(strings.ReplaceAll(lzstring.Encode(text), "/", "-"))
}

func makerLink(constraints string) string { return packMaker(makerJSON(constraints)) }

// makerRules has constraints of each type that is read, with the rules that they give.
func makerRules() map[string][]variant.Rule {
	type rules = []variant.Rule
	pair := func(list string) [2]sudoku.Cell { return [2]sudoku.Cell(named(list)) }
	line, cell := named("11 12 22"), sudoku.Cell{Row: 1, Col: 2}
	return map[string]rules{
		`{"type":10,"style":{"color":"#000"}}`: {variant.Diagonal{}},
		`{"type":11}`:                          {variant.Diagonal{Rising: true}},
		`{"type":12}`:                          {variant.AntiKing{}},
		`{"type":13,"name":"Mine"}`:            {variant.AntiKnight{}},
		`{"type":14}`:                          {variant.DisjointGroups{}},
		`{"type":15}`:                          {variant.NonConsecutive{}},
		`{"type":1000,"disabled":true}`:        nil,
		`{"type":100,"cells":[8]}`:             {variant.Even{Cell: cell}},
		`{"type":101,"cells":[8]}`:             {variant.Odd{Cell: cell}},
		`{"type":102,"cells":[8]}`:             {variant.Maximum{Cell: cell}},
		`{"type":103,"cells":[8]}`:             {variant.Minimum{Cell: cell}},

		`{"type":200,"clues":[{"edge":13,"value":3}],"negative":[]}`: {variant.Difference{Value: 3, Cells: pair("21 22")}},
		`{"type":200,"negative":[1]},{"type":201,"clues":[{"edge":8,"value":2}],"negative":[2],"overrideNegativeDifferences":true}`: {
			variant.NonConsecutive{}, variant.NegativeRatio{}, variant.Ratio{Value: 2, Cells: pair("13 23")},
		},
		`{"type":202,"clues":[{"edge":1,"value":5}],"negative":[10,5]}`: {variant.NegativeXV{}, variant.XV{Sum: 5, Cells: pair("11 12")}},

		`{"type":300,"thermometers":[[0,1,7]],"slow":false}`: {variant.Thermometer{Cells: line}},
		`{"type":300,"thermometers":[[0,1,7]],"slow":true}`:  {variant.SlowThermometer{Cells: line}},
		`{"type":301,"cages":[{"cells":[0,1,7],"value":9}]}`: {variant.Cage{Sum: 9, Cells: line}},
		`{"type":301,"cages":[{"cells":[0,1,7],"value":0}]}`: {variant.Cage{Cells: line}},
		`{"type":302,"groups":[[0,9]]}`:                      {variant.Clone{Cells: named("11"), Copy: named("24")}},
		`{"type":303,"clues":[{"corner":9,"digits":[1,6]}]}`: {variant.Quadruple{Cells: [4]sudoku.Cell(named("12 13 22 23")), Digits: []uint8{1, 6}}},
		`{"type":305,"cells":[0,1,7]}`:                       {variant.ExtraRegion{Cells: line}},
		`{"type":400,"lines":[[0,1,7]]}`:                     {variant.Renban{Cells: line}},
		`{"type":401,"lines":[[0,1,7,0]],"minDifference":2}`: {variant.Whisper{Gap: 2, Cells: named("11 12 22 11")}},
		`{"type":402,"lines":[[0,1,7]]}`:                     {variant.Palindrome{Cells: line}},
		`{"type":403,"lines":[[0,1,7]]}`:                     {variant.BetweenLine{Cells: line}},
		`{"type":404,"lines":[[2,3,8]]}`:                     {variant.RegionSumLine{Cells: named("13 14 23")}},
		`{"type":406,"lines":[[0,1,7]],"groups":[96,6,24]}`:  {variant.EntropicLine{Cells: line}},
		`{"type":406,"lines":[[0,1,7]],"groups":[72,18,36]}`: {variant.ModularLine{Cells: line}},
		`{"type":409,"lines":[[0,1,7]]}`:                     {variant.DoubleArrow{Cells: line}},
		`{"type":501,"clues":[{"outerCell":2,"value":0}]}`:   {variant.Sandwich{At: sudoku.Cell{Row: -1, Col: 1}}},
		`{"type":502,"clues":[{"outerCell":15,"value":8}]}`:  {variant.XSum{Sum: 8, At: sudoku.Cell{Row: 0, Col: 6}}},
		`{"type":503,"clues":[{"outerCell":57,"value":2}]}`:  {variant.Skyscraper{Visible: 2, At: sudoku.Cell{Row: 6, Col: 0}}},
		`{"type":600,"cells":[8]}`:                           {variant.Indexer{Kind: sudoku.Row, Cell: cell}},
		`{"type":601,"cells":[8]}`:                           {variant.Indexer{Kind: sudoku.Column, Cell: cell}},

		`{"type":408,"bulbsWithArrows":[{"bulbCells":[0,1],"arrows":[[1,2,3,4]]}]}`: {variant.Arrow{Bulb: line[:2], Shaft: named("13 14 15")}},
		`{"type":500,"clues":[{"outerCell":0,"value":20,"diagonal":-1},{"outerCell":3,"value":5,"diagonal":1}]}`: {
			variant.LittleKiller{Sum: 20, At: sudoku.Cell{Row: -1, Col: -1}, Direction: variant.DownRight},
			variant.LittleKiller{Sum: 5, At: sudoku.Cell{Row: -1, Col: 2}, Direction: variant.DownLeft},
		},
	}
}

func TestSudokuMakerRules(t *testing.T) {
	t.Parallel()
	for constraints, rules := range makerRules() {
		if got := mustParse(t, makerLink(constraints)); !reflect.DeepEqual(got, variant.Puzzle{Clues: variant.NewGrid(6), Rules: rules}) {
			t.Errorf("%s: got %+v, want %+v", constraints, got, rules)
		}
	}
}

func TestSudokuMakerCells(t *testing.T) {
	t.Parallel()
	cells := `{"given":true,"value":1}`
	for _, digit := range "234341221434321" {
		cells += fmt.Sprintf(`,{"value":%c,"colors":2}`, digit)
	}
	text := `{"formatVersion":"1.2.0","puzzle":{"name":"Größe 😀","author":"Me","comment":"No boxes","type":"custom","width":4,"height":4,"maxDigit":4,` +
		`"cells":[` + cells + `],"constraints":[{"type":0},{"type":2003}]}}`
	want := variant.Puzzle{Clues: variant.NewGrid(4), Regions: variant.NewGrid(4), Title: "Größe 😀", Author: "Me", Prose: "No boxes"}
	want.Clues[0][0] = 1
	solved := variant.Grid{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}

	link := packMaker(text)
	unescaped, _ := url.PathUnescape(link)
	indented, _ := json.MarshalIndent(json.RawMessage(text), "", " ")
	_, payload, _ := strings.Cut(link, "=")
	for text, solution := range map[string]variant.Grid{
		link: solved, unescaped: solved, strings.ReplaceAll(unescaped, "+", " "): solved, payload: solved, text: solved, string(indented): solved,
		strings.Replace(text, `"value":2,`, "", 1): nil,
	} {
		r := variant.NewReader(strings.NewReader(text))
		p, err := r.Read()
		if got, _ := r.Solution(); !reflect.DeepEqual(p, want) || !reflect.DeepEqual(got, solution) {
			t.Errorf("%.60s: got %+v and %v, %v", text, p, got, err)
		}
	}
}

var makerDrawings = map[string]string{
	`{"type":2000,"lines":[[{"x":0.5,"y":0.5},{"x":1.5,"y":0.5}]],"style":{"color":"#f00","thickness":0.1}}`: `"line":[{"lines":[["R1C1","R1C2"]],"outlineC":"#f00","width":0.2}]`,
	`{"type":2000,"lines":[[{"x":0,"y":0},{"x":1,"y":0}]]}`:                                                  "Not shown: some lines",
	`{"type":2001,"cages":[{"cells":[0,1],"value":"?"}]}`:                                                    `"cage":[{"cells":["R1C1","R1C2"],"value":"?"}]`,
	`{"type":2001,"cages":7}`: "Not shown: some cages",
	`{"type":2002,"params":[{"type":"arrow"},{"type":"ellipse","rx":0.2,"ry":0.2}],"symbols":[[1,0.5,1]]}`: `"circle":[{"cells":["R1C1","R1C2"],"width":0.4,"height":0.4}]`,
	`{"type":2002,"params":[{"type":"arrow"}],"symbols":[[1,0.5]]}`:                                        "Not shown: some symbols",
	`{"type":4000,"cells":[1]},{"type":13,"solverIgnored":true}`:                                           "Not shown: fog, anti-knight",
}

func TestSudokuMakerDrawings(t *testing.T) {
	t.Parallel()
	for constraints, want := range makerDrawings {
		if p := mustParse(t, makerLink(constraints)); !strings.Contains(string(p.Drawings), want) || p.Rules != nil {
			t.Errorf("%s: got %s and %v", constraints, p.Drawings, p.Rules)
		}
	}
	// Written out, these would take 100 MB.
	many := `{"type":2002,"params":[{"type":"text","text":"` + strings.Repeat("a", 100_000) + `"}],"symbols":[[1,1]` + strings.Repeat(",[1,1]", 1000) + `]}`
	if p := mustParse(t, makerLink(many)); !strings.Contains(string(p.Drawings), "Not shown: some drawings") {
		t.Errorf("got %d bytes of drawings, and no note", len(p.Drawings))
	}
}

func TestSudokuMakerRefusals(t *testing.T) {
	t.Parallel()
	const white, black = `{"type":200,"clues":[{"edge":1,"value":1}]}`, `{"type":201,"clues":[{"edge":2,"value":2}]}`
	for constraints, want := range map[string]string{
		`{"type":1000,"definition":{"name":"Mine"}}`: `in the SudokuMaker link: constraint 3 (custom code, named "Mine")`,
		`{"type":999}`:                                             "constraint 3 (type 999)",
		`{"type":407,"lines":[[0,1,2]]}`:                           "lockout lines",
		`{"type":13,"toroidal":true}`:                              `(anti-knight): unknown key "toroidal"`,
		`{"type":301,"cages":[{"cells":[0],"repeats":true}]}`:      `cage 1: unknown key "repeats"`,
		`{"type":2003,"areas":[[0]]}`:                              `unknown key "areas"`,
		`{"type":1,"regions":[0]}`:                                 "a second set of regions",
		`{"type":102,"cells":[0]},{"type":102,"cells":[6]}`:        "the maximum at r1c1, which shares a side",
		`{"type":15},` + black:                                     "non-consecutive, together with a dot",
		`{"type":200,"negative":[1,2]}`:                            "on the differences [1 2]",
		`{"type":201,"negative":[3]}`:                              "on the ratios [3]",
		`{"type":202,"negative":[5]}`:                              "on the sums of XV [5]",
		`{"type":200,"negative":[1]},` + black:                     "other colour do not override",
		`{"type":201,"negative":[2]},` + white:                     "other colour do not override",
		`{"type":200,"negative":[1]},` + white:                     "with a second constraint of its type",
		`{"type":202,"clues":[{"edge":1,"value":15}]}`:             "a sum of 15",
		`{"type":303,"clues":[{"corner":7,"digits":[1]}]}`:         "corner 7, where four cells do not meet",
		`{"type":400,"lines":[[0,1,7,0]]}`:                         "passes r1c1 twice",
		`{"type":401,"lines":[[0,1]],"minDifference":0}`:           `a "minDifference" of 0`,
		`{"type":404,"lines":[[2,3,8]],"singleRegionTotals":true}`: "singleRegionTotals",
		`{"type":406,"lines":[[0,1]],"groups":[42,84]}`:            "neither entropic nor modular",
		`{"type":408,"bulbsWithArrows":[{"bulbCells":[1,0]}]}`:     "the bulb at r1c2",
	} {
		refusal(t, makerLink(constraints), want, true)
	}
	for _, change := range [][3]string{
		{"1.5.0", "2.0.0", `format version "2.0.0"`},
		{`"size":6`, `"width":9,"height":4`, "9 wide and 4 high"},
		{`"size":6`, `"minDigit":0,"maxDigit":5`, "the digits 0 to 5"},
		{`"size":6`, `"type":"custom"`, "the digits 1 to 9"},
		{`"size":6`, `"type":"custom","maxDigit":6`, "rows and columns may repeat digits"},
		{`"size":6`, `"type":"hex"`, `type "hex"`},
		{`"size":6`, `"wrap":true`, `unknown key "wrap"`},
		{`{}],"constraints":[{"type":0},`, `{"given":true,"value":1}],"constraints":[`, "given digits are switched off"},
		{"[5,5,5,4", "[5,5,4,4", "the region at r1c1, which has 5 cells"},
		{"[5,5,5,4,4,4,5", "[5,5,5,5,4,4,4", "disjoint groups, in a grid without boxes"},
	} {
		refusal(t, packMaker(strings.Replace(makerJSON(`{"type":14}`), change[0], change[1], 1)), change[2], true)
	}
}

func TestSudokuMakerFaults(t *testing.T) {
	t.Parallel()
	for constraints, want := range map[string]string{
		`{}`:                        `constraint 3: "type" is missing`,
		`{"type":100,"cells":[36]}`: "constraint 3 (even): cell 36 is off the board",
		`{"type":200,"clues":[{"edge":0,"value":1}]}`:                   "clue 1: edge 0 is not between two cells",
		`{"type":303,"clues":[{"corner":8,"digits":[7]}]}`:              "the digit is 7, want 1 to 6",
		`{"type":408,"bulbsWithArrows":[{"arrows":[[0,1]]}]}`:           "the arrow from r1c1 does not start in the bulb",
		`{"type":501,"clues":[{"outerCell":9,"value":1}]}`:              "outer cell 9 is not beside the grid",
		`{"type":500,"clues":[{"outerCell":0,"value":9,"diagonal":1}]}`: "does not lead into the grid",
		`{"type":13,"name":"` + strings.Repeat("a", 1<<20) + `"}`:       "longer than 1 MiB",
		`{"type":13`: "its JSON is broken",
	} {
		refusal(t, makerLink(constraints), want, false)
	}
	refusal(t, makerLink(`{"type":13}`)[:150], "the link is cut short", false)
	refusal(t, makerLink(`{"type":13}`)+" "+makerLink(`{"type":12}`), "a second link", false)
}

func FuzzSudokuMaker(f *testing.F) {
	for constraints := range makerRules() {
		f.Add(makerJSON(constraints))
	}
	for constraints := range makerDrawings {
		f.Add(makerJSON(constraints))
	}
	f.Fuzz(func(t *testing.T, text string) { fuzzForm(t, packMaker(text)) })
}
