package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"cascadelab/engine/catalog"
	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/scenario"
)

var (
	_ = define(Operation{Name: "scenario", Help: "write a scenario file, from a link or a network"}, scenarioFile)
	_ = define(Operation{Name: "unpack", Help: "read a link or a scenario file for the page", PageOnly: true}, scenarioUnpack)
	_ = define(Operation{Name: "backup", Help: "write stored scenarios as one scenario file", PageOnly: true}, scenarioBackup)
)

// OnScenario is embedded in the request of an operation on a whole scenario. That comes from
// a link or a scenario file, or is a new one on any other network. The other fields change it.
type OnScenario struct {
	OnGraph
	Link     string   `json:"link" help:"a link, in place of a file"`
	Name     string   `json:"name" help:"the scenario's name"`
	Lab      string   `json:"lab" help:"the lab that it opens in, such as spread or immunize"`
	Model    string   `json:"model" options:"ic,lt" help:"independent cascade or linear threshold"`
	Weights  Weights  `json:"weights" help:"degree (1/in-degree), file, or one number for every arc"`
	Seeds    NodeList `json:"seeds" help:"the nodes that it starts from"`
	RNG      *int     `json:"rng" help:"the random seed (default: the scenario's own, or 1)"`
	Settings string   `json:"settings" help:"any other fields of the scenario, as JSON"`
	Files    []File   `json:"files" help:"a file that the settings name by its hash"`
}

// whole returns the scenario that the request describes, with its graph.
func (r *OnScenario) whole(job *Job) (*scenario.Whole, error) {
	w, err := r.original(job)
	if err != nil {
		return nil, err
	}
	s := w.Scenario
	if err := parseJSON(reflect.ValueOf(s).Elem(), []byte(cmp.Or(r.Settings, "{}"))); err != nil {
		return nil, fmt.Errorf("settings: %w", err)
	}
	s.Name, s.Lab = cmp.Or(r.Name, s.Name), cmp.Or(r.Lab, s.Lab)
	s.Model, s.Weights = cmp.Or(r.Model, s.Model), cmp.Or(string(r.Weights), s.Weights)
	if r.RNG != nil {
		s.RNG = *r.RNG
	}
	if r.Directed != nil {
		w.Graph, s.Network.Source = w.Graph.WithDirection(*r.Directed), ""
	}
	if r.Seeds != nil {
		if _, err := r.Seeds.find(w.Graph, "seeds"); err != nil {
			return nil, err
		}
		s.Seeds = r.Seeds
	}
	for _, file := range r.Files {
		w.Files[Hash(file.Data)] = file.Data
	}
	text, err := json.Marshal(s)
	if err == nil {
		w.Scenario, err = scenario.Accept(text) // never write what could not be read
	}
	return w, err
}

func (r *OnScenario) original(job *Job) (*scenario.Whole, error) {
	switch {
	case r.Link != "" && (r.File != nil || r.Network != ""):
		return nil, errors.New("give one of a link, a file and a network")
	case r.Link != "":
		return scenarioOfLink(r.Link)
	case r.File != nil && scenarioIsFile(*r.File):
		return scenarioOfFile(*r.File)
	}
	g, _, err := r.graph(job)
	if err != nil {
		return nil, err
	}
	network := scenario.Network{Title: "Network", Source: strings.ToLower(strings.ReplaceAll(r.Network, " ", ""))}
	if r.File != nil {
		network.Title = r.File.Name
	}
	for _, entry := range catalog.Entries() {
		if name, _, _ := strings.Cut(network.Source, ","); name == entry.Name {
			network.Title = entry.Title
		}
	}
	return &scenario.Whole{Scenario: scenario.New(network), Graph: g, Files: map[string][]byte{}}, nil
}

// scenarioOfLink reads a link, and opens its network if it is given by name.
func scenarioOfLink(link string) (*scenario.Whole, error) {
	w, err := scenario.ParseLink(link)
	if err != nil || w.Graph != nil {
		return w, err
	}
	if w.Graph, err = catalog.Open(w.Scenario.Network.Source); err != nil {
		return nil, fmt.Errorf("the network of this link cannot be opened: %w", err)
	}
	return w, nil
}

func scenarioIsFile(file File) bool {
	return scenario.IsArchive(file.Data) || strings.HasSuffix(strings.TrimSuffix(strings.ToLower(file.Name), ".gz"), ".cascadelab")
}

func scenarioArchive(file File) (*scenario.Archive, error) {
	text, err := graphio.Text(file)
	if err != nil {
		return nil, err
	}
	return scenario.ParseArchive([]byte(text))
}

