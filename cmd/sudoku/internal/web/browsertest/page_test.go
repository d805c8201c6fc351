package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const small = "1,.,.,4\n.,4,1,.\n2,.,.,3\n.,3,2,.\n" // The first row is 1 2 3 4.

func serveSmall(t *testing.T, saves string) server {
	t.Helper()
	return serve(t, saves, writeFile(t, "small.csv", small))
}

func TestAGameFromTheStartScreenToTheEnd(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, t.TempDir()).address)
	p.click(`[value="16"]`, `[value=killer]`)
	p.until(`!$('[value="16"]') && $('[value="9"]').checked`)
	p.click(`[value="4"]`, "#new button")
	p.sees("#title", "easy killer")
	p.sees("#rules li", "cage")
	p.sees("#cages h2", "Cage of")
	p.click("#hint")
	p.sees("#note", "Hint 1 of 3")
	p.click("#hint")
	p.sees("#step-key svg", "")
	p.click("#hint")
	p.sees("#note", "Hint 3 of 3")
	p.burst(strings.Repeat("h ", 200) + "h")
	p.sees("#finished", "hints")
	p.reload()
	p.sees("#finished", "Solved")
	p.click("#another")
	p.sees("#none-saved", "")
}

func TestMouseAndKeys(t *testing.T) {
	t.Parallel()
	p := visit(t, serveSmall(t, t.TempDir()).address)
	p.click(cell(1, 2), "#pad button")
	p.hears(1, 2, "1, clashes")
	p.until(`$$("#grid .clash").length === 2 && $$("#grid .lit").length === 3 && $("#pad button").ariaLabel === "1, 1 left"`)
	p.press("c")
	p.hears(1, 2, "1, clashes, wrong")
	p.press(kb.Backspace + kb.ArrowRight + "p23")
	p.hears(1, 3, "marks 2 3")
	p.until(`$$("#picture .lit").length === 1`)
	p.press("z", chromedp.KeyModifiers(input.ModifierCtrl))
	p.hears(1, 3, "marks 2")
	p.click("#redo")
	p.hears(1, 3, "marks 2 3")
	p.run(input.DispatchKeyEvent(input.KeyDown).WithKey("#").WithCode("Digit3").WithModifiers(input.ModifierShift))
	p.hears(1, 3, "3")

	// A picture that was updated move by move must be the one that is drawn afresh.
	const digits = `$$("#picture text").map((text) => text.outerHTML).join()`
	var updated string
	p.eval(digits, &updated)
	p.reload()
	p.until(digits+` === %q`, updated)
	p.until(`document.activeElement === $(%q) && $("#pencil").ariaPressed === "true"`, cell(1, 3))
	// Any move that is lost, doubled or out of order would leave other marks.
	p.burst("ArrowLeft " + strings.Repeat("1 2 u 3 u r ", 101) + "4")
	p.sees("#saving", "Saved")
	p.hears(1, 2, "marks 1 3 4")
}

func TestTouchInANarrowWindow(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, t.TempDir(), "-size", "16", "-seed", "1").address, chromedp.EmulateViewport(320, 640, chromedp.EmulateTouch))
	tap := func(selector string) {
		at := p.middle(selector)
		p.run(input.DispatchTouchEvent(input.TouchStart, []*input.TouchPoint{{X: at.X, Y: at.Y}}), input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))
	}
	tap("#grid [aria-readonly=false]")
	p.until(`$("[aria-selected=true]").ariaReadOnly === "false"`)
	tap("#pad button:last-child")
	p.until(`$("[aria-selected=true]").ariaLabel.split(", ")[2] === "16"`)
	const fits = `document.documentElement.scrollWidth <= 320`
	p.until(fits)
	tap("#games")
	p.sees("#saved a", "1 of")
	p.until(fits)
}

func TestKeysForLargeDigits(t *testing.T) {
	t.Parallel()
	numbers := sudoku(t, "generate", "-size", "16", "-seed", "1")
	p := visit(t, serve(t, t.TempDir(), writeFile(t, "numbers.csv", numbers)).address)
	marks := func(want string) { p.until(`$("[aria-selected=true]").ariaLabel.endsWith("marks %s")`, want) }
	p.click("#grid [aria-readonly=false]")
	p.burst("p 1 2 1 0 1 7")
	marks("1 7 10 12")
	p.press("1") // It waits for a second key, and then stands alone.
	marks("7 10 12")

	p.click("#games")
	p.paste(strings.NewReplacer("10", "A", "11", "B", "12", "C", "13", "D", "14", "E", "15", "F", "16", "G").Replace(numbers))
	p.sees("#pad button", "G")
	p.click("#grid [aria-readonly=false]")
	p.press("pcF1")
	marks("1 C F")
	p.press("c", chromedp.KeyModifiers(input.ModifierAlt))
	p.sees("#note", "")
}

