//go:build !js

package main

import (
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// floorOf gives an engine package's floor in the house. Any that is not listed is a subject.
func floorOf(name string) int {
	switch {
	case slices.Contains([]string{"graph", "rng", "numeric", "parallel", "sheet", "words"}, name):
		return 0
	case slices.Contains([]string{"graphio", "generate", "catalog", "layout", "submodular", "spectral", "reach", "cascades"}, name):
		return 1
	case name == "api":
		return 3
	}
	return 2
}

func TestEngineImportsPointDown(t *testing.T) {
	folders, err := os.ReadDir("engine")
	if err != nil {
		t.Fatal(err)
	}
	outside := regexp.MustCompile(`^(os|flag|net/http|syscall/js|math/rand|cascadelab/.*)$`)
	for _, folder := range folders {
		pkg, err := build.ImportDir(filepath.Join("engine", folder.Name()), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			name, inEngine := strings.CutPrefix(path, "cascadelab/engine/")
			if inEngine && floorOf(name) > floorOf(folder.Name()) || !inEngine && outside.MatchString(path) {
				t.Errorf("engine/%s imports %s", folder.Name(), path)
			}
		}
	}
}

func TestNoLabIsImportedByAnother(t *testing.T) {
	files, _ := filepath.Glob("web/*/*.js")
	inLabs, _ := filepath.Glob("web/labs/*/*.js")
	if len(inLabs) == 0 {
		t.Fatal("no lab was found")
	}
	imports := regexp.MustCompile(`(?:from |import\(|import )"(\.[^"]+)"`)
	for _, file := range append(files, inLabs...) {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		folder := filepath.ToSlash(filepath.Dir(file))
		for _, match := range imports.FindAllSubmatch(text, -1) {
			target := filepath.ToSlash(filepath.Dir(filepath.Join(folder, string(match[1]))))
			if strings.HasPrefix(target, "web/labs/") && target != folder && folder != "web/shell" && folder != "web/generated" {
				t.Errorf("%s imports %s", file, match[1])
			}
		}
	}
}
