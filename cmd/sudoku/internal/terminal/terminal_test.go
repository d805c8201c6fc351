package terminal_test

import (
	"bufio"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/terminal"
	"github.com/sudoku/sudoku/internal/text"
)

const (
	// The first row of its solution is 135297864.
	easy = ".3529.864.8241.7.376438..9.218739.4....8.423..43.5297.4.6571..9359.284178..9..526"
	// Its next digit needs a removal first.
	stuck  = ".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48."
	hard   = "6.......281.5.4.69..5...3....8...9...9..1..5....3.2....7.....9.1.6.5.2.4...7.6..."
	sparse = "...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24.......6.3."

	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1bOD"
	toR5C1                = down + down + down + down
)

type player struct {
	*terminal.Terminal
	t   *testing.T
	run *saves.Run
}

func board(t *testing.T, puzzle string) sudoku.Board {
	b, err := sudoku.NewBoard(sudoku.MustParse(puzzle))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// play begins a game from the text of a file.
func play(t *testing.T, file string) player { return playAs(t, "a \x1b[2Jtitle that is long", file) }

func playAs(t *testing.T, title, file string) player {
	run, _, err := saves.Folder(t.TempDir()).Begin(must(saves.Read(t.Context(), title, []byte(file), nil)), false)
	return player{terminal.New(must(run, err)), t, run}
}

func (p player) folder() saves.Folder { return saves.Folder(filepath.Dir(p.run.Path())) }

// again opens the game in a second run.
func (p player) again() player {
	run := must(p.folder().Open(p.run.Name()))
	return player{terminal.New(run), p.t, run}
}

func (p player) solved() bool { return p.run.State().Game.Solved() }

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// press types keys, and after each checks that the screen fits, and that colour adds nothing else.
func (p player) press(keys string) player {
	p.t.Helper()
	for input := bufio.NewReader(strings.NewReader(keys)); ; {
		key, err := terminal.ReadKey(input)
		if errors.Is(err, io.EOF) {
			return p
		}
		p.Press(p.t.Context(), key)
		lines := p.Screen(80, 24, false)
		unfit := func(line string) bool { return utf8.RuneCountInString(line) > 79 || strings.Contains(line, "\x1b") }
		if len(lines) > 24 || slices.ContainsFunc(lines, unfit) {
			p.t.Fatalf("does not fit:\n%s", p.text())
		}
		if coloured := strings.Join(p.Screen(80, 24, true), "\n"); colourCode.ReplaceAllString(coloured, "") != p.text() {
			p.t.Fatalf("with colour:\n%s\nwithout:\n%s", coloured, p.text())
		}
	}
}

func (p player) text() string { return strings.Join(p.Screen(80, 24, false), "\n") }

func (p player) shows(want string) player {
	p.t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(p.text()), " "), want) {
		p.t.Fatalf("no %q in\n%s", want, p.text())
	}
	return p
}

// cell checks the two lines of a cell, written without their spaces. It counts from 1.
func (p player) cell(row, col int, want string) player {
	p.t.Helper()
	lines, y, x := p.Screen(80, 24, false), 2*(row-1)+(row-1)/3, 3+6*(col-1)+2*((col-1)/3)
	got := string([]rune(lines[y])[x:x+5]) + string([]rune(lines[y+1])[x:x+5])
	if got = strings.ReplaceAll(got, " ", ""); got != want {
		p.t.Fatalf("r%dc%d is %q, want %q in\n%s", row, col, got, want, p.text())
	}
	return p
}

func TestWritingAndErasing(t *testing.T) {
	t.Parallel()
	p := play(t, easy).cell(1, 1, "·").cell(1, 2, "[3]")
	p.press("1").cell(1, 1, "(1)").press("9").cell(1, 1, "(9)clash").cell(1, 5, "[9]clash")
	p.press("\x1b[3~").cell(1, 1, "·").cell(1, 5, "[9]")
	p.press(right+"7").shows("r1c2 is a clue").cell(1, 2, "[3]")
	p.press(up + left + left).shows("Pen at r9c9").shows("> [6] <").press(down + right).shows("Pen at r1c1")
	p.press("\x1b[15~\x1b[1;5C\x1b").cell(1, 1, "·")
}

func TestPencilMarks(t *testing.T) {
	t.Parallel()
	p := play(t, easy).press(toR5C1+"P59").shows("PENCIL at r5c1").cell(5, 1, "59")
	p.press("2").shows("2 is ruled out in r5c1").press("5").cell(5, 1, "9")
	p.press("f").cell(5, 1, "9").cell(5, 2, "79")
	p.press("p7").cell(5, 2, "9").press("0").cell(5, 2, "79").cell(5, 1, "9")
	p.press("0").cell(5, 1, "·").press("x").cell(5, 2, "·")
	play(t, sparse).press("f").cell(1, 1, "145678")
}

