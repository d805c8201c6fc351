// Package variant solves, checks, teaches, grades, makes and draws sudoku of other sizes, from
// 4x4 to 25x25, and with other rules: jigsaw regions, killer cages, thermometers and many more.
// For classic 9x9 puzzles, package [sudoku] is faster and knows more techniques.
//
// # In five minutes
//
// [Parse] turns text into a [Puzzle], [Solve] fills it in, and [Format] writes it as CSV:
//
//	puzzle, err := variant.Parse(text) // a grid of any size, f-puzzles JSON, or a link that holds it
//	...
//	solution, err := variant.Solve(ctx, puzzle)
//	...
//	fmt.Print(variant.Format(solution))
//
// A nil error from Solve also means that there is no other solution. A Puzzle is plain
// data, so you can write one yourself:
//
//	puzzle := variant.Puzzle{
//		Clues: variant.NewGrid(6),
//		Rules: []variant.Rule{
//			variant.AntiKnight{},
//			variant.Cage{Sum: 7, Cells: []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 1}}},
//		},
//	}
//
// Your own [Rule] goes in the same list. [Validate] checks a finished grid and names the
// rule that it breaks, [Count] counts solutions, [Generate] makes puzzles to order,
// [WriteSVG] draws them, and [Describe] states their rules.
//
// For a player, [ValidatePartial] checks a grid that is not finished, [Board.Hint] leads to the
// next digit, and [Grade] says how hard a puzzle is. For a setter, [Possible] gives the digits
// that a draft still allows, [Spare] and [Clash] what can go and what is wrong, and [URL] a link
// to play.
//
// # The rules
//
//   - On the whole grid: [Diagonal], [DisjointGroups], [AntiKnight], [AntiKing],
//     [NonConsecutive], [NegativeRatio], [NegativeXV].
//   - On one cell: [Odd], [Even], [PencilMarks], [Minimum], [Maximum], [Indexer].
//   - Between two cells: [Difference], [Ratio], [XV].
//   - On a group of cells: [Cage], [ExtraRegion], [Quadruple], [Clone].
//   - Along a line: [Whisper], [Renban], [Nabner], [Palindrome], [ZipperLine],
//     [RegionSumLine], [EntropicLine], [ModularLine].
//   - Along a line with a bulb or two ends: [Thermometer], [SlowThermometer], [Arrow],
//     [DoubleArrow], [BetweenLine], [Lockout].
//   - From outside the grid: [LittleKiller], [Sandwich], [XSum], [Skyscraper].
//
// Jigsaws, Latin squares and other shapes of box ([BoxesOf]) set [Puzzle.Regions]. The cells
// of a line need not touch, nor those of a dot or a cage. A puzzle can have 10,000
// rules, which bear on 100,000 cells in all.
//
// Everything is safe for concurrent use unless its documentation says otherwise.
package variant
