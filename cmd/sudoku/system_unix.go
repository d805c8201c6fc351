//go:build unix

package main

import (
	"errors"
	"os"
	"os/signal"
	"slices"

	"golang.org/x/sys/unix"
)

func isTerminal(f *os.File) bool {
	_, err := unix.IoctlGetWinsize(int(f.Fd()), unix.TIOCGWINSZ)
	return err == nil
}

func enableColor(*os.File) bool { return true }

// stopSignals leaves a hang-up ignored under nohup.
func stopSignals() []os.Signal {
	return slices.DeleteFunc([]os.Signal{os.Interrupt, unix.SIGTERM, unix.SIGHUP}, func(s os.Signal) bool {
		return s == unix.SIGHUP && signal.Ignored(s)
	})
}

// surviveClosedPipes turns the signal into an error, so that there is time to clean up.
func surviveClosedPipes() { signal.Ignore(unix.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }
