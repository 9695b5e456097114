//go:build unix

package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"cascadelab/engine/api"
)

// A trial is cancelled once it has used its patience, and is stuck if it then goes on
// for the grace. Both are processor time, which a busy machine does not inflate.
const (
	patience = 10 * time.Millisecond
	grace    = 5 * time.Second
	maxHeap  = 3 << 30 // a tab has 4 GB
)

// run makes the call as a door does, partial results included, and prints it in every format.
// The answer is its JSON.
func (tr trial) run(ctx context.Context) (answer []byte, refusal, fault error) {
	op, _ := api.Lookup(tr.Op)
	call, session := op.NewCall(), new(api.Session)
	if g := oddNetworks[tr.open]; g != nil {
		if err := session.Open(tr.open, g.Encode()); err != nil {
			return nil, nil, err
		}
	}
	for name, value := range tr.Request {
		if err := setField(call, name, value); err != nil {
			return nil, err, nil
		}
	}
	var shown bool
	result, err := call.Run(ctx, session, func(p api.Progress) {
		_, err := json.Marshal(p)
		if err == nil && p.Partial != nil && !shown {
			shown = true
			_, err = json.Marshal(p.Partial())
		}
		fault = errors.Join(fault, err)
	})
	if err != nil {
		if text := err.Error(); len(text) > 2000 || strings.Contains(text, "%!") {
			fault = fmt.Errorf("an unclear refusal: %.200s", text)
		}
		return nil, err, fault
	}
	if !op.PageOnly {
		_, _ = render(result, "csv") // only JSON can fail without a panic
		_, _ = render(result, "table")
	}
	answer, err = render(result, "json")
	return answer, nil, errors.Join(fault, err)
}

func setField(call *api.Call, name string, value any) error {
	if list, ok := value.([]any); ok && len(list) == 1 {
		if file, ok := list[0].(map[string]any); ok && file["data"] != nil {
			value = file
		}
	}
	if file, ok := value.(map[string]any); ok && file["data"] != nil {
		return call.Set(name, api.File{Name: fmt.Sprint(file["name"]), Data: fmt.Append(nil, file["data"])})
	}
	raw, _ := json.Marshal(value)
	return call.SetJSON(name, raw)
}

func TestEveryOperationHasAnExample(t *testing.T) {
	all := examples(t)
	for _, op := range api.Operations() {
		if !slices.ContainsFunc(all, func(tr trial) bool { return tr.Op == op.Name }) {
			t.Errorf("%s has no example", op.Name)
		}
	}
}

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// Wherever an example is stopped, it fails with that cause, is marked partial, or is whole.
func TestExamplesStopHonestly(t *testing.T) {
	for _, example := range examples(t) {
		ctx := &countdown{Context: t.Context()}
		ctx.left.Store(math.MaxInt64)
		whole, refusal, fault := example.run(ctx)
		if err := errors.Join(refusal, fault); err != nil {
			t.Errorf("%v: %v", example, err)
			continue
		}
		asked := math.MaxInt64 - ctx.left.Load()
		for _, stop := range slices.Compact([]int64{0, min(1, asked), min(3, asked), asked / 8, asked / 2, asked * 7 / 8}) {
			ctx.left.Store(stop)
			answer, refusal, fault := example.run(ctx)
			if fault != nil || refusal != nil && !errors.Is(refusal, context.Canceled) {
				t.Errorf("%v, stopped at %d of %d: %v", example, stop, asked, errors.Join(refusal, fault))
			} else if refusal == nil && !bytes.Equal(answer, whole) && !bytes.Contains(answer, []byte(`"partial":true`)) {
				t.Errorf("%v, stopped at %d of %d: the answer differs but is not marked partial", example, stop, asked)
			}
		}
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// guard cancels a trial in time, and ends the process if the trial is stuck or greedy.
func guard(done <-chan error, cancel func()) error {
	start, heap := processorTime(), []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for {
		select {
		case fault := <-done:
			return fault
		case <-time.After(patience / 2):
		}
		metrics.Read(heap)
		switch used := processorTime() - start; {
		case heap[0].Value.Uint64() > maxHeap:
			panic(fmt.Sprintf("it holds %d MB", heap[0].Value.Uint64()>>20))
		case used > patience+grace:
			panic("it goes on although cancelled")
		case used > patience:
			cancel()
		}
	}
}

// chosenTrials returns a sample of the small trials. FAULTS widens that to all those of
// the sizes (small, large) and the operations that it lists; none of a kind means any.
func chosenTrials(t *testing.T) (chosen []trial) {
	wanted := strings.Split(os.Getenv("FAULTS"), ",")
	small, large := slices.Contains(wanted, "small"), slices.Contains(wanted, "large")
	ops := slices.DeleteFunc(wanted, func(word string) bool { return word == "small" || word == "large" })
	for i, tr := range trials(t) {
		if os.Getenv("FAULTS") == "" {
			if i%5 == 0 && !tr.large() {
				chosen = append(chosen, tr)
			}
		} else if (small == large || large == tr.large()) && (len(ops) == 0 || slices.Contains(ops, tr.Op)) {
			chosen = append(chosen, tr)
		}
	}
	return chosen
}

// Odd networks, files and numbers must give a result that can be printed, or a refusal.
// The trials run in a child process, which is started again after one that kills it.
func TestAwkwardRequests(t *testing.T) {
	chosen := chosenTrials(t)
	if first, err := strconv.Atoi(os.Getenv("FAULTS_FROM")); err == nil {
		debug.SetTraceback("all")
		for i := first; i < len(chosen); i++ {
			fmt.Printf("\ntrial %d\n", i)
			ctx, cancel := context.WithCancel(t.Context())
			done := make(chan error)
			go func() { _, _, fault := chosen[i].run(ctx); done <- fault }()
			if fault := guard(done, cancel); fault != nil {
				panic(fault)
			}
			cancel()
		}
		return
	}
	t.Logf("%d trials", len(chosen))
	for first := 0; first < len(chosen); first++ {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestAwkwardRequests$")
		child.Env = append(os.Environ(), fmt.Sprint("FAULTS_FROM=", first))
		output, err := child.CombinedOutput()
		if err == nil {
			return
		}
		last := string(output[max(0, bytes.LastIndex(output, []byte("\ntrial "))):])
		if _, err := fmt.Sscanf(last, "\ntrial %d", &first); err != nil {
			t.Fatalf("the trials did not start: %s", output)
		}
		t.Errorf("%v\n%s", chosen[first], gist(last))
	}
}

// gist keeps the cause of a crash and the first places in the engine.
func gist(crash string) string {
	lines := slices.DeleteFunc(strings.Split(crash, "\n"), func(line string) bool {
		return !strings.HasPrefix(line, "panic: ") && !strings.HasPrefix(line, "fatal error: ") && !strings.Contains(line, "\tcascadelab/engine/")
	})
	return strings.Join(lines[:min(len(lines), 5)], "\n")
}
