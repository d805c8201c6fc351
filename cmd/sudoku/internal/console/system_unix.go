//go:build unix

package console

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// EnableEscapes asks a terminal to obey escape sequences, and reports whether it will.
func EnableEscapes(*os.File) bool { return true }

func stopSignals() []os.Signal { return []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} }

func dieOf(s os.Signal) {
	number, _ := s.(syscall.Signal)
	signal.Reset(s)
	// The first process of a container cannot die of a signal.
	if pid := os.Getpid(); pid != 1 && syscall.Kill(pid, number) == nil {
		time.Sleep(time.Second) // Another thread may be the one to receive it.
	}
	os.Exit(128 + int(number))
}

// surviveClosedPipes turns the signal into an error, so that there is time to clean up.
func surviveClosedPipes() { signal.Ignore(syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
