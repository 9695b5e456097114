package netinfer

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/cascades"
)

// MaxWindows is the most windows into which time can be cut.
const MaxWindows = 200

// A Window is the network as inferred at the end of the times [From, To).
type Window struct {
	From, To   float64
	Infections int
	*Inference
	// Prediction rates the last window's guesses at this one's infections, and may be nil.
	Prediction *Prediction
	// Latest lists the nodes of the cascade that grew last, and Next the guesses at who follows.
	Latest, Next []int32
}

// Cut returns the bounds of windows that cover all times: of the given length or, if that is 0, count of them.
func Cut(set *cascades.Set, length float64, count int) ([]float64, error) {
	first, last := set.Span()
	if length == 0 {
		length = (last - first) / float64(count)
	} else {
		first = math.Floor(first/length) * length
		if windows := math.Floor((last-first)/length) + 1; windows <= MaxWindows {
			count = int(windows)
		} else {
			return nil, fmt.Errorf("window is %v, which cuts the times from %.6g to %.6g into more than %d windows", length, first, last, MaxWindows)
		}
	}
	if length == 0 {
		count = 1
	}
	bounds := make([]float64, count+1)
	for i := range bounds {
		bounds[i] = first + float64(float64(i)*length)
	}
	bounds[count] = max(bounds[count], math.Nextafter(last, math.Inf(1)))
	return bounds, nil
}

// Follow infers a network for each window in turn, from the infections in it; earlier
// ones can still be their parents. [Dyference] starts each window from what it believed
// after the last, and the other methods start afresh. It also returns the rating of all
// the guesses at the next node, among the top k, which may be nil.
func Follow(ctx context.Context, set *cascades.Set, bounds []float64, k int, opt Options) ([]Window, *Prediction, error) {
	whole, err := newView(set, opt.Horizon)
	if err != nil {
		return nil, nil, err
	}
	windows, past, overall := make([]Window, len(bounds)-1), &memory{}, &forecast{k: k}
	var guesser *predictor
	for i := range windows {
		w := &windows[i]
		w.From, w.To = bounds[i], bounds[i+1]
		part, latest := whole.during(w.From, w.To), -1
		if f := (&forecast{k: k}); guesser != nil {
			guesser.guess(part, f, overall)
			w.Prediction = f.result()
		}
		step := opt
		step.Key, step.Progress = opt.Key.At(i), opt.Progress.Part(float64(i)/float64(len(windows)), float64(i+1)/float64(len(windows)))
		if w.Inference, err = infer(ctx, part, step, past); err != nil {
			return nil, nil, err
		}
		guesser = w.predictor(set.Nodes())
		for _, t := range part.Time {
			if t >= w.From {
				w.Infections++
			}
		}
		for c := range part.Count() {
			if latest < 0 || part.Time[part.Start[c+1]-1] > part.Time[part.Start[latest+1]-1] {
				latest = c
			}
		}
		if latest >= 0 {
			nodes, times := part.Of(latest)
			w.Latest, w.Next = slices.Clone(nodes), guesser.next(nodes, times, k)
		}
	}
	return windows, overall.result(), nil
}

// during returns the cascades that were watched at some time in [from, to), as they stood at its end.
func (w view) during(from, to float64) view {
	part := view{Set: cascades.New(w.IDs), begin: from, unit: w.unit}
	for c := range w.Count() {
		nodes, times := w.Of(c)
		if known, _ := slices.BinarySearch(times, to); known > 0 && max(w.end[c], times[known-1]) >= from {
			part.Node, part.Time = append(part.Node, nodes[:known]...), append(part.Time, times[:known]...)
			part.Start, part.end = append(part.Start, int32(len(part.Node))), append(part.end, min(w.end[c], to))
		}
	}
	return part
}
