// Package disk is a hub's store in a folder. A key is the file v1/KEY, whose first line is
// "expires" and a time in RFC 3339 or "never", and whose rest is the value. A file is written
// aside, synced and then renamed, so a kill leaves all of a value or none of it.
package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"cascadelab/hub"
)

const (
	unfinished = "unfinished-" // starts the name of a file that is being written
	block      = 4096          // the least room that a file takes
)

// A Store is for one process at a time.
type Store struct {
	root     *os.Root
	capacity int64
	used     atomic.Int64
	// sweeping is shared by writers. A sweep holds it alone, since it removes empty folders and unfinished files.
	sweeping sync.RWMutex
}

// Open returns the store in a folder, which it makes if need be. It holds up to capacity bytes.
func Open(folder string, capacity int64) (*Store, error) {
	folder = filepath.Join(folder, "v1")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	s := &Store{root: root, capacity: capacity}
	// A folder that cannot be written should show now, and not at the first hand-in.
	if err := s.write(unfinished+"trial", ""); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if err := s.Sweep(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close releases the folder. No value depends on it.
func (s *Store) Close() error { return s.root.Close() }

func roomFor(size int64) int64 { return (size/block + 1) * block }

// parse splits the text of a file, or its start.
func parse(text string) (value string, expired, ok bool) {
	line, value, whole := strings.Cut(text, "\n")
	when, labelled := strings.CutPrefix(strings.TrimSpace(line), "expires ")
	expires, err := time.Parse(time.RFC3339, when)
	ok = whole && labelled && (err == nil || when == "never")
	return value, ok && err == nil && time.Now().After(expires), ok
}

// Get implements [hub.Store].
func (s *Store) Get(key string) (string, error) {
	text, err := s.root.ReadFile(key)
	if errors.Is(err, fs.ErrNotExist) {
		return "", hub.ErrAbsent
	} else if err != nil {
		return "", err
	}
	value, expired, ok := parse(string(text))
	switch {
	case !ok:
		return "", fmt.Errorf("the file %s is damaged", key)
	case expired:
		return "", hub.ErrAbsent
	}
	return value, nil
}

// Put implements [hub.Store].
func (s *Store) Put(key, value string, expires time.Time) error {
	when := "never"
	if !expires.IsZero() {
		when = expires.UTC().Format(time.RFC3339Nano)
	}
	text := "expires " + when + "\n" + value

	s.sweeping.RLock()
	defer s.sweeping.RUnlock()
	room, err := roomFor(int64(len(text))), hub.ErrFull
	if s.used.Add(room) <= s.capacity {
		err = s.replace(key, text)
	}
	if err != nil {
		s.used.Add(-room)
	}
	return err
}

func (s *Store) replace(key, text string) error {
	aside := unfinished + rand.Text()
	err := errors.Join(s.root.MkdirAll(path.Dir(key), 0o700), s.write(aside, text))
	if err == nil {
		err = s.root.Rename(aside, key)
	}
	if err != nil {
		_ = s.root.Remove(aside) // or else the next sweep does
		return err
	}
	// The new name, and those of new folders above it, must outlast a power cut too. Windows cannot sync a folder.
	for folder := key; folder != "." && runtime.GOOS != "windows"; {
		folder = path.Dir(folder)
		file, err := s.root.Open(folder)
		if err != nil {
			return err
		}
		if err := errors.Join(file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) write(name, text string) error {
	file, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}

// Delete implements [hub.Store].
func (s *Store) Delete(key string) error {
	s.sweeping.RLock()
	defer s.sweeping.RUnlock()
	info, err := s.root.Stat(key)
	if err == nil {
		err = s.root.Remove(key)
	}
	if err == nil {
		s.used.Add(-roomFor(info.Size()))
	}
	return unlessAbsent(err)
}

// List implements [hub.Store]. Expired keys are listed until the next sweep.
func (s *Store) List(folder string) ([]string, error) {
	file, err := s.root.Open(folder)
	if err != nil {
		return nil, unlessAbsent(err)
	}
	names, err := file.Readdirnames(0)
	slices.Sort(names)
	return names, errors.Join(err, file.Close())
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Sweep removes what has expired or was left unfinished, and measures the rest. It leaves alone
// any file that it did not write.
func (s *Store) Sweep() error {
	s.sweeping.Lock()
	defer s.sweeping.Unlock()
	var used int64
	var folders []string
	err := fs.WalkDir(s.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			folders = append(folders, name)
			return nil
		case !entry.Type().IsRegular():
			return nil
		case strings.HasPrefix(name, unfinished) || s.hasExpired(name):
			return s.root.Remove(name)
		}
		info, err := entry.Info()
		if err == nil {
			used += roomFor(info.Size())
		}
		return err
	})
	if err != nil {
		return err
	}
	s.used.Store(used)
	for _, folder := range slices.Backward(folders[1:]) {
		_ = s.root.Remove(folder) // fails unless it is empty
	}
	return nil
}

func (s *Store) hasExpired(name string) bool {
	file, err := s.root.Open(name)
	if err != nil {
		return false
	}
	start, err := io.ReadAll(io.LimitReader(file, 64))
	_, expired, _ := parse(string(start))
	return errors.Join(err, file.Close()) == nil && expired
}
