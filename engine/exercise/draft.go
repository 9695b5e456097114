package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cascadelab/engine/catalog"
	"cascadelab/engine/scenario"
)

// A Draft is a set as its author writes it. A lab's lesson file is one, with a lesson besides.
type Draft struct {
	Title    string `json:"title"`
	Lab      string `json:"lab,omitempty"`
	Variants int    `json:"variants,omitempty"`
	Withhold bool   `json:"withhold,omitempty"`
	// Lock and Hide stand for the exercises that have none of their own.
	Lock      []string        `json:"lock,omitempty"`
	Hide      []string        `json:"hide,omitempty"`
	Goals     map[string]Goal `json:"goals"`
	Exercises []DraftExercise `json:"exercises"`
	Lesson    any             `json:"lesson,omitempty"`
}

// A DraftExercise starts from a link or a scene, and names one of the draft's goals.
type DraftExercise struct {
	Wording
	Link     string  `json:"link,omitempty"`
	Scenario Scene   `json:"scenario,omitempty"`
	Goal     string  `json:"goal"`
	Budget   float64 `json:"budget"`
	// Answer is the right one, for a goal with neither a score nor a reference.
	Answer any `json:"answer,omitempty"`
	// Wrong is the obvious wrong answer, for the tests.
	Wrong any `json:"wrong,omitempty"`
	// References, if there is one for each variant, saves the search.
	References []Reference `json:"references,omitempty"`
}

// A Scene is a scenario as people write one: its own fields, but with the network as a name in
// the catalogue, the lab's state under "state", and each of the files as {name, data}.
type Scene map[string]any

// With returns a scene with the fields of another in place of its own. Their states are merged in the same way.
func (scene Scene) With(changes Scene) Scene {
	merged, state := Scene{}, map[string]any{}
	for _, part := range []Scene{scene, changes} {
		own, _ := part["state"].(map[string]any)
		maps.Copy(merged, part)
		maps.Copy(state, own)
	}
	merged["state"] = state
	return merged
}

// Whole returns the scenario that a scene describes, open in the given lab unless it names its own.
func (scene Scene) Whole(lab string) (*scenario.Whole, error) {
	type text struct{ Name, Data string }
	var read struct {
		*scenario.Scenario
		Network string          `json:"network"`
		Weights any             `json:"weights"`
		State   map[string]any  `json:"state"`
		Files   map[string]text `json:"files"`
	}
	s := scenario.New(scenario.Network{})
	s.Lab, read.Scenario = cmp.Or(lab, s.Lab), s
	if err := Decode([]byte(jsonOf(scene)), &read); err != nil {
		return nil, fmt.Errorf("scenario: %w", err)
	}
	s.Network.Source = cmp.Or(read.Network, "village")
	g, err := catalog.Open(s.Network.Source)
	if err != nil {
		return nil, err
	}
	for _, entry := range catalog.Entries() {
		if name, _, _ := strings.Cut(s.Network.Source, ","); name == entry.Name {
			s.Network.Title = entry.Title
		}
	}
	if s.Name = cmp.Or(s.Name, s.Network.Title); read.Weights != nil {
		s.Weights = fmt.Sprint(read.Weights)
	}
	if s.Labs == nil {
		return nil, errors.New("scenario: labs is null")
	}
	if read.State != nil {
		s.Labs[s.Lab] = []byte(jsonOf(read.State))
	}
	w := &scenario.Whole{Scenario: s, Graph: g, Files: map[string][]byte{}}
	for key, file := range read.Files {
		hash := scenario.Hash([]byte(file.Data))
		s.Files[key], w.Files[hash] = scenario.File{Name: file.Name, Hash: hash}, []byte(file.Data)
	}
	return w, nil
}

// Make freezes a draft: it fixes each scenario, and finds and stores the reference answers.
func (e Engine) Make(d *Draft, effort int) (*Set, error) {
	if err := checkSize(len(d.Exercises), d.Variants); err != nil {
		return nil, err
	}
	set := &Set{Version: Version, Title: cmp.Or(strings.TrimSpace(d.Title), "Exercises"), Variants: d.Variants, Withhold: d.Withhold}
	for i := range d.Exercises {
		draft := &d.Exercises[i]
		exercise, err := e.freeze(d, draft)
		if err != nil {
			return nil, draft.blame(i, err)
		}
		if exercise.Goal.given() {
			if err := exercise.Goal.checkTruth(draft.Answer); err != nil {
				return nil, draft.blame(i, err)
			}
			exercise.References = slices.Repeat([]Reference{{Answer: draft.Answer}}, set.variants())
		} else if len(draft.References) == set.variants() {
			exercise.References = draft.References
		}
		for variant := len(exercise.References); variant < set.variants(); variant++ {
			e.Progress(float64(i*set.variants()+variant) / float64(len(d.Exercises)*set.variants()))
			p, err := e.Problem(exercise, variant)
			if err != nil {
				return nil, draft.blame(i, err)
			}
			reference, err := p.Solve(effort / min(4, set.variants()))
			if err != nil {
				return nil, draft.blame(i, err)
			}
			exercise.References = append(exercise.References, reference)
		}
		set.Exercises = append(set.Exercises, *exercise)
	}
	return set, set.check()
}

// freeze returns an exercise without its references.
func (e Engine) freeze(d *Draft, draft *DraftExercise) (*Exercise, error) {
	goal, ok := d.Goals[draft.Goal]
	if !ok {
		return nil, fmt.Errorf("there is no goal %q", draft.Goal)
	}
	exercise := &Exercise{Wording: draft.Wording, Goal: goal, Budget: draft.Budget}
	if draft.Lock == nil && draft.Hide == nil {
		exercise.Lock, exercise.Hide = d.Lock, d.Hide
	}
	if err := exercise.check(); err != nil {
		return nil, err
	}
	var w *scenario.Whole
	var err error
	if draft.Link != "" {
		w, err = e.Open(draft.Link)
	} else {
		w, err = draft.Scenario.Whole(d.Lab)
	}
	if err != nil {
		return nil, err
	}
	exercise.prepare(w.Scenario)
	dropOtherFiles(w.Scenario, d.Goals)
	e.dropIdleNetwork(w, exercise)
	exercise.Goal.Title, exercise.Goal.Defaults, exercise.Goal.State = "", nil, nil // they have done their work
	exercise.Link, err = w.Link()
	return exercise, err
}

// prepare leaves a scenario as the student should find it: without the author's own choices,
// what other labs hold, or the answers that the lab keeps from its optimisers.
func (e *Exercise) prepare(s *scenario.Scenario) {
	state := map[string]any{}
	maps.Copy(state, e.Goal.Defaults)
	own, _ := plain(s.Labs[s.Lab]).(map[string]any)
	maps.Copy(state, own)
	maps.DeleteFunc(state, func(_ string, value any) bool {
		_, kept := At(value, "question")
		return kept
	})
	switch e.Goal.From {
	case "seeds":
		s.Seeds = []string{}
	case "immunized":
		s.Immunized = []string{}
	case "cut":
		s.Cut = [][2]string{}
	default:
		field := strings.TrimPrefix(e.Goal.From, statePrefix)
		if _, isCollection := size(state[field]); isCollection {
			delete(state, field)
		}
	}
	fixed, _ := fill(e.Goal.State, func(path string) any {
		value, _ := At(map[string]any{"budget": e.Budget}, path)
		return value
	}).(map[string]any)
	maps.Copy(state, fixed)
	clear(s.Labs)
	s.Labs[s.Lab], s.Name = []byte(jsonOf(state)), s.Network.Title
}
