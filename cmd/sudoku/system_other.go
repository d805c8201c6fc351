//go:build !unix && !windows

package main

import "os"

func isTerminal(*os.File) bool  { return false }
func enableColor(*os.File) bool { return false }
func stopSignals() []os.Signal  { return []os.Signal{os.Interrupt} }
func surviveClosedPipes()       {}
func isClosedPipe(error) bool   { return false }