func TestUndoAndRedo(t *testing.T) {
	t.Parallel()
	p := play(t, easy).press("u").shows("nothing to undo")
	p.press("1f9uu").cell(1, 1, "(1)").cell(5, 1, "·").press("r").cell(5, 1, "569")
	p.press("0r").shows("nothing to redo").cell(1, 1, "·")
}

func TestMistakesAreFoundAndMendedByHints(t *testing.T) {
	t.Parallel()
	p := play(t, easy).press("1c").shows("No mistakes")
	p.press(toR5C1+"6c").shows("Wrong: r5c1.").cell(5, 1, "!(6)wrong")
	p.press("6r").shows("nothing to redo").cell(5, 1, "!(6)wrong")
	p.press("h").shows("An entry is wrong").press("h").shows("r5c1 is wrong").press("h").cell(5, 1, "·")
	p.press("p6c").shows("leave out the right digit in r5c1").cell(5, 1, "!6")
	p.press("hh").shows("The marks in r5c1").press("h").cell(5, 1, "569").press("c").shows("No mistakes")
}

func TestHintHasThreeStages(t *testing.T) {
	t.Parallel()
	b := board(t, stuck)
	steps, err := b.Hint(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	gone := steps[0].Remove[0]
	digits := func(d sudoku.Digits) string {
		return strings.NewReplacer("{", "", ",", "", "}", "").Replace(d.String())
	}

	p := play(t, stuck).press("h").shows("takes 2 steps").shows(steps[0].Nudge()).shows("*")
	p.press("h").shows(steps[0].String()[1:60])
	if err := b.Apply(steps[0]); err != nil {
		t.Fatal(err)
	}
	p.shows(digits(b.Candidates(gone.Cell)) + "-" + string('0'+gone.Digit))
	p.press("h").cell(gone.Cell.Row+1, gone.Cell.Col+1, digits(b.Candidates(gone.Cell)))
	placed := steps[1].Place[0]
	p.press("hh").shows("+").press("h").cell(placed.Cell.Row+1, placed.Cell.Col+1, "("+string('0'+placed.Digit)+")")
}

func TestASinglesBlockersAreShownWithItsReason(t *testing.T) {
	t.Parallel()
	p := play(t, "..3...7.....254...1..8.7..94.7...2.6.6.....5...1.6.8..6.5...1.2....8....8..1.6..7")
	p.press("h").cell(1, 3, "[3]")
	p.press("h").shows("The 3 in r1c3 blocks row 1").cell(1, 3, "#[3]").cell(3, 5, "+·")
	p.press("h").cell(1, 3, "[3]").cell(1, 1, "·")
}

func TestANakedSinglesNudgeDoesNotPointAtItsCell(t *testing.T) {
	t.Parallel()
	// Only the marks leave r1c7 one candidate, and no hidden single is left.
	marked := board(t, stuck)
	if err := marked.SetCandidates(sudoku.Cell{Row: 0, Col: 6}, sudoku.DigitsOf(5)); err != nil {
		t.Fatal(err)
	}
	p := play(t, string(must(marked.MarshalText()))).press("h").shows("a cell that can take only one digit")
	if screen := strings.Join(p.Screen(80, 24, false), "\n"); strings.Contains(screen, "*") {
		t.Errorf("the nudge marks a cell:\n%s", screen)
	}
	p.press("h").shows("pencil marks").shows("#[")
}

func TestAWholeGameByHints(t *testing.T) {
	t.Parallel()
	p := play(t, hard)
	p.run.Tick(61 * time.Second)
	for range 1000 {
		if !p.solved() {
			p.press("h")
		}
	}
	p.run.Tick(time.Hour)
	if p.shows("Solved in 1:01").press("0u"); !p.solved() {
		t.Error("the game went on after its end")
	}
}

func TestHelpAndSmallWindows(t *testing.T) {
	t.Parallel()
	p := play(t, easy).press("?").shows("Press any key").press("1").cell(1, 1, "·")
	for _, size := range [][2]int{{79, 24}, {80, 23}, {20, 5}, {1, 1}, {0, 0}} {
		lines := p.Screen(size[0], size[1], true)
		if len(lines) > max(size[1], 1) || len(lines[0]) > max(size[0], 1) || size[0] >= 20 && !strings.Contains(strings.Join(lines, " "), "80x24") {
			t.Errorf("%v: %q", size, lines)
		}
	}
}

func TestAPositionKeepsItsEntriesAndMarks(t *testing.T) {
	t.Parallel()
	p := play(t, ":0000:x:"+easy[:36]+"+5"+easy[37:]+":752::").cell(5, 1, "(5)").cell(5, 2, "9").cell(5, 9, "1")
	p.press("u").shows("nothing to undo").press(toR5C1+"0").cell(5, 1, "·").cell(5, 9, "15")
	play(t, "[Puzzle]\n"+easy+"\n[State]\n9"+easy[1:]).cell(1, 1, "(9)clash").cell(5, 1, "·")
}

func TestAPuzzleOfMarksAlone(t *testing.T) {
	t.Parallel()
	empty, clues, unmarked := strings.Repeat(".", 81), sudoku.MustParse(easy), board(t, easy)
	marked := board(t, empty)
	for c := range sudoku.AllCells() {
		if err := marked.SetCandidates(c, unmarked.Candidates(c)|sudoku.DigitsOf(clues[c.Row][c.Col])); err != nil {
			t.Fatal(err)
		}
	}
	p := play(t, string(must(marked.MarshalText()))).cell(1, 2, "3").press("xf").cell(5, 1, "569")
	for range 3 * 81 {
		p.Press(t.Context(), 'h')
	}
	if !p.solved() {
		t.Error(p.text())
	}
}

func TestASavedGameGoesOnAsIfNeverLeft(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	keys := []string{up, down, left, right, right, "1", "2", "3", "4", "7", "9", "0", "p", "f", "x", "u", "r", "c", "h", "hhh"}
	for range 4 {
		var typed [2]string
		for i := range 80 {
			typed[i%2] += keys[random.IntN(len(keys))]
		}
		p := play(t, stuck).press(typed[0])
		p.run.Tick(3700 * time.Second)
		loaded := play(t, string(must(os.ReadFile(p.press("u").run.Path()))))
		if diff := cmp.Diff(p.press("r"+typed[1]).text(), loaded.press("r"+typed[1]).text()); diff != "" {
			t.Fatalf("(-went on +loaded):\n%s", diff)
		}
	}
}

// Players keep these files. A failure here is a broken promise, never a file to update.
func TestReleasedVersion1GoesOnWhereItWas(t *testing.T) {
	t.Parallel()
	p := play(t, string(must(os.ReadFile("../saves/testdata/version1.json"))))
	p.shows("easy 7").shows("Time 2:05").shows("PENCIL at r5c1").cell(1, 1, "(1)").cell(5, 1, "5")
	p.press("r").cell(5, 1, "59").press("uuu").cell(1, 1, "·").press("u").shows("nothing to undo")
}

func TestTwoTerminalsShowOneGame(t *testing.T) {
	t.Parallel()
	a := play(t, easy)
	b := a.again().press(toR5C1 + "hh").shows("(h: do it)")
	a.press("1")
	b.Refresh()
	if strings.Contains(b.cell(1, 1, "(1)").text(), "(h: do it)") {
		t.Error("the hint outlived its position")
	}
	b.press("5")
	a.press("c").cell(5, 1, "(5)").shows("Pen at r1c1")

	if _, _, err := a.folder().Begin(must(saves.Read(t.Context(), "", []byte(easy), nil)), true); err != nil {
		t.Fatal(err)
	}
	b.Refresh()
	b.shows("started afresh").cell(5, 1, "·")
	a.press(strings.Repeat("hhh", strings.Count(easy, ".")-1) + "h")
	b.Refresh()
	a.press("hh")
	b.press("9").shows("Solved elsewhere. Last seen here at 0:00, with 26 hints").cell(5, 1, "(5)")
}

func TestAMoveThatIsNotSavedIsReported(t *testing.T) {
	t.Parallel()
	p := play(t, easy)
	if err := os.WriteFile(p.run.Path(), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	p.press("1").shows("cannot be saved").cell(1, 1, "·")
}

func TestJapaneseTitleIsShownAndSaved(t *testing.T) {
	t.Parallel()
	p := playAs(t, "今日の数独、問r6c4から始めよう\u202e", easy)
	for _, p := range []player{p, p.again()} {
		lines := p.Screen(80, 24, false)
		for i, want := range []string{" 今日の数独、問", " r6c4から始めよう"} {
			if !strings.HasSuffix(lines[i], want) || text.Width(lines[i]) > terminal.Width {
				t.Errorf("line %d is %q, want it to fit and end in %q", i+1, lines[i], want)
			}
		}
	}
}
