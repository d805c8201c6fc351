// Package links finds the puzzles that are not grids among other text: links, JSON, and the
// strings of other programs. It hands each on as f-puzzles JSON.
package links

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sudokumaker"
)

// A Finder is the [scan.Guest] that finds objects, links and strings among other text.
// The Puzzle of its claims is f-puzzles JSON.
type Finder struct {
	keys []string

	otherUntil int   // the last line of an object that is no puzzle, and so is the Scanner's
	otherErr   error // why that object is not JSON, if it is not
	afterOwn   bool  // the text ahead is on the line where a puzzle ended

	// The last object that was broken.
	skipping  bool // its remains are still ahead
	awaited   bool // the last line of them ended where a value must follow
	reached   int  // the line at which decoding failed
	rereading int  // how many broken objects have started before that line
}

// maxRereading bounds how often the same text is decoded, when each line opens an object inside the last.
const maxRereading = 16

// NewFinder returns a Finder for which a JSON object is a puzzle if its grid is made of
// objects, if it has one of the keys, or if it is SudokuMaker's. Any other may hold plain grids.
func NewFinder(keys []string) *Finder { return &Finder{keys: keys} }

var (
	gridOfObjects = regexp.MustCompile(`"grid"\s*:\s*\[\s*\[\s*\{`)
	anyKey        = regexp.MustCompile(`"([a-z+-]+)"\s*:`)
)

func (f *Finder) isPuzzle(object []byte) bool {
	return gridOfObjects.Match(object) || sudokumaker.Is(object) || slices.ContainsFunc(anyKey.FindAllSubmatch(object, -1), func(key [][]byte) bool {
		return slices.Contains(f.keys, string(key[1]))
	})
}

// Ahead claims an object that starts the line or follows another.
func (f *Finder) Ahead(a scan.Ahead) *scan.Claim {
	if f.afterOwn {
		f.afterOwn = false
		passPunctuation(a)
	}
	for {
		if line, _ := a.Place(0); line <= f.otherUntil {
			return nil
		}
		f.otherUntil = 0
		if indent := findBrace(a); indent >= 0 {
			if claim := f.takeObject(a, indent); claim != nil || f.otherUntil > 0 {
				return claim
			}
		}
		if f.skipping = f.skipping && f.passRemains(a); !f.skipping {
			return nil
		}
	}
}

// Line claims a link, another program's string, or an object that does not start its line.
func (f *Finder) Line(text string) *scan.Claim {
	if strings.Contains(text, "{") && gridOfObjects.MatchString(text) {
		return &scan.Claim{Err: errors.New("other text stands before the puzzle's JSON")}
	}
	switch {
	case f.otherUntil == 0:
		return claimLine(text)
	case f.otherErr != nil && strings.Contains(text, `{"`): // It may be a puzzle that is cut before its grid.
		return &scan.Claim{Err: f.otherErr, Weight: scan.UnlessTouching, Rest: text}
	}
	return nil
}

// signs are the bytes at which Suspects takes a closer look.
var signs = [256]bool{'N': true, '=': true, '"': true, ':': true, '<': true, '>': true, '^': true, '`': true}

// Suspects looks for what every link with a puzzle in it has, every object, and every string.
func (*Finder) Suspects(text []byte) bool {
	pointers := 0
	for i, b := range text {
		if !signs[b] {
			continue
		}
		var found bool
		switch before, after := text[:i], text[i+1:]; b {
		case 'N':
			found = bytes.HasPrefix(after, []byte("4"))
		case '=':
			found = bytes.HasSuffix(before, []byte("load")) || bytes.HasSuffix(before, []byte("?puzzle")) && bytes.Contains(before[max(0, i-24):], []byte("sudokumaker"))
		case '"':
			found = bytes.HasPrefix(after, []byte(`grid"`))
		case ':':
			found = endsInSize(before)
		default:
			pointers++
			found = pointers > 2
		}
		if found {
			return true
		}
	}
	return false
}

// findBrace returns how far ahead an object opens, alone or in a list, or -1.
func findBrace(a scan.Ahead) int {
	const farthest = 256
	between := " \t,[\uFEFF"
	for i := 0; i < farthest && i < len(a.Peek(i+1)); i++ {
		switch b := a.Peek(i + 1)[i]; {
		case b == '{':
			return i
		case b == '[':
			between = " \t\r\n"
		case strings.IndexByte(between, b) < 0:
			return -1
		}
	}
	return -1
}

// passPunctuation passes what a list puts after an object, up to the end of the line.
func passPunctuation(a scan.Ahead) {
	for len(a.Peek(1)) > 0 && strings.IndexByte(" \t,]", a.Peek(1)[0]) >= 0 {
		a.Pass(1)
	}
	passLineEnd(a)
}

func passLineEnd(a scan.Ahead) {
	if next := a.Peek(1); len(next) > 0 && (next[0] == '\r' || next[0] == '\n') {
		a.Pass(1)
	}
}

// takeObject deals with the brace that follows an indent. It returns nil if that starts no puzzle.
func (f *Finder) takeObject(a scan.Ahead, indent int) *scan.Claim {
	object, err := decodeObject(a, indent)
	end := indent + len(object)
	if err != nil && a.Failed() { // The object may have gone on.
		a.Pass(len(a.Peek(0)))
		f.skipping = false
		return nil
	}
	isPuzzle, isBroken := f.isPuzzle(object), err != nil && bytes.Contains(object, []byte(`"`))
	switch {
	case f.skipping && (indent > 0 && !gridOfObjects.Match(object) || isOnlyPunctuation(object)): // a part of the broken one
		return nil
	case !isPuzzle && (!isBroken || !gridOfObjects.Match(indentedAfter(a, indent, end))):
		f.otherUntil, _ = a.Place(lastOwnLine(a, indent, end, err))
		f.otherErr, f.skipping = err, false
		return nil
	}
	claim := &scan.Claim{Err: err}
	claim.Line, claim.Column = a.Place(indent)
	claim.Start = claim.Line
	if f.skipping = err != nil; f.skipping {
		f.recover(a, claim, indent, end)
		return claim
	}
	claim.Puzzle, f.afterOwn = bytes.Clone(object), true
	if sudokumaker.Is(object) {
		claim.Puzzle, claim.Err = convert("SudokuMaker's JSON", sudokumaker.Decode, object)
	}
	a.Pass(end)
	return claim
}

