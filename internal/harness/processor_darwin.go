package harness

import "syscall"

func processorName() string {
	name, _ := syscall.Sysctl("machdep.cpu.brand_string") // After an error, the name is empty.
	return name
}
