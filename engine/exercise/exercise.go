// Package exercise turns scenarios into exercises, scores answers, and marks hand-ins.
//
// A [Goal] is data: it says where a student's choices lie in a scenario, and which
// operation scores them. So the package knows no lab. docs/exercises.md gives the formats.
package exercise

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cascadelab/engine/scenario"
)

// Version is the version of sets and hand-ins.
const Version = 1

// Lab is the name under which a scenario's labs hold a set.
const Lab = "exercises"

// Limits on a set, which may come from anybody.
const (
	MaxExercises = 20
	MaxVariants  = 12
	MaxNodes     = 50_000
	MaxEdges     = 200_000
	MaxRuns      = 100_000
	maxItems     = 1000 // in an answer, and among a goal's options
	maxBlanks    = 64   // of the form "$path" in a goal, since each may stand for much
	maxHints     = 10
	maxText      = 4000 // bytes in any one text
)

// The kinds of goal.
const (
	Choose = "choose" // make choices in the lab, within a budget
	Number = "number" // name a number, within an error of the budget
	Option = "option" // pick one of the options
)

// A Set is what a link to exercises holds.
type Set struct {
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Variants, if above 1, is the number of versions that students' names choose among.
	Variants int `json:"variants,omitempty"`
	// Withhold asks the page not to show reference answers and explanations.
	Withhold  bool       `json:"withhold,omitempty"`
	Exercises []Exercise `json:"exercises"`
}

// Wording is the part of an exercise that has no bearing on marks. All of it is plain text.
type Wording struct {
	Title   string   `json:"title"`
	Prompt  string   `json:"prompt"`
	Hints   []string `json:"hints,omitempty"`
	Explain string   `json:"explain,omitempty"`
	// Lock and Hide name sections of the lab by their titles.
	Lock []string `json:"lock,omitempty"`
	Hide []string `json:"hide,omitempty"`
}

// An Exercise is a frozen scenario with one goal.
type Exercise struct {
	Wording
	// Link is the fragment of the scenario that the student starts from.
	Link   string  `json:"link"`
	Goal   Goal    `json:"goal"`
	Budget float64 `json:"budget"`
	// References has one entry for each variant.
	References []Reference `json:"references"`
}

// A Reference is the best answer that the engine found when the exercise was made.
type Reference struct {
	Answer any `json:"answer"`
	// Score is absent where an answer is only right or wrong.
	Score *float64 `json:"score,omitempty"`
	// Optimal tells that no answer can score better, by proof.
	Optimal bool `json:"optimal,omitempty"`
}

// A Goal says what an answer is and how it is scored.
type Goal struct {
	// Title names the goal for authors. A goal without one is not offered to them.
	Title string `json:"title,omitempty"`
	Kind  string `json:"kind"`
	// From is where the choices lie: seeds, immunized, cut or state.FIELD.
	From string `json:"from,omitempty"`
	// Of is nodes or edges if the choices are a set of those of the scenario's network.
	Of string `json:"of,omitempty"`
	// Stored and Sent are the patterns of one choice in the scenario and in a request, if those differ.
	Stored any `json:"stored,omitempty"`
	Sent   any `json:"sent,omitempty"`
	// Unit is what the budget counts, in the singular, and Measure what the score does.
	Unit    string `json:"unit,omitempty"`
	Measure string `json:"measure,omitempty"`
	// Lower tells that a lower score is better.
	Lower     bool        `json:"lower,omitempty"`
	Score     *Query      `json:"score,omitempty"`
	Reference *Query      `json:"reference,omitempty"`
	Options   []Candidate `json:"options,omitempty"`
	// Defaults fills gaps in the lab's state, and State then overrides it.
	Defaults map[string]any `json:"defaults,omitempty"`
	State    map[string]any `json:"state,omitempty"`
}

// A Candidate is one answer among a few.
type Candidate struct {
	Label string `json:"label"`
	Value any    `json:"value"`
}

// A Query runs an operation and reads its result at paths, such as strategies.0.mean.
type Query struct {
	Op      string         `json:"op"`
	Request map[string]any `json:"request"`
	Path    string         `json:"path"`
	// Interval and Spent are of a score: its 95% interval, and what the answer costs.
	Interval string `json:"interval,omitempty"`
	Spent    string `json:"spent,omitempty"`
	// Cost is how many times slower than a millisecond a score is on a small network. It shortens the search.
	Cost int `json:"cost,omitempty"`
	// Proved is of a reference: it leads to true if the answer is proved optimal.
	Proved string `json:"proved,omitempty"`
}

// Decode reads JSON into a value, and refuses fields that it does not have.
func Decode(text []byte, value any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(value)
}

// SetIn returns the set that a scenario carries.
func SetIn(s *scenario.Scenario) (*Set, error) {
	var state struct{ Set json.RawMessage }
	if json.Unmarshal(s.Labs[Lab], &state) != nil || state.Set == nil {
		return nil, errors.New("this is a scenario, but it holds no exercises")
	}
	return ParseSet(state.Set)
}

