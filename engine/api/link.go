package api

import (
	"context"
	"strings"

	"cascadelab/engine/catalog"
)

var _ = define(Operation{Name: "link", Help: "put a network or a scenario file into a link"}, scenarioLink)

// LinkRequest describes a scenario, and the site that will open it.
type LinkRequest struct {
	OnScenario
	Site string `json:"site" default:"http://127.0.0.1:8080/" help:"the address of the playground"`
}

// LinkResult holds a link.
type LinkResult struct {
	Link     string `json:"link"`
	Fragment string `json:"fragment"` // the part after #
}

// Content returns the link on a line of its own.
func (r *LinkResult) Content() []byte { return []byte(r.Link + "\n") }

func scenarioLink(_ context.Context, job *Job, req *LinkRequest) (*LinkResult, error) {
	w, err := req.whole(job)
	if err != nil {
		return nil, err
	}
	// A name stands for the network only if it opens the same one.
	if network := &w.Scenario.Network; network.Source != "" {
		if named, err := catalog.Open(network.Source); err != nil || named.Fingerprint() != w.Graph.Fingerprint() {
			network.Source = ""
		}
	}
	fragment, err := w.Link()
	if err != nil {
		return nil, err
	}
	site, _, _ := strings.Cut(req.Site, "#")
	return &LinkResult{site + "#" + fragment, fragment}, nil
}
