package catalog

import (
	"embed"
	"encoding/json"

	"cascadelab/engine/graph"
)

// The licences of these files are in data/NOTICE.md.
//
//go:embed data/*.json
var data embed.FS

func builtIn() []Entry {
	entries := []Entry{
		{
			Name: "village", Title: "Three villages", About: "40 people in three villages. The two best connected know the same crowd.",
			Credit: "Made up for Cascade Lab",
		},
		{
			Name: "karate", Title: "Karate club", About: "34 members of a club that later split in two, weighted by shared activities.",
			Credit: "W. W. Zachary, J. Anthropological Research 33, 452–473 (1977)",
		},
		{
			Name: "lesmis", Title: "Les Misérables", About: "77 characters, weighted by the chapters that they share.",
			Credit: "D. E. Knuth, The Stanford GraphBase (1993)",
		},
		{
			Name: "florentine", Title: "Florentine families", About: "Marriages between 15 families of Renaissance Florence.",
			Credit: "J. F. Padgett's data; R. Breiger and P. Pattison, Social Networks 8, 215–256 (1986)",
		},
		{
			Name: "southern-women", Title: "Southern women", About: "18 women and the 14 events that they attended.",
			Credit: "A. Davis, B. Gardner and M. Gardner, Deep South (1941)",
		},
		{
			Name: "highschool-1957", Title: "High school, 1957", About: "Whom 70 boys named as friends in the autumn.",
			Credit: "J. S. Coleman, Introduction to Mathematical Sociology (1964)",
		},
		{
			Name: "highschool-1958", Title: "High school, 1958", About: "The same boys the following spring.",
			Credit: "J. S. Coleman, Introduction to Mathematical Sociology (1964)",
		},
		{
			Name: "airports", Title: "US airports", About: "305 airports, weighted by their flights in 2008.",
			Credit: "US Bureau of Transportation Statistics; Federal Aviation Administration",
		},
		{
			Name: "net3", Title: "Water network Net3", About: "97 junctions, tanks and sources, and the pipes between them.",
			Credit: "EPANET example network 3, US EPA; through WNTR, Sandia National Laboratories",
		},
		{
			Name: "ky4", Title: "Water network ky4", About: "964 junctions of a Kentucky water system.",
			Credit: "Jolly, Lothes, Bryson and Ormsbee, J. Water Resources Planning and Management 140 (2014)",
		},
	}
	for i, entry := range entries {
		entries[i].open = func(values) (*graph.Graph, error) { return load(entry.Name) }
	}
	return entries
}

func load(name string) (*graph.Graph, error) {
	text, err := data.ReadFile("data/" + name + ".json")
	if err != nil {
		return nil, err
	}
	var file struct {
		Directed    bool
		IDs, Labels []string
		X, Y        []float32
		graph.Records
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	g := graph.New(file.IDs, file.Directed, file.Records)
	g.Labels, g.X, g.Y = file.Labels, file.X, file.Y
	return g, nil
}
