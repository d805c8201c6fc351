package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"time"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/web"
)

// serve runs play -web until a signal ends it.
func (s *sitting) serve(ctx context.Context, c *console.Console, operands []string) error {
	// Listening comes first, so that -new discards no game for a page that never opens.
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", s.port))
	if err != nil {
		return fmt.Errorf("%w; choose another -port, or leave it out for a free one", err)
	}
	defer listener.Close() //nolint:errcheck // the server may have closed it

	page := web.New(saves.Folder(s.folder))
	if len(operands) == 1 || s.ordered() || s.afresh {
		err := page.Start(ctx, s.afresh, func(ctx context.Context) (saves.State, error) {
			if len(operands) == 1 {
				return saves.ReadFile(ctx, operands[0], nil)
			}
			return s.generate(ctx)
		})
		if err != nil {
			return err
		}
	}
	host, token := listener.Addr().String(), rand.Text()
	address := "http://" + host + "/" + token + "/"
	if _, err := fmt.Fprintln(c, address); err != nil {
		return err
	}
	c.Sayf("Play at that address, which is for you alone. Each move is saved; Ctrl-C stops the server.")
	openBrowser(address)

	server := &http.Server{
		Handler:           page.Handler(host, token),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          log.New(c.Stderr, "sudoku: ", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		// Moves under way get saved. A browser's spare connections are not worth a longer wait.
		finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = server.Shutdown(finishing)
		return nil
	}
}

// openBrowser reports no failure, since the address is printed.
func openBrowser(address string) {
	opener := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", address)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	detach(opener)
	go opener.Run() //nolint:errcheck // see above
}
