//go:build !core

package api

import (
	"strings"
	"testing"
)

func TestAPosedRequestTakesOnlyTheFilesThatItNames(t *testing.T) {
	const draft = `{"lab": "allocate", "goals": {"g": {"kind": "number",
		"reference": {"op": "allocate", "request": {"...": "$state.posed.market", "budget": 1}, "path": "value"}}},
	"exercises": [{"title": "a", "prompt": "b", "goal": "g", "scenario": {
		"state": {"posed": {"market": {"file": "$files.allocate.table"}}},
		"files": {"allocate.table": {"name": "used.csv", "data": "source,customer,p\na,b,0.25\n"},
			"allocate.sources": {"name": "idle.csv", "data": "source,cost\na,2\n"}}}}]}`
	made, err := exerciseMake(t.Context(), &Job{Session: &Session{}}, &ExercisesRequest{File: &File{Data: []byte(draft)}})
	if err != nil {
		t.Fatal(err)
	}
	if notes := strings.Join(made.Notes, " "); made.Set.Exercises[0].References[0].Answer != 0.25 || !strings.HasSuffix(notes, "own data: used.csv.") {
		t.Errorf("the author is told %q of %s", notes, exerciseJSON(made.Set))
	}
}
