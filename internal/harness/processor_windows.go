package harness

import "golang.org/x/sys/windows/registry"

func processorName() string {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, `HARDWARE\DESCRIPTION\System\CentralProcessor\0`, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close() //nolint:errcheck // it was only read

	name, _, _ := key.GetStringValue("ProcessorNameString") // After an error, the name is empty.
	return name
}
