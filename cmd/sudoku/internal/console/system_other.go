//go:build !unix && !windows

package console

import "os"

// EnableEscapes asks a terminal to obey escape sequences, and reports whether it will.
func EnableEscapes(*os.File) bool { return false }

func stopSignals() []os.Signal { return []os.Signal{os.Interrupt} }
func dieOf(os.Signal)          { os.Exit(int(Interrupted)) }
func surviveClosedPipes()      {}
func isClosedPipe(error) bool  { return false }
