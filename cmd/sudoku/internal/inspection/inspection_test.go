package inspection

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

func TestRulesAreToldByNamePlaceAndValue(t *testing.T) {
	t.Parallel()
	at := func(row, col int) sudoku.Cell { return sudoku.Cell{Row: row - 1, Col: col - 1} }
	two := []sudoku.Cell{at(1, 1), at(1, 2)}
	for want, rule := range map[string]variant.Rule{
		"anti knight []":                                                                           variant.AntiKnight{},
		"diagonal, falling []":                                                                     variant.Diagonal{},
		"cage at r1c1 r1c2 [r1c1 r1c2]":                                                            variant.Cage{Cells: two},
		"XV at r1c1 r1c2, sum 5 [r1c1 r1c2]":                                                       variant.XV{Sum: 5, Cells: [2]sudoku.Cell(two)},
		"pencil marks at r2c2, digits W D [r2c2]":                                                  variant.PencilMarks{Cell: at(2, 2), Digits: []uint8{1, 4}},
		"indexer at r2c2, kind row [r2c2]":                                                         variant.Indexer{Cell: at(2, 2), Kind: sudoku.Row},
		"arrow at r2c2, shaft at r1c1 r1c2 [r2c2 r1c1 r1c2]":                                       variant.Arrow{Bulb: []sudoku.Cell{at(2, 2)}, Shaft: two},
		"sandwich left of r2, sum 0 [r2c1 r2c2 r2c3 r2c4]":                                         variant.Sandwich{At: at(2, 0)},
		"X sum right of r2, sum 3 [r2c4 r2c3 r2c2 r2c1]":                                           variant.XSum{At: at(2, 5), Sum: 3},
		"skyscraper below c1, visible 2 [r4c1 r3c1 r2c1 r1c1]":                                     variant.Skyscraper{At: at(5, 1), Visible: 2},
		"little killer above c2, pointing down and left [r1c1]":                                    variant.LittleKiller{At: at(0, 2), Direction: variant.DownLeft},
		"little killer outside the corner r4c4, sum 9, pointing up and left [r4c4 r3c3 r2c2 r1c1]": variant.LittleKiller{At: at(5, 5), Sum: 9, Direction: variant.UpLeft},
	} {
		d := Describe(variant.Puzzle{Clues: variant.NewGrid(4), Symbols: "WORD", Rules: []variant.Rule{rule}}, 0)
		if got := fmt.Sprint(d.Text, " ", d.Cells); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReportThatIsCutShortSaysSo(t *testing.T) {
	t.Parallel()
	cut := map[search]bool{}
	for _, corner := range []uint8{0, 2, 3} {
		p := variant.Puzzle{Clues: variant.Grid{{1, 2, 3, 4}, {4, 0, 0, 0}, {0, 0, 4, 0}, {0, 0, corner, 0}}, Rules: []variant.Rule{variant.Odd{}}}
		if corner == 3 {
			p.Clues[3][2], p.Rules = 0, append(p.Rules, variant.Even{})
		}
		for looks := range 30 {
			report, err := Of(&sudokutest.Fuse{Context: t.Context(), Left: looks, Ends: context.DeadlineExceeded}, p, 100)
			text := string(report.AppendText(nil, &stream.Record{Input: new(files.Input)}, false))
			if late := errors.Is(err, context.DeadlineExceeded); late != strings.Contains(text, "time ran out") || late != (report.cutShort != nil) {
				t.Errorf("after %d looks, %v and %v come with\n%s", looks, err, report.cutShort, text)
			}
			for _, s := range report.cutShort {
				cut[s] = true
			}
		}
	}
	if len(cut) != 4 {
		t.Errorf("only these were ever cut short: %v", cut)
	}
}