// ParseSet reads a set from JSON and checks it.
func ParseSet(text []byte) (*Set, error) {
	set := &Set{}
	err := json.Unmarshal(text, set)
	switch {
	case set.Version > Version:
		return nil, scenario.ErrNewer
	case err != nil:
		return nil, fmt.Errorf("the exercises are damaged: %w", err)
	case set.Version < 1:
		return nil, errors.New("the exercises are damaged: they have no version")
	}
	return set, set.check()
}

// Carrier returns the scenario that takes the set through links, files and the library.
func (s *Set) Carrier() *scenario.Scenario {
	carrier := scenario.New(standIn)
	carrier.Name, carrier.Lab = s.Title, Lab
	carrier.Labs[Lab] = []byte(jsonOf(map[string]any{"set": s}))
	return carrier
}

// ID names the set in hand-ins. It depends on all that decides a mark, and not on the prompts or hints.
func (s *Set) ID() string {
	var parts []any
	for _, e := range s.Exercises {
		parts = append(parts, e.Link, e.Goal, e.Budget, e.References)
	}
	return scenario.Hash([]byte(jsonOf(plain(parts))))[:8]
}

func (s *Set) variants() int { return max(1, s.Variants) }

func (s *Set) check() error {
	if err := checkSize(len(s.Exercises), s.Variants); err != nil {
		return err
	}
	for i := range s.Exercises {
		e := &s.Exercises[i]
		err := e.check()
		if err == nil && len(e.References) != s.variants() {
			err = errors.New("it needs a reference answer for each variant")
		}
		if err == nil && e.Goal.Kind == Choose && slices.ContainsFunc(e.References, func(r Reference) bool { return r.Score == nil }) {
			err = errors.New("its reference answer has no score")
		}
		if err != nil {
			return e.blame(i, err)
		}
	}
	return nil
}

func checkSize(exercises, variants int) error {
	switch {
	case exercises < 1 || exercises > MaxExercises:
		return fmt.Errorf("a set holds from 1 to %d exercises, and this has %d", MaxExercises, exercises)
	case variants < 0 || variants > MaxVariants:
		return fmt.Errorf("a set has at most %d variants, and this asks for %d", MaxVariants, variants)
	}
	return nil
}

func (w *Wording) blame(i int, err error) error {
	return fmt.Errorf("exercise %d (%.60s): %w", i+1, w.Title, err)
}

func (e *Exercise) check() error {
	texts := slices.Concat(e.Hints, e.Lock, e.Hide, []string{e.Title, e.Prompt, e.Explain})
	switch {
	case strings.TrimSpace(e.Title) == "" || strings.TrimSpace(e.Prompt) == "":
		return errors.New("it needs a title and a prompt")
	case len(e.Hints) > maxHints || len(texts) > maxItems:
		return fmt.Errorf("it may have at most %d hints", maxHints)
	case slices.ContainsFunc(texts, func(text string) bool { return len(text) > maxText }):
		return fmt.Errorf("none of its texts may be longer than %d bytes", maxText)
	case e.Budget < 0 || e.Budget == 0 && e.Goal.Kind == Choose:
		return errors.New("its budget must be more than 0")
	case e.Goal.Of != "" && (e.Budget > maxItems || e.Budget != float64(int(e.Budget))):
		return fmt.Errorf("its budget must be a whole number up to %d", maxItems)
	}
	return e.Goal.check()
}

// given tells that the goal asks the engine nothing: the author gives the answer, so it has no variants.
func (g *Goal) given() bool { return g.Score == nil && g.Reference == nil }

func (g *Goal) check() error {
	switch {
	case !slices.Contains([]string{Choose, Number, Option}, g.Kind):
		return fmt.Errorf("the goal's kind is %q, but must be choose, number or option", g.Kind)
	case !slices.Contains([]string{"", "nodes", "edges"}, g.Of):
		return fmt.Errorf("the goal's of is %q, but must be nodes or edges", g.Of)
	case len(g.Options) > maxItems || g.Kind == Option && len(g.Options) < 2:
		return fmt.Errorf("the goal needs from 2 to %d options", maxItems)
	case g.Kind == Choose && !slices.Contains(ownLists, g.From) && !strings.HasPrefix(g.From, statePrefix):
		return fmt.Errorf("the goal's from is %q, but must be seeds, immunized, cut or state.FIELD", g.From)
	case g.Kind == Choose && g.Score == nil:
		return errors.New("the goal needs a score")
	case g.Reference == nil && !g.given() && (g.Kind == Number || g.Of == "" && g.Options == nil):
		return errors.New("the goal needs a reference")
	case strings.Count(jsonOf(g), `"$`) > maxBlanks:
		return fmt.Errorf("the goal may have %d blanks to fill at most", maxBlanks)
	case (g.Stored == nil) != (g.Sent == nil):
		return errors.New("the goal needs both of stored and sent, or neither")
	}
	return nil
}
