//go:build !unix

package files

import "io/fs"

func fileNumber(fs.FileInfo) uint64 { return 0 }
