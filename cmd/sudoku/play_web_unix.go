//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

// detach keeps the Ctrl-C that stops the server from a browser that it started.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
