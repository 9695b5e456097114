// Package testfiles finds the real data that some tests read. It belongs to others,
// so it lies outside the repository: in the folder named by CASCADELAB_DATA, or else
// in ../shared/data.
package testfiles

import (
	"os"
	"path/filepath"
	"testing"
)

// Shared returns the bytes of a data file, such as "graphs/nethept.txt.gz", and skips
// the test if the file is absent.
func Shared(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder(), name))
	if err != nil {
		t.Skipf("the data file %s is absent; set CASCADELAB_DATA to its folder", name)
	}
	return data
}

func folder() string {
	if dir := os.Getenv("CASCADELAB_DATA"); dir != "" {
		return dir
	}
	root, _ := os.Getwd()
	for ; root != filepath.Dir(root); root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
	}
	return filepath.Join(root, "..", "shared", "data")
}
