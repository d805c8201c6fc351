package console

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// EnableEscapes asks a terminal to obey escape sequences, and reports whether it will.
func EnableEscapes(f *os.File) bool {
	var mode uint32
	handle := windows.Handle(f.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

func stopSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

// dieOf exits, since a process here cannot raise a signal.
func dieOf(os.Signal) { os.Exit(int(Interrupted)) }

func surviveClosedPipes() {}

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}
