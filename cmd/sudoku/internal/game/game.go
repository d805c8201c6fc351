// Package game is the logic of "sudoku play": keys go in and lines of text come out.
// It knows no terminal, clock or file, and uses only the library's public API.
package game

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
)

const (
	allDigits sudoku.Digits = 1<<9 - 1
	// maxHistory bounds what can be undone, and so the size of a saved game.
	maxHistory = 1000
)

// A Game is one puzzle being played. It is not safe for concurrent use.
type Game struct {
	puzzle   sudoku.Board // the clues, and any marks that are part of the puzzle
	solution sudoku.Grid
	title    string

	history []position
	now     int // index in history; later positions can be redone
	elapsed time.Duration
	hints   int

	cursor  sudoku.Cell
	pencil  bool
	helping bool
	wrong   []sudoku.Cell // as the last check found
	hint    *hint
	message []string // its lines that are yet to be read
}

// A position is all that the player has written.
type position struct {
	entries sudoku.Grid
	// marks includes the pencil marks that a peer's digit hides, so they come back if it is erased.
	marks [9][9]sudoku.Digits
}

// New starts a game from the clues, the grid as played so far, and any pencil marks. The
// clues must have one solution. Failing that the marked board must, and its marks then
// count as part of the puzzle.
func New(ctx context.Context, title string, clues, played sudoku.Grid, marked *sudoku.Board) (*Game, error) {
	puzzle, err := sudoku.NewBoard(clues)
	if err != nil {
		return nil, err
	}
	if n, _ := puzzle.Count(ctx, 2); n > 1 && marked != nil {
		puzzle = *marked
	}
	g := &Game{puzzle: puzzle, title: text.OneLine(title), history: make([]position, 1)}
	if g.solution, err = puzzle.Solve(ctx); err != nil {
		return nil, err
	}
	start := &g.history[0]
	for c := range sudoku.AllCells() {
		if !g.isClue(c) {
			start.entries[c.Row][c.Col] = played[c.Row][c.Col]
		}
	}
	for c := range sudoku.AllCells() {
		if marked != nil && marked.Candidates(c) != 0 {
			start.marks[c.Row][c.Col] = marked.Candidates(c) | allDigits&^g.possible(c)
		}
	}
	return g, nil
}

// Solved reports whether the game is over.
func (g *Game) Solved() bool { return g.digits() == g.solution }

// Tick moves the clock on, unless the game is over.
func (g *Game) Tick(d time.Duration) {
	if !g.Solved() {
		g.elapsed += d
	}
}

// Say shows a message under the board until the next key.
func (g *Game) Say(format string, args ...any) {
	g.message = text.Wrap(text.OneLine(fmt.Sprintf(format, args...)), Width)
}

// Press acts on a key. A hint gives up when ctx ends.
func (g *Game) Press(ctx context.Context, key Key) {
	switch {
	case g.helping:
		g.helping = false
	case key == '?':
		g.helping = true
	case key == 'h' && len(g.message) > messageLines:
		g.message = g.message[messageLines-1:]
	case key == Up, key == Down, key == Left, key == Right:
		g.moveCursor(key)
	case key == 'p':
		g.pencil = !g.pencil
	case g.Solved():
	default:
		g.play(ctx, key)
	}
	if g.Solved() {
		g.Say("%s Press q to leave.", g.Outcome())
	}
}

// Outcome sums the game up in a sentence.
func (g *Game) Outcome() string {
	state := "Played for"
	if g.Solved() {
		state = "Solved in"
	}
	return fmt.Sprintf("%s %s, with %s.", state, g.clock(), text.Plural(g.hints, "hint"))
}

func (g *Game) moveCursor(key Key) {
	by := map[Key]sudoku.Cell{Up: {Row: 8}, Down: {Row: 1}, Left: {Col: 8}, Right: {Col: 1}}[key]
	g.cursor = sudoku.Cell{Row: (g.cursor.Row + by.Row) % 9, Col: (g.cursor.Col + by.Col) % 9}
}

func (g *Game) play(ctx context.Context, key Key) {
	shown := g.hint
	g.hint, g.message = nil, nil
	switch {
	case '1' <= key && key <= '9':
		g.write(uint8(key - '0'))
	case key == Erase:
		g.write(0)
	case key == 'f':
		g.record(g.withMarksFilled())
	case key == 'x':
		g.record(position{entries: g.position().entries})
	case key == 'u':
		g.travel(-1, "undo")
	case key == 'r':
		g.travel(+1, "redo")
	case key == 'c':
		g.check()
	case key == 'h':
		g.advanceHint(ctx, shown)
	default:
		g.Say("Press ? for help.")
	}
}

