//go:build !unix

package main

import "os/exec"

// detach has nothing to do where the browser does not share the terminal.
func detach(*exec.Cmd) {}