func TestCellsLieOnThePicture(t *testing.T) {
	t.Parallel()
	// Each clue must stand in the middle of its cell.
	const aligned = `$$("#grid [aria-readonly=true]").every((cell) => {
		const c = cell.getBoundingClientRect();
		return $$("#picture text").some((text) => {
			const t = text.getBoundingClientRect();
			return cell.ariaLabel.includes("clue " + text.textContent) &&
				Math.abs(t.left + t.right - c.left - c.right) < 3 && Math.abs(t.top + t.bottom - c.top - c.bottom) < c.height / 8;
		});
	})`
	rows := `[[{"value":1,"given":true},{},{},{"value":4,"given":true}],[{},{"value":4,"given":true},{"value":1,"given":true},{}],
		[{"value":2,"given":true},{},{},{"value":3,"given":true}],[{},{"value":3,"given":true},{"value":2,"given":true},{}]]`
	const markup = `<img src=x onerror=alert(1)>`
	outside := fmt.Sprintf(`{"size":4,"grid":%s,"title":%q,"author":%[2]q,"ruleset":%[2]q,"sandwichsum":[{"cell":"R1C0","value":"5"}]}`, rows, markup)
	p := visit(t, serve(t, t.TempDir(), writeFile(t, "outside.json", outside)).address)
	p.until(aligned)
	p.sees("#rule-key svg", "sandwich")
	for _, part := range []string{"#title", "#author", "#prose"} {
		p.sees(part, markup)
	}

	p.click("#games")
	p.paste(sudoku(t, "generate", "-seed", "1"))
	p.sees("#title", "Pasted")
	p.until(aligned)
	var width float64
	p.eval(`$("#grid").offsetWidth`, &width)
	p.press("hh")
	p.sees("#step-key svg", "")
	p.until(aligned+` && $("#grid").offsetWidth === %v`, width)
}

func TestABadPasteLeavesTheGame(t *testing.T) {
	t.Parallel()
	p := visit(t, serveSmall(t, t.TempDir()).address)
	p.press(kb.ArrowRight + "2")
	p.click("#games")
	p.paste("1,2,3")
	p.sees("#paste .fault", "line 1")
	p.click("#back")
	p.sees("#grid", "")
	p.hears(1, 2, "2")
	p.eval(`location.hash = "game=other.json"`, nil)
	p.sees("#unopened", "gone")
}

func TestTheClockStops(t *testing.T) {
	t.Parallel()
	p := visit(t, serveSmall(t, t.TempDir()).address)
	p.until(`$("#clock").textContent !== "0:00"`)
	// A tab's requests say how long it has played, so one that says 0 shows a stopped clock.
	p.eval(`const send = fetch; window.fetch = (path, options) => ((window.played = JSON.parse(options.body).played), send(path, options))`, nil)
	hide := `Object.defineProperty(document, "hidden", { value: %v, configurable: true }); document.dispatchEvent(new Event("visibilitychange"))`
	p.until(`played > 0`)
	p.eval(fmt.Sprintf(hide, true), nil)
	p.until(`played === 0`)
	p.eval(fmt.Sprintf(hide, false), nil)
	p.until(`played > 0`)
	p.press(kb.ArrowRight + "s2")
	p.until(`played === 0 && !$("#grid").checkVisibility({ visibilityProperty: true })`)
	p.reload()
	p.click("#resume")
	p.hears(1, 2, "empty")
	p.until(`$("#clock").textContent !== "0:00"`)
}

func TestTabsAndRunsShareAGame(t *testing.T) {
	t.Parallel()
	saves := t.TempDir()
	first, second := visit(t, serveSmall(t, saves).address), visit(t, serveSmall(t, saves).address)
	first.press(kb.ArrowRight + "2")
	second.hears(1, 2, "2")
	second.press(kb.ArrowDown + "3")
	first.hears(2, 1, "3")
}

func TestThemes(t *testing.T) {
	t.Parallel()
	p := visit(t, serveSmall(t, t.TempDir()).address, emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}))
	const inverted = `getComputedStyle($("#sheet")).filter.includes("invert")`
	p.until(inverted)
	p.click("#theme")
	p.reload()
	p.until("!" + inverted)
	p.click("#theme")
	p.until(inverted)
}
