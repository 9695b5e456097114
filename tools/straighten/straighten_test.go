package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Env = append(os.Environ(), env...)
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, text)
	}
	return string(text)
}

func TestProgramRunsAsBefore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "resume.wasm")
	output(t, []string{"GOOS=js", "GOARCH=wasm"}, "go", "build", "-o", path, "testdata/resume.go")
	runner := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib/wasm/wasm_exec_node.js")
	run := func() string { return output(t, nil, "env", "-i", "PATH="+os.Getenv("PATH"), "node", runner, path) }
	want := run()

	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rewritten, share, err := straighten(module, false)
	if err != nil || share < 0.98 || share == 1 {
		t.Fatalf("rewrote a share of %v (%v), not all but the few with two ways into a loop; has Go's output changed?", share, err)
	}
	if err := os.WriteFile(path, rewritten, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := run(); got != want || strings.Count(got, "\n") != 6 {
		t.Errorf("got\n%swant\n%s", got, want)
	}

	for name, bad := range map[string][]byte{"no module": []byte("text"), "no names": rewritten, "cut short": module[:len(module)/2]} {
		if _, _, err := straighten(bad, false); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
