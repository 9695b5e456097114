//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/cameras"
	"cascadelab/engine/submodular"
)

var _ = define(Operation{Name: "cameras", Help: "place the cameras that see the most of a floor with walls"}, placeCameras)

// CamerasRequest describes a floor. A camera is written x:y or x:y:heading, in degrees
// clockwise from east, and moves to the nearest spot.
type CamerasRequest struct {
	File    *File     `json:"file" arg:"1" help:"a table of walls, with the columns x1, y1, x2, y2"`
	Walls   []float64 `json:"walls" help:"walls in place of a file, as x1,y1,x2,y2,x1,y1,…"`
	Plan    string    `json:"plan" options:"gallery,offices,warehouse,empty" help:"a built-in floor in place of either (default gallery)"`
	Left    float64   `json:"left" help:"the floor's left edge, if width and height are given"`
	Top     float64   `json:"top" help:"the floor's top edge, likewise; y grows downwards"`
	Width   float64   `json:"width" min:"0" max:"1e9" help:"of the floor (default: the floor just holds the walls)"`
	Height  float64   `json:"height" min:"0" max:"1e9" help:"of the floor"`
	Range   float64   `json:"range" min:"0" max:"1e10" help:"how far a camera sees (default 8 spacings)"`
	Angle   float64   `json:"angle" default:"360" min:"10" max:"360" help:"how wide it sees, in degrees; below 360 it has eight headings"`
	Spacing float64   `json:"spacing" min:"0" max:"1e9" help:"between the spots where a camera can hang (default: a round number that gives up to 1,000)"`
	Budget  *float64  `json:"budget" min:"1" max:"1000" help:"to spend in place of k: a camera costs 1 beside a wall and 2 in the open"`
	Maximising
	MaximisingTable
	RNG int `json:"rng" default:"1" help:"the random seed"`
}

// CamerasResult values sets of cameras by the area that they see.
type CamerasResult struct {
	Maximised
	Area    float64      `json:"area"`
	Floor   cameras.Plan `json:"floor"`
	Range   float64      `json:"range"`
	Angle   float64      `json:"angle"`
	Spacing float64      `json:"spacing"`
	// Views and YourViews go with the steps.
	Views     []CamerasView `json:"views" table:"-"`
	YourViews []CamerasView `json:"yourViews" table:"-"`
	// Spots holds x, y and heading of every item, and goes with the gains.
	Spots []float32 `json:"spots,omitempty"`
	RNG   int       `json:"rng"`
	Notes []string  `json:"notes"`
}

// A CamerasView is a camera with the polygon that it sees.
type CamerasView struct {
	cameras.Camera
	Outline []float32 `json:"outline"`
}

func (r *CamerasRequest) floorPlan() (plan cameras.Plan, notes []string, err error) {
	notes = []string{}
	var walls []cameras.Wall
	switch {
	case r.File != nil && r.Walls != nil, r.Plan != "" && (r.File != nil || r.Walls != nil):
		return plan, nil, errors.New("give only one of a file, walls and a plan")
	case (r.Width == 0) != (r.Height == 0):
		return plan, nil, errors.New("give both width and height, or neither")
	case len(r.Walls)%4 != 0:
		return plan, nil, fmt.Errorf("walls has %d numbers, but each wall takes four: x1,y1,x2,y2", len(r.Walls))
	case r.File != nil:
		var told []string
		walls, told, err = cameras.ReadWalls(*r.File, r.options())
		plan, notes = cameras.Around(walls), append(notes, told...)
	case r.Walls != nil:
		for wall := range slices.Chunk(r.Walls, 4) {
			walls = append(walls, cameras.Wall(wall))
		}
		plan = cameras.Around(append([]cameras.Wall{}, walls...))
	default:
		plan = cameras.Plans[cmp.Or(r.Plan, "gallery")]
	}
	if r.Width > 0 {
		plan.Left, plan.Top, plan.Width, plan.Height = r.Left, r.Top, r.Width, r.Height
	}
	return plan, notes, err
}

// camerasNamed returns the distinct items nearest to cameras written as x:y:heading.
func camerasNamed(floor *cameras.Floor, names NodeList) (items []int32, err error) {
	const most = 1000
	if len(names) > most {
		return nil, fmt.Errorf("mine has %d cameras; the most is %d", len(names), most)
	}
	for _, name := range names {
		var at [3]float64
		parts := strings.Split(name, ":")
		for i := 0; i < min(len(parts), len(at)) && err == nil; i++ {
			at[i], err = parseNumber(strings.TrimSpace(parts[i]))
		}
		if err != nil || len(parts) < 2 || len(parts) > len(at) {
			return nil, fmt.Errorf("mine: %q is no camera; write each as x:y or x:y:heading, as in 3.5:4.5,12:8:90", name)
		}
		if at[0] < floor.Left || at[0] > floor.Left+floor.Width || at[1] < floor.Top || at[1] > floor.Top+floor.Height {
			return nil, fmt.Errorf("mine: the camera %s is off the floor, which spans %g:%g to %g:%g", name, floor.Left, floor.Top, floor.Left+floor.Width, floor.Top+floor.Height)
		}
		if item := floor.Nearest(at[0], at[1], at[2]); !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items, nil
}

// A keptFloor saves tracing the lines of sight again while the user only moves cameras.
type keptFloor struct {
	floor *cameras.Floor
	table *submodular.Table
}

func camerasSight(ctx context.Context, job *Job, floor *cameras.Floor) (*submodular.Table, error) {
	if kept, ok := job.floor.(keptFloor); ok && reflect.DeepEqual(kept.floor, floor) {
		return kept.table, nil
	}
	job.floor = nil
	table, err := floor.Table(ctx, job.Stage("Tracing lines of sight"))
	if err == nil {
		job.floor = keptFloor{floor, table}
	}
	return table, err
}

func placeCameras(ctx context.Context, job *Job, req *CamerasRequest) (*CamerasResult, error) {
	plan, notes, err := req.floorPlan()
	if err != nil {
		return nil, err
	}
	floor, err := cameras.NewFloor(plan, req.Range, req.Angle, req.Spacing)
	if err != nil {
		return nil, err
	}
	mine, err := camerasNamed(floor, req.Mine)
	if err != nil {
		return nil, err
	}
	table, err := camerasSight(ctx, job, floor)
	if err != nil {
		return nil, err
	}
	name := func(item int32) string {
		c := floor.Camera(item)
		text := fmt.Sprintf("%.12g:%.12g", c.X, c.Y)
		if floor.Angle < 360 {
			text += ":" + strconv.Itoa(c.Heading)
		}
		return text
	}
	result, chosen, err := req.maximise(ctx, job, maximand{f: table.Oracle(), name: name, mine: mine, limit: table.Limit(), rng: req.RNG, costs: floor.Costs(), budget: req.Budget})
	if err != nil {
		return nil, err
	}
	views := func(items []int32) []CamerasView {
		list := make([]CamerasView, len(items))
		for i, item := range items {
			list[i] = CamerasView{floor.Camera(item), floor.Outline(item)}
		}
		return list
	}
	var spots []float32
	for item := range int32(len(result.Gains)) {
		c := floor.Camera(item)
		spots = append(spots, float32(c.X), float32(c.Y), float32(c.Heading))
	}
	return &CamerasResult{result, trimDigits(floor.Area()), plan, floor.Range, floor.Angle, floor.Spacing, views(chosen), views(mine), spots, req.RNG, notes}, nil
}
