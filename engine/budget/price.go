package budget

import "context"

// A Priced solution is valued under both goals.
type Priced struct {
	Solution
	Nominal, Worst float64
}

// SolveBoth solves a problem for its own goal, the nominal one, and for a robust goal.
// The difference between the two plans is the price of robustness.
func SolveBoth(ctx context.Context, nominal Problem, worst Goal) (plain, robust Priced) {
	hard := nominal
	hard.Goal = worst
	nominal.Progress, hard.Progress = nominal.Progress.Part(0, 0.25), nominal.Progress.Part(0.25, 1)
	nominal.brief = nominal.Method != Exact

	plain.Solution = Solve(ctx, nominal)
	plain.Nominal, plain.Worst = plain.Value, nominal.Judge(worst, plain.Units).Value
	if hard.Method == Best || hard.Method == Exact {
		hard.start = plain.Units
	}
	robust.Solution = Solve(ctx, hard)
	robust.Nominal, robust.Worst = nominal.Judge(nominal.Goal, robust.Units).Value, robust.Value
	if hard.start != nil && robust.Nominal > plain.Nominal { // then it is the better plain plan too
		plain.Units, plain.Nominal, plain.Worst = robust.Units, robust.Nominal, robust.Worst
	}
	return plain, robust
}