// decodeObject returns the JSON that starts so far ahead. With an error, it is the part before the fault.
func decodeObject(a scan.Ahead, at int) ([]byte, error) {
	var object json.RawMessage
	window := &lookahead{a, at}
	err := json.NewDecoder(io.LimitReader(window, fpuzzles.MaxBytes)).Decode(&object)
	length, syntax := window.at-at, new(json.SyntaxError)
	switch {
	case err == nil:
		length = len(object)
	case errors.As(err, &syntax):
		length, err = int(syntax.Offset)-1, fmt.Errorf("the JSON is broken: %w", err)
	case length == fpuzzles.MaxBytes:
		err = fpuzzles.ErrTooLong
	default:
		err = errCutShort
	}
	return a.Peek(0)[at : at+length], err
}

var errCutShort = errors.New("the JSON that starts here is cut short")

// indentedAfter returns the text of a broken object with a little of what follows its fault:
// the rest of that line, and the indented lines below it.
func indentedAfter(a scan.Ahead, start, end int) []byte {
	const farthest = 1024
	for limit := end + farthest; end < limit && end < len(a.Peek(end+1)); end++ {
		text := a.Peek(end + 1)
		if (text[end-1] == '\n' || text[end-1] == '\r') && !unicode.IsSpace(rune(text[end])) {
			break
		}
	}
	return a.Peek(0)[start:end]
}

// lastOwnLine returns an offset in the last line of an object that is no puzzle.
// One that is broken may have been cut short, and then the line with the fault is not its own.
func lastOwnLine(a scan.Ahead, start, end int, err error) int {
	if err == nil {
		return end
	}
	return start + max(bytes.LastIndexAny(a.Peek(0)[start:end], "\r\n")-1, 0)
}

// recover points the claim at the fault of a broken object, and passes the object's first line.
// Later lines are looked at again, since a puzzle that is cut short takes the next for a part of itself.
func (f *Finder) recover(a scan.Ahead, claim *scan.Claim, start, end int) {
	line, column := a.Place(end)
	if f.rereading++; claim.Start >= f.reached {
		f.rereading = 0
	}
	f.reached = max(f.reached, line)
	if errors.Is(claim.Err, fpuzzles.ErrTooLong) {
		a.Pass(end)
		return
	}
	object := a.Peek(0)[start:end]
	faultLine := a.Peek(0)[start+bytes.LastIndexAny(object, "\r\n")+1:]
	if !errors.Is(claim.Err, errCutShort) {
		if line == claim.Start || len(faultLine) > 0 && strings.IndexByte(" \t\"]}", faultLine[0]) >= 0 {
			claim.Line, claim.Column = line, column
		} else {
			claim.Err = errCutShort
		}
	}
	if f.rereading >= maxRereading {
		claim.Err = fmt.Errorf("%w; the text up to line %d is passed over", claim.Err, line)
		a.Pass(end)
		return
	}
	a.Pass(start)
	if len(gridOfObjects.FindAllIndex(a.PeekLine(), 2)) > 1 {
		claim.Err = fmt.Errorf("%w; the other puzzles on its line are passed over", claim.Err)
	}
	a.Pass(1)
}

// memberPattern finds what only JSON's objects have.
var memberPattern = regexp.MustCompile(`[{}]|"\s*:`)

// passRemains passes the next line if it is a part of a broken object, and reports whether it was.
func (f *Finder) passRemains(a scan.Ahead) bool {
	line := a.PeekLine()
	text := bytes.TrimSpace(line)
	if _, column := a.Place(0); column == 1 {
		isIndented := len(text) > 0 && (line[0] == ' ' || line[0] == '\t')
		isRemains := isOnlyPunctuation(text) || memberPattern.Match(text) || isIndented && (f.awaited || text[0] == '"')
		if len(text) == 0 || !isRemains || holdsOtherPuzzle(string(text)) {
			return false
		}
	}
	f.awaited = bytes.HasSuffix(text, []byte(",")) || bytes.HasSuffix(text, []byte("["))
	a.Pass(len(line))
	passLineEnd(a)
	return len(a.Peek(1)) > 0
}

func isOnlyPunctuation(text []byte) bool { return len(bytes.Trim(text, " \t\r\n,[]{}")) == 0 }

var plainPuzzlePattern = regexp.MustCompile(`[\d.]{81}|^\{*\[*\[\[\s*\d|^\{\{\s*\d|"puzzle"\s*:`)

// holdsOtherPuzzle reports whether a line that looks like JSON has a link or a plain grid.
func holdsOtherPuzzle(text string) bool {
	if strings.Contains(text, `"solution"`) && !strings.Contains(text, `"puzzle"`) {
		return false
	}
	return packedStart.MatchString(text) || plainPuzzlePattern.MatchString(text)
}

// A lookahead reads the text ahead without passing it.
type lookahead struct {
	ahead scan.Ahead
	at    int
}

func (l *lookahead) Read(p []byte) (int, error) {
	n := copy(p, l.ahead.Peek(l.at + 1)[l.at:])
	if l.at += n; n == 0 {
		return 0, io.EOF
	}
	return n, nil
}
