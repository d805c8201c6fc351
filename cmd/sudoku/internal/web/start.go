package web

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// An Order asks for a new puzzle.
type Order struct {
	Kind  variant.Kind      `json:"kind"`
	Size  int               `json:"size"`
	Level sudoku.Difficulty `json:"level"`
}

func (o Order) options() variant.GenerateOptions {
	return variant.GenerateOptions{
		Kind: cmp.Or(o.Kind, variant.Plain), Size: cmp.Or(o.Size, 9), Difficulty: cmp.Or(o.Level, sudoku.Easy), Symmetry: sudoku.HalfTurn,
	}
}

// Validate returns an error if there is no such puzzle.
func (o Order) Validate() error { return o.options().Validate() }

// Make makes the game. A plain 9x9 is the one that the terminal makes of the same seed and level.
func (o Order) Make(ctx context.Context, seed uint64) (saves.State, error) {
	options := o.options()
	if options.Kind == variant.Plain && options.Size == 9 {
		return saves.Generate(ctx, seed, sudoku.GenerateOptions{Difficulty: o.Level})
	}
	p, err := variant.Generate(ctx, seed, options)
	if err != nil {
		return saves.State{}, err
	}
	g, err := game.New(ctx, p)
	return saves.State{Game: g, Title: fmt.Sprint(options.Difficulty, " ", options.Kind, " seed ", seed)}, err
}

// A menu is what the start screen shows.
type menu struct {
	First  string      `json:"first"`
	Offers []Order     `json:"offers"`
	Saved  []savedView `json:"saved"`
}

type savedView struct {
	Name    string    `json:"name"`
	Title   string    `json:"title"`
	About   string    `json:"about"`
	Seconds float64   `json:"seconds"`
	Saved   time.Time `json:"saved"`
	Fault   string    `json:"fault,omitempty"` // in place of all the rest
}

func (s *Server) menu(*http.Request) (menu, error) {
	m := menu{First: s.first, Saved: []savedView{}}
	for _, kind := range []variant.Kind{variant.Plain, variant.Diagonals, variant.Windoku, variant.Jigsaw, variant.Killer} {
		for size := 4; size <= 25; size++ {
			for _, level := range []sudoku.Difficulty{sudoku.Easy, sudoku.Medium, sudoku.Hard, sudoku.Diabolical} {
				if o := (Order{kind, size, level}); o.Validate() == nil {
					m.Offers = append(m.Offers, o)
				}
			}
		}
	}
	for _, e := range s.folder.List() {
		if e.Err != nil {
			m.Saved = append(m.Saved, savedView{Fault: text.Escape(e.Err.Error())})
			continue
		}
		entered, of := e.Progress()
		about := fmt.Sprintf("%d×%[1]d %s · %d of %d filled", len(e.Game.Grid()), e.Kind(), entered, of)
		m.Saved = append(m.Saved, savedView{Name: e.Name, Title: cmp.Or(e.Title, untitled), About: about, Seconds: e.Played.Seconds(), Saved: e.Modified})
	}
	return m, nil
}

const untitled = "Sudoku"

// sample draws a small puzzle of a kind, for the start screen.
func (s *Server) sample(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), s.patience)
	defer cancel()
	p, err := variant.Generate(ctx, 1, variant.GenerateOptions{Kind: variant.Kind(r.PathValue("kind")), Size: 4})
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_ = variant.WriteSVG(w, p, variant.SVGOptions{}) // It fails only if the page has gone.
}

// begun names a game that is ready to play.
type begun struct {
	Name string `json:"name"`
}

func (s *Server) generate(r *http.Request) (begun, error) {
	order, err := readJSON[Order](r)
	if err != nil {
		return begun{}, err
	}
	seed := rand.Uint64N(1e6) // short enough for a title
	name, err := s.begin(r.Context(), false, func(ctx context.Context) (saves.State, error) { return order.Make(ctx, seed) })
	return begun{name}, err
}

func (s *Server) paste(r *http.Request) (begun, error) {
	pasted, err := io.ReadAll(r.Body)
	if err != nil {
		return begun{}, err
	}
	name, err := s.begin(r.Context(), false, func(ctx context.Context) (saves.State, error) { return saves.Read(ctx, "Pasted puzzle", pasted, nil) })
	return begun{name}, err
}
