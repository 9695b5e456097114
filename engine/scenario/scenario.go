// Package scenario defines the one value that is undone, saved, shared and marked.
package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Version is the version of the format. A change that older programs would misread
// needs a new one, and a migration in [Parse].
const Version = 1

// A Scenario is a network, the lab that is open on it, and all that the user chose.
// Networks and files are named by the hash of their bytes, which are kept beside it.
type Scenario struct {
	Version int     `json:"version"`
	Name    string  `json:"name"`
	Lab     string  `json:"lab"`
	RNG     int     `json:"rng"`
	Network Network `json:"network"`
	Moved   []Move  `json:"moved"`

	// These are the fields of the same names in a request in which something spreads.
	// Weights is empty for the network's default.
	Model     string      `json:"model"`
	Weights   string      `json:"weights"`
	Scale     string      `json:"scale"`
	TryChance float64     `json:"tryChance"`
	Seeds     []string    `json:"seeds"`
	Immunized []string    `json:"immunized"`
	Cut       [][2]string `json:"cut"`

	// Labs holds each lab's own settings, under the lab's name.
	Labs map[string]json.RawMessage `json:"labs"`
	// Files holds the labs' own files, under keys of their choice.
	Files map[string]File `json:"files"`
}

// A Network names a stored graph.
type Network struct {
	Title string `json:"title"`
	// Source is its name in the catalogue, if it is built in or generated and unchanged.
	Source string `json:"source,omitempty"`
	Hash   string `json:"hash"`
}

// A Move is the position that the user dragged a node to.
type Move struct {
	ID string  `json:"id"`
	X  float32 `json:"x"`
	Y  float32 `json:"y"`
}

// A File names stored bytes.
type File struct {
	Name string `json:"name"`
	Hash string `json:"hash"`
}

// New returns a scenario on a network in which nothing has been chosen.
func New(network Network) *Scenario {
	return &Scenario{
		Version: Version, Name: network.Title, Lab: "spread", RNG: 1, Network: network, Moved: []Move{},
		Model: "lt", Scale: "auto", TryChance: 0.1, Seeds: []string{}, Immunized: []string{}, Cut: [][2]string{},
		Labs: map[string]json.RawMessage{}, Files: map[string]File{},
	}
}

// ErrNewer refuses what a later release wrote.
var ErrNewer = errors.New("this was made by a newer Cascade Lab; reload the page to update, and try again")

// Parse reads a scenario from JSON. What is left out is as in [New].
func Parse(text []byte) (*Scenario, error) {
	s := New(Network{})
	s.Version = 0
	err := json.Unmarshal(text, s)
	switch {
	case s.Version > Version:
		return nil, ErrNewer
	case err != nil:
		return nil, fmt.Errorf("the scenario is damaged: %w", err)
	case s.Version < 1:
		return nil, errors.New("this is not a scenario: it has no version")
	}
	return s, nil
}

// Hashes returns the names of the stored bytes that the scenario needs, sorted.
func (s *Scenario) Hashes() []string {
	hashes := []string{s.Network.Hash}
	for _, f := range s.Files {
		hashes = append(hashes, f.Hash)
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
