package variant

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// A builtIn is a rule of this package. The table below takes only types that have these
// methods, so a method added here must be written for every rule.
type builtIn interface {
	Rule

	// draw gives the rule its customary look. Where only colour would tell two rules
	// apart, a pattern does too.
	draw(s *scene)

	// describe states the rule for a player of p, which is well formed. See describe.go.
	describe(p Puzzle) string
}

// asBuiltIn returns the rule that r is or points to, if it is built in. A user's type
// that embeds one has its methods too, but is not in the table.
func asBuiltIn(r Rule) (builtIn, bool) {
	if rowOf(r) == nil {
		return nil, false
	}
	b, ok := reflect.Indirect(reflect.ValueOf(r)).Interface().(builtIn)
	return b, ok
}

// An entry is a rule as f-puzzles JSON has it.
type entry = fpuzzles.Rule

// ruleTable has a row for each built-in rule, in the order in which JSON gives them back.
var ruleTable = []ruleRow{
	row(fpuzzles.Marks,
		func(e entry) PencilMarks { return PencilMarks{Cell: e.Cell, Digits: e.Digits} },
		func(r PencilMarks) entry { return entry{Cell: r.Cell, Digits: r.Digits} }, fpuzzles.MarksKey),

	row(fpuzzles.Flag,
		func(e entry) Diagonal { return Diagonal{Rising: e.Key == "diagonal+"} },
		func(r Diagonal) entry {
			if r.Rising {
				return entry{Form: fpuzzles.Form{Key: "diagonal+"}}
			}
			return entry{}
		}, "diagonal-", "diagonal+"),
	switchRow[AntiKnight](fpuzzles.Flag, "antiknight"),
	switchRow[AntiKing](fpuzzles.Flag, "antiking"),
	switchRow[DisjointGroups](fpuzzles.Flag, "disjointgroups"),
	switchRow[NonConsecutive](fpuzzles.Flag, "nonconsecutive"),
	switchRow[NegativeRatio](fpuzzles.Negative, "ratio"),
	switchRow[NegativeXV](fpuzzles.Negative, "xv"),

	row(fpuzzles.Cage,
		func(e entry) Cage { return Cage{Sum: e.Value, Cells: e.Cells} },
		func(r Cage) entry { return entry{Value: r.Sum, Cells: r.Cells} }, "killercage"),
	cellsRow[ExtraRegion](fpuzzles.Group, "extraregion"),
	row(fpuzzles.Clone,
		func(e entry) Clone { return Clone{Cells: e.Cells, Copy: e.Others} },
		func(r Clone) entry { return entry{Cells: r.Cells, Others: r.Copy} }, "clone"),
	row(fpuzzles.Quadruple,
		func(e entry) Quadruple { return Quadruple{Digits: e.Digits, Cells: [4]sudoku.Cell(e.Cells)} },
		func(r Quadruple) entry { return entry{Digits: r.Digits, Cells: r.Cells[:]} }, "quadruple"),

	cellRow[Odd]("odd"),
	cellRow[Even]("even"),
	cellRow[Minimum]("minimum"),
	cellRow[Maximum]("maximum"),

	row(fpuzzles.Dot,
		func(e entry) Difference { return Difference{Value: e.Value, Cells: [2]sudoku.Cell(e.Cells)} },
		func(r Difference) entry { return entry{Value: r.Value, Cells: r.Cells[:]} }, "difference"),
	row(fpuzzles.Dot,
		func(e entry) Ratio { return Ratio{Value: e.Value, Cells: [2]sudoku.Cell(e.Cells)} },
		func(r Ratio) entry { return entry{Value: r.Value, Cells: r.Cells[:]} }, "ratio"),
	row(fpuzzles.XV,
		func(e entry) XV { return XV{Sum: e.Value, Cells: [2]sudoku.Cell(e.Cells)} },
		func(r XV) entry { return entry{Value: r.Sum, Cells: r.Cells[:]} }, "xv"),

	row(fpuzzles.Pointer,
		func(e entry) LittleKiller {
			return LittleKiller{Sum: e.Value, At: e.Cell, Direction: Direction(e.Direction)}
		},
		func(r LittleKiller) entry {
			return entry{Value: r.Sum, Cell: r.At, Direction: fpuzzles.Direction(r.Direction)}
		}, "littlekillersum"),
	row(fpuzzles.Outside,
		func(e entry) Sandwich { return Sandwich{Sum: e.Value, At: e.Cell} },
		func(r Sandwich) entry { return entry{Value: r.Sum, Cell: r.At} }, "sandwichsum"),
	row(fpuzzles.Outside,
		func(e entry) XSum { return XSum{Sum: e.Value, At: e.Cell} },
		func(r XSum) entry { return entry{Value: r.Sum, Cell: r.At} }, "xsum"),
	row(fpuzzles.Outside,
		func(e entry) Skyscraper { return Skyscraper{Visible: e.Value, At: e.Cell} },
		func(r Skyscraper) entry { return entry{Value: r.Visible, Cell: r.At} }, "skyscraper"),

	row(fpuzzles.Arrow,
		func(e entry) Arrow { return Arrow{Bulb: e.Cells, Shaft: e.Others[1:]} },
		func(r Arrow) entry { return entry{Cells: r.Bulb, Others: r.line()} }, "arrow"),
	row(fpuzzles.GapLine,
		func(e entry) Whisper { return Whisper{Gap: e.Value, Cells: e.Cells} },
		func(r Whisper) entry { return entry{Value: r.Gap, Cells: r.Cells} }, "whispers"),
	cellsRow[Thermometer](fpuzzles.Line, "thermometer"),
	cellsRow[Palindrome](fpuzzles.Line, "palindrome"),
	cellsRow[BetweenLine](fpuzzles.Line, "betweenline"),
	cellsRow[Renban](fpuzzles.Line, "renban"),
	cellsRow[RegionSumLine](fpuzzles.Line, "regionsumline"),
	cellsRow[EntropicLine](fpuzzles.Line, "entropicline"),
	cellsRow[ModularLine](fpuzzles.Line, "modularline"),
	cellsRow[Nabner](fpuzzles.Line, "nabner"),
	cellsRow[ZipperLine](fpuzzles.Line, "zipperline"),
	cellsRow[SlowThermometer](fpuzzles.Line, "slowthermometer"),
	cellsRow[DoubleArrow](fpuzzles.Line, "doublearrow"),
	cellsRow[Lockout](fpuzzles.Line, "lockout"),

	row(fpuzzles.EachCell,
		func(e entry) Indexer {
			return Indexer{Kind: sudoku.UnitKind(strings.TrimSuffix(e.Key, "indexer")), Cell: e.Cell}
		},
		func(r Indexer) entry {
			return entry{Form: fpuzzles.Form{Key: string(r.Kind) + "indexer"}, Cell: r.Cell}
		}, "rowindexer", "columnindexer", "boxindexer"),
}

