//go:build !core

package api

import (
	"context"
	"fmt"
	"slices"

	"cascadelab/engine/immunize"
	"cascadelab/engine/spread"
)

var (
	_ = define(Operation{Name: "outbreak", Help: "play the same outbreak without a plan and with it", PageOnly: true}, replayOutbreak)
	_ = define(Operation{Name: "quarantine", Help: "vaccinate, then quarantine round by round, against a greedy player"}, playQuarantine)
)

// OneOutbreak is embedded in the requests that play a single run.
type OneOutbreak struct {
	Run   int      `json:"run" min:"0" help:"which run to play; each has its own luck"`
	Start NodeList `json:"start" help:"the start that an earlier call gave, to save attacking again"`
}

func (o *OneOutbreak) start(ctx context.Context, p *immunize.Problem, defended *spread.Network) ([]int32, error) {
	if len(o.Start) > 0 {
		return o.Start.seedsIn(defended)
	}
	return p.Outbreak(ctx, defended, o.Run), ctx.Err()
}

// OutbreakRequest asks for one run, twice.
type OutbreakRequest struct {
	OwnDefence
	OneOutbreak
}

// OutbreakResult holds two runs with the same start and the same luck.
type OutbreakResult struct {
	Start  NodeList      `json:"start"`
	Before *spread.Trace `json:"before"`
	After  *spread.Trace `json:"after"`
	DefendingEcho
}

func replayOutbreak(ctx context.Context, job *Job, req *OutbreakRequest) (*OutbreakResult, error) {
	p, purchases, echo, err := req.problem(job)
	if err != nil {
		return nil, err
	}
	defended := p.Apply(p.Buy(purchases, p.Budget))
	start, err := req.start(ctx, p, defended)
	if err != nil {
		return nil, err
	}
	play := func(net *spread.Network) *spread.Trace { return spread.NewCascade(net, req.RNG).Trace(req.Run, start) }
	return &OutbreakResult{append(NodeList{}, p.Net.Graph.IDsOf(start)...), play(p.Net), play(defended), echo}, nil
}

// QuarantineRequest is a game so far.
type QuarantineRequest struct {
	Defending
	Nodes    NodeList   `json:"nodes" help:"the nodes that you vaccinate before the outbreak"`
	Budget   *Amount    `json:"budget" help:"how many nodes each player may vaccinate (default: as many as you did)"`
	PerRound int        `json:"perRound" default:"2" min:"1" max:"1000000" help:"how many healthy nodes a player may quarantine before each round"`
	Moves    []NodeList `json:"moves" help:"your quarantines, a list for each round, as [[\"a\", \"b\"], [], [\"c\"]]"`
	OneOutbreak
}

// QuarantineResult is the game after your moves and, once it is over, the greedy player's.
type QuarantineResult struct {
	Over bool `json:"over"`
	// Threatened lists the healthy nodes that the next round may reach.
	Threatened NodeList          `json:"threatened"`
	You        QuarantinePlayer  `json:"you"`
	Greedy     *QuarantinePlayer `json:"greedy,omitempty"`
	// Unchecked is how many your outbreak would have infected with no defence at all.
	Unchecked *int `json:"unchecked,omitempty"`
	PerRound  int  `json:"perRound"`
	Run       int  `json:"run"`
	DefendingEcho
}

// A QuarantinePlayer is one player's side of a game.
type QuarantinePlayer struct {
	Infected   int           `json:"infected"`
	Vaccinated NodeList      `json:"vaccinated"`
	Start      NodeList      `json:"start"`
	Moves      []NodeList    `json:"moves"`
	Trace      *spread.Trace `json:"trace" table:"-"`
}

func playQuarantine(ctx context.Context, job *Job, req *QuarantineRequest) (*QuarantineResult, error) {
	p, echo, err := req.problem(job, immunize.Nodes, req.Budget)
	if err != nil {
		return nil, err
	}
	purchases, err := (&ImmunizePlan{Nodes: req.Nodes}).purchases(p)
	if err != nil {
		return nil, err
	}
	plan := p.Buy(purchases, p.Budget)
	if req.Budget == nil {
		p.Budget, echo.Budget = plan.Cost(), plan.Cost()
	}
	g, moves := p.Net.Graph, make([][]int32, len(req.Moves))
	for i, move := range req.Moves {
		if moves[i], err = move.find(g, "moves"); err != nil {
			return nil, err
		}
	}
	game := immunize.Game{Net: p.Apply(plan), PerRound: req.PerRound, RNG: req.RNG, Run: req.Run}
	if game.Seeds, err = req.start(ctx, p, game.Net); err != nil {
		return nil, err
	}
	position, err := game.Play(moves)
	if err != nil {
		return nil, fmt.Errorf("moves: %w", err)
	}
	names := func(nodes []int32) NodeList { return append(NodeList{}, g.IDsOf(nodes)...) }
	side := func(plan immunize.Plan, seeds []int32, end *immunize.Position) QuarantinePlayer {
		player := QuarantinePlayer{end.Infected, names(plan.Chosen()), names(seeds), []NodeList{}, end.Trace}
		for _, move := range end.Moves {
			player.Moves = append(player.Moves, names(move))
		}
		return player
	}
	result := &QuarantineResult{
		Over: position.Over(), Threatened: names(position.Threatened), You: side(plan, game.Seeds, position),
		PerRound: req.PerRound, Run: req.Run, DefendingEcho: echo,
	}
	if result.Over {
		result.Unchecked = new(slices.Max(spread.NewCascade(p.Net, req.RNG).Trace(req.Run, game.Seeds).Active))
		job.Report(Progress{Stage: "The greedy player is playing"})
		plan = immunize.Optimise(ctx, p, nil)
		game.Net = p.Apply(plan)
		game.Seeds = p.Outbreak(ctx, game.Net, req.Run)
		result.Greedy = new(side(plan, game.Seeds, game.Greedy(ctx, p.Key.For("greedy"))))
	}
	return result, ctx.Err()
}
