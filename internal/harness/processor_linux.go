package harness

import (
	"os"
	"strings"
)

func processorName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Without it, the name is unknown.
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return name
		}
	}
	return ""
}