// A ruleRow is a type of rule, its forms in f-puzzles JSON, and the ways from one to the other.
type ruleRow struct {
	of    reflect.Type
	forms []fpuzzles.Form
	read  func(entry) Rule
	write func(builtIn) entry
}

// rowOf returns the row of r's exact type, or nil.
func rowOf(r Rule) *ruleRow {
	t := ruleType(r)
	if i := slices.IndexFunc(ruleTable, func(row ruleRow) bool { return row.of == t }); i >= 0 {
		return &ruleTable[i]
	}
	return nil
}

// row makes the row of R. A rule is written under the first key, unless write gives another.
func row[R builtIn](shape fpuzzles.Shape, read func(entry) R, write func(R) entry, keys ...string) ruleRow {
	forms := make([]fpuzzles.Form, len(keys))
	for i, key := range keys {
		forms[i] = fpuzzles.Form{Key: key, Shape: shape}
	}
	return ruleRow{reflect.TypeFor[R](), forms, func(e entry) Rule { return read(e) }, func(b builtIn) entry {
		r, _ := b.(R)
		e := write(r)
		e.Form = fpuzzles.Form{Key: cmp.Or(e.Key, keys[0]), Shape: shape}
		return e
	}}
}

// switchRow is for a rule without fields.
func switchRow[R builtIn](shape fpuzzles.Shape, key string) ruleRow {
	return row(shape, func(entry) (r R) { return r }, func(R) entry { return entry{} }, key)
}

// Many rules have the same fields as one of these.
type (
	onCell = struct {
		_    [0]func()
		Cell sudoku.Cell
	}
	onCells = struct {
		_     [0]func()
		Cells []sudoku.Cell
	}
)

func cellRow[R interface {
	~onCell
	builtIn
}](key string) ruleRow {
	return row(fpuzzles.OneCell, func(e entry) R { return R{Cell: e.Cell} }, func(r R) entry { return entry{Cell: onCell(r).Cell} }, key)
}

func cellsRow[R interface {
	~onCells
	builtIn
}](shape fpuzzles.Shape, key string) ruleRow {
	return row(shape, func(e entry) R { return R{Cells: e.Cells} }, func(r R) entry { return entry{Cells: onCells(r).Cells} }, key)
}
