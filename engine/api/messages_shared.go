//go:build !core

package api

import (
	"context"
	"strconv"

	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
)

// traceCurve measures one point for each x, and reports the curve as it grows. with
// builds the result from the points so far, which a cancelled call keeps.
func traceCurve[Point, Result any](ctx context.Context, job *Job, stage string, xs []float64,
	with func(points []Point, partial bool) *Result, measure func(x float64, progress parallel.Progress) (Point, error),
) (*Result, error) {
	points := []Point{}
	for i, x := range xs {
		from, to := float64(i)/float64(len(xs)), float64(i+1)/float64(len(xs))
		point, err := measure(x, job.Stage(stage).Part(from, to))
		if ctx.Err() != nil && i > 0 {
			return with(points, true), nil
		}
		if err != nil {
			return nil, err
		}
		points = append(points, point)
		job.Report(Progress{Stage: stage, Done: to, Milestone: true, Partial: func() any { return with(points, true) }})
	}
	return with(points, false), nil
}

// factorDiagram lays out variables and then the factors that join them, each numbered
// from 1 after its letter. Its edges are the given ones, from variable to factor.
func factorDiagram(ctx context.Context, variables int, factors [][]int32, letter string) *Diagram {
	var ids []string
	var records graph.Records
	for v := range variables {
		ids = append(ids, strconv.Itoa(v+1))
	}
	for a, members := range factors {
		ids = append(ids, letter+strconv.Itoa(a+1))
		for _, v := range members {
			records.Add(int(v), variables+a)
		}
	}
	return diagramOf(ctx, graph.New(ids, false, records))
}
