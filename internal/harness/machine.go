package harness

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

const unknown = "unknown"

// A Machine says where times were measured.
type Machine struct{ Processor, Platform, GoVersion, Commit string }

// ThisMachine describes the running program and its computer.
func ThisMachine() Machine {
	m := Machine{
		Processor: cmp.Or(strings.TrimSpace(processorName()), unknown),
		Platform:  runtime.GOOS + "/" + runtime.GOARCH,
		GoVersion: runtime.Version(),
		Commit:    unknown,
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		m.Commit = commitOf(build)
	}
	return m
}

// commitOf returns the commit that a program was built from. A program that was installed
// by its module's version has only that version, which names a commit just as well.
func commitOf(build *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, s := range build.Settings {
		settings[s.Key] = s.Value
	}
	if settings["vcs.modified"] == "true" {
		return cmp.Or(settings["vcs.revision"], unknown) + "+dirty"
	}
	return cmp.Or(settings["vcs.revision"], strings.TrimPrefix(build.Main.Version, "(devel)"), unknown)
}

// caption is the line below a table or a chart, or "" if no machine was recorded.
func (m Machine) caption() string {
	if m == (Machine{}) {
		return ""
	}
	return fmt.Sprintf("one core, processor %s, %s, %s, commit %s", m.Processor, m.Platform, m.GoVersion, m.Commit)
}
