package browsertest

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A server is a run of sudoku play -web.
type server struct {
	*exec.Cmd
	address string
}

func serve(t *testing.T, saves string, args ...string) server {
	t.Helper()
	return serveWith(t, t.TempDir(), saves, args...)
}

// serveWith has only the folder of tools on its path, so that no real browser opens.
func serveWith(t *testing.T, tools, saves string, args ...string) server {
	t.Helper()
	s := server{Cmd: exec.CommandContext(t.Context(), command, append([]string{"play", "-web", "-saves", saves}, args...)...)}
	var stderr strings.Builder
	s.Env, s.Stderr = []string{"PATH=" + tools}, &stderr
	stdout, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Wait() }) // The test's context has killed it.
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("no address: %v\n%s", s.Wait(), &stderr)
	}
	s.address = strings.TrimSpace(line)
	return s
}

// A player has a tab. Its test fails if a script throws, or the page asks for anything from elsewhere.
type player struct {
	t   *testing.T
	tab context.Context
}

func visit(t *testing.T, address string, setup ...chromedp.Action) player {
	t.Helper()
	p := player{t, newTab(t)}
	var mu sync.Mutex
	var faults []string
	chromedp.ListenTarget(p.tab, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Error())
		case *log.EventEntryAdded:
			if e.Entry.Source == log.SourceSecurity {
				faults = append(faults, e.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, address) {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		}
	})
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if len(faults) > 0 {
			t.Errorf("the page had these faults: %q", faults)
		}
	})
	// With emulated focus, every tab counts as the one in front.
	p.run(emulation.SetFocusEmulationEnabled(true), chromedp.EmulateViewport(1100, 800), chromedp.Tasks(setup), chromedp.Navigate(address))
	p.sees("main:not([hidden])", "")
	return p
}

func (p player) run(actions ...chromedp.Action) {
	p.t.Helper()
	if err := chromedp.Run(p.tab, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// helpers are the names that the tests' expressions can use.
const helpers = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];`

func (p player) eval(script string, result any) {
	p.t.Helper()
	p.run(chromedp.Evaluate("{"+helpers+script+"}", result))
}

// until waits for a JavaScript expression to hold. An error, as during a reload, counts as not yet.
func (p player) until(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	eventually(p.tab, p.t, condition, func() (holds bool) {
		return chromedp.Run(p.tab, chromedp.Evaluate("{"+helpers+"Boolean("+condition+")}", &holds)) == nil && holds
	})
}

func eventually(ctx context.Context, t *testing.T, what string, holds func() bool) {
	t.Helper()
	for !holds() {
		select {
		case <-ctx.Done():
			t.Fatalf("this never held: %s", what)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (p player) sees(selector, text string) {
	p.t.Helper()
	p.until(`$$(%q).some((e) => e.checkVisibility({ visibilityProperty: true }) && e.textContent.includes(%q))`, selector, text)
}

// hears waits for a cell's label, less its place.
func (p player) hears(row, column int, label string) {
	p.t.Helper()
	p.until(`$(%q).ariaLabel === "Row %d, column %d, %s"`, cell(row, column), row, column, label)
}

func cell(row, column int) string {
	return fmt.Sprintf("#grid > :nth-child(%d) > :nth-child(%d)", row, column)
}

// middle scrolls to an element, and returns its middle.
func (p player) middle(selector string) (at struct{ X, Y float64 }) {
	p.t.Helper()
	p.sees(selector, "")
	p.eval(fmt.Sprintf(`const e = $(%q); e.scrollIntoView({ block: "center" }); const r = e.getBoundingClientRect();
		({ x: r.x + r.width / 2, y: r.y + r.height / 2 })`, selector), &at)
	return at
}

func (p player) click(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		at := p.middle(selector)
		p.run(chromedp.MouseClickXY(at.X, at.Y))
	}
}

func (p player) press(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.run(chromedp.KeyEvent(keys, options...))
}

// burst presses keys with no time between them, so that neither an answer nor a timer comes in between.
func (p player) burst(keys string) {
	p.t.Helper()
	p.eval(fmt.Sprintf(`for (const key of %q.split(" ")) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))`, keys), nil)
}

func (p player) paste(text string) {
	p.t.Helper()
	p.sees("#text", "")
	p.eval(fmt.Sprintf(`$("#text").value = %q`, text), nil)
	p.click("#paste button")
}

// reload returns once the new page has drawn itself.
func (p player) reload() {
	p.t.Helper()
	p.run(chromedp.Reload())
	p.sees("main:not([hidden])", "")
}
