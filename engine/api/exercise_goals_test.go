//go:build !core

package api

import (
	"path/filepath"
	"testing"

	"cascadelab/engine/exercise"
)

// A goal is offered to authors if it has a title, and one of the kind choose takes no exercise without a budget.
func TestEveryLabOffersAuthorsAGoalWithABudget(t *testing.T) {
	labs, _ := filepath.Glob("../../web/labs/*/lab.json")
	if len(labs) == 0 {
		t.Fatal("no lab was found")
	}
	for _, lab := range labs {
		folder, offered := filepath.Dir(lab), false
		paths, _ := filepath.Glob(filepath.Join(folder, "lesson*.json"))
		for _, path := range paths {
			var file exercise.Draft
			readStrictly(t, path, &file)
			for _, e := range file.Exercises { // so TestLessons has solved it
				goal := file.Goals[e.Goal]
				offered = offered || goal.Title != "" && goal.Kind == exercise.Choose && e.Budget > 0
			}
		}
		if !offered {
			t.Errorf("%s has no exercise on a choose goal with a title and a budget", filepath.Base(folder))
		}
	}
}
