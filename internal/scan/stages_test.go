package scan

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"
)

// stages is the table in the package's doc. Each line is a stage, and a bar divides those that stand side by side.
var stages = []string{
	"text.go",
	"fields.go cut.go cell.go",
	"record.go alphabet.go marks.go header.go place.go guest.go",
	"shape.go grids.go brackets.go",
	"sheet.go rows.go columns.go spill.go | table.go choose.go plain.go | list.go level.go",
	"doubts.go | parts.go",
	"scan.go route.go",
}

func TestStagesUseOnlyThoseAboveThem(t *testing.T) {
	t.Parallel()
	type place struct{ stage, branch int }
	places := map[string]place{}
	for stage, line := range stages {
		for branch, names := range strings.Split(line, "|") {
			for _, name := range strings.Fields(names) {
				places[name] = place{stage, branch}
			}
		}
	}
	positions := token.NewFileSet()
	names, _ := filepath.Glob("*.go")
	var files []*ast.File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, name, nil, 0)
		if _, ok := places[name]; err != nil || !ok {
			t.Fatalf("%s is in no stage, or %v", name, err)
		}
		files = append(files, file)
	}
	// Without an importer the check fails, but it still resolves the package's own names.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("scan", positions, files, &info)
	across := 0
	for name, object := range info.Uses {
		use := positions.Position(name.Pos())
		user := places[use.Filename]
		used, isOwn := places[positions.Position(object.Pos()).Filename]
		if isOwn && used != user {
			if across++; used.stage >= user.stage {
				t.Errorf("%v uses %s, which is not of an earlier stage", use, name.Name)
			}
		}
	}
	if across == 0 {
		t.Error("no name was resolved")
	}
}
