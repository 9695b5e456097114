package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cascadelab/engine/graph"
)

// fileFormat is the value of the field by which a scenario file is known.
const fileFormat = "cascadelab"

var errMissingFile = errors.New("the scenario is damaged: a file or network that it names is missing or altered")

// An Archive is what a scenario file holds. A backup of the library is one with many scenarios.
// Nothing in it is rounded.
type Archive struct {
	Scenarios []*Scenario
	// Blobs holds the stored networks and the labs' files, by hash.
	Blobs map[string][]byte
	// Notes holds, in a backup, what belongs to no scenario, such as progress in lessons. Each is a JSON object.
	Notes map[string]json.RawMessage
}

// archiveJSON is an archive as it is written; encoding/json writes the blobs in base64.
type archiveJSON[S any] struct {
	Format    string                     `json:"format"`
	Version   int                        `json:"version"`
	Scenarios []S                        `json:"scenarios"`
	Blobs     map[string][]byte          `json:"blobs"`
	Notes     map[string]json.RawMessage `json:"notes,omitempty"`
}

// Archive returns an archive of w alone, which must have its graph.
func (w *Whole) Archive() *Archive {
	s, stored := *w.Scenario, w.Graph.Encode()
	s.Network.Hash = Hash(stored)
	blobs := map[string][]byte{s.Network.Hash: stored}
	for hash, data := range w.Files {
		blobs[hash] = data
	}
	return &Archive{Scenarios: []*Scenario{&s}, Blobs: blobs}
}

// Whole returns one of the archive's scenarios with what it refers to.
func (a *Archive) Whole(i int) (*Whole, error) {
	g, err := graph.Decode(a.Blobs[a.Scenarios[i].Network.Hash])
	w := &Whole{a.Scenarios[i], g, map[string][]byte{}}
	for _, hash := range w.Scenario.fileHashes() {
		w.Files[hash] = a.Blobs[hash]
	}
	return w, err
}

// Encode returns the archive as a file, with only the blobs that its scenarios name.
func (a *Archive) Encode() ([]byte, error) {
	used := map[string][]byte{}
	for _, s := range a.Scenarios {
		for _, hash := range s.Hashes() {
			data, ok := a.Blobs[hash]
			if !ok {
				return nil, errMissingFile
			}
			used[hash] = data
		}
	}
	var out bytes.Buffer
	err := json.NewEncoder(&out).Encode(archiveJSON[*Scenario]{fileFormat, Version, a.Scenarios, used, a.Notes})
	return out.Bytes(), err
}

// IsArchive reports whether text starts as a scenario file does, however it has been indented or sorted.
func IsArchive(text []byte) bool {
	start := bytes.TrimPrefix(text[:min(len(text), 100)], []byte("\ufeff"))
	tight := strings.Replace(strings.Join(strings.Fields(string(start)), ""), `{"version":1,`, "{", 1)
	return slices.ContainsFunc([]string{`{"format":"` + fileFormat + `"`, `{"scenarios":[`, `{"blobs":{`}, func(opening string) bool {
		return strings.HasPrefix(tight, opening)
	})
}

// ParseArchive reads a scenario file, and checks all that is in it.
func ParseArchive(text []byte) (*Archive, error) {
	var file archiveJSON[json.RawMessage]
	err := json.Unmarshal(text, &file)
	switch {
	case file.Format == fileFormat && file.Version > Version:
		return nil, ErrNewer
	case file.Format != fileFormat && !IsArchive(text):
		return nil, errors.New("this is not a scenario file of Cascade Lab")
	case err != nil:
		return nil, fmt.Errorf("this scenario file is damaged or cut short (%w)", err)
	case file.Format != fileFormat || file.Version < 1 || len(file.Scenarios) == 0:
		return nil, errors.New("this scenario file is damaged: it lacks its format, its version or a scenario")
	}
	for key, note := range file.Notes {
		if !bytes.HasPrefix(note, []byte("{")) || nesting(note) > maxNesting {
			return nil, fmt.Errorf("this backup is damaged: its note %.60q is no JSON object, or is nested too deep", key)
		}
	}
	a := &Archive{Blobs: map[string][]byte{}, Notes: file.Notes}
	sound := map[string]bool{} // the networks that have been checked
	for _, raw := range file.Scenarios {
		s, err := Accept(raw)
		if err != nil {
			return nil, err
		}
		for _, hash := range s.Hashes() {
			if _, seen := a.Blobs[hash]; !seen && Hash(file.Blobs[hash]) != hash {
				return nil, errMissingFile
			}
			a.Blobs[hash] = file.Blobs[hash]
		}
		if hash := s.Network.Hash; !sound[hash] {
			if _, err := acceptGraph(a.Blobs[hash]); err != nil {
				return nil, err
			}
			sound[hash] = true
		}
		a.Scenarios = append(a.Scenarios, s)
	}
	return a, nil
}
