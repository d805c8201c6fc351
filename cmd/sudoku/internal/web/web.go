// Package web is the page of "sudoku play -web", and the server behind it.
//
// The page, in the folder page, knows no rule of sudoku. It sends moves to a table, which is
// one open game, and shows the view that comes back.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"sync"
	"time"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/internal/text"
)

//go:embed page
var embedded embed.FS

// A Server is for one run of the command. It is safe for concurrent use.
type Server struct {
	folder saves.Folder
	first  string // the name of the game that the page opens with, if any

	patience     time.Duration // for making or solving a puzzle
	hintPatience time.Duration // after which a hint gives a digit

	mu     sync.Mutex
	tables map[string]*table // by the name of the saved game
}

// New returns a server of the games in a folder.
func New(folder saves.Folder) *Server {
	return &Server{folder: folder, patience: 30 * time.Second, hintPatience: 10 * time.Second, tables: map[string]*table{}}
}

// Start makes the page open with the game that find gives, under the same deadline as any
// other. It goes on from the saved game of that puzzle unless afresh is set. Call it before Handler.
func (s *Server) Start(ctx context.Context, afresh bool, find func(context.Context) (saves.State, error)) (err error) {
	s.first, err = s.begin(ctx, afresh, find)
	return err
}

// Handler serves the page at http://host/token/, and answers nothing else.
func (s *Server) Handler(host, token string) http.Handler {
	page, _ := fs.Sub(embedded, "page") // The name is valid.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET /alive", answer(func(*http.Request) (bool, error) { return true, nil }))
	mux.Handle("GET /menu", answer(s.menu))
	mux.HandleFunc("GET /samples/{kind}", s.sample)
	mux.Handle("POST /new", answer(s.generate))
	mux.Handle("POST /paste", answer(s.paste))
	mux.Handle("POST /games/{name}", answer(s.play))
	return guard(host, token, mux)
}

// answer sends what f returns as JSON, or its error as text for the player.
func answer[T any](f func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch result, err := f(r); {
		case errors.As(err, new(*http.MaxBytesError)):
			http.Error(w, fmt.Sprintf("over %d MiB, which is too much for one puzzle", maxBody>>20), http.StatusRequestEntityTooLarge)
		case err != nil:
			http.Error(w, text.Escape(err.Error()), http.StatusUnprocessableEntity)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(result) // It fails only if the page has gone.
		}
	}
}

func readJSON[T any](r *http.Request) (value T, err error) {
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(body, &value)
	}
	return value, err
}

// begin sets a table for the game that find gives, and returns its name.
func (s *Server) begin(ctx context.Context, afresh bool, find func(context.Context) (saves.State, error)) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()
	state, err := find(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("gave up on the puzzle after %v", s.patience)
	}
	if err != nil {
		return "", err
	}
	run, resumed, err := s.folder.Begin(state, afresh)
	if err != nil {
		return "", err
	}
	if t := s.seat(run); resumed {
		t.say("Welcome back", "You had begun this puzzle, so this is your saved game.")
	}
	return run.Name(), nil
}

// seat returns the table of a run's game. One that is in play stays, with its hint and any move that is not saved yet.
func (s *Server) seat(run *saves.Run) *table {
	if t := s.table(run.Name()); t != nil && !t.solved() {
		return t
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tables[run.Name()] = &table{run: run, clockRead: time.Now()}
	return s.tables[run.Name()]
}

func (s *Server) table(name string) *table {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tables[name]
}

func (s *Server) play(r *http.Request) (reply, error) {
	turn, err := readJSON[turn](r)
	if err != nil {
		return reply{}, err
	}
	name := r.PathValue("name")
	t := s.table(name)
	// A finished game has no file, unless its puzzle has been begun again.
	if t == nil || turn.ID == "" && t.solved() {
		switch run, err := s.folder.Open(name); { // It refuses a path.
		case err == nil:
			t = s.seat(run)
		case t == nil && errors.Is(err, fs.ErrNotExist):
			return reply{}, errors.New("that game is finished, or its file has gone")
		case t == nil:
			return reply{}, err
		}
	}
	return t.take(r.Context(), turn, s.hintPatience)
}