// scenarioOfFile reads a scenario file that is no backup.
func scenarioOfFile(file File) (*scenario.Whole, error) {
	archive, err := scenarioArchive(file)
	if err != nil {
		return nil, err
	}
	if n := len(archive.Scenarios); n > 1 {
		return nil, fmt.Errorf("%s is a backup of %d scenarios; open it in the page, and save the one that you want", file.Name, n)
	}
	return archive.Whole(0)
}

// scenarioGraph returns the network of a scenario file, so that any operation can work on one.
func scenarioGraph(file File) (*graph.Graph, error) {
	w, err := scenarioOfFile(file)
	if err != nil {
		return nil, err
	}
	return w.Graph, nil
}

// ScenarioFileResult is a scenario file.
type ScenarioFileResult struct {
	// Scenario is the first in the file.
	Scenario *scenario.Scenario `json:"scenario"`
	Data     []byte             `json:"data"`
}

// Content returns the file.
func (r *ScenarioFileResult) Content() []byte { return r.Data }

func scenarioResult(archive *scenario.Archive) (*ScenarioFileResult, error) {
	data, err := archive.Encode()
	if err == nil {
		err = CheckFileSize("the scenario file", int64(len(data)))
	}
	return &ScenarioFileResult{archive.Scenarios[0], data}, err
}

// scenarioPlaced returns an archive of w, whose network is laid out as open would if it has no positions.
func scenarioPlaced(ctx context.Context, job *Job, w *scenario.Whole) (*scenario.Archive, error) {
	if w.Graph.X == nil {
		placing := &Job{&Session{graph: w.Graph}, job.listen}
		if _, err := open(ctx, placing, &OpenRequest{OnGraph: OnGraph{RNG: 1}}); err != nil {
			return nil, err
		}
		w.Graph = placing.graph
	}
	return w.Archive(), nil
}

func scenarioFile(ctx context.Context, job *Job, req *OnScenario) (*ScenarioFileResult, error) {
	w, err := req.whole(job)
	if err != nil {
		return nil, err
	}
	archive, err := scenarioPlaced(ctx, job, w)
	if err != nil {
		return nil, err
	}
	return scenarioResult(archive)
}

// UnpackRequest holds a link or a scenario file.
type UnpackRequest struct {
	Link string `json:"link"`
	File *File  `json:"file"`
}

// UnpackResult holds scenarios as the library keeps them.
type UnpackResult struct {
	Scenarios []string          `json:"scenarios"` // each is JSON
	Blobs     map[string][]byte `json:"blobs"`
	Notes     map[string]string `json:"notes"` // each is JSON
}

func scenarioUnpack(ctx context.Context, job *Job, req *UnpackRequest) (*UnpackResult, error) {
	job.Report(Progress{Stage: "Reading"})
	archive, err := req.archive(ctx, job)
	if err != nil {
		return nil, err
	}
	result := &UnpackResult{Blobs: archive.Blobs, Notes: map[string]string{}}
	for key, note := range archive.Notes {
		result.Notes[key] = string(note)
	}
	for _, s := range archive.Scenarios {
		text, _ := json.Marshal(s) // it was read from JSON
		result.Scenarios = append(result.Scenarios, string(text))
	}
	return result, nil
}

func (r *UnpackRequest) archive(ctx context.Context, job *Job) (*scenario.Archive, error) {
	if r.File != nil {
		return scenarioArchive(*r.File)
	}
	w, err := scenarioOfLink(r.Link)
	if err != nil {
		return nil, err
	}
	return scenarioPlaced(ctx, job, w)
}

// BackupRequest holds scenarios as the library keeps them.
type BackupRequest struct {
	Scenarios []string          `json:"scenarios" help:"each as JSON"`
	Blobs     []File            `json:"blobs" help:"the networks and files that they name"`
	Notes     map[string]string `json:"notes" help:"what belongs to no scenario, each as JSON"`
}

func scenarioBackup(_ context.Context, _ *Job, req *BackupRequest) (*ScenarioFileResult, error) {
	if len(req.Scenarios) == 0 {
		return nil, errors.New("nothing is saved yet")
	}
	archive := &scenario.Archive{Blobs: map[string][]byte{}, Notes: map[string]json.RawMessage{}}
	for key, note := range req.Notes {
		archive.Notes[key] = json.RawMessage(note)
	}
	for _, text := range req.Scenarios {
		s, err := scenario.Accept([]byte(text))
		if err != nil {
			return nil, err
		}
		archive.Scenarios = append(archive.Scenarios, s)
	}
	for _, blob := range req.Blobs {
		archive.Blobs[Hash(blob.Data)] = blob.Data
	}
	return scenarioResult(archive)
}