// write enters a digit at the cursor, or with the pencil turns its mark on or off. Writing
// 0 erases the entry, or if there is none the marks.
func (g *Game) write(digit uint8) {
	p, c := g.position(), g.cursor
	entry, marks := &p.entries[c.Row][c.Col], &p.marks[c.Row][c.Col]
	switch {
	case g.isClue(c):
		g.Say("%v is a clue.", c)
	case digit == 0 && *entry == 0:
		*marks = 0
	case digit == 0 || !g.pencil:
		*entry = digit
	case *entry != 0:
		g.Say("%v is filled. Erase it before you mark it.", c)
	case !g.possible(c).Has(digit):
		g.Say("%d is ruled out in %v.", digit, c)
	default:
		*marks ^= sudoku.DigitsOf(digit)
	}
	g.record(p)
}

// withMarksFilled returns the position with every possible mark in each empty cell that shows none.
func (g *Game) withMarksFilled() position {
	p, digits := g.position(), g.digits()
	for c := range sudoku.AllCells() {
		if digits[c.Row][c.Col] == 0 && g.marks(c) == 0 {
			p.marks[c.Row][c.Col] = allDigits
		}
	}
	return p
}

func (g *Game) position() position { return g.history[g.now] }

// record makes p the position, as one move to undo.
func (g *Game) record(p position) {
	if p == g.position() {
		return
	}
	g.history = append(g.history[max(g.now+2-maxHistory, 0):g.now+1], p)
	g.now, g.wrong = len(g.history)-1, nil
}

func (g *Game) travel(by int, verb string) {
	if to := g.now + by; to < 0 || to == len(g.history) {
		g.Say("There is nothing to %s.", verb)
	} else {
		g.now, g.wrong = to, nil
	}
}

func (g *Game) check() {
	entries, marks := g.mistakes()
	g.wrong = slices.Concat(entries, marks)
	var report []string
	if len(entries) > 0 {
		report = append(report, "Wrong: "+list(entries)+".")
	}
	if len(marks) > 0 {
		report = append(report, "The marks leave out the right digit in "+list(marks)+".")
	}
	if len(report) == 0 {
		report = []string{"No mistakes so far."}
	}
	g.Say("%s", strings.Join(report, " "))
}

// mistakes returns the cells with a wrong entry or, if there are none, those whose marks
// leave out the right digit. It never mixes the two, as a wrong entry hides marks that are right.
func (g *Game) mistakes() (entries, marks []sudoku.Cell) {
	digits := g.digits()
	for c := range sudoku.AllCells() {
		right := g.solution[c.Row][c.Col]
		if d := digits[c.Row][c.Col]; d != 0 && d != right {
			entries = append(entries, c)
		} else if shown := g.marks(c); shown != 0 && !shown.Has(right) {
			marks = append(marks, c)
		}
	}
	if len(entries) > 0 {
		return entries, nil
	}
	return nil, marks
}

func (g *Game) isClue(c sudoku.Cell) bool { return g.puzzle.Grid()[c.Row][c.Col] != 0 }

// digits returns the clues and the entries together.
func (g *Game) digits() sudoku.Grid {
	digits := g.puzzle.Grid()
	for c := range sudoku.AllCells() {
		digits[c.Row][c.Col] += g.history[g.now].entries[c.Row][c.Col]
	}
	return digits
}

// possible returns the digits that neither the puzzle nor an entry keeps out of c.
func (g *Game) possible(c sudoku.Cell) sudoku.Digits {
	entries := &g.history[g.now].entries
	if entries[c.Row][c.Col] != 0 {
		return 0
	}
	digits := g.puzzle.Candidates(c)
	for peer := range g.puzzle.Peers(c) {
		digits &^= sudoku.DigitsOf(entries[peer.Row][peer.Col])
	}
	return digits
}

// marks returns the pencil marks that c shows.
func (g *Game) marks(c sudoku.Cell) sudoku.Digits {
	return g.history[g.now].marks[c.Row][c.Col] & g.possible(c)
}

func list(cells []sudoku.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return strings.Join(names, ", ")
}
