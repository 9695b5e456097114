package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cascadelab/hub"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, folder string, capacity int64) *Store {
	s, err := Open(folder, capacity)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestOpeningRemovesOnlyWhatIsExpiredOrUnfinished(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder, 1<<20)
	must(t, s.Put("links/a", "two\nlines", time.Time{}))
	must(t, s.Put("handins/old/b", "b", time.Now().Add(-time.Second)))
	must(t, s.Put("handins/new/c", "c", time.Now().Add(time.Hour)))
	must(t, s.write(unfinished+"cut", "expires never\nhalf of a val"))
	must(t, s.write("notes.txt", "mine"))
	if _, err := s.Get("handins/old/b"); !errors.Is(err, hub.ErrAbsent) {
		t.Errorf("an expired key gives %v", err)
	}

	s = open(t, folder, 1<<20)
	for name, kept := range map[string]bool{"handins/new/c": true, "notes.txt": true, "handins/old": false, unfinished + "cut": false} {
		if _, err := os.Stat(filepath.Join(folder, "v1", name)); (err == nil) != kept {
			t.Errorf("%s: kept should be %v, but %v", name, kept, err)
		}
	}
	if value, err := s.Get("links/a"); value != "two\nlines" {
		t.Errorf("got %q, %v", value, err)
	}
	if _, err := s.Get("notes.txt"); err == nil || errors.Is(err, hub.ErrAbsent) {
		t.Errorf("a file without its first line gives %v", err)
	}
}

func TestCapacityHoldsAcrossRestartsAndIsGivenBack(t *testing.T) {
	folder := t.TempDir()
	must(t, open(t, folder, 3*block).Put("links/a", strings.Repeat("a", block), time.Time{}))
	s := open(t, folder, 3*block)
	must(t, s.Put("links/b", "b", time.Time{}))
	if err := s.Put("links/c", "c", time.Time{}); !errors.Is(err, hub.ErrFull) {
		t.Fatalf("a full store gives %v", err)
	}
	must(t, s.Delete("links/b"))
	must(t, s.Delete("links/b"))
	must(t, s.Put("links/c", "c", time.Time{}))
}

func TestKeysStayInTheFolder(t *testing.T) {
	if err := open(t, t.TempDir(), 1<<20).Put("../outside", "x", time.Time{}); err == nil {
		t.Error("a key left the folder")
	}
}
