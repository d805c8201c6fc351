//go:build !linux && !darwin && !windows

package harness

func processorName() string { return "" }
