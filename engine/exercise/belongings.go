package exercise

import (
	"maps"
	"strings"

	"cascadelab/engine/scenario"
)

// An author's scenario also holds what she did in other labs. Only what the exercise is about may reach the students.

// dropOtherFiles keeps the files that are the open lab's by their key, or that a goal or the lab's state names.
// A lab that poses its request names every file that it uses.
func dropOtherFiles(s *scenario.Scenario, goals map[string]Goal) {
	named := jsonOf(goals) + string(s.Labs[s.Lab])
	_, posed := At(plain(s.Labs[s.Lab]), "posed")
	maps.DeleteFunc(s.Files, func(key string, _ scenario.File) bool {
		return (posed || !strings.HasPrefix(key, s.Lab+".")) && !strings.Contains(named, jsonOf("$files."+key))
	})
}

// dropIdleNetwork puts a built-in network in place of the author's own, if the goal comes out the same without any.
func (e Engine) dropIdleNetwork(w *scenario.Whole, exercise *Exercise) {
	goal := &exercise.Goal
	if w.Scenario.Network.Source != "" || goal.Of != "" || goal.given() {
		return
	}
	query, answer := goal.Reference, any(nil)
	if query == nil {
		query, answer = goal.Score, goal.Options[0].Value
	}
	var results []string
	for _, trial := range []*scenario.Whole{{Scenario: w.Scenario, Files: w.Files}, w} {
		stage := e.Stage(trial)
		stage.fields["budget"] = exercise.Budget
		result, _, err := stage.Ask(query, answer)
		if err != nil {
			return
		}
		results = append(results, jsonOf(result))
	}
	if results[0] == results[1] {
		s, blank := w.Scenario, scenario.New(standIn)
		s.Name, s.Network, s.Moved, w.Graph = blank.Name, blank.Network, blank.Moved, nil
		s.Seeds, s.Immunized, s.Cut = blank.Seeds, blank.Immunized, blank.Cut
	}
}

// standIn is the network of a scenario that needs none.
var standIn = scenario.Network{Title: "Three villages", Source: "village"}
